//! The live palettes, and the colours that they had earlier in the frame.
//!
//! Draws wait until the frame ends, but an edit must reach only later ones. So while draws are
//! waiting, each edit saves the colours that it replaces. A *version* is a number of such edits,
//! and the GPU's table can be made to [`show`](Palettes::show) any version.

use std::ops::Range;

use super::EntrySet;
use super::slots::Slots;
use crate::batch::{Changes, PALETTE_BITS, PaletteKey};
use crate::{Color, Error, Palette, Result};

/// The palette table has this many side by side in each line. `shaders/sprite.vert` knows it too.
pub(crate) const PALETTES_PER_LINE: usize = 8;
/// More stand-ins than this are given back after use.
const MOST_STAND_INS_KEPT: usize = 1024;
/// Stand-ins leave this many rows for new palettes, or half of those free if that is fewer.
const ROWS_LEFT_FREE: usize = 1024;

/// Which of a palette's entries let something show through.
///
/// An entry never leaves these sets. That keeps them true of every version, and a palette that
/// cycles soon stops outdating the vertex data that was packed by them.
#[derive(Clone, Copy, Default)]
pub(crate) struct PaletteAlpha {
    /// Neither invisible nor opaque.
    pub translucent: EntrySet,
    pub not_opaque: EntrySet,
}

#[derive(Default)]
struct Row {
    colors: Vec<Color>,
    alpha: PaletteAlpha,
    /// [`Palettes::translucency_changes`] when it last gained a translucent entry.
    translucent_since: u64,
    /// Its places in the history, in rising order.
    edits: Vec<u32>,
}

struct Edit {
    row: usize,
    /// In [`Palettes::old_colors`].
    replaced: Range<usize>,
}

/// A spare row that shows one version of a palette, so that sprites from before and after an edit
/// can share a draw.
#[derive(Clone, Copy, Debug)]
pub(crate) struct StandIn {
    pub spare: PaletteKey,
    pub palette: PaletteKey,
    pub version: u32,
}

pub(crate) struct Palettes {
    /// Whether each has translucent entries. Packing reads this for every sprite, so it is small.
    slots: Slots<bool, PALETTE_BITS>,
    rows: Vec<Row>,
    limit: usize,
    history: Vec<Edit>,
    old_colors: Vec<Color>,
    shown: u32,
    spares: Vec<PaletteKey>,
    /// The lines of the GPU's table that are out of date.
    pub changed_lines: Changes,
    /// How often an edit has made an entry translucent, or has made an opaque one anything else.
    pub translucency_changes: u64,
    pub opacity_changes: u64,
}

impl Palettes {
    pub fn new(renderer: u32, max_texture_side: u32) -> Self {
        Self {
            slots: Slots::new([false; 2], renderer),
            rows: vec![Row::default(), Row::default()],
            limit: (max_texture_side as usize * PALETTES_PER_LINE).min(1 << PALETTE_BITS),
            history: Vec::new(),
            old_colors: Vec::new(),
            shown: 0,
            spares: Vec::new(),
            changed_lines: Changes::default(),
            translucency_changes: 0,
            opacity_changes: 0,
        }
    }

    /// How many rows are taken.
    pub fn len(&self) -> usize {
        self.slots.len()
    }

    pub fn is_full(&self) -> bool {
        self.len() >= self.limit
    }

    /// One more than the greatest row that has been used.
    pub fn extent(&self) -> usize {
        self.rows.len()
    }

    /// None if it has been freed, or is another renderer's.
    #[inline]
    pub fn has_translucent(&self, key: PaletteKey) -> Option<bool> {
        self.slots.get(key.0).copied()
    }

    #[inline]
    pub fn alpha(&self, key: PaletteKey) -> &PaletteAlpha {
        &self.rows[key.row()].alpha
    }

    /// Its latest colours. None if it has been freed, or is another renderer's.
    pub fn colors(&self, key: PaletteKey) -> Option<&[Color]> {
        self.slots.get(key.0).map(|_| self.rows[key.row()].colors.as_slice())
    }

    /// Whether a row has gained a translucent entry since `translucency_changes` was `seen`.
    pub fn turned_translucent(&self, row: usize, seen: u64) -> bool {
        self.rows.get(row).is_some_and(|row| row.translucent_since > seen)
    }

    pub fn add(&mut self, colors: &[Color]) -> Result<PaletteKey> {
        if self.is_full() && self.history.is_empty() {
            self.release_spares();
        }
        Error::check_limit(
            "the number of live palettes",
            self.len() as u64 + 1,
            self.limit as u64,
        )?;
        let alpha = PaletteAlpha::of(colors);
        let key = PaletteKey(self.slots.insert(!alpha.translucent.is_empty()));
        self.rows.resize_with(self.slots.extent(), Row::default);
        self.rows[key.row()].alpha = alpha;
        self.write(key.row(), colors);
        Ok(key)
    }

    pub fn remove(&mut self, key: PaletteKey) {
        self.slots.remove(key.0);
    }

