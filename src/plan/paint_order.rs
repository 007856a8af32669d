//! Keeps a batch's entries in paint order as a few of its items are edited.
//!
//! Each block starts with a hole at its end. An edited item is taken out and put back where it now
//! belongs, and only the entries between there and the nearest hole have to move.

use super::list::{Entry, List};
use super::pack::BLOCK;
use super::sort::paint_key;
use crate::Order;
use crate::batch::Changes;

/// How many entries an update may step over before sorting afresh is the better way.
const BUDGET: usize = 4096;
const BUDGET_FOR_EACH_EDIT: usize = 2 * BLOCK;
const ABSENT: u32 = u32::MAX;

#[derive(Default)]
pub(super) struct PaintOrder {
    pub entries: Vec<Entry>,
    /// Each item's position among the entries. It is empty while they cannot be edited.
    positions: Vec<u32>,
    budget: usize,
}

impl PaintOrder {
    /// Swaps its entries with `entries`. They cannot be updated until they have holes.
    pub fn take(&mut self, entries: &mut Vec<Entry>) {
        std::mem::swap(&mut self.entries, entries);
        self.positions.clear();
    }

    /// Sets its entries, with a hole in each block. `items` is how many the batch has in all.
    pub fn set_with_holes(&mut self, entries: &[Entry], items: usize) {
        self.entries.clear();
        self.positions.clear();
        self.positions.resize(items, ABSENT);
        for block in entries.chunks(BLOCK - 1) {
            for &entry in block {
                self.positions[entry.index()] = self.entries.len() as u32;
                self.entries.push(entry);
            }
            self.entries.push(Entry::HOLE);
        }
    }

    /// Finding one item's place takes about as long as sorting a few dozen.
    pub fn can_update(&self, edits: usize) -> bool {
        !self.positions.is_empty() && edits <= 64 + self.positions.len() / 32
    }

    /// Puts the `edited` items of a batch in their places if they are `wanted`, and marks the
    /// blocks that change. None means that it gave up, and the entries are of no more use.
    pub fn update(
        &mut self,
        (items, order): (&List, Order),
        edited: &Changes,
        wanted: &dyn Fn(Entry) -> bool,
        changed_blocks: &mut Changes,
    ) -> Option<()> {
        self.budget = BUDGET + BUDGET_FOR_EACH_EDIT * edited.marked().len();
        self.positions.resize(items.len(), ABSENT);
        // They all come out first, as the search below needs the rest to be in order.
        for index in edited.marked() {
            let position = std::mem::replace(&mut self.positions[index], ABSENT);
            if position != ABSENT {
                self.set(position as usize, Entry::HOLE, changed_blocks);
            }
        }
        for entry in edited.marked().map(|index| items.entry(index)).filter(|&entry| wanted(entry))
        {
            let key = paint_key(items, entry, order);
            let position = self.search(|other| paint_key(items, other, order) < key)?;
            self.insert(position, entry, changed_blocks)?;
        }
        Some(())
    }

    /// The position just after the last entry that comes before.
    fn search(&mut self, comes_before: impl Fn(Entry) -> bool) -> Option<usize> {
        let (mut low, mut high) = (0, self.entries.len());
        while low < high {
            let middle = low.midpoint(high);
            let filled = (middle..high).find(|&position| self.entries[position] != Entry::HOLE);
            self.spend(filled.unwrap_or(high) - middle)?;
            match filled {
                Some(position) if comes_before(self.entries[position]) => low = position + 1,
                _ => high = middle,
            }
        }
        Some(low)
    }

    /// Puts `entry` after all that is before `position`, by moving others towards the nearest hole.
    fn insert(
        &mut self,
        position: usize,
        entry: Entry,
        changed_blocks: &mut Changes,
    ) -> Option<()> {
        let is_hole = |at: usize| self.entries.get(at).is_none_or(|&entry| entry == Entry::HOLE);
        let nearest = (0..self.budget).find_map(|distance| {
            let earlier = position.checked_sub(distance + 1).filter(|&at| is_hole(at));
            Some(position + distance).filter(|&at| is_hole(at)).or(earlier)
        });
        let mut hole = nearest?;
        self.spend(hole.abs_diff(position))?;
        if hole == self.entries.len() {
            self.entries.push(Entry::HOLE);
        }
        let place = if hole < position { position - 1 } else { position };
        while hole != place {
            let next = if hole < place { hole + 1 } else { hole - 1 };
            self.set(hole, self.entries[next], changed_blocks);
            hole = next;
        }
        self.set(place, entry, changed_blocks);
        Some(())
    }

    fn set(&mut self, position: usize, entry: Entry, changed_blocks: &mut Changes) {
        self.entries[position] = entry;
        if entry != Entry::HOLE {
            self.positions[entry.index()] = position as u32;
        }
        changed_blocks.mark(position / BLOCK);
    }

    fn spend(&mut self, steps: usize) -> Option<()> {
        self.budget = self.budget.checked_sub(steps)?;
        Some(())
    }
}
