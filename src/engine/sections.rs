//! Kernel sections on a grid, remembered from one expansion to the next.

use crate::math::dense::{add_columns, add_single_columns, flush, narrow};
use crate::math::kernel::Kernel;
use crate::math::points::{Point, Points};

/// Sections are kept in double precision while they and the Gram matrix have at most this many values, or 168 MB.
const CAPACITY: usize = 21_000_000;

/// Sections with more values than this in all take longer to read than to sum, so pictures use them in single
/// precision. At the limit on points that takes 262 MB.
const BULKY: usize = 4_000_000;

/// A term of an expansion. Its section is remembered by its index.
#[derive(Clone, Copy)]
pub struct Term {
    pub index: usize,
    pub center: Point,
    pub weight: f64,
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
    doubles: Option<Vec<Kept<f64>>>,
    singles: Option<Vec<Kept<f32>>>,
}

impl Sections {
    /// It keeps nothing until it [inherits](Self::inherit).
    pub fn new(kernel: &Kernel, grid: Points) -> Self {
        Self { kernel: kernel.clone(), grid, doubles: None, singles: None }
    }

    /// Makes room for the sections of n points, and takes over the old ones, or if they are outdated their memory.
    pub fn inherit(&mut self, old: Self, n: usize) {
        let (size, outdated) = (self.grid.len(), self.kernel != old.kernel || self.grid != old.grid);
        let alike = size == old.grid.len();
        self.doubles = (n * (n + size) <= CAPACITY).then(|| renewed(old.doubles.filter(|_| alike), outdated));
        self.singles = self.are_bulky(n).then(|| renewed(old.singles.filter(|_| alike), outdated));
    }

    pub fn are_bulky(&self, count: usize) -> bool {
        count * self.grid.len() > BULKY
    }

    fn compute(&self, center: Point, values: &mut [f64]) {
        self.kernel.section_into(center, self.grid.dimension, &self.grid, values);
    }

    /// The terms' sections, all at once. They are kept even if there was to be no room.
    pub fn all(&mut self, terms: &[Term]) -> impl Iterator<Item = &[f64]> {
        let mut doubles = self.doubles.take().unwrap_or_default();
        for term in terms {
            if let Some(kept) = outdated(&mut doubles, term, self.grid.len()) {
                self.compute(term.center, &mut kept.values);
                // A separable kernel's sections are multiplied by each other.
                if self.kernel.is_separable() {
                    flush(&mut kept.values);
                }
            }
        }
        let doubles = self.doubles.insert(doubles);
        terms.iter().map(|term| &doubles[term.index].values[..])
    }

    /// Adds the terms to the values, which may be off by `tolerance` if that is quicker.
    pub fn add(&mut self, terms: &[Term], tolerance: f64, values: &mut [f64]) {
        if tolerance > 0.0 && self.add_in_single(terms, tolerance, values) {
            return;
        }
        if self.doubles.is_some() {
            return add_columns(values, &mut terms.iter().map(|term| term.weight).zip(self.all(terms)));
        }
        let mut section = vec![0.0; values.len()];
        for term in terms {
            self.compute(term.center, &mut section);
            add_columns(values, &mut [(term.weight, &section[..])].into_iter());
        }
    }

    /// Declines where large weights cancel, so that the round-off to expect is more than the tolerance.
    fn add_in_single(&mut self, terms: &[Term], tolerance: f64, values: &mut [f64]) -> bool {
        let is_sharp = |singles: &[Kept<f32>]| {
            let size = |term: &Term| {
                let kept = singles.get(term.index).filter(|kept| kept.center == Some(term.center));
                kept.map_or(0.0, |kept| term.weight * kept.peak)
            };
            2.0 * f64::from(f32::EPSILON) * terms.iter().map(|term| size(term).powi(2)).sum::<f64>().sqrt() <= tolerance
        };
        // The peaks that are known usually tell, before any section is computed in vain.
        let Some(mut singles) = self.singles.take_if(|singles| is_sharp(singles)) else { return false };
        let mut section = vec![0.0; values.len()];
        for term in terms {
            if let Some(kept) = outdated(&mut singles, term, values.len()) {
                self.compute(term.center, &mut section);
                kept.peak = narrow(&section, &mut kept.values);
            }
        }
        let (sharp, singles) = (is_sharp(&singles), self.singles.insert(singles));
        if sharp {
            let scaled =
                |term: &Term| ((term.weight * singles[term.index].peak) as f32, &singles[term.index].values[..]);
            add_single_columns(values, &terms.iter().map(scaled).collect::<Vec<_>>());
        }
        sharp
    }
}

fn renewed<T>(old: Option<Vec<Kept<T>>>, outdated: bool) -> Vec<Kept<T>> {
    let mut all = old.unwrap_or_default();
    all.iter_mut().filter(|_| outdated).for_each(|kept| kept.center = None);
    all
}

/// The place for a term's section, if that has to be computed.
fn outdated<'a, T: Clone + Default>(all: &'a mut Vec<Kept<T>>, term: &Term, size: usize) -> Option<&'a mut Kept<T>> {
    if all.len() <= term.index {
        all.resize(term.index + 1, Kept::default());
    }
    let kept = &mut all[term.index];
    kept.values.resize(size, T::default());
    (kept.center.replace(term.center) != Some(term.center)).then_some(kept)
}
