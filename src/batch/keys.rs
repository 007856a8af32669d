//! How a sprite names its frame and its palette. Each key holds an index in its low bits, and
//! above that a generation, so that a key to something that has been freed finds nothing.

/// A frame's index and a palette's share one word of a sprite's vertex data.
pub(crate) const FRAME_BITS: u32 = 17;
pub(crate) const PALETTE_BITS: u32 = 32 - FRAME_BITS;

/// Names one frame of a [`Sheet`](crate::Sheet).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FrameId(pub(crate) u32);

impl FrameId {
    /// Has no size. Hidden sprites are packed as this.
    pub(crate) const EMPTY: Self = Self(0);
    /// One white pixel, for solid shapes. It is always there.
    pub const WHITE: Self = Self(1);

    #[inline]
    pub(crate) fn index(self) -> usize {
        self.0 as usize % (1 << FRAME_BITS)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct PaletteKey(pub u32);

impl PaletteKey {
    /// Its row in the palette table. Rows 0 and 1 stand for tint and mask.
    #[inline]
    pub fn row(self) -> usize {
        self.0 as usize % (1 << PALETTE_BITS)
    }
}
