//! The Gaussian process with covariance A·k, observed with noise of variance Aρ.

use super::cholesky::Cholesky;
use super::dense::{times, times_transposed};
use super::fit::Task;
use super::points::Points;
use super::problem::Problem;
use super::{Matrix, Vector};

pub struct Posterior {
    pub mean: Vector,
    covariance: Matrix,
    /// The largest prior variance, which sets the size of round-off.
    size: f64,
}

impl Posterior {
    /// At the inputs `at`, given a task with nothing unpenalized. With no data it is the prior.
    pub fn new(task: &Task, amplitude: f64, at: &Points) -> Result<Self, Problem> {
        let factor = Cholesky::new(task.gram, task.weights.ridge()).ok_or(Problem::Precision)?;
        let rows = factor.forward_columns(task.kernel.cross(task.points, at)).transpose();
        let prior = task.kernel.gram(at)? * amplitude;
        Ok(Self {
            mean: times(&rows, &factor.forward(task.y.clone())),
            size: prior.diagonal().amax(),
            covariance: prior - times_transposed(&rows, &rows) * amplitude,
        })
    }

    /// Where the data pin the function down, this is a difference of nearly equal numbers, and is held at zero.
    pub fn variance(&self) -> Vector {
        self.covariance.diagonal().map(|variance| variance.max(0.0))
    }

    /// A path for each column of standard normal numbers. The factor has no pivoting, so that with the same
    /// numbers a path changes continuously with the scene. Its jitter is far below a pixel.
    pub fn paths(&self, normals: &Matrix) -> Result<Matrix, Problem> {
        let n = self.mean.len();
        let jittered = &self.covariance + Matrix::identity(n, n) * (1e-11 * self.size).max(1e-200);
        let mut paths = jittered.cholesky().ok_or(Problem::Precision)?.unpack() * normals;
        paths.column_iter_mut().for_each(|mut path| path += &self.mean);
        Ok(paths)
    }
}
