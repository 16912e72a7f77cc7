//! ΠKΠ in whichever form gives its whole spectrum, and its inverse with any ridge, soonest.

use super::dense::column;
use super::eigen::Eigen;
use super::null_space::NullSpace;
use super::problem::Problem;
use super::tridiagonal::Tridiagonal;
use super::{Matrix, Vector};

/// Up to this size every eigenvector is cheap.
const SMALL: usize = 150;

pub enum Reduction {
    /// Perhaps without the pairs that are zero to round-off.
    Diagonal(Eigen),
    Tridiagonal(Tridiagonal),
}

impl Reduction {
    pub fn new(k: &Matrix, null_space: &NullSpace) -> Result<Self, Problem> {
        let n = k.nrows();
        if n <= SMALL {
            return Self::diagonal(k, null_space);
        }
        let reject = null_space.rejection(k, 0.0);
        let from_row = |j: usize, row: usize| {
            let mut values = column(k, j, row).to_vec();
            reject(j, &mut values);
            values
        };
        let diagonal = Vector::from_fn(n, |j, _| from_row(j, j)[0]);
        Ok(match Eigen::of_low_rank(diagonal, n / 5, &mut |j| from_row(j, 0).into())? {
            Some(eigen) => Self::Diagonal(eigen),
            None => Self::Tridiagonal(Tridiagonal::new((0..n).map(|j| from_row(j, j)).collect())),
        })
    }

    pub fn diagonal(k: &Matrix, null_space: &NullSpace) -> Result<Self, Problem> {
        Eigen::semidefinite(null_space.reject_both_sides(k.clone())).map(Self::Diagonal)
    }

    /// Largest first.
    pub fn eigenvalues(&self) -> Vector {
        match self {
            Self::Diagonal(eigen) => eigen.values.clone(),
            Self::Tridiagonal(reduced) => reduced.eigenvalues(),
        }
    }
}
