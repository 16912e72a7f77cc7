//! The values of a formula. Each node works on a batch of inputs, so that walking the tree costs next to nothing.

use super::{Node, Operator, Variable};
use crate::kernel::{Lanes, Section};
use crate::points::Point;

const BATCH: usize = 64;

/// A name, a number of arguments, and what replaces the first argument's values by the function's, given the second's.
type Function = (&'static str, usize, fn(&mut [f64], &[f64]));

pub(super) static FUNCTIONS: &[Function] = &[
    ("exp", 1, |a, b| in_lanes(a, b, |a, _| a.exp())),
    ("ln", 1, |a, b| each(a, b, |a, _| a.ln())),
    ("log", 1, |a, b| each(a, b, |a, _| a.ln())),
    ("sqrt", 1, |a, b| in_lanes(a, b, |a, _| a.sqrt())),
    ("abs", 1, |a, b| in_lanes(a, b, |a, _| a.abs())),
    ("sin", 1, |a, b| in_lanes(a, b, |a, _| a.sin())),
    ("cos", 1, |a, b| in_lanes(a, b, |a, _| a.cos())),
    ("atan", 1, |a, b| each(a, b, |a, _| a.atan())),
    ("tanh", 1, |a, b| each(a, b, |a, _| a.tanh())),
    ("cosh", 1, |a, b| in_lanes(a, b, |a, _| (a.exp() + (-a).exp()) * 0.5)),
    ("sinc", 1, |a, b| each(a, b, |a, _| if a == 0.0 { 1.0 } else { a.sin() / a })),
    ("min", 2, |a, b| each(a, b, |a, b| if a < b || a.is_nan() { a } else { b })),
    ("max", 2, |a, b| each(a, b, |a, b| if a > b || a.is_nan() { a } else { b })),
];

fn each(a: &mut [f64], b: &[f64], function: impl Fn(f64, f64) -> f64) {
    a.iter_mut().zip(b).for_each(|(a, &b)| *a = function(*a, b));
}

fn in_lanes(a: &mut [f64], b: &[f64], function: impl Fn(Lanes, Lanes) -> Lanes) {
    let fours = a.as_chunks_mut::<4>().0.iter_mut().zip(b.as_chunks::<4>().0);
    fours.for_each(|(a, &b)| *a = function(Lanes::from(*a), Lanes::from(b)).to_array());
}

impl Node {
    pub(super) fn constant(&self) -> f64 {
        self.value(1, [0.0; 2], [0.0; 2])
    }

    pub(super) fn value(&self, dimension: usize, x: Point, z: Point) -> f64 {
        let mut out = [0.0];
        self.section(Section { z, dimension, xs: &[x], out: &mut out });
        out[0]
    }

    pub(super) fn section(&self, Section { z, dimension, xs, out }: Section) {
        for (xs, out) in xs.chunks(BATCH).zip(out.chunks_mut(BATCH)) {
            let mut values = [0.0; BATCH];
            self.batch(z, dimension, xs, &mut values[..xs.len().next_multiple_of(4)]);
            out.copy_from_slice(&values[..xs.len()]);
        }
    }

    /// `out` has room for whole lanes.
    fn batch(&self, z: Point, dimension: usize, xs: &[Point], out: &mut [f64]) {
        let operands = |nodes: &[Node], out: &mut [f64], combine: &dyn Fn(&mut [f64], &[f64])| {
            let mut second = [0.0; BATCH];
            nodes[0].batch(z, dimension, xs, out);
            nodes.get(1).inspect(|node| node.batch(z, dimension, xs, &mut second[..out.len()]));
            combine(out, &second);
        };
        match self {
            Self::Number(value) | Self::Constant(_, value) => out.fill(*value),
            Self::Variable(variable) => {
                let section = Section { z, dimension, xs, out: &mut out[..xs.len()] };
                match *variable {
                    Variable::Distance => section.fill(|pair| pair.distance()),
                    Variable::Dot => section.fill(|pair| pair.dot()),
                    Variable::Input { second: true, axis } => section.out.fill(z[axis.unwrap_or(0)]),
                    Variable::Input { second: false, axis } => section.fill(|pair| pair.x[axis.unwrap_or(0)]),
                }
            }
            Self::Negative(inner) => operands(std::slice::from_ref(inner), out, &|a, b| in_lanes(a, b, |a, _| -a)),
            Self::Call(function, arguments) => operands(arguments, out, &FUNCTIONS[*function].2),
            Self::Binary(Operator::Power, sides) if sides[1] == Self::Number(2.0) => {
                operands(&sides[..1], out, &|a, b| in_lanes(a, b, |a, _| a * a))
            }
            Self::Binary(operator, sides) => operands(&sides[..], out, &|a, b| operator.apply(a, b)),
        }
    }
}

impl Operator {
    fn apply(self, a: &mut [f64], b: &[f64]) {
        match self {
            Self::Add => in_lanes(a, b, |a, b| a + b),
            Self::Subtract => in_lanes(a, b, |a, b| a - b),
            Self::Multiply => in_lanes(a, b, |a, b| a * b),
            Self::Divide => in_lanes(a, b, |a, b| a / b),
            Self::Power => each(a, b, f64::powf),
            Self::Equal => each(a, b, |a, b| ((a - b).abs() <= 1e-8 * (a.abs() + b.abs()) + 1e-11).into()),
            Self::Less { or_equal } => each(a, b, |a, b| {
                a.partial_cmp(&b).map_or(f64::NAN, |order| (order.is_lt() || or_equal && order.is_eq()).into())
            }),
        }
    }
}
