//! The expansion on the line: a curve for each term, over a strip of α bars.

use super::{CROWDED, Expansion, GHOST, added, term_name};
use crate::math::loss::Loss;
use crate::math::points::Point;
use crate::math::points::height_at;
use crate::math::shape::trimmed;
use crate::plot::frame::Frame;
use crate::plot::label::{Align, Name};
use crate::plot::palette::Role;
use crate::plot::sheet::Sheet;
use crate::plot::stage::point_radius;
use crate::scene::{Scene, settings};

const FEW_TERMS: usize = 24;

impl Expansion {
    pub(super) fn draw_on_line(&self, scene: &Scene, sheet: &mut Sheet) {
        let show_terms = settings::SHOW_TERMS.is_on(scene);
        let whole = sheet.stage_frame(sheet.rect, scene);
        let strip = if show_terms { (0.17 * whole.rect.height()).clamp(30.0, 76.0) } else { 0.0 };
        let (upper, lower) = whole.rect.split_down(whole.rect.height() - strip);
        let frame = Frame { rect: upper, ..whole };
        sheet.stage_axes(&frame, scene, whole.rect.bottom);
        if scene.loss == Loss::Hinge {
            [-1.0, 1.0]
                .into_iter()
                .for_each(|margin| sheet.level(&frame, margin, Role::of_sign(margin).alpha(0.6).pen(1.0).dashed()));
        }
        if show_terms {
            self.draw_terms(scene, sheet, &frame);
            self.draw_bars(scene, sheet, lower.inset([6.0, 0.0, 0.0, 0.0]), |_, i| frame.across(scene.x[i].at[0]));
        }
        if settings::RESIDUALS.is_on(scene) {
            sheet.residuals(&frame, scene.held_out.iter(), &self.held_out, Role::Muted.alpha(0.45).pen(1.0));
            sheet.residuals(&frame, scene.data(), &self.fitted, Role::Ink.alpha(0.7).pen(1.25));
        }
        let crowded = point_radius(&frame, scene.len()) < CROWDED;
        if crowded {
            self.draw_points(scene, sheet, &frame);
            sheet.curve(&frame, self.fit.curve(), Role::Paper.alpha(0.85).pen(4.5));
        }
        if let Some(ghost) = &self.ghost {
            sheet.curve(&frame, ghost.curve(), GHOST);
            // The label goes where the two fits are furthest apart.
            let apart = |[x, y]: &&Point| {
                if frame.shows_level(*y) { (y - height_at(self.fit.curve(), *x)).abs() } else { -1.0 }
            };
            if let Some(&[x, y]) = ghost.curve().iter().max_by(|a, b| apart(a).total_cmp(&apart(b))) {
                let side = 13f64.copysign(height_at(self.fit.curve(), x) - y);
                sheet.tag("pinned", [frame.across(x), frame.up(y) + side], frame.rect, Role::Rival);
            }
        }
        let bold = Role::Ink.pen(if crowded { 2.0 } else { 2.75 });
        sheet.curve(
            &frame,
            self.fit.curve(),
            if self.partial.is_some() { Role::Ink.alpha(0.55).pen(1.25).dashed() } else { bold },
        );
        self.partial.iter().for_each(|partial| sheet.curve(&frame, partial.curve(), bold));
        if !settings::PLAIN.is_on(scene) {
            let end = frame.px([frame.x[1], height_at(self.fit.curve(), frame.x[1])]);
            sheet.function_name(Name::Fit, [end[0] + 13.0, frame.rect.clamp(end)[1]]);
        }
        if !crowded {
            self.draw_points(scene, sheet, &frame);
        }
        self.draw_selection(scene, sheet, &frame);
    }

    fn draw_terms(&self, scene: &Scene, sheet: &mut Sheet, frame: &Frame) {
        let zero = frame.x.map(|x| [x, 0.0]);
        let ground = self.ground(scene).unwrap_or(&zero);
        let standing = |term: &[Point]| term.iter().map(|&[x, y]| [x, y + height_at(ground, x)]).collect::<Vec<_>>();
        let (opacity, width) = match self.terms.len() {
            ..=FEW_TERMS => (0.55, 1.25),
            many => ((3.0 / (many as f64).sqrt()).min(0.5), 1.0),
        };
        // The flat tails of many terms would pile up into a line that is none of them.
        let flat =
            if self.terms.len() > FEW_TERMS { 0.3 * (frame.y[1] - frame.y[0]) / frame.rect.height() } else { 0.0 };
        for (i, term) in &self.terms {
            sheet.curve(
                frame,
                &standing(&trimmed(term.curve(), flat)),
                Role::of_sign(self.alpha[*i]).alpha(opacity).pen(width),
            );
        }
        if let Some(part) = &self.free_part {
            sheet.curve(frame, part.curve(), Role::Muted.pen(1.5).dashed());
            let at = frame.px([frame.x[1], height_at(part.curve(), frame.x[1])]);
            if frame.rect.grown(1.0).contains(at) {
                sheet.tag(
                    if self.offset.len() == 1 { "intercept" } else { "linear part" },
                    [at[0], at[1] - 10.0],
                    frame.rect,
                    Role::Muted,
                );
            }
        }
        let (role, term) = (self.selected_role(scene), standing(self.selected_term.curve()));
        if self.order[..added(scene)].contains(&scene.selected) && role != Role::Muted {
            sheet.shade(frame, &term, ground, role.alpha(0.12));
            sheet.curve(frame, &term, role.pen(2.0));
            if !settings::PLAIN.is_on(scene) {
                self.label_term(scene, sheet, frame, &term, ground);
            }
        }
    }

    /// Names the selected term beside its curve, at the spot that is clearest of the fit and the points.
    fn label_term(&self, scene: &Scene, sheet: &mut Sheet, frame: &Frame, term: &[Point], ground: &[Point]) {
        const HALF: f64 = 33.0;
        let from = frame.across(scene.x[scene.selected].at[0]);
        let room = frame.rect.inset([10.0, HALF, 10.0, HALF]);
        let height = |curve: &[Point], across: f64| frame.up(height_at(curve, frame.place([across, 0.0])[0]));
        let outward = -(height(ground, from) - height(term, from)).signum();
        let spots = [75.0, -75.0, 110.0, -110.0, 50.0, -50.0, 0.0, 150.0, -150.0].into_iter().flat_map(|step: f64| {
            let nearest = from + step - HALF.copysign(step);
            [
                room.clamp([from + step, height(term, nearest) + 13.0 * outward]),
                room.clamp([from + step, height(ground, nearest) - 13.0 * outward]),
            ]
        });
        let clearance = |&[x, y]: &[f64; 2]| {
            let curves = [-1.0, -0.66, -0.33, 0.0, 0.33, 0.66, 1.0]
                .map(|share| share * HALF)
                .into_iter()
                .flat_map(|dx| [self.fit.curve(), term].map(|c| (height(c, x + dx) - y).abs()));
            let marks = scene.data().take(60).map(|point| frame.px(scene.place(point)));
            curves.chain(marks.map(|[px, py]| ((px - x).abs() - HALF).max((py - y).abs() - 6.0))).fold(12.0, f64::min)
        };
        let spot = spots.rev().max_by(|a, b| clearance(a).total_cmp(&clearance(b))).unwrap_or(room.middle());
        sheet.backing(spot, 2.0 * HALF);
        sheet.symbol(&term_name(scene.selected), spot, self.selected_role(scene), Align::Center);
    }
}
