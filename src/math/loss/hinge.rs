//! The support vector machine, by its dual: maximise yᵀα − ½αᵀKα over 0 ≤ yᵢαᵢ ≤ C, with Σα = 0 if there is an
//! intercept.
//!
//! Coordinate steps (SMO) find which coefficients sit at a bound. Alone they crawl when C is large or K is
//! singular, so they alternate with Newton steps on the coefficients that are free, which finish exactly.

use super::{Loss, Rule, warm_start};
use crate::dense::{add_columns, column, padded, times};
use crate::fit::{Certificate, Fit, Solution, Task};
use crate::kernel::Lanes;
use crate::null_space::Unpenalized;
use crate::order::sorted;
use crate::problem::Problem;
use crate::{Matrix, Vector};

pub const RULE: Rule = Rule { title: "Hinge", classifies: true, value: |y, t| (1.0 - y * t).max(0.0), solve };

/// The largest error allowed in a margin's optimality condition.
const TOLERANCE: f64 = 1e-10;
const HURRIED_TOLERANCE: f64 = 1e-3;

const MAX_ROUNDS: usize = 2000;

struct Dual<'a> {
    task: &'a Task<'a>,
    intercept: bool,
    alpha: Vector,
    /// The gradient, y − Kα.
    slope: Vector,
    low: Vector,
    high: Vector,
    diagonal: Vector,
}

fn solve(task: &Task, previous: Option<&Fit>) -> Result<Solution, Problem> {
    let (mut dual, n) = (Dual::new(task, warm_start(task, previous, true)), task.y.len());
    // While few coefficients are at the bound, the free ones hardly change with C.
    if previous.is_some_and(|fit| fit.weights.cost() != task.weights.cost()) {
        let other = Dual::new(task, warm_start(task, previous, false));
        dual = if other.value() > dual.value() { other } else { dual };
    }
    for _ in 0..MAX_ROUNDS {
        let tolerance = (if task.hurried { HURRIED_TOLERANCE } else { TOLERANCE }).max(2.0 * task.blur(&dual.alpha));
        if !dual.coordinate_step(tolerance) {
            return Ok(dual.solution());
        }
        // As many coordinate steps as cost about what the Newton steps will.
        let steps = 10 + n / 10 + (dual.free().len() as f64 / (30.0 * n as f64).cbrt()).powi(3) as usize;
        if (0..steps).all(|_| dual.coordinate_step(tolerance)) {
            dual.newton_steps();
        }
        dual.refresh();
    }
    Err(Problem::Unconverged { measure: "duality gap", value: dual.gap() })
}

impl<'a> Dual<'a> {
    fn new(task: &'a Task<'a>, mut alpha: Vector) -> Self {
        let cost = task.weights.cost();
        let intercept = task.unpenalized != Unpenalized::None;
        if intercept {
            balance(&mut alpha, cost);
        }
        let (low, high) = (task.y.map(|y| (y * cost).min(0.0)), task.y.map(|y| (y * cost).max(0.0)));
        let slope = task.y - times(task.gram, &alpha);
        Self { task, intercept, alpha, slope, low, high, diagonal: task.gram.diagonal() }
    }

    /// Twice the dual objective.
    fn value(&self) -> f64 {
        self.alpha.dot(&(self.task.y + &self.slope))
    }

    /// Computes the gradient afresh, so that the round-off of its updates cannot pile up.
    fn refresh(&mut self) {
        self.slope = self.task.y - times(self.task.gram, &self.alpha);
    }

    fn free(&self) -> Vec<usize> {
        (0..self.alpha.len()).filter(|&i| self.low[i] < self.alpha[i] && self.alpha[i] < self.high[i]).collect()
    }

    /// How far αᵢ can go in the direction of `sign`.
    fn room(&self, i: usize, sign: f64) -> f64 {
        if sign > 0.0 { self.high[i] - self.alpha[i] } else { self.alpha[i] - self.low[i] }
    }

    /// Adds `change` to αᵢ, landing exactly on a bound that it reaches.
    fn shift(&mut self, i: usize, change: f64) {
        let bound = if change > 0.0 { self.high[i] } else { self.low[i] };
        let reached = change.abs() >= self.room(i, change) * (1.0 - 1e-14);
        self.alpha[i] = if reached { bound } else { self.alpha[i] + change };
    }

    fn shift_and_update(&mut self, i: usize, change: f64) {
        self.shift(i, change);
        add_columns(self.slope.as_mut_slice(), &mut [(-change, column(self.task.gram, i, 0))].into_iter());
    }

    /// Improves one coefficient, or with an intercept the pair that promises most. False if none can improve.
    fn coordinate_step(&mut self, tolerance: f64) -> bool {
        let [alpha, slope, low, high, diagonal] =
            [&self.alpha, &self.slope, &self.low, &self.high, &self.diagonal].map(Vector::as_slice);
        let none = Lanes::splat(f64::NEG_INFINITY);
        if !self.intercept {
            let violation = |[alpha, slope, low, high]: [Lanes; 4]| {
                slope.simd_gt(Lanes::ZERO).select(high.simd_gt(alpha), alpha.simd_gt(low)).select(slope.abs(), none)
            };
            let Some(i) = best(tolerance, [alpha, slope, low, high], violation) else { return false };
            let length = (slope[i].abs() / diagonal[i]).min(self.room(i, slope[i]));
            self.shift_and_update(i, length.copysign(slope[i]));
            return true;
        }
        let rising = |[alpha, slope, high]: [Lanes; 3]| high.simd_gt(alpha).select(slope, none);
        let Some(i) = best(f64::NEG_INFINITY, [alpha, slope, high], rising) else { return false };
        let (column, flat) = (column(self.task.gram, i, 0), Lanes::splat(1e-15 * diagonal[i] + 1e-200));
        let (steepest, own) = (slope[i], diagonal[i]);
        let curvature = |diagonal: Lanes, column: Lanes| (diagonal + own - column * 2.0).fast_max(flat);
        let gain = |[alpha, slope, low, diagonal, column]: [Lanes; 5]| {
            let rise = steepest - slope;
            let possible = rise.simd_gt(Lanes::splat(tolerance)) & alpha.simd_gt(low);
            possible.select(rise * rise / curvature(diagonal, column), none)
        };
        let Some(j) = best(f64::NEG_INFINITY, [alpha, slope, low, diagonal, column], gain) else { return false };
        let curvature = curvature(diagonal[j].into(), column[j].into()).to_array()[0];
        let length = ((slope[i] - slope[j]) / curvature).min(self.room(i, 1.0)).min(self.room(j, -1.0));
        self.shift_and_update(i, length);
        self.shift_and_update(j, -length);
        true
    }

