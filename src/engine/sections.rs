//! Kernel sections on a grid, remembered from one expansion to the next.

use crate::math::Vector;
use crate::math::dense::{add_columns, add_single_columns, narrow};
use crate::math::expansion::Expansion;
use crate::math::kernel::Kernel;
use crate::math::points::{Point, Points};

/// Sections are kept in double precision if they have at most this many values in all, which is 160 MB. Beyond that
/// they are kept in single precision, which at the limit on points takes 262 MB.
const CAPACITY: usize = 20_000_000;

#[derive(Clone, Copy, PartialEq)]
pub enum Keep {
    Nothing,
    Double,
    Single,
}

impl Keep {
    pub fn fitting(values: usize) -> Self {
        if values <= CAPACITY { Self::Double } else { Self::Single }
    }
}

/// A section, with its centre while it is up to date. In single precision its values are shares of its `peak`.
#[derive(Clone, Default)]
struct Kept<T> {
    center: Option<Point>,
    peak: f64,
    values: Vec<T>,
}

pub struct Sections {
    pub kernel: Kernel,
    pub grid: Points,
    keep: Keep,
    /// The i-th is at the i-th centre of the last expansion.
    doubles: Vec<Kept<f64>>,
    singles: Vec<Kept<f32>>,
}

impl Sections {
    pub fn new(kernel: Kernel, grid: Points) -> Self {
        Self { kernel, grid, keep: Keep::Nothing, doubles: Vec::new(), singles: Vec::new() }
    }

    /// Forgets what a change of kernel or grid has outdated, and keeps the memory.
    pub fn follow(&mut self, fresh: Self, keep: Keep) {
        if keep != self.keep || fresh.grid.len() != self.grid.len() {
            *self = Self { keep, ..fresh };
        } else if fresh.kernel != self.kernel || fresh.grid != self.grid {
            (self.kernel, self.grid) = (fresh.kernel, fresh.grid);
            self.doubles.iter_mut().for_each(|kept| kept.center = None);
            self.singles.iter_mut().for_each(|kept| kept.center = None);
        }
    }

    /// The section at an expansion's i-th centre.
    pub fn section(&mut self, i: usize, center: Point) -> &[f64] {
        let kept = slot(&mut self.doubles, if self.keep == Keep::Double { i } else { 0 }, self.grid.len());
        if kept.center.replace(center) != Some(center) {
            self.kernel.section_into(center, self.grid.dimension, &self.grid, &mut kept.values);
        }
        &kept.values
    }

    /// Adds these terms of f to the values. A value may be off by `tolerance`, if that spares computing the sections again.
    pub fn add(&mut self, f: &Expansion, terms: &[usize], tolerance: f64, values: &mut Vector) {
        let (values, keep) = (values.as_mut_slice(), self.keep);
        match keep {
            Keep::Double => {
                terms.iter().for_each(|&i| _ = self.section(i, f.centers[i]));
                add_columns(values, &mut terms.iter().map(|&i| (f.weights[i], &self.doubles[i].values[..])));
            }
            Keep::Single if tolerance > 0.0 && self.blur_in_single(f, terms) <= tolerance => {
                let term = |&i: &usize| (f.weights[i] * self.singles[i].peak, &self.singles[i].values[..]);
                add_single_columns(values, &mut terms.iter().map(term));
            }
            _ => {
                for &i in terms {
                    add_columns(values, &mut [(f.weights[i], self.section(i, f.centers[i]))].into_iter());
                }
            }
        }
    }

    /// Brings the terms' sections up to date in single precision, and returns the round-off to expect in their sum:
    /// more than three standard deviations of it, even where every section is at its peak.
    fn blur_in_single(&mut self, f: &Expansion, terms: &[usize]) -> f64 {
        let mut squares = 0.0;
        for &i in terms {
            let mut kept = std::mem::take(slot(&mut self.singles, i, self.grid.len()));
            if kept.center.replace(f.centers[i]) != Some(f.centers[i]) {
                kept.peak = narrow(self.section(i, f.centers[i]), &mut kept.values);
            }
            squares += (f.weights[i] * kept.peak).powi(2);
            self.singles[i] = kept;
        }
        f64::from(f32::EPSILON) * squares.sqrt()
    }
}

fn slot<T: Clone + Default>(all: &mut Vec<Kept<T>>, i: usize, size: usize) -> &mut Kept<T> {
    all.resize(all.len().max(i + 1), Kept::default());
    all[i].values.resize(size, T::default());
    &mut all[i]
}
