//! A candidate f split into f∥, in the span of the data's sections, and f⊥, which the data cannot see.

use super::prelude::*;
use crate::math::notation::{classed, part_of};
use crate::plot::field::ColorScale;
use crate::plot::label::spread;
use crate::plot::layout::{Area, Grip};
use crate::plot::stage::{color_scale, point_radius};
use crate::scene::figure;
use crate::scene::settings::{HANDLE, PERPENDICULAR, SITES, SKETCH, STAGE};
use control::{Kind, Scale, Slider};
use std::sync::Arc;

pub const ABOUT: About = About { controls, ..About::apart("Orthogonal projection", "Projection") };

fn controls(scene: &Scene) -> Vec<Control> {
    let mut controls = vec![figure::remove_perpendicular(scene)];
    if scene.len() > scene.fewest_sites() {
        controls.push(SITES.count_control(scene, scene.fewest_sites(), scene.len()));
    }
    if scene.dimension == 1 {
        controls.push(SKETCH.control(scene));
    } else {
        let height = Slider::new(Scale::Linear, scene.window.y);
        controls.push(Control::new(
            "Height",
            Kind::Slider(height),
            scene.candidate.y[handle(scene)],
            |scene, value| {
                scene.set_handle_value(handle(scene), value);
            },
        ));
    }
    controls
}

fn is_shown(scene: &Scene, name: Name) -> bool {
    STAGE.whole(scene)
        >= [Name::Candidate, Name::Parallel, Name::Perpendicular].iter().position(|&other| other == name).unwrap_or(0)
}

fn handle(scene: &Scene) -> usize {
    HANDLE.whole(scene).min(scene.candidate.y.len() - 1)
}

/// With t the amount of f⊥, what is shown as f is f∥ + t f⊥.
#[derive(Serialize, Deserialize)]
pub struct Projection {
    sites: Vec<usize>,
    /// The sites whose sections were projected onto, each with the computed value of t f⊥ there.
    pins: Vec<(usize, f64)>,
    exact: bool,
    complete: bool,
    /// The candidate that the handles shape, at t = 1.
    shaped: Shape,
    whole: Shape,
    parallel: Shape,
    perpendicular: Shape,
    parallel_squared: f64,
    /// At t = 1.
    perpendicular_squared: f64,
    /// The loss at the pinned sites, at t = 1 and now, each from its own function's values.
    losses: [f64; 2],
}

impl Projection {
    pub fn compute(engine: &mut Engine, scene: &Scene) -> Result<Self, Problem> {
        let (split, amount) = (engine.split(scene)?, PERPENDICULAR.get(scene));
        let (whole, parts) = (split.with_amount(amount), &split.parts);
        let perpendicular = parts.perpendicular.times(amount);
        let at_pins = perpendicular.at(&scene.kernel, &split.inputs.select(&parts.kept));
        let mut shape = |f: &Expansion| engine.shape(scene, f);
        Ok(Self {
            pins: split.pinned.iter().copied().zip(at_pins.iter().copied()).collect(),
            losses: [&split.f, &whole].map(|f| split.loss(scene, f)),
            shaped: shape(&split.with_amount(1.0)),
            whole: shape(&whole),
            parallel: shape(&split.with_amount(0.0)),
            perpendicular: shape(&perpendicular),
            exact: parts.exact,
            complete: parts.complete,
            parallel_squared: parts.parallel_squared,
            perpendicular_squared: parts.perpendicular_squared,
            sites: split.sites.clone(),
        })
    }

    /// The data: the sites in full, and the rest faint.
    fn draw_data(&self, scene: &Scene, sheet: &mut Sheet, frame: &Frame) {
        let radius = point_radius(frame, self.sites.len()).clamp(2.0, 3.5);
        for i in (0..scene.len()).step_by(scene.len().div_ceil(300)) {
            if let Some(at) = frame.visible(scene.place_of(i)).filter(|_| !self.sites.contains(&i)) {
                sheet.fill_rect(Rect::around(at, [0.9; 2]), Role::Muted.alpha(0.4));
            }
        }
        for &i in &self.sites {
            if let Some(at) = frame.visible(scene.place_of(i)) {
                sheet.point(scene, at, scene.y[i], radius, false);
            }
        }
        sheet.selected_point(frame, scene, radius, Role::Ink);
        sheet.layout.only = Some(self.sites.clone());
    }

