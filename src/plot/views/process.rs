//! The Gaussian process whose posterior mean is the ridge fit: its band, its paths, and their norms.

use super::prelude::*;
use crate::math::kernel::Parameter;
use crate::math::process::Posterior;
use crate::math::random::Random;
use crate::math::span::Span;
use control::{Kind, Scale, Slider};
use settings::{AMPLITUDE, REFINEMENT};

pub const ABOUT: About = About { controls, ..About::staged("Gaussian process", "Process") };

const LEVELS: u32 = 8;
const NODES: usize = 1 << LEVELS;
const PATHS: usize = 4;

fn controls(scene: &Scene) -> Vec<Control> {
    let slider = Slider {
        allowed: [1e-10, 1e10],
        ..Slider::new(Scale::Log, [0.001, 1.0].map(|share| share * scene.window.height()))
    };
    let noise = Control::new("Noise σ", Kind::Slider(slider), noise(scene), |scene, noise| {
        scene.lambda =
            (scene.lambda * (noise / self::noise(scene)).powi(2)).clamp(Parameter::POSITIVE[0], Parameter::POSITIVE[1]);
    });
    vec![
        noise,
        AMPLITUDE.control(scene),
        REFINEMENT.control(scene),
        Control::action("New paths", |scene| scene.seed = scene.seed.wrapping_add(1)),
    ]
}

/// The norms of the path join the picture once its nodes have been chosen.
fn is_refining(scene: &Scene) -> bool {
    REFINEMENT.given(scene).is_some()
}

fn noise(scene: &Scene) -> f64 {
    (AMPLITUDE.get(scene) * scene.weights().ridge()).sqrt()
}

#[derive(Serialize, Deserialize)]
pub struct Process {
    fit: Option<Shape>,
    mean: Vec<Point>,
    deviations: Vec<f64>,
    paths: Vec<Vec<Point>>,
    /// The cheapest function through the first path's values on the chosen nodes, and those values.
    interpolant: Shape,
    knots: Vec<Point>,
    /// For 4, 8, … nodes: the squared norms of that function and of the mean's, in the space of A·k, and whether
    /// they are exact and not only lower bounds.
    norms: Vec<([f64; 2], bool)>,
}

impl Process {
    pub fn compute(engine: &mut Engine, scene: &Scene) -> Result<Self, Problem> {
        needs_plain_ridge(scene)?;
        let (kernel, amplitude) = (&scene.kernel, AMPLITUDE.get(scene));
        // Coarse to fine, so that each level's nodes extend the last, and the first random numbers shape the most.
        let shares =
            (0..NODES).map(|k| 1.0 - (k.reverse_bits() >> (usize::BITS - LEVELS)) as f64 / NODES as f64).chain([0.0]);
        let xs: Vec<f64> = shares.map(|share| along(scene.window.x[0], share)).collect();
        let nodes = scene.seen(xs.iter().map(|&x| [x, 0.0]));
        let fit =
            (!scene.is_empty()).then(|| engine.fit_shape(scene, Detail::Inset)).transpose()?.map(|(_, shape)| shape);
        let posterior = engine.with_task(scene, |task| Posterior::new(task, amplitude, &nodes))?;
        let mut random = Random::new(scene.seed.into());
        let paths = posterior.paths(&Matrix::from_fn(xs.len(), PATHS, |_, _| random.normal()))?;

        let key = Scene {
            x: Vec::new(),
            y: Vec::new(),
            settings: Default::default(),
            window: scene.window.clone(),
            ..scene.essentials()
        };
        let spans = engine.memo(key, |_| {
            let span = |level: u32| {
                let first = Points::new(1, nodes[..1 << level].iter().copied());
                Ok((Span::new(kernel, &first, &kernel.untested_gram(&first)?, 1e-7)?, first))
            };
            (2..=LEVELS).map(span).collect::<Result<Vec<_>, Problem>>()
        })?;
        let coordinates = |(span, first): &(Span, Points)| {
            [paths.column(0), posterior.mean.column(0)]
                .map(|values| span.coordinates(&values.rows(0, first.len()).into()))
        };
        let chosen = &spans[REFINEMENT.whole(scene) - 2];
        let interpolant = Expansion::plain(chosen.1.clone(), chosen.0.weights(&coordinates(chosen)[0]));
        let order = ranking(xs.iter().copied());
        let (variance, curve) =
            (posterior.variance(), |values: &[f64]| order.iter().map(|&k| [xs[k], values[k]]).collect::<Vec<_>>());
        Ok(Self {
            mean: curve(posterior.mean.as_slice()),
            deviations: order.iter().map(|&k| variance[k].sqrt()).collect(),
            paths: paths.as_slice().chunks(xs.len()).skip(1).map(curve).collect(),
            knots: (0..chosen.1.len()).map(|k| [xs[k], paths[(k, 0)]]).collect(),
            interpolant: engine.shape(scene, &interpolant),
            norms: spans
                .iter()
                .map(|level| (coordinates(level).map(|c| c.norm_squared() / amplitude), level.0.exact))
                .collect(),
            fit,
        })
    }

