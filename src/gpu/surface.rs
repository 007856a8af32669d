use glam::{UVec2, Vec2};
use miniquad::{PassAction, RenderPass, RenderingBackend};

use super::Gl;
use crate::plan::SurfaceInfo;
use crate::{Color, Image, Region};

/// How many depths a buffer is sure to tell apart, with room for rounding: the 24 bits of the
/// engine's own targets, and the 16 that may be all that another surface has.
const TARGET_DEPTHS: usize = 1 << 21;
const LENT_DEPTHS: usize = 30_000;

/// Where a frame is drawn, inside a miniquad loop of your own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Surface {
    pass: Option<RenderPass>,
    size: UVec2,
    /// 0 if the engine may not use its depth buffer.
    depths: usize,
    multisampled: bool,
    /// GL keeps the bottom row first. The engine's own targets keep the top row first, as sheets do.
    top_first: bool,
    /// The atlas page that it is, if it is a target.
    pub(super) page: Option<u16>,
}

impl Surface {
    /// miniquad's window.
    pub fn window() -> Self {
        let size = Vec2::from(miniquad::window::screen_size()).as_uvec2();
        Self { pass: None, size, depths: 0, multisampled: false, top_first: false, page: None }
    }

    /// One of your own render passes, with GL's usual orientation.
    pub fn pass(ctx: &dyn RenderingBackend, pass: RenderPass) -> Self {
        let color = ctx.render_pass_color_attachments(pass).first();
        let params = color.map(|&texture| ctx.texture_params(texture));
        let size = params.map_or(UVec2::ZERO, |params| UVec2::new(params.width, params.height));
        let multisampled = params.is_some_and(|params| params.sample_count > 1);
        Self { pass: Some(pass), size, depths: 0, multisampled, top_first: false, page: None }
    }

    /// One of the engine's own.
    pub(super) fn target(pass: RenderPass, size: UVec2) -> Self {
        Self {
            pass: Some(pass),
            size,
            depths: TARGET_DEPTHS,
            multisampled: false,
            top_first: true,
            page: None,
        }
    }

    /// Lets the engine clear and use the surface's depth buffer, which it must have, for the
    /// [depth path](crate::DepthPath). Without this, your depth values are left alone.
    #[must_use = "this returns a changed copy"]
    pub fn lend_depth(self) -> Self {
        Self { depths: LENT_DEPTHS, ..self }
    }

    /// The width and height, in pixels.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// As a minimised window or a hidden canvas may be. Nothing is drawn to it.
    pub(crate) fn is_empty(&self) -> bool {
        self.size.min_element() == 0
    }

    /// What planning needs to know. `window_is_multisampled` is only asked for the window.
    pub(super) fn info(&self, window_is_multisampled: impl FnOnce() -> bool) -> SurfaceInfo {
        let multisampled =
            if self.pass.is_none() { window_is_multisampled() } else { self.multisampled };
        SurfaceInfo { size: self.size, depths: self.depths, multisampled, metered: false }
    }

    pub(crate) fn begin(&self, gl: &mut Gl) {
        gl.begin_pass(self.pass, PassAction::Nothing);
    }

    /// Its pass must be the current one.
    pub(super) fn set_scissor(&self, gl: &mut Gl, Region { corner, size }: Region) {
        let y = if self.top_first { corner.y } else { self.size.y - corner.y - size.y };
        gl.apply_scissor_rect(corner.x as i32, y as i32, size.x as i32, size.y as i32);
    }

    /// The scale and offset from pixels to clip space.
    pub(super) fn clip_transform(&self) -> [Vec2; 2] {
        let down = Vec2::new(1.0, if self.top_first { 1.0 } else { -1.0 });
        [2.0 * down / self.size.as_vec2(), -down]
    }

    /// The picture, upright. No pass may be open.
    pub(crate) fn screenshot(&self, gl: &mut Gl) -> Image {
        self.begin(gl);
        let image = self.read(gl);
        gl.end_render_pass();
        image
    }

    /// The texels of a target of floats. No pass may be open.
    pub(crate) fn read_floats(&self, gl: &mut Gl) -> Vec<[f32; 4]> {
        self.begin(gl);
        let texels = gl.read_pixels(self.size);
        gl.end_render_pass();
        texels
    }

    /// Its pass must be the current one.
    pub(super) fn read(&self, gl: &Gl) -> Image {
        let UVec2 { x: width, y: height } = self.size;
        let pixels = gl.read_pixels::<Color>(self.size);
        Image::from_fn(width, height, |x, y| {
            let row = if self.top_first { y } else { height - 1 - y };
            pixels[row as usize * width as usize + x as usize].unpremultiplied()
        })
    }
}