    fn draw_handles(&self, scene: &Scene, sheet: &mut Sheet, frame: &Frame) {
        for (k, (x, y)) in scene.candidate.iter().enumerate() {
            let role = if scene.dimension == 2 && k == handle(scene) { Role::Ink } else { Role::Muted };
            if scene.dimension == 1 && frame.visible([x[0], frame.y[0]]).is_some() {
                // A space of low dimension may hold no function through every handle.
                sheet.curve(
                    frame,
                    &[[x[0], y], [x[0], height_at(self.shaped.curve(), x[0])]],
                    Role::Muted.pen(1.0).dotted(),
                );
            }
            let name = format!("Handle {} of the candidate f", k + 1);
            let grip =
                sheet.handle(frame, scene.place((x, y)), role, name, move |scene, place| scene.move_handle(k, place));
            if scene.dimension == 2 {
                grip.touch = Arc::new(move |scene| HANDLE.set(scene, k as f64));
            }
        }
    }

    fn draw_on_line(&self, scene: &Scene, sheet: &mut Sheet, rect: Rect) {
        let frame = sheet.stage(rect, scene);
        // f⊥ lives about zero. If that is out of sight, it is given a zero line of its own on the same scale.
        let own = if frame.shows_level(0.0) { frame } else { frame.raised(along(frame.y, 0.3)) };
        if own != frame {
            sheet.level(&own, 0.0, Role::Perpendicular.alpha(0.45).pen(1.0));
            sheet.text("0", [own.rect.left + 3.0, own.up(0.0) - 8.0], Role::Perpendicular, Align::Left);
        }
        for &(i, _) in self.pins.iter().filter(|_| self.pins.len() <= 30) {
            sheet.upright(&frame, scene.x[i].at[0], Role::Grid.pen(1.0));
        }
        if SKETCH.is_on(scene) {
            sheet.curve(&frame, &scene.stroke, Role::Muted.alpha(0.2).pen(6.0));
        }
        if self.shaped != self.whole {
            sheet.curve(&frame, self.shaped.curve(), Role::Rule.pen(1.25).dotted());
        }
        let curves = [
            (Name::Parallel, &self.parallel, frame),
            (Name::Candidate, &self.whole, frame),
            (Name::Perpendicular, &self.perpendicular, own),
        ];
        let mut ends = curves.map(|(_, shape, frame)| frame.up(height_at(shape.curve(), frame.x[1])));
        spread(&mut ends, 21.0, [frame.rect.top, frame.rect.bottom - 10.0]);
        for ((name, shape, frame), end) in curves.into_iter().zip(ends).filter(|((name, ..), _)| is_shown(scene, *name))
        {
            sheet.curve(
                &frame,
                shape.curve(),
                if name == Name::Candidate { name.role().pen(1.6).dashed() } else { name.role().pen(2.25) },
            );
            if !settings::PLAIN.is_on(scene) {
                sheet.function_name(name, [frame.rect.right + 14.0, end]);
            }
        }
        if is_shown(scene, Name::Perpendicular) {
            self.draw_pins(scene, sheet, &own);
        }
        self.draw_data(scene, sheet, &frame);
        if !SKETCH.is_on(scene) {
            return self.draw_handles(scene, sheet, &frame);
        }
        let pencil = frame.rect.clamp(frame.px(scene.stroke.last().copied().unwrap_or([frame.x[0], 0.0])));
        let grip = Grip::new("Pencil", pencil, frame.rect, move |scene, px| scene.sketch_to(frame.place(px)));
        sheet.layout.grips.push(Grip { area: Area::Tool, touch: Arc::new(|scene| scene.stroke.clear()), ..grip });
    }

