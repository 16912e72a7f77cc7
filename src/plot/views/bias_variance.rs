//! Squared bias and variance against λ, about the mean of the sample fits.

use super::prelude::*;
use crate::engine::population::Population;
use crate::engine::selection::ridges;
use crate::math::population::moments;

pub const ABOUT: About = About::apart("Bias and variance", "Bias");

/// Squared norms in L²(P), for each λ.
#[derive(Clone, Serialize, Deserialize)]
pub struct BiasVariance {
    lambdas: Vec<f64>,
    bias: Vec<f64>,
    variance: Vec<f64>,
    simulated: Option<usize>,
}

impl BiasVariance {
    pub fn compute(engine: &mut Engine, scene: &Scene) -> Result<Self, Problem> {
        let made = engine.memo(scene.essentials(), |_| {
            let world = Population::new(scene)?;
            let (law, (designs, exact)) = (&world.law, world.designs());
            let lambdas = &ridges(law.operator(scene.kernel.gram(&law.nodes)?).norm(), 6)[..43];
            let (regression, spreads) =
                (world.regression(), moments(&scene.kernel, &designs, world.size, &law.nodes, lambdas)?);
            // A mean of finitely many designs strays by this share of their variance, which is not bias.
            let stray = if exact { 0.0 } else { 1.0 / (designs.len() - 1) as f64 };
            let split = spreads.iter().map(|spread| {
                let [design, noise] =
                    [&spread.design_variance, &spread.noise_variance].map(|variance| variance.dot(&law.weights));
                let bias = law.mean_square(&(&spread.mean - &regression));
                let moved = (stray * design).min(bias);
                (bias - moved, design + moved + noise * world.noise.powi(2))
            });
            let (bias, variance) = split.unzip();
            Ok(Self {
                lambdas: lambdas.iter().map(|lambda| lambda / world.lambda(1.0)).collect(),
                bias,
                variance,
                simulated: (!exact).then_some(designs.len()),
            })
        })?;
        Ok(Self::clone(&made))
    }

    fn series(&self) -> [Series<'static>; 3] {
        let totals = self.bias.iter().zip(&self.variance).map(|(bias, variance)| bias + variance);
        [
            Series::over_lambda("bias²", &self.lambdas, self.bias.clone(), Role::Truth.pen(2.0)),
            Series::over_lambda("variance", &self.lambdas, self.variance.clone(), Role::Rival.pen(2.0).dashed()),
            Series::over_lambda("their sum", &self.lambdas, totals, Role::Ink.pen(2.5)),
        ]
    }
}

impl View for BiasVariance {
    fn draw(&self, scene: &Scene, sheet: &mut Sheet) {
        let series = self.series();
        let top =
            sheet.steady(FIRST_SLOT, 1.15 * (self.bias[0] + self.variance[0]).max(series[2].points[21][1]).max(1e-12));
        let range = [0, 1].map(|end| sheet.steady(FIRST_SLOT + 1 + end, lambda_range(&self.lambdas)[end]));
        let frame = Frame::new(chart_rect(sheet.rect, &series), [range, [0.0, top]]);
        sheet.y_ticks(&frame, true);
        sheet.y_name(&frame, AxisName::Words("squared error in L²(P)"));
        sheet.lambda_axis(&frame, scene);
        sheet.series(&frame, &series);
    }

    fn readout(&self, scene: &Scene) -> Readout {
        let basis = self.simulated.map_or("Exact, over every possible sample.".into(), |designs| {
            format!("Estimated from {designs} sets of inputs.")
        });
        let ([low, high], log) = (lambda_range(&self.lambdas), scene.lambda.log10());
        let [bias, variance, total] = self.series().map(|series| numeral(&rounded(height_at(&series.points, log), 2)));
        let sum = math![named(Role::Truth, "bias²", bias), "+", named(Role::Rival, "variance", variance), "≈", total];
        Readout::new(
            format!("More λ buys less {{rival variance}} with more {{truth bias}}. {basis}"),
            (low..=high).contains(&log).then_some(sum),
        )
    }
}
