//! Kernels: the named families, and their sums, products and multiples.

mod compose;
mod family;

pub use compose::{Join, MAX_LEVELS, MAX_TERMS};
pub use family::{Degrees, Family, Lanes, Pair, Parameter, Section, Unit};

use super::formula::{Formula, differ};
use super::notation::{Math, brief, group, numeral};
use super::points::{Point, Points};
use super::problem::Problem;
use super::{Matrix, Vector};
use super::{definite, dense};
use crate::math;
use std::sync::Arc;

macro_rules! families {
    ($($module:ident: $($family:ident),+;)*) => {
        $(mod $module;)*

        /// Every family, in the order of the picker.
        pub static FAMILIES: &[&Family] = &[$($(&$module::$family),+),*];
    };
}

families! {
    gaussian: GAUSSIAN;
    matern: LAPLACE, MATERN_32, MATERN_52;
    rational_quadratic: RATIONAL_QUADRATIC;
    periodic: PERIODIC;
    polynomial: CONSTANT, LINEAR, POLYNOMIAL;
    brownian: BROWNIAN;
    spline: SPLINE;
}

/// The family that a scene file calls `name`.
pub fn family(name: &str) -> Option<&'static Family> {
    FAMILIES.iter().copied().find(|family| family.name == name)
}

#[derive(Clone, Debug, PartialEq)]
pub enum Kernel {
    /// A family, with one value for each of its parameters.
    Named(&'static Family, Vec<f64>),
    Sum(Vec<Kernel>),
    Product(Vec<Kernel>),
    Scaled(f64, Box<Kernel>),
    /// Typed by the user, so perhaps no kernel at all.
    Formula(Arc<Formula>),
}

impl Kernel {
    /// # Panics
    /// If no family has this name and this many parameters. Kernels from outside are read by the scene layer.
    pub fn named(name: &str, values: &[f64]) -> Self {
        let family = family(name).filter(|family| family.parameters.len() == values.len());
        Self::Named(family.expect("a listed kernel family"), values.to_vec())
    }

    /// Writes k(z, xᵢ) to `out[i]`.
    pub fn section_into(&self, z: Point, dimension: usize, xs: &[Point], out: &mut [f64]) {
        let mut fold = |terms: &[Kernel], combine: fn(&mut [f64], &[f64])| {
            terms[0].section_into(z, dimension, xs, out);
            let mut term = vec![0.0; xs.len()];
            for kernel in &terms[1..] {
                kernel.section_into(z, dimension, xs, &mut term);
                combine(out, &term);
            }
        };
        match self {
            Self::Sum(terms) => fold(terms, |out, term| out.iter_mut().zip(term).for_each(|(a, b)| *a += b)),
            Self::Product(terms) => fold(terms, |out, term| out.iter_mut().zip(term).for_each(|(a, b)| *a *= b)),
            Self::Scaled(factor, kernel) => {
                kernel.section_into(z, dimension, xs, out);
                out.iter_mut().for_each(|value| *value *= factor);
            }
            Self::Formula(formula) => formula.section(Section { z, dimension, xs, out }),
            Self::Named(family, values) => (family.section)(values, Section { z, dimension, xs, out }),
        }
    }

    /// The section k(z, ·) at each of `xs`.
    pub fn section(&self, z: Point, xs: &Points) -> Vector {
        let mut out = Vector::zeros(xs.len());
        self.section_into(z, xs.dimension, xs, out.as_mut_slice());
        out
    }

    /// k(x, z).
    pub fn value(&self, dimension: usize, x: Point, z: Point) -> f64 {
        let mut out = [0.0];
        self.section_into(z, dimension, &[x], &mut out);
        out[0]
    }

    /// The matrix k(xᵢ, zⱼ).
    pub fn cross(&self, xs: &Points, zs: &Points) -> Matrix {
        let mut matrix = Matrix::zeros(xs.len(), zs.len());
        for (column, &z) in matrix.as_mut_slice().chunks_mut(xs.len().max(1)).zip(zs.iter()) {
            self.section_into(z, xs.dimension, xs, column);
        }
        matrix
    }

    /// The Gram matrix Kᵢⱼ = k(xᵢ, xⱼ). A typed formula's is first tested for a negative eigenvalue, in O(n³).
    pub fn gram(&self, xs: &Points) -> Result<Matrix, Problem> {
        let gram = self.untested_gram(xs)?;
        match self.has_formula().then(|| definite::refute(&gram, xs)).transpose()?.flatten() {
            Some(witness) => Err(Problem::Indefinite(witness)),
            None => Ok(gram),
        }
    }

