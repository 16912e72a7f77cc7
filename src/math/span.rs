//! An orthonormal basis for the span of some sections, by pivoted Cholesky.

use super::dense::add_columns;
use super::kernel::Kernel;
use super::null_space::{NullSpace, Unpenalized};
use super::points::Points;
use super::problem::Problem;
use super::{Matrix, Vector};

/// K ≈ LLᵀ. Row i of L holds the coordinates of the section at point i in an orthonormal basis of the span.
pub struct Span {
    /// The points whose sections make the basis, in the order chosen.
    pub pivots: Vec<usize>,
    /// L, with one column for each pivot.
    pub features: Matrix,
    /// The sections left out are combinations of the others in exact arithmetic, not just to round-off.
    pub exact: bool,
    /// What a conditional kernel needs projected out; nothing for any other.
    pub null_space: NullSpace,
}

impl Span {
    /// Takes sections until the squared distance from each other one to their span is below `tolerance` times
    /// the largest kernel value. Costs O(n·rank²).
    pub fn new(kernel: &Kernel, points: &Points, gram: &Matrix, tolerance: f64) -> Result<Self, Problem> {
        let free = if kernel.is_conditional() { Unpenalized::Linear } else { Unpenalized::None };
        let null_space = NullSpace::new(free, points)?;
        let projected = null_space.reject_both_sides(gram.clone());
        let space = kernel.space_dimension(points.dimension).unwrap_or(usize::MAX);
        let most = space.min(points.distinct() - null_space.size());
        let (pivots, features) = pivoted_cholesky(projected.diagonal(), tolerance * gram.amax(), most, &mut |j| {
            projected.column(j).into_owned()
        });
        Ok(Self { exact: pivots.len() == most, pivots, features, null_space })
    }

    /// The coordinates of the least-norm function that takes these values at the points.
    pub fn coordinates(&self, values: &Vector) -> Vector {
        self.triangle().solve_lower_triangular_unchecked(&self.null_space.reject(values).select_rows(&self.pivots))
    }

    /// The weights on the sections of the function with these coordinates.
    pub fn weights(&self, coordinates: &Vector) -> Vector {
        let on_pivots = self.triangle().tr_solve_lower_triangular_unchecked(coordinates);
        let mut weights = Vector::zeros(self.features.nrows());
        for (&pivot, &weight) in self.pivots.iter().zip(&on_pivots) {
            weights[pivot] = weight;
        }
        self.null_space.reject(&weights)
    }

    fn triangle(&self) -> Matrix {
        self.features.select_rows(&self.pivots)
    }
}

/// Factors a positive semidefinite matrix, given by its diagonal and its columns on demand, as LLᵀ. Stops when no
/// remaining diagonal entry exceeds `floor`, or at `most` columns. Returns the pivots and L.
pub fn pivoted_cholesky(
    mut remaining: Vector,
    floor: f64,
    most: usize,
    column: &mut dyn FnMut(usize) -> Vector,
) -> (Vec<usize>, Matrix) {
    let n = remaining.len();
    let (mut pivots, mut columns) = (Vec::new(), Vec::<Vector>::new());
    while pivots.len() < most.min(n) {
        let (pivot, size) = remaining.argmax();
        if size <= floor {
            break;
        }
        let mut next = column(pivot);
        add_columns(next.as_mut_slice(), &mut columns.iter().map(|earlier| (-earlier[pivot], earlier.as_slice())));
        next /= size.sqrt();
        remaining.as_mut_slice().iter_mut().zip(next.as_slice()).for_each(|(left, entry)| *left -= entry * entry);
        remaining[pivot] = 0.0;
        pivots.push(pivot);
        columns.push(next);
    }
    (pivots, Matrix::from_vec(n, columns.len(), columns.iter().map(Vector::as_slice).collect::<Vec<_>>().concat()))
}
