//! The filter factors μ/(μ + ρ/n), and their sum, the effective dimension.

use super::mercer::threshold;
use super::prelude::*;
use crate::engine::measure;
use crate::engine::selection::ridges;
use crate::math::mercer::effective_dimension;
use crate::math::null_space::NullSpace;
use crate::math::reduction::Reduction;
use crate::scene::MeasureKind;

pub const ABOUT: About = About::apart("Effective dimension", "Filter");

const BARS: usize = 24;

#[derive(Serialize, Deserialize)]
pub struct Filter {
    factors: Vec<f64>,
    dimension: f64,
    lambdas: Vec<f64>,
    dimensions: Vec<f64>,
}

/// Every eigenvalue under the scene's measure, and the size of the operator that they are round-off of.
struct Spectrum(Vec<f64>, f64);

impl Filter {
    pub fn compute(engine: &mut Engine, scene: &Scene) -> Result<Self, Problem> {
        let spectrum = engine.memo(scene.essentials(), |engine| {
            let measure = measure(scene);
            let null_space = NullSpace::weighted(scene.unpenalized, &measure.nodes, &measure.weights.map(f64::sqrt))?;
            let of = |matrix: &Matrix, weight: f64| {
                Ok::<_, Problem>((Reduction::new(matrix, &null_space)?.eigenvalues() * weight, matrix.norm() * weight))
            };
            // The data's operator is K/n, and at the limit on points there is no room for a copy of K.
            let (values, size) = match scene.measure {
                MeasureKind::Data => of(engine.gram(scene)?, 1.0 / scene.len() as f64)?,
                _ => of(&measure.operator(scene.kernel.gram(&measure.nodes)?), 1.0)?,
            };
            Ok(Spectrum(values.iter().copied().filter(|&mu| mu > 1e-14 * size).collect(), size))
        })?;
        let (Spectrum(values, size), line) = (&*spectrum, threshold(scene));
        if line < 1e-11 * size {
            return Err(Problem::Precision);
        }
        let lines = ridges(values.first().copied().unwrap_or(*size), 6);
        Ok(Self {
            factors: values.iter().take(BARS).map(|mu| mu / (mu + line)).collect(),
            dimension: effective_dimension(values, line),
            dimensions: lines.iter().map(|&line| effective_dimension(values, line)).collect(),
            lambdas: lines.iter().map(|other| other * scene.lambda / line).collect(),
        })
    }
}

impl View for Filter {
    fn draw(&self, scene: &Scene, sheet: &mut Sheet) {
        let [left, right] = sheet.rect.divided([1.0, 1.0]);
        let slots = self.factors.len().max(6);
        let frame = Frame::new(chart_rect(left, &[]), [[0.4, slots as f64 + 0.6], [0.0, 1.0]]);
        sheet.y_ticks(&frame, true);
        sheet.y_name(&frame, AxisName::Words("filter factor"));
        sheet.symbol("j", [frame.rect.right + 12.0, frame.rect.bottom + 11.0], Role::Muted, Align::Center);
        for (j, &factor) in self.factors.iter().enumerate() {
            let x = frame.across(j as f64 + 1.0);
            sheet.bar(&frame, x, (0.7 * frame.rect.width() / slots as f64).min(24.0), factor, Role::Ink);
            if slots <= 10 || j == 0 || (j + 1) % 5 == 0 {
                sheet.text(&(j + 1).to_string(), [x, frame.rect.bottom + 11.0], Role::Muted, Align::Center);
            }
        }
        let top = sheet.steady(
            FIRST_SLOT,
            1.08 * largest(self.dimensions.iter().copied()).min(4.0 * self.dimension + 12.0).max(1.0),
        );
        let range = [0, 1].map(|end| sheet.steady(FIRST_SLOT + 1 + end, lambda_range(&self.lambdas)[end]));
        let frame = Frame::new(chart_rect(right, &[]), [range, [0.0, top]]);
        sheet.y_ticks(&frame, true);
        sheet.y_name(&frame, AxisName::Words("their sum, N"));
        sheet.series(&frame, &[Series::over_lambda("", &self.lambdas, self.dimensions.clone(), Role::Ink.pen(2.25))]);
        sheet.lambda_axis(&frame, scene);
        frame.visible([scene.lambda.log10(), self.dimension]).inspect(|&at| sheet.disc(at, 4.0, Role::Ink));
    }

    fn readout(&self, scene: &Scene) -> Readout {
        let notice = match (scene.measure, scene.loss) {
            (MeasureKind::Data, Loss::Squared) => {
                "The share of each direction that the fit keeps. N counts the directions in use."
            }
            _ => "The share of each direction that ridge regression under this measure would keep.",
        };
        let factor = math![sub("μ", "j"), "/(", sub("μ", "j"), "+", colored(Role::Penalty, "ρ/n"), ")"];
        let free = scene.unpenalized.size(scene.dimension);
        let rest = if free > 0 { words(&format!(", and {free} unpenalized")) } else { math![] };
        Readout::new(notice, [math!["N =", sub("∑", "j"), factor, "=", self.dimension, rest]])
    }

    fn quantity(&self, _: &Scene, name: &str, arguments: &[f64]) -> Option<f64> {
        match (name, arguments) {
            ("dimension", []) => Some(self.dimension),
            _ => None,
        }
    }
}
