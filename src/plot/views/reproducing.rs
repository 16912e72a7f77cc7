//! Evaluation as an inner product, and the bound on f(x) that follows from it.

use super::prelude::*;
use crate::math::notation::sqrt;
use crate::plot::stage::probe;

pub const ABOUT: About = About { lane: Lane::Fit, ..About::apart("Reproducing property", "Reproducing") };

#[derive(Serialize, Deserialize)]
pub struct Reproducing {
    f: Shape,
    section: Shape,
    envelope: Shape,
    value: f64,
    inner_product: f64,
    bound: f64,
    /// For the Brownian kernel, the stretches on which f′ and the section's slope are constant, with both.
    slopes: Vec<([f64; 2], [f64; 2])>,
}

impl Reproducing {
    pub fn compute(engine: &mut Engine, scene: &Scene) -> Result<Self, Problem> {
        needs(scene.dimension == 1 && !scene.kernel.is_conditional(), "one input, and a kernel other than the spline")?;
        let (kernel, at) = (&scene.kernel, scene.seen([[probe(scene), 0.0]]));
        let f = engine.candidate(&Scene { unpenalized: Unpenalized::None, ..scene.clone() })?;
        let section = Expansion::plain(at.clone(), Vector::repeat(1, 1.0));
        kernel.gram(&f.centers.join(&at))?;
        let norm = f.inner(kernel, &f).max(0.0).sqrt();
        let bound = |x: Point| norm * kernel.value(1, x, x).max(0.0).sqrt();

        // Under min(x, z) the inner product is ∫f′g′, and both functions are straight between these knots.
        let knots: Vec<f64> = f
            .centers
            .iter()
            .map(|x| x[0])
            .chain([0.0, at[0][0]])
            .filter(|_| kernel.as_named("brownian").is_some())
            .collect();
        let mut knots = sorted(&knots, |x| x);
        knots.dedup();
        let heights = [&f, &section].map(|g| g.at(kernel, &Points::line(knots.clone())));
        let stretch = |k: usize| {
            ([knots[k - 1], knots[k]], heights.each_ref().map(|h| (h[k] - h[k - 1]) / (knots[k] - knots[k - 1])))
        };
        let slopes: Vec<_> = (1..knots.len()).map(stretch).collect();
        let integral = slopes.iter().map(|([from, to], [a, b])| a * b * (to - from)).sum();
        // Otherwise it is taken from norms alone, so that it is not f(x) by another name.
        let [sum, difference] = [1.0, -1.0].map(|sign| f.plus(sign, &section)).map(|g| g.inner(kernel, &g));
        Ok(Self {
            inner_product: if slopes.is_empty() { (sum - difference) / 4.0 } else { integral },
            value: f.at(kernel, &at)[0],
            bound: bound(at[0]),
            envelope: engine.sampler(scene, Detail::Inset).ruled(scene.window.height(), bound),
            section: engine.shape(scene, &section),
            f: engine.shape(scene, &f),
            slopes,
        })
    }

    /// f′ as steps, with the area that the section's slope picks out.
    fn draw_slopes(&self, scene: &Scene, sheet: &mut Sheet, rect: Rect) {
        let reach = sheet.steady(FIRST_SLOT, 1.1 * largest(self.slopes.iter().map(|(_, [slope, _])| *slope)).max(1e-9));
        let frame = Frame::new(rect, [scene.window.x[0], [-reach, reach]]);
        sheet.level(&frame, 0.0, Role::Rule.pen(1.0));
        sheet.symbol("f ′", [rect.left - 8.0, frame.up(0.0)], Role::Muted, Align::Right);
        let mut steps = Vec::new();
        for (ends, [slope, own]) in &self.slopes {
            let top = ends.map(|x| [scene.in_data_units([x, 0.0])[0], *slope]);
            if own.abs() > 0.5 {
                sheet.shade(&frame, &top, &top.map(|[x, _]| [x, 0.0]), Role::of_sign(slope * own).alpha(0.3));
            }
            steps.extend(top);
        }
        // Past the last knot f is level.
        steps.extend(steps.last().copied().into_iter().flat_map(|[x, _]| [[x, 0.0], [frame.x[1].max(x), 0.0]]));
        sheet.curve(&frame, &steps, Role::Muted.pen(1.75));
        sheet.upright(&frame, probe(scene), Role::Rule.pen(1.0).dotted());
    }
}

impl View for Reproducing {
    fn draw(&self, scene: &Scene, sheet: &mut Sheet) {
        let (upper, lower) =
            sheet.rect.split_down(sheet.rect.height() * if self.slopes.is_empty() { 1.0 } else { 0.76 });
        let frame = sheet.backdrop(upper.inset([0.0, 20.0, 0.0, 0.0]), scene);
        let (above, below): (_, Vec<Point>) =
            (self.envelope.curve(), self.envelope.curve().iter().map(|&[x, y]| [x, -y]).collect());
        sheet.shade(&frame, above, &below, Role::Penalty.alpha(0.08));
        sheet.curve(&frame, &below, Role::Penalty.pen(1.25).dashed());
        let series = [
            Series::of("bound", &self.envelope, Role::Penalty.pen(1.25).dashed()),
            Series::of("k(x, ·)", &self.section, Role::Positive.pen(2.0)),
            Series::of("f", &self.f, Role::Muted.pen(2.75)),
        ];
        sheet.series(&frame, &series);
        for (k, (x, y)) in scene.candidate.iter().enumerate() {
            sheet.handle(&frame, [x[0], y], Role::Muted, format!("Handle {} of f", k + 1), move |scene, place| {
                scene.move_handle(k, place)
            });
        }
        frame.visible([probe(scene), self.value]).inspect(|&at| sheet.disc(at, 4.0, Role::Ink));
        let foot = along(frame.y, 0.06);
        sheet.probe(&frame, scene, foot);
        frame.visible([probe(scene), foot]).inspect(|[x, y]| sheet.symbol("x", [x + 11.0, *y], Role::Ink, Align::Left));
        if !self.slopes.is_empty() {
            self.draw_slopes(
                scene,
                sheet,
                Rect { left: frame.rect.left, right: frame.rect.right, ..lower.grown(-4.0) },
            );
        }
    }

    fn readout(&self, _: &Scene) -> Readout {
        let section = colored(Role::Positive, sub("k", "x"));
        let (notice, integral) = match self.slopes.is_empty() {
            true => ("Slide x. The inner product with the {positive section} at x is the height of f there.", math![]),
            false => (
                "Slide x. The {positive section}’s slope is 1 up to x, so the shaded area under f′ is f(x).",
                math!["= ∫ f′", section.clone(), "′"],
            ),
        };
        let reproduces = math![
            "⟨f,",
            section,
            "⟩",
            integral,
            "=",
            self.inner_product,
            relation(self.inner_product, self.value),
            "f(x)"
        ];
        Readout::new(
            notice,
            [reproduces, math!["|f(x)| ≤", colored(Role::Penalty, math!["‖f‖", sqrt("k(x, x)"), "=", self.bound])]],
        )
    }

    fn quantity(&self, _: &Scene, name: &str, arguments: &[f64]) -> Option<f64> {
        match (name, arguments) {
            ("value", []) => Some(self.value),
            ("bound", []) => Some(self.bound),
            _ => None,
        }
    }
}
