//! A sheet as SVG: for figures that must show without a script, and for export.

use super::palette::{Role, Theme};
use super::sheet::{Scales, Sheet};
use super::surface::{FINE, Plotter, Raster, printable};
use crate::math::notation::escaped;
use plotters_svg::SVGBackend;

/// Turns a raster into a `data:` URL.
pub type Encoder = fn(&Raster) -> String;

/// The attributes that the `<svg>` needs, and its content.
fn drawn(size: [f64; 2], encode: Encoder, draw: &mut dyn FnMut(&mut Sheet)) -> (String, String) {
    let (mut marks, mut images) = (String::new(), String::new());
    let [width, height] = size.map(|side| (side * FINE) as u32);
    let place_raster = |raster: Raster| {
        let (rect, url) = (raster.rect, encode(&raster));
        let [x, y, width, height] = [rect.left, rect.top, rect.width(), rect.height()].map(|px| (px * FINE).round());
        images += &format!(
            r#"<image x="{x}" y="{y}" width="{width}" height="{height}" preserveAspectRatio="none" href="{url}"/>"#
        );
    };
    let backend = SVGBackend::with_string(&mut marks, (width, height));
    let mut plotter = Plotter { backend, place_raster };
    draw(&mut Sheet::new(&mut plotter, size, 1.0, Theme::Light, &mut Scales::default()));
    drop(plotter);
    let marks = marks.split_once('>').map_or("", |(_, body)| body).trim_end().trim_end_matches("</svg>");
    let attributes = format!(r#"viewBox="0 0 {width} {height}" stroke-linejoin="round" stroke-linecap="round""#);
    (attributes, images + &marks.replace(" opacity=\"1\"", ""))
}

/// A file that stands by itself, of this size in CSS pixels, on white.
pub fn file(title: &str, size: [f64; 2], encode: Encoder, mut draw: impl FnMut(&mut Sheet)) -> String {
    let ((attributes, content), [width, height]) = (drawn(size, encode, &mut draw), size);
    let (title, paper) = (escaped(&printable(title)), Role::Paper.hex(Theme::Light));
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" {attributes}><title>{title}</title><rect width="100%" height="100%" fill="{paper}"/>{content}</svg>"#
    )
}

/// A picture for inside a page. Its colours are the page's variables, so it follows the theme.
#[cfg(not(target_arch = "wasm32"))]
pub fn still(size: [f64; 2], mut draw: impl FnMut(&mut Sheet)) -> String {
    let (attributes, content) = drawn(size, png_url, &mut draw);
    let themed = |content: String, role: &Role| {
        content.replace(&format!("=\"{}\"", role.hex(Theme::Light)), &format!("=\"var(--{})\"", role.name()))
    };
    format!("<svg {attributes}>{}</svg>", Role::ALL.iter().fold(content, themed))
}

#[cfg(not(target_arch = "wasm32"))]
fn png_url(Raster { side, rgba, .. }: &Raster) -> String {
    use base64::prelude::{BASE64_STANDARD, Engine};
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, *side as u32, *side as u32);
    encoder.set_color(png::ColorType::Rgba);
    encoder
        .write_header()
        .and_then(|mut writer| writer.write_image_data(rgba))
        .expect("a raster is a square of pixels");
    format!("data:image/png;base64,{}", BASE64_STANDARD.encode(file))
}
