//! Palettes on the GPU.

use std::sync::Arc;

use super::Graphics;
use crate::batch::PaletteKey;
use crate::resources::{DropGuard, Resource};
use crate::{Color, Coloring, Error, Palette, Result};

/// A palette that is on the GPU, from [`Graphics::palette`](crate::Graphics::palette).
/// Any sprite can take any palette without breaking its batch.
///
/// Clones share it. Once the last is dropped it goes on working until its room is needed, and for
/// as long as a map, or a batch that has been drawn with it, holds it.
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
    _guard: Arc<DropGuard<Resource>>,
}

impl From<&LivePalette> for Coloring {
    #[inline]
    fn from(palette: &LivePalette) -> Self {
        Self::indexed(palette.key)
    }
}

impl Graphics {
    /// Puts up to 256 colours on the GPU. Entries past the last are transparent.
    pub fn palette(&mut self, colors: &[Color]) -> Result<LivePalette> {
        check_length(colors)?;
        let key = self.add_resource(|resources, holders| resources.add_palette(colors, holders))?;
        Ok(LivePalette { key, _guard: Arc::new(self.guard(Resource::Palette(key))) })
    }

    /// Changes a palette for all that is drawn from now on, without breaking any batch.
    pub fn set_palette(&mut self, palette: &LivePalette, colors: &[Color]) -> Result<()> {
        check_length(colors)?;
        let old = self
            .palette_colors(palette)
            .ok_or_else(|| Error::invalid("the palette belongs to another renderer"))?;
        if old != colors {
            self.renderer.resources.table.palettes.edit(
                palette.key,
                colors,
                self.passes.have_waiting_draws(),
            );
            self.update_moment();
        }
        Ok(())
    }

    /// The colours that a palette was last given, or `None` if it is another renderer's.
    pub fn palette_colors(&self, palette: &LivePalette) -> Option<&[Color]> {
        self.renderer.resources.table.palettes.colors(palette.key)
    }
}

fn check_length(colors: &[Color]) -> Result<()> {
    Error::check_limit("the palette's length", colors.len() as u64, Palette::MAX_LEN as u64)
}
