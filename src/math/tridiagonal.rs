//! A positive semidefinite matrix as QTQᵀ, with T tridiagonal and Q a product of reflections. That gives every
//! eigenvalue, and the inverse with any ridge, in half the memory of the matrix and without its eigenvectors.

use super::Vector;
use super::dense::{add_columns, dot, flushed};
use super::kernel::Lanes;

pub struct Tridiagonal {
    diagonal: Vec<f64>,
    /// The entry to the left of each on the diagonal, or zero.
    beside: Vec<f64>,
    /// The k-th reflection is I − uuᵀ, on the rows after k.
    reflections: Vec<Vec<f64>>,
}

/// How many columns of Q are formed together, so that the reflections are read once for them all.
const BLOCK: usize = 16;

impl Tridiagonal {
    /// Householder's reduction, given each column from the diagonal down. Costs 4n³/3.
    pub fn new(mut columns: Vec<Vec<f64>>) -> Self {
        let n = columns.len();
        let (mut diagonal, mut beside) = (Vec::new(), vec![0.0]);
        // The last reflection has yet to subtract vwᵀ + wvᵀ from what remains.
        let (mut v, mut w) = (vec![0.0; n], vec![0.0; n]);
        for k in 0..n {
            let (u, later) = columns[k..].split_first_mut().expect("k is below n");
            add_columns(u, &mut [(-w[0], &v[..]), (-v[0], &w[..])].into_iter());
            diagonal.push(u.remove(0));
            beside.push(make_reflection(u));
            let mut image = vec![0.0; u.len()];
            for (j, column) in later.iter_mut().enumerate() {
                update_and_apply(column, [&v[j + 1..], &w[j + 1..], &u[j..]], &mut image[j..]);
            }
            let along = -0.5 * dot(u, &image);
            add_columns(&mut image, &mut [(along, &u[..])].into_iter());
            (v, w) = (u.clone(), image.into_iter().map(flushed).collect());
        }
        beside.truncate(n);
        Self { diagonal, beside, reflections: columns }
    }

    /// Every eigenvalue, largest first, by bisection on the number of negative pivots.
    pub fn eigenvalues(&self) -> Vector {
        let n = self.diagonal.len();
        let bound = (dot(&self.diagonal, &self.diagonal) + 2.0 * dot(&self.beside, &self.beside)).sqrt();
        let four = |first: usize| {
            let wanted = Lanes::from([0, 1, 2, 3].map(|lane| n as f64 - (first + lane) as f64));
            (1..=56).fold(Lanes::ZERO, |low, halvings| {
                let middle = low + bound * 0.5f64.powi(halvings);
                self.count_below(middle).simd_lt(wanted).select(middle, low)
            })
        };
        Vector::from_iterator(n, (0..n).step_by(4).flat_map(|first| four(first).to_array()).take(n))
    }

    #[inline(never)]
    fn count_below(&self, level: Lanes) -> Lanes {
        let (mut pivot, mut count) = (Lanes::ONE, Lanes::ZERO);
        for (&own, &beside) in self.diagonal.iter().zip(&self.beside) {
            // After a pivot of zero the next is infinite, which counts correctly, so long as it is not 0/0.
            pivot = own - level - (beside * beside).max(f64::MIN_POSITIVE) / pivot;
            count += pivot.simd_lt(Lanes::ZERO) & Lanes::ONE;
        }
        count
    }

    /// T + ρI = LDLᵀ, as L's entry beside each of the diagonal's, and D's. No exact pivot is below ρ.
    fn factored(&self, ridge: f64) -> Vec<[f64; 2]> {
        let step = |pivot: &mut f64, (&own, &beside): (&f64, &f64)| {
            let link = beside / *pivot;
            *pivot = (own - link * beside).max(0.0) + ridge;
            Some([link, *pivot])
        };
        self.diagonal.iter().zip(&self.beside).scan(1.0, step).collect()
    }

    /// (A + ρI)⁻¹b, in O(n²).
    pub fn solve(&self, ridge: f64, b: &Vector) -> Vector {
        let (mut solution, factors) = (b.clone(), self.factored(ridge));
        let x = solution.as_mut_slice();
        let reflect = |x: &mut [f64], u: &[f64]| {
            let (from, along) = (x.len() - u.len(), dot(u, &x[x.len() - u.len()..]));
            add_columns(&mut x[from..], &mut [(-along, u)].into_iter());
        };
        self.reflections.iter().for_each(|u| reflect(x, u));
        (1..x.len()).for_each(|j| x[j] -= factors[j][0] * x[j - 1]);
        x.iter_mut().zip(&factors).for_each(|(x, [_, pivot])| *x /= pivot);
        (1..x.len()).rev().for_each(|j| x[j - 1] -= factors[j][0] * x[j]);
        self.reflections.iter().rev().for_each(|u| reflect(x, u));
        solution
    }

    /// The diagonal of P(A + ρI)⁻¹Pᵀ for each ρ, where `map` applies P. It is that of WD⁻¹Wᵀ with W = PQL⁻ᵀ, whose
    /// columns follow one from another. Costs 4n³/3, and O(n²) for each ρ.
    pub fn inverse_diagonals(&self, ridges: &[f64], map: &dyn Fn(&Vector) -> Vector) -> Vec<Vector> {
        let n = self.diagonal.len();
        let begin = |&ridge: &f64| (self.factored(ridge), Vector::zeros(n), Vector::zeros(n));
        let mut each: Vec<_> = ridges.iter().map(begin).collect();
        for first in (0..n).step_by(BLOCK) {
            let rows = self.columns_of_q(first);
            for j in first..n.min(first + BLOCK) {
                let entry = |row: &[Lanes; BLOCK / 4]| row[(j - first) / 4].to_array()[j % 4];
                let q = map(&Vector::from_iterator(n, rows.iter().map(entry)));
                for (factors, w, sum) in &mut each {
                    next_column(w.as_mut_slice(), sum.as_mut_slice(), q.as_slice(), factors[j]);
                }
            }
        }
        each.into_iter().map(|(_, _, sum)| sum).collect()
    }

