use std::fmt;

use super::PaletteKey;
use crate::{Color, Rgb332};

/// How a sprite's texels become colours. Any mix of these is still one draw.
///
/// | Colouring | Made by | The texture holds |
/// | --- | --- | --- |
/// | tint | [`Coloring::TINT`] | ordinary colours |
/// | mask | [`Coloring::mask`] | three white masks, in R, G and B |
/// | indexed | `Coloring::from(&live_palette)` | art with up to 256 colours |
///
/// ```
/// # use palbatch::*;
/// # fn dress(guard: &mut Sprite, night: &LivePalette) {
/// guard.coloring = Coloring::mask([Color::WHITE, Color::BLUE, Color::RED]);
/// guard.coloring = night.into();
/// # }
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Coloring(u32);

const MASK_FLAG: u32 = 1 << 31;

#[derive(Debug)]
pub(crate) enum ColoringKind {
    Tint,
    /// Three [`Rgb332`], in the low bytes.
    Mask(u32),
    Indexed(PaletteKey),
}

impl Coloring {
    /// The art's own colours, multiplied by the sprite's tint.
    pub const TINT: Self = Self(0);

    /// Paints the texture's R, G and B masks with the nearest [`Rgb332`] to each colour.
    #[inline]
    pub fn mask(colors: [Color; 3]) -> Self {
        colors.map(Rgb332::nearest).into()
    }

    /// The three colours that a mask will be drawn with, or None for another colouring.
    pub fn mask_colors(self) -> Option<[Color; 3]> {
        match self.kind() {
            ColoringKind::Mask(codes) => {
                Some([0, 8, 16].map(|bit| Rgb332((codes >> bit) as u8).color()))
            }
            _ => None,
        }
    }

    pub(crate) fn indexed(key: PaletteKey) -> Self {
        Self(key.0)
    }

    #[inline]
    pub(crate) fn palette(self) -> Option<PaletteKey> {
        match self.kind() {
            ColoringKind::Indexed(key) => Some(key),
            _ => None,
        }
    }

    #[inline]
    pub(crate) fn kind(self) -> ColoringKind {
        match self.0 {
            0 => ColoringKind::Tint,
            MASK_FLAG.. => ColoringKind::Mask(self.0 - MASK_FLAG),
            key => ColoringKind::Indexed(PaletteKey(key)),
        }
    }
}

/// A mask with exactly these colours.
impl From<[Rgb332; 3]> for Coloring {
    #[inline]
    fn from([r, g, b]: [Rgb332; 3]) -> Self {
        Self(u32::from_le_bytes([r.0, g.0, b.0, 0]) | MASK_FLAG)
    }
}

impl fmt::Debug for Coloring {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.kind().fmt(f)
    }
}
