//! Kernel logistic regression, by Newton's method on ½αᵀKα + C Σ ln(1 + exp(−yᵢtᵢ)) with t = Kα + b.

use super::{Loss, Rule, warm_start};
use crate::Vector;
use crate::cholesky::Cholesky;
use crate::dense::symmetric_times;
use crate::fit::{Certificate, Fit, Solution, Task};
use crate::null_space::Unpenalized;
use crate::problem::Problem;
use std::cell::RefCell;
use std::rc::Rc;

pub const RULE: Rule =
    Rule { title: "Logistic", classifies: true, value: |y, t| (-y * t).max(0.0) + (-t.abs()).exp().ln_1p(), solve };

const MAX_STEPS: usize = 200;

/// This close to the optimum the full step is safe, and the objective is too flat to judge it.
const NEAR: f64 = 0.1;

/// Newton's method squares its error, so after a step this small the fitted values are settled.
const LAST_STEP: f64 = 1e-6;
const LAST_HURRIED_STEP: f64 = 0.03;

/// I + SKS as it was at some earlier step, perhaps of an earlier fit, with the S of that time.
struct Factor {
    roots: Vector,
    cholesky: Cholesky,
}

/// A function, or a step from one function to another.
struct State {
    alpha: Vector,
    intercept: f64,
    /// Kα.
    penalized: Vector,
}

impl State {
    fn new(task: &Task, alpha: Vector, intercept: f64) -> Self {
        Self { penalized: symmetric_times(task.gram, &alpha), alpha, intercept }
    }

    fn values(&self) -> Vector {
        self.penalized.add_scalar(self.intercept)
    }

    fn moved(&self, length: f64, step: &Self) -> Self {
        Self {
            alpha: &self.alpha + &step.alpha * length,
            intercept: self.intercept + step.intercept * length,
            penalized: &self.penalized + &step.penalized * length,
        }
    }

    fn objective(&self, task: &Task) -> f64 {
        0.5 * self.alpha.dot(&self.penalized) + task.weights.cost() * Loss::Logistic.total(task.y, &self.values())
    }
}

/// C yᵢqᵢ with qᵢ = 1/(1 + exp(yᵢtᵢ)), which αᵢ equals at the optimum.
fn pull(task: &Task, values: &Vector) -> Vector {
    values.zip_map(task.y, |t, y| task.weights.cost() * y / (1.0 + (y * t).exp()))
}

fn solve(task: &Task, previous: Option<&Fit>) -> Result<Solution, Problem> {
    let free = task.unpenalized != Unpenalized::None;
    if free && task.y.iter().all(|&y| y == task.y[0]) {
        return Err(Problem::OneClass);
    }
    let mut state = start(task, previous, free);
    let kept = previous.and_then(|fit| fit.scaffold.clone()?.downcast().ok());
    let factor: Rc<RefCell<Option<Factor>>> = kept.unwrap_or_default();
    // A point that moves with a large α drags the start far off, while the optimum's values hardly change.
    let guess = previous.map(|fit| &fit.fitted).filter(|guess| guess.len() == task.y.len());
    if let Some(guess) = guess.filter(|&guess| (state.values() - guess).amax() > NEAR) {
        let leap = state.moved(1.0, &newton_step(task, &state, guess, free, &mut factor.borrow_mut())?);
        state = if leap.objective(task) < state.objective(task) { leap } else { state };
    }
    for _ in 0..MAX_STEPS {
        let step = newton_step(task, &state, &state.values(), free, &mut factor.borrow_mut())?;
        let change = step.values().amax();
        let length = if change < NEAR { 1.0 } else { line_search(task, &state, &step) };
        state = state.moved(length, &step);
        if change <= (if task.hurried { LAST_HURRIED_STEP } else { LAST_STEP }).max(10.0 * task.blur(&state.alpha)) {
            let state = State::new(task, state.alpha, state.intercept);
            let certificate = Certificate::GradientNorm(gradient_norm(task, &state, free));
            let offset = if free { vec![state.intercept] } else { vec![] };
            return Ok(Solution {
                alpha: state.alpha,
                offset,
                penalized: state.penalized,
                certificate,
                scaffold: Some(factor),
            });
        }
    }
    Err(Problem::Unconverged { measure: "gradient norm", value: gradient_norm(task, &state, free) })
}

/// The best of zero, the previous function, and the previous coefficients rescaled with C.
fn start(task: &Task, previous: Option<&Fit>, free: bool) -> State {
    let n = task.y.len();
    let zero = State { alpha: Vector::zeros(n), intercept: 0.0, penalized: Vector::zeros(n) };
    let Some(Fit { function, .. }) = previous else { return zero };
    let intercept = function.offset.first().copied().filter(|_| free).unwrap_or(0.0);
    [function.weights.clone().resize_vertically(n, 0.0), warm_start(task, previous, true)]
        .into_iter()
        .filter(|alpha| task.blur(alpha) < 1e-9)
        .map(|alpha| State::new(task, alpha, intercept))
        .fold(zero, |best, other| if other.objective(task) < best.objective(task) { other } else { best })
}

