//! A function written as a finite sum of sections.

use super::Vector;
use super::dense::add_columns;
use super::kernel::Kernel;
use super::null_space::offset_at;
use super::points::Points;

/// f = Σ weightᵢ k(centerᵢ, ·), plus an unpenalized part.
#[derive(Clone, Debug)]
pub struct Expansion {
    pub centers: Points,
    pub weights: Vector,
    /// The coefficients of 1, x₁, x₂: as many as are free.
    pub offset: Vec<f64>,
}

impl Expansion {
    /// A sum of sections and nothing else.
    pub fn plain(centers: Points, weights: Vector) -> Self {
        Self { centers, weights, offset: Vec::new() }
    }

    /// The unpenalized part at each of `xs`.
    pub fn offset_at(&self, xs: &Points) -> Vector {
        Vector::from_iterator(xs.len(), xs.iter().map(|&x| offset_at(&self.offset, x)))
    }

    /// f at each of `xs`. Sections with weight zero cost nothing.
    pub fn at(&self, kernel: &Kernel, xs: &Points) -> Vector {
        let mut values = self.offset_at(xs);
        let mut section = vec![0.0; xs.len()];
        for (&center, &weight) in self.centers.iter().zip(&self.weights).filter(|(_, weight)| **weight != 0.0) {
            kernel.section_into(center, xs.dimension, xs, &mut section);
            add_columns(values.as_mut_slice(), &mut [(weight, &section[..])].into_iter());
        }
        values
    }

    /// The inner product in the kernel's space, cᵀK c′. Unpenalized parts do not count.
    pub fn inner(&self, kernel: &Kernel, other: &Self) -> f64 {
        self.weights.dot(&(kernel.cross(&self.centers, &other.centers) * &other.weights))
    }

    /// scale·f.
    pub fn times(&self, scale: f64) -> Self {
        let offset = self.offset.iter().map(|d| d * scale).collect();
        Self { centers: self.centers.clone(), weights: &self.weights * scale, offset }
    }

    /// f + scale·other.
    pub fn plus(&self, scale: f64, other: &Self) -> Self {
        let weights = self.weights.iter().copied().chain(other.weights.iter().map(|w| scale * w));
        let coefficient = |f: &Self, j: usize| f.offset.get(j).copied().unwrap_or(0.0);
        let free = self.offset.len().max(other.offset.len());
        Self {
            centers: self.centers.join(&other.centers),
            weights: Vector::from_vec(weights.collect()),
            offset: (0..free).map(|j| coefficient(self, j) + scale * coefficient(other, j)).collect(),
        }
    }
}
