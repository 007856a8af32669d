//! Keeps a renderer to the context that made it. In another, its buffers would mean nothing, and
//! the driver could read or write memory that is not theirs.

use glam::UVec2;
use miniquad::TextureId;

use super::{Context, textures};

pub(super) struct Home {
    /// A texture whose size is the renderer's own, which miniquad can tell without asking GL.
    mark: TextureId,
    size: UVec2,
    #[cfg(not(target_arch = "wasm32"))]
    windowless: Option<super::windowless::Binding>,
}

impl Home {
    pub fn new(ctx: &mut Context, renderer: u32) -> Self {
        let size = UVec2::new(renderer % 251, renderer / 251 % 251) + UVec2::new(2, 3);
        Self {
            mark: textures::new_rgba(ctx, size),
            size,
            #[cfg(not(target_arch = "wasm32"))]
            windowless: super::windowless::Binding::current(),
        }
    }

    /// Call this before any GL work, as the user's code may have used another context meanwhile.
    pub fn enter(&self, ctx: &Context) {
        let own = UVec2::from(ctx.texture_size(self.mark)) == self.size;
        assert!(own, "a `Graphics` must be given the context that made it");
        #[cfg(not(target_arch = "wasm32"))]
        self.windowless.iter().for_each(|binding| binding.enter());
    }

    pub fn delete(self, ctx: &mut Context) {
        textures::delete(ctx, self.mark);
    }
}
