//! Palettes on the GPU.

use std::sync::Arc;

use super::Graphics;
use crate::batch::PaletteKey;
use crate::color::Recipe;
use crate::resources::{DropGuard, Resource};
use crate::{Color, Coloring, Error, Palette, Recoloring, Result};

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
    /// Makes a [`Swap`](crate::Swap), a [`Palette`] or a list of colours live. [`Recoloring`] says how
    /// each colours a sheet. A list has up to 256 entries, and those past its last are transparent.
    pub fn palette(&mut self, colors: &(impl Recoloring + ?Sized)) -> Result<LivePalette> {
        let recipe = &checked(colors.recipe())?;
        let key = self.add_resource(|resources, holders| resources.add_palette(recipe, holders))?;
        Ok(LivePalette { key, _guard: Arc::new(self.guard(Resource::Palette(key))) })
    }

    /// Changes a palette on every sheet, for all that is drawn from now on, without breaking any
    /// batch.
    pub fn set_palette(
        &mut self,
        palette: &LivePalette,
        colors: &(impl Recoloring + ?Sized),
    ) -> Result<()> {
        let recipe = &checked(colors.recipe())?;
        if self.palette_colors(palette).is_none() {
            return Err(Error::invalid("the palette belongs to another renderer"));
        }
        let draws_wait = self.passes.have_waiting_draws();
        self.renderer.resources.table.palettes.edit(palette.key, recipe, draws_wait);
        self.update_moment();
        Ok(())
    }

    /// The colours that a palette was last given, which for a swap are its new ones. It is `None`
    /// if the palette is another renderer's.
    pub fn palette_colors(&self, palette: &LivePalette) -> Option<&[Color]> {
        self.renderer.resources.table.palettes.colors(palette.key)
    }
}

/// Only a list that goes entry for entry has to fit in one row.
fn checked(recipe: Recipe) -> Result<Recipe> {
    let entries = if recipe.originals.is_some() { 0 } else { recipe.colors.len() as u64 };
    Error::check_limit("the palette's length", entries, Palette::MAX_LEN as u64)?;
    Ok(recipe)
}
