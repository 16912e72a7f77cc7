//! The mathematics, in `f64` on nalgebra. Nothing here knows about scenes, pixels or the browser.

pub mod cholesky;
pub mod closed_form;
pub mod contour;
pub mod definite;
pub mod dense;
pub mod eigen;
pub mod expansion;
pub mod features;
pub mod fit;
pub mod formula;
pub mod hypothesis;
pub mod kernel;
pub mod loss;
pub mod measure;
pub mod mercer;
pub mod notation;
pub mod null_space;
pub mod order;
pub mod points;
pub mod population;
pub mod problem;
pub mod process;
pub mod projection;
pub mod random;
pub mod reduction;
pub mod shape;
pub mod span;
pub mod tridiagonal;
pub mod validation;

/// A dense matrix of doubles.
pub type Matrix = nalgebra::DMatrix<f64>;
/// A column of doubles.
pub type Vector = nalgebra::DVector<f64>;
