//! A program's sheets and palettes, and which of them the engine has promised to keep.

use std::rc::Rc;

use palbatch::*;

use super::program::{ArtSpec, FRAMES_A_SHEET};
use crate::support::solid;

pub struct Asset<H, T> {
    /// None once the program has dropped it.
    pub handle: Option<H>,
    pub facts: T,
    /// The number of the last frame that drew it.
    pub last_drawn: Option<u32>,
    /// The engine may have freed it, so the program must not draw it again.
    pub retired: bool,
}

pub struct SheetFacts {
    pub art: Rc<Art>,
    pub frames: [FrameId; FRAMES_A_SHEET],
    pub apart: bool,
}

pub struct PaletteFacts {
    pub colors: Vec<Color>,
    pub coloring: Coloring,
}

/// All of one kind that were ever made.
pub struct Pool<H, T>(pub Vec<Asset<H, T>>);

impl<H, T> Pool<H, T> {
    fn add(&mut self, handle: H, facts: T) {
        self.0.push(Asset { handle: Some(handle), facts, last_drawn: None, retired: false });
    }

    /// The index of one that can still be drawn, dropped or not.
    pub fn pick(&self, number: usize) -> Option<usize> {
        let usable = Vec::from_iter((0..self.0.len()).filter(|&index| !self.0[index].retired));
        usable.get(number % usable.len().max(1)).copied()
    }

    pub fn drop_handle(&mut self, number: usize) {
        if let Some(index) = self.pick(number) {
            self.0[index].handle = None;
        }
    }

    /// Retires the orphans that are not held, and were drawn neither in `frame` nor just before.
    pub fn retire_idle(&mut self, frame: u32, is_held: impl Fn(usize) -> bool) {
        for (index, asset) in self.0.iter_mut().enumerate() {
            let recent = asset.last_drawn.is_some_and(|drawn| drawn + 1 >= frame);
            asset.retired |= asset.handle.is_none() && !recent && !is_held(index);
        }
    }
}

/// The indices of what one sprite draws with.
#[derive(Clone, Copy, Default)]
pub struct Uses {
    pub sheet: Option<usize>,
    pub palette: Option<usize>,
}

pub struct Assets {
    pub sheets: Pool<Sheet, SheetFacts>,
    pub palettes: Pool<LivePalette, PaletteFacts>,
    /// The picture of a plain rectangle.
    pub white: Rc<Art>,
}

impl Assets {
    pub fn new() -> Self {
        let white = Rc::new(solid(1, 1, Color::WHITE).into());
        Self { sheets: Pool(Vec::new()), palettes: Pool(Vec::new()), white }
    }

    pub fn load_sheet(&mut self, gfx: &mut Graphics, art: ArtSpec, apart: bool) {
        let art = Rc::new(art.paint());
        let sheet = if apart { gfx.sheet_apart(&art) } else { gfx.sheet(&art) }.unwrap();
        let frames = std::array::from_fn(|index| sheet.frame(index));
        self.sheets.add(sheet, SheetFacts { art, frames, apart });
    }

    pub fn make_palette(&mut self, gfx: &mut Graphics, colors: &[Color]) {
        let palette = gfx.palette(colors).unwrap();
        let coloring = Coloring::from(&palette);
        self.palettes.add(palette, PaletteFacts { colors: colors.to_vec(), coloring });
    }

    /// A palette that was dropped cannot be edited, and stays as it is.
    pub fn set_palette(&mut self, gfx: &mut Graphics, number: usize, colors: &[Color]) {
        let Some(index) = self.palettes.pick(number) else { return };
        let Asset { handle, facts, .. } = &mut self.palettes.0[index];
        if let Some(palette) = handle {
            gfx.set_palette(palette, colors).unwrap();
            facts.colors = colors.to_vec();
        }
    }

    pub fn note_drawn(&mut self, uses: Uses, frame: u32) {
        if let Some(index) = uses.sheet {
            self.sheets.0[index].last_drawn = Some(frame);
        }
        if let Some(index) = uses.palette {
            self.palettes.0[index].last_drawn = Some(frame);
        }
    }

    pub fn is_retired(&self, uses: Uses) -> bool {
        uses.sheet.is_some_and(|index| self.sheets.0[index].retired)
            || uses.palette.is_some_and(|index| self.palettes.0[index].retired)
    }
}
