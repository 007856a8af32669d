//! Finds glyphs in the atlas, and rasterises those that are not there.

use glam::Vec2;
use rustc_hash::FxHashMap;

use super::{Font, Frame};
use crate::resources::Placement;
use crate::warnings::Warnings;
use crate::{Art, FrameId};

#[derive(Clone, Copy)]
pub(super) struct Glyph {
    /// None for a space.
    pub frame: Option<FrameId>,
    /// From the pen, at the top of the line, to its top left.
    pub offset: Vec2,
}

/// By font, glyph and size. The collector frees glyphs when it needs room, so an entry may be stale.
#[derive(Default)]
pub(super) struct Glyphs(FxHashMap<(u64, u32, u32), Glyph>);

impl Frame<'_> {
    #[inline]
    pub(super) fn glyph(&mut self, font: &Font, index: u32, size: f32) -> Glyph {
        let key = (font.id(), index, size.to_bits());
        let table = &self.gfx.renderer.resources.table;
        match self.gfx.glyphs.0.get(&key) {
            Some(&glyph) if glyph.frame.is_none_or(|id| table.frame(id).is_some()) => glyph,
            _ => self.timed(|frame| frame.add_glyph(key, font.rasterize(index, size))),
        }
    }

    #[cold]
    fn add_glyph(&mut self, key: (u64, u32, u32), (image, offset): (crate::Image, Vec2)) -> Glyph {
        let mut glyph = Glyph { frame: None, offset };
        if !image.pixels().is_empty() {
            glyph.frame = self.gfx.add_resource(|resources, holders| {
                let (sheet, frames) =
                    resources.add_sheet(&Art::from(image), Placement::Plain, holders).ok()?;
                let id = frames[0];
                resources.collector.add_glyph(sheet);
                Some(id)
            });
            if glyph.frame.is_none() {
                self.gfx.renderer.warnings.report(Warnings::NO_ROOM_FOR_GLYPH);
                return glyph;
            }
        }
        let (known, table) = (&mut self.gfx.glyphs.0, &self.gfx.renderer.resources.table);
        if known.len() == known.capacity() {
            // Spaces go too, since they are quickly made again.
            known.retain(|_, glyph| glyph.frame.is_some_and(|id| table.frame(id).is_some()));
            known.reserve(known.len());
        }
        known.insert(key, glyph);
        glyph
    }
}
