//! What the effects that recolour a picture read: palette passes, scanline passes and lighting.

use glam::Vec2;
use miniquad::TextureId;

use super::gl::Gl;
use super::nearest::NearestCache;
use super::table::Table;
use super::textures::Textures;
use crate::batch::{Changes, PaletteKey};
use crate::plan::Draw;
use crate::record::ColorPass;
use crate::resources::Palettes;

/// The samplers that [`Inputs::textures`] go to.
pub(super) const SAMPLERS: [&str; 3] = ["u_nearest", "u_rows", "u_lights"];

/// The table of scanlines holds this many in each of its own lines.
const SCANLINES_PER_LINE: usize = 256;

/// What a pass shows in place of each entry. It is too large to travel in a draw's state.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Replacement {
    Palette(PaletteKey),
    /// Each palette with the first line that it has, in rising order from line 0.
    Scanlines(Vec<(u16, PaletteKey)>),
    Light {
        /// The atlas pages of the light table and of the lights.
        table: u16,
        lights: u16,
        /// Where the dither's pattern starts, and the side of its cells, in pixels.
        origin: Vec2,
        cell: f32,
        dither: f32,
    },
}

/// What a built-in effect reads, other than its sprites.
pub(super) struct Inputs {
    pub textures: [TextureId; SAMPLERS.len()],
    /// `u_count` and `u_pass`. Each effect's source says what they hold.
    pub count: f32,
    pub pass: [f32; 4],
}

#[derive(Default)]
pub(crate) struct ColorPasses {
    /// Those of this frame.
    replacements: Vec<Replacement>,
    nearest: NearestCache,
    scanlines: Option<Table<[f32; 4]>>,
}

impl ColorPasses {
    /// Keeps `to` until the frame ends. Equal passes give equal results, so their draws can join.
    pub fn add(&mut self, from: PaletteKey, to: Replacement) -> ColorPass {
        // Looking only at the latest keeps a frame with thousands of passes from taking quadratic time.
        let known =
            self.replacements.iter().enumerate().rev().take(64).find(|(_, own)| **own == to);
        let index = known.map(|(index, _)| index).unwrap_or_else(|| {
            self.replacements.push(to);
            self.replacements.len() - 1
        });
        ColorPass { from, to: index as u32 }
    }

    /// Brings a draw's tables up to date, and adds what that uploads to `sent`.
    pub(super) fn prepare(
        &mut self,
        gl: &mut Gl,
        draw: &Draw,
        (textures, palettes): (&Textures, &Palettes),
        sent: &mut u64,
    ) -> Inputs {
        let shading = &draw.state.scope.shading;
        let count = shading.weight.unwrap_or(1.0);
        let mut inputs = Inputs { textures: [textures.blank; _], count, pass: [0.0; 4] };
        let Some(ColorPass { from, to }) = shading.color_pass else { return inputs };
        inputs.textures[0] = self.nearest.get(gl, palettes.shown_colors(from), sent);
        let origin_of = |key| textures.palette_origin(key).extend(0.0).extend(0.0).to_array();
        match &self.replacements[to as usize] {
            Replacement::Palette(key) => inputs.pass = origin_of(*key),
            Replacement::Scanlines(bands) => {
                // A water line may lie far below the picture, and need not be sent.
                let heights = draw.pages.as_slice().iter().map(|&page| textures.page(page).size.y);
                let lowest = heights.max().unwrap_or(1) as usize - 1;
                let last = bands.last().map_or(0, |band| usize::from(band.0)).min(lowest);
                let write = |line: usize, texels: &mut [[f32; 4]]| {
                    for (texel, scanline) in texels.iter_mut().zip(line * SCANLINES_PER_LINE..) {
                        let begun = bands.partition_point(|band| usize::from(band.0) <= scanline);
                        *texel = origin_of(bands[begun - 1].1);
                    }
                };
                let table =
                    self.scanlines.get_or_insert_with(|| Table::new(gl, SCANLINES_PER_LINE));
                let mut everything = Changes::ALL;
                *sent += table.update(gl, last / SCANLINES_PER_LINE + 1, &mut everything, write);
                inputs.textures[1] = table.texture;
                inputs.pass =
                    [table.step().x, table.step().y, last as f32, SCANLINES_PER_LINE as f32];
            }
            &Replacement::Light { table, lights, origin, cell, dither } => {
                inputs.textures[1] = textures.page(table).texture;
                inputs.textures[2] = textures.page(lights).texture;
                inputs.count = textures.page(table).size.y as f32;
                inputs.pass = [origin.x, origin.y, 1.0 / cell, dither];
            }
        }
        inputs
    }

    /// No draw may be waiting.
    pub(super) fn end_frame(&mut self) {
        self.replacements.clear();
        self.nearest.end_frame();
    }

    pub(super) fn bytes(&self) -> u64 {
        self.nearest.bytes() + self.scanlines.as_ref().map_or(0, Table::bytes)
    }

    pub(super) fn delete(self, gl: &mut Gl) {
        self.nearest.delete(gl);
        self.scanlines.into_iter().for_each(|table| gl.unbind_and_delete_texture(table.texture));
    }
}
