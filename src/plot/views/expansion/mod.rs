//! The representer expansion f̂ = Σ αᵢ k(xᵢ, ·): its terms, their sum and the coefficients.

mod in_plane;
mod on_line;

use super::margins::Kkt;
use super::prelude::*;
use super::wording::{objective, signed};
use crate::math::expansion::Expansion as Function;
use crate::math::fit::Certificate;
use crate::math::notation::{classed, infix};
use crate::plot::stage::point_radius;
use crate::scene::figure;

pub const ABOUT: About = About {
    lane: Lane::Fit,
    controls: |scene| {
        let terms = settings::SHOW_TERMS.is_on(scene).then(|| figure::terms(scene));
        let ghost = (!settings::PLAIN.is_on(scene)).then(|| control::ghost(scene));
        terms.into_iter().chain(ghost).filter(|_| !scene.is_empty()).collect()
    },
    ..About::staged("Representer expansion", "Expansion")
};

/// More terms than this are a fog, so an even selection of about half as many is drawn, and the notice says so.
const MOST_TERMS: usize = 200;

/// Points are a crowd when their radius is less than this.
const CROWDED: f64 = 2.5;

#[derive(Serialize, Deserialize)]
pub struct Expansion {
    alpha: Vec<f64>,
    offset: Vec<f64>,
    fitted: Vec<f64>,
    loss: f64,
    norm_squared: f64,
    certificate: Certificate,
    held_out: Vec<f64>,
    /// The points from left to right, the order in which their terms are added.
    order: Vec<usize>,
    fit: Shape,
    /// The sum of the terms added so far, unless that is all of them.
    partial: Option<Shape>,
    /// On the line: the unpenalized part, and the terms added so far, each with its point.
    free_part: Option<Shape>,
    terms: Vec<(usize, Shape)>,
    selected_term: Shape,
    ghost: Option<Shape>,
}

fn added(scene: &Scene) -> usize {
    settings::TERMS.whole(scene).min(scene.len())
}

impl Expansion {
    pub fn compute(engine: &mut Engine, scene: &Scene) -> Result<Self, Problem> {
        let ghost = engine.ghost(scene);
        let fit = engine.fit(scene)?;
        let f = &fit.function;
        let height = scene.window.height();
        let sampler = engine.sampler(scene, Detail::Main);
        let order = ranking(f.centers.iter().map(|x| x[0]));
        let (in_sum, to_come) = order.split_at(added(scene));

        let mut so_far = f.clone();
        to_come.iter().for_each(|&i| so_far.weights[i] = 0.0);
        let free_part = Function {
            offset: f.offset.clone(),
            ..Function::plain(f.centers.select(&[]), f.weights.rows(0, 0).into())
        };
        let drawn = in_sum
            .iter()
            .filter(|&&i| f.weights[i] != 0.0 && scene.dimension == 1 && settings::SHOW_TERMS.is_on(scene));
        let stride = match drawn.clone().count() {
            ..=MOST_TERMS => 1,
            many => many.div_ceil(MOST_TERMS / 2),
        };
        Ok(Self {
            fit: sampler.shape_through(f, &fit.fitted, height),
            partial: (!to_come.is_empty()).then(|| sampler.shape(&so_far, height)),
            free_part: (scene.dimension == 1 && !f.offset.is_empty()).then(|| sampler.shape(&free_part, height)),
            terms: drawn.step_by(stride).map(|&i| (i, sampler.term(f, i, 3.0 * height))).collect(),
            selected_term: sampler.term(f, scene.selected, height),
            held_out: f.at(&scene.kernel, &scene.seen_rows(&scene.held_out.x)).data.into(),
            alpha: f.weights.as_slice().to_vec(),
            offset: f.offset.clone(),
            fitted: fit.fitted.as_slice().to_vec(),
            loss: fit.loss,
            norm_squared: fit.norm_squared,
            certificate: fit.certificate,
            order,
            ghost,
        })
    }

    fn selected_role(&self, scene: &Scene) -> Role {
        let alpha = self.alpha[scene.selected];
        if alpha == 0.0 { Role::Muted } else { Role::of_sign(alpha) }
    }

