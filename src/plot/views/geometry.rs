//! f, f∥ and the optimum as vectors, with their true lengths and angles.

use super::prelude::*;
use crate::math::fit::{Task, Weights};
use crate::math::projection::{Picture, picture};
use crate::plot::space::Spot;

pub const ABOUT: About = About { square: true, ..About::apart("The picture in the space", "3-D") };

#[derive(Serialize, Deserialize)]
pub struct Geometry {
    optimum: Spot,
    parallel: Spot,
    /// The signed length of f⊥.
    height: f64,
    sections: Vec<(usize, Spot)>,
    /// The objective at f, at f∥ and at the optimum.
    objectives: [f64; 3],
    sites: usize,
}

/// Before the last stage there is only the projection, with no fit and no objective.
fn is_complete(scene: &Scene) -> bool {
    settings::STAGE.whole(scene) == 3
}

impl Geometry {
    pub fn compute(engine: &mut Engine, scene: &Scene) -> Result<Self, Problem> {
        let (split, amount) = (engine.split(scene)?, settings::PERPENDICULAR.get(scene));
        let (kernel, parts, whole) = (&scene.kernel, &split.parts, scene.weights());
        needs(!parts.kept.is_empty(), "a point whose section is not zero")?;
        let (points, y) = (split.inputs.select(&parts.kept), scene.targets().select_rows(&split.pinned));
        let weights = Weights { divisor: whole.divisor * y.len() as f64 / scene.len() as f64, ..whole };
        let task = Task {
            hurried: false,
            kernel,
            points: &points,
            gram: &kernel.gram(&points)?,
            y: &y,
            loss: scene.loss,
            unpenalized: scene.unpenalized,
            weights,
        };
        let fit = task.solve(None)?;
        let Picture { optimum, parallel, sections } =
            picture(kernel, &points, &fit.function.weights, &parts.parallel.weights.select_rows(&parts.kept))?;
        let objective = |t: f64| {
            split.loss(scene, &split.with_amount(t))
                + whole.norm * (parts.parallel_squared + t * t * parts.perpendicular_squared)
        };
        Ok(Self {
            height: amount * parts.perpendicular_squared.sqrt(),
            sections: split.pinned.iter().copied().zip(sections).collect(),
            objectives: [objective(amount), objective(0.0), fit.objective()],
            sites: y.len(),
            optimum,
            parallel,
        })
    }
}

impl View for Geometry {
    fn draw(&self, scene: &Scene, sheet: &mut Sheet) {
        let f = [self.parallel[0], self.parallel[1], self.height];
        let tips = || [[0.0; 3], f, self.optimum].into_iter().chain(self.sections.iter().map(|(_, tip)| *tip));
        let bounds = [0, 1, 2].map(|axis| {
            let ends = extent(tips().map(|tip| tip[axis])).unwrap_or_default();
            [0, 1].map(|end| sheet.steady(FIRST_SLOT + 2 * axis + end, ends[end]))
        });
        let size = bounds.iter().map(|[low, high]| (high - low).powi(2)).sum::<f64>().sqrt().max(1e-100);
        let camera = sheet.camera(sheet.rect.grown(-8.0), scene, bounds.map(|side| along(side, 0.5)), 0.5 * size);

        let [across, deep] = [0, 1].map(|axis| [bounds[axis][0] - 0.08 * size, bounds[axis][1] + 0.1 * size]);
        let floor = [[0, 0], [1, 0], [1, 1], [0, 1], [0, 0]].map(|[a, b]| camera.px([across[a], deep[b], 0.0]));
        sheet.fill(&floor, Role::Parallel.alpha(0.09));
        sheet.path(floor, Role::Parallel.alpha(0.4).pen(1.0));
        let corner = floor.into_iter().max_by(|a, b| a[0].total_cmp(&b[0])).unwrap_or_default();
        sheet.tag(
            if self.sites > 2 { "within the span" } else { "the span" },
            [corner[0] - 50.0, corner[1] + 34.0],
            sheet.rect,
            Role::Parallel,
        );

        let [origin, foot, tip, optimum] = [[0.0; 3], self.parallel, f, self.optimum].map(|spot| camera.px(spot));
        let beyond = |to: Px, gap: f64| {
            let length = math::points::distance(origin, to).max(1e-9);
            [0, 1].map(|axis| to[axis] + (to[axis] - origin[axis]) / length * gap)
        };
        for &(i, section) in &self.sections {
            sheet.arrow(origin, camera.px(section), Role::Positive.pen(1.25));
            sheet.symbol(
                &format!("k(x{}, ·)", subscript(i + 1)),
                beyond(camera.px(section), 30.0),
                Role::Positive,
                Align::Center,
            );
        }
        let (length, mark) = (self.parallel[0].hypot(self.parallel[1]), 0.06 * size);
        if length > mark && self.height.abs() > mark {
            let ([a, b], up) =
                ([0, 1].map(|axis| self.parallel[axis] * (1.0 - mark / length)), mark.copysign(self.height));
            sheet.path_in_space(&camera, [[a, b, 0.0], [a, b, up], [f[0], f[1], up]], Role::Muted.pen(1.0));
        }
        if is_complete(scene) {
            sheet.arrow(origin, optimum, Role::Ink.pen(2.5));
            sheet.function_name(Name::Fit, beyond(optimum, 14.0));
        }
        sheet.arrow(origin, foot, Role::Parallel.pen(2.5));
        sheet.arrow(foot, tip, Role::Perpendicular.pen(2.5));
        sheet.arrow(origin, tip, Role::Muted.pen(1.75).dashed());
        sheet.disc(origin, 2.5, Role::Ink);
        let half = |a: Px, b: Px, shift: f64| [(a[0] + b[0]) / 2.0 + shift, (a[1] + b[1]) / 2.0];
        let outward = 15f64.copysign(foot[0] - origin[0]);
        sheet.function_name(Name::Parallel, [foot[0] + outward, foot[1] + 9.0]);
        if (tip[1] - foot[1]).abs() > 24.0 {
            sheet.function_name(Name::Perpendicular, half(foot, tip, outward));
            sheet.function_name(Name::Candidate, half(half(origin, tip, 0.0), tip, -outward));
        }
    }

    fn readout(&self, scene: &Scene) -> Readout {
        let using = if self.sites < scene.len() {
            format!("Using {} of {} points. ", self.sites, count(scene.len()))
        } else {
            String::new()
        };
        if !is_complete(scene) {
            return Readout::new(using + "Lengths and angles are exact.", []);
        }
        let [whole, parallel, optimum] = self.objectives;
        let chain = [math![
            colored(Role::Muted, math!["J(f) =", whole]),
            "≥",
            colored(Role::Parallel, math!["J(", sub("f", "∥"), ") =", parallel]),
            "≥ J(",
            f_hat(),
            ") =",
            optimum
        ]];
        Readout::new(using + "Lengths and angles are exact. Projecting improves f, but is not fitting.", chain)
    }
}
