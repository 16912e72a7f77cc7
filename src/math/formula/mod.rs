//! Formulas that the user types, such as `exp(-r^2/2)`. `docs/formats.md` has the language.

mod compute;
mod parse;
mod python;
mod typeset;

use super::kernel::Section;
use super::notation::{Math, brief};
use super::points::Point;
use super::random::Random;
use compute::FUNCTIONS;
use std::fmt;

pub const MAX_LENGTH: usize = 500;

#[derive(Clone, Debug, PartialEq)]
pub struct Formula {
    pub text: String,
    tree: Node,
}

/// What is wrong with a formula.
#[derive(Clone, Debug, PartialEq)]
pub struct Typo {
    /// The offending character, counted from 1, if the fault has a place.
    pub position: Option<usize>,
    pub reason: String,
}

impl fmt::Display for Typo {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.position {
            Some(position) => write!(f, "at character {position}, {}", self.reason),
            None => f.write_str(&self.reason),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
enum Node {
    Number(f64),
    Constant(&'static str, f64),
    Variable(Variable),
    Negative(Box<Node>),
    Binary(Operator, Box<[Node; 2]>),
    /// The index of a function in [`FUNCTIONS`], and its arguments.
    Call(usize, Vec<Node>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Variable {
    Distance,
    Dot,
    /// A coordinate of the first or the second input. On the line it has no index.
    Input {
        second: bool,
        axis: Option<usize>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Operator {
    /// 1 where the left side is below the right, or equal to it if `or_equal`; otherwise 0.
    Less {
        or_equal: bool,
    },
    /// 1 where the sides agree to round-off; otherwise 0.
    Equal,
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
}

impl Formula {
    /// Reads k(x, z) for inputs of this dimension, and tries it for symmetry on pairs of many sizes.
    pub fn kernel(text: &str, dimension: usize) -> Result<Self, Typo> {
        let formula = Self::parse(text, dimension)?;
        let mut random = Random::new(0);
        for size in [1.0, 10.0, 0.1, 1000.0].into_iter().flat_map(|size| [size; 12]) {
            let mut draw =
                |axis| if axis < dimension { size * ((40.0 * random.uniform()).round() - 15.0) / 20.0 } else { 0.0 };
            let (x, z) = ([0, 1].map(&mut draw), [0, 1].map(&mut draw));
            let (one, other) = (formula.value(dimension, x, z), formula.value(dimension, z, x));
            if differ(one, other) {
                let show =
                    |point: Point| point[..dimension].iter().map(|&v| brief(v, 4)).collect::<Vec<_>>().join(", ");
                let (x, z, one, other) = (show(x), show(z), brief(one, 6), brief(other, 6));
                let reason = format!("it is not symmetric: k({x}; {z}) = {one}, but k({z}; {x}) = {other}");
                return Err(Typo { position: None, reason });
            }
        }
        Ok(formula)
    }

    /// Reads an expression in inputs of this dimension.
    pub fn parse(text: &str, dimension: usize) -> Result<Self, Typo> {
        Self::parse_with(text, dimension, &mut |_, _| None)
    }

    fn parse_with(text: &str, dimension: usize, lookup: &mut Lookup) -> Result<Self, Typo> {
        if text.chars().count() > MAX_LENGTH {
            return Err(Typo {
                position: None,
                reason: format!("it is longer than the limit of {MAX_LENGTH} characters"),
            });
        }
        Ok(Self { text: text.into(), tree: parse::tree(text, dimension, lookup)? })
    }

    pub fn section(&self, section: Section) {
        self.tree.section(section);
    }

    pub fn value(&self, dimension: usize, x: Point, z: Point) -> f64 {
        self.tree.value(dimension, x, z)
    }

    pub fn python(&self) -> String {
        python::node(&self.tree)
    }

    pub fn typeset(&self) -> Math {
        typeset::node(&self.tree)
    }
}

/// Gives a name, with any arguments, its value.
pub type Lookup<'a> = dyn FnMut(&str, &[f64]) -> Option<f64> + 'a;

/// The value of an expression that has no inputs, in which `lookup` may supply further names.
pub fn evaluate(text: &str, lookup: &mut Lookup) -> Result<f64, Typo> {
    Ok(Formula::parse_with(text, 0, lookup)?.tree.constant())
}

/// Whether two values that should be equal differ by more than a different order of operations explains.
pub fn differ(one: f64, other: f64) -> bool {
    (one - other).abs() > 1e-9 * (one.abs() + other.abs()) + 1e-12
}
