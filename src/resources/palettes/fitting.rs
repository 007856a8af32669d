//! Makes one palette recolour any sheet.
//!
//! Each sheet numbers its colours in its own order: its *numbering*. A palette's own row suits the
//! numbering that it was made from. For each other one that it is drawn on, it gets a *fitted* row,
//! with its colours in that order. So the shader knows nothing of this, and it is all one draw.
//!
//! Pairs are found while packing, on many cores, when the table cannot change. A new pair is then
//! only promised the row that it will get, and the promises are kept once packing is done.

use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;
use slab::Slab;

use super::{PaletteAlpha, Palettes, ROWS_LEFT_FREE, Slot};
use crate::batch::PaletteKey;
use crate::color::Originals;
use crate::resources::EntrySet;
use crate::{Color, Palette};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct NumberingId(u32);

impl NumberingId {
    /// What a palette suits if it goes entry for entry.
    pub(super) const ANY: Self = Self(u32::MAX);
    /// What a palette suits if no sheet has its original colours.
    pub(super) const NONE: Self = Self(u32::MAX - 1);
}

struct Numbering {
    colors: Arc<Originals>,
    /// How many sheets have it.
    sheets: usize,
    /// For each palette's row, its fitted row here, or 0.
    fitted: Vec<u16>,
}

#[derive(Default)]
pub(super) struct Numberings {
    all: Slab<Numbering>,
    by_colors: FxHashMap<Vec<Color>, NumberingId>,
    /// Palettes are mostly made many at a time from one sheet, which this spares a search.
    latest: NumberingId,
    promises: Mutex<Promises>,
}

#[derive(Default)]
struct Promises {
    /// In the order that rows were promised to them.
    pairs: Vec<(PaletteKey, NumberingId)>,
    rows: FxHashMap<(PaletteKey, NumberingId), (u32, PaletteAlpha)>,
}

impl Numberings {
    /// The numbering that a palette with these original colours suits as it is.
    pub fn suited_by(&mut self, originals: Option<&Arc<Originals>>) -> NumberingId {
        let Some(originals) = originals else { return NumberingId::ANY };
        if self.all.get(self.latest.0 as usize).is_none_or(|latest| latest.colors != *originals) {
            self.latest =
                self.by_colors.get(&originals.colors).copied().unwrap_or(NumberingId::NONE);
        }
        self.latest
    }
}

/// How a palette is drawn on one frame.
#[derive(Clone, Copy)]
pub(crate) enum Fit {
    Row {
        row: u32,
        is_translucent: bool,
    },
    /// It has been freed, or is another renderer's.
    Gone,
    NoRoom,
}

impl Palettes {
    /// `entries` are those that the frame uses.
    #[inline(always)]
    pub fn fit(&self, key: PaletteKey, numbering: NumberingId, entries: &EntrySet) -> Fit {
        let Some(slot) = self.slots.get(key.0) else { return Fit::Gone };
        let row = if slot.suits == numbering || slot.suits == NumberingId::ANY {
            // Most sprites end here, having read only the slot.
            if !slot.has_translucent {
                return Fit::Row { row: key.row() as u32, is_translucent: false };
            }
            key.row()
        } else if let Some(row) = self.fitted_row(key, numbering) {
            row
        } else {
            return self.promise_row(key, numbering, entries);
        };
        let is_translucent = self.slots.at(row).is_some_and(|slot| slot.has_translucent)
            && !self.rows[row].alpha.translucent.intersection(*entries).is_empty();
        Fit::Row { row: row as u32, is_translucent }
    }

    /// Whether some entries are sure to be opaque where a palette is drawn on a numbering.
    #[inline]
    pub fn keeps_opaque(
        &self,
        key: PaletteKey,
        numbering: NumberingId,
        entries: &EntrySet,
    ) -> bool {
        let suits = |slot: &Slot| slot.suits == numbering || slot.suits == NumberingId::ANY;
        let row = self.slots.get(key.0).and_then(|slot| {
            if suits(slot) { Some(key.row()) } else { self.fitted_row(key, numbering) }
        });
        row.is_some_and(|row| self.rows[row].alpha.not_opaque.intersection(*entries).is_empty())
    }

    /// Makes the rows that [`fit`](Self::fit) has promised. Call this after packing, before
    /// anything else can take them.
    pub fn keep_promises(&mut self) {
        let promises = self.numberings.promises.get_mut().unwrap_or_else(PoisonError::into_inner);
        if promises.pairs.is_empty() {
            return;
        }
        let Promises { pairs, rows } = std::mem::take(promises);
        for (palette, numbering) in pairs {
            let key = self.insert(NumberingId::ANY, rows[&(palette, numbering)].1);
            debug_assert_eq!(key.row() as u32, rows[&(palette, numbering)].0);
            self.rows[key.row()].fits = Some((palette.row(), numbering));
            self.rows[palette.row()].fitted.push((key, numbering));
            let fitted = &mut self.numberings.all[numbering.0 as usize].fitted;
            fitted.resize(fitted.len().max(palette.row() + 1), 0);
            fitted[palette.row()] = key.row() as u16;
            self.mark_changed(key.row());
        }
    }

