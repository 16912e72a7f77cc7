//! The learning problem, minimise A Σ loss(yᵢ, f(xᵢ)) + B‖f‖², and its checked solution.

use super::expansion::Expansion;
use super::kernel::Kernel;
use super::loss::{Loss, squared};
use super::null_space::Unpenalized;
use super::points::Points;
use super::problem::Problem;
use super::span::Span;
use super::{Matrix, Vector};
use serde::{Deserialize, Serialize};
use std::any::Any;
use std::rc::Rc;

/// How λ enters the objective.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Convention {
    /// Mean loss + λ‖f‖².
    #[default]
    Mean,
    /// Summed loss + λ‖f‖².
    Sum,
    /// Mean loss + (λ/2)‖f‖².
    Half,
}

impl Convention {
    pub fn weights(self, lambda: f64, n: usize) -> Weights {
        let n = n.max(1) as f64;
        match self {
            Self::Mean => Weights { divisor: n, norm: lambda },
            Self::Sum => Weights { divisor: 1.0, norm: lambda },
            Self::Half => Weights { divisor: n, norm: lambda / 2.0 },
        }
    }
}

/// The objective is Σ loss / `divisor` + `norm`·‖f‖².
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Weights {
    pub divisor: f64,
    pub norm: f64,
}

impl Weights {
    /// Σ loss + ρ‖f‖².
    pub fn of_ridge(ridge: f64) -> Self {
        Self { divisor: 1.0, norm: ridge }
    }

    /// ρ, the number that squared loss adds to the diagonal of K.
    pub fn ridge(self) -> f64 {
        self.norm * self.divisor
    }

    /// C = 1/2ρ, for which the objective is a multiple of ½‖f‖² + C Σ loss.
    pub fn cost(self) -> f64 {
        0.5 / self.ridge()
    }
}

#[derive(Clone, Copy)]
pub struct Task<'a> {
    pub kernel: &'a Kernel,
    pub points: &'a Points,
    pub gram: &'a Matrix,
    pub y: &'a Vector,
    pub loss: Loss,
    pub unpenalized: Unpenalized,
    pub weights: Weights,
    /// An iterative solver may stop at libsvm's tolerance: margins that are within 10⁻³ of meeting their conditions.
    pub hurried: bool,
}

/// What a loss's solver returns.
pub struct Solution {
    pub alpha: Vector,
    pub offset: Vec<f64>,
    /// Kα.
    pub penalized: Vector,
    pub certificate: Certificate,
    pub scaffold: Scaffold,
}

/// Whatever a solver has built that would speed up a later fit which starts from this one.
pub type Scaffold = Option<Rc<dyn Any>>;

/// The evidence that a solution is the minimiser, in the objective's own scale.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Certificate {
    /// It solves a linear system.
    Direct,
    GradientNorm(f64),
    DualityGap(f64),
}

#[derive(Clone)]
pub struct Fit {
    pub function: Expansion,
    pub fitted: Vector,
    pub weights: Weights,
    /// The first term of the objective.
    pub loss: f64,
    pub norm_squared: f64,
    pub certificate: Certificate,
    pub scaffold: Scaffold,
}

impl Fit {
    pub(crate) fn new(
        points: &Points,
        y: &Vector,
        loss: Loss,
        weights: Weights,
        solution: Solution,
        norm_squared: f64,
    ) -> Self {
        let Solution { alpha, offset, penalized, certificate, scaffold } = solution;
        let function = Expansion { centers: points.clone(), weights: alpha, offset };
        let fitted = penalized + function.offset_at(points);
        Self {
            loss: loss.total(y, &fitted) / weights.divisor,
            function,
            fitted,
            weights,
            norm_squared,
            certificate,
            scaffold,
        }
    }

    pub fn objective(&self) -> f64 {
        self.loss + self.weights.norm * self.norm_squared
    }
}

impl Task<'_> {
    /// The minimiser. An iterative solver starts from `previous`, which changes its speed and not its function.
    pub fn solve(&self, previous: Option<&Fit>) -> Result<Fit, Problem> {
        if self.y.is_empty() {
            return Err(Problem::NoPoints);
        }
        self.checked((self.loss.rule().solve)(self, previous)?)
    }

    /// Turns a solution into a fit, unless round-off would show in its curve or in its norm.
    pub fn checked(&self, mut solution: Solution) -> Result<Fit, Problem> {
        // The sum must survive its own cancellation, to well under a pixel.
        let resolved = self.blur(&solution.alpha) <= 1e-4 * self.y.amax();
        if !resolved {
            return Err(Problem::Precision);
        }
        let norm_squared = self.norm_squared(&solution.alpha, &solution.penalized)?;
        // When α is large, the equations give the fitted values more exactly than the cancelling sum Kα does.
        if self.loss == Loss::Squared && self.blur(&solution.alpha) > 1e-12 * self.y.amax() {
            let residual = squared::residual(self, &solution);
            if residual.amax() <= 8.0 * self.blur(&solution.alpha) {
                solution.penalized += residual;
            }
        }
        Ok(Fit::new(self.points, self.y, self.loss, self.weights, solution, norm_squared))
    }

    /// The round-off to expect in a value of Σ αᵢk(xᵢ, ·).
    pub fn blur(&self, alpha: &Vector) -> f64 {
        2.0 * f64::EPSILON * self.kernel_size() * alpha.norm()
    }

    /// Whether K is known to be singular in exact arithmetic: an input is repeated, or the space is too small.
    pub fn is_singular(&self) -> bool {
        let space = self.kernel.space_dimension(self.points.dimension).unwrap_or(usize::MAX);
        space.min(self.points.distinct()) < self.points.len()
    }

    /// The span of the sections, if its dimension is known exactly.
    pub fn exact_span(&self) -> Result<Span, Problem> {
        let span = Span::new(self.kernel, self.points, self.gram, 1e-12)?;
        if span.exact { Ok(span) } else { Err(Problem::Precision) }
    }

    /// The largest entry of K. It is on the diagonal, or for a conditional kernel between the two points that are
    /// furthest apart, for which the furthest from the furthest from the first stand in.
    pub fn kernel_size(&self) -> f64 {
        match self.kernel.is_conditional() && !self.gram.is_empty() {
            true => self.gram.column(self.gram.column(0).iamax()).amax(),
            false => self.gram.diagonal().amax(),
        }
    }

    /// αᵀKα. When α is large along the null space of K that sum cancels to noise, and the norm is taken from the
    /// function's coordinates instead.
    fn norm_squared(&self, alpha: &Vector, penalized: &Vector) -> Result<f64, Problem> {
        let (direct, error) = (alpha.dot(penalized), self.blur(alpha) * alpha.norm());
        if error <= 1e-8 * direct || error == 0.0 {
            return Ok(direct);
        }
        if error <= 1e-4 * direct && !self.is_singular() {
            return Ok(direct);
        }
        match self.exact_span() {
            Ok(span) => Ok(span.coordinates(penalized).norm_squared()),
            Err(_) if error <= 1e-3 * direct => Ok(direct),
            // The function is zero to within round-off.
            Err(_) if penalized.amax() <= 100.0 * self.blur(alpha) => Ok(0.0),
            Err(problem) => Err(problem),
        }
    }
}
