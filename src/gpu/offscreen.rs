use glam::UVec2;
use miniquad::{PassAction, RenderPass, TextureId};

use super::Surface;
use super::gl::{DepthBuffer, Floats, Gl};
use crate::{Error, Result};

/// A texture with a depth buffer, to draw into.
#[derive(Clone, Copy)]
pub(crate) struct Offscreen {
    pub(super) color: TextureId,
    pub pass: RenderPass,
    size: UVec2,
    depth: DepthBuffer,
}

impl Offscreen {
    /// It is of no use until it is given a size.
    pub fn new(gl: &mut Gl) -> Self {
        let (color, depth) = (gl.new_target_texture(), DepthBuffer::new(gl));
        Self { color, pass: gl.new_render_pass(color, None), size: UVec2::ONE, depth }
    }

    /// Leaves it transparent. No pass may be open.
    pub fn resize(&mut self, gl: &mut Gl, size: UVec2, floats: Option<Floats>) -> Result<()> {
        let UVec2 { x: width, y: height } = size;
        if size.min_element() == 0 {
            return Err(Error::Invalid(format!("cannot draw to {width}×{height} pixels")));
        }
        self.allocate(gl, size);
        if let Some(floats) = floats {
            gl.hold_floats(self.color, size, floats);
        }
        gl.begin_pass(Some(self.pass), PassAction::Nothing);
        let attached = self.depth.attach(gl);
        gl.clear(Some((0.0, 0.0, 0.0, 0.0)), None, None);
        gl.end_render_pass();
        attached.map_err(|status| {
            Error::Gl(format!("a {width}×{height} target is incomplete ({status:#x})"))
        })
    }

    /// Its contents are then not set.
    pub(super) fn allocate(&mut self, gl: &mut Gl, size: UVec2) {
        self.size = size;
        gl.texture_resize(self.color, size.x, size.y, None);
        self.depth.resize(gl, size);
    }

    pub fn surface(&self) -> Surface {
        Surface::target(self.pass, self.size)
    }

    pub fn delete(self, gl: &mut Gl) {
        gl.commit_frame();
        gl.delete_render_pass(self.pass);
        self.depth.delete(gl);
    }
}
