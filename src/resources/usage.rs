//! Which sheets and palettes a list of sprites uses.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::ResourceTable;
use crate::{Coloring, FrameId};

/// A set that every core can add to. Once it holds what a list uses, adding only reads.
#[derive(Default)]
pub(crate) struct Bits(Vec<AtomicU64>);

impl Bits {
    #[inline(always)]
    pub fn contains(&self, index: usize) -> bool {
        self.0.get(index / 64).is_some_and(|word| word.load(Relaxed) >> (index % 64) & 1 == 1)
    }

    /// An index past the end names nothing that exists, and is ignored.
    #[cold]
    #[inline(never)]
    pub fn insert(&self, index: usize) {
        if let Some(word) = self.0.get(index / 64) {
            word.fetch_or(1 << (index % 64), Relaxed);
        }
    }

    pub fn remove(&mut self, index: usize) {
        if let Some(word) = self.0.get_mut(index / 64) {
            *word.get_mut() &= !(1 << (index % 64));
        }
    }

    pub fn ones(&self) -> impl Iterator<Item = usize> {
        ones(self.words())
    }

    pub fn intersection(&self, other: &Self) -> impl Iterator<Item = usize> {
        ones(self.words().zip(other.words()).map(|(own, other)| own & other))
    }

    pub fn grow(&mut self, len: usize) {
        if self.0.len() * 64 < len {
            self.0.resize_with(len.div_ceil(64), AtomicU64::default);
        }
    }

    pub fn subtract(&mut self, other: &Self) {
        for (own, other) in self.0.iter_mut().zip(other.words()) {
            *own.get_mut() &= !other;
        }
    }

    fn include(&mut self, other: &Self) {
        self.grow(other.0.len() * 64);
        for (own, other) in self.0.iter_mut().zip(other.words()) {
            *own.get_mut() |= other;
        }
    }

    fn words(&self) -> impl Iterator<Item = u64> {
        self.0.iter().map(|word| word.load(Relaxed))
    }
}

/// The places of the bits that are set in some words, in rising order.
pub(crate) fn ones(words: impl IntoIterator<Item = u64>) -> impl Iterator<Item = usize> {
    words.into_iter().enumerate().flat_map(|(i, mut word)| {
        std::iter::from_fn(move || {
            let bit = (word != 0).then(|| word.trailing_zeros() as usize)?;
            word &= word - 1;
            Some(64 * i + bit)
        })
    })
}

/// Sheets by their number, and palettes by their row. Every pass over a list notes what it sees.
#[derive(Default)]
pub(crate) struct Usage {
    pub sheets: Bits,
    pub palettes: Bits,
}

impl Usage {
    /// Makes room for all that is in `table`. Call this before noting anything.
    pub fn fit(&mut self, table: &ResourceTable) {
        self.sheets.grow(table.sheet_extent);
        self.palettes.grow(table.palettes.extent());
    }

    #[inline]
    pub fn note(&self, frame: FrameId, coloring: Coloring, table: &ResourceTable) {
        if let Some(frame) = table.frame(frame) {
            self.note_sheet(frame.sheet, coloring);
        }
    }

    #[inline(always)]
    pub fn note_sheet(&self, sheet: u32, coloring: Coloring) {
        if !self.sheets.contains(sheet as usize) {
            self.sheets.insert(sheet as usize);
        }
        if let Some(key) = coloring.palette()
            && !self.palettes.contains(key.row())
        {
            self.palettes.insert(key.row());
        }
    }

    /// Notes all that is in `table`.
    pub fn fill(&mut self, table: &ResourceTable) {
        self.fit(table);
        for word in self.sheets.0.iter_mut().chain(&mut self.palettes.0) {
            *word.get_mut() = u64::MAX;
        }
    }

    pub fn include(&mut self, other: &Self) {
        self.sheets.include(&other.sheets);
        self.palettes.include(&other.palettes);
    }

    pub fn intersects(&self, other: &Self) -> bool {
        let mut sheets = self.sheets.intersection(&other.sheets);
        sheets.next().is_some() || self.palettes.intersection(&other.palettes).next().is_some()
    }

    pub fn clear(&mut self) {
        self.sheets.0.clear();
        self.palettes.0.clear();
    }
}
