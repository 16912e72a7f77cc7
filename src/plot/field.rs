//! Functions of two inputs: colour for the value, lines for levels.

use super::axes::ticks;
use super::frame::{Frame, Rect};
use super::label::Align;
use super::palette::{Paint, Pen, Role};
use super::sheet::Sheet;
use super::surface::Raster;
use crate::math::contour::{contours, simplified};
use crate::math::points::{Interval, Point, Points, along, midpoints};
use crate::math::shape::{Field, Shape};
use plotters::style::RGBColor;

/// Blue above a middle value and vermilion below it, deepening out to a reach.
#[derive(Clone, Copy)]
pub struct ColorScale {
    pub middle: f64,
    pub reach: f64,
    /// The opacity at full depth.
    pub depth: f64,
    /// The colour above the middle.
    pub above: Role,
}

impl ColorScale {
    /// Centred on zero if the interval holds it.
    pub fn over([low, high]: Interval) -> Self {
        let middle = if low <= 0.0 && high >= 0.0 { 0.0 } else { along([low, high], 0.5) };
        Self { middle, reach: (high - middle).max(middle - low), depth: 0.62, above: Role::Positive }
    }

    pub fn about_zero(reach: f64) -> Self {
        Self { middle: 0.0, reach: reach.max(1e-300), depth: 0.85, above: Role::Positive }
    }

    pub fn paint(&self, value: f64) -> Paint {
        let strength = ((value - self.middle) / self.reach).clamp(-1.0, 1.0);
        (if strength >= 0.0 { self.above } else { Role::Negative }).alpha(self.depth * strength.abs())
    }
}

impl Sheet<'_> {
    pub fn heat(&mut self, rect: Rect, shape: &Shape, scale: ColorScale) {
        let Some(field) = shape.field() else { return };
        // Every value takes its pixel from a table of 511 steps, from deepest vermilion to deepest blue.
        let (colors, mut table) = ([Role::Negative, scale.above].map(|role| role.rgb(self.theme)), [[0; 4]; 511]);
        for (step, pixel) in table.iter_mut().enumerate() {
            let RGBColor(red, green, blue) = colors[usize::from(step >= 255)];
            *pixel = [red, green, blue, (scale.depth * step.abs_diff(255) as f64 + 0.5) as u8];
        }
        self.surface.raster(Raster { side: field.side, rgba: field.colored(&table, scale.middle, scale.reach), rect });
    }

    pub fn contour(&mut self, rect: Rect, shape: &Shape, level: f64, pen: Pen) {
        let unit = Frame::new(rect, [[0.0, 1.0]; 2]);
        for curve in shape.field().map(|field| contours(field, level)).unwrap_or_default() {
            // A tenth of a pixel does not show, and a wide line costs by its corners.
            self.curve(&unit, &simplified(&curve, 0.1 / rect.width().max(rect.height())), pen);
        }
    }

    /// Where a field is zero, and if asked where it is ±1.
    pub fn boundary(&mut self, rect: Rect, shape: &Shape, margins: bool) {
        for margin in [-1.0, 1.0].into_iter().filter(|_| margins) {
            self.contour(rect, shape, margin, Role::of_sign(margin).pen(1.25).dashed());
        }
        self.contour(rect, shape, 0.0, Role::Ink.pen(2.25));
    }

    /// The level curves of an objective that is `step` above its least value at the first of them, and a tint that
    /// deepens towards that least value.
    pub fn landscape(&mut self, frame: &Frame, least: f64, step: f64, objective: impl Fn(Point) -> f64) {
        const SIDE: usize = 112;
        let grid = Points::grid(&[midpoints(frame.x, SIDE), midpoints(frame.y, SIDE)]);
        let heights: Vec<f32> = grid.iter().map(|&f| ((objective(f) - least) / step).clamp(0.0, 1e9) as f32).collect();
        let tint = Shape::Field(Field {
            side: SIDE,
            values: heights.iter().map(|height| 1.0 / (1.0 + 0.15 * height)).collect(),
        });
        self.heat(frame.rect, &tint, ColorScale { middle: 0.0, reach: 1.0, depth: 0.3, above: Role::Penalty });
        let heights = Shape::Field(Field { side: SIDE, values: heights });
        for level in [1.0, 4.0, 9.0, 16.0, 28.0, 46.0, 72.0, 110.0, 160.0] {
            self.contour(frame.rect, &heights, level, Role::Muted.alpha(0.45).pen(1.0));
        }
        self.outline(frame.rect, Role::Rule.pen(1.0));
    }

    /// An upright key to a colour scale, with labels at its right.
    pub fn color_key(&mut self, rect: Rect, scale: ColorScale) {
        const STEPS: usize = 32;
        let frame = Frame::new(rect, [[0.0, 1.0], [scale.middle - scale.reach, scale.middle + scale.reach]]);
        let values =
            (0..STEPS * STEPS).map(|i| along(frame.y, ((i / STEPS) as f64 + 0.5) / STEPS as f64) as f32).collect();
        self.heat(rect, &Shape::Field(Field { side: STEPS, values }), scale);
        self.outline(rect, Role::Grid.pen(1.0));
        for (value, label) in ticks(frame.y, (rect.height() / 30.0) as usize) {
            self.text(&label, [rect.right + 5.0, frame.up(value)], Role::Muted, Align::Left);
        }
    }
}
