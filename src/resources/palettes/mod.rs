//! The rows of the GPU's palette table. Most are live palettes; [`fitting`] and [`versions`] add
//! rows that follow from those.

mod alpha;
mod fitting;
mod versions;

use std::sync::Arc;

use alpha::PaletteAlpha;
use fitting::Numberings;
pub(crate) use fitting::{Fit, NumberingId};
use versions::Edit;
pub(crate) use versions::StandIn;

use super::slots::Slots;
use crate::batch::{Changes, PALETTE_BITS, PaletteKey};
use crate::color::{Originals, Recipe};
use crate::{Color, Error, Result};

/// The palette table has this many side by side in each line. `shaders/sprite.vert` knows it too.
pub(crate) const PALETTES_PER_LINE: usize = 8;
/// Rows that the engine adds try to leave this many for new palettes.
const ROWS_LEFT_FREE: usize = 1024;

/// What packing reads for every sprite, so it is small.
#[derive(Clone, Copy)]
struct Slot {
    /// The numbering that its own row is right for.
    suits: NumberingId,
    has_translucent: bool,
}

#[derive(Default)]
struct Row {
    colors: Vec<Color>,
    /// What those replace, if it goes by colour.
    originals: Option<Arc<Originals>>,
    alpha: PaletteAlpha,
    /// [`Palettes::translucency_changes`] when it or a fitted row last gained a translucent entry.
    translucent_since: u64,
    /// Its places in the history, in rising order.
    edits: Vec<u32>,
    fitted: Vec<(PaletteKey, NumberingId)>,
    /// For a fitted row, the palette's row and the numbering. It has no colours of its own.
    fits: Option<(usize, NumberingId)>,
}

pub(crate) struct Palettes {
    slots: Slots<Slot, PALETTE_BITS>,
    rows: Vec<Row>,
    limit: usize,
    numberings: Numberings,
    history: Vec<Edit>,
    old_colors: Vec<Color>,
    shown: u32,
    spares: Vec<PaletteKey>,
    /// The lines of the GPU's table that are out of date.
    pub changed_lines: Changes,
    /// How often an edit has made an entry translucent, or has made an opaque one anything else.
    pub translucency_changes: u64,
    pub opacity_changes: u64,
    /// How often the row that a palette takes on some sheet has changed.
    pub rearrangements: u64,
}

impl Palettes {
    pub fn new(renderer: u32, max_texture_side: u32) -> Self {
        Self {
            slots: Slots::new(
                [Slot { suits: NumberingId::ANY, has_translucent: false }; 2],
                renderer,
            ),
            rows: vec![Row::default(), Row::default()],
            limit: (max_texture_side as usize * PALETTES_PER_LINE).min(1 << PALETTE_BITS),
            numberings: Numberings::default(),
            history: Vec::new(),
            old_colors: Vec::new(),
            shown: 0,
            spares: Vec::new(),
            changed_lines: Changes::ALL,
            translucency_changes: 0,
            opacity_changes: 0,
            rearrangements: 0,
        }
    }

    /// How many rows are taken.
    pub fn len(&self) -> usize {
        self.slots.len()
    }

    pub fn is_full(&self) -> bool {
        self.free_rows() == 0
    }

    /// One more than the greatest row that has been used.
    pub fn extent(&self) -> usize {
        self.rows.len()
    }

    /// Its latest colours. None if it has been freed, or is another renderer's.
    pub fn colors(&self, key: PaletteKey) -> Option<&[Color]> {
        self.slots.get(key.0).map(|_| self.rows[key.row()].colors.as_slice())
    }

    /// Whether a row has gained a translucent entry since `translucency_changes` was `seen`.
    pub fn turned_translucent(&self, row: usize, seen: u64) -> bool {
        self.rows.get(row).is_some_and(|row| row.translucent_since > seen)
    }

