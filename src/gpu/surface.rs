use glam::{UVec2, Vec2};
use miniquad::{PassAction, RenderPass, RenderingBackend, gl};

use super::Context;
use crate::{Color, Image, Region};

/// Where a frame is drawn, inside a miniquad loop of your own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Surface {
    pass: Option<RenderPass>,
    size: UVec2,
    depth: bool,
    /// GL keeps the bottom row first. The engine's own targets keep the top row first, as sheets do.
    top_first: bool,
    /// The atlas page that it is, if it is a target.
    pub(super) page: Option<u16>,
}

impl Surface {
    /// miniquad's window.
    pub fn window() -> Self {
        let size = Vec2::from(miniquad::window::screen_size()).as_uvec2();
        Self { pass: None, size, depth: false, top_first: false, page: None }
    }

    /// One of your own render passes, with GL's usual orientation.
    pub fn pass(ctx: &dyn RenderingBackend, pass: RenderPass) -> Self {
        let color = ctx.render_pass_color_attachments(pass).first();
        let size = color.map_or(UVec2::ZERO, |&texture| ctx.texture_size(texture).into());
        Self { pass: Some(pass), size, depth: false, top_first: false, page: None }
    }

    /// One of the engine's own.
    pub(super) fn target(pass: RenderPass, size: UVec2) -> Self {
        Self { pass: Some(pass), size, depth: true, top_first: true, page: None }
    }

    /// Lets the engine clear and use the surface's depth buffer, which it must have, for the
    /// [depth path](crate::DepthPath). Without this, your depth values are left alone.
    pub fn lend_depth(self) -> Self {
        Self { depth: true, ..self }
    }

    /// The width and height, in pixels.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// As a minimised window or a hidden canvas may be. Nothing is drawn to it.
    pub(crate) fn is_empty(&self) -> bool {
        self.size.min_element() == 0
    }

    /// Its pass must be the current one. For the caller's surfaces this waits for the driver.
    pub(crate) fn is_multisampled(&self, ctx: &Context) -> bool {
        const GL_SAMPLE_BUFFERS: u32 = 0x80A8;
        !self.top_first && super::device::integer(ctx, GL_SAMPLE_BUFFERS) != 0
    }

    pub(crate) fn has_depth(&self) -> bool {
        self.depth
    }

    pub(crate) fn begin(&self, ctx: &mut Context) {
        ctx.begin_pass(self.pass, PassAction::Nothing);
    }

    /// Ends the current pass, and goes on here, within a region of this surface.
    pub(crate) fn resume(&self, ctx: &mut Context, Region { corner, size }: Region) {
        ctx.end_render_pass();
        self.begin(ctx);
        let y = if self.top_first { corner.y } else { self.size.y - corner.y - size.y };
        ctx.apply_scissor_rect(corner.x as i32, y as i32, size.x as i32, size.y as i32);
    }

    /// The scale and offset from pixels to clip space.
    pub(super) fn clip_transform(&self) -> [Vec2; 2] {
        let down = Vec2::new(1.0, if self.top_first { 1.0 } else { -1.0 });
        [2.0 * down / self.size.as_vec2(), -down]
    }

    /// Reads this surface, whose pass must be the current one.
    pub(crate) fn read(&self, _: &Context) -> Image {
        let UVec2 { x: width, y: height } = self.size;
        let mut pixels = vec![Color::TRANSPARENT; width as usize * height as usize];
        if !self.is_empty() {
            let (data, kind) = (pixels.as_mut_ptr().cast(), gl::GL_UNSIGNED_BYTE);
            // SAFETY: the context is current, and `pixels` has room for exactly this many bytes.
            unsafe { gl::glReadPixels(0, 0, width as i32, height as i32, gl::GL_RGBA, kind, data) };
        }
        Image::from_fn(width, height, |x, y| {
            let row = if self.top_first { y } else { height - 1 - y };
            pixels[row as usize * width as usize + x as usize].unpremultiplied()
        })
    }

    /// Like [`read`](Self::read), for a target of floats.
    pub(crate) fn read_floats(&self, _: &Context) -> Vec<[f32; 4]> {
        let (size, mut texels) =
            (self.size.as_ivec2(), vec![[0.0; 4]; self.size.element_product() as usize]);
        // SAFETY: the context is current, and `texels` has room for exactly this many floats.
        unsafe {
            gl::glReadPixels(
                0,
                0,
                size.x,
                size.y,
                gl::GL_RGBA,
                gl::GL_FLOAT,
                texels.as_mut_ptr().cast(),
            )
        };
        texels
    }
}
