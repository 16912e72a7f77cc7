//! Functions, sampled for drawing.

use crate::order::sorted;
use crate::points::{Point, along, largest, share};
use serde::{Deserialize, Serialize};

/// A function over the window: a curve on the line, a field in the plane.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Shape {
    Curve(Vec<Point>),
    Field(Field),
}

/// Values at the centres of a square grid of cells, row by row from the bottom.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Field {
    pub side: usize,
    pub values: Vec<f32>,
}

impl Field {
    pub fn new(side: usize, values: &[f64]) -> Self {
        Self { side, values: values.iter().map(|&value| value.clamp(-1e30, 1e30) as f32).collect() }
    }

    /// Its pixels from the top row down. The table has an odd number of colours, from `reach` below the middle value
    /// to `reach` above it.
    #[inline(never)]
    pub fn colored(&self, table: &[[u8; 4]], middle: f64, reach: f64) -> Vec<u8> {
        let half = table.len() / 2;
        let (middle, steps_per_unit) = (middle as f32, (half as f64 / reach).min(1e30) as f32);
        let mut pixels = vec![[0; 4]; self.values.len()];
        for (pixels, values) in pixels.chunks_exact_mut(self.side).zip(self.values.rchunks_exact(self.side)) {
            for (pixel, value) in pixels.iter_mut().zip(values) {
                let step = (value - middle) * steps_per_unit + (half as f32 + 0.5);
                *pixel = table[if step.is_nan() { half } else { (step as usize).min(2 * half) }];
            }
        }
        pixels.into_flattened()
    }
}

impl Shape {
    /// The curve through values at rising inputs, and through those of the `known` points that lie among them, with
    /// as few points as keep it within `tolerance` of them all.
    pub fn sampled(xs: &[f64], values: &[f64], mut known: Vec<Point>, tolerance: f64) -> Self {
        known.retain(|point| (xs[0]..xs[xs.len() - 1]).contains(&point[0]));
        let mut known = sorted(&known, |[x, _]| -x);
        let mut samples = xs.iter().zip(values).map(|(&x, &y)| [x, y]).peekable();
        let merged = std::iter::from_fn(|| {
            let next = samples.peek()?[0];
            known.pop_if(|point| point[0] < next).or_else(|| samples.next())
        });
        Self::Curve(thinned(merged, tolerance))
    }

    /// The points (x, f(x)) in the data's units. A field has none.
    pub fn curve(&self) -> &[Point] {
        if let Self::Curve(points) = self { points } else { &[] }
    }

    pub fn field(&self) -> Option<&Field> {
        if let Self::Field(field) = self { Some(field) } else { None }
    }

    /// The largest absolute value.
    pub fn height(&self) -> f64 {
        match self {
            Self::Curve(points) => largest(points.iter().map(|point| point[1])),
            Self::Field(field) => largest(field.values.iter().map(|&value| value.into())),
        }
    }
}

/// Drops the points of a curve that a straight stretch passes within `tolerance` of. One pass: from the last point
/// kept, it narrows the range of slopes that would pass close enough to every point since.
pub fn thinned(curve: impl IntoIterator<Item = Point>, tolerance: f64) -> Vec<Point> {
    let mut points = curve.into_iter();
    let Some(mut anchor) = points.next() else { return Vec::new() };
    let (mut kept, mut last) = (vec![anchor], anchor);
    let mut slopes = [f64::NEG_INFINITY, f64::INFINITY];
    for point in points {
        if point[0] <= last[0] {
            continue;
        }
        let (mut run, mut rise) = (point[0] - anchor[0], point[1] - anchor[1]);
        // A point with no value, which a typed formula can have, is kept as a break in the curve.
        if !(slopes[0] * run..=slopes[1] * run).contains(&rise) {
            kept.push(last);
            (anchor, slopes) = (last, [f64::NEG_INFINITY, f64::INFINITY]);
            (run, rise) = (point[0] - anchor[0], point[1] - anchor[1]);
        }
        let inverse = 1.0 / run;
        slopes = [slopes[0].max((rise - tolerance) * inverse), slopes[1].min((rise + tolerance) * inverse)];
        last = point;
    }
    kept.push(last);
    kept
}

/// A curve from where its size first reaches `floor` to where it last does.
pub fn trimmed(curve: &[Point], floor: f64) -> Vec<Point> {
    let tall = |point: &Point| point[1].abs() >= floor;
    let Some((first, last)) = curve.iter().position(tall).zip(curve.iter().rposition(tall)) else { return Vec::new() };
    let crossing = |inside: usize, outside: usize| {
        let ([x, y], [far_x, far_y]) = (curve[inside], *curve.get(outside)?);
        Some([along([x, far_x], share([y, far_y], floor.copysign(y))), floor.copysign(y)])
    };
    let (start, end) = (crossing(first, first.wrapping_sub(1)), crossing(last, last + 1));
    start.into_iter().chain(curve[first..=last].iter().copied()).chain(end).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::points::height_at;

    #[test]
    fn trimming_cuts_the_tails_and_keeps_what_lies_between() {
        let curve = [[0.0, 0.0], [2.0, 2.0], [3.0, 0.0], [4.0, -3.0], [6.0, -0.0], [9.0, 0.5]];
        assert_eq!(trimmed(&curve, 1.5), [[1.5, 1.5], [2.0, 2.0], [3.0, 0.0], [4.0, -3.0], [5.0, -1.5]]);
        assert_eq!(trimmed(&curve, 0.0), curve);
        assert!(trimmed(&curve, 4.0).is_empty());
    }

    #[test]
    fn thinning_stays_within_its_tolerance() {
        let full: Vec<Point> = (0..600).map(|i| f64::from(i) / 599.0).map(|x| [x, (9.0 * x).sin().abs()]).collect();
        let thin = thinned(full.iter().copied(), 1e-3);
        assert!(thin.len() < 120, "{} points", thin.len());
        assert!(full.iter().all(|&[x, y]| (height_at(&thin, x) - y).abs() <= 1.0001e-3));
    }
}
