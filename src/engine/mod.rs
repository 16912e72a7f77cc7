//! Turns scenes into results. It owns every cache and warm start, so that nothing above it has state to keep.

pub mod exercise;
mod export;
mod gram;
pub mod population;
pub mod quantity;
mod ridge;
mod sampler;
mod sections;
pub mod selection;
pub mod split;

pub use export::{FitExport, Format};
pub use sampler::{Detail, Sampler};

use crate::math::fit::{Fit, Task};
use crate::math::kernel::Kernel;
use crate::math::measure::Measure;
use crate::math::mercer::Mercer;
use crate::math::problem::Problem;
use crate::math::shape::Shape;
use crate::math::{Matrix, Vector};
use crate::math::{expansion::Expansion, points::Points};
use crate::math::{fit::Weights, loss::Loss, null_space::Unpenalized};
use crate::scene::{MeasureKind, Scene, Window, settings};
use gram::GramCache;
use std::any::Any;
use std::rc::Rc;

/// How many Mercer pairs are computed.
pub const MERCER_PAIRS: usize = 16;

/// One engine follows one figure from edit to edit.
#[derive(Default)]
pub struct Engine {
    /// Whether fits are [hurried](Task::hurried).
    pub hurried: bool,
    gram: GramCache,
    fit: Option<(FitKey, Rc<Fit>)>,
    ridge: ridge::RidgeCache,
    nodes_gram: GramCache,
    /// For each unpenalized part, with their kernel.
    mercer: [Option<(Kernel, Rc<Mercer>)>; 3],
    memos: Vec<(Scene, Rc<dyn Any>)>,
    samplers: Vec<(Detail, Sampler)>,
}

#[derive(PartialEq)]
struct FitKey {
    kernel: Kernel,
    points: Points,
    y: Vector,
    loss: Loss,
    unpenalized: Unpenalized,
    weights: Weights,
    hurried: bool,
}

fn task_of<'a>(scene: &'a Scene, points: &'a Points, gram: &'a Matrix, y: &'a Vector) -> Task<'a> {
    Task {
        kernel: &scene.kernel,
        points,
        gram,
        y,
        loss: scene.loss,
        unpenalized: scene.unpenalized,
        weights: scene.weights(),
        hurried: false,
    }
}

/// The scene's measure, as the kernel sees it.
pub fn measure(scene: &Scene) -> Measure {
    let per_axis = if scene.dimension == 1 { settings::NODES.whole(scene) } else { 24 };
    match scene.measure {
        MeasureKind::Data => Measure::empirical(scene.inputs()),
        MeasureKind::Uniform => Measure::uniform(&scene.seen_domain(), per_axis),
        MeasureKind::Gaussian => Measure::gaussian(&scene.seen_domain(), per_axis),
    }
}

impl Engine {
    /// The Gram matrix of the data.
    pub fn gram(&mut self, scene: &Scene) -> Result<&Matrix, Problem> {
        self.gram.update(&scene.kernel, &scene.inputs())
    }

    pub fn fit(&mut self, scene: &Scene) -> Result<Rc<Fit>, Problem> {
        let (loss, unpenalized, weights) = (scene.loss, scene.unpenalized, scene.weights());
        let key = FitKey {
            kernel: scene.kernel.clone(),
            points: scene.inputs(),
            y: scene.targets(),
            loss,
            unpenalized,
            weights,
            hurried: self.hurried && loss != Loss::Squared,
        };
        let previous = self.fit.as_ref().filter(|(old, _)| old.loss == loss);
        if let Some((_, fit)) = previous.filter(|(old, _)| *old == key) {
            return Ok(fit.clone());
        }
        let fit = Rc::new(if loss == Loss::Squared {
            self.ridge.fit(scene, &key.points, &key.y, &mut self.gram)?
        } else {
            self.ridge = Default::default();
            let gram = self.gram.update(&scene.kernel, &key.points)?;
            let task = Task { hurried: key.hurried, ..task_of(scene, &key.points, gram, &key.y) };
            // A start left over from a very different scene must not decide whether this one has a fit.
            previous.and_then(|(_, previous)| task.solve(Some(previous)).ok()).map_or_else(|| task.solve(None), Ok)?
        });
        self.fit = Some((key, fit.clone()));
        Ok(fit)
    }

