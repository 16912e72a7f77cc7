//! Each point on the curve of its loss, and its coefficient as minus that curve's slope.

use super::prelude::*;
use crate::math::fit::Certificate;

pub const ABOUT: About = About { lane: Lane::Fit, ..About::apart("Margins and losses", "Margins") };

/// Which of the optimality conditions of hinge loss a point meets.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kkt {
    /// α = 0, so the margin is at least 1.
    Clear,
    /// 0 < yα < C, so the margin is 1.
    Free,
    /// yα = C, so the margin is at most 1.
    Bound,
}

impl Kkt {
    pub(super) fn of(scene: &Scene, alpha: f64) -> Self {
        match alpha.abs() {
            0.0 => Self::Clear,
            size if size < scene.weights().cost() => Self::Free,
            _ => Self::Bound,
        }
    }

    /// The ring around such a point.
    pub(super) fn pen(self) -> Pen {
        match self {
            Self::Clear => Role::Rule.pen(1.0),
            Self::Free => Role::Ink.pen(1.0),
            Self::Bound => Role::Penalty.pen(2.0),
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct Margins {
    margins: Vec<f64>,
    alpha: Vec<f64>,
    objective: f64,
    certificate: Certificate,
}

impl Margins {
    pub fn compute(engine: &mut Engine, scene: &Scene) -> Result<Self, Problem> {
        needs(scene.y.iter().all(|y| y.abs() == 1.0), "two classes. Choose logistic or hinge loss")?;
        let fit = engine.fit(scene)?;
        let margins = fit.fitted.component_mul(&scene.targets()).data.into();
        Ok(Self {
            margins,
            alpha: fit.function.weights.as_slice().to_vec(),
            objective: fit.objective(),
            certificate: fit.certificate,
        })
    }

    fn draw_points(&self, scene: &Scene, sheet: &mut Sheet, frame: &Frame, height: impl Fn(usize) -> f64) {
        let radius = if scene.len() > 150 { 2.0 } else { 3.8 };
        for i in (0..scene.len()).chain(scene.selection()) {
            let Some(at) = frame.visible([self.margins[i], height(i)]) else { continue };
            let role =
                if scene.loss == Loss::Hinge { Kkt::of(scene, self.alpha[i]).pen().paint.role } else { Role::Ink };
            sheet.signed_mark(at, radius + 1.0, scene.y[i] > 0.0, Role::Paper);
            sheet.signed_mark(at, radius, scene.y[i] > 0.0, role);
            sheet.layout.proxies.push((Rect::around(at, [10.0; 2]), i));
            if i == scene.selected {
                sheet.ring(at, 8.5, Role::of_sign(scene.y[i]).pen(1.75));
            }
        }
    }
}

impl View for Margins {
    fn draw(&self, scene: &Scene, sheet: &mut Sheet) {
        let [left, right] = sheet.rect.divided([1.1, 1.0]);
        let [low, high] = extent(self.margins.iter().copied().chain([-1.0, 2.2])).unwrap_or_default();
        let range = [sheet.steady(FIRST_SLOT, low - 0.2), sheet.steady(FIRST_SLOT + 1, high + 0.2)];
        let top = sheet.steady(
            FIRST_SLOT + 2,
            self.margins.iter().map(|&margin| 1.1 * scene.loss.value(1.0, margin)).fold(2.4, f64::max),
        );
        let margins = sorted(&[linspace(range, 161), vec![1.0 - 1e-4, 1.0 + 1e-4]].concat(), |margin| margin);
        let graph = |of: &dyn Fn(f64) -> f64| margins.iter().map(|&margin| [margin, of(margin)]).collect::<Vec<_>>();

        let frame = Frame::new(left.inset([24.0, 16.0, 22.0, 40.0]), [range, [-0.06 * top, top]]);
        sheet.axes(&frame, AxisName::Words("margin"), AxisName::Words("loss"));
        sheet.upright(&frame, 1.0, Role::Rule.pen(1.0).dotted());
        for (k, &loss) in Loss::ALL.iter().enumerate() {
            let (curve, own) = (graph(&|margin| loss.value(1.0, margin)), loss == scene.loss);
            let other = [
                Role::Muted.alpha(0.7).pen(1.1).dashed(),
                Role::Muted.pen(1.5).dotted(),
                Role::Muted.alpha(0.7).pen(1.1),
            ][k % 3];
            let pen = if own { Role::Ink.pen(2.0) } else { other };
            sheet.curve(&frame, &curve, pen);
            let key = [frame.rect.middle()[0] + 4.0, frame.rect.top - 10.0 + 13.0 * k as f64];
            sheet.path([key, [key[0] + 16.0, key[1]]], pen);
            sheet.text(&loss.title().to_lowercase(), [key[0] + 21.0, key[1]], pen.paint.role, Align::Left);
        }
        self.draw_points(scene, sheet, &frame, |i| scene.loss.value(1.0, self.margins[i]));

        let share = |i: usize| scene.y[i] * self.alpha[i] / scene.weights().cost();
        let [low, high] = extent((0..scene.len()).map(share).chain([0.0, 1.0])).unwrap_or_default();
        let frame = Frame::new(
            right.inset([24.0, 16.0, 22.0, 40.0]),
            [range, [0, 1].map(|end| sheet.steady(FIRST_SLOT + 3 + end, along([low, high], [-0.06, 1.1][end])))],
        );
        sheet.axes(&frame, AxisName::Words("margin"), AxisName::Words("weight, yα/C"));
        let slope = |margin: f64| (scene.loss.value(1.0, margin - 1e-5) - scene.loss.value(1.0, margin + 1e-5)) / 2e-5;
        sheet.curve(&frame, &graph(&slope), Role::Muted.pen(1.5));
        self.draw_points(scene, sheet, &frame, share);
    }

    fn readout(&self, scene: &Scene) -> Readout {
        let tally = |state: Kkt| count(self.alpha.iter().filter(|&&alpha| Kkt::of(scene, alpha) == state).count());
        let (notice, states) = match scene.loss {
            Loss::Hinge => (
                "A weight is the loss’s downward slope: exactly 0 where the hinge is flat.",
                words(&format!("{} at zero, {} on the margin, ", tally(Kkt::Clear), tally(Kkt::Free))),
            ),
            _ => (
                "A weight is the loss’s downward slope, and this loss has no flat stretch.",
                words(&format!("{} at zero", tally(Kkt::Clear))),
            ),
        };
        let bound = if scene.loss == Loss::Hinge {
            colored(Role::Penalty, words(&format!("{} at C", tally(Kkt::Bound))))
        } else {
            math![]
        };
        let evidence = match self.certificate {
            Certificate::DualityGap(gap) => Some(math![
                words("primal "),
                self.objective,
                words(", dual "),
                self.objective - gap,
                words(", gap "),
                numeral(&rounded(gap, 1))
            ]),
            Certificate::GradientNorm(norm) => Some(math![words("gradient norm "), numeral(&rounded(norm, 1))]),
            Certificate::Direct => None,
        };
        Readout::new(notice, [math![states, bound]].into_iter().chain(evidence))
    }
}
