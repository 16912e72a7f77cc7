//! Edits of the data and the model. Each takes a valid scene to a valid scene.

use super::window::LARGEST;
use super::{MAX_POINTS, Row, Scene, settings};
use crate::math::kernel::{Kernel, Unit};
use crate::math::loss::Loss;
use crate::math::null_space::Unpenalized;
use crate::math::order::{ranking, sorted};
use crate::math::points::{Point, along, distance, extent, height_at, midpoints, share};

fn bounded(value: f64) -> f64 {
    value.clamp(-LARGEST, LARGEST)
}

fn label(value: f64) -> f64 {
    if value >= 0.0 { 1.0 } else { -1.0 }
}

impl Scene {
    /// Where an input and its value appear in a plot of the data: (x, y) on the line, (x₁, x₂) in the plane.
    pub fn place(&self, (x, y): (Point, f64)) -> Point {
        if self.dimension == 1 { [x[0], y] } else { x }
    }

    pub fn place_of(&self, i: usize) -> Point {
        self.place((self.x[i].at, self.y[i]))
    }

    /// Puts a point at a place in the plot. On the line a label follows the side of the axis.
    pub fn move_point(&mut self, i: usize, place: Point) {
        if i < self.len() {
            self.x[i] = Row::new(self.dimension, place.map(bounded));
            if self.dimension == 1 {
                self.set_target(i, place[1]);
            }
        }
    }

    /// Sets yᵢ, to a label if the loss needs one.
    pub fn set_target(&mut self, i: usize, value: f64) {
        let value = if self.loss.classifies() { label(value) } else { bounded(value) };
        if i < self.len() && self.y[i] != value {
            if !self.unlabelled.is_empty() {
                self.unlabelled[i] = self.typical_value(value);
            }
            self.y[i] = value;
        }
    }

    /// Swaps a point's class, or in regression mirrors its value in the window.
    pub fn relabel(&mut self, i: usize) {
        if let Some(&y) = self.y.get(i) {
            self.set_target(i, if self.has_classes() { -y } else { self.window.y[0] + self.window.y[1] - y });
        }
    }

    /// The value of a new point in the plane, or of a new labelled point: a high one for +1, a low one for −1.
    pub fn brush_value(&self, sign: f64) -> f64 {
        if self.has_classes() { sign } else { along(self.window.y, 0.5 + 0.4 * sign) }
    }

    /// Adds and selects a point at a place in the plot. `sign` chooses its value where the place does not.
    /// Does nothing at the limit on points.
    pub fn add_point(&mut self, place: Point, sign: f64) {
        if self.is_full() {
            return;
        }
        let y = bounded(if self.dimension == 1 && !self.has_classes() { place[1] } else { self.brush_value(sign) });
        if !self.unlabelled.is_empty() {
            self.unlabelled.push(self.typical_value(y));
        }
        if !self.hand_weights.is_empty() {
            self.hand_weights.push(0.0);
        }
        self.masses.extend(self.masses.last().copied());
        self.selected = self.len();
        self.x.push(Row::new(self.dimension, place.map(bounded)));
        self.y.push(y);
    }

    pub fn is_full(&self) -> bool {
        self.len() >= MAX_POINTS
    }

    pub fn remove_point(&mut self, i: usize) {
        if i >= self.len() {
            return;
        }
        self.x.remove(i);
        for list in [&mut self.y, &mut self.hand_weights, &mut self.unlabelled, &mut self.masses]
            .into_iter()
            .filter(|list| !list.is_empty())
        {
            list.remove(i);
        }
        self.selected = (self.selected - usize::from(i < self.selected)).min(self.len().saturating_sub(1));
    }

    pub fn clear_points(&mut self) {
        (self.x, self.y, self.hand_weights, self.unlabelled, self.masses) = Default::default();
        self.selected = 0;
    }

    /// Selects the point `step` places on, in order of the first input.
    pub fn select_next(&mut self, step: isize) {
        let order = ranking(self.x.iter().map(|row| row.at[0]));
        if let Some(rank) = order.iter().position(|&i| i == self.selected) {
            self.selected = order[(rank as isize + step).rem_euclid(order.len() as isize) as usize];
        }
    }

    /// Adds a point of the selected one's class close to it, or in the middle of an empty plot.
    pub fn add_beside_selected(&mut self) {
        let Some(i) = self.selection() else { return self.add_point(self.window.middle(), 1.0) };
        let (axes, from) = (self.window.axes(), self.place_of(i));
        let across = share(axes[0], from[0]);
        let spots = [0.05, -0.05].map(|step| [along(axes[0], (across + step).clamp(0.02, 0.98)), from[1]]);
        let room = |spot: Point| self.data().map(|point| distance(self.place(point), spot)).fold(f64::MAX, f64::min);
        let y = self.y[i];
        self.add_point(spots[usize::from(room(spots[1]) > 1.5 * room(spots[0]))], label(y));
        self.set_target(self.selected, y);
    }

