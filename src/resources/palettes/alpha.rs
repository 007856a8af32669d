use crate::resources::EntrySet;
use crate::{Color, Palette};

/// Which of a palette's entries let something show through.
///
/// An entry never leaves these sets. That keeps them true of every version, and a palette that
/// cycles soon stops outdating the vertex data that was packed by them.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct PaletteAlpha {
    /// Neither invisible nor opaque.
    pub translucent: EntrySet,
    pub not_opaque: EntrySet,
}

impl PaletteAlpha {
    pub(super) fn of(colors: &[Color]) -> Self {
        let past_the_end = EntrySet::below(Palette::MAX_LEN).without(EntrySet::below(colors.len()));
        let mut alpha = Self { translucent: EntrySet::default(), not_opaque: past_the_end };
        // These two tests run many colours at a time, and most palettes pass them.
        if colors.iter().fold(u32::MAX, |all, color| all & color.bits()) >> 24 != 255 {
            alpha.not_opaque = past_the_end.union(EntrySet::of(colors, |color| color.a != 255));
        }
        if !Color::all_hard(colors) {
            alpha.translucent = EntrySet::of(colors, |color| !matches!(color.a, 0 | 255));
        }
        alpha
    }

    pub(super) fn union(self, other: Self) -> Self {
        Self {
            translucent: self.translucent.union(other.translucent),
            not_opaque: self.not_opaque.union(other.not_opaque),
        }
    }
}
