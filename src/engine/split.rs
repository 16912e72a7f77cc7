//! The scene's candidate, split at its sites. Three views draw it.

use super::Engine;
use crate::math::Vector;
use crate::math::expansion::Expansion;
use crate::math::points::Points;
use crate::math::problem::Problem;
use crate::math::projection::{Decomposition, candidate, decompose};
use crate::scene::Scene;

pub struct Split {
    pub f: Expansion,
    pub parts: Decomposition,
    /// The points that are used, and the inputs there.
    pub sites: Vec<usize>,
    pub inputs: Points,
    /// Those of the sites whose sections were projected onto.
    pub pinned: Vec<usize>,
}

impl Engine {
    /// The member of the kernel's space that the scene's handles shape.
    pub fn candidate(&mut self, scene: &Scene) -> Result<Expansion, Problem> {
        let values = Vector::from_column_slice(&scene.candidate.y);
        candidate(&scene.kernel, &scene.seen_rows(&scene.candidate.x), &values, scene.unpenalized)
    }

    pub fn split(&mut self, scene: &Scene) -> Result<Split, Problem> {
        let (f, sites) = (self.candidate(scene)?, scene.sites());
        let inputs = scene.inputs().select(&sites);
        let parts = decompose(&scene.kernel, &f, &inputs)?;
        Ok(Split { pinned: parts.kept.iter().map(|&k| sites[k]).collect(), f, parts, sites, inputs })
    }
}

impl Split {
    /// f∥ + t f⊥. It has the centres of f⊥ whatever t is, so that they can share their sections.
    pub fn with_amount(&self, t: f64) -> Expansion {
        self.f.times(t).plus(1.0 - t, &self.parts.parallel)
    }

    /// A function's loss at the pinned sites, from its own values there, on the scale of the scene's objective.
    pub fn loss(&self, scene: &Scene, f: &Expansion) -> f64 {
        let values = f.at(&scene.kernel, &self.inputs.select(&self.parts.kept));
        let mean =
            scene.loss.total(&scene.targets().select_rows(&self.pinned), &values) / self.pinned.len().max(1) as f64;
        mean * scene.len() as f64 / scene.weights().divisor
    }
}