    /// Maximises over the free coefficients, fixing each one that meets a bound on the way. The gradient is left
    /// for `refresh`.
    fn newton_steps(&mut self) {
        let mut free = self.free();
        let mut block = Matrix::from_fn(free.len(), free.len(), |a, b| self.task.gram[(free[a], free[b])]);
        // The ridge only shapes the direction: along the null space of K it points far away, towards a bound.
        let ridge = Matrix::identity(free.len(), free.len()) * (1e-14 * block.trace());
        let Some(mut factor) = (&block + ridge).cholesky() else { return };
        let mut slope = self.slope.select_rows(&free);
        while free.len() > usize::from(self.intercept) {
            if self.intercept {
                slope.add_scalar_mut(-slope.mean());
            }
            let mut direction = factor.solve(&slope);
            if self.intercept {
                let response = factor.solve(&Vector::repeat(free.len(), 1.0));
                direction -= &response * (direction.sum() / response.sum());
                direction.add_scalar_mut(-direction.mean());
            }
            let (rise, bend) = (slope.dot(&direction), &block * &direction);
            if rise <= 0.0 {
                return;
            }
            let reach = |a: usize| {
                if direction[a] == 0.0 { f64::MAX } else { self.room(free[a], direction[a]) / direction[a].abs() }
            };
            let (blocker, limit) = Vector::from_fn(free.len(), |a, _| reach(a)).argmin();
            let length = (rise / direction.dot(&bend).max(0.0)).min(limit);
            for (&i, &change) in free.iter().zip(&direction).filter(|(_, change)| **change != 0.0) {
                self.shift(i, length * change);
            }
            if length < limit {
                return;
            }
            slope = (slope - bend * length).remove_row(blocker);
            block = block.remove_row(blocker).remove_column(blocker);
            factor = factor.remove_column(blocker);
            free.remove(blocker);
        }
    }

    /// The best b for this α. As b passes each yᵢ − (Kα)ᵢ the slope of the summed loss rises by one from −n₊, so
    /// the minimisers lie between two neighbours in that order; of an interval this takes the midpoint.
    fn offset(&self) -> Option<f64> {
        self.intercept.then(|| {
            let kinks = sorted(self.slope.as_slice(), |slope| slope);
            let positives = self.task.y.iter().filter(|&&y| y > 0.0).count();
            (kinks[positives.max(1) - 1] + kinks[positives.min(kinks.len() - 1)]) / 2.0
        })
    }

    /// Primal less dual, in the scale of the task's objective.
    fn gap(&self) -> f64 {
        let Task { y, weights, .. } = *self.task;
        let penalized = y - &self.slope;
        let loss = Loss::Hinge.total(y, &penalized.add_scalar(self.offset().unwrap_or(0.0)));
        2.0 * weights.norm * (weights.cost() * loss - self.alpha.dot(&self.slope)).max(0.0)
    }

    fn solution(self) -> Solution {
        Solution {
            certificate: Certificate::DualityGap(self.gap()),
            offset: self.offset().into_iter().collect(),
            penalized: self.task.y - &self.slope,
            alpha: self.alpha,
            scaffold: None,
        }
    }
}

/// The first index at which these lists give the highest score, if that is above `least`. Where they are all zero,
/// as they are taken to be past their end, the score must not be.
#[inline(always)]
fn best<const N: usize>(least: f64, lists: [&[f64]; N], score: impl Fn([Lanes; N]) -> Lanes) -> Option<usize> {
    let lists = lists.map(|list| list[..lists[0].len()].as_chunks::<4>());
    let mut best = (None, least);
    let mut consider = |start: usize, scores: Lanes| {
        if scores.simd_gt(Lanes::splat(best.1)).any() {
            for (lane, score) in scores.to_array().into_iter().enumerate() {
                best = if score > best.1 { (Some(start + lane), score) } else { best };
            }
        }
    };
    let whole = lists[0].0.len();
    for k in 0..whole {
        consider(4 * k, score(std::array::from_fn(|list| lists[list].0[k].into())));
    }
    consider(4 * whole, score(lists.map(|(_, rest)| padded(rest).into())));
    best.0
}

/// Restores Σα = 0 by shrinking coefficients towards zero, the free ones first so that the bounds keep theirs.
fn balance(alpha: &mut Vector, cost: f64) {
    let mut excess = alpha.sum();
    for at_bound in [false, true] {
        for value in alpha.iter_mut().filter(|value| (value.abs() >= cost) == at_bound) {
            if *value * excess > 0.0 && (!at_bound || excess.abs() > 1e-12 * cost) {
                let taken = value.abs().min(excess.abs()).copysign(excess);
                *value -= taken;
                excess -= taken;
            }
        }
    }
}
