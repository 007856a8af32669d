//! All that a program has made, and the edits that change it.

use palbatch::*;

use super::assets::Assets;
use super::batches::ListedBatch;
use super::level::Level;
use super::program::{BATCH_ORDERS, Edit};
use crate::support::*;

pub struct World {
    pub assets: Assets,
    pub batches: [ListedBatch; 3],
    pub level: Level,
    pub frame_number: u32,
}

impl World {
    pub fn new(gfx: &mut Graphics) -> Self {
        let batches = BATCH_ORDERS.map(ListedBatch::new);
        Self { assets: Assets::new(), batches, level: Level::new(gfx), frame_number: 0 }
    }

    pub fn edit(&mut self, frame: &mut Frame, edit: &Edit, place: Vec2) {
        if matches!(edit, Edit::LoadSheet { .. } | Edit::MakePalette(_) | Edit::Churn) {
            self.retire_what_may_be_freed();
        }
        let assets = &mut self.assets;
        match *edit {
            Edit::LoadSheet { art, apart } => assets.load_sheet(frame, art, apart),
            Edit::DropSheet(number) => assets.sheets.drop_handle(number),
            Edit::MakePalette(colors) => assets.make_palette(frame, &colors),
            Edit::SetPalette(number, colors) => assets.set_palette(frame, number, &colors),
            Edit::DropPalette(number) => assets.palettes.drop_handle(number),
            Edit::Churn => churn(frame),
            Edit::Batch(batch, ref edit) => self.batches[batch].edit(edit, place, assets),
            Edit::SetTile { layer, cell, tile } => self.level.set_tile(layer, place, cell, tile),
            Edit::ColorMap { palette } => {
                self.level.set_palette(assets.palettes.pick(palette), assets);
            }
        }
    }

    /// Anything new may take the room of an orphan, so the program stops using those that the
    /// engine has not promised to keep.
    fn retire_what_may_be_freed(&mut self) {
        let held = Vec::from_iter(self.batches.iter().flat_map(ListedBatch::held));
        let Assets { sheets, palettes, .. } = &mut self.assets;
        sheets.retire_idle(self.frame_number, |index| {
            held.iter().any(|uses| uses.sheet == Some(index))
        });
        palettes.retire_idle(self.frame_number, |index| {
            self.level.held_palette() == Some(index)
                || held.iter().any(|uses| uses.palette == Some(index))
        });
        self.batches.iter_mut().for_each(|batch| batch.remove_retired(&self.assets));
        self.level.remove_retired(&self.assets);
    }
}

/// Makes a page and many palettes. They are drawn far out of view, so that they too can be freed.
fn churn(frame: &mut Frame) {
    let art = Art::from(solid(1, 1, MAGENTA));
    let out_of_view = |sheet: &Sheet| sheet.sprite(0).at(1e6, 1e6);
    let (apart, shared) = (frame.sheet_apart(&art).unwrap(), frame.sheet(&art).unwrap());
    frame.draw(out_of_view(&apart));
    for _ in 0..300 {
        let palette = frame.palette(&[MAGENTA]).unwrap();
        frame.draw(out_of_view(&shared).palette(&palette));
    }
}
