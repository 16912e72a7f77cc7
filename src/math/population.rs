//! Ridge regression on a whole population, and the spread of fits to samples from it. The objective is mean
//! squared loss + λ‖f‖², with nothing unpenalized.

use super::cholesky::Cholesky;
use super::dense::times_transposed;
use super::eigen::Eigen;
use super::expansion::Expansion;
use super::kernel::Kernel;
use super::measure::Measure;
use super::points::Points;
use super::problem::Problem;
use super::{Matrix, Vector};

/// The weights β of f_λ = Σ βᵢk(tᵢ, ·), from (W^½KW^½ + λI)γ = W^½r and β = W^½γ. A sample's fit is the case of
/// equal weights. Weights may be zero.
pub fn weighted_ridge(gram: &Matrix, measure: &Measure, targets: &Vector, lambda: f64) -> Result<Vector, Problem> {
    let (roots, system) = (measure.weights.map(f64::sqrt), measure.operator(gram.clone()));
    if lambda < 1e-11 * system.trace() {
        return Err(Problem::Precision);
    }
    Ok(Cholesky::new(&system, lambda)
        .ok_or(Problem::Precision)?
        .solve(&targets.component_mul(&roots))
        .component_mul(&roots))
}

/// f_λ, given the regression function's values at the measure's nodes.
pub fn fit(kernel: &Kernel, measure: &Measure, targets: &Vector, lambda: f64) -> Result<Expansion, Problem> {
    Ok(Expansion::plain(
        measure.nodes.clone(),
        weighted_ridge(&kernel.gram(&measure.nodes)?, measure, targets, lambda)?,
    ))
}

/// One set of inputs that a sample may have, with the regression function's values there.
pub struct Design {
    /// The share of the sample at each input.
    pub measure: Measure,
    pub targets: Vector,
    pub probability: f64,
}

/// Every sample of `size` from a law on finitely many atoms, with its multinomial probability. `None` if there
/// are more than `most`.
pub fn every_sample(law: &Measure, targets: &Vector, size: usize, most: usize) -> Option<Vec<Design>> {
    let atoms = targets.len();
    let outcomes = (1..atoms).fold(1.0, |product, i| product * (size + i) as f64 / i as f64);
    if outcomes > most as f64 {
        return None;
    }
    let mut tallies = vec![Vec::new()];
    for atom in 0..atoms {
        let extended = |tally: Vec<usize>| {
            let left = size - tally.iter().sum::<usize>();
            (if atom + 1 == atoms { left } else { 0 }..=left).map(move |count| [&tally[..], &[count]].concat())
        };
        tallies = tallies.into_iter().flat_map(extended).collect();
    }
    let ln_factorial = |k: usize| (2..=k).map(|i| (i as f64).ln()).sum::<f64>();
    let design = |tally: Vec<usize>| {
        let terms = tally.iter().zip(&law.weights).map(|(&count, p)| count as f64 * p.ln() - ln_factorial(count));
        Design {
            probability: (ln_factorial(size) + terms.sum::<f64>()).exp(),
            measure: Measure::weighted(
                law.nodes.clone(),
                Vector::from_iterator(atoms, tally.iter().map(|&count| count as f64)),
            ),
            targets: targets.clone(),
        }
    };
    Some(tallies.into_iter().map(design).collect())
}

/// The first two moments of the sample fit at some inputs, for one λ.
#[derive(Clone)]
pub struct Moments {
    pub mean: Vector,
    /// The variance that comes from where the inputs fall.
    pub design_variance: Vector,
    /// The variance that comes from noise of variance 1 in the targets.
    pub noise_variance: Vector,
}

/// The moments at `at` for each λ, over designs of `size` points. Given a design they are exact: with
/// a(x) = (K + nλI)⁻¹k(x), the mean is a(x)ᵀr and the noise's variance is ‖a(x)‖².
pub fn moments(
    kernel: &Kernel,
    designs: &[Design],
    size: usize,
    at: &Points,
    lambdas: &[f64],
) -> Result<Vec<Moments>, Problem> {
    let [mut first, mut second, mut noise] = [(); 3].map(|()| Matrix::zeros(at.len(), lambdas.len()));
    for Design { measure, targets, probability } in designs {
        let roots = measure.weights.map(f64::sqrt);
        let Eigen { values, mut vectors } = Eigen::semidefinite(measure.operator(kernel.gram(&measure.nodes)?))?;
        vectors.column_iter_mut().for_each(|mut column| column.component_mul_assign(&roots));
        let (basis, coordinates) =
            (times_transposed(&kernel.cross(at, &measure.nodes), &vectors.transpose()), vectors.tr_mul(targets));
        let gains = Matrix::from_fn(lambdas.len(), values.len(), |l, j| 1.0 / (values[j] + lambdas[l]));
        let means = times_transposed(&basis, &gains.map_with_location(|_, j, gain| gain * coordinates[j]));
        second += means.component_mul(&means) * *probability;
        first += means * *probability;
        noise +=
            times_transposed(&basis.component_mul(&basis), &gains.component_mul(&gains)) * (probability / size as f64);
    }
    let of = |l: usize| Moments {
        mean: first.column(l).into(),
        design_variance: second.column(l).zip_map(&first.column(l), |square, mean| (square - mean * mean).max(0.0)),
        noise_variance: noise.column(l).into(),
    };
    Ok((0..lambdas.len()).map(of).collect())
}
