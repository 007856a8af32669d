//! Keeps a renderer to the context that made it. In another, its buffers would mean nothing, and
//! the driver could read or write memory that is not theirs.

use glam::UVec2;
use miniquad::TextureId;

use super::{Context, Gl};

pub(crate) struct ContextCheck {
    /// A texture whose size is the renderer's own, which miniquad can tell without asking GL.
    mark: TextureId,
    size: UVec2,
    #[cfg(not(target_arch = "wasm32"))]
    windowless: Option<super::windowless::Binding>,
}

impl ContextCheck {
    pub fn new(gl: &mut Gl, renderer: u32) -> Self {
        let size = UVec2::new(renderer % 251, renderer / 251 % 251) + UVec2::new(2, 3);
        Self {
            mark: gl.new_rgba_texture(size),
            size,
            #[cfg(not(target_arch = "wasm32"))]
            windowless: super::windowless::Binding::current(),
        }
    }

    /// Makes the context current again, as the user's code may have used another meanwhile.
    pub fn enter<'a>(&self, ctx: &'a mut Context) -> Gl<'a> {
        let own = UVec2::from(ctx.texture_size(self.mark)) == self.size;
        assert!(own, "a `Graphics` must be given the context that made it");
        #[cfg(not(target_arch = "wasm32"))]
        self.windowless.iter().for_each(|binding| binding.enter());
        Gl(ctx)
    }

    pub fn delete(self, gl: &mut Gl) {
        gl.unbind_and_delete_texture(self.mark);
    }
}