    fn draw_pins(&self, scene: &Scene, sheet: &mut Sheet, frame: &Frame) {
        let radius = if self.pins.len() > 30 { 1.75 } else { 3.0 };
        for at in self.pins.iter().filter_map(|&(i, value)| frame.visible(scene.place((scene.x[i].at, value)))) {
            sheet.hollow(at, radius, Role::Perpendicular.pen(1.4));
        }
    }

    fn draw_in_plane(&self, scene: &Scene, sheet: &mut Sheet, rect: Rect) {
        let rect = rect.inset([22.0, 0.0, 4.0, 8.0]);
        let fields = [
            (Name::Candidate, &self.whole),
            (Name::Parallel, &self.parallel),
            (Name::Perpendicular, &self.perpendicular),
        ];
        for (column, (name, shape)) in fields.into_iter().enumerate().filter(|(_, (name, _))| is_shown(scene, *name)) {
            let cell = rect.cell([3, 1], column);
            let frame = Frame::new(cell.inset([0.0, 7.0, 0.0, 7.0]).square(), scene.window.axes());
            let scale = ColorScale { depth: 0.8, ..color_scale(scene) };
            sheet.heat(
                frame.rect,
                shape,
                if name == Name::Perpendicular { ColorScale { middle: 0.0, ..scale } } else { scale },
            );
            // The zero lines of a field that is only round-off would be noise.
            if shape.height() > 1e-4 * scale.reach {
                sheet.contour(frame.rect, shape, 0.0, name.role().pen(1.4));
            }
            sheet.outline(frame.rect, name.role().pen(1.0));
            sheet.function_name(name, [frame.rect.middle()[0], frame.rect.top - 13.0]);
            if column > 0 {
                sheet.text(["=", "+"][column - 1], [cell.left, frame.rect.middle()[1]], Role::Ink, Align::Center);
            }
            sheet.layout.stages.push(frame);
            if name == Name::Perpendicular {
                self.draw_pins(scene, sheet, &frame)
            } else {
                self.draw_data(scene, sheet, &frame)
            }
            if name == Name::Candidate {
                self.draw_handles(scene, sheet, &frame);
            }
        }
    }

    /// The right triangle with legs ‖f∥‖ and ‖f⊥‖, on one scale.
    fn draw_triangle(&self, scene: &Scene, sheet: &mut Sheet, rect: Rect) {
        let (rect, amount) = (rect.inset([20.0, 30.0, 30.0, 12.0]), PERPENDICULAR.get(scene).abs());
        let (base, full) = (self.parallel_squared.sqrt(), self.perpendicular_squared.sqrt());
        let fitting = (rect.width() / base).min(rect.height() / (full * amount.max(1.0))).min(1e300);
        let scale = sheet.steady(FIRST_SLOT, 0.94 * fitting).min(fitting);
        let floor = rect.middle()[1] + (scale * full * amount.max(1.0) / 2.0).max(12.0);
        let [left, right] = [-0.5, 0.5].map(|side| rect.middle()[0] + side * scale * base);
        let (origin, foot, tip) = ([left, floor], [right, floor], [right, floor - scale * full * amount]);
        if amount != 1.0 {
            sheet.path([origin, [right, floor - scale * full], foot], Role::Rule.pen(1.0).dotted());
        }
        let corner = 7f64.min(floor - tip[1]).min(right - left);
        sheet.path(
            [[right - corner, floor], [right - corner, floor - corner], [right, floor - corner]],
            Role::Muted.pen(1.0),
        );
        sheet.path([origin, foot], Role::Parallel.pen(2.75));
        sheet.path([foot, tip], Role::Perpendicular.pen(2.75));
        sheet.path([origin, tip], Role::Muted.pen(1.6).dashed());
        if settings::PLAIN.is_on(scene) {
            sheet.text("bumps", [(left + right) / 2.0, floor + 12.0], Role::Parallel, Align::Center);
            return sheet.text("rest", [right + 5.0, (floor + tip[1]) / 2.0], Role::Perpendicular, Align::Left);
        }
        sheet.function_name(Name::Parallel, [(left + right) / 2.0, floor + 14.0]);
        sheet.function_name(Name::Perpendicular, [right + 15.0, (floor + tip[1]) / 2.0]);
        sheet.function_name(Name::Candidate, [(left + right) / 2.0 - 9.0, (floor + tip[1]) / 2.0 - 13.0]);
    }

