//! Cholesky's factorization, in blocks, and in half the memory of a square matrix.

use super::dense::{add_columns, add_product, column, dot, flushed, strips_below};
use super::{Matrix, Vector};

/// How many columns are finished before the rest of the matrix hears of them. A multiple of four.
const PANEL: usize = 48;

/// A = LLᵀ.
pub struct Cholesky {
    size: usize,
    /// L's columns, so many to a panel. Each panel begins at the row of its first column.
    panels: Vec<Matrix>,
}

impl Cholesky {
    /// Of A = `matrix` + `ridge`·I. Costs n³/3. `None` unless A is positive definite.
    pub fn new(matrix: &Matrix, ridge: f64) -> Option<Self> {
        Self::changed(matrix, ridge, &|_, _| {})
    }

    /// The same, after `change` has had each of the matrix's columns, by its index and from the diagonal down.
    pub fn changed(matrix: &Matrix, ridge: f64, change: &dyn Fn(usize, &mut [f64])) -> Option<Self> {
        let size = matrix.nrows();
        let panel = |start: usize| {
            let mut panel = Matrix::zeros(size - start, PANEL.min(size - start));
            for (k, own) in panel.as_mut_slice().chunks_mut(size - start).enumerate() {
                own[k..].copy_from_slice(column(matrix, start + k, start + k));
                change(start + k, &mut own[k..]);
                own[k] += ridge;
            }
            panel
        };
        let mut panels: Vec<Matrix> = (0..size).step_by(PANEL).map(panel).collect();
        let mut rest = &mut panels[..];
        while let Some((panel, later)) = rest.split_first_mut() {
            let (rows, width) = panel.shape();
            for j in 0..width {
                let (done, next) = panel.as_mut_slice().split_at_mut(j * rows);
                let next = &mut next[j..rows];
                add_columns(next, &mut done.chunks_exact(rows).map(|earlier| (-earlier[j], &earlier[j..])));
                let root = (next[0] > 0.0).then(|| next[0].sqrt())?;
                next.iter_mut().for_each(|entry| *entry = flushed(*entry / root));
            }
            let below = strips_below(panel, width);
            for (p, target) in later.iter_mut().enumerate() {
                add_product(target, 0, -1.0, [&below[p * PANEL / 4 * width..]; 2], width, true);
            }
            rest = later;
        }
        Some(Self { size, panels })
    }

    /// L's column j, from the diagonal down.
    fn column(&self, j: usize) -> &[f64] {
        column(&self.panels[j / PANEL], j % PANEL, j % PANEL)
    }

    /// Replaces x by L⁻¹x, for the square of L whose corner is at (`from`, `from`).
    fn substitute(&self, from: usize, x: &mut [f64]) {
        for start in (0..x.len()).step_by(4) {
            let (j, count) = (from + start, 4.min(x.len() - start));
            let (own, below) = x[start..].split_at_mut(count);
            for k in 0..count {
                let known: f64 = (0..k).map(|earlier| self.column(j + earlier)[k - earlier] * own[earlier]).sum();
                own[k] = (own[k] - known) / self.column(j + k)[0];
            }
            add_columns(below, &mut own.iter().enumerate().map(|(k, &x)| (-x, &self.column(j + k)[count - k..])));
        }
    }

    /// L⁻¹b.
    pub fn forward(&self, mut b: Vector) -> Vector {
        self.substitute(0, b.as_mut_slice());
        b
    }

    /// L⁻¹B. Both may leave out some whole panels' rows at the top, where they are zero.
    pub fn forward_columns(&self, mut b: Matrix) -> Matrix {
        let (rows, first) = (b.nrows(), self.size - b.nrows());
        for (panel, top) in self.panels[first / PANEL..].iter().zip((0..).step_by(PANEL)) {
            let width = panel.ncols();
            b.as_mut_slice().chunks_mut(rows).for_each(|x| self.substitute(first + top, &mut x[top..top + width]));
            let solved = strips_below(&Matrix::from_fn(b.ncols(), width, |j, k| flushed(b[(top + k, j)])), 0);
            add_product(&mut b, top + width, -1.0, [&strips_below(panel, width), &solved], width, false);
        }
        b
    }

    /// A⁻¹b, in O(n²).
    pub fn solve(&self, b: &Vector) -> Vector {
        let mut solution = self.forward(b.clone());
        let x = solution.as_mut_slice();
        for j in (0..x.len()).rev() {
            x[j] = (x[j] - dot(&self.column(j)[1..], &x[j + 1..])) / self.column(j)[0];
        }
        solution
    }

    /// The diagonal of A⁻¹ = L⁻ᵀL⁻¹. Column j of L⁻¹ begins at row j, so this costs n³/3.
    pub fn inverse_diagonal(&self) -> Vector {
        const AT_ONCE: usize = 4 * PANEL;
        let mut diagonal = Vec::new();
        for rows in (1..=self.size).rev().step_by(AT_ONCE) {
            let columns = self.forward_columns(Matrix::identity(rows, AT_ONCE.min(rows)));
            diagonal.extend(columns.as_slice().chunks(rows).map(|column| dot(column, column)));
        }
        Vector::from_vec(diagonal)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn it_agrees_with_nalgebra_at_awkward_sizes() {
        let mut random = Random::new(0);
        for (n, m) in [(1, 1), (2, 0), (3, 5), (7, 2), (48, 4), (49, 6), (102, 131), (243, 9)] {
            let a = Matrix::from_fn(n, m, |_, _| random.normal());
            let (x, gram) = (Vector::from_fn(n, |_, _| random.normal()), &a * a.transpose());
            let (ours, theirs) =
                (Cholesky::new(&gram, 1.0).unwrap(), (&gram + Matrix::identity(n, n)).cholesky().unwrap());
            for error in [
                (ours.solve(&x) - theirs.solve(&x)).norm(),
                (ours.forward_columns(a.clone()) - theirs.l().solve_lower_triangular(&a).unwrap()).norm(),
                (ours.inverse_diagonal() - theirs.inverse().diagonal()).norm(),
            ] {
                assert!(error < 1e-11, "{error} at {n}×{m}");
            }
            assert!(Cholesky::new(&-gram, 0.0).is_none());
        }
    }
}
