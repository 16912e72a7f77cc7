//! Marks on a canvas. plotters-canvas spells out a colour and a font for each, which costs more than drawing a small
//! one. So it draws the curves, and the rest goes straight to the canvas, which is told only what has changed.

use crate::plot::frame::{Px, Rect};
use crate::plot::surface::{FINE, Face, Lettering, Raster, Surface, fine, printable};
use js_sys::Float64Array;
use plotters::style::{RGBAColor, text_anchor::HPos};
use std::cell::RefCell;
use wasm_bindgen::prelude::*;
use web_sys::CanvasRenderingContext2d;

#[wasm_bindgen]
extern "C" {
    /// A context, with setters that take a string which the browser has already.
    type Styled;
    #[wasm_bindgen(method, setter = fillStyle)]
    fn set_fill(this: &Styled, name: &JsValue);
    #[wasm_bindgen(method, setter = strokeStyle)]
    fn set_stroke(this: &Styled, name: &JsValue);
}

type Rgb = [u8; 3];

thread_local! {
    static COLOR_NAMES: Memory<Rgb, JsValue> = Memory::default();
}

/// A few things that are slow to make, by their keys.
pub struct Memory<K, V>(RefCell<Vec<(K, V)>>);

impl<K, V> Default for Memory<K, V> {
    fn default() -> Self {
        Self(RefCell::default())
    }
}

impl<K: PartialEq, V: Clone> Memory<K, V> {
    pub fn get(&self, key: K, make: impl FnOnce() -> V) -> V {
        let mut kept = self.0.borrow_mut();
        match kept.iter().find(|(known, _)| *known == key) {
            Some((_, value)) => value.clone(),
            None => kept.push_mut((key, make())).1.clone(),
        }
    }
}

pub struct Brush<'a, P> {
    plotter: P,
    context: &'a CanvasRenderingContext2d,
    /// The context's settings, where they are known.
    fill: Option<Rgb>,
    stroke: Option<Rgb>,
    width: Option<f64>,
    opacity: Option<f64>,
    font: Option<(Face, f64)>,
    align: Option<&'static str>,
}

/// Records a setting, and says whether that changed it.
fn changed<T: Copy + PartialEq>(known: &mut Option<T>, wanted: T) -> bool {
    known.replace(wanted) != Some(wanted)
}

fn name(rgb @ [red, green, blue]: Rgb) -> JsValue {
    COLOR_NAMES.with(|names| names.get(rgb, || format!("rgb({red} {green} {blue})").into()))
}

fn units(px: &Px) -> Px {
    let (x, y) = fine(px);
    [x.into(), y.into()]
}

impl<'a, P> Brush<'a, P> {
    pub fn new(plotter: P, context: &'a CanvasRenderingContext2d) -> Self {
        context.set_text_baseline("middle");
        Self { plotter, context, fill: None, stroke: None, width: None, opacity: None, font: None, align: None }
    }

    fn with_opacity(&mut self, opacity: f64) -> &'a CanvasRenderingContext2d {
        if changed(&mut self.opacity, opacity) {
            self.context.set_global_alpha(opacity);
        }
        self.context
    }

    fn filling(&mut self, RGBAColor(red, green, blue, opacity): RGBAColor) -> &'a CanvasRenderingContext2d {
        if changed(&mut self.fill, [red, green, blue]) {
            self.context.unchecked_ref::<Styled>().set_fill(&name([red, green, blue]));
        }
        self.with_opacity(opacity)
    }

    fn stroking(
        &mut self,
        RGBAColor(red, green, blue, opacity): RGBAColor,
        width: f64,
    ) -> &'a CanvasRenderingContext2d {
        if changed(&mut self.stroke, [red, green, blue]) {
            self.context.unchecked_ref::<Styled>().set_stroke(&name([red, green, blue]));
        }
        if changed(&mut self.width, width) {
            self.context.set_line_width(width * FINE);
        }
        self.with_opacity(opacity)
    }

    fn trace(&self, points: &[Px]) {
        self.context.begin_path();
        for point in points {
            let [x, y] = units(point);
            self.context.line_to(x, y);
        }
    }

    fn set_dash(&self, pattern: &[f64]) {
        self.context.set_line_dash(&Float64Array::from(pattern)).unwrap_throw();
    }
}

impl<P: Surface> Surface for Brush<'_, P> {
    fn path(&mut self, points: &[Px], color: RGBAColor, width: f64, dash: Option<[f64; 2]>) {
        // plotters would draw each dash by itself.
        dash.inspect(|pattern| self.set_dash(&pattern.map(|length| length * FINE)));
        if points.len() == 2 {
            self.trace(points);
            self.stroking(color, width).stroke();
        } else {
            // A whole number is much quicker to spell out than an opacity.
            self.with_opacity(color.3);
            self.plotter.path(points, RGBAColor(color.0, color.1, color.2, 1.0), width, None);
            (self.stroke, self.width) = (None, None);
        }
        dash.inspect(|_| self.set_dash(&[]));
    }

    fn polygon(&mut self, points: &[Px], color: RGBAColor) {
        self.trace(points);
        self.filling(color).fill();
    }

    fn rect(&mut self, rect: Rect, color: RGBAColor) {
        let ([left, top], [right, bottom]) = (units(&[rect.left, rect.top]), units(&[rect.right, rect.bottom]));
        self.filling(color).fill_rect(left, top, right - left, bottom - top);
    }

    fn circle(&mut self, center: Px, radius: f64, color: RGBAColor, width: Option<f64>) {
        let [x, y] = units(&center);
        self.context.begin_path();
        let _ = self.context.arc(x, y, radius * FINE, 0.0, std::f64::consts::TAU);
        match width {
            Some(width) => self.stroking(color, width).stroke(),
            None => self.filling(color).fill(),
        }
    }

    fn text(&mut self, text: &str, at: Px, &Lettering { face, size, color, align }: &Lettering) {
        if changed(&mut self.font, (face, size)) {
            self.context.set_font(&format!("{} {}px {}", face.slant().as_str(), (size * FINE) as u32, face.families()));
        }
        let align = match align {
            HPos::Left => "start",
            HPos::Center => "center",
            HPos::Right => "end",
        };
        if changed(&mut self.align, align) {
            self.context.set_text_align(align);
        }
        let [x, y] = units(&at);
        let _ = self.filling(color).fill_text(&printable(text), x, y);
    }

    fn raster(&mut self, raster: Raster) {
        self.with_opacity(1.0);
        self.plotter.raster(raster);
    }
}
