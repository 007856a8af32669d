//! Lets sprites from before and after a palette's edit share a draw.
//!
//! A draw sees one version of the palette table. Items that need another version of their palette
//! are copied, and the copies name a spare row that stands in for it.

use rustc_hash::FxHashMap;

use super::gather::Part;
use crate::batch::PaletteKey;
use crate::record::Recording;
use crate::resources::{Palettes, StandIn};
use crate::{Coloring, Quad, Sprite};

#[derive(Default)]
pub(super) struct Substitutes {
    pub sprites: Vec<Sprite>,
    pub quads: Vec<Quad>,
    pub stand_ins: Vec<StandIn>,
    /// The spare row for a palette after so many edits.
    spares: FxHashMap<(PaletteKey, usize), PaletteKey>,
}

impl Substitutes {
    /// Copies the items of `parts` for a draw that sees the first one's version, and points the
    /// parts at the copies. Returns how many parts it did before the spare rows ran out.
    pub fn copy(
        &mut self,
        parts: &mut [Part],
        recording: &Recording,
        palettes: &mut Palettes,
    ) -> usize {
        self.sprites.clear();
        self.quads.clear();
        self.stand_ins.clear();
        self.spares.clear();
        let shown = parts[0].palette_version;
        let done =
            parts.iter_mut().map_while(|part| self.copy_part(part, shown, recording, palettes));
        done.count()
    }

    fn copy_part(
        &mut self,
        part: &mut Part,
        shown: u32,
        recording: &Recording,
        palettes: &mut Palettes,
    ) -> Option<()> {
        let versions = [part.palette_version, shown];
        let start = if part.is_quads { self.quads.len() } else { self.sprites.len() };
        for index in part.items.clone() {
            if part.is_quads {
                let quad = recording.quads[index];
                let coloring = self.coloring_for(quad.coloring, versions, palettes)?;
                self.quads.push(quad.palette(coloring));
            } else {
                let sprite = recording.sprites[index];
                let coloring = self.coloring_for(sprite.coloring, versions, palettes)?;
                self.sprites.push(sprite.palette(coloring));
            }
        }
        part.items = start..start + part.items.len();
        Some(())
    }

    #[inline]
    fn coloring_for(
        &mut self,
        own: Coloring,
        [wanted, shown]: [u32; 2],
        palettes: &mut Palettes,
    ) -> Option<Coloring> {
        let live = own.palette().filter(|&key| palettes.colors(key).is_some());
        let Some(key) = live else { return Some(own) };
        let edits = palettes.edit_count(key, wanted);
        if edits == palettes.edit_count(key, shown) {
            return Some(own);
        }
        if !self.spares.contains_key(&(key, edits)) {
            let stand_in = palettes.stand_in(self.stand_ins.len(), key, wanted)?;
            self.stand_ins.push(stand_in);
            self.spares.insert((key, edits), stand_in.spare);
        }
        Some(Coloring::indexed(self.spares[&(key, edits)]))
    }
}
