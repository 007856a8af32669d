//! Stable sorting that allocates nothing once it has run. The sorts in `std` and on crates.io
//! allocate on every call.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::list::{Entry, List};
use crate::Order;
use crate::batch::parallel;

/// Below this, a radix sort spends longer on its tables than on its keys.
const LEAST_FOR_RADIX: usize = 256;

#[derive(Default)]
pub(super) struct Sorter {
    /// Each has what it is sorted by in its high half, and what it stands for in its low half.
    keys: Vec<u64>,
    scratch: Vec<u64>,
}

impl Sorter {
    /// The indices of `keys`, in the order that sorts them.
    pub fn order_of(&mut self, keys: impl Iterator<Item = u32>) -> impl Iterator<Item = usize> {
        self.keys.clear();
        self.keys.extend(keys.zip(0..).map(|(key, index)| pair(key, index)));
        if !self.keys.is_sorted() {
            self.sort_rising();
        }
        self.keys.iter().map(|&key| key as u32 as usize)
    }

    /// Sets `sorted` to the entries of a batch's list, in paint order. They must be in index order.
    pub fn sort(&mut self, list: &List, order: Order, sorted: &mut Vec<Entry>) {
        self.keys.resize(list.len(), 0);
        let layered = fill_keys(&mut self.keys, list, order);
        self.sort_rising();
        if layered {
            for key in &mut self.keys {
                let entry = Entry(*key as u32);
                *key = pair(paint_key(list, entry, order).0, entry.0);
            }
            radix_sort(&mut self.keys, &mut self.scratch);
        }
        sorted.clear();
        sorted.extend(self.keys.iter().map(|&key| Entry(key as u32)));
    }

    /// While the low halves rise, any sort of whole keys is stable.
    fn sort_rising(&mut self) {
        if self.keys.len() < LEAST_FOR_RADIX {
            self.keys.sort_unstable();
        } else {
            radix_sort(&mut self.keys, &mut self.scratch);
        }
    }
}

/// An item's layer and y as far as `order` looks at them, and then its index. A batch paints in
/// the order of these.
#[inline(always)]
pub(super) fn paint_key(list: &List, entry: Entry, order: Order) -> (u32, u32, u32) {
    let (layer, y) = list.item(entry).layer_and_y();
    let layer = if order == Order::Added { 0 } else { u32::from(layer as u16 ^ 0x8000) };
    (layer, if order == Order::LayerThenY { ordered_bits(y) } else { 0 }, entry.0)
}

#[inline(always)]
fn pair(key: u32, value: u32) -> u64 {
    u64::from(key) << 32 | u64::from(value)
}

/// Writes each entry's y key. Returns whether they are on more than one layer.
fn fill_keys(keys: &mut [u64], list: &List, order: Order) -> bool {
    let (part_len, layered) = (parallel::part_len(keys.len()), AtomicBool::new(false));
    parallel::for_each(keys.chunks_mut(part_len).enumerate(), |(part, keys)| {
        let (usual, mut differs) = (paint_key(list, list.entry(0), order).0, false);
        for (key, position) in keys.iter_mut().zip(part * part_len..) {
            let (layer, y, entry) = paint_key(list, list.entry(position), order);
            *key = pair(y, entry);
            differs |= layer != usual;
        }
        layered.fetch_or(differs, Relaxed);
    });
    layered.into_inner()
}

/// Bits that sort as the number does. Adding zero makes −0 equal to 0.
#[inline(always)]
fn ordered_bits(number: f32) -> u32 {
    let bits = (number + 0.0).to_bits();
    if bits >> 31 == 0 { bits | 1 << 31 } else { !bits }
}

/// Sorts by the high half, and is stable.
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
        let mut start = 0;
        for count in next.iter_mut() {
            start += std::mem::replace(count, start);
        }
        for &key in keys.iter() {
            let place = &mut next[digit(key, pass)];
            scratch[*place as usize] = key;
            *place += 1;
        }
        std::mem::swap(keys, scratch);
    }
}