    /// The height that terms are drawn from: zero, or if that is out of sight the unpenalized part.
    fn ground(&self, scene: &Scene) -> Option<&[Point]> {
        let zero_in_sight = (scene.window.y[0]..=scene.window.y[1]).contains(&0.0);
        self.free_part.as_ref().filter(|_| !zero_in_sight).map(Shape::curve)
    }

    /// The α bars in `rect`. `across` places one, given its rank from the left and its point.
    fn draw_bars(&self, scene: &Scene, sheet: &mut Sheet, rect: Rect, across: impl Fn(usize, usize) -> f64) {
        let reach = sheet.steady(FIRST_SLOT, largest(self.alpha.iter().copied()).max(1e-300));
        let frame = Frame::new(rect, [[0.0, 1.0], [-reach, reach]]);
        sheet.level(&frame, 0.0, Role::Rule.pen(1.0));
        let name = [rect.left - 7.0, frame.up(0.0)];
        match settings::PLAIN.is_on(scene) {
            true => sheet.text("weights", [rect.left - 28.0, rect.top + 2.0], Role::Muted, Align::Left),
            false => sheet.symbol("α", name, Role::Muted, Align::Right),
        }
        let width = (0.55 * rect.width() / scene.len() as f64).clamp(1.0, 9.0);
        for (rank, &i) in self.order.iter().enumerate() {
            let x = across(rank, i);
            if rect.contains([x, rect.top]) {
                let (selected, role) = (i == scene.selected, Role::of_sign(self.alpha[i]));
                let opacity = if rank >= added(scene) {
                    0.15
                } else if selected {
                    1.0
                } else {
                    0.55
                };
                if self.alpha[i] != 0.0 {
                    sheet.bar(
                        &frame,
                        x,
                        if selected { width.max(3.0) } else { width },
                        self.alpha[i],
                        role.alpha(opacity),
                    );
                }
                if selected {
                    sheet.disc([x, frame.up(0.0)], 1.75, Role::Ink);
                }
                sheet.layout.proxies.push((Rect::around([x, frame.up(0.0)], [12.0, rect.height() / 2.0]), i));
            }
        }
    }

    /// The points, with the support vectors ringed. In a crowd a ring would hide its neighbours, and is filled in
    /// beneath them.
    fn draw_points(&self, scene: &Scene, sheet: &mut Sheet, frame: &Frame) {
        let radius = point_radius(frame, scene.len());
        let supporting = (0..scene.len()).filter(|&i| scene.loss == Loss::Hinge && self.alpha[i] != 0.0);
        let rings = supporting.filter_map(|i| Some((frame.visible(scene.place_of(i))?, Kkt::of(scene, self.alpha[i]))));
        let (beneath, above): (Vec<_>, Vec<_>) = rings.partition(|&(_, kkt)| radius < CROWDED && kkt == Kkt::Bound);
        beneath.iter().for_each(|(at, kkt)| sheet.disc(*at, 1.3 * radius + 1.6, kkt.pen().paint.role.alpha(0.35)));
        sheet.points(frame, scene, None);
        above.iter().for_each(|(at, kkt)| sheet.ring(*at, 1.3 * radius + 1.6, kkt.pen()));
    }

    fn draw_selection(&self, scene: &Scene, sheet: &mut Sheet, frame: &Frame) {
        let radius = point_radius(frame, scene.len());
        if settings::SHOW_TERMS.is_on(scene) {
            sheet.selected_point(frame, scene, radius.max(3.5), self.selected_role(scene));
        }
    }

