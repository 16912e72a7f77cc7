//! The few matrix operations that large fits spend their time in. nalgebra's own take one column at a time, and its
//! matrix product has no WebAssembly SIMD for doubles. These take four columns to a pass.
//!
//! A program that is linked for size has no loop vectorized for it, even in this crate, so the lanes are spelled out.

use super::kernel::Lanes;
use super::{Matrix, Vector};
use nalgebra::RealField;
use std::ops::{Add, Mul};

/// Zero for a number whose products would be subnormal, which makes them many times slower and changes no sum.
pub fn flushed(value: f64) -> f64 {
    if value.abs() < 1e-140 { 0.0 } else { value }
}

/// Has each value [`flushed`].
#[inline(never)]
pub fn flush(values: &mut [f64]) {
    values.iter_mut().for_each(|value| *value = flushed(*value));
}

/// A few values, filled up with zeros.
pub(crate) fn padded(values: &[f64]) -> [f64; 4] {
    std::array::from_fn(|lane| values.get(lane).copied().unwrap_or(0.0))
}

/// Column j of a matrix, from a row down.
pub fn column(matrix: &Matrix, j: usize, from: usize) -> &[f64] {
    &matrix.as_slice()[j * matrix.nrows()..(j + 1) * matrix.nrows()][from..]
}

pub fn dot(a: &[f64], b: &[f64]) -> f64 {
    let ((a, last_a), (b, last_b)) = (a.as_chunks::<4>(), b[..a.len()].as_chunks::<4>());
    let sum = a.iter().zip(b).fold(Lanes::ZERO, |sum, (&a, &b)| sum + Lanes::from(a) * Lanes::from(b));
    sum.reduce_add() + last_a.iter().zip(last_b).map(|(a, b)| a * b).sum::<f64>()
}

/// Adds Σ weight·column to `out`. A weight of zero costs nothing.
#[inline(never)]
pub fn add_columns(out: &mut [f64], terms: &mut dyn Iterator<Item = (f64, &[f64])>) {
    add_in_fours::<_, Lanes, 4>(out, terms);
}

/// [`add_columns`] in single precision. Only a few terms at a time are summed in it, so its errors do not pile up.
#[inline(never)]
pub fn add_single_columns(out: &mut [f64], terms: &[(f32, &[f32])]) {
    let mut sum = vec![0.0; out.len()];
    for few in terms.chunks(16) {
        add_in_fours::<_, wide::f32x8, 8>(&mut sum, &mut few.iter().copied());
        out.iter_mut().zip(&mut sum).for_each(|(out, sum)| *out += f64::from(std::mem::take(sum)));
    }
}

/// Writes the values in single precision, as shares of the largest in size, and returns that.
#[inline(never)]
pub fn narrow(values: &[f64], shares: &mut [f32]) -> f64 {
    let peak = values.iter().fold(1e-300, |peak, value| if value.abs() > peak { value.abs() } else { peak });
    let scale = 1.0 / peak;
    for (share, value) in shares.iter_mut().zip(values) {
        *share = if (value * scale).abs() < f32::MIN_POSITIVE.into() { 0.0 } else { (value * scale) as f32 };
    }
    peak
}

#[inline(always)]
fn add_in_fours<T, L, const N: usize>(out: &mut [T], terms: &mut dyn Iterator<Item = (T, &[T])>)
where
    T: RealField + Copy,
    L: Copy + From<T> + From<[T; N]> + Into<[T; N]> + Add<Output = L> + Mul<Output = L>,
{
    let (mut terms, (out, last)) = (terms.filter(|(weight, _)| !weight.is_zero()).fuse(), out.as_chunks_mut::<N>());
    let n = out.len();
    let mut begin = |(weight, column): (T, _)| {
        let (lanes, rest) = <[T]>::split_at(column, n * N);
        last.iter_mut().zip(rest).for_each(|(out, &value)| *out += weight * value);
        (L::from(weight), &lanes.as_chunks::<N>().0[..n])
    };
    loop {
        match [(); 4].map(|()| terms.next().map(&mut begin)) {
            [Some((p, a)), Some((q, b)), Some((r, c)), Some((s, d))] => {
                for ((((out, &a), &b), &c), &d) in out.iter_mut().zip(a).zip(b).zip(c).zip(d) {
                    let sum = (p * L::from(a) + q * L::from(b)) + (r * L::from(c) + s * L::from(d));
                    *out = (L::from(*out) + sum).into();
                }
            }
            few => {
                for (weight, column) in few.into_iter().flatten() {
                    out.iter_mut()
                        .zip(column)
                        .for_each(|(out, &a)| *out = (L::from(*out) + weight * L::from(a)).into());
                }
                return;
            }
        }
    }
}

