//! Mercer pairs (μⱼ, eⱼ) of (Tf)(x) = ∫k(x, z) f(z) dP(z), by the weighted Nyström method.

use super::dense::symmetric_times;
use super::eigen::Eigen;
use super::expansion::Expansion;
use super::measure::Measure;
use super::null_space::{NullSpace, Unpenalized};
use super::order::{ranking, sorted};
use super::problem::Problem;
use super::{Matrix, Vector};
use std::ops::Range;

/// Eigenvalues below this share of the kernel's size are round-off.
const RESOLUTION: f64 = 1e-12;

/// Eigenvalues that agree to this share are one eigenvalue, repeated.
const REPEATED: f64 = 1e-7;

pub struct Mercer {
    pub measure: Measure,
    /// The leading eigenvalues that stand clear of round-off, largest first.
    pub values: Vec<f64>,
    /// How many more were asked for and found to be round-off. They have no eigenfunction.
    pub unresolved: usize,
    /// The level of round-off.
    pub floor: f64,
    /// The sum of all the eigenvalues.
    pub trace: f64,
    /// uⱼ, the unit eigenvectors of W^½ K W^½.
    vectors: Matrix,
    /// For each uⱼ, the unpenalized function that is nearest in L²(P) to Σ √wᵢ uᵢⱼ k(tᵢ, ·).
    shadows: Matrix,
}

impl Mercer {
    /// The first `count` pairs of the kernel with its unpenalized part projected out in L²(P). `gram` is the Gram
    /// matrix of the measure's nodes. Each eigenfunction is positive where it is largest.
    pub fn new(gram: &Matrix, measure: Measure, unpenalized: Unpenalized, count: usize) -> Result<Self, Problem> {
        let roots = measure.weights.map(f64::sqrt);
        let null_space = NullSpace::weighted(unpenalized, &measure.nodes, &roots)?;
        // The operator is applied, not formed: at the limit on points a copy of K would take 128 MB.
        let operator = |v: &Vector| roots.component_mul(&symmetric_times(gram, &roots.component_mul(v)));
        let mut along_null_space = null_space.basis().transpose();
        along_null_space.row_iter_mut().for_each(|mut q| q.tr_copy_from(&operator(&q.transpose())));
        let trace = gram.diagonal().dot(&measure.weights) - (&along_null_space * null_space.basis()).trace();
        let count = count.min(roots.len() - null_space.size());
        let projected = |v: &Vector| null_space.reject(&operator(&null_space.reject(v)));
        let eigen = match Eigen::leading_by_products(roots.len(), &projected, count.max(1))? {
            Some(eigen) => eigen,
            None => Eigen::all(null_space.reject_both_sides(measure.operator(gram.clone())))?.first(count.max(1)),
        };

        let floor = RESOLUTION * eigen.values[0].max(along_null_space.norm()).max(1e-200);
        let values: Vec<f64> = eigen.values.iter().copied().take(count).take_while(|&mu| mu > floor).collect();
        let vectors = null_space.reject_columns(&eigen.vectors.columns(0, values.len()).into());
        let mut shadows = Matrix::zeros(null_space.size(), values.len());
        for (j, u) in vectors.column_iter().enumerate() {
            let shadow = null_space.coefficients(&(null_space.basis() * (&along_null_space * u)));
            shadows.column_mut(j).copy_from_slice(&shadow);
        }
        let mut mercer = Self { measure, unresolved: count - values.len(), values, floor, trace, vectors, shadows };
        for cluster in mercer.clusters() {
            let turn = peaks_positive(mercer.vectors.columns_range(cluster.clone()).into());
            mercer.turn(cluster, &turn);
        }
        Ok(mercer)
    }

    /// eⱼ(x) = (1/μⱼ) Σ √wᵢ uᵢⱼ k(tᵢ, x), less its unpenalized part. It has ∫eⱼ² dP = 1.
    pub fn eigenfunction(&self, j: usize) -> Expansion {
        let mu = self.values[j];
        Expansion {
            centers: self.measure.nodes.clone(),
            weights: self.vectors.column(j).zip_map(&self.measure.weights, |u, w| u * w.sqrt() / mu),
            offset: self.shadows.column(j).iter().map(|d| -d / mu).collect(),
        }
    }