    /// Puts a handle of the candidate at a place in the plot.
    pub fn move_handle(&mut self, k: usize, place: Point) {
        if k < self.candidate.x.len() {
            self.candidate.x[k] = Row::new(self.dimension, place.map(bounded));
            if self.dimension == 1 {
                self.set_handle_value(k, place[1]);
            }
        }
    }

    /// Carries a freehand sketch on to a place in the plot. A stroke need not be in the kernel's space, so it only
    /// sets the handles that it passes, and the candidate is the member that goes through them.
    pub fn sketch_to(&mut self, place: Point) {
        const HANDLES: usize = 12;
        let place = place.map(bounded);
        if self.candidate.x.len() != HANDLES {
            let old: Vec<Point> = self.candidate.iter().map(|(x, y)| [x[0], y]).collect();
            let old = sorted(&old, |[x, _]| x);
            let handle = |x: f64| (Row::new(1, [bounded(x), 0.0]), height_at(&old, x));
            (self.candidate.x, self.candidate.y) = midpoints(self.window.x[0], HANDLES).into_iter().map(handle).unzip();
        }
        // Going back over a stretch draws it again.
        let ends = [self.stroke.first(), self.stroke.last()].map(|end| end.map_or(place[0], |end| end[0]));
        let leftward = place[0] - ends[0] < ends[1] - place[0];
        self.stroke.retain(|old| if leftward { old[0] > place[0] } else { old[0] < place[0] });
        self.stroke.truncate(MAX_POINTS - 1);
        self.stroke.insert(if leftward { 0 } else { self.stroke.len() }, place);
        let covered = self.stroke[0][0]..=self.stroke[self.stroke.len() - 1][0];
        for (x, y) in self.candidate.x.iter().zip(&mut self.candidate.y).filter(|(x, _)| covered.contains(&x.at[0])) {
            *y = height_at(&self.stroke, x.at[0]);
        }
    }

    pub fn set_handle_value(&mut self, k: usize, value: f64) {
        if let Some(y) = self.candidate.y.get_mut(k) {
            *y = bounded(value);
        }
    }

    pub fn set_hand_weight(&mut self, i: usize, weight: f64) {
        if i < self.len() {
            self.hand_weights.resize(self.len(), 0.0);
            self.hand_weights[i] = bounded(weight);
        }
    }

    /// Changes the loss. Numbers become labels by the side of zero that they lie on, or of their midrange if they
    /// all lie on one side, and they come back with squared loss.
    pub fn set_loss(&mut self, loss: Loss) {
        self.loss = loss;
        let numbers = self.y.iter().chain(&self.held_out.y).any(|y| y.abs() != 1.0);
        if loss.classifies() {
            if self.kernel.is_conditional() {
                self.kernel = Kernel::named("gaussian", &[0.1 * self.reach()]);
            }
            if self.unpenalized == Unpenalized::Linear {
                self.unpenalized = Unpenalized::Constant;
            }
        }
        if loss.classifies() && numbers {
            self.unlabelled = self.y.clone();
            self.label_targets();
        } else if !loss.classifies() && !self.unlabelled.is_empty() {
            self.y = std::mem::take(&mut self.unlabelled);
        } else {
            return;
        }
        self.redraw_held_out();
        self.window.y = self.framed_values();
        self.candidate = self.first_candidate();
    }

    /// Turns the targets, and those held out, into labels.
    pub(super) fn label_targets(&mut self) {
        let range = extent(self.y.iter().copied()).unwrap_or_default();
        let threshold = if range[0] < 0.0 && range[1] >= 0.0 { 0.0 } else { along(range, 0.5) };
        for y in self.y.iter_mut().chain(&mut self.held_out.y) {
            *y = label(*y - threshold);
        }
    }

    /// The mean of the remembered numbers in one class, which stands in for a point that joins that class.
    fn typical_value(&self, class: f64) -> f64 {
        let members: Vec<f64> =
            self.unlabelled.iter().zip(&self.y).filter(|(_, y)| **y == class).map(|(v, _)| *v).collect();
        if members.is_empty() { class } else { members.iter().sum::<f64>() / members.len() as f64 }
    }

    /// Turns standardizing on or off, and converts the kernel's widths so that they cover the same share of the data.
    pub fn set_standardize(&mut self, on: bool) {
        let before = self.reach();
        if on && !self.standardize {
            self.measure_columns();
        }
        self.standardize = on;
        if !on {
            (self.center, self.scale) = Default::default();
        }
        let stretch = self.reach() / before;
        self.kernel.scale_parameters(|parameter| parameter.unit == Unit::Distance, stretch);
    }

    /// Takes on all that was done to this scene while it was a slide, which has neither its caption nor all its views.
    pub fn adopt(&mut self, slide: &Self) {
        let old = std::mem::replace(self, slide.clone());
        if let Some(slot) = settings::enlarged(&old) {
            settings::ENLARGED.set(self, slot as f64 + 1.0);
        }
        (self.caption, self.views) = (old.caption, old.views);
    }

    /// Brings every point into sight.
    pub fn frame_data(&mut self) {
        self.window = self.framed();
    }
}
