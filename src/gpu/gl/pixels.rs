//! What miniquad's textures and passes lack: floats, a sized depth buffer, and a checked read.

use bytemuck::Pod;
use glam::UVec2;
use miniquad::gl::{self, GL_FRAMEBUFFER, GL_RENDERBUFFER, GL_TEXTURE_2D};
use miniquad::{FilterMode, RawId, TextureAccess, TextureId, TextureParams, TextureSource};

use super::Gl;
use crate::Color;

/// Four channels.
///
/// # Safety
/// The type must be exactly as large as four of `COMPONENT`.
pub(crate) unsafe trait Texel: Pod {
    const FORMAT: u32;
    const COMPONENT: u32;
}

// SAFETY: it is four bytes.
unsafe impl Texel for Color {
    const FORMAT: u32 = gl::GL_RGBA;
    const COMPONENT: u32 = gl::GL_UNSIGNED_BYTE;
}

// SAFETY: it is four floats.
unsafe impl Texel for [f32; 4] {
    const FORMAT: u32 = gl::GL_RGBA32F;
    const COMPONENT: u32 = gl::GL_FLOAT;
}

/// How many floats a target's texel holds.
#[derive(Clone, Copy)]
pub(crate) enum Floats {
    One,
    Four,
}

impl Gl<'_> {
    /// An unfiltered texture whose contents are not yet set.
    pub(crate) fn new_rgba_texture(&mut self, size: UVec2) -> TextureId {
        self.new_texture(TextureAccess::Static, TextureSource::Empty, unfiltered(size))
    }

    /// An unfiltered texture of one pixel, which can be drawn into.
    pub(crate) fn new_target_texture(&mut self) -> TextureId {
        self.new_render_texture(unfiltered(UVec2::ONE))
    }

    pub(crate) fn unbind_and_delete_texture(&mut self, texture: TextureId) {
        // Otherwise miniquad would go on believing that it is bound.
        self.commit_frame();
        self.delete_texture(texture);
    }

    /// Gives a texture a new size and type of texel, behind miniquad's back.
    pub(crate) fn reshape_texture<T: Texel>(&mut self, texture: TextureId, size: UVec2) {
        self.reshape(texture, size, [T::FORMAT, gl::GL_RGBA, T::COMPONENT]);
    }

    /// Makes a texture that miniquad created as bytes hold floats.
    pub(crate) fn hold_floats(&mut self, texture: TextureId, size: UVec2, floats: Floats) {
        match floats {
            Floats::One => self.reshape(texture, size, [gl::GL_R32F, gl::GL_RED, gl::GL_FLOAT]),
            Floats::Four => self.reshape_texture::<[f32; 4]>(texture, size),
        }
    }

    /// Sets whole lines of `width` texels, from line `first` down.
    pub(crate) fn set_lines<T: Texel>(
        &mut self,
        texture: TextureId,
        width: usize,
        first: usize,
        texels: &[T],
    ) {
        let [y, height, width] = [first, texels.len() / width, width].map(|number| number as i32);
        // SAFETY: the context is current, and GL reads no more lines than `texels` holds.
        self.with_bound(texture, || unsafe {
            gl::glTexSubImage2D(
                GL_TEXTURE_2D,
                0,
                0,
                y,
                width,
                height,
                gl::GL_RGBA,
                T::COMPONENT,
                texels.as_ptr().cast(),
            );
        });
    }

    /// The current pass's pixels, in GL's order of rows.
    pub(crate) fn read_pixels<T: Texel>(&self, size: UVec2) -> Vec<T> {
        let mut texels = vec![T::zeroed(); size.x as usize * size.y as usize];
        if !texels.is_empty() {
            let (size, data) = (size.as_ivec2(), texels.as_mut_ptr().cast());
            // SAFETY: the context is current, and `texels` has room for exactly this many.
            unsafe { gl::glReadPixels(0, 0, size.x, size.y, gl::GL_RGBA, T::COMPONENT, data) };
        }
        texels
    }

    fn reshape(
        &mut self,
        texture: TextureId,
        size: UVec2,
        [format, channels, component]: [u32; 3],
    ) {
        let (format, size, none) = (format as i32, size.as_ivec2(), std::ptr::null());
        // SAFETY: the context is current, and null asks for no data.
        self.with_bound(texture, || unsafe {
            gl::glTexImage2D(
                GL_TEXTURE_2D,
                0,
                format,
                size.x,
                size.y,
                0,
                channels,
                component,
                none,
            );
        });
    }

    fn with_bound(&mut self, texture: TextureId, work: impl FnOnce()) {
        // This makes miniquad forget its bindings, so that the one below cannot mislead it.
        self.commit_frame();
        // SAFETY: the context is current.
        unsafe {
            #[allow(irrefutable_let_patterns)] // Apple targets also have Metal ids.
            let RawId::OpenGl(name) = self.texture_raw_id(texture) else { return };
            gl::glActiveTexture(gl::GL_TEXTURE0);
            gl::glBindTexture(GL_TEXTURE_2D, name);
            work();
            gl::glBindTexture(GL_TEXTURE_2D, 0);
        }
    }
}

fn unfiltered(UVec2 { x: width, y: height }: UVec2) -> TextureParams {
    let nearest = FilterMode::Nearest;
    TextureParams { width, height, min_filter: nearest, mag_filter: nearest, ..Default::default() }
}

/// 24 bits of depth. miniquad's depth textures have no size in their format, which GLES and WebGL
/// refuse.
#[derive(Clone, Copy)]
pub(crate) struct DepthBuffer(u32);

impl DepthBuffer {
    pub fn new(_: &Gl) -> Self {
        let mut name = 0;
        // SAFETY: the context is current, and GL writes one name.
        unsafe { gl::glGenRenderbuffers(1, &mut name) };
        Self(name)
    }

    pub fn resize(self, _: &Gl, size: UVec2) {
        let (format, size) = (gl::GL_DEPTH_COMPONENT24, size.as_ivec2());
        // SAFETY: the context is current, and no call takes a pointer.
        unsafe {
            gl::glBindRenderbuffer(GL_RENDERBUFFER, self.0);
            gl::glRenderbufferStorageMultisample(GL_RENDERBUFFER, 0, format, size.x, size.y);
        }
    }

    /// Attaches it to the current pass. The error is GL's status if that is then incomplete.
    pub fn attach(self, _: &Gl) -> Result<(), u32> {
        // SAFETY: the context is current, and no call takes a pointer.
        let status = unsafe {
            gl::glFramebufferRenderbuffer(
                GL_FRAMEBUFFER,
                gl::GL_DEPTH_ATTACHMENT,
                GL_RENDERBUFFER,
                self.0,
            );
            gl::glCheckFramebufferStatus(GL_FRAMEBUFFER)
        };
        if status == gl::GL_FRAMEBUFFER_COMPLETE { Ok(()) } else { Err(status) }
    }

    pub fn delete(self, _: &Gl) {
        // SAFETY: the context is current, and GL reads one name.
        unsafe { gl::glDeleteRenderbuffers(1, &self.0) }
    }
}
