//! Words and symbols on a sheet. Nothing is measured, since measuring text makes the browser lay out the page.

use super::frame::{Px, Rect};
use super::palette::Role;
use super::sheet::Sheet;
use super::surface::{Face, Lettering};
use crate::math::order::ranking;
pub use plotters::style::text_anchor::HPos as Align;

const TEXT_SIZE: f64 = 11.5;
const SYMBOL_SIZE: f64 = 16.0;

/// About how wide some text is.
pub fn text_width(text: &str) -> f64 {
    0.56 * TEXT_SIZE * text.chars().count() as f64
}

/// As much of a text as fits a width.
pub fn elided(text: &str, width: f64) -> String {
    let room = (width / text_width("n")).max(4.0) as usize;
    if text.chars().count() <= room { text.into() } else { text.chars().take(room - 1).chain(['…']).collect() }
}

impl Sheet<'_> {
    fn letter(&mut self, text: &str, at: Px, face: Face, size: f64, role: Role, align: Align) {
        self.surface.text(text, at, &Lettering { face, size, color: self.color(role), align });
    }

    /// Small upright text: ticks, names and asides.
    pub fn text(&mut self, text: &str, at: Px, role: Role, align: Align) {
        self.letter(text, at, Face::Sans, TEXT_SIZE, role, align);
    }

    /// An entry of a table, as large as its cell allows.
    pub fn entry(&mut self, text: &str, cell: Rect, role: Role) {
        let size = (TEXT_SIZE * cell.width() / (text_width(text) + 8.0)).min(SYMBOL_SIZE - 1.0);
        self.letter(text, cell.middle(), Face::Sans, size, role, Align::Center);
    }

    /// Mathematics, in italics.
    pub fn symbol(&mut self, text: &str, at: Px, role: Role, align: Align) {
        self.letter(text, at, Face::Italic, SYMBOL_SIZE, role, align);
    }

    /// One of f, f̂, f∥ and f⊥, centred on `at`. Fonts place these marks badly on an italic f, so they are drawn.
    pub fn function_name(&mut self, name: Name, [x, y]: Px) {
        let role = name.role();
        let x = if matches!(name, Name::Parallel | Name::Perpendicular) { x - 4.0 } else { x };
        self.letter("f", [x, y], Face::Italic, SYMBOL_SIZE + 1.0, role, Align::Center);
        let strokes: &[&[Px]] = match name {
            Name::Candidate => &[],
            Name::Fit => &[&[[0.0, -9.8], [3.2, -12.6], [5.6, -9.8]]],
            Name::Parallel => &[&[[5.0, 0.0], [5.0, 9.0]], &[[8.0, 0.0], [8.0, 9.0]]],
            Name::Perpendicular => &[&[[8.0, 0.0], [8.0, 8.0]], &[[4.0, 8.0], [12.0, 8.0]]],
        };
        for stroke in strokes {
            self.path(stroke.iter().map(|[dx, dy]| [x + dx, y + dy]), role.pen(1.1));
        }
    }

    /// Pales what is behind a label that must stand among curves.
    pub fn backing(&mut self, center: Px, width: f64) {
        self.fill_rect(Rect::around(center, [width / 2.0 + 3.0, 9.0]), Role::Paper.alpha(0.8));
    }

    /// [`Sheet::text`] among curves, kept inside `within`.
    pub fn tag(&mut self, text: &str, at: Px, within: Rect, role: Role) {
        let half = text_width(text) / 2.0 + 3.0;
        let center = within.inset([9.0, half, 9.0, half]).clamp(at);
        self.backing(center, text_width(text));
        self.text(text, center, role, Align::Center);
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Name {
    Fit,
    Candidate,
    Parallel,
    Perpendicular,
}

impl Name {
    pub fn role(self) -> Role {
        match self {
            Self::Fit => Role::Ink,
            Self::Candidate => Role::Muted,
            Self::Parallel => Role::Parallel,
            Self::Perpendicular => Role::Perpendicular,
        }
    }
}

/// Moves heights apart, as little as it takes, until labels at them cannot overlap or leave the range.
pub fn spread(heights: &mut [f64], gap: f64, [top, bottom]: [f64; 2]) {
    let order = ranking(heights.iter().copied());
    order.iter().fold(top, |least, &i| {
        heights[i] = heights[i].max(least);
        heights[i] + gap
    });
    order.iter().rev().fold(bottom, |most, &i| {
        heights[i] = heights[i].min(most);
        heights[i] - gap
    });
}
