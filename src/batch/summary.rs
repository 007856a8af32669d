//! What a stretch of sprites contains, which decides how cheaply it can be drawn.

use std::ops::Range;

use super::pack::page_of;
use super::{Catalog, Items};

bitflags::bitflags! {
    /// Each is set if any sprite has it.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub(crate) struct Traits: u16 {
        /// Shows its art's own colours.
        const PLAIN = 1;
        const MASK = 1 << 1;
        const INDEXED = 1 << 2;
        /// Has a tint or an opacity for the shader to multiply by.
        const TINTED = 1 << 3;
        /// Is scaled or mirrored.
        const SCALED = 1 << 4;
        const TURNED = 1 << 5;
        const FLASHED = 1 << 6;
        /// Has pixels that need blending.
        const SOFT = 1 << 7;
        const SPRITE = 1 << 8;
        const QUAD = 1 << 9;
    }
}

impl Traits {
    #[inline(always)]
    pub fn when(condition: bool, traits: Self) -> Self {
        if condition { traits } else { Self::empty() }
    }
}

/// The atlas pages in use, as long as one draw can sample them all.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Pages {
    pages: [u16; Self::MAX],
    /// One more than `MAX` means too many.
    count: u8,
}

impl Pages {
    pub const MAX: usize = 8;

    pub fn as_slice(&self) -> &[u16] {
        &self.pages[..usize::from(self.count).min(Self::MAX)]
    }

    pub fn overflowed(&self) -> bool {
        usize::from(self.count) > Self::MAX
    }

    #[inline]
    pub(super) fn insert(&mut self, page: u16) {
        if self.count == 0 || self.pages[0] != page {
            self.insert_other(page);
        }
    }

    fn insert_other(&mut self, page: u16) {
        if !self.overflowed() && !self.as_slice().contains(&page) {
            if let Some(slot) = self.pages.get_mut(usize::from(self.count)) {
                *slot = page;
            }
            self.count += 1;
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Summary {
    pub traits: Traits,
    pub pages: Pages,
    /// The area of all quads together, in square units.
    pub area: f32,
    pub drawn: u32,
    /// Left out because their sheet or palette is gone.
    pub stale: u32,
}

impl Summary {
    pub fn total(parts: &[Self]) -> Self {
        let mut total = Self::default();
        for part in parts {
            total.traits |= part.traits;
            part.pages.as_slice().iter().for_each(|&page| total.pages.insert(page));
            total.pages.count = total.pages.count.max(part.pages.count);
            total.area += part.area;
            total.drawn += part.drawn;
            total.stale += part.stale;
        }
        total
    }
}

/// The sprites of one draw call.
#[derive(Clone, Debug)]
pub(crate) struct Run {
    pub positions: Range<usize>,
    pub pages: Pages,
}

/// Makes one run, unless the items use more pages than a draw can sample.
pub(crate) fn split_into_runs(
    items: &(impl Items + ?Sized),
    summary: &Summary,
    catalog: &Catalog,
    runs: &mut Vec<Run>,
) {
    runs.clear();
    let mut run = Run { positions: 0..items.len(), pages: summary.pages };
    if summary.pages.overflowed() {
        run.pages = Pages::default();
        for (position, item) in items.iter().enumerate() {
            let Some(page) = page_of(item, catalog) else { continue };
            let before = run.pages;
            run.pages.insert(page);
            if run.pages.overflowed() {
                runs.push(Run { positions: run.positions.start..position, pages: before });
                run = Run { positions: position..items.len(), pages: Pages::default() };
                run.pages.insert(page);
            }
        }
    }
    if summary.drawn > 0 {
        runs.push(run);
    }
}
