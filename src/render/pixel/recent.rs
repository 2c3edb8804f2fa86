//! A cache that keeps what was used last.

use std::collections::BTreeMap;
use std::rc::Rc;

pub struct RecentCache<K, V> {
    entries: BTreeMap<K, CacheEntry<V>>,
    capacity: usize,
    /// Counts the uses of any entry.
    clock: u64,
}

struct CacheEntry<V> {
    value: Rc<V>,
    last_use: u64,
}

impl<K: Ord + Copy, V> RecentCache<K, V> {
    pub fn new(capacity: usize) -> Self {
        Self {
            entries: BTreeMap::new(),
            capacity,
            clock: 0,
        }
    }

    /// Makes room for at least so many entries.
    pub fn reserve(&mut self, count: usize) {
        self.capacity = self.capacity.max(count);
    }

    pub fn get(&mut self, key: K) -> Option<Rc<V>> {
        let entry = self.entries.get_mut(&key)?;
        self.clock += 1;
        entry.last_use = self.clock;
        Some(entry.value.clone())
    }

    /// Adds or replaces an entry. A full cache first drops the quarter that was used longest ago.
    pub fn insert(&mut self, key: K, value: V) -> Rc<V> {
        if self.entries.len() >= self.capacity {
            let mut uses = Vec::from_iter(self.entries.values().map(|entry| entry.last_use));
            let (_, &mut cutoff, _) = uses.select_nth_unstable(self.capacity / 4);
            self.entries.retain(|_, entry| entry.last_use > cutoff);
        }
        self.clock += 1;
        let value = Rc::new(value);
        let entry = CacheEntry {
            value: value.clone(),
            last_use: self.clock,
        };
        self.entries.insert(key, entry);
        value
    }

    pub fn get_or_make(&mut self, key: K, make: impl FnOnce() -> V) -> Rc<V> {
        self.get(key).unwrap_or_else(|| self.insert(key, make()))
    }

    pub fn retain(&mut self, mut keep: impl FnMut(K, &V) -> bool) {
        self.entries.retain(|&key, entry| keep(key, &entry.value));
    }

    pub fn clear(&mut self) {
        self.entries.clear();
    }

    pub fn values(&self) -> impl Iterator<Item = &V> {
        self.entries.values().map(|entry| &*entry.value)
    }
}
