//! The Gram matrix and its spectrum: the test of a would-be kernel.

use super::prelude::*;
use super::refutation;
use crate::math::definite::{Witness, on_sum_zero, round_off};
use crate::math::eigen::Eigen;
use crate::math::shape::Field;
use crate::plot::field::ColorScale;
use settings::SUM_ZERO;

pub const ABOUT: About = About {
    controls: |scene| {
        if scene.kernel.has_formula() || SUM_ZERO.is_on(scene) { vec![SUM_ZERO.control(scene)] } else { vec![] }
    },
    ..About::apart("Gram matrix", "Gram")
};

/// A larger matrix has more rows than the picture has pixels.
const MOST_POINTS: usize = 200;

#[derive(Serialize, Deserialize)]
pub struct Gram {
    /// The point in each row: by class, and then from left to right.
    order: Vec<usize>,
    entries: Vec<f64>,
    spectrum: Vec<f64>,
    round_off: f64,
    witness: Option<Witness>,
}

impl Gram {
    pub fn compute(_: &mut Engine, scene: &Scene) -> Result<Self, Problem> {
        needs(scene.len() > usize::from(SUM_ZERO.is_on(scene)), "another point")?;
        let stride = scene.len().div_ceil(MOST_POINTS);
        let shown: Vec<usize> = (scene.selected % stride..scene.len()).step_by(stride).collect();
        let (classes, rising) = (scene.has_classes(), sorted(&shown, |i| scene.x[i].at[0]));
        let order = sorted(&rising, |i| (classes && scene.y[i] < 0.0).into());
        let points = scene.inputs().select(&order);
        let gram = scene.kernel.untested_gram(&points)?;
        let Eigen { values, vectors } =
            if SUM_ZERO.is_on(scene) { on_sum_zero(&gram)? } else { Eigen::all(gram.clone())? };
        let witness = Witness::new(&gram, &points, vectors.column(values.len() - 1).into());
        Ok(Self {
            order,
            spectrum: values.data.into(),
            round_off: round_off(&gram),
            entries: gram.data.into(),
            witness,
        })
    }

    fn draw_matrix(&self, scene: &Scene, sheet: &mut Sheet, rect: Rect) {
        let n = self.order.len();
        let rect = rect.inset([22.0, if self.witness.is_some() { 62.0 } else { 8.0 }, 8.0, 34.0]);
        let side = rect.square().width();
        let (rect, cell) = (
            Rect::around(rect.middle(), [if n <= 8 { rect.width().min(1.5 * side) } else { side } / 2.0, side / 2.0]),
            [n, n],
        );
        let scale = ColorScale {
            depth: if n <= 24 { 0.45 } else { 0.85 },
            ..ColorScale::about_zero(sheet.steady(FIRST_SLOT, largest(self.entries.iter().copied())))
        };
        let roomy = rect.width() / n as f64 >= 30.0 && rect.height() / n as f64 >= 15.0;
        if n <= 24 {
            for (index, &value) in self.entries.iter().enumerate() {
                sheet.fill_rect(rect.cell(cell, index).grown(-0.5), scale.paint(value));
                if roomy {
                    let text = if scale.reach < 1e4 && scale.reach > 0.05 {
                        brief(fixed(value, 2).replace('−', "-").parse().unwrap_or(value), 3)
                    } else {
                        brief(value, 2)
                    };
                    sheet.text(&text, rect.cell(cell, index).middle(), Role::Ink, Align::Center);
                }
            }
        } else {
            let values = self.entries.rchunks(n).flatten().map(|&value| (value / scale.reach) as f32).collect();
            sheet.heat(rect, &Shape::Field(Field { side: n, values }), ColorScale { reach: 1.0, ..scale });
        }
        sheet.outline(rect, Role::Grid.pen(1.0));
        for (rank, &i) in self.order.iter().enumerate() {
            let (row, column) = (rect.cell([1, n], rank), rect.cell([n, 1], rank));
            sheet.layout.proxies.push((row, i));
            if roomy || i == scene.selected {
                let (name, role) =
                    (format!("x{}", subscript(i + 1)), if i == scene.selected { Role::Ink } else { Role::Muted });
                sheet.symbol(&name, [rect.left - 5.0, row.middle()[1]], role, Align::Right);
                sheet.symbol(&name, [column.middle()[0], rect.top - 11.0], role, Align::Center);
            }
            if i == scene.selected {
                sheet.outline(row, Role::Ink.pen(1.25));
            }
        }
        let Some(Witness { weights, .. }) = &self.witness else { return };
        let column = Rect { left: rect.right + 12.0, right: rect.right + 54.0, ..rect };
        let scale = ColorScale { depth: 0.45, ..ColorScale::about_zero(largest(weights.iter().copied())) };
        sheet.symbol("c", [column.middle()[0], rect.top - 11.0], Role::Ink, Align::Center);
        for (rank, &c) in weights.iter().enumerate() {
            sheet.fill_rect(column.cell([1, n], rank), scale.paint(c));
            if roomy {
                sheet.text(&fixed(c, 2), column.cell([1, n], rank).middle(), Role::Ink, Align::Center);
            }
        }
    }