    fn draw_norms(&self, scene: &Scene, sheet: &mut Sheet, rect: Rect) {
        let at = |level: usize, k: usize| [f64::from(4 << level).log10(), self.norms[level].0[k].max(1e-9).log10()];
        let exact = || (0..self.norms.len()).take_while(|&level| self.norms[level].1);
        let range = [0.5, 2.5];
        let series = [
            Series::new("nodes", range.map(|log| [log, log]), Role::Muted.pen(1.0).dotted()),
            Series::new("path", exact().map(|level| at(level, 0)), Role::Rival.pen(2.25)),
            Series::new("mean", exact().filter(|_| self.fit.is_some()).map(|level| at(level, 1)), Role::Ink.pen(2.25)),
        ];
        let lowest =
            series.iter().flat_map(|series| &series.points).map(|point| point[1]).fold(0.0, f64::min).max(-3.0);
        let frame = Frame::new(chart_rect(rect, &series), [range, [sheet.steady(FIRST_SLOT, lowest.floor()), 3.0]]);
        sheet.decade_ticks(&frame);
        sheet.y_name(&frame, AxisName::Words("squared norm"));
        sheet.decades_across(&frame, AxisName::Words("nodes"));
        sheet.series(&frame, &series);
        let level = REFINEMENT.whole(scene) - 2;
        frame.visible(at(level, 0)).filter(|_| self.norms[level].1).inspect(|&at| sheet.disc(at, 4.0, Role::Rival));
        if exact().count() < self.norms.len() {
            sheet.tag("then unresolved", [frame.rect.right, frame.rect.bottom - 12.0], frame.rect, Role::Muted);
        }
    }
}

impl View for Process {
    fn draw(&self, scene: &Scene, sheet: &mut Sheet) {
        let [left, right] = sheet.rect.divided([2.0, 1.0]);
        let frame = sheet.stage(if is_refining(scene) { left } else { sheet.rect }, scene);
        let edge = |side: f64| {
            self.mean
                .iter()
                .zip(&self.deviations)
                .map(|(&[x, y], deviation)| [x, y + 2.0 * side * deviation])
                .collect::<Vec<_>>()
        };
        sheet.shade(&frame, &edge(1.0), &edge(-1.0), Role::Truth.alpha(0.13));
        self.paths.iter().for_each(|path| sheet.curve(&frame, path, Role::Rival.alpha(0.35).pen(1.0)));
        sheet.curve(&frame, self.interpolant.curve(), Role::Rival.pen(1.5));
        for at in self.knots.iter().filter(|_| self.knots.len() <= 32).filter_map(|&knot| frame.visible(knot)) {
            sheet.disc(at, 2.5, Role::Rival);
        }
        self.fit.iter().for_each(|fit| sheet.curve(&frame, fit.curve(), Role::Ink.pen(3.25)));
        sheet.curve(
            &frame,
            &self.mean,
            if self.fit.is_some() { Role::Paper.pen(1.25).dashed() } else { Role::Truth.pen(1.5).dashed() },
        );
        sheet.points(&frame, scene, Some(Role::Ink));
        if is_refining(scene) {
            self.draw_norms(scene, sheet, right);
        }
    }

    fn readout(&self, scene: &Scene) -> Readout {
        let ([norm, _], exact) = self.norms[REFINEMENT.whole(scene) - 2];
        let path = math![
            norm_squared(words("path")),
            if exact { "=" } else { "≥" },
            norm,
            words(&format!(" on {} nodes", self.knots.len()))
        ];
        Readout::new(
            "The posterior mean, dashed, is the ridge fit. Around it: {truth ±2 deviations}, and some {rival paths}.",
            [math![sup("σ", "2"), "= Aρ =", noise(scene).powi(2)]]
                .into_iter()
                .chain(is_refining(scene).then(|| colored(Role::Rival, path))),
        )
    }
}
