use super::coloring::Kind;
use super::{Catalog, Coloring, FrameId, FrameInfo, Place, Summary, Traits};
use crate::{Color, Rgb332};

const OPAQUE: u32 = 0xff << 24;

/// Where an item's texels and colours come from. Colours are whole words here, as the packing
/// loop would otherwise take them apart and join them again.
pub(super) struct Look<'a> {
    pub frame: &'a FrameInfo,
    pub place: &'a Place,
    /// 0 for a tint, 1 for a mask, or else the palette's row.
    pub row: u16,
    /// The vertex colour where there is no tint.
    untinted: u32,
}

impl<'a> Look<'a> {
    #[inline(always)]
    pub fn new(
        id: FrameId,
        coloring: Coloring,
        catalog: &'a Catalog,
        summary: &mut Summary,
    ) -> Option<Self> {
        let Some((look, traits)) = Self::find(id, coloring, catalog) else {
            summary.stale += 1;
            return None;
        };
        summary.traits |= traits;
        summary.pages.insert(look.place.page);
        summary.drawn += 1;
        Some(look)
    }

    #[inline(always)]
    fn find(id: FrameId, coloring: Coloring, catalog: &'a Catalog) -> Option<(Self, Traits)> {
        let frame = catalog.frame(id)?;
        let plain = Self { frame, place: &frame.colors, row: 0, untinted: u32::MAX };
        let soft = |hard: bool| Traits::when(!hard, Traits::SOFT);
        Some(match (coloring.kind(), &frame.indices) {
            (Kind::Mask(codes), _) => (
                Self { row: 1, untinted: codes | OPAQUE, ..plain },
                Traits::MASK | soft(frame.hard),
            ),
            (Kind::Indexed(key), Some(place)) => {
                let traits = Traits::INDEXED | soft(catalog.palette(key)?.hard);
                (Self { place, row: key.row() as u16, ..plain }, traits)
            }
            _ => (plain, Traits::PLAIN | soft(frame.hard)),
        })
    }

    #[inline(always)]
    pub fn is_mask(&self) -> bool {
        self.row == 1
    }

    /// The vertex colour: a tint, or a mask's three 3:3:2 colours, with opacity as alpha.
    #[inline(always)]
    pub fn vertex_color(&self, tint: u32, summary: &mut Summary) -> u32 {
        if tint == u32::MAX {
            return self.untinted;
        }
        summary.traits |= Traits::when(tint < OPAQUE, Traits::SOFT | Traits::TINTED)
            | Traits::when(!self.is_mask(), Traits::TINTED);
        match self.is_mask() && tint | OPAQUE != u32::MAX {
            true => tinted_mask(self.untinted, tint),
            false => self.untinted & tint,
        }
    }
}

#[cold]
fn tinted_mask(codes: u32, tint: u32) -> u32 {
    let tint = Color::from(tint.to_le_bytes());
    let [r, g, b, _] = codes.to_le_bytes();
    let [r, g, b] = [r, g, b].map(|code| Rgb332::nearest(Rgb332(code).color().multiply(tint)).0);
    u32::from_le_bytes([r, g, b, tint.a])
}
