//! Sorting by a number. Each use of the library's sorts compiles to several kilobytes, so all go through this one.

/// The indices of the keys, from the least to the greatest. Equal keys keep their order.
pub fn ranking(keys: impl IntoIterator<Item = f64>) -> Vec<usize> {
    ranked(keys.into_iter().zip(0..).collect())
}

#[inline(never)]
fn ranked(mut keyed: Vec<(f64, usize)>) -> Vec<usize> {
    keyed.sort_by(|a, b| a.0.total_cmp(&b.0));
    keyed.into_iter().map(|(_, index)| index).collect()
}

/// The items in the order of their keys' [`ranking`].
pub fn sorted<T: Copy>(items: &[T], key: impl Fn(T) -> f64) -> Vec<T> {
    ranking(items.iter().map(|&item| key(item))).into_iter().map(|index| items[index]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ties_keep_their_order() {
        assert_eq!(ranking([2.0, -1.0, 2.0, f64::NEG_INFINITY, -1.0]), [3, 1, 4, 0, 2]);
        assert_eq!(sorted(&["ccc", "a", "bb", "d"], |word| word.len() as f64), ["a", "d", "bb", "ccc"]);
    }
}
