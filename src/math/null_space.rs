//! The functions that the penalty does not see.

use super::dense::{add_columns, column, symmetric_times, times_transposed};
use super::points::{Point, Points};
use super::problem::Problem;
use super::{Matrix, Vector};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Unpenalized {
    #[default]
    None,
    Constant,
    Linear,
}

impl Unpenalized {
    /// How many of the functions 1, x₁, x₂ are free.
    pub fn size(self, dimension: usize) -> usize {
        match self {
            Self::None => 0,
            Self::Constant => 1,
            Self::Linear => 1 + dimension,
        }
    }
}

/// d₀ + d₁x₁ + d₂x₂, with as many terms as `offset` has coefficients.
pub fn offset_at(offset: &[f64], [x1, x2]: Point) -> f64 {
    offset.iter().zip([1.0, x1, x2]).map(|(d, basis)| d * basis).sum()
}

/// The unpenalized functions at some points, as the thin factorization N = QR. Π = I − QQᵀ projects them out.
pub struct NullSpace {
    q: Matrix,
    r: Matrix,
}

impl NullSpace {
    pub fn new(unpenalized: Unpenalized, points: &Points) -> Result<Self, Problem> {
        Self::weighted(unpenalized, points, &Vector::repeat(points.len(), 1.0))
    }

    /// With row i of N multiplied by `row_scale[i]`.
    pub fn weighted(unpenalized: Unpenalized, points: &Points, row_scale: &Vector) -> Result<Self, Problem> {
        let (n, size) = (points.len(), unpenalized.size(points.dimension));
        if n == 0 {
            return Err(Problem::NoPoints);
        }
        if size == 0 {
            return Ok(Self { q: Matrix::zeros(n, 0), r: Matrix::zeros(0, 0) });
        }
        let basis = Matrix::from_fn(n, size, |i, j| row_scale[i] * [1.0, points[i][0], points[i][1]][j]);
        let (q, r) = basis.clone().qr().unpack();
        let independent = n >= size && (0..size).all(|j| r[(j, j)].abs() > 1e-11 * basis.column(j).norm());
        if independent { Ok(Self { q, r }) } else { Err(Problem::TooFewInputs { dimension: points.dimension }) }
    }

    pub fn size(&self) -> usize {
        self.q.ncols()
    }

    /// Q.
    pub fn basis(&self) -> &Matrix {
        &self.q
    }

    /// Πv.
    pub fn reject(&self, v: &Vector) -> Vector {
        v - &self.q * self.q.tr_mul(v)
    }

    /// ΠM.
    pub fn reject_columns(&self, m: &Matrix) -> Matrix {
        m - times_transposed(&self.q, &m.tr_mul(&self.q))
    }

    /// ΠKΠ for a symmetric K, in O(n²).
    pub fn reject_both_sides(&self, mut k: Matrix) -> Matrix {
        let reject = self.rejection(&k, 0.0);
        k.as_mut_slice().chunks_mut(self.q.nrows()).enumerate().for_each(|(i, column)| reject(i, column));
        k
    }

    /// What turns column i of a symmetric K, or its lower end, into that of ΠKΠ + shift·QQᵀ.
    pub fn rejection<'a>(&'a self, k: &Matrix, shift: f64) -> impl Fn(usize, &mut [f64]) + use<'a> {
        let mut kq = self.q.clone();
        kq.column_iter_mut().for_each(|mut q| q.copy_from(&symmetric_times(k, &q.clone_owned())));
        let corner = self.q.tr_mul(&kq) + Matrix::identity(self.size(), self.size()) * shift;
        let half = kq - &self.q * corner * 0.5;
        move |i, target| {
            let from = self.q.nrows() - target.len();
            let pairs = (0..self.size()).flat_map(|j| [(&self.q, &half, j), (&half, &self.q, j)]);
            add_columns(target, &mut pairs.map(|(left, right, j)| (-right[(i, j)], column(left, j, from))));
        }
    }

    /// The t for which α = Qt has Nᵀα = `moments`.
    pub fn meeting(&self, moments: &Vector) -> Vector {
        self.r.tr_solve_upper_triangular_unchecked(moments)
    }

    /// The coefficients d for which Nd is closest to `values`.
    pub fn coefficients(&self, values: &Vector) -> Vec<f64> {
        self.r.solve_upper_triangular_unchecked(&self.q.tr_mul(values)).data.into()
    }
}
