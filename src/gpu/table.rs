//! A texture that shaders read as an array.

use bytemuck::Pod;
use fixedbitset::FixedBitSet;
use glam::{UVec2, Vec2};
use miniquad::{RawId, TextureId, gl};

use super::{Context, textures};
use crate::Color;

pub(super) trait Texel: Pod {
    /// The internal format and the component type.
    const GL: (u32, u32);
}

impl Texel for Color {
    const GL: (u32, u32) = (gl::GL_RGBA, gl::GL_UNSIGNED_BYTE);
}

impl Texel for [f32; 4] {
    const GL: (u32, u32) = (gl::GL_RGBA32F, gl::GL_FLOAT);
}

/// Grows as it is written to, and uploads only the lines that changed.
pub(super) struct Table<T> {
    pub texture: TextureId,
    width: usize,
    texels: Vec<T>,
    uploaded_lines: usize,
    changed_lines: FixedBitSet,
}

impl<T: Texel> Table<T> {
    pub fn new(ctx: &mut Context, width: usize) -> Self {
        let texture = textures::new_rgba(ctx, UVec2::ONE);
        Self {
            texture,
            width,
            texels: Vec::new(),
            uploaded_lines: 0,
            changed_lines: FixedBitSet::new(),
        }
    }

    /// `len` texels from `start` to write to. They must lie within one line.
    pub fn edit(&mut self, start: usize, len: usize) -> &mut [T] {
        let line = start / self.width;
        if line >= self.changed_lines.len() {
            let lines = (line + 1).next_power_of_two();
            self.texels.resize(lines * self.width, T::zeroed());
            self.changed_lines.grow(lines);
        }
        self.changed_lines.insert(line);
        &mut self.texels[start..start + len]
    }

    /// The size of a texel in texture coordinates.
    pub fn step(&self) -> Vec2 {
        1.0 / Vec2::new(self.width as f32, self.uploaded_lines.max(1) as f32)
    }

    pub fn bytes(&self) -> u64 {
        size_of_val(self.texels.as_slice()) as u64
    }

    /// Returns how many bytes it sent. It goes around miniquad, which has no float textures.
    pub fn upload(&mut self, ctx: &mut Context) -> u64 {
        if self.changed_lines.is_clear() {
            return 0;
        }
        let (format, kind) = T::GL;
        let (lines, width) = (self.changed_lines.len(), self.width as i32);
        let mut sent = 0;
        // SAFETY: the context is current, and each call reads whole lines that `texels` holds.
        with_bound(ctx, self.texture, || unsafe {
            if self.uploaded_lines != lines {
                let (format, height, none) = (format as i32, lines as i32, std::ptr::null());
                gl::glTexImage2D(
                    gl::GL_TEXTURE_2D,
                    0,
                    format,
                    width,
                    height,
                    0,
                    gl::GL_RGBA,
                    kind,
                    none,
                );
                self.changed_lines.insert_range(..);
                self.uploaded_lines = lines;
            }
            for span in super::spans(self.changed_lines.ones()) {
                let texels = &self.texels[span.start * self.width..span.end * self.width];
                let (y, height, data) =
                    (span.start as i32, span.len() as i32, texels.as_ptr().cast());
                gl::glTexSubImage2D(
                    gl::GL_TEXTURE_2D,
                    0,
                    0,
                    y,
                    width,
                    height,
                    gl::GL_RGBA,
                    kind,
                    data,
                );
                sent += size_of_val(texels) as u64;
            }
        });
        self.changed_lines.clear();
        sent
    }
}

/// How many floats a texel holds.
#[derive(Clone, Copy)]
pub(crate) enum Floats {
    One,
    Four,
}

/// Makes a texture that miniquad created as bytes hold floats.
pub(super) fn hold_floats(ctx: &mut Context, texture: TextureId, size: UVec2, floats: Floats) {
    let (format, channels) = match floats {
        Floats::One => (gl::GL_R32F, gl::GL_RED),
        Floats::Four => (gl::GL_RGBA32F, gl::GL_RGBA),
    };
    let (format, size) = (format as i32, size.as_ivec2());
    // SAFETY: the context is current, and null asks for no data.
    with_bound(ctx, texture, || unsafe {
        gl::glTexImage2D(
            gl::GL_TEXTURE_2D,
            0,
            format,
            size.x,
            size.y,
            0,
            channels,
            gl::GL_FLOAT,
            std::ptr::null(),
        );
    });
}

fn with_bound(ctx: &mut Context, texture: TextureId, work: impl FnOnce()) {
    // This makes miniquad forget its bindings, so that the one below cannot mislead it.
    ctx.commit_frame();
    // SAFETY: the context is current.
    unsafe {
        #[allow(irrefutable_let_patterns)] // Apple targets also have Metal ids.
        let RawId::OpenGl(name) = ctx.texture_raw_id(texture) else { return };
        gl::glActiveTexture(gl::GL_TEXTURE0);
        gl::glBindTexture(gl::GL_TEXTURE_2D, name);
        work();
        gl::glBindTexture(gl::GL_TEXTURE_2D, 0);
    }
}