    fn notice(&self, scene: &Scene) -> String {
        let (m, n) = (self.sites.len(), scene.len());
        let using = if m < n { format!("Using {m} of {} points. ", count(n)) } else { String::new() };
        if settings::PLAIN.is_on(scene) {
            format!(
                "{using}Any grey curve is {{parallel bumps at the examples}} plus {{perpendicular a rest}} that is zero at each."
            )
        } else if self.complete {
            format!("{using}Their sections span this kernel’s whole space, so {{perpendicular f⊥}} is zero.")
        } else if !self.exact {
            format!("{using}Only the {} pinned sections are independent in double precision.", self.pins.len())
        } else if SKETCH.is_on(scene) && scene.dimension == 1 {
            format!("{using}Draw across the plot. f is a member of the space that follows your stroke.")
        } else if m < n {
            format!("{using}They cannot see {{perpendicular f⊥}}: it is zero at each.")
        } else {
            "Shape any f by its rings. The data cannot see {perpendicular f⊥}: it is zero at each point.".into()
        }
    }
}

impl View for Projection {
    fn draw(&self, scene: &Scene, sheet: &mut Sheet) {
        let whole = sheet.rect;
        let (plots, triangle) = match whole.width() > if scene.dimension == 1 { 1.1 } else { 2.0 } * whole.height() {
            true => whole.split_across(if scene.dimension == 1 { 0.72 } else { 0.76 } * whole.width()),
            false if scene.dimension == 1 => whole.split_down(0.68 * whole.height()),
            false => whole.split_down((whole.width() / 3.0 + 24.0).min(0.62 * whole.height())),
        };
        if scene.dimension == 1 {
            self.draw_on_line(scene, sheet, plots)
        } else {
            self.draw_in_plane(scene, sheet, plots)
        }
        if STAGE.whole(scene) == 3 {
            self.draw_triangle(scene, sheet, triangle);
        }
    }

    fn readout(&self, scene: &Scene) -> Readout {
        let amount = PERPENDICULAR.get(scene);
        let perpendicular = amount * amount * self.perpendicular_squared;
        let (total, shaped) =
            (self.parallel_squared + perpendicular, self.parallel_squared + self.perpendicular_squared);
        let part = |role, bound: &str, value| {
            let number = numeral(&part_of(total, value));
            colored(role, if self.exact { number } else { math!["(", words(bound), number, ")"] })
        };
        let pythagoras = math![
            norm_squared("f"),
            "=",
            part(Role::Parallel, "≥ ", self.parallel_squared),
            "+",
            part(Role::Perpendicular, "≤ ", perpendicular),
            "=",
            total
        ];
        let change = |name: &str, [before, after]: [f64; 2]| -> Math {
            // The candidate only nearly meets its handles, so a loss this small is not worth its digits.
            let written = |value: f64| {
                if value < 1e-7 * scene.window.height().powi(2) && name == "loss " {
                    words("≈ 0")
                } else {
                    value.into()
                }
            };
            let arrow = if amount == 1.0 { math![] } else { math![written(before), "→"] };
            math![words(name), arrow, written(after)]
        };
        let penalties = [shaped, total].map(|norm| scene.weights().norm * norm);
        let score = classed(
            "aside",
            math![change("loss ", self.losses), words("   "), colored(Role::Penalty, change("penalty ", penalties))],
        );
        let equations = match settings::PLAIN.is_on(scene) {
            true => vec![math![
                words("size "),
                total,
                "=",
                part(Role::Parallel, "≥ ", self.parallel_squared),
                "+",
                part(Role::Perpendicular, "≤ ", perpendicular)
            ]],
            false if STAGE.whole(scene) < 3 => vec![score],
            false => vec![pythagoras, score],
        };
        Readout { notice: self.notice(scene), equations }
    }
}
