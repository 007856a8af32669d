//! Keeps rasterised glyphs in the atlas while they are in use.

use std::collections::hash_map::Entry as Slot;

use glam::Vec2;
use rustc_hash::FxHashMap;

use super::store::Placement;
use super::{Font, Graphics};
use crate::{Art, FrameId};

/// Past this many texels, glyphs that the last frame did not use are dropped.
const BUDGET: usize = 1 << 20;
/// What even an empty glyph counts as, so that their number is bounded too.
const LEAST_COST: usize = 128;

#[derive(Clone, Copy)]
pub(super) struct Glyph {
    /// None for a space.
    pub frame: Option<FrameId>,
    /// From the pen, at the top of the line, to its top left.
    pub offset: Vec2,
}

struct Entry {
    glyph: Glyph,
    sheet: usize,
    cost: usize,
    last_frame: u64,
}

#[derive(Default)]
pub(super) struct Glyphs {
    /// By font, glyph and size.
    entries: FxHashMap<(u64, u32, u32), Entry>,
    cost: usize,
    frame: u64,
}

impl Glyphs {
    pub fn end_frame(&mut self, mut free: impl FnMut(usize)) {
        if self.cost > BUDGET {
            for (_, entry) in self.entries.extract_if(|_, entry| entry.last_frame != self.frame) {
                self.cost -= entry.cost;
                free(entry.sheet);
            }
        }
        self.frame += 1;
    }
}

impl Graphics {
    pub(super) fn glyph(&mut self, font: &Font, index: u32, size: f32) -> Glyph {
        let Self { glyphs, sheets, catalog, renderer, .. } = self;
        let key = (font.id(), index, size.to_bits());
        let entry = match glyphs.entries.entry(key) {
            Slot::Occupied(known) => known.into_mut(),
            Slot::Vacant(slot) => {
                let (image, offset) = font.rasterize(index, size);
                let (texels, art) = (image.pixels().len(), Art::from(image));
                let added = sheets.add(&art, Placement::Plain, catalog, &mut renderer.textures);
                // Until there is room, it is left out, as drawing cannot fail.
                let Ok((sheet, ids)) = added else { return Glyph { frame: None, offset } };
                let (frame, cost) = ((texels > 0).then_some(ids[0]), texels.max(LEAST_COST));
                glyphs.cost += cost;
                slot.insert(Entry { glyph: Glyph { frame, offset }, sheet, cost, last_frame: 0 })
            }
        };
        entry.last_frame = glyphs.frame;
        entry.glyph
    }
}
