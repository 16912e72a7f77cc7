//! Errors against λ, and the choice of λ and the width by them.

use super::Engine;
use crate::math::Vector;
use crate::math::dense::times;
use crate::math::expansion::Expansion;
use crate::math::fit::{Task, Weights};
use crate::math::measure::Measure;
use crate::math::notation::significant;
use crate::math::points::{Points, linspace};
use crate::math::problem::{Problem, needs};
use crate::math::validation::{Path, cross_validated, mistakes};
use crate::scene::Scene;
use crate::scene::control::{Control, Errand, Kind, parameters};
use serde::{Deserialize, Serialize};
use std::rc::Rc;

/// Each list has a value for each λ, largest λ first, or is empty if it does not apply. For a classifier the errors
/// are shares of mistakes, and otherwise mean squares.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct ErrorCurves {
    pub lambdas: Vec<f64>,
    pub training: Vec<f64>,
    /// Leave-one-out, or for a classifier k-fold.
    pub validated: Vec<f64>,
    pub gcv: Vec<f64>,
    pub held_out: Vec<f64>,
    /// The expected error on a new point.
    pub true_risk: Vec<f64>,
    /// The index of the λ that cross-validation prefers, and what it is preferred by.
    pub best: (usize, f64),
}

/// Values of ρ over nine decades. They are tied to the kernel's size, so a change of units changes nothing.
pub fn ridges(largest_eigenvalue: f64, per_decade: usize) -> Vec<f64> {
    linspace([1.0, -8.0], 9 * per_decade + 1)
        .into_iter()
        .map(|power| largest_eigenvalue.max(1e-20) * 10f64.powf(power))
        .collect()
}

/// The λ that gives this ρ under the scene's convention.
pub fn lambda_for(scene: &Scene, ridge: f64) -> f64 {
    ridge / scene.convention.weights(1.0, scene.len()).ridge()
}

fn lowest(scores: impl Iterator<Item = f64>) -> (usize, f64) {
    // Of values that tie to round-off, the largest λ wins.
    scores.enumerate().fold((0, f64::INFINITY), |best, next| if next.1 < best.1 * (1.0 - 1e-9) { next } else { best })
}

/// The mean of `error` over some points, for each of many functions with the same centres.
fn judged(task: &Task, fits: &[Expansion], at: &Points, error: impl Fn(Vector) -> f64) -> Vec<f64> {
    let sections = task.kernel.cross(at, task.points);
    fits.iter().filter(|_| !at.is_empty()).map(|f| error(times(&sections, &f.weights) + f.offset_at(at))).collect()
}

fn regression(scene: &Scene, task: &Task, in_full: bool) -> Result<ErrorCurves, Problem> {
    let path = Path::new(task)?;
    let ridges = ridges(path.spectrum[0].max(1e-6 * task.kernel_size()), 8);
    let scores = path.scores(&ridges);
    let validated: Option<Vec<f64>> = scores.iter().map(|scores| scores.loo()).collect();
    let validated = validated.ok_or(Problem::Needs("enough points that any one can be left out"))?;
    let mut curves = ErrorCurves {
        lambdas: ridges.iter().map(|&ridge| lambda_for(scene, ridge)).collect(),
        training: scores.iter().map(|scores| scores.training).collect(),
        gcv: scores.iter().filter_map(|scores| scores.gcv).collect(),
        best: lowest(validated.iter().copied()),
        validated,
        ..ErrorCurves::default()
    };
    if in_full && (scene.truth().is_some() || !scene.held_out.is_empty()) {
        let fits: Vec<_> = ridges.iter().map(|&ridge| path.function(task, ridge)).collect();
        let mean_square = |misses: Vector| misses.norm_squared() / misses.len() as f64;
        let held_out = Vector::from_column_slice(&scene.held_out.y);
        curves.held_out =
            judged(task, &fits, &scene.seen_rows(&scene.held_out.x), |values| mean_square(values - &held_out));
        if let Some((truth, noise)) = scene.truth() {
            let nodes = Measure::uniform(&scene.domain, if scene.dimension == 1 { 400 } else { 24 }).nodes;
            let targets = Vector::from_iterator(nodes.len(), nodes.iter().map(|&x| truth(x)));
            curves.true_risk =
                judged(task, &fits, &scene.seen(nodes.rows), |values| mean_square(values - &targets) + noise * noise);
        }
    }
    Ok(curves)
}

