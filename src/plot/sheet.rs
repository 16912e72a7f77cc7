//! What a view draws on: lines, fills and marks in CSS pixels, in the palette's colours.

use super::frame::{Frame, Px, Rect};
use super::layout::{Grip, Layout};
use super::palette::{Paint, Pen, Role, Theme};
use super::surface::Surface;
use crate::math::points::Point;
use crate::scene::Scene;
use plotters::style::{Color, RGBAColor};

/// The scales that a view chose for itself, remembered so that they can hold still during a gesture.
#[derive(Default)]
pub struct Scales {
    pub held: bool,
    values: Vec<f64>,
}

pub struct Sheet<'a> {
    pub(super) surface: &'a mut dyn Surface,
    pub rect: Rect,
    pub theme: Theme,
    pub layout: Layout,
    pixel_ratio: f64,
    scales: &'a mut Scales,
}

impl<'a> Sheet<'a> {
    pub fn new(
        surface: &'a mut dyn Surface,
        size: [f64; 2],
        pixel_ratio: f64,
        theme: Theme,
        scales: &'a mut Scales,
    ) -> Self {
        if !scales.held {
            scales.values.clear();
        }
        Self { surface, rect: Rect::new([0.0; 2], size), theme, layout: Layout::default(), pixel_ratio, scales }
    }

    /// `wanted`, or during a gesture what was wanted before it. A view numbers its scales from zero.
    pub fn steady(&mut self, slot: usize, wanted: f64) -> f64 {
        let values = &mut self.scales.values;
        values.resize(values.len().max(slot + 1), f64::NAN);
        if values[slot].is_nan() {
            values[slot] = wanted;
        }
        values[slot]
    }

    pub(super) fn color(&self, paint: impl Into<Paint>) -> RGBAColor {
        let Paint { role, opacity } = paint.into();
        role.rgb(self.theme).mix((opacity * 100.0 + 0.5).floor() / 100.0)
    }

    /// A path, cut off at the border of `within`.
    pub fn path_in(&mut self, within: Rect, points: impl IntoIterator<Item = Px>, pen: Pen) {
        for run in within.clip(points) {
            self.surface.path(&run, self.color(pen.paint), pen.width, pen.dash);
        }
    }

    pub fn path(&mut self, points: impl IntoIterator<Item = Px>, pen: Pen) {
        self.path_in(self.rect, points, pen);
    }

    /// A path in a frame's own units.
    pub fn curve(&mut self, frame: &Frame, points: &[Point], pen: Pen) {
        self.path_in(frame.rect.grown(0.01), points.iter().map(|&point| frame.px(point)), pen);
    }

    /// A horizontal or vertical line, moved onto whole device pixels so that it is crisp.
    pub fn rule(&mut self, from: Px, to: Px, pen: Pen) {
        let ratio = self.pixel_ratio;
        let pixels = (pen.width * ratio).round().max(1.0);
        let snap = |at: Px| at.map(|v| ((v * ratio - pixels / 2.0).round() + pixels / 2.0) / ratio);
        self.path([snap(from), snap(to)], Pen { width: pixels / ratio, ..pen });
    }

    /// A rule across a frame at the height y, if that is in sight.
    pub fn level(&mut self, frame: &Frame, y: f64, pen: Pen) {
        if frame.shows_level(y) {
            self.rule([frame.rect.left, frame.up(y)], [frame.rect.right, frame.up(y)], pen);
        }
    }

    /// A rule up a frame at x, if that is in sight.
    pub fn upright(&mut self, frame: &Frame, x: f64, pen: Pen) {
        if (frame.x[0]..=frame.x[1]).contains(&x) {
            self.rule([frame.across(x), frame.rect.top], [frame.across(x), frame.rect.bottom], pen);
        }
    }

    pub fn outline(&mut self, rect: Rect, pen: Pen) {
        let corners = rect.corners();
        (0..4).for_each(|side| self.rule(corners[side], corners[(side + 1) % 4], pen));
    }

    pub fn fill(&mut self, points: &[Px], paint: impl Into<Paint>) {
        self.surface.polygon(points, self.color(paint));
    }

    pub fn fill_rect(&mut self, rect: Rect, paint: impl Into<Paint>) {
        self.surface.rect(rect, self.color(paint));
    }

    /// Fills between two curves that run from left to right.
    pub fn shade(&mut self, frame: &Frame, upper: &[Point], lower: &[Point], paint: Paint) {
        let outline: Vec<Px> = upper
            .iter()
            .chain(lower.iter().rev())
            .filter(|point| point[1].is_finite())
            .map(|&point| frame.px(point))
            .collect();
        self.fill_in(frame.rect, &outline, paint);
    }

    /// A polygon, cut off at each side of `within` in turn (Sutherland–Hodgman).
    pub fn fill_in(&mut self, within: Rect, outline: &[Px], paint: Paint) {
        let sides = [(0, within.left, 1.0), (0, within.right, -1.0), (1, within.top, 1.0), (1, within.bottom, -1.0)];
        let inside = sides.into_iter().fold(outline.to_vec(), |outline, (axis, side, inward)| {
            let mut kept = Vec::with_capacity(outline.len());
            for (&from, &to) in outline.iter().zip(outline.iter().cycle().skip(1)) {
                let [a, b] = [from, to].map(|corner| (corner[axis] - side) * inward);
                kept.extend((a >= 0.0).then_some(from));
                if (a >= 0.0) != (b >= 0.0) {
                    let mut crossing = [0, 1].map(|k| from[k] + (to[k] - from[k]) * a / (a - b));
                    crossing[axis] = side;
                    kept.push(crossing);
                }
            }
            kept
        });
        self.fill(&inside, paint);
    }

    /// A bar at `across` from the frame's zero to `value`. One that leaves the frame ends in a point.
    pub fn bar(&mut self, frame: &Frame, across: f64, width: f64, value: f64, paint: impl Into<Paint>) {
        let [base, end] = [0.0, value].map(|y| frame.rect.clamp([across, frame.up(y)])[1]);
        let [left, right] = [across - width / 2.0, across + width / 2.0];
        if frame.shows_level(value) {
            return self.fill_rect(Rect { left, top: base.min(end), right, bottom: base.max(end) }, paint);
        }
        let shoulder = end + 5f64.copysign(base - end);
        self.fill(&[[left, base], [left, shoulder], [across, end], [right, shoulder], [right, base]], paint);
    }

    pub fn disc(&mut self, center: Px, radius: f64, paint: impl Into<Paint>) {
        self.surface.circle(center, radius, self.color(paint), None);
    }

    pub fn ring(&mut self, center: Px, radius: f64, pen: Pen) {
        self.surface.circle(center, radius, self.color(pen.paint), Some(pen.width));
    }

    /// A ring that hides what is behind it.
    pub fn hollow(&mut self, center: Px, radius: f64, pen: Pen) {
        self.disc(center, radius, Role::Paper);
        self.ring(center, radius, pen);
    }

    /// Draws a handle at a place in a frame, or at the nearest edge, and offers it for dragging.
    pub fn handle(
        &mut self,
        frame: &Frame,
        place: Point,
        role: Role,
        name: String,
        move_to: impl Fn(&mut Scene, Point) + Send + Sync + 'static,
    ) -> &mut Grip {
        let (frame, at) = (*frame, frame.rect.clamp(frame.px(place)));
        self.hollow(at, 5.5, role.pen(1.75));

        self.layout.grips.push_mut(Grip::new(&name, at, frame.rect, move |scene, px| move_to(scene, frame.place(px))))
    }
}
