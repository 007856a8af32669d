//! What a part of a list contains, which decides how cheaply it can be drawn.

bitflags::bitflags! {
    /// Each is set if any item has it.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub(crate) struct Features: u32 {
        /// Shows its art's own colours.
        const PLAIN = 1;
        const MASK = 1 << 1;
        const INDEXED = 1 << 2;
        /// Has a tint for the shader to multiply by.
        const TINTED = 1 << 3;
        /// Has an opacity below 1.
        const FADED = 1 << 4;
        const FLASHED = 1 << 5;
        /// Has pixels that need blending.
        const TRANSLUCENT = 1 << 6;
        const SPRITE = 1 << 7;
        const QUAD = 1 << 8;
        /// Is a quad whose masks may change colour from corner to corner.
        const MASKED_QUAD = 1 << 9;
        /// Is scaled or mirrored.
        const SCALED = 1 << 10;
        const TURNED = 1 << 11;
        /// Is turned by something other than quarter turns, so that it cannot snap to pixels.
        const SLANTED = 1 << 12;
        /// Has its transparent margin left unpainted.
        const TRIMMED = 1 << 13;
        /// Has texels so large that the GPU's own sampling would make them uneven.
        const MAGNIFIED = 1 << 14;
        /// Was moved by a [`Focus`](crate::record::Focus).
        const FOCUSED = 1 << 15;
        /// Has a palette, but is drawn in its own colours for one of these reasons.
        const TAKES_NO_PALETTE = 1 << 16;
        const NO_ROW_FOR_PALETTE = 1 << 17;
    }
}

impl Features {
    #[inline(always)]
    pub fn when(condition: bool, features: Self) -> Self {
        if condition { features } else { Self::empty() }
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

    #[inline(never)]
    pub(super) fn union(self, other: Self) -> Self {
        let all = other.as_slice().iter().fold(self, |all, &page| all.with(page));
        Self { count: all.count.max(other.count), ..all }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Summary {
    pub features: Features,
    pub pages: Pages,
    /// The area that opaque texels cover, overlaps and all, in square units of the first view.
    pub opaque_area: f32,
    /// The part of that in items that have translucent texels too.
    pub mixed_area: f32,
    /// The most units that a texel spans, of those that are scaled.
    pub largest_scale: f32,
    pub drawn: u32,
    /// Left out because their sheet or palette is gone.
    pub stale: u32,
}

impl Summary {
    #[inline(always)]
    pub fn and(mut self, part: &Self) -> Self {
        if self.pages != part.pages {
            self.pages = self.pages.union(part.pages);
        }
        self.features |= part.features;
        self.opaque_area += part.opaque_area;
        self.mixed_area += part.mixed_area;
        if part.largest_scale > self.largest_scale {
            self.largest_scale = part.largest_scale;
        }
        self.drawn += part.drawn;
        self.stale += part.stale;
        self
    }

    /// This total with one part replaced. None if the old part had a feature or a page that the new
    /// one lacks, as only the other parts can tell whether that is still needed.
    pub fn replacing(self, old: &Self, new: &Self) -> Option<Self> {
        // Taking a huge area away would leave only rounding error.
        const LARGEST_EXACT_AREA: f32 = 1e9;
        let (both, total) = (new.and(old), self.and(new));
        let loses_nothing = both.features == new.features && both.pages == new.pages;
        (loses_nothing && !both.pages.overflowed() && old.opaque_area < LARGEST_EXACT_AREA).then(
            || Self {
                opaque_area: total.opaque_area - old.opaque_area,
                mixed_area: total.mixed_area - old.mixed_area,
                drawn: total.drawn - old.drawn,
                stale: total.stale - old.stale,
                ..total
            },
        )
    }
}