    /// A block of Q's columns, row by row.
    #[inline(never)]
    fn columns_of_q(&self, first: usize) -> Vec<[Lanes; BLOCK / 4]> {
        let n = self.diagonal.len();
        let unit = |i: usize, j: usize| Lanes::from([0, 1, 2, 3].map(|lane| f64::from(i == first + 4 * j + lane)));
        let mut rows: Vec<[Lanes; BLOCK / 4]> = (0..n).map(|i| std::array::from_fn(|j| unit(i, j))).collect();
        for u in self.reflections[..n.min(first + BLOCK)].iter().rev() {
            let (rows, mut along) = (&mut rows[n - u.len()..], [Lanes::ZERO; BLOCK / 4]);
            for (row, &u) in rows.iter().zip(u) {
                along = std::array::from_fn(|j| along[j] + row[j] * u);
            }
            for (row, &u) in rows.iter_mut().zip(u) {
                *row = std::array::from_fn(|j| row[j] - along[j] * u);
            }
        }
        rows
    }
}

/// Replaces a column of W by the next, and adds that one's share to the diagonal.
#[inline(never)]
fn next_column(w: &mut [f64], sum: &mut [f64], q: &[f64], [link, pivot]: [f64; 2]) {
    let inverse = 1.0 / pivot;
    for ((w, sum), q) in w.iter_mut().zip(sum).zip(q) {
        *w = flushed(q - link * *w);
        *sum += inverse * *w * *w;
    }
}

/// Replaces x by the u for which (I − uuᵀ)x is a multiple of the first unit vector, and returns the multiple.
fn make_reflection(x: &mut [f64]) -> f64 {
    x.iter_mut().for_each(|entry| *entry = flushed(*entry));
    let length = dot(x, x).sqrt();
    let Some(first) = x.first_mut().filter(|_| length > 0.0) else { return 0.0 };
    let signed = length.copysign(*first);
    *first += signed;
    let scale = 1.0 / (signed * *first).sqrt();
    x.iter_mut().for_each(|entry| *entry = flushed(*entry * scale));
    -signed
}

/// Subtracts vwᵀ + wvᵀ from a column of a symmetric matrix, and adds what it and its mirror image make of u to
/// `image`. All begin at the diagonal. One pass does both, since a large matrix is slower to read than to work on.
#[inline(never)]
fn update_and_apply(column: &mut [f64], [v, w, u]: [&[f64]; 3], image: &mut [f64]) {
    let ([v0, w0, u0], odd) = ([v[0], w[0], u[0]], 1 + (column.len() - 1) % 4);
    let (mut mirrored, mut lanes) = (0.0, Lanes::ZERO);
    for i in 0..odd {
        column[i] -= v[i] * w0 + w[i] * v0;
        image[i] += column[i] * u0;
        mirrored += if i > 0 { column[i] * u[i] } else { 0.0 };
    }
    let [v, w, u] = [v, w, u].map(|values| values[odd..].as_chunks::<4>().0);
    let outputs = column[odd..].as_chunks_mut::<4>().0.iter_mut().zip(image[odd..].as_chunks_mut::<4>().0);
    for ((((column, image), &v), &w), &u) in outputs.zip(v).zip(w).zip(u) {
        let entries = Lanes::from(*column) - (Lanes::from(v) * w0 + Lanes::from(w) * v0);
        (*column, *image) = (entries.to_array(), (Lanes::from(*image) + entries * u0).to_array());
        lanes += entries * Lanes::from(u);
    }
    image[0] += mirrored + lanes.reduce_add();
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Matrix, dense::column, eigen::Eigen, random::Random};

    #[test]
    fn it_agrees_with_nalgebra_at_awkward_sizes_and_ranks() {
        let mut random = Random::new(0);
        let mut gram = |(n, rank)| {
            let features = Matrix::from_fn(n, rank, |_, _| random.normal());
            &features * features.transpose()
        };
        let random = [(1, 1), (2, 3), (3, 0), (7, 2), (16, 16), (37, 50), (70, 33)].map(&mut gram);
        for matrix in random.into_iter().chain([Matrix::identity(9, 9) * 2.0]) {
            let n = matrix.nrows();
            let reduced = Tridiagonal::new((0..n).map(|j| column(&matrix, j, j).to_vec()).collect());
            let (b, ridges) = (Vector::from_fn(n, |i, _| (i as f64).cos()), [0.1, 30.0]);
            let mut errors = vec![(reduced.eigenvalues() - Eigen::all(matrix.clone()).unwrap().values).amax()];
            for (ridge, diagonal) in ridges.iter().zip(reduced.inverse_diagonals(&ridges, &|q| q * 2.0)) {
                let inverse = (&matrix + Matrix::identity(n, n) * *ridge).try_inverse().unwrap();
                errors.push((reduced.solve(*ridge, &b) - &inverse * &b).amax());
                errors.push((diagonal - inverse.diagonal() * 4.0).amax());
            }
            assert!(errors.iter().all(|&error| error < 1e-10), "{errors:?} at {n}");
        }
    }
}
