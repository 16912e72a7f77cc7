//! Losses, each with the solver that minimises it.

pub mod lanczos;
pub mod low_rank;
pub mod moved;

use super::Vector;
use super::fit::{Fit, Solution, Task};
use super::problem::Problem;
use serde::{Deserialize, Serialize};

/// What a loss declares about itself.
pub struct Rule {
    pub title: &'static str,
    /// The targets are labels, +1 or −1.
    pub classifies: bool,
    /// The loss of predicting t, given (y, t).
    pub value: fn(f64, f64) -> f64,
    pub solve: fn(&Task, Option<&Fit>) -> Result<Solution, Problem>,
}

macro_rules! losses {
    ($($name:ident in $module:ident),* $(,)?) => {
        $(pub mod $module;)*

        #[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
        #[serde(rename_all = "lowercase")]
        pub enum Loss { $($name),* }

        impl Loss {
            pub const ALL: &[Self] = &[$(Self::$name),*];

            #[inline]
            pub const fn rule(self) -> Rule {
                match self { $(Self::$name => $module::RULE),* }
            }
        }
    };
}

losses! {
    Squared in squared,
    Logistic in logistic,
    Hinge in hinge,
}

impl Loss {
    pub fn title(self) -> &'static str {
        self.rule().title
    }

    pub fn classifies(self) -> bool {
        self.rule().classifies
    }

    pub fn value(self, y: f64, prediction: f64) -> f64 {
        (self.rule().value)(y, prediction)
    }

    /// Σ loss(yᵢ, tᵢ).
    pub fn total(self, y: &Vector, predictions: &Vector) -> f64 {
        y.iter().zip(predictions).map(|(&y, &t)| self.value(y, t)).sum()
    }
}

/// A classifier's previous coefficients as a start for this task: put in 0 ≤ yᵢαᵢ ≤ C, with those at the bound
/// staying there, and the others `scaled` with C if asked.
fn warm_start(task: &Task, previous: Option<&Fit>, scaled: bool) -> Vector {
    let (n, cost) = (task.y.len(), task.weights.cost());
    let Some(previous) = previous else { return Vector::zeros(n) };
    let old = &previous.function.weights;
    let growth = if scaled { cost / previous.weights.cost() } else { 1.0 };
    Vector::from_fn(n, |i, _| {
        let size = old.get(i).map_or(0.0, |alpha| task.y[i] * alpha);
        task.y[i] * if size >= previous.weights.cost() { cost } else { (size * growth).clamp(0.0, cost) }
    })
}
