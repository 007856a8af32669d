//! Where an item's texels and colours come from.

use super::summary::Features;
use crate::batch::{ColoringKind, FRAME_BITS};
use crate::resources::{Fit, FrameInfo, ResourceTable};
use crate::{Color, Coloring, FrameId, Rgb332};

/// Colours are whole words here, as the packing loop would otherwise take them apart and join them
/// again. This is the alpha of one.
pub(super) const OPAQUE: u32 = 0xff << 24;

/// The rows of the palette table that stand for no palette.
const TINT_ROW: u32 = 0;
const MASK_ROW: u32 = 1;

pub(super) struct ResolvedColoring {
    /// The atlas page that is sampled.
    pub page: u16,
    pub features: Features,
    row: u32,
    /// The vertex colour where there is no tint.
    untinted: u32,
}

impl ResolvedColoring {
    /// None if its palette is gone.
    #[inline(always)]
    pub fn new(frame: &FrameInfo, coloring: Coloring, table: &ResourceTable) -> Option<Self> {
        let page = frame.colors.page;
        let translucent = Features::when(frame.has_translucent, Features::TRANSLUCENT);
        let plain = Self {
            page,
            features: Features::PLAIN | translucent,
            row: TINT_ROW,
            untinted: u32::MAX,
        };
        Some(match (coloring.kind(), &frame.indices) {
            (ColoringKind::Mask(codes), _) => Self {
                page,
                features: Features::MASK | translucent,
                row: MASK_ROW,
                untinted: codes | OPAQUE,
            },
            (ColoringKind::Indexed(key), Some(indices)) => {
                match table.palettes.fit(key, frame.numbering, &frame.entries) {
                    Fit::Row { row, is_translucent } => {
                        let translucent = Features::when(
                            is_translucent | frame.has_soft_indices,
                            Features::TRANSLUCENT,
                        );
                        Self {
                            page: indices.page,
                            features: Features::INDEXED | translucent,
                            row,
                            untinted: u32::MAX,
                        }
                    }
                    Fit::NoRoom => {
                        Self { features: plain.features | Features::NO_ROW_FOR_PALETTE, ..plain }
                    }
                    Fit::Gone => return None,
                }
            }
            (ColoringKind::Indexed(_), None) => {
                Self { features: plain.features | Features::TAKES_NO_PALETTE, ..plain }
            }
            (ColoringKind::Tint, _) => plain,
        })
    }

    /// The word of vertex data that names the frame and the palette row.
    #[inline(always)]
    pub fn ids(&self, frame: FrameId) -> u32 {
        frame.index() as u32 | self.row << FRAME_BITS
    }

    #[inline(always)]
    pub fn is_mask(&self) -> bool {
        self.row == MASK_ROW
    }

    /// Adds what a tint asks of the shader to `features`.
    #[inline(always)]
    pub fn note_tint(&mut self, tint: u32) {
        if tint != u32::MAX {
            self.features |= Features::when(tint < OPAQUE, Features::TRANSLUCENT | Features::FADED)
                | Features::when(tint | OPAQUE != u32::MAX && !self.is_mask(), Features::TINTED);
        }
    }

    /// The vertex colour: a tint, or a mask's three 3:3:2 colours, with opacity as alpha.
    #[inline(always)]
    pub fn vertex_color(&self, tint: u32) -> u32 {
        if tint | OPAQUE != u32::MAX && self.is_mask() {
            tinted_mask(self.untinted, tint)
        } else {
            self.untinted & tint
        }
    }

    /// Whether any of its pixels hide what is behind them. If its features are not translucent, all
    /// that show do, even where a palette stands in for translucent art.
    #[inline(always)]
    pub fn has_opaque(&self, frame: &FrameInfo) -> bool {
        !self.features.contains(Features::TRANSLUCENT)
            || (!self.features.contains(Features::FADED) && frame.opaque_texels > 0.0)
    }
}

#[cold]
fn tinted_mask(codes: u32, tint: u32) -> u32 {
    let tint = Color::from(tint.to_le_bytes());
    let [r, g, b, _] = codes.to_le_bytes();
    let [r, g, b] = [r, g, b].map(|code| Rgb332::nearest(Rgb332(code).color().multiply(tint)).0);
    u32::from_le_bytes([r, g, b, tint.a])
}
