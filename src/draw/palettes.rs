//! Palettes on the GPU, and edits to them in the middle of a frame.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::retention::Resource;
use crate::batch::{Catalog, Lease, PaletteKey};
use crate::gpu::Textures;
use crate::{Color, Coloring};

/// A palette that is on the GPU, from [`Graphics::palette`](crate::Graphics::palette).
/// Any sprite can take any palette without breaking its batch.
///
/// Clones share it. It is freed once the last is dropped and nothing draws with it any more.
///
/// ```
/// # use palbatch::*;
/// # fn draw(frame: &mut Frame, knight: &Sheet) -> Result<()> {
/// let red = frame.palette(&knight.palette()?.swap(Color::BLUE, Color::RED))?;
/// frame.draw(knight.sprite(0).palette(&red));
/// # Ok(()) }
/// ```
#[derive(Clone, Debug)]
pub struct LivePalette {
    pub(super) key: PaletteKey,
    pub(super) _lease: Arc<Lease<Resource>>,
}

impl From<&LivePalette> for Coloring {
    #[inline]
    fn from(palette: &LivePalette) -> Self {
        Self::indexed(palette.key)
    }
}

pub(super) fn write(
    key: PaletteKey,
    colors: &[Color],
    catalog: &mut Catalog,
    textures: &mut Textures,
) {
    if catalog.describe_palette(key, colors) {
        textures.set_palette(key, colors);
    }
}

struct Edit {
    /// How many sprites were waiting when it was made.
    position: usize,
    key: PaletteKey,
    colors: Range<usize>,
}

/// Edits made while sprites wait to be drawn. Earlier sprites must keep the old colours, so later
/// ones borrow a spare row for the new, and all still go in one draw.
#[derive(Default)]
pub(super) struct PaletteEdits {
    edits: Vec<Edit>,
    colors: Vec<Color>,
    applied: usize,
    /// For each palette that a waiting sprite uses, or that has a stand-in: the row that now
    /// holds its colours, and whether a sprite uses that row.
    rows: FxHashMap<PaletteKey, (PaletteKey, bool)>,
    stand_ins: Vec<PaletteKey>,
    first_unsettled: usize,
}

impl PaletteEdits {
    pub fn is_empty(&self) -> bool {
        self.edits.is_empty()
    }

    pub fn push(&mut self, position: usize, key: PaletteKey, colors: &[Color]) {
        let start = self.colors.len();
        self.colors.extend_from_slice(colors);
        self.edits.push(Edit { position, key, colors: start..self.colors.len() });
    }

    /// Applies the edits made before the sprite at `position`, and points its `coloring` at the
    /// right row. Returns false if no row is spare: then draw what came before, and settle.
    pub fn apply_before(
        &mut self,
        position: usize,
        coloring: &mut Coloring,
        catalog: &mut Catalog,
        textures: &mut Textures,
    ) -> bool {
        while let Some(edit) = self.edits.get(self.applied).filter(|edit| edit.position <= position)
        {
            let (row, used) = self.rows.entry(edit.key).or_insert((edit.key, false));
            if *used {
                let Ok(spare) = catalog.add_palette() else { return false };
                self.stand_ins.push(spare);
                (*row, *used) = (spare, false);
            }
            write(*row, &self.colors[edit.colors.clone()], catalog, textures);
            self.applied += 1;
        }
        if let Some(key) = coloring.palette() {
            let (row, used) = self.rows.entry(key).or_insert((key, false));
            *used = true;
            *coloring = Coloring::indexed(*row);
        }
        true
    }

    /// After the sprites before `position` are drawn, puts each edit made so far in its own row.
    pub fn settle(&mut self, position: usize, catalog: &mut Catalog, textures: &mut Textures) {
        let due = self.edits.partition_point(|edit| edit.position <= position);
        for (i, edit) in self.edits.iter().enumerate().take(due).skip(self.first_unsettled) {
            let in_place = i < self.applied && self.rows[&edit.key].0 == edit.key;
            if !in_place {
                write(edit.key, &self.colors[edit.colors.clone()], catalog, textures);
            }
        }
        self.stand_ins.drain(..).for_each(|row| catalog.remove_palette(row));
        self.rows.clear();
        if due == self.edits.len() {
            self.edits.clear();
            self.colors.clear();
        }
        self.applied = due.min(self.edits.len());
        self.first_unsettled = self.applied;
    }
}
