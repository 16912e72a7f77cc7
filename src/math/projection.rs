//! The orthogonal decomposition f = f∥ + f⊥ behind the representer theorem.

use super::Vector;
use super::expansion::Expansion;
use super::fit::{Task, Weights};
use super::kernel::Kernel;
use super::loss::Loss;
use super::null_space::Unpenalized;
use super::points::Points;
use super::problem::Problem;
use super::span::Span;

/// Round-off in a squared norm is about ε over this, so six digits of it stand.
const PIVOT_TOLERANCE: f64 = 1e-10;

pub struct Decomposition {
    /// f∥: the least-norm function that agrees with f at the sites. It carries all of the unpenalized part.
    pub parallel: Expansion,
    /// f⊥ = f − f∥.
    pub perpendicular: Expansion,
    pub norm_squared: f64,
    pub parallel_squared: f64,
    pub perpendicular_squared: f64,
    /// The sites whose sections were projected onto.
    pub kept: Vec<usize>,
    /// False if sites had to be left out, in which case `perpendicular_squared` is an upper bound.
    pub exact: bool,
    /// The sections span the kernel's whole space, so that f⊥ = 0 for every f.
    pub complete: bool,
}

/// A member of the kernel's space that passes through some handles, or as near them as the space allows. A slight
/// ridge tames handles that meet; it is harmless here, since any coefficients at all give a member.
pub fn candidate(
    kernel: &Kernel,
    handles: &Points,
    values: &Vector,
    unpenalized: Unpenalized,
) -> Result<Expansion, Problem> {
    let gram = kernel.gram(handles)?;
    let weights = Weights::of_ridge((1e-5 * gram.amax()).max(1e-100));
    let task = Task {
        kernel,
        points: handles,
        gram: &gram,
        y: values,
        loss: Loss::Squared,
        unpenalized,
        weights,
        hurried: false,
    };
    let fit = task.solve(None).map_err(|problem| match problem {
        Problem::TooFewInputs { .. } => Problem::Needs("the candidate’s handles further apart"),
        other => other,
    })?;
    Ok(fit.function)
}

/// Projects f onto the span of the sections at `sites`: α = K⁺f(X), with no ridge. Costs O(m³) for m sites.
pub fn decompose(kernel: &Kernel, f: &Expansion, sites: &Points) -> Result<Decomposition, Problem> {
    if kernel.has_formula() {
        // The norms below are of functions on both sets of points at once.
        kernel.gram(&sites.join(&f.centers))?;
    }
    let gram = kernel.gram(sites)?;
    let span = Span::new(kernel, sites, &gram, PIVOT_TOLERANCE)?;
    let values: Vector = kernel.cross(sites, &f.centers) * &f.weights;
    let coordinates = span.coordinates(&values);
    let weights = span.weights(&coordinates);

    // The interpolant of a conditional kernel has a linear part of its own, besides the one that f came with.
    let offset = span.null_space.coefficients(&(values - gram * &weights));
    let free_part = Expansion { offset: f.offset.clone(), ..Expansion::plain(sites.select(&[]), Vector::zeros(0)) };
    let parallel = Expansion { centers: sites.clone(), weights, offset }.plus(1.0, &free_part);

    let norm_squared = f.inner(kernel, f).max(0.0);
    let complete = kernel.space_dimension(sites.dimension) == Some(span.pivots.len());
    let parallel_squared = if complete { norm_squared } else { coordinates.norm_squared().min(norm_squared) };
    Ok(Decomposition {
        perpendicular: f.plus(-1.0, &parallel),
        parallel,
        norm_squared,
        parallel_squared,
        perpendicular_squared: norm_squared - parallel_squared,
        kept: if span.exact { (0..sites.len()).collect() } else { span.pivots },
        exact: span.exact,
        complete,
    })
}

/// Exact coordinates for a picture of the theorem. The floor, z = 0, is a plane within the span of the sections.
pub struct Picture {
    pub optimum: [f64; 3],
    pub parallel: [f64; 3],
    /// The sections, if there are so few that the floor holds them all.
    pub sections: Vec<[f64; 3]>,
}

/// Lays the optimum and f∥, which are both sums of the sections at `sites`, on the floor. With more than two sites
/// the floor is the plane through those two functions, with the optimum on its first axis.
pub fn picture(kernel: &Kernel, sites: &Points, optimum: &Vector, parallel: &Vector) -> Result<Picture, Problem> {
    let gram = kernel.gram(sites)?;
    let span = Span::new(kernel, sites, &gram, PIVOT_TOLERANCE)?;
    let [optimum, parallel] = [optimum, parallel].map(|weights| span.coordinates(&(&gram * weights)));
    let few = sites.len() <= 2 && !kernel.is_conditional();
    let sections: Vec<Vector> = span.features.row_iter().filter(|_| few).map(|row| row.transpose()).collect();
    let mut axes: Vec<Vector> = Vec::new();
    for vector in sections.iter().chain([&optimum, &parallel]) {
        let rest = axes.iter().fold(vector.clone(), |rest, axis| &rest - axis * axis.dot(&rest));
        if axes.len() < 2 && rest.norm() > 1e-9 * vector.norm() {
            axes.push(rest.normalize());
        }
    }
    let place = |vector: &Vector| [0, 1, 2].map(|a| axes.get(a).map_or(0.0, |axis| axis.dot(vector)));
    Ok(Picture { optimum: place(&optimum), parallel: place(&parallel), sections: sections.iter().map(place).collect() })
}
