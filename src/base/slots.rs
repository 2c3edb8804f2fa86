//! A list whose items keep their indices for ever, whatever is added or removed.

use serde::Serialize;
use std::ops::{Index, IndexMut, Range};

/// A removed item keeps its slot. Iteration skips it, but its index still leads to it, so that a
/// record of the past can name it and an undo can bring it back.
#[derive(Clone, Debug, Serialize)]
pub struct Slots<T> {
    items: Vec<T>,
    is_live: Vec<bool>,
}

impl<T> Default for Slots<T> {
    fn default() -> Self {
        Vec::new().into()
    }
}

impl<T> From<Vec<T>> for Slots<T> {
    fn from(items: Vec<T>) -> Self {
        Self {
            is_live: vec![true; items.len()],
            items,
        }
    }
}

impl<T> Slots<T> {
    /// How many indices have been handed out. A table by index must be this long.
    pub fn slot_count(&self) -> usize {
        self.items.len()
    }

    /// How many items have not been removed.
    pub fn live_count(&self) -> usize {
        self.is_live.iter().filter(|&&is_live| is_live).count()
    }

    pub fn is_empty(&self) -> bool {
        !self.is_live.contains(&true)
    }

    /// Whether there is an item at an index, which has not been removed.
    pub fn is_live(&self, index: usize) -> bool {
        self.is_live.get(index) == Some(&true)
    }

    /// The item at an index, unless it has been removed.
    pub fn get(&self, index: usize) -> Option<&T> {
        self.is_live(index).then(|| &self.items[index])
    }

    /// The live items, in order.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &T> + Clone {
        self.indexed().map(|(_, item)| item)
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut T> {
        let slots = self.items.iter_mut().zip(&self.is_live);
        slots.filter_map(|(item, &is_live)| is_live.then_some(item))
    }

    /// The live items, each with its index.
    pub fn indexed(&self) -> impl DoubleEndedIterator<Item = (usize, &T)> + Clone {
        let slots = self.items.iter().enumerate();
        slots.filter(|&(index, _)| self.is_live[index])
    }

    /// Every item that there has been, by index, with the removed ones.
    pub fn slots(&self) -> &[T] {
        &self.items
    }

    /// Adds an item, and returns its index.
    pub fn push(&mut self, item: T) -> usize {
        self.items.push(item);
        self.is_live.push(true);
        self.items.len() - 1
    }

    pub fn remove(&mut self, index: usize) {
        self.is_live[index] = false;
    }

    pub fn remove_range(&mut self, indices: Range<u32>) {
        self.is_live[indices.start as usize..indices.end as usize].fill(false);
    }

    /// Puts an item in a slot that has been handed out, whether or not that is live.
    pub fn set(&mut self, index: usize, item: T) {
        self.items[index] = item;
        self.is_live[index] = true;
    }

    /// Where [`Slots::replace_range`] will put `count` items in place of those at `old`.
    pub fn replacement_range(&self, old: &Range<u32>, count: usize) -> Range<u32> {
        if old.len() == count {
            return old.clone();
        }
        self.items.len() as u32..(self.items.len() + count) as u32
    }

    /// Replaces a run of items, and returns the indices of the new run. They are the old ones if it
    /// is as long, so that what is derived again unchanged keeps its ids.
    pub fn replace_range(&mut self, old: Range<u32>, items: Vec<T>) -> Range<u32> {
        let new = self.replacement_range(&old, items.len());
        self.remove_range(old);
        for (index, item) in new.clone().zip(items) {
            if (index as usize) < self.items.len() {
                self.set(index as usize, item);
            } else {
                self.push(item);
            }
        }
        new
    }

    /// Takes back the last indices, which nothing may have seen.
    pub fn truncate(&mut self, slot_count: usize) {
        self.items.truncate(slot_count);
        self.is_live.truncate(slot_count);
    }
}

impl<T> Index<usize> for Slots<T> {
    type Output = T;

    #[inline]
    fn index(&self, index: usize) -> &T {
        &self.items[index]
    }
}

impl<T> IndexMut<usize> for Slots<T> {
    #[inline]
    fn index_mut(&mut self, index: usize) -> &mut T {
        &mut self.items[index]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_index_is_handed_out_twice() {
        let mut slots = Slots::from(vec!['a', 'b', 'c']);
        slots.remove(0);
        assert_eq!(slots.replace_range(1..2, vec!['B']), 1..2);
        assert_eq!(slots.replace_range(2..3, vec!['d', 'e']), 3..5);
        let live: Vec<_> = slots.indexed().collect();
        assert_eq!(live, [(1, &'B'), (3, &'d'), (4, &'e')]);
        assert_eq!((slots[0], slots.get(0)), ('a', None));
    }
}
