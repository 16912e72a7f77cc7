//! What nearly every view uses.

pub use super::wording::{colored, indexed, named, relation, tuple};
pub use super::{About, Readout, View};
pub use crate::engine::quantity::nth;
pub use crate::engine::{Detail, Engine};
pub use crate::math;
pub use crate::math::expansion::Expansion;
pub use crate::math::loss::Loss;
pub use crate::math::notation::{
    Math, brief, count, counted, exactly, f_hat, fixed, norm_squared, numeral, rounded, sub, subscript, sup, words,
};
pub use crate::math::null_space::Unpenalized;
pub use crate::math::order::{ranking, sorted};
pub use crate::math::points::{Point, Points, along, extent, height_at, largest, linspace};
pub use crate::math::problem::{Problem, needs};
pub use crate::math::shape::Shape;
pub use crate::math::{Matrix, Vector};
pub use crate::plot::axes::AxisName;
pub use crate::plot::chart::{Series, chart_rect, lambda_range};
pub use crate::plot::frame::{Frame, Px, Rect};
pub use crate::plot::job::Lane;
pub use crate::plot::label::{Align, Name};
pub use crate::plot::palette::{Pen, Role};
pub use crate::plot::sheet::Sheet;
pub use crate::plot::stage::FIRST_SLOT;
pub use crate::scene::control::{self, Control};
pub use crate::scene::{Scene, settings};
pub use serde::{Deserialize, Serialize};

/// Refuses all but ridge regression on the line with nothing unpenalized.
pub fn needs_plain_ridge(scene: &Scene) -> Result<(), Problem> {
    let plain = scene.dimension == 1 && scene.loss == Loss::Squared && scene.unpenalized == Unpenalized::None;
    needs(plain, "one input, squared loss, and nothing unpenalized")
}
