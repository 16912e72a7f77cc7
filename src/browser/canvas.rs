//! A sheet on an HTML canvas, at the screen's own resolution.

use super::brush::{Brush, Memory};
use super::files;
use super::page::{document, window};
use crate::plot::layout::Layout;
use crate::plot::palette::{Role, Theme};
use crate::plot::sheet::{Scales, Sheet};
use crate::plot::surface::{FINE, Plotter, Raster};
use plotters_canvas::CanvasBackend;
use wasm_bindgen::Clamped;
use wasm_bindgen::prelude::*;
use web_sys::{Blob, CanvasRenderingContext2d, HtmlCanvasElement, ImageData, MediaQueryList};

thread_local! {
    /// Rasters pass through a canvas, since only `drawImage` can stretch them. Resizing one is slow, so there is
    /// one for each size.
    static SCRATCH: Memory<usize, CanvasRenderingContext2d> = Memory::default();
    static DARK: Option<MediaQueryList> = window().match_media("(prefers-color-scheme: dark)").unwrap_throw();
}

fn context_at_size(canvas: &HtmlCanvasElement, [width, height]: [u32; 2]) -> CanvasRenderingContext2d {
    if [canvas.width(), canvas.height()] != [width, height] {
        canvas.set_width(width);
        canvas.set_height(height);
    }
    canvas.get_context("2d").unwrap_throw().expect_throw("a 2-D context").unchecked_into()
}

fn new_canvas() -> HtmlCanvasElement {
    document().create_element("canvas").unwrap_throw().unchecked_into()
}

/// Clears the canvas, which is `size` CSS pixels large before it is magnified, and draws on it.
pub fn paint(
    canvas: &HtmlCanvasElement,
    size: [f64; 2],
    magnification: f64,
    scales: &mut Scales,
    mut draw: impl FnMut(&mut Sheet),
) -> Layout {
    let theme =
        if DARK.with(|dark| dark.as_ref().is_some_and(MediaQueryList::matches)) { Theme::Dark } else { Theme::Light };
    paint_as(canvas, size, magnification * window().device_pixel_ratio(), theme, scales, &mut draw)
}

/// Downloads a sheet on white, fine enough for print.
pub fn save_png(name: String, size: [f64; 2], mut draw: impl FnMut(&mut Sheet)) {
    let canvas = new_canvas();
    paint_as(&canvas, size, 3.0, Theme::Light, &mut Scales::default(), &mut |sheet| {
        sheet.fill_rect(sheet.rect.grown(1.0), Role::Paper);
        draw(sheet);
    });
    let save = Closure::once_into_js(move |blob: Blob| files::download_blob(&name, &blob));
    canvas.to_blob(save.unchecked_ref()).unwrap_throw();
}

pub fn png_url(raster: &Raster) -> String {
    holding(raster).to_data_url().unwrap_throw()
}

fn paint_as(
    canvas: &HtmlCanvasElement,
    size: [f64; 2],
    ratio: f64,
    theme: Theme,
    scales: &mut Scales,
    draw: &mut dyn FnMut(&mut Sheet),
) -> Layout {
    let pixels = size.map(|side| (side * ratio).round() as u32);
    if pixels != [canvas.width(), canvas.height()] {
        // Stretched over a box of fractional size, the picture would blur.
        let [width, height] = pixels.map(|side| f64::from(side) / ratio);
        canvas.set_attribute("style", &format!("width: {width}px; height: {height}px")).unwrap_throw();
    }
    let context = context_at_size(canvas, pixels);
    context.set_transform(ratio / FINE, 0.0, 0.0, ratio / FINE, 0.0, 0.0).unwrap_throw();
    context.clear_rect(0.0, 0.0, (size[0] + 1.0) * FINE, (size[1] + 1.0) * FINE);
    context.set_line_join("round");
    context.set_line_cap("round");

    let backend = CanvasBackend::with_canvas_object(canvas.clone()).expect_throw("a 2-D context");
    let plotter = Plotter { backend, place_raster: |raster| place(&context, &raster) };
    let mut surface = Brush::new(plotter, &context);
    let mut sheet = Sheet::new(&mut surface, size, ratio, theme, scales);
    draw(&mut sheet);
    sheet.layout
}

/// A canvas with the raster on it.
fn holding(Raster { side, rgba, .. }: &Raster) -> HtmlCanvasElement {
    let image = ImageData::new_with_u8_clamped_array(Clamped(rgba), *side as u32).unwrap_throw();
    let scratch = SCRATCH.with(|kept| kept.get(*side, || context_at_size(&new_canvas(), [*side as u32; 2])));
    scratch.put_image_data(&image, 0.0, 0.0).unwrap_throw();
    scratch.canvas().unwrap_throw()
}

fn place(context: &CanvasRenderingContext2d, raster: &Raster) {
    let rect = raster.rect;
    let [x, y, width, height] = [rect.left, rect.top, rect.width(), rect.height()].map(|px| px * FINE);
    context.draw_image_with_html_canvas_element_and_dw_and_dh(&holding(raster), x, y, width, height).unwrap_throw();
}
