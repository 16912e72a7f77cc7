//! What pressing, moving and releasing pointers does to the scene.

use super::session::{Session, Tool};
use crate::math::notation::count;
use crate::math::order::sorted;
use crate::math::points::{Point, along, distance};
use crate::plot::frame::{Frame, Px};
use crate::plot::layout::{Area, Grip, Hit, Layout, REACH};
use crate::scene::{MAX_POINTS, Scene, Window};
use leptos::prelude::*;

/// A press that travels less than this is a click.
const SLACK: f64 = 4.0;

/// The distance between painted points.
const PAINT_SPACING: f64 = 16.0;

/// How near a sweeping eraser or relabeller must pass.
const BRUSH: f64 = 12.0;

pub struct Gesture {
    /// Each pointer that is down, with its position.
    pointers: Vec<(i32, Px)>,
    from: Px,
    action: Action,
}

enum Action {
    /// `origin` is where the thing was when it was grabbed, so that it does not jump to the pointer.
    Point {
        index: usize,
        stage: Frame,
        origin: Px,
    },
    Grip(Grip),
    Pan {
        stage: Frame,
        window: Window,
        moved: bool,
    },
    Pinch {
        stage: Frame,
        window: Window,
        gap: f64,
    },
    Paint {
        stage: Frame,
        sign: f64,
        last: Px,
    },
    Sweep {
        tool: Tool,
        done: Vec<usize>,
    },
    Nothing,
}

/// Adds a point, or says that the scene is full.
pub fn add(session: Session, add: impl FnOnce(&mut Scene)) {
    match session.peek().is_full() {
        true => session.complain(format!("A scene is limited to {} points.", count(MAX_POINTS))),
        false => session.edit(add),
    }
}

/// The class that a plain click gives a new point: on the line the side clicked, in the plane the selected point's.
fn click_sign(scene: &Scene, place: Point) -> f64 {
    let selected = scene.selection().map_or(1.0, |i| scene.y[i] - along(scene.window.y, 0.5));
    1f64.copysign(if scene.dimension == 1 { place[1] } else { selected })
}

impl Gesture {
    /// Starts a gesture, unless there is nothing to do there. If `roams`, the empty plot pans and takes new points.
    pub fn press(session: Session, layout: &Layout, pointer: i32, at: Px, roams: bool) -> Option<Self> {
        let scene = session.peek();
        let hit = layout.hit(&scene, at);
        let action = match (session.tool.get_untracked(), hit) {
            (_, Hit::Grip(k)) => {
                let grip = layout.grips[k].clone();
                Action::Grip(if matches!(grip.area, Area::Pointed | Area::Tool) { Grip { at, ..grip } } else { grip })
            }
            (Tool::Add(sign), _) if let Some(stage) = layout.stage_at(at) => Action::Paint { stage, sign, last: at },
            (tool @ (Tool::Erase | Tool::Relabel), Hit::Point { .. } | Hit::Stage(_)) => {
                Action::Sweep { tool, done: Vec::new() }
            }
            (_, Hit::Point { index, stage }) => Action::Point { index, stage, origin: stage.px(scene.place_of(index)) },
            (_, Hit::Stage(stage)) if roams => Action::Pan { stage, window: scene.window.clone(), moved: false },
            (_, Hit::Proxy(_)) => Action::Nothing,
            _ => return None,
        };
        session.end();
        session.begin();
        let mut gesture = Self { pointers: vec![(pointer, at)], from: at, action };
        match (&mut gesture.action, hit) {
            (Action::Paint { stage, sign, .. }, _) => add(session, |scene| scene.add_point(stage.place(at), *sign)),
            (Action::Sweep { tool, done }, Hit::Point { index, .. }) => {
                session.edit(|scene| sweep(scene, *tool, vec![index], done))
            }
            (Action::Grip(grip), _) => session.edit(|scene| {
                (grip.touch)(scene);
                if matches!(grip.area, Area::Pointed | Area::Tool) {
                    grip.carry(scene, at);
                }
            }),
            (_, Hit::Point { index, .. } | Hit::Proxy(index)) if index < scene.len() => {
                session.edit(|scene| scene.selected = index)
            }
            _ => {}
        }
        Some(gesture)
    }

    /// A second finger turns a pan into a pinch.
    pub fn join(&mut self, session: Session, pointer: i32, at: Px) {
        if let Action::Pan { stage, .. } = self.action {
            self.pointers.push((pointer, at));
            let (window, (middle, gap)) = (session.peek().window.clone(), self.span());
            self.from = middle;
            self.action = Action::Pinch { stage: Frame::new(stage.rect, window.axes()), window, gap };
        }
    }