/// Mx.
pub fn times(matrix: &Matrix, x: &Vector) -> Vector {
    let mut out = Vector::zeros(matrix.nrows());
    add_columns(out.as_mut_slice(), &mut x.iter().enumerate().map(|(j, &weight)| (weight, column(matrix, j, 0))));
    out
}

/// Mᵀx.
pub fn transposed_times(matrix: &Matrix, x: &Vector) -> Vector {
    Vector::from_fn(matrix.ncols(), |j, _| dot(column(matrix, j, 0), x.as_slice()))
}

/// Kx for a symmetric K. It reads only the lower half, which is what counts once K has outgrown the cache.
pub fn symmetric_times(matrix: &Matrix, x: &Vector) -> Vector {
    use wide::f64x2 as Two;
    let (n, x) = (x.len(), x.as_slice());
    let (mut out, odd) = (vec![0.0; n], n % 4);
    for j in 0..odd {
        out[j] += dot(column(matrix, j, j), &x[j..]);
        add_columns(&mut out[j + 1..], &mut [(x[j], column(matrix, j, j + 1))].into_iter());
    }
    for j in (odd..n).step_by(4) {
        let (own, below) = out[j..].split_at_mut(4);
        let (below, mut sums) = (below.as_chunks_mut::<2>().0, [Two::ZERO; 4]);
        let pairs = |k: usize| &column(matrix, j + k, j + 4).as_chunks::<2>().0[..below.len()];
        let (columns, weights) = ([0, 1, 2, 3].map(pairs), [0, 1, 2, 3].map(|k| Two::splat(x[j + k])));
        let rest = &x[j + 4..].as_chunks::<2>().0[..below.len()];
        for i in 0..below.len() {
            let (x, [a, b, c, d]) = (Two::from(rest[i]), [0, 1, 2, 3].map(|k| Two::from(columns[k][i])));
            sums = [sums[0] + a * x, sums[1] + b * x, sums[2] + c * x, sums[3] + d * x];
            below[i] = (Two::from(below[i]) + (a * weights[0] + b * weights[1]) + (c * weights[2] + d * weights[3]))
                .to_array();
        }
        for k in 0..4 {
            own[k] += sums[k].reduce_add() + dot(&column(matrix, j + k, j)[..4], &x[j..]);
        }
    }
    Vector::from_vec(out)
}

/// Scaled columns of this length, cut into strips of four rows, each with its entries in the order that a product reads
/// them.
pub(crate) fn strips<'a>(rows: usize, columns: impl ExactSizeIterator<Item = (f64, &'a [f64])>) -> Vec<[f64; 4]> {
    let depth = columns.len();
    let mut entries = vec![[0.0; 4]; rows.div_ceil(4) * depth];
    for (k, (scale, column)) in columns.enumerate() {
        let (fours, rest) = column[..rows].as_chunks::<4>();
        let last = padded(rest);
        for (entry, &four) in entries.iter_mut().skip(k).step_by(depth).zip(fours.iter().chain([&last])) {
            *entry = (Lanes::from(four) * scale).to_array();
        }
    }
    entries
}

/// The [`strips`] of a matrix from a row down.
pub(crate) fn strips_below(matrix: &Matrix, row: usize) -> Vec<[f64; 4]> {
    strips(matrix.nrows() - row, (0..matrix.ncols()).map(|j| (1.0, column(matrix, j, row))))
}

