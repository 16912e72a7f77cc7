//! What is left of a fit as λ grows: zero, the mean, or the least-squares line.

use super::prelude::*;
use crate::engine::selection::{lambda_for, ridges};
use crate::math::fit::Task;
use crate::math::mercer::effective_dimension;
use crate::math::points::share;
use crate::math::validation::Path;

pub const ABOUT: About = About {
    controls: |_| {
        vec![
            Control::action("Tilt y up", |scene| tilt(scene, 1.0)),
            Control::action("Tilt y down", |scene| tilt(scene, -1.0)),
        ]
    },
    ..About::staged("What goes unpenalized", "Unpenalized")
};

const EACH: [(Unpenalized, &str, Pen); 3] = [
    (Unpenalized::None, "nothing", Role::Ink.pen(2.5)),
    (Unpenalized::Constant, "constants", Role::Truth.pen(2.5).dashed()),
    (Unpenalized::Linear, "lines", Role::Rival.pen(3.25).dotted()),
];

fn tilt(scene: &mut Scene, direction: f64) {
    for i in 0..if scene.dimension == 1 { scene.len() } else { 0 } {
        let lever = share(scene.window.x[0], scene.x[i].at[0]) - 0.5;
        scene.set_target(i, scene.y[i] + 0.2 * direction * lever * scene.window.height());
    }
}

#[derive(Serialize, Deserialize)]
pub struct NullSpaces {
    lambdas: Vec<f64>,
    /// For each choice that the kernel allows: its index, its fit, and its degrees of freedom now and for each λ.
    fits: Vec<(usize, Shape, f64, Vec<f64>)>,
}

impl NullSpaces {
    pub fn compute(engine: &mut Engine, scene: &Scene) -> Result<Self, Problem> {
        needs(scene.dimension == 1 && scene.loss == Loss::Squared, "one input and squared loss")?;
        let allowed = || (0..3).filter(|&k| !scene.kernel.is_conditional() || EACH[k].0 == Unpenalized::Linear);
        let spectra = engine.memo(scene.essentials(), |engine| {
            engine.with_task(scene, |task| {
                let spectrum = |k: usize| Ok(Path::new(&Task { unpenalized: EACH[k].0, ..*task })?.spectrum);
                allowed().map(spectrum).collect::<Result<Vec<_>, _>>()
            })
        })?;
        let ridges = ridges(100.0 * spectra[0][0], 5);
        let one = |(k, spectrum): (usize, &Vector)| {
            let shape = engine.fit_shape(&Scene { unpenalized: EACH[k].0, ..scene.clone() }, Detail::Inset)?.1;
            let free = EACH[k].0.size(1);
            let penalized = &spectrum.as_slice()[..spectrum.len().min(scene.len() - free)];
            let freedom = |ridge: f64| free as f64 + effective_dimension(penalized, ridge);
            Ok((k, shape, freedom(scene.weights().ridge()), ridges.iter().copied().map(freedom).collect()))
        };
        let fits = allowed().zip(spectra.iter()).map(one).collect::<Result<_, Problem>>()?;
        Ok(Self { lambdas: ridges.iter().map(|&ridge| lambda_for(scene, ridge)).collect(), fits })
    }
}

impl View for NullSpaces {
    fn draw(&self, scene: &Scene, sheet: &mut Sheet) {
        let [left, right] = sheet.rect.divided([1.5, 1.0]);
        let fits: Vec<Series> =
            self.fits.iter().map(|(k, shape, ..)| Series::of(EACH[*k].1, shape, EACH[*k].2)).collect();
        let frame = sheet.stage_with(left, scene, &fits);
        sheet.points(&frame, scene, Some(Role::Ink));

        let traces: Vec<Series> = self
            .fits
            .iter()
            .map(|(k, .., freedom)| {
                Series::over_lambda(["0", "1", "2"][*k], &self.lambdas, freedom.clone(), EACH[*k].2)
            })
            .collect();
        let top = sheet.steady(
            FIRST_SLOT,
            largest(self.fits.iter().map(|(_, _, now, _)| 1.3 * now)).max(8.0).min(scene.len() as f64 + 0.5),
        );
        let range = [0, 1].map(|end| sheet.steady(FIRST_SLOT + 1 + end, lambda_range(&self.lambdas)[end]));
        let frame = Frame::new(chart_rect(right, &traces), [range, [-0.03 * top, top]]);
        sheet.y_ticks(&frame, true);
        sheet.y_name(&frame, AxisName::Words("degrees of freedom"));
        sheet.lambda_axis(&frame, scene);
        sheet.series(&frame, &traces);
    }

    fn readout(&self, scene: &Scene) -> Readout {
        let notice = match scene.kernel.is_conditional() {
            true => {
                "A spline leaves {rival lines} free. As λ grows it ends at the least-squares line, with 2 degrees of freedom."
            }
            false => "As λ grows only what is free remains: zero, the {truth mean}, or the {rival least-squares line}.",
        };
        let trace = |(k, _, now, _): &(usize, _, f64, _)| {
            named(EACH[*k].2.paint.role, &format!("{} free: trace", EACH[*k].1), numeral(&fixed(*now, 2)))
        };
        Readout::new(notice, self.fits.iter().map(trace))
    }
}
