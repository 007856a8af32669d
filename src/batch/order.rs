//! A batch's paint order, and which parts of it changed since it was last drawn.

use fixedbitset::FixedBitSet;

use super::{BLOCK, Batched, Item, Items, cores};

/// The order in which a batch paints. Ties go by the order of adding, so they never flicker.
/// Sorting changes neither ids nor the order of iteration.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Order {
    /// The order of adding.
    #[default]
    Added,
    /// Lower layers first.
    Layer,
    /// Lower layers first, and within a layer from the top of the screen down.
    LayerThenY,
}

/// Which of a list's entries changed.
#[derive(Clone, Debug, Default)]
pub(crate) struct Changes {
    pub all: bool,
    any: bool,
    some: FixedBitSet,
}

impl Changes {
    pub const ALL: Self = Self { all: true, any: false, some: FixedBitSet::new() };

    #[inline]
    pub fn mark(&mut self, index: usize) {
        if !self.all {
            if index >= self.some.len() {
                self.some.grow((index + 1).next_power_of_two());
            }
            self.some.insert(index);
            self.any = true;
        }
    }

    pub fn is_empty(&self) -> bool {
        !self.all && !self.any
    }

    /// In rising order. It means nothing once `all` is set.
    pub fn marked(&self) -> impl Iterator<Item = usize> {
        self.some.ones()
    }

    fn clear(&mut self) {
        if self.any {
            self.some.clear();
        }
        (self.all, self.any) = (false, false);
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct PaintOrder {
    order: Order,
    /// The index of the item at each position. It is empty for [`Order::Added`].
    indices: Vec<u32>,
    changed_blocks: Changes,
    /// Each has what it is sorted by in its high half, and an item's index in its low half.
    keys: Vec<u64>,
    scratch: Vec<u64>,
}

impl PaintOrder {
    /// Catches up with `edits`, and clears them.
    pub fn update<T: Batched>(&mut self, items: &[T], order: Order, edits: &mut Changes) {
        self.changed_blocks.clear();
        self.changed_blocks.all = edits.all || order != self.order;
        self.order = order;
        if order == Order::Added {
            self.indices.clear();
            if !edits.all && edits.any {
                edits.marked().for_each(|index| self.changed_blocks.mark(index / BLOCK));
            }
        } else if self.changed_blocks.all || edits.any {
            self.sort(items, edits);
        }
        edits.clear();
    }

    pub fn changed_blocks(&self) -> &Changes {
        &self.changed_blocks
    }

    /// None where the items' own order is the paint order.
    pub fn sorted<'a, T>(&'a self, items: &'a [T]) -> Option<Sorted<'a, T>> {
        (self.order != Order::Added).then_some(Sorted { items, indices: &self.indices })
    }

    fn sort<T: Batched>(&mut self, items: &[T], edits: &Changes) {
        self.keys.resize(items.len(), 0);
        let by_y = self.order == Order::LayerThenY;
        let layered = fill_keys(&mut self.keys, items, 0, by_y);
        radix_sort(&mut self.keys, &mut self.scratch);
        if layered {
            for key in &mut self.keys {
                let (layer, _) = items[*key as u32 as usize].item().layer_and_y();
                *key = u64::from(layer as u16 ^ 0x8000) << 32 | u64::from(*key as u32);
            }
            radix_sort(&mut self.keys, &mut self.scratch);
        }
        let sorted = self.keys.iter().map(|&key| key as u32);
        if !self.changed_blocks.all {
            for (position, index) in sorted.clone().enumerate() {
                if self.indices.get(position) != Some(&index) || edits.some.contains(index as usize)
                {
                    self.changed_blocks.mark(position / BLOCK);
                }
            }
        }
        self.indices.clear();
        self.indices.extend(sorted);
    }
}

/// Writes the keys of the items from `first` on. Returns whether any is on another layer than
/// the very first.
fn fill_keys<T: Batched>(keys: &mut [u64], items: &[T], first: usize, by_y: bool) -> bool {
    if cores::worth_sharing(keys.len()) {
        let (early, late) = keys.split_at_mut(keys.len() / 2);
        let middle = first + early.len();
        let layered = cores::both(
            || fill_keys(early, items, first, by_y),
            || fill_keys(late, items, middle, by_y),
        );
        return layered.0 || layered.1;
    }
    let (usual, mut layered) = (items.first().map_or(0, |item| item.item().layer_and_y().0), false);
    for ((key, item), index) in keys.iter_mut().zip(&items[first..]).zip(first as u64..) {
        let (layer, y) = item.item().layer_and_y();
        *key = u64::from(if by_y { ordered_bits(y) } else { 0 }) << 32 | index;
        layered |= layer != usual;
    }
    layered
}

pub(crate) struct Sorted<'a, T> {
    items: &'a [T],
    indices: &'a [u32],
}

impl<T: Batched> Items for Sorted<'_, T> {
    fn len(&self) -> usize {
        self.indices.len()
    }

    #[inline]
    fn get(&self, position: usize) -> Item<'_> {
        self.items[self.indices[position] as usize].item()
    }
}

/// Bits that sort as the number does. Adding zero makes −0 equal to 0.
#[inline]
fn ordered_bits(number: f32) -> u32 {
    let bits = (number + 0.0).to_bits();
    if bits >> 31 == 0 { bits | 1 << 31 } else { !bits }
}

/// Sorts by the high half, and is stable. The sorts in `std` and on crates.io allocate on every
/// call; this keeps its `scratch`.
fn radix_sort(keys: &mut Vec<u64>, scratch: &mut Vec<u64>) {
    const DIGIT_BITS: usize = 11;
    let digit = |key: u64, pass| (key >> (32 + pass * DIGIT_BITS)) as usize % (1 << DIGIT_BITS);
    let mut counts = [[0u32; 1 << DIGIT_BITS]; 3];
    for &key in keys.iter() {
        (0..3).for_each(|pass| counts[pass][digit(key, pass)] += 1);
    }
    scratch.resize(keys.len(), 0);
    for (pass, next) in counts.iter_mut().enumerate() {
        if keys.first().is_none_or(|&key| next[digit(key, pass)] as usize == keys.len()) {
            continue;
        }
        next.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));
        for &key in keys.iter() {
            let place = &mut next[digit(key, pass)];
            scratch[*place as usize] = key;
            *place += 1;
        }
        std::mem::swap(keys, scratch);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{FrameId, Sprite};

    #[test]
    fn sorting_agrees_with_the_standard_stable_sort() {
        let mut random = fastrand::Rng::with_seed(3);
        let mut sprite = || {
            let y = random.choice([0.0, -0.0, 1e9, -7.0]).unwrap() * random.u8(..9) as f32 / 7.0;
            Sprite::new(FrameId::WHITE).at(0.0, y).layer(random.i16(-2..3) * 9000)
        };
        let sprites: Vec<_> = (0..60_000).map(|_| sprite()).collect();
        let mut order = PaintOrder::default();
        order.update(&sprites, Order::LayerThenY, &mut Changes::ALL.clone());
        let key =
            |&index: &u32| (sprites[index as usize].layer, sprites[index as usize].position.y);
        let mut expected: Vec<u32> = (0..60_000).collect();
        expected.sort_by(|a, b| key(a).partial_cmp(&key(b)).unwrap());
        assert_eq!(order.indices, expected);
    }
}
