//! Lets sprites from before and after a palette's edit share a draw.
//!
//! A draw sees one version of the palette table. Items that need another version of their palette
//! are copied, and the copies name a spare row that stands in for it.

use rustc_hash::FxHashMap;

use super::gather::Part;
use crate::batch::PaletteKey;
use crate::record::Recording;
use crate::resources::{NumberingId, ResourceTable, StandIn};
use crate::{Coloring, FrameId, Quad, Sprite};

#[derive(Default)]
pub(super) struct Substitutes {
    pub sprites: Vec<Sprite>,
    pub quads: Vec<Quad>,
    pub stand_ins: Vec<StandIn>,
    /// The spare row for a palette on a sheet's numbering, after so many edits.
    spares: FxHashMap<(PaletteKey, NumberingId, usize), PaletteKey>,
}

impl Substitutes {
    /// Copies the items of `parts` for a draw that sees the first one's version, and points the
    /// parts at the copies. Returns how many parts it did before the spare rows ran out.
    pub fn copy(
        &mut self,
        parts: &mut [Part],
        recording: &Recording,
        table: &mut ResourceTable,
    ) -> usize {
        self.sprites.clear();
        self.quads.clear();
        self.stand_ins.clear();
        self.spares.clear();
        let shown = parts[0].palette_version;
        let done = parts.iter_mut().map_while(|part| self.copy_part(part, shown, recording, table));
        done.count()
    }

    fn copy_part(
        &mut self,
        part: &mut Part,
        shown: u32,
        recording: &Recording,
        table: &mut ResourceTable,
    ) -> Option<()> {
        let versions = [part.palette_version, shown];
        let start = if part.is_quads { self.quads.len() } else { self.sprites.len() };
        for index in part.items.clone() {
            if part.is_quads {
                let quad = recording.quads[index];
                let coloring = self.coloring_for((quad.frame, quad.coloring), versions, table)?;
                self.quads.push(quad.palette(coloring));
            } else {
                let sprite = recording.sprites[index];
                let coloring =
                    self.coloring_for((sprite.frame, sprite.coloring), versions, table)?;
                self.sprites.push(sprite.palette(coloring));
            }
        }
        part.items = start..start + part.items.len();
        Some(())
    }

    #[inline]
    fn coloring_for(
        &mut self,
        (frame, own): (FrameId, Coloring),
        [wanted, shown]: [u32; 2],
        table: &mut ResourceTable,
    ) -> Option<Coloring> {
        let live = own.palette().filter(|&key| table.palettes.colors(key).is_some());
        let numbering =
            table.frame(frame).filter(|frame| frame.indices.is_some()).map(|frame| frame.numbering);
        let Some((key, numbering)) = live.zip(numbering) else { return Some(own) };
        let palettes = &mut table.palettes;
        let edits = palettes.edit_count(key, wanted);
        if edits == palettes.edit_count(key, shown) {
            return Some(own);
        }
        if !self.spares.contains_key(&(key, numbering, edits)) {
            let stand_in = palettes.stand_in(self.stand_ins.len(), key, numbering, wanted)?;
            self.stand_ins.push(stand_in);
            self.spares.insert((key, numbering, edits), stand_in.spare);
        }
        Some(Coloring::indexed(self.spares[&(key, numbering, edits)]))
    }
}