fn classification(scene: &Scene, task: &Task, in_full: bool) -> Result<ErrorCurves, Problem> {
    let fewest = [1.0, -1.0].map(|class| scene.y.iter().filter(|&&y| y == class).count()).into_iter().min();
    needs(fewest >= Some(2), "at least two points of each class")?;
    let ridges = &ridges(0.1 * task.gram.trace(), 2)[..15];
    let predictions = cross_validated(task, ridges)?;
    let mut fits = Vec::new();
    for &ridge in ridges.iter().take(predictions.len()).filter(|_| in_full) {
        fits.push((Task { weights: Weights::of_ridge(ridge), ..*task }).solve(fits.last())?);
    }
    // Counts of mistakes tie often, and the validated loss breaks the tie.
    let preference = |values: &Vector| {
        let loss = task.loss.total(task.y, values) / values.len() as f64;
        mistakes(task.y, values) + 0.1 * loss / (1.0 + loss) / values.len() as f64
    };
    let (functions, labels): (Vec<_>, _) =
        (fits.iter().map(|fit| fit.function.clone()).collect(), Vector::from_column_slice(&scene.held_out.y));
    Ok(ErrorCurves {
        lambdas: ridges.iter().take(predictions.len()).map(|&ridge| lambda_for(scene, ridge)).collect(),
        training: fits.iter().map(|fit| mistakes(task.y, &fit.fitted)).collect(),
        validated: predictions.iter().map(|values| mistakes(task.y, values)).collect(),
        held_out: judged(task, &functions, &scene.seen_rows(&scene.held_out.x), |values| mistakes(&labels, &values)),
        best: lowest(predictions.iter().map(preference)),
        ..ErrorCurves::default()
    })
}

impl Engine {
    fn errors(&mut self, scene: &Scene, in_full: bool) -> Result<ErrorCurves, Problem> {
        self.with_task(scene, |task| {
            if scene.loss.classifies() {
                classification(scene, task, in_full)
            } else {
                regression(scene, task, in_full)
            }
        })
    }

    pub fn error_curves(&mut self, scene: &Scene) -> Result<Rc<ErrorCurves>, Problem> {
        self.memo(scene.essentials(), |engine| engine.errors(scene, true))
    }

    /// The scene with the λ, and perhaps the width, that cross-validation prefers.
    pub fn run(&mut self, errand: Errand, scene: &Scene) -> Result<Scene, Problem> {
        let mut tried = |scene: Scene| {
            let ErrorCurves { lambdas, best: (index, score), .. } = self.errors(&scene, false)?;
            Ok((score, Scene { lambda: significant(lambdas[index], 3).clamp(1e-30, 1e30), ..scene }))
        };
        let sliders = (0..scene.kernel.terms().len()).flat_map(|term| parameters(scene, term));
        let widths = match (errand, sliders.into_iter().find(|control| control.label.starts_with("Width"))) {
            (Errand::ChooseLambdaAndWidth, Some(Control { value: now, kind: Kind::Slider(slider), .. })) => {
                let powers = linspace(slider.travel.map(f64::log10), if scene.loss.classifies() { 9 } else { 17 });
                powers.into_iter().rev().map(|power| significant(10f64.powf(power), 2) / now).collect()
            }
            _ => vec![1.0],
        };
        let outcomes: Vec<Result<(f64, Scene), Problem>> = widths
            .into_iter()
            .map(|ratio| tried(Scene { kernel: scene.kernel.widened(ratio), ..scene.clone() }))
            .collect();
        let (best, _) =
            lowest(outcomes.iter().map(|outcome| outcome.as_ref().map_or(f64::INFINITY, |(score, _)| *score)));
        outcomes[best].clone().map(|(_, scene)| scene)
    }
}
