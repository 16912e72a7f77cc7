//! Estimates of the error on new points, by which λ is chosen.

use super::dense::{symmetric_times, times};
use super::eigen::Eigen;
use super::expansion::Expansion;
use super::fit::{Task, Weights};
use super::loss::squared::Smoother;
use super::null_space::NullSpace;
use super::problem::Problem;
use super::reduction::Reduction;
use super::tridiagonal::Tridiagonal;
use super::{Matrix, Vector};

/// What can be said of a ridge fit from α = Gy and the diagonal of G. These forms do not cancel as ρ falls.
pub struct Scores {
    /// The trace of the smoother, n − ρ tr G.
    pub degrees_of_freedom: f64,
    /// The mean squared residual.
    pub training: f64,
    /// yᵢ less the prediction at xᵢ of the fit to the other points at the same ρ, which is αᵢ/Gᵢᵢ. `None` if some
    /// point is needed to determine the unpenalized part.
    pub left_out: Option<Vector>,
    /// n‖α‖²/(tr G)². `None` if the unpenalized part alone fits every point.
    pub gcv: Option<f64>,
}

impl Scores {
    fn new(alpha: &Vector, diagonal: &Vector, ridge: f64, null_space: &NullSpace) -> Self {
        let n = alpha.len() as f64;
        let spare = null_space.basis().row_iter().all(|row| row.norm_squared() < 1.0 - 1e-9);
        Self {
            degrees_of_freedom: (n - ridge * diagonal.sum()).max(null_space.size() as f64),
            training: (alpha * ridge).norm_squared() / n,
            left_out: spare.then(|| alpha.component_div(diagonal)),
            gcv: (alpha.len() > null_space.size()).then(|| n * (alpha / diagonal.sum()).norm_squared()),
        }
    }

    /// For one ρ. Cholesky is quickest, but loses a ρ that is near the round-off of K.
    pub fn of(task: &Task) -> Result<Self, Problem> {
        let ridge = task.weights.ridge();
        match (ridge > 1e-9 * task.kernel_size()).then(|| Smoother::new(task)) {
            Some(Ok(smoother)) => {
                Ok(Self::new(&smoother.apply(task.y), &smoother.diagonal(), ridge, &smoother.null_space))
            }
            _ if task.is_singular() => Ok(Path::by(Reduction::diagonal, task)?.scores(&[ridge]).remove(0)),
            _ => Ok(Path::new(task)?.scores(&[ridge]).remove(0)),
        }
    }

    /// The mean squared leave-one-out residual.
    pub fn loo(&self) -> Option<f64> {
        self.left_out.as_ref().map(|residuals| residuals.norm_squared() / residuals.len() as f64)
    }
}

/// Ridge fits for every ρ, from one reduction of ΠKΠ.
pub struct Path {
    pub null_space: NullSpace,
    /// Its eigenvalues, largest first, without some or all of those that are zero.
    pub spectrum: Vector,
    /// Πy.
    y: Vector,
    form: Form,
}

enum Form {
    /// ΠKΠ = UΘUᵀ, so that each ρ costs O(n·rank).
    Diagonal {
        /// ΠU.
        vectors: Matrix,
        /// UᵀΠy.
        coordinates: Vector,
        /// The parts of Πy and of the diagonal of Π that lie in eigenvalues too small to have been kept.
        rest: Option<(Vector, Vector)>,
    },
    Tridiagonal(Tridiagonal),
}

impl Path {
    pub fn new(task: &Task) -> Result<Self, Problem> {
        // Only among eigenvalues can those that are known to be zero be made so.
        let finite = task.kernel.space_dimension(task.points.dimension).is_some();
        Self::by(if finite { Reduction::diagonal } else { Reduction::new }, task)
    }

    fn by(reduce: fn(&Matrix, &NullSpace) -> Result<Reduction, Problem>, task: &Task) -> Result<Self, Problem> {
        let null_space = NullSpace::new(task.unpenalized, task.points)?;
        let (reduction, y) = (reduce(task.gram, &null_space)?, null_space.reject(task.y));
        let mut spectrum = reduction.eigenvalues();
        // Where the rank is known, what lies beyond it is exactly zero, however tiny ρ may be.
        let rank = task.kernel.space_dimension(task.points.dimension).unwrap_or(usize::MAX).min(task.points.distinct());
        spectrum.iter_mut().skip(rank).for_each(|value| *value = 0.0);
        let form = match reduction {
            Reduction::Tridiagonal(reduced) => Form::Tridiagonal(reduced),
            Reduction::Diagonal(Eigen { vectors, .. }) => {
                let vectors = null_space.reject_columns(&vectors);
                let coordinates = vectors.tr_mul(task.y);
                let rest = (vectors.ncols() < vectors.nrows()).then(|| {
                    let [free, kept] = [null_space.basis(), &vectors].map(|basis| basis.map(|q| q * q).column_sum());
                    (&y - &vectors * &coordinates, (free + kept).map(|kept| (1.0 - kept).max(0.0)))
                });
                Form::Diagonal { vectors, coordinates, rest }
            }
        };
        Ok(Self { null_space, spectrum, y, form })
    }

