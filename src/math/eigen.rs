//! Eigenpairs of symmetric matrices, largest first.

use super::dense::{add_columns, dot, symmetric_times, times_transposed};
use super::order::ranking;
use super::problem::Problem;
use super::random::Random;
use super::span::pivoted_cholesky;
use super::{Matrix, Vector};
use nalgebra::SymmetricEigen;

pub type Product<'a> = dyn Fn(&Vector) -> Vector + 'a;

#[derive(Clone)]
pub struct Eigen {
    pub values: Vector,
    /// Orthonormal columns.
    pub vectors: Matrix,
}

impl Eigen {
    /// Every pair. Costs O(n³).
    pub fn all(matrix: Matrix) -> Result<Self, Problem> {
        let n = matrix.nrows();
        let found = SymmetricEigen::try_new(matrix, f64::EPSILON, 100 * n + 100).ok_or(Problem::Eigen)?;
        let order = ranking(found.eigenvalues.iter().map(|value| -value));
        Ok(Self { values: found.eigenvalues.select_rows(&order), vectors: found.eigenvectors.select_columns(&order) })
    }

    /// The `count` largest pairs.
    pub fn leading(matrix: Matrix, count: usize) -> Result<Self, Problem> {
        match Self::leading_by_products(matrix.nrows(), &|v| symmetric_times(&matrix, v), count)? {
            Some(found) => Ok(found),
            None => Ok(Self::all(matrix)?.first(count)),
        }
    }

    /// The same for an n×n matrix that is known by its products, unless the dense method would be quicker. A Krylov
    /// space finds a repeated eigenvalue only as often as its block is wide. A narrow block converges with far less
    /// work, so a wide one is used only if the narrow one may have been too few.
    pub fn leading_by_products(n: usize, times: &Product, count: usize) -> Result<Option<Self>, Problem> {
        const NARROW: usize = 3;
        let may_lack_copies = |found: &Self| {
            let repeated = |run: &[f64]| {
                run[0] - run[NARROW - 1] <= 1e-6 * run[0].abs() && run[0].abs() > 1e-13 * found.values.amax()
            };
            found.values.as_slice().windows(NARROW).any(repeated)
        };
        match Self::krylov(n, times, count, NARROW)? {
            Some(found) if may_lack_copies(&found) => Self::krylov(n, times, count, count),
            found => Ok(found),
        }
    }

    /// Rayleigh–Ritz on a block Krylov space. Each block costs O(n²·width), and a spectrum that decays needs few.
    /// `None` once the dense method would be quicker than going on.
    fn krylov(n: usize, times: &Product, count: usize, width: usize) -> Result<Option<Self>, Problem> {
        let mut random = Random::new(0);
        let mut block = Matrix::from_fn(n, width, |_, _| random.uniform() - 0.5);
        let (mut basis, mut image) = (Matrix::zeros(n, 0), Matrix::zeros(n, 0));
        let mut next_test = 2 * count;
        while next_test <= (n / 2).max(2 * n.min(200) / 3) {
            let start = basis.ncols();
            extend_orthonormal(&mut basis, &block, &mut random);
            for (j, mut column) in block.column_iter_mut().enumerate() {
                column.copy_from(&times(&basis.column(start + j).into()));
            }
            image.resize_horizontally_mut(start + width, 0.0);
            image.columns_mut(start, width).copy_from(&block);
            if basis.ncols() < next_test {
                continue;
            }
            next_test = basis.ncols() * 3 / 2;
            let ritz = Self::all(times_transposed(&basis.transpose(), &image.transpose()))?.first(count);
            let vectors = times_transposed(&basis, &ritz.vectors.transpose());
            let residuals = times_transposed(&image, &ritz.vectors.transpose())
                - vectors.map_with_location(|_, j, entry| entry * ritz.values[j]);
            let tolerance = |j: usize| 1e-9 * ritz.values[j].abs() + 1e-14 * ritz.values.amax();
            if (0..count).all(|j| residuals.column(j).norm() <= tolerance(j)) {
                return Ok(Some(Self { values: ritz.values, vectors }));
            }
        }
        Ok(None)
    }

    /// The pairs of a positive semidefinite matrix, without those that are zero to round-off if its rank is low.
    /// That costs O(n·rank²), so a smooth kernel's whole spectrum is cheap.
    pub fn semidefinite(matrix: Matrix) -> Result<Self, Problem> {
        let found = Self::of_low_rank(matrix.diagonal(), matrix.nrows() / 3, &mut |j| matrix.column(j).into_owned())?;
        found.map_or_else(|| Self::all(matrix).map(Self::clamped), Ok)
    }

    /// The same for a matrix that is known by its diagonal and its columns, if its rank is less than `most`.
    pub fn of_low_rank(
        diagonal: Vector,
        most: usize,
        column: &mut dyn FnMut(usize) -> Vector,
    ) -> Result<Option<Self>, Problem> {
        let floor = 1e-14 * diagonal.amax();
        let (pivots, factor) = pivoted_cholesky(diagonal, floor, most, column);
        if !(1..most).contains(&pivots.len()) {
            return Ok(None);
        }
        let (q, r) = factor.qr().unpack();
        let Self { values, vectors } = Self::all(times_transposed(&r, &r))?.clamped();
        Ok(Some(Self { values, vectors: times_transposed(&q, &vectors.transpose()) }))
    }

    fn clamped(self) -> Self {
        Self { values: self.values.map(|value| value.max(0.0)), ..self }
    }

    pub fn first(self, count: usize) -> Self {
        let count = count.min(self.values.len());
        Self { values: self.values.rows(0, count).into(), vectors: self.vectors.columns(0, count).into() }
    }
}

/// Appends the columns of `block` by Gram–Schmidt, repeated until a pass removes little. A column that is in the
/// span already gives way to a random one.
fn extend_orthonormal(basis: &mut Matrix, block: &Matrix, random: &mut Random) {
    let start = basis.ncols();
    basis.resize_horizontally_mut(start + block.ncols(), 0.0);
    for (j, column) in block.column_iter().enumerate() {
        let earlier = basis.as_slice().chunks(block.nrows()).take(start + j);
        let mut next = column.into_owned();
        loop {
            if next.try_normalize_mut(1e-150).is_none() {
                next = Vector::from_fn(next.len(), |_, _| random.uniform() - 0.5).normalize();
            }
            let overlaps: Vec<f64> = earlier.clone().map(|column| -dot(column, next.as_slice())).collect();
            add_columns(next.as_mut_slice(), &mut overlaps.into_iter().zip(earlier.clone()));
            if next.norm() > 0.7 {
                break;
            }
        }
        basis.set_column(start + j, &next.normalize());
    }
}
