//! The expansion in the plane: the field with its contours, and the selected point's term beside it.

use super::{Expansion, GHOST, term_name};
use crate::math::loss::Loss;
use crate::plot::axes::ticks;
use crate::plot::field::ColorScale;
use crate::plot::frame::{Frame, Rect};
use crate::plot::label::{Align, Name};
use crate::plot::palette::Role;
use crate::plot::sheet::Sheet;
use crate::plot::stage::color_scale;
use crate::scene::{Scene, settings};

impl Expansion {
    pub(super) fn draw_in_plane(&self, scene: &Scene, sheet: &mut Sheet) {
        // The field takes the largest square that leaves a column at its side, or on a phone a band beneath it.
        let (whole, show_terms) = (sheet.rect, settings::SHOW_TERMS.is_on(scene));
        let beside = whole.width() > whole.height() - 20.0;
        let (main, aside) = match (show_terms, beside) {
            (false, _) => (whole, whole),
            (true, true) => whole.split_across(
                (whole.width() - (0.24 * whole.width()).max(92.0))
                    .min(whole.height() + 24.0 + 0.12 * (whole.width() - whole.height())),
            ),
            (true, false) => whole.split_down((whole.height() - 110.0).min(whole.width())),
        };
        let (frame, scale) = (
            sheet.stage_frame(main.inset([0.0, if show_terms && beside { -14.0 } else { 0.0 }, 0.0, 0.0]), scene),
            color_scale(scene),
        );
        let shown = self.partial.as_ref().unwrap_or(&self.fit);
        sheet.heat(frame.rect, shown, scale);
        sheet.stage_axes(&frame, scene, frame.rect.bottom);
        if scene.loss != Loss::Hinge {
            for (level, _) in ticks(scene.window.y, 8).into_iter().filter(|(level, _)| *level != 0.0) {
                sheet.contour(frame.rect, shown, level, Role::of_sign(level - scale.middle).alpha(0.45).pen(1.0));
            }
        }
        if let Some(ghost) = &self.ghost {
            sheet.contour(frame.rect, ghost, scale.middle, GHOST);
        }
        sheet.boundary(frame.rect, shown, scene.loss == Loss::Hinge);
        self.draw_points(scene, sheet, &frame);
        self.draw_selection(scene, sheet, &frame);
        if show_terms {
            let aside =
                if beside { Rect { top: frame.rect.top - 20.0, bottom: frame.rect.bottom, ..aside } } else { aside };
            self.draw_aside(scene, sheet, aside.inset([0.0, 8.0, 0.0, 10.0]), beside);
        }
    }

    /// The selected point's own term, the α bars and the key to the colours.
    fn draw_aside(&self, scene: &Scene, sheet: &mut Sheet, rect: Rect, upright: bool) {
        let side = if upright { rect.width().min(0.42 * rect.height()) } else { rect.height() - 26.0 };
        let map = Frame::new(Rect::new([rect.left, rect.top + 20.0], [side; 2]), scene.window.axes());
        let (role, scale) = (self.selected_role(scene), color_scale(scene));
        sheet.heat(map.rect, &self.selected_term, ColorScale { middle: 0.0, ..scale });
        sheet.contour(map.rect, &self.fit, 0.0, Role::Ink.alpha(0.35).pen(1.0));
        sheet.outline(map.rect, Role::Rule.pen(1.0));
        sheet.selected_point(&map, scene, 2.5, role);
        let title = [map.rect.left, map.rect.top - 10.0];
        match settings::PLAIN.is_on(scene) {
            true => sheet.text("its bump", title, role, Align::Left),
            false => sheet.symbol(&term_name(scene.selected), title, role, Align::Left),
        }
        if self.alpha[scene.selected] == 0.0 {
            sheet.tag("weight 0", map.rect.middle(), map.rect, Role::Muted);
        }

        let rest = if upright {
            rect.inset([side + 34.0, rect.width() - side.max(rect.width().min(260.0)), 0.0, 0.0])
        } else {
            rect.inset([14.0, 0.0, 6.0, side + 14.0])
        };
        let (bars, key) =
            if upright { rest.split_down(0.42 * rest.height()) } else { rest.split_across(rest.width() - 100.0) };
        let bars = bars.inset([0.0, 0.0, 0.0, 16.0]);
        self.draw_bars(scene, sheet, bars, |rank, _| {
            bars.left + bars.width() * (rank as f64 + 0.5) / scene.len() as f64
        });
        let key = key.inset(if upright { [20.0, 0.0, 0.0, 0.0] } else { [4.0, 0.0, 4.0, 12.0] });
        sheet.color_key(Rect { right: key.left + 8.0, ..key }, scale);
        if scene.has_classes() {
            for (label, height) in [(1.0, key.top + 0.125 * key.height()), (-1.0, key.bottom - 0.125 * key.height())] {
                sheet.point(scene, [key.left + 40.0, height], label, 4.0, false);
                sheet.text(scene.class_name(label), [key.left + 49.0, height], Role::of_sign(label), Align::Left);
            }
        } else if !settings::PLAIN.is_on(scene) {
            sheet.function_name(Name::Fit, [key.left + 56.0, key.middle()[1]]);
        }
    }
}
