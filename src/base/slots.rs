//! A list whose items keep their indices for ever, whatever is added or removed.

use serde::{Serialize, Serializer};
use std::ops::{Index, IndexMut, Range};
use std::sync::Arc;

const PAGE_LENGTH: usize = 256;

/// A removed item keeps its slot. Iteration skips it, but its index still leads to it, so that a
/// record of the past can name it and an undo can bring it back.
///
/// The items lie in pages, which a clone shares until it changes them.
#[derive(Clone, Debug)]
pub struct Slots<T> {
    /// The last is filled up with copies of an item, so that all have one length.
    pages: Vec<Arc<[T; PAGE_LENGTH]>>,
    is_live: Vec<bool>,
}

impl<T> Default for Slots<T> {
    fn default() -> Self {
        Self {
            pages: Vec::new(),
            is_live: Vec::new(),
        }
    }
}

impl<T: Clone> From<Vec<T>> for Slots<T> {
    fn from(items: Vec<T>) -> Self {
        let mut slots = Self::default();
        for item in items {
            slots.push(item);
        }
        slots
    }
}

impl<T: Serialize> Serialize for Slots<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (Vec::from_iter(self.slots()), &self.is_live).serialize(serializer)
    }
}

impl<T> Slots<T> {
    /// How many indices have been handed out. A table by index must be this long.
    pub fn slot_count(&self) -> usize {
        self.is_live.len()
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
        self.is_live(index).then(|| &self[index])
    }

    /// The live items, in order.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &T> + Clone {
        self.indexed().map(|(_, item)| item)
    }

    /// The live items, each with its index.
    pub fn indexed(&self) -> impl DoubleEndedIterator<Item = (usize, &T)> + Clone {
        let slots = self.slots().enumerate();
        slots.filter(|&(index, _)| self.is_live[index])
    }

    /// Every item that there has been, by index, with the removed ones.
    pub fn slots(&self) -> impl DoubleEndedIterator<Item = &T> + ExactSizeIterator + Clone {
        (0..self.slot_count()).map(|index| &self[index])
    }

    /// The indices at which a clone of this list may have come to differ from it, in order.
    pub fn indices_changed_in(&self, other: &Self) -> impl Iterator<Item = usize> {
        let slot_count = self.slot_count().max(other.slot_count());
        (0..slot_count.div_ceil(PAGE_LENGTH)).flat_map(move |page| {
            let indices = page * PAGE_LENGTH..slot_count.min((page + 1) * PAGE_LENGTH);
            let pages = self.pages.get(page).zip(other.pages.get(page));
            let is_same = pages.is_some_and(|(ours, theirs)| Arc::ptr_eq(ours, theirs))
                && self.is_live.get(indices.clone()) == other.is_live.get(indices.clone());
            if is_same { 0..0 } else { indices }
        })
    }

    /// Whether one is a clone of the other, and neither has been changed since.
    pub fn is_shared_with(&self, other: &Self) -> bool {
        self.indices_changed_in(other).next().is_none()
    }
}

impl<T: Clone> Slots<T> {
    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut T> {
        let slots = self.pages.iter_mut().flat_map(Arc::make_mut);
        slots
            .zip(&self.is_live)
            .filter_map(|(item, &is_live)| is_live.then_some(item))
    }

    /// Adds an item, and returns its index.
    pub fn push(&mut self, item: T) -> usize {
        let index = self.slot_count();
        self.is_live.push(true);
        if index < self.pages.len() * PAGE_LENGTH {
            self[index] = item;
        } else {
            self.pages.push(Arc::new(std::array::repeat(item)));
        }
        index
    }

    pub fn remove(&mut self, index: usize) {
        self.is_live[index] = false;
    }

    pub fn remove_range(&mut self, indices: Range<u32>) {
        self.is_live[indices.start as usize..indices.end as usize].fill(false);
    }

    /// Puts an item in a slot that has been handed out, whether or not that is live.
    pub fn set(&mut self, index: usize, item: T) {
        self[index] = item;
        self.is_live[index] = true;
    }

    /// Where [`Slots::replace_range`] will put `count` items in place of those at `old`.
    pub fn replacement_range(&self, old: &Range<u32>, count: usize) -> Range<u32> {
        if old.len() == count {
            return old.clone();
        }
        self.slot_count() as u32..(self.slot_count() + count) as u32
    }

    /// Replaces a run of items, and returns the indices of the new run. They are the old ones if it
    /// is as long, so that what is derived again unchanged keeps its ids.
    pub fn replace_range(&mut self, old: Range<u32>, items: Vec<T>) -> Range<u32> {
        let new = self.replacement_range(&old, items.len());
        self.remove_range(old);
        for (index, item) in new.clone().zip(items) {
            if (index as usize) < self.slot_count() {
                self.set(index as usize, item);
            } else {
                self.push(item);
            }
        }
        new
    }

    /// Takes back the last indices, which nothing may have seen.
    pub fn truncate(&mut self, slot_count: usize) {
        self.pages.truncate(slot_count.div_ceil(PAGE_LENGTH));
        self.is_live.truncate(slot_count);
    }
}

impl<T> Index<usize> for Slots<T> {
    type Output = T;

    #[inline]
    fn index(&self, index: usize) -> &T {
        assert!(index < self.slot_count());
        &self.pages[index / PAGE_LENGTH][index % PAGE_LENGTH]
    }
}

impl<T: Clone> IndexMut<usize> for Slots<T> {
    #[inline]
    fn index_mut(&mut self, index: usize) -> &mut T {
        assert!(index < self.slot_count());
        &mut Arc::make_mut(&mut self.pages[index / PAGE_LENGTH])[index % PAGE_LENGTH]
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

    #[test]
    fn a_clone_keeps_its_items_and_knows_where_it_may_differ() {
        let original = Slots::from(Vec::from_iter(0..4 * PAGE_LENGTH));
        let mut copy = original.clone();
        assert!(copy.is_shared_with(&original));
        copy[PAGE_LENGTH] = 0;
        copy.remove(3 * PAGE_LENGTH);
        copy.push(7);
        assert!(original.iter().copied().eq(0..4 * PAGE_LENGTH));
        let expected = (PAGE_LENGTH..2 * PAGE_LENGTH).chain(3 * PAGE_LENGTH..=4 * PAGE_LENGTH);
        assert!(original.indices_changed_in(&copy).eq(expected));
    }
}
