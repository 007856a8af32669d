//! What a stretch of sprites contains, which decides how cheaply it can be drawn.

use std::ops::Range;

use super::pack::page_of;
use super::{Catalog, Items, View};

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
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Pages {
    /// Those past `count` name no page.
    pages: [u16; Self::MAX],
    /// One more than `MAX` means too many.
    count: u8,
}

impl Default for Pages {
    fn default() -> Self {
        Self { pages: [u16::MAX; Self::MAX], count: 0 }
    }
}

impl Pages {
    pub const MAX: usize = 8;

    pub fn as_slice(&self) -> &[u16] {
        &self.pages[..usize::from(self.count).min(Self::MAX)]
    }

    pub fn overflowed(&self) -> bool {
        usize::from(self.count) > Self::MAX
    }

    #[inline(always)]
    pub(super) fn insert(&mut self, page: u16) {
        if self.pages[0] != page {
            *self = self.with(page);
        }
    }

    /// By value, so that the packing loop can keep its summary in registers.
    #[inline(never)]
    fn with(mut self, page: u16) -> Self {
        if !self.overflowed() && !self.pages.contains(&page) {
            if let Some(slot) = self.pages.get_mut(usize::from(self.count)) {
                *slot = page;
            }
            self.count += 1;
        }
        self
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
        parts.iter().fold(Self::default(), |total, part| total.and(part))
    }

    #[inline]
    pub(super) fn and(mut self, part: &Self) -> Self {
        if self.pages != part.pages {
            part.pages.as_slice().iter().for_each(|&page| self.pages.insert(page));
            self.pages.count = self.pages.count.max(part.pages.count);
        }
        self.traits |= part.traits;
        self.area += part.area;
        self.drawn += part.drawn;
        self.stale += part.stale;
        self
    }

    /// This total with one part replaced. None if the old part had a trait or a page that the new
    /// one lacks, as only the other parts can tell whether that is still needed.
    pub fn replacing(self, old: &Self, new: &Self) -> Option<Self> {
        let (both, total) = (new.and(old), self.and(new));
        // Taking a huge area away would leave only rounding error.
        (old.area < 1e9
            && both.traits == new.traits
            && both.pages == new.pages
            && !both.pages.overflowed())
        .then(|| Self {
            area: total.area - old.area,
            drawn: total.drawn - old.drawn,
            stale: total.stale - old.stale,
            ..total
        })
    }

    /// How many times over it could cover a surface.
    pub(super) fn layers(&self, view: &View, surface_pixels: f32) -> f32 {
        self.area * view.transform.matrix2.determinant().abs() / surface_pixels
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
    items: &impl Items,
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
