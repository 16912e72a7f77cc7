//! The one wrapper around a plotters backend. plotters counts in whole units, so it is given a grid much finer
//! than a pixel, and the backend's owner scales that down.

use super::frame::{Px, Rect};
use plotters::element::{Circle, DashedPathElement, Drawable, PathElement, Polygon};
use plotters::style::text_anchor::{HPos, Pos, VPos};
use plotters::style::{Color, FontDesc, FontFamily, FontStyle, RGBAColor};
use plotters_backend::{BackendCoord, DrawingBackend};

/// Backend units in one CSS pixel.
pub const FINE: f64 = 16.0;

/// A square of RGBA pixels, row by row from the top, to be stretched smoothly over a rectangle.
pub struct Raster {
    pub side: usize,
    pub rgba: Vec<u8>,
    pub rect: Rect,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Face {
    Sans,
    /// For symbols.
    Italic,
}

impl Face {
    pub fn families(self) -> &'static str {
        match self {
            Self::Sans => "'Course Sans', 'Course Math', sans-serif",
            Self::Italic => "'Course Serif', 'Course Math', serif",
        }
    }

    pub fn slant(self) -> FontStyle {
        if self == Self::Italic { FontStyle::Italic } else { FontStyle::Normal }
    }
}

pub struct Lettering {
    pub face: Face,
    pub size: f64,
    pub color: RGBAColor,
    pub align: HPos,
}

/// What a sheet needs of a backend, without its type.
pub trait Surface {
    fn path(&mut self, points: &[Px], color: RGBAColor, width: f64, dash: Option<[f64; 2]>);
    fn polygon(&mut self, points: &[Px], color: RGBAColor);
    fn rect(&mut self, rect: Rect, color: RGBAColor) {
        self.polygon(&rect.corners(), color);
    }
    /// A disc, or a ring if it has a line width.
    fn circle(&mut self, center: Px, radius: f64, color: RGBAColor, width: Option<f64>);
    /// Text whose middle is at the height of `at`.
    fn text(&mut self, text: &str, at: Px, lettering: &Lettering);
    fn raster(&mut self, raster: Raster);
}

/// A surface that shows nothing, for finding out where a drawing would put things.
impl Surface for () {
    fn path(&mut self, _: &[Px], _: RGBAColor, _: f64, _: Option<[f64; 2]>) {}
    fn polygon(&mut self, _: &[Px], _: RGBAColor) {}
    fn circle(&mut self, _: Px, _: f64, _: RGBAColor, _: Option<f64>) {}
    fn text(&mut self, _: &str, _: Px, _: &Lettering) {}
    fn raster(&mut self, _: Raster) {}
}

pub struct Plotter<B, R> {
    pub backend: B,
    /// plotters would send an image one pixel at a time, so the backend's owner places it.
    pub place_raster: R,
}

#[inline(always)]
pub fn fine(px: &Px) -> BackendCoord {
    // While a scale is held, a mark can be far off the sheet.
    let unit = |v: f64| (v.clamp(-1e5, 1e5) * FINE + 0.5).floor() as i32;
    (unit(px[0]), unit(px[1]))
}

/// Text without the characters that XML forbids.
pub fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ")
}

fn length(px: f64) -> u32 {
    (px * FINE).round() as u32
}

impl<B: DrawingBackend, R> Plotter<B, R> {
    /// A mark that fails to draw leaves a gap in one frame, and there is nothing better to do about it.
    fn draw(&mut self, element: impl Drawable<B>, points: &[Px]) {
        let _ = element.draw(points.iter().map(fine), &mut self.backend, (0, 0));
    }
}

impl<B: DrawingBackend, R: FnMut(Raster)> Surface for Plotter<B, R> {
    fn path(&mut self, points: &[Px], color: RGBAColor, width: f64, dash: Option<[f64; 2]>) {
        let (style, none) = (color.stroke_width(length(width)), [(0, 0); 0]);
        match dash {
            Some([on, off]) => self.draw(DashedPathElement::new(none, length(on), length(off), style), points),
            None => self.draw(PathElement::new(none, style), points),
        }
    }

    fn polygon(&mut self, points: &[Px], color: RGBAColor) {
        self.draw(Polygon::new([(0, 0); 0], color.filled()), points);
    }

    fn circle(&mut self, center: Px, radius: f64, color: RGBAColor, width: Option<f64>) {
        let style = width.map_or(color.filled(), |width| color.stroke_width(length(width)));
        self.draw(Circle::new((0, 0), length(radius), style), &[center]);
    }

    fn text(&mut self, text: &str, at: Px, lettering: &Lettering) {
        // plotters-svg divides a font's size by this.
        const SHRINKAGE: f64 = 1.24;
        let Lettering { face, size, .. } = *lettering;
        let font = FontDesc::new(FontFamily::Name(face.families()), size * FINE * SHRINKAGE, face.slant());
        let style = font.color(&lettering.color).pos(Pos::new(lettering.align, VPos::Center));
        let _ = self.backend.draw_text(&printable(text), &style, fine(&at));
    }

    fn raster(&mut self, raster: Raster) {
        (self.place_raster)(raster);
    }
}
