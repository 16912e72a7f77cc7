//! Ridge regression without the Gram matrix, when K = LLᵀ + E for a thin L and an E at round-off. A smooth kernel on
//! the line needs a few dozen columns however many points there are, and a fit then costs O(n·rank²).

use super::Loss;
use crate::cholesky::Cholesky;
use crate::dense::{column, dot, times, transposed_times};
use crate::fit::{Certificate, Fit, Solution, Weights};
use crate::kernel::{Kernel, representable};
use crate::null_space::{NullSpace, Unpenalized};
use crate::points::Points;
use crate::span::pivoted_cholesky;
use crate::{Matrix, Vector};

/// The share of K's largest entry below which what remains of the diagonal is round-off.
const FLOOR: f64 = 2e-15;

/// The most that the residual in the true system can be, as a share of the targets' size.
const TOLERANCE: f64 = 2e-9;

pub struct LowRank {
    pub points: Points,
    null_space: NullSpace,
    /// L, and ΠL.
    features: Matrix,
    design: Matrix,
    /// The lower half of LᵀΠL.
    moments: Matrix,
    /// No entry of E is larger.
    slack: f64,
}

impl LowRank {
    /// `None` if more than `most` columns would be needed, or if the kernel is not known to be positive definite.
    pub fn new(kernel: &Kernel, points: &Points, unpenalized: Unpenalized, most: usize) -> Option<Self> {
        let null_space =
            NullSpace::new(unpenalized, points).ok().filter(|_| !kernel.is_conditional() && !kernel.has_formula())?;
        let diagonal =
            Vector::from_iterator(points.len(), points.iter().map(|&x| kernel.value(points.dimension, x, x)));
        representable(diagonal.as_slice()).ok()?;
        let slack = FLOOR * diagonal.amax();
        let (_, features) = pivoted_cholesky(diagonal, slack, most + 1, &mut |j| kernel.section(points[j], points));
        let rank = Some(features.ncols()).filter(|&rank| rank <= most)?;
        let design = null_space.reject_columns(&features);
        let moment = |i, j| if i >= j { dot(column(&design, i, 0), column(&design, j, 0)) } else { 0.0 };
        Some(Self {
            points: points.clone(),
            moments: Matrix::from_fn(rank, rank, moment),
            null_space,
            features,
            design,
            slack,
        })
    }

    pub fn rank(&self) -> usize {
        self.features.ncols()
    }

    /// The fit, by the Woodbury identity and iterative refinement. `None` if E or round-off could show in it.
    pub fn solve(&self, y: &Vector, weights: Weights) -> Option<Fit> {
        let ridge = weights.ridge();
        let factor = Cholesky::new(&self.moments, ridge)?;
        let (mut alpha, mut residual) = (Vector::zeros(y.len()), self.null_space.reject(y));
        for pass in 0..4 {
            let explained = times(&self.design, &factor.solve(&transposed_times(&self.design, &residual)));
            alpha += self.null_space.reject(&(residual - explained)) / ridge;
            let coordinates = transposed_times(&self.features, &alpha);
            let penalized = times(&self.features, &coordinates);
            residual = self.null_space.reject(&(y - &penalized)) - &alpha * ridge;
            if pass > 0 && residual.amax() + self.slack * alpha.lp_norm(1) <= TOLERANCE * y.amax() {
                let offset = self.null_space.coefficients(&(y - &penalized));
                let solution = Solution { alpha, offset, penalized, certificate: Certificate::Direct, scaffold: None };
                return Some(Fit::new(&self.points, y, Loss::Squared, weights, solution, coordinates.norm_squared()));
            }
        }
        None
    }
}