    /// Lends the scene's learning problem.
    pub fn with_task<T>(
        &mut self,
        scene: &Scene,
        work: impl FnOnce(&Task) -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        let (points, y) = (scene.inputs(), scene.targets());
        work(&task_of(scene, &points, self.gram.update(&scene.kernel, &points)?, &y))
    }

    /// The leading Mercer pairs under the scene's measure, matched to those of the previous call.
    pub fn mercer(&mut self, scene: &Scene, unpenalized: Unpenalized) -> Result<Rc<Mercer>, Problem> {
        let measure = measure(scene);
        let cache = if scene.measure == MeasureKind::Data { &mut self.gram } else { &mut self.nodes_gram };
        let gram = cache.update(&scene.kernel, &measure.nodes)?;
        let kept = &mut self.mercer[unpenalized as usize];
        if let Some((_, mercer)) =
            kept.as_ref().filter(|(old, mercer)| *old == scene.kernel && mercer.measure == measure)
        {
            return Ok(mercer.clone());
        }
        let mut mercer = Mercer::new(gram, measure, unpenalized, MERCER_PAIRS)?;
        let related = |old: &Mercer| old.measure.nodes.len().abs_diff(mercer.measure.nodes.len()) <= 16;
        if let Some((_, previous)) = kept.as_ref().filter(|(_, old)| related(old)) {
            mercer.follow(previous);
        }
        Ok(kept.insert((scene.kernel.clone(), Rc::new(mercer))).1.clone())
    }

    /// The last `T` that was made, if it was made for an equal `key`; otherwise a new one.
    pub fn memo<T: 'static>(
        &mut self,
        key: Scene,
        make: impl FnOnce(&mut Self) -> Result<T, Problem>,
    ) -> Result<Rc<T>, Problem> {
        let kept =
            self.memos.iter().filter(|(old, _)| *old == key).find_map(|(_, value)| value.clone().downcast().ok());
        if let Some(value) = kept {
            return Ok(value);
        }
        self.memos.retain(|(_, value)| !value.is::<T>());
        // What is remembered outlasts a gesture.
        let hurried = std::mem::take(&mut self.hurried);
        let value = make(self);
        self.hurried = hurried;
        let value = Rc::new(value?);
        self.memos.push((key, value.clone()));
        Ok(value)
    }

    /// A function across the window, at the detail of a view that is not the main plot.
    pub fn shape(&mut self, scene: &Scene, f: &Expansion) -> Shape {
        self.sampler(scene, Detail::Inset).shape(f, scene.window.height())
    }

    /// The scene's fit across the window.
    pub fn fit_shape(&mut self, scene: &Scene, detail: Detail) -> Result<(Rc<Fit>, Shape), Problem> {
        let fit = self.fit(scene)?;
        let shape = self.sampler(scene, detail).shape_through(&fit.function, &fit.fitted, scene.window.height());
        Ok((fit, shape))
    }

    fn ghost_shape(&mut self, ghost: &Scene, window: &Window) -> Result<Rc<Shape>, Problem> {
        let fit: Rc<Fit> = self.memo(ghost.clone(), |engine| Ok(Fit::clone(&*engine.fit(ghost)?)))?;
        let framed = Scene { window: window.clone(), ..ghost.clone() };
        let mut sampler = Sampler::new(&framed, Detail::Main);
        self.memo(framed, |_| Ok(sampler.shape_through(&fit.function, &fit.fitted, window.height())))
    }

    /// The pinned fit across the scene's window, if there is one.
    pub fn ghost(&mut self, scene: &Scene) -> Option<Shape> {
        self.ghost_shape(scene.ghost.as_ref()?, &scene.window).ok().map(Rc::unwrap_or_clone)
    }

    /// Evaluates functions across the scene's window, remembering the sections that it has met.
    pub fn sampler(&mut self, scene: &Scene, detail: Detail) -> &mut Sampler {
        let index = self.samplers.iter().position(|(kept, _)| *kept == detail).unwrap_or_else(|| {
            self.samplers.push((detail, Sampler::new(scene, detail)));
            self.samplers.len() - 1
        });
        let sampler = &mut self.samplers[index].1;
        sampler.follow(scene, detail);
        sampler
    }
}