/// Adds scale·ABᵀ to `target` from the row `top` down, given the [`strips`] of A and B, which have `depth` columns.
/// If `lower`, most entries above the diagonal are left out. Each 4×4 tile of the product is summed in registers.
#[inline(never)]
pub(crate) fn add_product(
    target: &mut Matrix,
    top: usize,
    scale: f64,
    [a, b]: [&[[f64; 4]]; 2],
    depth: usize,
    lower: bool,
) {
    let ((rows, columns), target) = (target.shape(), target.as_mut_slice());
    for (j, right) in b.chunks_exact(depth.max(1)).take(columns.div_ceil(4)).enumerate() {
        for (i, left) in a.chunks_exact(depth).enumerate().skip(if lower { j } else { 0 }) {
            let tile = left.iter().zip(right).fold([Lanes::ZERO; 4], |sums, (&a, b)| {
                [0, 1, 2, 3].map(|k| sums[k] + Lanes::from(a) * Lanes::splat(b[k]))
            });
            for (k, sum) in tile.into_iter().enumerate().take(columns - 4 * j) {
                let column = &mut target[(4 * j + k) * rows..][top + 4 * i..rows];
                match column.first_chunk_mut::<4>() {
                    Some(four) => *four = (Lanes::from(*four) + sum * scale).to_array(),
                    None => column.iter_mut().zip(sum.to_array()).for_each(|(entry, sum)| *entry += scale * sum),
                }
            }
        }
    }
}

/// ABᵀ.
pub fn times_transposed(a: &Matrix, b: &Matrix) -> Matrix {
    let [left, right] = [a, b].map(|m| strips_below(m, 0));
    let mut product = Matrix::zeros(a.nrows(), b.nrows());
    add_product(&mut product, 0, 1.0, [&left, &right], a.ncols(), false);
    product
}

/// Σ wᵢaᵢbᵢᵀ, column by column, for terms (wᵢ, aᵢ, bᵢ) whose vectors all have this length.
#[inline(never)]
pub fn outer_sum(length: usize, terms: &[(f64, &[f64], &[f64])]) -> Vector {
    let left = strips(length, terms.iter().map(|&(weight, a, _)| (weight, a)));
    let right = strips(length, terms.iter().map(|&(_, _, b)| (1.0, b)));
    let mut sum = Matrix::zeros(length, length);
    add_product(&mut sum, 0, 1.0, [&left, &right], terms.len(), false);
    Vector::from_vec(sum.data.into())
}

/// Copies the lower half of a square matrix to the upper, in tiles that stay in the cache.
pub fn mirror(matrix: &mut Matrix) {
    let (n, entries) = (matrix.nrows(), matrix.as_mut_slice());
    for first in (0..n).step_by(8) {
        for i in first + 1..n {
            for j in first..i.min(first + 8) {
                entries[i * n + j] = entries[j * n + i];
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn every_operation_agrees_with_nalgebra_at_awkward_sizes() {
        let mut random = Random::new(0);
        for (n, m) in [(1, 1), (2, 0), (3, 5), (4, 4), (7, 2), (49, 6), (102, 131)] {
            let [a, b] = [n, n + 3].map(|rows| Matrix::from_fn(rows, m, |_, _| random.normal()));
            let [x, z] = [n, m].map(|rows| Vector::from_fn(rows, |i, _| if i == 1 { 0.0 } else { random.normal() }));
            let system = &a * a.transpose() + Matrix::identity(n, n);
            let mut mirrored = system.lower_triangle();
            mirror(&mut mirrored);
            for error in [
                (times(&a, &z) - &a * &z).norm(),
                (transposed_times(&a, &x) - a.transpose() * &x).norm(),
                (symmetric_times(&system, &x) - &system * &x).norm(),
                (times_transposed(&a, &b) - &a * b.transpose()).norm(),
                (mirrored - &system).norm(),
            ] {
                assert!(error < 1e-11, "{error} at {n}×{m}");
            }
        }
    }
}