    /// The matrix k(xᵢ, xⱼ), exactly symmetric but perhaps indefinite. Costs n²/2 kernel values.
    pub fn untested_gram(&self, xs: &Points) -> Result<Matrix, Problem> {
        let n = xs.len();
        let mut gram = Matrix::zeros(n, n);
        for (j, column) in gram.as_mut_slice().chunks_mut(n.max(1)).enumerate() {
            self.section_into(xs[j], xs.dimension, &xs[j..], &mut column[j..]);
            representable(&column[j..])?;
        }
        dense::mirror(&mut gram);
        if self.has_formula() && !(0..n).all(|j| self.gives(xs[j], xs.dimension, &xs[..j], dense::column(&gram, j, 0)))
        {
            return Err(Problem::Asymmetric);
        }
        Ok(gram)
    }

    /// Whether k(xᵢ, z) has these values, to within round-off.
    fn gives(&self, z: Point, dimension: usize, xs: &[Point], values: &[f64]) -> bool {
        let mut own = vec![0.0; xs.len()];
        self.section_into(z, dimension, xs, &mut own);
        own.iter().zip(values).all(|(&one, &other)| !one.is_nan() && !differ(one, other))
    }

    /// True for a kernel that is positive definite only once the linear functions are projected out.
    pub fn is_conditional(&self) -> bool {
        matches!(self, Self::Named(family, _) if family.conditional)
    }

    pub fn has_formula(&self) -> bool {
        match self {
            Self::Formula(_) => true,
            Self::Named(..) => false,
            Self::Scaled(_, kernel) => kernel.has_formula(),
            Self::Sum(terms) | Self::Product(terms) => terms.iter().any(Self::has_formula),
        }
    }

    /// The values of the parameters, if this is a plain member of the family called `name`.
    pub fn as_named(&self, name: &str) -> Option<&[f64]> {
        if let Self::Named(family, values) = self
            && family.name == name
        {
            Some(values)
        } else {
            None
        }
    }

    pub fn is_separable(&self) -> bool {
        matches!(self, Self::Named(family, _) if family.separable)
    }

    /// The dimension of the kernel's whole space, if that is finite.
    pub fn space_dimension(&self, dimension: usize) -> Option<usize> {
        self.degrees().map(|degrees| degrees.monomials(dimension))
    }

    fn degrees(&self) -> Option<Degrees> {
        match self {
            Self::Named(family, values) => (family.degrees)(values),
            Self::Formula(_) => None,
            Self::Scaled(_, kernel) => kernel.degrees(),
            Self::Sum(terms) => terms.iter().try_fold(Degrees::NONE, |all, term| Some(all.plus(term.degrees()?))),
            Self::Product(terms) => terms.iter().try_fold(Degrees::only(0), |all, term| all.times(term.degrees()?)),
        }
    }

    /// The right-hand side of k(x, z) = …, in symbols.
    pub fn formula(&self, dimension: usize) -> Math {
        let alone = matches!(self, Self::Formula(_));
        self.written(&mut |term| match term {
            Self::Named(family, _) => (family.formula)(dimension),
            Self::Formula(formula) if alone => formula.typeset(),
            Self::Formula(formula) => group(formula.typeset()),
            _ => Math::default(),
        })
    }

    /// The composition in symbols, with `leaf` writing each term from left to right.
    pub fn written(&self, leaf: &mut dyn FnMut(&Kernel) -> Math) -> Math {
        let mut factor = |kernel: &Kernel| match kernel {
            Self::Sum(_) => group(kernel.written(leaf)),
            _ => kernel.written(leaf),
        };
        let mut joined = |terms: &[Kernel], sign: &str| {
            Math::row(terms.iter().enumerate().map(|(i, t)| math![if i > 0 { sign } else { "" }, factor(t)]).collect())
        };
        match self {
            Self::Sum(terms) => joined(terms, "+"),
            Self::Product(terms) => joined(terms, "×"),
            Self::Scaled(scale, kernel) => math![numeral(&brief(*scale, 3)), "\u{2009}", factor(kernel)],
            term => leaf(term),
        }
    }
}

/// Refuses kernel values so large that sums of their squares would overflow.
pub fn representable(values: &[f64]) -> Result<(), Problem> {
    if values.iter().fold(true, |all, value| all & (value.abs() < 1e120)) {
        return Ok(());
    }
    Err(if values.iter().any(|value| value.is_nan()) { Problem::Undefined } else { Problem::Overflow })
}