    fn notice(&self, scene: &Scene) -> String {
        let (n, supporting) = (scene.len(), self.alpha.iter().filter(|alpha| **alpha != 0.0).count());
        let rest = if self.ground(scene).is_some() { " They stand on the dashed line." } else { "" };
        if settings::PLAIN.is_on(scene) {
            "The fit is a sum of one bump per example, weighted {positive up} or {negative down}.".into()
        } else if added(scene) < n {
            format!("The sum of the first {} of {}, from the left.{rest}", count(added(scene)), counted(n, "term"))
        } else if scene.loss == Loss::Hinge {
            format!(
                "Ringed: {} of {}, in {{penalty gold}} if at the bound C. No other point has a term.",
                counted(supporting, "support vector"),
                count(n)
            )
        } else if !settings::SHOW_TERMS.is_on(scene) {
            "The fit to these points. Its terms are not drawn.".into()
        } else if scene.dimension == 1 && supporting > MOST_TERMS {
            format!("One term for each point; {} of the {} are drawn.{rest}", self.terms.len(), count(n))
        } else {
            format!("The fit is a sum of one term per point, weighted {{positive up}} or {{negative down}}.{rest}")
        }
    }

    fn term_equation(&self, scene: &Scene) -> Math {
        let (i, others) = (scene.selected, if scene.len() > 1 { "⋯" } else { "" });
        let term = colored(
            self.selected_role(scene),
            math![
                if scene.len() > 1 { signed(self.alpha[i]) } else { self.alpha[i].into() },
                "\u{2009}k(",
                indexed("x", i),
                ",·)"
            ],
        );
        let free = match self.offset[..] {
            [] => math![],
            [intercept] => colored(Role::Muted, signed(intercept)),
            _ => colored(Role::Muted, math![infix("+"), words("linear part")]),
        };
        math![f_hat(), "=", others, term, if others.is_empty() { "" } else { "+ ⋯" }, free]
    }
}

const GHOST: Pen = Role::Rival.pen(2.0).dashed();

fn term_name(i: usize) -> String {
    format!("α{0} k(x{0}, ·)", subscript(i + 1))
}

impl View for Expansion {
    fn draw(&self, scene: &Scene, sheet: &mut Sheet) {
        if scene.dimension == 1 { self.draw_on_line(scene, sheet) } else { self.draw_in_plane(scene, sheet) }
    }

    fn readout(&self, scene: &Scene) -> Readout {
        let mut equations = Vec::new();
        if let Some(ghost) = scene.ghost.as_ref().filter(|_| self.ghost.is_some()) {
            equations.push(colored(Role::Rival, math![words("pinned at "), "λ =", numeral(&brief(ghost.lambda, 3))]));
        }
        if !settings::PLAIN.is_on(scene) && settings::SHOW_TERMS.is_on(scene) {
            equations.push(self.term_equation(scene));
        }
        if settings::RESIDUALS.is_on(scene) && scene.loss == Loss::Squared && !settings::PLAIN.is_on(scene) {
            let i = scene.selected;
            let (residual, product) = (scene.y[i] - self.fitted[i], scene.weights().ridge() * self.alpha[i]);
            equations.push(math![
                words("residual "),
                residual,
                relation(residual, product),
                colored(Role::Penalty, "ρ"),
                indexed("α", i)
            ]);
        }
        if scene.held_out.is_empty() {
            let unfinished = settings::PLAIN.is_on(scene) && self.partial.is_some();
            let lead = if unfinished { words("in all: ") } else { math![] };
            equations.push(math![lead, objective(scene, f_hat(), self.loss, self.norm_squared)]);
        } else {
            let mean = |y: &[f64], at: &[f64]| {
                y.iter().zip(at).map(|(&y, &t)| scene.loss.value(y, t)).sum::<f64>() / y.len() as f64
            };
            let name = if settings::PLAIN.is_on(scene) { "error" } else { "mean loss" };
            equations.push(math![words(&format!("{name} on the solid points ")), mean(&scene.y, &self.fitted)]);
            equations
                .push(math![words(&format!("{name} on the hollow points ")), mean(&scene.held_out.y, &self.held_out)]);
        }
        let evidence = match self.certificate {
            Certificate::DualityGap(gap) => Some(("duality gap ", gap)),
            Certificate::GradientNorm(norm) => Some(("gradient norm ", norm)),
            Certificate::Direct => None,
        };
        if let Some((name, value)) = evidence.filter(|_| !settings::PLAIN.is_on(scene)) {
            equations.insert(equations.len() - 1, classed("aside", math![words(name), numeral(&rounded(value, 1))]));
        }
        Readout { notice: self.notice(scene), equations }
    }
}
