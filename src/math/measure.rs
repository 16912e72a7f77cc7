//! Probability measures, as quadrature rules.

use super::points::{Interval, Points, along, midpoints};
use super::{Matrix, Vector};

/// Nodes with positive weights that sum to one.
#[derive(Clone, Debug, PartialEq)]
pub struct Measure {
    pub nodes: Points,
    pub weights: Vector,
}

impl Measure {
    /// Weight 1/n on each node.
    pub fn empirical(nodes: Points) -> Self {
        Self { weights: Vector::repeat(nodes.len(), 1.0 / nodes.len() as f64), nodes }
    }

    /// Weights in proportion to `masses`.
    pub fn weighted(nodes: Points, masses: Vector) -> Self {
        Self { nodes, weights: &masses / masses.sum() }
    }

    /// The normal law that has a box as its mean ± 2 standard deviations. The nodes are an even grid, which
    /// resolves a narrow kernel where Gauss–Hermite does not, out to 8 deviations on the line and 4 in the plane.
    pub fn gaussian(domain: &[Interval], per_axis: usize) -> Self {
        let reach = if domain.len() == 1 { 8.0 } else { 4.0 };
        let standard = Points::grid(&vec![midpoints([-reach, reach], per_axis); domain.len()]);
        let placed =
            standard.iter().map(|t| [0, 1].map(|a| domain.get(a).map_or(0.0, |&side| along(side, 0.5 + t[a] / 4.0))));
        let density = standard.iter().map(|[a, b]| (-(a * a + b * b) / 2.0).exp());
        Self::weighted(Points::new(domain.len(), placed), Vector::from_iterator(standard.len(), density))
    }

    /// W^½ K W^½, the symmetric matrix that has the eigenvalues of the integral operator.
    pub fn operator(&self, mut gram: Matrix) -> Matrix {
        let roots = self.weights.map(f64::sqrt);
        for (column, own) in gram.as_mut_slice().chunks_mut(roots.len().max(1)).zip(&roots) {
            column.iter_mut().zip(roots.as_slice()).for_each(|(k, root)| *k *= root * own);
        }
        gram
    }

    /// ∫f² dP, from f's values at the nodes.
    pub fn mean_square(&self, values: &Vector) -> f64 {
        self.weights.dot(&values.component_mul(values))
    }

    /// Uniform on a box, by the midpoint rule, which suits kernels with a kink better than higher orders do.
    pub fn uniform(domain: &[Interval], per_axis: usize) -> Self {
        let axes: Vec<_> = domain.iter().map(|&side| midpoints(side, per_axis)).collect();
        Self::empirical(Points::grid(&axes))
    }
}
