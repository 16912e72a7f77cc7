//! Evaluates expansions across the window.

use super::sections::{Sections, Term};
use crate::math::Vector;
use crate::math::dense::outer_sum;
use crate::math::expansion::Expansion;
use crate::math::points::{Interval, Point, Points, linspace, midpoints};
use crate::math::shape::{Field, Shape};
use crate::scene::Scene;

/// A picture may stray from its function by this share of the plot's height: a tenth of a pixel in a tall plot.
const TOLERANCE: f64 = 1.5e-4;

/// How finely to sample. Each level has a sampler of its own, so views that differ in it do not evict each other.
#[derive(Clone, Copy, PartialEq)]
pub enum Detail {
    Main,
    Inset,
    Thumbnail,
}

pub struct Sampler {
    /// The samples' positions along each axis, in the data's units.
    axes: Vec<Vec<f64>>,
    /// The inverse of standardizing the first input, as (centre, scale).
    units: (f64, f64),
    sections: Sections,
    /// In the plane, a kernel that is a product over the coordinates needs only its sections along each axis.
    factors: Option<[Sections; 2]>,
}

impl Sampler {
    /// It remembers no sections. The [engine's](super::Engine::sampler) do.
    pub fn new(scene: &Scene, detail: Detail) -> Self {
        let (on_line, in_plane) = match detail {
            Detail::Main => (601, 128),
            Detail::Inset => (401, 64),
            Detail::Thumbnail => (401, 40),
        };
        let axis =
            |&side: &Interval| if scene.dimension == 1 { linspace(side, on_line) } else { midpoints(side, in_plane) };
        let axes: Vec<_> = scene.window.x.iter().map(axis).collect();
        let grid = scene.seen(Points::grid(&axes).rows);
        let factor = |(axis, stride): (usize, usize)| {
            let samples = Points::line(grid.iter().step_by(stride).take(in_plane).map(|x| x[axis]));
            Sections::new(&scene.kernel, samples)
        };
        Self {
            factors: (axes.len() == 2 && scene.kernel.is_separable()).then(|| [(0, 1), (1, in_plane)].map(factor)),
            sections: Sections::new(&scene.kernel, grid),
            axes,
            units: if scene.standardize { (scene.center[0], scene.scale[0]) } else { (0.0, 1.0) },
        }
    }

    pub(super) fn follow(&mut self, scene: &Scene, detail: Detail) {
        let old = std::mem::replace(self, Self::new(scene, detail));
        self.sections.inherit(old.sections, scene.len());
        for (new, old) in self.factors.iter_mut().flatten().zip(old.factors.into_iter().flatten()) {
            new.inherit(old, scene.len());
        }
    }

    /// The samples' inputs, as the kernel sees them.
    pub fn grid(&self) -> &Points {
        &self.sections.grid
    }

    /// f at every sample.
    pub fn values(&mut self, f: &Expansion) -> Vector {
        self.values_within(f, 0.0)
    }

    fn values_within(&mut self, f: &Expansion, tolerance: f64) -> Vector {
        let mut values = f.offset_at(self.grid());
        let terms: Vec<Term> = (0..f.weights.len()).map(|i| term(f, i)).filter(|term| term.weight != 0.0).collect();
        let Some([across, up]) = &mut self.factors else {
            self.sections.add(&terms, tolerance, values.as_mut_slice());
            return values;
        };
        let along =
            |axis| terms.iter().map(|term| Term { center: [term.center[axis], 0.0], ..*term }).collect::<Vec<_>>();
        let [first, second] = [0, 1].map(along);
        let factors = across.all(&first).zip(up.all(&second));
        let products: Vec<_> = terms.iter().zip(factors).map(|(term, (a, b))| (term.weight, a, b)).collect();
        values + outer_sum(self.axes[0].len(), &products)
    }

    /// f, ready to draw in a plot that is `height` units tall. A curve also passes through f's values at its
    /// centres, where a narrow bump peaks and a rough kernel has its kinks.
    pub fn shape(&mut self, f: &Expansion, height: f64) -> Shape {
        let at_centers = if self.axes.len() == 1 { f.at(&self.sections.kernel, &f.centers) } else { Vector::zeros(0) };
        self.shape_through(f, &at_centers, height)
    }

    /// [`Sampler::shape`] for a caller that has f's values at its centres already.
    pub fn shape_through(&mut self, f: &Expansion, at_centers: &Vector, height: f64) -> Shape {
        // A short expansion may be a small difference, as f⊥ is, and has nothing to gain.
        let tolerance = if self.sections.are_bulky(f.centers.len()) { TOLERANCE * height } else { 0.0 };
        let values = self.values_within(f, tolerance);
        self.shaped(&values, f.centers.iter().copied().zip(at_centers.iter().copied()), height)
    }

    /// The i-th term of f.
    pub fn term(&mut self, f: &Expansion, i: usize, height: f64) -> Shape {
        let (center, weight) = (f.centers[i], f.weights[i]);
        let mut values = Vector::zeros(self.grid().len());
        self.sections.add(&[term(f, i)], 0.0, values.as_mut_slice());
        let peak = weight * self.sections.kernel.value(self.axes.len(), center, center);
        self.shaped(&values, [(center, peak)], height)
    }

    /// A function given by a rule, which takes inputs as the kernel sees them.
    pub fn ruled(&self, height: f64, rule: impl Fn(Point) -> f64) -> Shape {
        self.shaped(&Vector::from_iterator(self.grid().len(), self.grid().iter().map(|&x| rule(x))), [], height)
    }

    /// Values at the samples, ready to draw. A curve also passes through the `known` values.
    pub fn shaped(&self, values: &Vector, known: impl IntoIterator<Item = (Point, f64)>, height: f64) -> Shape {
        let [xs] = &self.axes[..] else {
            return Shape::Field(Field::new(self.axes[0].len(), values.as_slice()));
        };
        let known = known.into_iter().map(|(x, y)| [self.units.0 + self.units.1 * x[0], y]);
        Shape::sampled(xs, values.as_slice(), known.collect(), TOLERANCE * height)
    }
}

fn term(f: &Expansion, index: usize) -> Term {
    Term { index, center: f.centers[index], weight: f.weights[index] }
}
