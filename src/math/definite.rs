//! Testing a would-be kernel on some points. A failure is a proof; a pass is only evidence.

use super::cholesky::Cholesky;
use super::dense::{column, dot};
use super::eigen::Eigen;
use super::points::Points;
use super::problem::Problem;
use super::{Matrix, Vector};
use serde::{Deserialize, Serialize};

/// A unit vector c with cᵀKc < 0.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Witness {
    pub points: Points,
    pub weights: Vec<f64>,
    /// cᵀKc.
    pub value: f64,
}

/// How far from zero round-off can put an eigenvalue of this matrix, with a wide margin.
pub fn round_off(gram: &Matrix) -> f64 {
    round_off_at(gram.norm())
}

fn round_off_at(norm: f64) -> f64 {
    1e-12 * norm.max(1e-200)
}

/// The eigenvector of the most negative eigenvalue, if that is beyond round-off.
pub fn refute(gram: &Matrix, points: &Points) -> Result<Option<Witness>, Problem> {
    if Cholesky::new(gram, round_off(gram)).is_some() {
        return Ok(None);
    }
    let lowest = Eigen::leading(-gram, 4)?.vectors.column(0).into_owned();
    Ok(Witness::new(gram, points, lowest))
}

/// The same test for a matrix of which one point's row and column keep changing, in O(n²) each time.
pub struct Others {
    pub point: usize,
    slack: f64,
    /// Of the matrix with that point left out.
    factor: Cholesky,
}

impl Others {
    /// `None` if the other points fail the test by themselves.
    pub fn new(gram: &Matrix, point: usize) -> Option<Self> {
        let parts = (0..gram.ncols()).filter(|&j| j != point).map(|j| column(gram, j, 0));
        let squares: f64 = parts.flat_map(|all| [&all[..point], &all[point + 1..]]).map(|part| dot(part, part)).sum();
        let slack = round_off_at(squares.sqrt());
        let leave_out = |j: usize, column: &mut [f64]| match point.checked_sub(j) {
            Some(0) => column.fill(0.0),
            Some(row) => column[row] = 0.0,
            None => {}
        };
        Some(Self { point, slack, factor: Cholesky::changed(gram, slack, &leave_out)? })
    }

    /// Whether Cholesky, taking the point last, would succeed with this as its column.
    pub fn admit(&self, column: &Vector) -> bool {
        let mut coordinates = column.clone();
        coordinates[self.point] = 0.0;
        self.factor.forward(coordinates).norm_squared() < column[self.point] + self.slack
    }
}

impl Witness {
    /// Checks a unit vector by computing cᵀKc itself. Its first large entry is made positive.
    pub fn new(gram: &Matrix, points: &Points, c: Vector) -> Option<Self> {
        let value = c.dot(&(gram * &c));
        let sign = c.iter().find(|entry| entry.abs() > 0.3 * c.amax()).map_or(1.0, |entry| entry.signum());
        (value < -0.5 * round_off(gram)).then(|| Self {
            points: points.clone(),
            weights: (c * sign).data.into(),
            value,
        })
    }
}

/// The eigenpairs of K on the vectors whose entries sum to zero: one pair fewer than K has.
pub fn on_sum_zero(gram: &Matrix) -> Result<Eigen, Problem> {
    // Helmert's contrasts are an orthonormal basis of those vectors.
    let contrasts = Matrix::from_fn(gram.nrows(), gram.nrows() - 1, |i, j| {
        let k = (j + 1) as f64;
        (if i <= j {
            1.0
        } else if i == j + 1 {
            -k
        } else {
            0.0
        }) / (k * (k + 1.0)).sqrt()
    });
    let Eigen { values, vectors } = Eigen::all(contrasts.transpose() * gram * &contrasts)?;
    Ok(Eigen { values, vectors: contrasts * vectors })
}