    pub fn add(&mut self, Recipe { colors, originals }: &Recipe) -> Result<PaletteKey> {
        if self.is_full() && self.history.is_empty() {
            self.release_spares();
        }
        Error::check_limit(
            "the number of live palettes",
            self.len() as u64 + 1,
            self.limit as u64,
        )?;
        let suits = self.numberings.suited_by(originals.as_ref());
        let key = self.insert(suits, PaletteAlpha::of(colors));
        self.rows[key.row()].colors.extend_from_slice(colors);
        self.rows[key.row()].originals.clone_from(originals);
        self.mark_changed(key.row());
        Ok(key)
    }

    pub fn remove(&mut self, key: PaletteKey) {
        self.remove_fitted(key.row(), |_| true);
        self.slots.remove(key.0);
    }

    /// Changes a palette that exists. With `draws_wait`, its old colours are saved for those.
    pub fn edit(
        &mut self,
        key: PaletteKey,
        Recipe { colors, originals }: &Recipe,
        draws_wait: bool,
    ) {
        let row = key.row();
        if self.rows[row].colors == **colors && self.rows[row].originals == *originals {
            return;
        }
        if draws_wait {
            self.save_version(row);
        } else {
            self.mark_changed(row);
        }
        colors[..].clone_into(&mut self.rows[row].colors);
        self.rows[row].originals.clone_from(originals);

        // Colours in another order no longer suit the sheets that its own row was drawn on.
        let suits = originals.as_ref().map(|originals| self.numberings.suited_by(Some(originals)));
        if let Some(slot) = self.slots.get_mut(key.0)
            && slot.suits != NumberingId::NONE
            && suits.is_some_and(|suits| suits != slot.suits)
        {
            slot.suits = NumberingId::NONE;
            self.rearrangements += 1;
        }

        self.widen_alpha(key, row, PaletteAlpha::of(colors));
        for nth in 0..self.rows[row].fitted.len() {
            let (fitted, numbering) = self.rows[row].fitted[nth];
            let alpha = PaletteAlpha::of(self.fitted_colors(
                row,
                numbering,
                self.version(),
                &mut [Color::TRANSPARENT; _],
            ));
            self.widen_alpha(fitted, row, alpha);
        }
    }

    fn free_rows(&self) -> usize {
        self.limit - self.len()
    }

    /// Takes a row, which has no colours yet. There must be room.
    fn insert(&mut self, suits: NumberingId, alpha: PaletteAlpha) -> PaletteKey {
        let key = PaletteKey(
            self.slots.insert(Slot { suits, has_translucent: !alpha.translucent.is_empty() }),
        );
        self.rows.resize_with(self.slots.extent(), Row::default);
        let row = &mut self.rows[key.row()];
        row.colors.clear();
        row.originals = None;
        row.alpha = alpha;
        row.fits = None;
        key
    }

    /// Marks a row and its fitted ones for uploading.
    fn mark_changed(&mut self, row: usize) {
        let fitted = self.rows[row].fitted.iter().map(|(key, _)| key.row());
        fitted.chain([row]).for_each(|row| self.changed_lines.mark(row / PALETTES_PER_LINE));
    }

    /// Adds to the alpha of a palette's own or fitted row. Batches know only of the palette's.
    fn widen_alpha(&mut self, key: PaletteKey, palette_row: usize, more: PaletteAlpha) {
        let old = self.rows[key.row()].alpha;
        let new = old.union(more);
        if new.translucent != old.translucent {
            self.translucency_changes += 1;
            self.rows[palette_row].translucent_since = self.translucency_changes;
        }
        self.opacity_changes += u64::from(new.not_opaque != old.not_opaque);
        self.set_alpha(key, new);
    }

    fn set_alpha(&mut self, key: PaletteKey, alpha: PaletteAlpha) {
        self.rows[key.row()].alpha = alpha;
        if let Some(slot) = self.slots.get_mut(key.0) {
            slot.has_translucent = !alpha.translucent.is_empty();
        }
    }
}