    /// The middle of the pointers, and the distance between them.
    fn span(&self) -> (Px, f64) {
        let (a, b) = (self.pointers[0].1, self.pointers[self.pointers.len() - 1].1);
        ([0, 1].map(|axis| (a[axis] + b[axis]) / 2.0), distance(a, b).max(REACH))
    }

    /// Whether the finger is on a thing, and not just somewhere in a plot that answers to any press.
    pub fn holds_something(&self) -> bool {
        !matches!(&self.action, Action::Grip(grip) if matches!(grip.area, Area::Pointed | Area::Pushed))
            && !matches!(self.action, Action::Nothing)
    }

    pub fn has(&self, pointer: i32) -> bool {
        self.pointers.iter().any(|(id, _)| *id == pointer)
    }

    pub fn drag(&mut self, session: Session, layout: &Layout, pointer: i32, at: Px) {
        let Some((_, position)) = self.pointers.iter_mut().find(|(id, _)| *id == pointer) else { return };
        let previous = std::mem::replace(position, at);
        let ((middle, now_apart), from) = (self.span(), self.from);
        let carried = |origin: Px| [0, 1].map(|axis| origin[axis] + middle[axis] - from[axis]);
        let panned = |stage: &Frame, mut window: Window| {
            window.pan([(from[0] - middle[0]) / stage.rect.width(), (middle[1] - from[1]) / stage.rect.height()]);
            window
        };
        match &mut self.action {
            _ if previous == at => {}
            Action::Point { index, stage, origin } => {
                session.edit(|scene| scene.move_point(*index, stage.place(stage.rect.clamp(carried(*origin)))));
            }
            Action::Grip(grip) => session.edit(|scene| _ = grip.carry(scene, carried(grip.at))),
            Action::Pan { moved: false, .. } if distance(at, from) < SLACK => {}
            Action::Pan { stage, window, moved } => {
                *moved = true;
                session.edit(|scene| scene.window = panned(stage, window.clone()));
            }
            Action::Pinch { stage, window, gap } => session.edit(|scene| {
                let mut zoomed = window.clone();
                zoomed.zoom(now_apart / *gap, stage.place(from));
                scene.window = panned(stage, zoomed);
            }),
            Action::Paint { stage, sign, last } => {
                let (start, end) = (*last, stage.rect.clamp(at));
                for step in 1..=(distance(start, end) / PAINT_SPACING) as usize {
                    *last = [0, 1].map(|axis| {
                        along([start[axis], end[axis]], step as f64 * PAINT_SPACING / distance(start, end))
                    });
                    add(session, |scene| scene.add_point(stage.place(*last), *sign));
                }
            }
            Action::Sweep { tool, done } => session.edit(|scene| {
                // A quick stroke reports few positions, so the ground between them is swept too.
                let steps = (distance(previous, at) / BRUSH).ceil();
                let path = (1..=steps as usize)
                    .map(|step| [0, 1].map(|axis| along([previous[axis], at[axis]], step as f64 / steps)));
                let near =
                    path.flat_map(|at| layout.points_near(scene, at, BRUSH)).map(|(_, index, _)| index).collect();
                sweep(scene, *tool, near, done);
            }),
            Action::Nothing => {}
        }
    }

    /// Ends the gesture. A click on the empty plot, unless it was `cancelled`, adds a point.
    pub fn release(self, session: Session, cancelled: bool) {
        if let Action::Pan { stage, moved: false, .. } = self.action
            && !cancelled
        {
            let place = stage.place(self.from);
            add(session, |scene| scene.add_point(place, click_sign(scene, place)));
        }
        // The browser has taken the finger for scrolling, so it was never meant for the plot.
        if cancelled && !self.holds_something() { session.abandon() } else { session.end() }
    }
}

/// Erases some points, or relabels those that this stroke has not relabelled yet.
fn sweep(scene: &mut Scene, tool: Tool, points: Vec<usize>, done: &mut Vec<usize>) {
    let mut points = sorted(&points, |i| i as f64);
    points.dedup();
    for &i in points.iter().rev() {
        if tool == Tool::Erase {
            scene.remove_point(i);
        } else if !done.contains(&i) {
            done.push(i);
            scene.selected = i;
            scene.relabel(i);
        }
    }
}
