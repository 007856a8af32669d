//! The colours that palettes had earlier in the frame.
//!
//! Draws wait until the frame ends, but an edit must reach only later ones. So while draws are
//! waiting, each edit saves the colours that it replaces. A *version* is a number of such edits,
//! and the GPU's table can be made to [`show`](Palettes::show) any version.

use std::ops::Range;
use std::sync::Arc;

use super::{NumberingId, PALETTES_PER_LINE, PaletteAlpha, Palettes, ROWS_LEFT_FREE};
use crate::batch::PaletteKey;
use crate::color::{Originals, Recoloring};
use crate::{Color, Palette};

/// More stand-ins than this are given back after use.
const MOST_STAND_INS_KEPT: usize = 1024;

pub(super) struct Edit {
    row: usize,
    /// In [`Palettes::old_colors`].
    colors: Range<usize>,
    originals: Option<Arc<Originals>>,
}

/// A spare row that shows one version of a palette on one numbering, so that sprites from before
/// and after an edit can share a draw.
#[derive(Clone, Copy, Debug)]
pub(crate) struct StandIn {
    pub spare: PaletteKey,
    pub palette: PaletteKey,
    numbering: NumberingId,
    version: u32,
}

impl Palettes {
    /// The version that a draw recorded now must see.
    pub fn version(&self) -> u32 {
        self.history.len() as u32
    }

    /// How often a palette had been edited by a version. Equal counts mean equal colours.
    pub fn edit_count(&self, key: PaletteKey, version: u32) -> usize {
        self.rows[key.row()].edits.partition_point(|&edit| edit < version)
    }

    /// Makes the `nth` spare row pass for `palette` while packing. None if no row can be spared.
    pub fn stand_in(
        &mut self,
        nth: usize,
        palette: PaletteKey,
        numbering: NumberingId,
        version: u32,
    ) -> Option<StandIn> {
        if nth == self.spares.len() {
            if self.free_rows() <= self.spares.len().min(ROWS_LEFT_FREE) {
                return None;
            }
            let spare = self.add(&[].recipe()).ok()?;
            self.spares.push(spare);
        }
        let alpha = PaletteAlpha::of(self.fitted_colors(
            palette.row(),
            numbering,
            version,
            &mut [Color::TRANSPARENT; _],
        ));
        self.set_alpha(self.spares[nth], alpha);
        Some(StandIn { spare: self.spares[nth], palette, numbering, version })
    }

    /// Makes the table hold one version, and fills the spare rows that a draw uses.
    pub fn show(&mut self, version: u32, stand_ins: &[StandIn]) {
        for edit in self.shown.min(version)..self.shown.max(version) {
            self.mark_changed(self.history[edit as usize].row);
        }
        self.shown = version;
        for &StandIn { spare, palette, numbering, version } in stand_ins {
            let buffer = &mut [Color::TRANSPARENT; _];
            let colors = self.fitted_colors(palette.row(), numbering, version, buffer);
            colors.clone_into(&mut self.rows[spare.row()].colors);
            self.mark_changed(spare.row());
        }
    }

    /// The colours that a palette has in the version that is shown.
    pub fn shown_colors(&self, key: PaletteKey) -> &[Color] {
        let colors = self.recipe_at(key.row(), self.shown).0;
        &colors[..colors.len().min(Palette::MAX_LEN)]
    }

    /// Fills one line of the GPU's table, premultiplied.
    pub fn write_line(&self, line: usize, texels: &mut [Color]) {
        texels.fill(Color::TRANSPARENT);
        let rows = line * PALETTES_PER_LINE..self.rows.len();
        for (row, texels) in rows.zip(texels.as_chunks_mut().0) {
            let (palette, numbering) = self.rows[row].fits.unwrap_or((row, NumberingId::ANY));
            let len = self.fitted_colors(palette, numbering, self.shown, texels).len();
            Color::premultiply_all(&mut texels[..len]);
        }
    }

    /// Call this when no draw is waiting any more.
    pub fn forget_history(&mut self) {
        self.show(self.version(), &[]);
        for edit in self.history.drain(..) {
            self.rows[edit.row].edits.clear();
        }
        self.old_colors.clear();
        self.shown = 0;
        if self.spares.len() > MOST_STAND_INS_KEPT {
            self.release_spares();
        }
    }

    /// Keeps a palette's present colours for the draws that are waiting.
    pub(super) fn save_version(&mut self, row: usize) {
        let (own, start) = (&mut self.rows[row], self.old_colors.len());
        self.old_colors.extend_from_slice(&own.colors);
        own.edits.push(self.history.len() as u32);
        self.history.push(Edit {
            row,
            colors: start..self.old_colors.len(),
            originals: own.originals.clone(),
        });
    }

    pub(super) fn recipe_at(&self, row: usize, version: u32) -> (&[Color], Option<&Originals>) {
        let own = &self.rows[row];
        match own.edits.get(own.edits.partition_point(|&edit| edit < version)) {
            Some(&next) => {
                let edit = &self.history[next as usize];
                (&self.old_colors[edit.colors.clone()], edit.originals.as_deref())
            }
            None => (&own.colors, own.originals.as_deref()),
        }
    }

    pub(super) fn release_spares(&mut self) {
        for spare in self.spares.drain(..) {
            self.slots.remove(spare.0);
        }
    }
}
