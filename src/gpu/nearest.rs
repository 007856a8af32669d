//! Keeps a table of nearest entries for each palette that a pass has lately gone from.

use miniquad::TextureId;

use super::gl::Gl;
use crate::Color;
use crate::color::{NEAREST_TABLE_SIZE, NearestTables};

/// With this many tables, a new one takes the place of an idle one. Each is a megabyte.
const FEW: usize = 4;
/// With this many, it takes the place of the oldest even if that is in use.
const MOST: usize = 64;

struct Kept {
    /// Tables are found by colour, so palettes that are alike share one, and an edit that is
    /// undone costs nothing.
    palette: Vec<Color>,
    texture: TextureId,
    last_frame: u64,
}

#[derive(Default)]
pub(super) struct NearestCache {
    maker: Option<NearestTables>,
    /// From the least recently used to the most.
    kept: Vec<Kept>,
    frame: u64,
}

impl NearestCache {
    /// The table for `palette`. If it has to be made, its bytes are added to `sent`.
    pub fn get(&mut self, gl: &mut Gl, palette: &[Color], sent: &mut u64) -> TextureId {
        let kept = match self.kept.iter().position(|kept| kept.palette == palette) {
            Some(index) => self.kept.remove(index),
            None => {
                let texels = self.maker.get_or_insert_with(NearestTables::new).make(palette);
                let texture = self.spare_texture(gl);
                gl.set_lines(texture, NEAREST_TABLE_SIZE.x as usize, 0, &texels);
                *sent += size_of_val(texels.as_slice()) as u64;
                Kept { palette: palette.to_vec(), texture, last_frame: self.frame }
            }
        };
        let texture = kept.texture;
        self.kept.push(Kept { last_frame: self.frame, ..kept });
        texture
    }

    pub fn end_frame(&mut self) {
        self.frame += 1;
    }

    pub fn bytes(&self) -> u64 {
        self.kept.len() as u64 * 4 * u64::from(NEAREST_TABLE_SIZE.element_product())
    }

    pub fn delete(self, gl: &mut Gl) {
        self.kept.into_iter().for_each(|kept| gl.unbind_and_delete_texture(kept.texture));
    }

    fn spare_texture(&mut self, gl: &mut Gl) -> TextureId {
        let has_idle = self.kept.first().is_some_and(|oldest| oldest.last_frame + 1 < self.frame);
        if self.kept.len() >= if has_idle { FEW } else { MOST } {
            self.kept.remove(0).texture
        } else {
            gl.new_rgba_texture(NEAREST_TABLE_SIZE)
        }
    }
}
