//! Numbered storage whose keys fit in one word, so that a sprite stays small.

use std::collections::VecDeque;

/// A key holds a slot's index in its low `INDEX_BITS` and a generation above, up to bit 30.
/// No key is issued twice, so a stale one finds nothing.
pub(super) struct Slots<T, const INDEX_BITS: u32> {
    entries: Vec<(u32, T)>,
    free: VecDeque<u32>,
    /// Differs between renderers, so that one's keys mean nothing to another.
    first_generation: u32,
}

const KEY_MASK: u32 = u32::MAX >> 1;
/// Matches no key that is issued.
const VACANT: u32 = u32::MAX;

impl<T, const INDEX_BITS: u32> Slots<T, INDEX_BITS> {
    pub const CAPACITY: usize = 1 << INDEX_BITS;

    /// The `fixed` values get the keys 0, 1 and so on, in every renderer.
    pub fn new(fixed: impl IntoIterator<Item = T>, renderer: u32) -> Self {
        let first_generation = (renderer.wrapping_mul(4099) << INDEX_BITS) & KEY_MASK;
        Self { entries: (0..).zip(fixed).collect(), free: VecDeque::new(), first_generation }
    }

    #[inline]
    fn index(key: u32) -> usize {
        key as usize % Self::CAPACITY
    }

    /// How many slots are taken, or have retired.
    pub fn len(&self) -> usize {
        self.entries.len() - self.free.len()
    }

    /// One more than the greatest index that has been used.
    pub fn extent(&self) -> usize {
        self.entries.len()
    }

    /// What is or was last at an index, whatever its generation.
    pub fn at(&self, index: usize) -> Option<&T> {
        self.entries.get(index).map(|entry| &entry.1)
    }

    /// The index that an insertion would get, if `before` others came first.
    pub fn upcoming_index(&self, before: usize) -> usize {
        self.free
            .get(before)
            .map_or_else(|| self.entries.len() + before - self.free.len(), |&key| Self::index(key))
    }

    /// All that it holds or has held.
    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.entries.iter_mut().map(|entry| &mut entry.1)
    }

    /// The caller has checked that there is room.
    pub fn insert(&mut self, value: T) -> u32 {
        if let Some(key) = self.free.pop_front() {
            self.entries[Self::index(key)] = (key, value);
            return key;
        }
        let key = self.first_generation | self.entries.len() as u32;
        self.entries.push((key, value));
        key
    }

    pub fn remove(&mut self, key: u32) {
        self.entries[Self::index(key)].0 = VACANT;
        let next = (key + Self::CAPACITY as u32) & KEY_MASK;
        // A slot that has been through every generation retires.
        if next >> INDEX_BITS != self.first_generation >> INDEX_BITS {
            self.free.push_back(next);
        }
    }

    #[inline]
    pub fn get(&self, key: u32) -> Option<&T> {
        match self.entries.get(Self::index(key)) {
            Some((own, value)) if *own == key => Some(value),
            _ => None,
        }
    }

    pub fn get_mut(&mut self, key: u32) -> Option<&mut T> {
        let entry = self.entries.get_mut(Self::index(key));
        entry.filter(|entry| entry.0 == key).map(|entry| &mut entry.1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_key_is_issued_twice() {
        let mut slots = Slots::<(), 28>::new([], 5);
        let mut seen = std::collections::HashSet::new();
        for _ in 0..100 {
            let key = slots.insert(());
            assert!(seen.insert(key));
            slots.remove(key);
            assert!(slots.get(key).is_none());
        }
    }
}
