//! Sorts that a browser downloads once.
//!
//! Each use of a standard sort compiles to a copy of the whole algorithm. For WebAssembly, these sort the indices
//! instead, all through one copy. The order is the same.

use std::cmp::Ordering;

pub(crate) trait StableSort<T> {
    /// As [`slice::sort_by`].
    fn stable_sort_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    /// As [`slice::sort_by_cached_key`].
    fn stable_sort_by_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K);

    /// As [`slice::sort_unstable`], for items that cannot be told apart if they are equal.
    fn sort_ascending(&mut self)
    where
        T: Ord;

    /// As [`slice::sort_unstable_by_key`], where the order among equal keys does not matter.
    fn sort_ascending_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K);
}

impl<T> StableSort<T> for [T] {
    fn stable_sort_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        if !cfg!(target_family = "wasm") {
            return self.sort_by(compare);
        }
        let order = sorted_indices(self.len(), &|a, b| compare(&self[a], &self[b]));
        permute(order, &mut |a, b| self.swap(a, b));
    }

    fn stable_sort_by_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K) {
        if !cfg!(target_family = "wasm") {
            return self.sort_by_cached_key(key);
        }
        // The standard sort takes no key of a single item, which matters where keys are drawn at random.
        if self.len() < 2 {
            return;
        }
        let keys: Vec<K> = self.iter().map(key).collect();
        let order = sorted_indices(keys.len(), &|a, b| keys[a].cmp(&keys[b]));
        permute(order, &mut |a, b| self.swap(a, b));
    }

    #[inline]
    fn sort_ascending(&mut self)
    where
        T: Ord,
    {
        if cfg!(target_family = "wasm") { self.stable_sort_by(T::cmp) } else { self.sort_unstable() }
    }

    #[inline]
    fn sort_ascending_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        if !cfg!(target_family = "wasm") {
            return self.sort_unstable_by_key(key);
        }
        self.stable_sort_by(|a, b| key(a).cmp(&key(b)));
    }
}

pub(crate) trait CollectSorted: Iterator + Sized {
    /// As [`Iterator::collect`] into a B-tree, which sorts. For WebAssembly the items are inserted one by one instead.
    fn collect_sorted<C: Default + Extend<Self::Item> + FromIterator<Self::Item>>(self) -> C {
        if !cfg!(target_family = "wasm") {
            return self.collect();
        }
        let mut tree = C::default();
        tree.extend(self);
        tree
    }
}

impl<I: Iterator> CollectSorted for I {}

fn sorted_indices(len: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut indices: Vec<usize> = (0..len).collect();
    indices.sort_by(|&a, &b| compare(a, b));
    indices
}

/// Brings the item at `order[i]` to `i`, by going round each cycle of the permutation.
fn permute(mut order: Vec<usize>, swap: &mut dyn FnMut(usize, usize)) {
    for start in 0..order.len() {
        let mut place = start;
        while order[place] != start {
            let source = order[place];
            swap(place, source);
            order[place] = place;
            place = source;
        }
        order[place] = place;
    }
}

#[cfg(test)]
mod tests {
    use super::{permute, sorted_indices};

    #[test]
    fn sorting_the_indices_gives_the_standard_order() {
        let mut random = fastrand::Rng::with_seed(1);
        for len in 0..100 {
            let mut items: Vec<(u8, usize)> = (0..len).map(|index| (random.u8(..10), index)).collect();
            let mut wanted = items.clone();
            wanted.sort_by_key(|item| item.0);
            let order = sorted_indices(len, &|a, b| items[a].0.cmp(&items[b].0));
            permute(order, &mut |a, b| items.swap(a, b));
            assert_eq!(items, wanted);
        }
    }
}
