//! Kernel ridge regression and smoothing splines: (K + ρI)α + Nd = y with Nᵀα = 0.

use super::Rule;
use crate::Vector;
use crate::cholesky::Cholesky;
use crate::dense::symmetric_times;
use crate::features::primal_ridge;
use crate::fit::{Certificate, Solution, Task};
use crate::null_space::{NullSpace, offset_at};
use crate::problem::Problem;

pub const RULE: Rule =
    Rule { title: "Squared", classifies: false, value: |y, t| (y - t) * (y - t), solve: |task, _| solve(task) };

/// The matrix G = Π(ΠKΠ + ρI)⁻¹Π that takes y to α, kept as a Cholesky factor.
pub struct Smoother {
    pub null_space: NullSpace,
    factor: Cholesky,
}

impl Smoother {
    /// The diagonal of G: that of the factored matrix's inverse, less the null space's share. Costs n³/3.
    pub fn diagonal(&self) -> Vector {
        let share = |q: nalgebra::DVectorView<f64>| q.component_mul(&self.factor.solve(&q.into()));
        self.null_space.basis().column_iter().fold(self.factor.inverse_diagonal(), |diagonal, q| diagonal - share(q))
    }

    /// Costs n³/3. Fails if ρ is lost in the round-off of K.
    pub fn new(task: &Task) -> Result<Self, Problem> {
        let null_space = NullSpace::new(task.unpenalized, task.points)?;
        // The null space is given an eigenvalue of the kernel's size, or it would set the condition number.
        let factor =
            Cholesky::changed(task.gram, task.weights.ridge(), &null_space.rejection(task.gram, task.kernel_size()));
        Ok(Self { factor: factor.ok_or(Problem::Precision)?, null_space })
    }

    /// α = Gy, in O(n²).
    pub fn apply(&self, y: &Vector) -> Vector {
        self.null_space.reject(&self.factor.solve(&self.null_space.reject(y)))
    }
}

fn solve(task: &Task) -> Result<Solution, Problem> {
    let null_space = NullSpace::new(task.unpenalized, task.points)?;
    let alpha = match Smoother::new(task).map(|smoother| smoother.apply(task.y)) {
        Ok(alpha) if is_sharp(task, &alpha) => alpha,
        usual if task.is_singular() => in_coordinates(task, &null_space).or(usual)?,
        usual => usual?,
    };
    Ok(completed(task, &null_space, alpha))
}

/// Whether the usual coefficients are small enough that nothing would be gained by others for the same function.
pub fn is_sharp(task: &Task, alpha: &Vector) -> bool {
    task.blur(alpha) <= 1e-8 * task.y.amax()
}

/// The solution that has these coefficients: d is the least-squares fit to what Kα leaves of y.
pub fn completed(task: &Task, null_space: &NullSpace, alpha: Vector) -> Solution {
    let penalized = symmetric_times(task.gram, &alpha);
    let offset = null_space.coefficients(&(task.y - &penalized));
    Solution { alpha, offset, penalized, certificate: Certificate::Direct, scaffold: None }
}

/// y − (K + ρI)α − Nd.
pub fn residual(task: &Task, solution: &Solution) -> Vector {
    let mut residual = task.y - &solution.penalized - &solution.alpha * task.weights.ridge();
    residual.iter_mut().zip(task.points.iter()).for_each(|(r, &x)| *r -= offset_at(&solution.offset, x));
    residual
}

/// Whether the residual is within this share of the targets' size, beyond what round-off explains. If not, it is
/// returned.
pub fn meets_its_equations(task: &Task, solution: &Solution, tolerance: f64) -> Result<(), Vector> {
    let residual = residual(task, solution);
    let allowed = tolerance * task.y.amax() + 8.0 * task.blur(&solution.alpha);
    if residual.amax() <= allowed && residual.sum().is_finite() { Ok(()) } else { Err(residual) }
}

/// Ridge regression on the features of K = LLᵀ. With a singular K and a tiny ρ the usual α is enormous along the
/// null space of K; this is the same function, written on independent sections only.
fn in_coordinates(task: &Task, null_space: &NullSpace) -> Result<Vector, Problem> {
    let span = task.exact_span()?;
    let design = null_space.reject_columns(&span.features);
    let coordinates = primal_ridge(design, &null_space.reject(task.y), task.weights.ridge())?;
    Ok(span.weights(&coordinates))
}
