//! Level curves of a field, by marching squares.

use crate::points::Point;
use crate::shape::Field;

/// Below this a field has underflowed, and its sign says nothing.
const VANISHED: f32 = 1e-30;

/// The curves on which a field equals `level`, in shares of its width and height. Its side is at most 128.
pub fn contours(field: &Field, level: f64) -> Vec<Vec<Point>> {
    let (side, level) = (field.side, level as f32);
    // One bit for each node that is above the level, so that a whole row of cells is tested at once.
    let word = |values: &[f32]| values.iter().rev().fold(0u32, |bits, &value| bits << 1 | u32::from(value > level));
    let bits = |row: &[f32]| row.chunks(32).rev().fold(0u128, |bits, values| bits << 32 | u128::from(word(values)));
    let above: Vec<u128> = field.values.chunks_exact(side).map(bits).collect();
    let crossed = |row: usize| {
        let (lower, upper) = (above[row], above[row + 1]);
        let cells = ((lower ^ lower >> 1) | (upper ^ upper >> 1) | (lower ^ upper)) & ((1 << (side - 1)) - 1);
        let rest = std::iter::successors(Some(cells), |cells| Some(cells & cells.wrapping_sub(1)));
        rest.take_while(|&cells| cells != 0).map(move |cells| row * side + cells.trailing_zeros() as usize)
    };

    // Each piece joins two crossed edges, with the high ground on its left, so that pieces chain head to tail.
    // An edge is numbered by twice its lower node, plus one if it is upright.
    const NONE: u16 = u16::MAX;
    let (mut next, mut starts) = (vec![NONE; 2 * side * side], Vec::new());
    for corner in (0..side - 1).flat_map(crossed) {
        let nodes = [corner, corner + 1, corner + side + 1, corner + side];
        let high = nodes.map(|node| field.values[node] > level);
        if nodes.iter().all(|&node| field.values[node].abs() < VANISHED) {
            continue;
        }
        let edges = [2 * corner, 2 * (corner + 1) + 1, 2 * (corner + side), 2 * corner + 1];
        // At a saddle, the value in the middle of the cell says which corners are joined.
        let turn = if nodes.iter().map(|&node| field.values[node]).sum::<f32>() > 4.0 * level { 1 } else { 3 };
        for start in (0..4).filter(|&k| high[k] && !high[(k + 1) % 4]) {
            let end = (1..4).map(|step| (start + turn * step) % 4).find(|&k| !high[k] && high[(k + 1) % 4]);
            next[edges[start]] = end.map_or(NONE, |end| edges[end] as u16);
            starts.push(edges[start]);
        }
    }

    let ends = |edge: usize| [edge / 2, edge / 2 + if edge % 2 == 1 { side } else { 1 }];
    let crossing = |edge: usize| {
        let [a, b] = ends(edge);
        let t = f64::from((level - field.values[a]) / (field.values[b] - field.values[a]));
        let position = |node: usize| [node % side, node / side].map(|index| (index as f64 + 0.5) / side as f64);
        [0, 1].map(|axis| position(a)[axis] + t * (position(b)[axis] - position(a)[axis]))
    };
    // Open curves begin on the border and go first. What remains after them is loops.
    let on_border = |node: usize| [node % side, node / side].iter().any(|&index| index == 0 || index == side - 1);
    let (open, rest): (Vec<_>, Vec<_>) = starts.into_iter().partition(|&edge| ends(edge).into_iter().all(on_border));
    let follow = |start: usize| {
        let unused = next[start] != NONE;
        let step =
            |&edge: &usize| Some(std::mem::replace(&mut next[edge], NONE)).filter(|&to| to != NONE).map(usize::from);
        unused.then(|| std::iter::successors(Some(start), step).map(crossing).collect())
    };
    open.into_iter().chain(rest).filter_map(follow).collect()
}

/// Drops the points of a curve that a chord passes within `tolerance` of, by Douglas and Peucker's method.
pub fn simplified(curve: &[Point], tolerance: f64) -> Vec<Point> {
    let (mut kept, mut from, mut ends) = (curve[..1].to_vec(), 0, vec![curve.len() - 1]);
    while let Some(&to) = ends.last() {
        let ([x, y], along) = (curve[from], [curve[to][0] - curve[from][0], curve[to][1] - curve[from][1]]);
        let inverse = 1.0 / (along[0] * along[0] + along[1] * along[1]).max(f64::MIN_POSITIVE);
        let mut furthest = (tolerance * tolerance, None);
        for (i, point) in curve[..to].iter().enumerate().skip(from + 1) {
            let [across, up] = [point[0] - x, point[1] - y];
            let share = ((across * along[0] + up * along[1]) * inverse).clamp(0.0, 1.0);
            let miss = (across - share * along[0]).powi(2) + (up - share * along[1]).powi(2);
            if miss > furthest.0 {
                furthest = (miss, Some(i));
            }
        }
        match furthest.1 {
            Some(i) => ends.push(i),
            None => {
                kept.push(curve[to]);
                from = to;
                ends.pop();
            }
        }
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::points::{Points, distance, midpoints};

    #[test]
    fn a_cone_has_one_closed_circle() {
        let grid = Points::grid(&[midpoints([0.0, 1.0], 40), midpoints([0.0, 1.0], 40)]);
        let values = grid.iter().map(|&x| distance(x, [0.4, 0.6]) as f32).collect();
        let [circle] = &contours(&Field { side: 40, values }, 0.25)[..] else { panic!("more than one curve") };
        assert_eq!(circle.first(), circle.last());
        assert!(circle.iter().all(|&x| (distance(x, [0.4, 0.6]) - 0.25).abs() < 1e-3));

        let fewer = simplified(circle, 2e-3);
        assert!(fewer.len() < circle.len() / 2 && fewer.first() == fewer.last(), "{} points", fewer.len());
        let middle = |chord: &[Point]| [0, 1].map(|axis| (chord[0][axis] + chord[1][axis]) / 2.0);
        assert!(fewer.windows(2).all(|chord| (distance(middle(chord), [0.4, 0.6]) - 0.25).abs() < 3e-3));
    }
}
