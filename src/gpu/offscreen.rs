use glam::UVec2;
use miniquad::{PassAction, RenderPass, TextureId, gl};

use super::{Context, Floats, Surface, table, textures};
use crate::{Error, Result};

/// A texture with a depth buffer, to draw into.
#[derive(Clone, Copy)]
pub(crate) struct Offscreen {
    pub(super) color: TextureId,
    pub pass: RenderPass,
    size: UVec2,
    depth: u32,
}

impl Offscreen {
    /// It is of no use until it is given a size.
    pub fn new(ctx: &mut Context) -> Self {
        let (color, mut depth) = (ctx.new_render_texture(textures::unfiltered(UVec2::ONE)), 0);
        // SAFETY: the context is current, and GL writes one name.
        unsafe { gl::glGenRenderbuffers(1, &mut depth) };
        Self { color, pass: ctx.new_render_pass(color, None), size: UVec2::ONE, depth }
    }

    /// Leaves it transparent, and no pass open.
    pub fn resize(&mut self, ctx: &mut Context, size: UVec2, floats: Option<Floats>) -> Result<()> {
        let UVec2 { x: width, y: height } = size;
        if size.min_element() == 0 {
            return Err(Error::Invalid(format!("cannot draw to {width}×{height} pixels")));
        }
        self.allocate(ctx, size);
        if let Some(floats) = floats {
            table::hold_floats(ctx, self.color, size, floats);
        }
        ctx.begin_pass(Some(self.pass), PassAction::Nothing);
        // SAFETY: the context is current, and no call takes a pointer.
        let status = unsafe {
            use gl::{GL_DEPTH_ATTACHMENT, GL_FRAMEBUFFER, GL_RENDERBUFFER};
            gl::glFramebufferRenderbuffer(
                GL_FRAMEBUFFER,
                GL_DEPTH_ATTACHMENT,
                GL_RENDERBUFFER,
                self.depth,
            );
            gl::glCheckFramebufferStatus(GL_FRAMEBUFFER)
        };
        ctx.clear(Some((0.0, 0.0, 0.0, 0.0)), None, None);
        ctx.end_render_pass();
        match status {
            gl::GL_FRAMEBUFFER_COMPLETE => Ok(()),
            _ => Err(Error::Gl(format!("a {width}×{height} target is incomplete ({status:#x})"))),
        }
    }

    /// Its contents are then not set. The current pass goes on.
    pub(super) fn allocate(&mut self, ctx: &mut Context, size: UVec2) {
        self.size = size;
        textures::resize(ctx, self.color, size);
        // miniquad's depth textures have no size in their format, which GLES and WebGL refuse.
        let (format, size) = (gl::GL_DEPTH_COMPONENT24, size.as_ivec2());
        // SAFETY: the context is current, and no call takes a pointer.
        unsafe {
            gl::glBindRenderbuffer(gl::GL_RENDERBUFFER, self.depth);
            gl::glRenderbufferStorageMultisample(gl::GL_RENDERBUFFER, 0, format, size.x, size.y);
        }
    }

    pub fn surface(&self) -> Surface {
        Surface::target(self.pass, self.size)
    }

    pub fn delete(self, ctx: &mut Context) {
        ctx.commit_frame();
        ctx.delete_render_pass(self.pass);
        // SAFETY: the context is current, and GL reads one name.
        unsafe { gl::glDeleteRenderbuffers(1, &self.depth) }
    }
}
