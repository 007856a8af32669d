use std::ops::Range;

use fixedbitset::FixedBitSet;

/// Which entries of a list have changed.
#[derive(Clone, Debug, Default)]
pub(crate) struct Changes {
    pub all: bool,
    /// Each marked entry once, so that a few among a million are found at once.
    marked: Vec<u32>,
    is_marked: FixedBitSet,
}

impl Changes {
    pub const ALL: Self = Self { all: true, marked: Vec::new(), is_marked: FixedBitSet::new() };

    #[inline]
    pub fn mark(&mut self, index: usize) {
        if self.all {
            return;
        }
        if index >= self.is_marked.len() {
            self.is_marked.grow((index + 1).next_power_of_two());
        }
        if !self.is_marked.put(index) {
            self.marked.push(index as u32);
        }
    }

    /// Adds what has changed in `other`.
    pub fn include(&mut self, other: &Self) {
        self.all |= other.all;
        if !self.all {
            other.marked().for_each(|index| self.mark(index));
        }
    }

    pub fn is_empty(&self) -> bool {
        !self.all && self.marked.is_empty()
    }

    /// The entries in the order of marking, or of [`sort`](Self::sort). They mean nothing once
    /// `all` is set.
    pub fn marked(&self) -> impl ExactSizeIterator<Item = usize> + Clone {
        self.marked.iter().map(|&index| index as usize)
    }

    pub fn sort(&mut self) {
        self.marked.sort_unstable();
    }

    pub fn clear(&mut self) {
        self.all = false;
        for index in self.marked.drain(..) {
            self.is_marked.remove(index as usize);
        }
    }
}

/// Joins rising numbers into ranges, so that neighbours are uploaded with one call.
pub(crate) fn spans(numbers: impl Iterator<Item = usize>) -> impl Iterator<Item = Range<usize>> {
    let mut numbers = numbers.peekable();
    std::iter::from_fn(move || {
        let start = numbers.next()?;
        let mut end = start + 1;
        while numbers.next_if_eq(&end).is_some() {
            end += 1;
        }
        Some(start..end)
    })
}
