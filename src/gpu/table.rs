//! A texture that shaders read as an array.

use glam::{UVec2, Vec2};
use miniquad::TextureId;

use super::gl::{Gl, Texel};
use crate::batch::{Changes, spans};

/// Larger changes are sent in parts, so that the scratch space stays small.
const MOST_LINES_AT_ONCE: usize = 64;

pub(super) struct Table<T> {
    pub texture: TextureId,
    width: usize,
    height: usize,
    scratch: Vec<T>,
}

impl<T: Texel> Table<T> {
    pub fn new(gl: &mut Gl, width: usize) -> Self {
        Self { texture: gl.new_rgba_texture(UVec2::ONE), width, height: 0, scratch: Vec::new() }
    }

    /// The size of a texel in texture coordinates.
    pub fn step(&self) -> Vec2 {
        1.0 / Vec2::new(self.width as f32, self.height.max(1) as f32)
    }

    pub fn bytes(&self) -> u64 {
        (self.width * self.height * size_of::<T>()) as u64
    }

    /// Grows to hold `lines`, and uploads those that have changed. Returns how many bytes it sent.
    pub fn update(
        &mut self,
        gl: &mut Gl,
        lines: usize,
        changed: &mut Changes,
        write_line: impl Fn(usize, &mut [T]),
    ) -> u64 {
        if lines > self.height {
            self.height = lines.next_power_of_two();
            gl.reshape_texture::<T>(
                self.texture,
                UVec2::new(self.width as u32, self.height as u32),
            );
            changed.all = true;
        }
        if changed.all {
            changed.clear();
            (0..lines).for_each(|line| changed.mark(line));
        }
        changed.sort();
        for span in spans(changed.marked()) {
            for first in span.clone().step_by(MOST_LINES_AT_ONCE) {
                self.scratch
                    .resize(MOST_LINES_AT_ONCE.min(span.end - first) * self.width, T::zeroed());
                for (texels, line) in self.scratch.chunks_mut(self.width).zip(first..) {
                    write_line(line, texels);
                }
                gl.set_lines(self.texture, self.width, first, &self.scratch);
            }
        }
        let sent = changed.marked().len() * self.width * size_of::<T>();
        changed.clear();
        sent as u64
    }
}