    /// eⱼ(tᵢ) = uᵢⱼ/√wᵢ.
    pub fn at_nodes(&self, j: usize) -> Vector {
        self.vectors.column(j).zip_map(&self.measure.weights, |u, w| u / w.sqrt())
    }

    /// Σ aⱼeⱼ over the first few pairs of a kernel with nothing projected out.
    pub fn series(&self, coefficients: &[f64]) -> Expansion {
        let zero = Expansion::plain(self.measure.nodes.clone(), Vector::zeros(self.measure.nodes.len()));
        coefficients.iter().enumerate().fold(zero, |mut sum, (j, &a)| {
            sum.weights.axpy(a, &self.eigenfunction(j).weights, 1.0);
            sum
        })
    }

    /// Chooses signs, and bases of repeated eigenvalues, to be closest to the previous frame's, whatever rank
    /// each function had there.
    pub fn follow(&mut self, previous: &Self) {
        let overlaps = self.vectors.tr_mul(&previous.carried_to(&self.measure));
        for cluster in self.clusters().into_iter().filter(|cluster| cluster.len() <= overlaps.ncols()) {
            let rows = overlaps.rows_range(cluster.clone());
            let closest = ranking(rows.column_iter().map(|overlap| -overlap.norm()));
            let partners = sorted(&closest[..cluster.len()], |j| j as f64);
            if let Some(turn) = procrustes(rows.select_columns(&partners)) {
                self.turn(cluster, &turn);
            }
        }
    }

    /// The eigenvectors with their rows in the order of another measure's nodes, after an insertion or deletion.
    fn carried_to(&self, other: &Measure) -> Matrix {
        let (old, new) = (&self.measure.nodes, &other.nodes);
        let shared = old.iter().zip(new.iter()).take_while(|(a, b)| a == b).count();
        Matrix::from_fn(new.len(), self.values.len(), |i, j| {
            let source =
                if i < shared { Some(i) } else { (i + old.len()).checked_sub(new.len()).filter(|&s| s >= shared) };
            source.map_or(0.0, |source| self.vectors[(source, j)])
        })
    }

    fn clusters(&self) -> Vec<Range<usize>> {
        let mut start = 0;
        let runs = self.values.chunk_by(|a, b| a - b <= REPEATED * a + 1e-3 * self.floor);
        runs.map(|run| {
            start += run.len();
            start - run.len()..start
        })
        .collect()
    }

    fn turn(&mut self, cluster: Range<usize>, rotation: &Matrix) {
        for matrix in [&mut self.vectors, &mut self.shadows] {
            let turned = matrix.columns_range(cluster.clone()) * rotation;
            matrix.columns_range_mut(cluster.clone()).copy_from(&turned);
        }
    }
}

/// The rotation after which each column in turn is as large as it can be at one node, and positive there. Of
/// nodes that tie, the first is taken, so that the result does not hang on round-off.
fn peaks_positive(mut vectors: Matrix) -> Matrix {
    let size = vectors.ncols();
    let mut rotation = Matrix::zeros(size, size);
    for j in 0..size {
        let reach = Vector::from_iterator(vectors.nrows(), vectors.row_iter().map(|row| row.norm()));
        let nearly_highest = reach.max() * (1.0 - 1e-6);
        let peak = reach.iter().position(|&r| r >= nearly_highest).unwrap_or(0);
        let direction: Vector = vectors.row(peak).transpose().normalize();
        vectors -= &vectors * &direction * direction.transpose();
        rotation.set_column(j, &direction);
    }
    rotation
}

/// The orthogonal matrix nearest to M, which is M(MᵀM)^−½. `None` if M is too near singular to name one.
fn procrustes(overlaps: Matrix) -> Option<Matrix> {
    let Eigen { values, vectors } = Eigen::all(overlaps.tr_mul(&overlaps)).ok()?;
    let inverse_roots = Matrix::from_diagonal(&values.map(|v| 1.0 / v.sqrt()));
    (values.min() > 1e-4).then(|| overlaps * &vectors * inverse_roots * vectors.transpose())
}

/// N(λ) = Σ μⱼ/(μⱼ + λ).
pub fn effective_dimension(spectrum: &[f64], lambda: f64) -> f64 {
    spectrum.iter().map(|mu| mu / (mu + lambda)).sum()
}
