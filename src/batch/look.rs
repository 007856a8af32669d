use super::coloring::Kind;
use super::{Catalog, Coloring, FrameId, FrameInfo, Place, Summary, Traits};
use crate::{Color, Rgb332};

/// Where an item's texels and colours come from.
pub(super) struct Look<'a> {
    pub frame: &'a FrameInfo,
    pub place: Place,
    /// 0 for a tint, 1 for a mask, or else the palette's row.
    pub row: u16,
    mask: Option<[Rgb332; 3]>,
}

impl<'a> Look<'a> {
    #[inline(always)]
    pub fn new(
        id: FrameId,
        coloring: Coloring,
        catalog: &'a Catalog,
        summary: &mut Summary,
    ) -> Option<Self> {
        let look = || {
            let frame = catalog.frame(id)?;
            let plain = Self { frame, place: frame.colors, row: 0, mask: None };
            Some(match (coloring.kind(), frame.indices) {
                (Kind::Mask(codes), _) => {
                    (Self { row: 1, mask: Some(codes), ..plain }, Traits::MASK, frame.hard)
                }
                (Kind::Indexed(key), Some(place)) => {
                    let hard = catalog.palette(key)?.hard == Some(true);
                    (Self { place, row: key.row() as u16, ..plain }, Traits::INDEXED, hard)
                }
                _ => (plain, Traits::PLAIN, frame.hard),
            })
        };
        let Some((look, kind, hard)) = look() else {
            summary.stale += 1;
            return None;
        };
        summary.traits |= kind | Traits::when(!hard, Traits::SOFT);
        summary.pages.insert(look.place.page);
        summary.drawn += 1;
        Some(look)
    }

    #[inline(always)]
    pub fn is_mask(&self) -> bool {
        self.mask.is_some()
    }

    /// The vertex colour: a tint, or a mask's three 3:3:2 colours, with opacity as alpha.
    #[inline(always)]
    pub fn vertex_color(&self, tint: Color, summary: &mut Summary) -> Color {
        summary.traits |= Traits::when(tint.a != 255, Traits::SOFT | Traits::TINTED);
        let white = tint.with_alpha(255) == Color::WHITE;
        let Some(codes) = self.mask else {
            summary.traits |= Traits::when(!white, Traits::TINTED);
            return tint;
        };
        let [r, g, b] = if white { codes } else { tinted_mask(codes, tint) };
        Color::rgba(r.0, g.0, b.0, tint.a)
    }
}

#[cold]
fn tinted_mask(codes: [Rgb332; 3], tint: Color) -> [Rgb332; 3] {
    codes.map(|code| Rgb332::nearest(code.color().multiply(tint)))
}