    /// Changes a palette that exists. With `draws_wait`, its old colours are saved for those.
    pub fn edit(&mut self, key: PaletteKey, colors: &[Color], draws_wait: bool) {
        let row = &mut self.rows[key.row()];
        let new = PaletteAlpha::of(colors);
        if !new.translucent.without(row.alpha.translucent).is_empty() {
            self.translucency_changes += 1;
            row.translucent_since = self.translucency_changes;
        }
        self.opacity_changes += u64::from(!new.not_opaque.without(row.alpha.not_opaque).is_empty());
        let alpha = PaletteAlpha {
            translucent: row.alpha.translucent.union(new.translucent),
            not_opaque: row.alpha.not_opaque.union(new.not_opaque),
        };
        if draws_wait {
            let start = self.old_colors.len();
            self.old_colors.extend_from_slice(&row.colors);
            row.edits.push(self.history.len() as u32);
            self.history.push(Edit { row: key.row(), replaced: start..self.old_colors.len() });
            colors.clone_into(&mut row.colors);
        } else {
            self.write(key.row(), colors);
        }
        self.set_alpha(key, alpha);
    }

    /// The version that a draw recorded now must see.
    pub fn version(&self) -> u32 {
        self.history.len() as u32
    }

    /// How often a palette had been edited by a version. Equal counts mean equal colours.
    pub fn edit_count(&self, key: PaletteKey, version: u32) -> usize {
        let edits = self.rows.get(key.row()).map_or(&[][..], |row| &row.edits);
        edits.partition_point(|&edit| edit < version)
    }

    /// Makes the `nth` spare row pass for `palette` while packing. None if no row can be spared.
    pub fn stand_in(&mut self, nth: usize, palette: PaletteKey, version: u32) -> Option<StandIn> {
        if nth == self.spares.len() {
            if self.limit - self.len() <= self.spares.len().min(ROWS_LEFT_FREE) {
                return None;
            }
            let spare = self.add(&[]).ok()?;
            self.spares.push(spare);
        }
        self.set_alpha(self.spares[nth], *self.alpha(palette));
        Some(StandIn { spare: self.spares[nth], palette, version })
    }

    /// Makes the table hold one version, and fills the spare rows that a draw uses.
    pub fn show(&mut self, version: u32, stand_ins: &[StandIn]) {
        let between = self.shown.min(version) as usize..self.shown.max(version) as usize;
        for edit in &self.history[between] {
            self.changed_lines.mark(edit.row / PALETTES_PER_LINE);
        }
        self.shown = version;
        for &StandIn { spare, palette, version } in stand_ins {
            let mut colors = std::mem::take(&mut self.rows[spare.row()].colors);
            self.colors_at(palette.row(), version).clone_into(&mut colors);
            self.rows[spare.row()].colors = colors;
            self.changed_lines.mark(spare.row() / PALETTES_PER_LINE);
        }
    }

    /// A palette's colours in the version that is shown.
    pub fn shown_colors(&self, key: PaletteKey) -> &[Color] {
        self.colors_at(key.row(), self.shown)
    }

    /// Fills one line of the GPU's table, premultiplied.
    pub fn write_line(&self, line: usize, texels: &mut [Color]) {
        texels.fill(Color::TRANSPARENT);
        let rows = line * PALETTES_PER_LINE..self.rows.len();
        for (row, texels) in rows.zip(texels.chunks_mut(Palette::MAX_LEN)) {
            let colors = self.colors_at(row, self.shown);
            texels[..colors.len()].copy_from_slice(colors);
            Color::premultiply_all(&mut texels[..colors.len()]);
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

    fn colors_at(&self, row: usize, version: u32) -> &[Color] {
        let Row { colors, edits, .. } = &self.rows[row];
        match edits.get(edits.partition_point(|&edit| edit < version)) {
            Some(&next) => &self.old_colors[self.history[next as usize].replaced.clone()],
            None => colors,
        }
    }

    fn write(&mut self, row: usize, colors: &[Color]) {
        colors.clone_into(&mut self.rows[row].colors);
        self.changed_lines.mark(row / PALETTES_PER_LINE);
    }

    fn set_alpha(&mut self, key: PaletteKey, alpha: PaletteAlpha) {
        self.rows[key.row()].alpha = alpha;
        if let Some(has_translucent) = self.slots.get_mut(key.0) {
            *has_translucent = !alpha.translucent.is_empty();
        }
    }

    fn release_spares(&mut self) {
        for spare in self.spares.drain(..) {
            self.slots.remove(spare.0);
        }
    }
}

impl PaletteAlpha {
    fn of(colors: &[Color]) -> Self {
        let past_the_end = EntrySet::below(Palette::MAX_LEN).without(EntrySet::below(colors.len()));
        let mut alpha = Self { translucent: EntrySet::default(), not_opaque: past_the_end };
        // These two tests run many colours at a time, and most palettes pass them.
        if colors.iter().fold(u32::MAX, |all, color| all & color.bits()) >> 24 != 255 {
            alpha.not_opaque = past_the_end.union(EntrySet::of(colors, |color| color.a != 255));
        }
        if !Color::all_hard(colors) {
            alpha.translucent = EntrySet::of(colors, |color| !matches!(color.a, 0 | 255));
        }
        alpha
    }
}