    /// On a linear axis, where a sign shows, unless a long positive spectrum needs a logarithmic one.
    fn draw_spectrum(&self, sheet: &mut Sheet, rect: Rect) {
        let (rect, n) = (rect.inset([24.0, 16.0, 22.0, 46.0]), self.spectrum.len());
        let logarithmic = self.witness.is_none() && n > 12;
        let heights: Vec<f64> = self
            .spectrum
            .iter()
            .map(|&value| if logarithmic { value.max(self.round_off).log10() } else { value })
            .collect();
        let (first, last) = (heights[0], heights[n - 1]);
        let size = first.abs().max(last.abs()).max(1e-100);
        let wanted = if logarithmic {
            [last.min(first - 2.0).floor(), first.ceil()]
        } else {
            [last.min(0.0) - 0.18 * size, first.max(0.0) + 0.18 * size]
        };
        let slot = FIRST_SLOT + 1 + 2 * usize::from(logarithmic);
        let frame = Frame::new(rect, [[0.3, n as f64 + 0.7], [0, 1].map(|end| sheet.steady(slot + end, wanted[end]))]);
        if logarithmic {
            sheet.decade_ticks(&frame)
        } else {
            sheet.y_ticks(&frame, true)
        }
        sheet.y_name(&frame, AxisName::Words("eigenvalues"));
        let (base, width) = (if logarithmic { frame.y[0] } else { 0.0 }, (0.65 * rect.width() / n as f64).min(26.0));
        for (j, (&height, &value)) in heights.iter().zip(&self.spectrum).enumerate() {
            let (x, role) = (frame.across(j as f64 + 1.0), if value < 0.0 { Role::Negative } else { Role::Ink });
            if value.abs() <= self.round_off {
                sheet.ring(
                    [x, frame.up(base) - if logarithmic { 3.0 } else { 0.0 }],
                    (width / 2.0).clamp(0.7, 3.0),
                    Role::Muted.pen(1.0),
                );
                continue;
            }
            sheet.bar(&frame.raised(base), x, width, height - base, role);
            if rect.width() / n as f64 >= 42.0 {
                sheet.text(
                    &brief(value, 3),
                    rect.clamp([x, frame.up(height) - 9f64.copysign(value)]),
                    role,
                    Align::Center,
                );
            }
        }
        if self.spectrum.iter().any(|value| value.abs() <= self.round_off) {
            sheet.text("rings: zero to round-off", [rect.right, rect.bottom + 11.0], Role::Muted, Align::Right);
        }
    }
}

impl View for Gram {
    fn draw(&self, scene: &Scene, sheet: &mut Sheet) {
        if settings::PLAIN.is_on(scene) {
            return self.draw_matrix(scene, sheet, sheet.rect);
        }
        let [matrix, spectrum] = sheet.rect.divided([1.1, 1.0]);
        self.draw_matrix(scene, sheet, matrix);
        self.draw_spectrum(sheet, spectrum);
    }

    fn readout(&self, scene: &Scene) -> Readout {
        if settings::PLAIN.is_on(scene) {
            return Readout::new("Each entry is the similarity of two examples.", []);
        }
        let using = if self.order.len() < scene.len() {
            format!("Using {} of {} points. ", self.order.len(), count(scene.len()))
        } else {
            String::new()
        };
        let among = if SUM_ZERO.is_on(scene) { " with sum zero" } else { "" };
        let verdict = match self.witness {
            Some(_) if scene.kernel.is_conditional() => {
                "Indefinite: a spline is a kernel only with its linear part projected out.".into()
            }
            Some(_) => format!("{{negative Refuted.}} One c{among} that makes cᵀKc negative is a proof."),
            None if scene.kernel.has_formula() => {
                format!("No c{among} makes cᵀKc negative here. That is evidence, not proof: other points might.")
            }
            None => "Each entry is the kernel at two points. No eigenvalue is negative.".into(),
        };
        let smallest = self.spectrum[self.spectrum.len() - 1];
        let passed = match smallest.abs() > self.round_off {
            true => math![words("smallest eigenvalue "), smallest],
            false => words("smallest eigenvalue 0, to round-off"),
        };
        Readout::new(using + &verdict, self.witness.as_ref().map_or(vec![passed], refutation::equations))
    }
}