    pub fn alpha(&self, ridge: f64) -> Vector {
        match &self.form {
            Form::Tridiagonal(reduced) => self.null_space.reject(&reduced.solve(ridge, &self.y)),
            Form::Diagonal { vectors, coordinates, rest } => {
                let kept = times(vectors, &coordinates.zip_map(&self.spectrum, |c, theta| c / (theta + ridge)));
                rest.iter().fold(kept, |alpha, (y, _)| alpha + y / ridge)
            }
        }
    }

    pub fn scores(&self, ridges: &[f64]) -> Vec<Scores> {
        let diagonals = match &self.form {
            Form::Tridiagonal(reduced) => reduced.inverse_diagonals(ridges, &|q| self.null_space.reject(q)),
            Form::Diagonal { vectors, rest, .. } => {
                let squares = vectors.component_mul(vectors);
                let diagonal = |&ridge: &f64| {
                    let kept = times(&squares, &self.spectrum.map(|theta| 1.0 / (theta + ridge)));
                    rest.iter().fold(kept, |diagonal, (_, rest)| diagonal + rest / ridge)
                };
                ridges.iter().map(diagonal).collect()
            }
        };
        let scores = |(&ridge, diagonal)| Scores::new(&self.alpha(ridge), &diagonal, ridge, &self.null_space);
        ridges.iter().zip(diagonals).map(scores).collect()
    }

    /// The fit at this ρ to the task that the path was made from.
    pub fn function(&self, task: &Task, ridge: f64) -> Expansion {
        let alpha = self.alpha(ridge);
        let offset = self.null_space.coefficients(&(task.y - symmetric_times(task.gram, &alpha)));
        Expansion { centers: task.points.clone(), weights: alpha, offset }
    }
}

pub const FOLDS: usize = 5;

/// Each point's prediction by a fit that did not see it, for each ρ in turn, largest first, until one has no fit.
/// Each class is dealt round the folds in order.
pub fn cross_validated(task: &Task, ridges: &[f64]) -> Result<Vec<Vector>, Problem> {
    let n = task.y.len();
    let dealt: Vec<usize> =
        [true, false].into_iter().flat_map(|class| (0..n).filter(move |&i| (task.y[i] > 0.0) == class)).collect();
    let mut predictions = vec![Vector::zeros(n); ridges.len()];
    for fold in 0..FOLDS.min(n) {
        let side = |held: bool| {
            dealt.iter().enumerate().filter(|(k, _)| (k % FOLDS == fold) == held).map(|(_, &i)| i).collect::<Vec<_>>()
        };
        let (train, test) = (side(false), side(true));
        let columns = task.gram.select_columns(&train);
        let (gram, across) = (columns.select_rows(&train), columns.select_rows(&test));
        let (points, y, held) = (task.points.select(&train), task.y.select_rows(&train), task.points.select(&test));
        let mut previous = None;
        for k in 0..predictions.len() {
            let part = Task { points: &points, gram: &gram, y: &y, weights: Weights::of_ridge(ridges[k]), ..*task };
            let fit = match part.solve(previous.as_ref()) {
                Ok(fit) => previous.insert(fit),
                Err(problem) if k == 0 => return Err(problem),
                Err(_) => {
                    predictions.truncate(k);
                    break;
                }
            };
            let values = times(&across, &fit.function.weights) + fit.function.offset_at(&held);
            test.iter().zip(&values).for_each(|(&i, &value)| predictions[k][i] = value);
        }
    }
    Ok(predictions)
}

/// The share of labels that these predictions get wrong. A prediction of zero counts as half a mistake.
pub fn mistakes(y: &Vector, predictions: &Vector) -> f64 {
    y.zip_map(predictions, |y, t| if t == 0.0 { 0.5 } else { (y * t < 0.0).into() }).mean()
}
