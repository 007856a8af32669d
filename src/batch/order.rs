//! A batch's paint order, and which parts of it changed since it was last drawn.

use fixedbitset::FixedBitSet;

use super::{BLOCK, Batched, Item, Items};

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
    keys: Vec<Keyed>,
    scratch: Vec<Keyed>,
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
        let by_y = self.order == Order::LayerThenY;
        self.keys.clear();
        self.keys.extend(items.iter().zip(0..).map(|(item, index)| {
            let (layer, y) = item.item().layer_and_y();
            let y = if by_y { ordered_bits(y) } else { 0 };
            Keyed { key: u64::from(layer as u16 ^ 0x8000) << 32 | u64::from(y), index }
        }));
        radix_sort(&mut self.keys, &mut self.scratch);
        self.indices.resize(items.len(), u32::MAX);
        for (position, (old, new)) in self.indices.iter_mut().zip(&self.keys).enumerate() {
            if *old != new.index || edits.some.contains(new.index as usize) {
                self.changed_blocks.mark(position / BLOCK);
            }
            *old = new.index;
        }
    }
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

#[derive(Clone, Copy, Debug, Default)]
#[repr(C, packed(4))]
struct Keyed {
    key: u64,
    index: u32,
}

/// Bits that sort as the number does. Adding zero makes −0 equal to 0.
#[inline]
fn ordered_bits(number: f32) -> u32 {
    let bits = (number + 0.0).to_bits();
    if bits >> 31 == 0 { bits | 1 << 31 } else { !bits }
}

/// Stable. The sorts in `std` and on crates.io allocate on every call; this keeps its `scratch`.
fn radix_sort(keys: &mut Vec<Keyed>, scratch: &mut Vec<Keyed>) {
    const DIGIT_BITS: u32 = 11;
    let first = keys.first().map_or(0, |keyed| keyed.key);
    let mut unsorted_bits = keys.iter().fold(0, |bits, keyed| bits | (keyed.key ^ first));
    scratch.resize(keys.len(), Keyed::default());
    while unsorted_bits != 0 {
        let shift = unsorted_bits.trailing_zeros();
        unsorted_bits &= u64::MAX << (shift + DIGIT_BITS);
        let digit = |keyed: &Keyed| (keyed.key >> shift) as usize % (1 << DIGIT_BITS);
        let mut next = [0u32; 1 << DIGIT_BITS];
        keys.iter().for_each(|keyed| next[digit(keyed)] += 1);
        next.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));
        for keyed in keys.iter() {
            let place = &mut next[digit(keyed)];
            scratch[*place as usize] = *keyed;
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
        let sprites: Vec<_> = (0..5000).map(|_| sprite()).collect();
        let mut order = PaintOrder::default();
        order.update(&sprites, Order::LayerThenY, &mut Changes::ALL.clone());
        let key =
            |&index: &u32| (sprites[index as usize].layer, sprites[index as usize].position.y);
        let mut expected: Vec<u32> = (0..5000).collect();
        expected.sort_by(|a, b| key(a).partial_cmp(&key(b)).unwrap());
        assert_eq!(order.indices, expected);
    }
}