/// The step to the minimum of the objective with the loss expanded about the values `near`.
///
/// Solves (I + S²K)δ + S²1·δb = r for r = pull − α and S² = C q(1 − q), with Σ(α + δ) = 0 if b is free. With
/// δ = r − Su that is (I + SKS)u = SKr + S1·δb, which is positive definite even when K is singular. Conjugate
/// gradients solve it at O(n²) a step, helped by an old factor if there is one. When that has taken as long as a new
/// factor would soon repay, one is made, at n³/3.
fn newton_step(
    task: &Task,
    state: &State,
    near: &Vector,
    free: bool,
    factor: &mut Option<Factor>,
) -> Result<State, Problem> {
    let (n, roots) = (task.y.len(), near.map(|t| task.weights.cost().sqrt() / (2.0 * (t / 2.0).cosh())));
    let residual =
        pull(task, near) - (state.values() - near).zip_map(&roots, |gap, root| gap * root * root) - &state.alpha;
    let right = roots.component_mul(&symmetric_times(task.gram, &residual));
    let system = System { task, roots: &roots, right, total: free.then(|| residual.sum() + state.alpha.sum()) };

    factor.take_if(|factor| factor.roots.len() != n);
    let patience = if factor.is_some() { n / 100 } else { n / 40 };
    let (mut u, mut shift, converged) = system.solve(factor.as_ref(), patience);
    if !converged {
        *factor = None;
        let weigh = |j: usize, column: &mut [f64]| {
            column.iter_mut().zip(&roots.as_slice()[j..]).for_each(|(k, root)| *k *= root * roots[j]);
        };
        let cholesky = Cholesky::changed(task.gram, 1.0, &weigh).ok_or(Problem::Precision)?;
        *factor = Some(Factor { roots: roots.clone(), cholesky });
        (u, shift, _) = system.solve(factor.as_ref(), 1);
    }
    Ok(State::new(task, residual - roots.component_mul(&u), shift))
}

/// (I + SKS)u = `right` + S1·δb, where δb is whatever makes Σ Su the `total`, if there is one.
struct System<'a> {
    task: &'a Task<'a>,
    roots: &'a Vector,
    right: Vector,
    total: Option<f64>,
}

impl System<'_> {
    fn times(&self, u: &Vector) -> Vector {
        u + self.roots.component_mul(&symmetric_times(self.task.gram, &self.roots.component_mul(u)))
    }

    /// u, δb, and whether so many steps were enough.
    fn solve(&self, factor: Option<&Factor>, steps: usize) -> (Vector, f64, bool) {
        let (roots, mut u, mut shift) = (self.roots, Vector::zeros(self.roots.len()), 0.0);
        if steps == 0 {
            return (u, shift, false);
        }
        // The old factor is stretched to today's S, except where S is so small that the identity rules.
        let small = 1.0 / self.task.gram.trace().max(1e-200);
        let stretch =
            factor.map(|old| old.roots.zip_map(roots, |old, new| ((old * old + small) / (new * new + small)).sqrt()));
        let eased = |v: &Vector| match factor.zip(stretch.as_ref()) {
            Some((old, stretch)) => stretch.component_mul(&old.cholesky.solve(&stretch.component_mul(v))),
            None => v.clone(),
        };
        let (mut residual, response) = (self.right.clone(), self.total.map(|_| eased(roots)));
        if let Some((total, response)) = self.total.zip(response.as_ref()) {
            u = response * (total / roots.dot(response));
            residual -= self.times(&u);
        }
        // What is left of the residual shows in f magnified by up to this much.
        let magnified = (roots.amax() * self.task.kernel_size().sqrt()).max(1.0);
        let (mut direction, mut energy) = (Vector::zeros(u.len()), f64::INFINITY);
        for step in 0..=steps {
            if let Some(response) = &response {
                let change = -response.dot(&residual) / response.dot(roots);
                residual += roots * change;
                shift += change;
            }
            let converged = magnified * residual.norm() <= if self.task.hurried { 1e-2 } else { 1e-3 } * u.norm();
            if converged || step == steps {
                return (u, shift, converged);
            }
            let eased = eased(&residual);
            let before = std::mem::replace(&mut energy, eased.dot(&residual));
            direction = eased + direction * (energy / before);
            let image = self.times(&direction);
            let length = energy / direction.dot(&image).max(f64::MIN_POSITIVE);
            u += &direction * length;
            residual -= image * length;
        }
        unreachable!("the last step returns")
    }
}

/// Halves the step for as long as that lowers the objective, which is convex along it.
fn line_search(task: &Task, state: &State, step: &State) -> f64 {
    let at = |length: f64| state.moved(length, step).objective(task);
    let (mut length, mut best) = (1.0, at(1.0));
    while length > 1e-12 && at(length / 2.0) < best {
        length /= 2.0;
        best = at(length);
    }
    length
}

/// The norm of the objective's gradient in f and b.
fn gradient_norm(task: &Task, state: &State, free: bool) -> f64 {
    let pull = pull(task, &state.values());
    let residual = &state.alpha - &pull;
    let in_b = if free { pull.sum() } else { 0.0 };
    2.0 * task.weights.norm * (residual.dot(&symmetric_times(task.gram, &residual)).abs() + in_b * in_b).sqrt()
}