    /// Frees all fitted rows if the table is running out. Those still in use are fitted again when
    /// they are next packed. No draw may be waiting.
    pub fn make_room(&mut self) {
        if self.free_rows() <= ROWS_LEFT_FREE && self.rows.iter().any(|row| !row.fitted.is_empty())
        {
            (0..self.rows.len()).for_each(|row| self.remove_fitted(row, |_| true));
            self.rearrangements += 1;
        }
    }

    /// Call this for each sheet that can take a palette.
    pub fn add_numbering(&mut self, colors: &Arc<Originals>) -> NumberingId {
        let Numberings { all, by_colors, .. } = &mut self.numberings;
        let new = || {
            NumberingId(all.insert(Numbering {
                colors: colors.clone(),
                sheets: 0,
                fitted: Vec::new(),
            }) as u32)
        };
        let id = *by_colors.entry(colors.colors.clone()).or_insert_with(new);
        all[id.0 as usize].sheets += 1;
        id
    }

    /// Call this as such a sheet is freed.
    pub fn remove_numbering(&mut self, id: NumberingId) {
        let numbering = &mut self.numberings.all[id.0 as usize];
        numbering.sheets -= 1;
        if numbering.sheets > 0 {
            return;
        }
        (0..numbering.fitted.len()).for_each(|row| self.remove_fitted(row, |own| own == id));
        self.slots
            .values_mut()
            .filter(|slot| slot.suits == id)
            .for_each(|slot| slot.suits = NumberingId::NONE);
        let numbering = self.numberings.all.remove(id.0 as usize);
        self.numberings.by_colors.remove(&numbering.colors.colors);
    }

    /// What one version of a palette makes of a numbering's colours. They go in `buffer`.
    pub(super) fn fitted_colors<'a>(
        &self,
        row: usize,
        numbering: NumberingId,
        version: u32,
        buffer: &'a mut [Color; Palette::MAX_LEN],
    ) -> &'a [Color] {
        let (colors, originals) = self.recipe_at(row, version);
        let sheet =
            self.numberings.all.get(numbering.0 as usize).map(|numbering| &numbering.colors.colors);
        let Some((originals, sheet)) = originals.zip(sheet) else {
            let len = colors.len().min(buffer.len());
            buffer[..len].copy_from_slice(&colors[..len]);
            return &buffer[..len];
        };
        buffer
            .iter_mut()
            .zip(originals.recolor(colors, sheet))
            .for_each(|(place, color)| *place = color);
        &buffer[..sheet.len()]
    }

    pub(super) fn remove_fitted(&mut self, row: usize, chosen: impl Fn(NumberingId) -> bool) {
        for (key, numbering) in
            self.rows[row].fitted.extract_if(.., |&mut (_, numbering)| chosen(numbering))
        {
            self.slots.remove(key.0);
            self.numberings.all[numbering.0 as usize].fitted[row] = 0;
        }
    }

    #[inline(always)]
    fn fitted_row(&self, key: PaletteKey, numbering: NumberingId) -> Option<usize> {
        let row = *self.numberings.all.get(numbering.0 as usize)?.fitted.get(key.row())?;
        (row != 0).then_some(row.into())
    }

    #[cold]
    fn promise_row(&self, key: PaletteKey, numbering: NumberingId, entries: &EntrySet) -> Fit {
        let mut promises = self.numberings.promises.lock().unwrap_or_else(PoisonError::into_inner);
        if !promises.rows.contains_key(&(key, numbering)) {
            if self.free_rows() <= promises.pairs.len() {
                return Fit::NoRoom;
            }
            // Waiting draws may see any version of it.
            let versions = self.rows[key.row()].edits.iter().copied().chain([self.version()]);
            let alpha_at = |version| {
                PaletteAlpha::of(self.fitted_colors(
                    key.row(),
                    numbering,
                    version,
                    &mut [Color::TRANSPARENT; _],
                ))
            };
            let alpha = versions.map(alpha_at).fold(PaletteAlpha::default(), PaletteAlpha::union);
            let row = self.slots.upcoming_index(promises.pairs.len()) as u32;
            promises.pairs.push((key, numbering));
            promises.rows.insert((key, numbering), (row, alpha));
        }
        let (row, alpha) = promises.rows[&(key, numbering)];
        Fit::Row { row, is_translucent: !alpha.translucent.intersection(*entries).is_empty() }
    }
}
