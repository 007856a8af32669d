use glam::{UVec2, Vec2};
use miniquad::{PassAction, RenderPass, RenderingBackend, TextureId, gl};

use super::{Context, Floats, textures};
use crate::{Color, Error, Image, Region, Result};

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

    /// Lets the engine clear and use the surface's depth buffer, which it must have, for the
    /// [depth path](crate::DepthPath). Without this, your depth values are left alone.
    pub fn lend_depth(self) -> Self {
        Self { depth: true, ..self }
    }

    /// The width and height, in pixels.
    pub fn size(&self) -> UVec2 {
        self.size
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
        // SAFETY: the context is current, and `pixels` has room for exactly this many RGBA bytes.
        unsafe {
            let (data, kind) = (pixels.as_mut_ptr().cast(), gl::GL_UNSIGNED_BYTE);
            gl::glReadPixels(0, 0, width as i32, height as i32, gl::GL_RGBA, kind, data);
        }
        Image::from_fn(width, height, |x, y| {
            let row = if self.top_first { y } else { height - 1 - y };
            pixels[row as usize * width as usize + x as usize].unpremultiplied()
        })
    }
}

impl Surface {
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

/// A texture with a depth buffer, to draw into.
#[derive(Clone, Copy)]
pub(crate) struct Offscreen {
    pub(super) color: TextureId,
    pub pass: RenderPass,
    size: UVec2,
    depth: u32,
}

impl Offscreen {
    pub fn new(
        ctx: &mut Context,
        size: UVec2,
        max_side: u32,
        floats: Option<Floats>,
    ) -> Result<Self> {
        if size.min_element() == 0 {
            return Err(Error::Invalid(format!("cannot draw to {}×{} pixels", size.x, size.y)));
        }
        Error::check_limit("the target's side", size.max_element().into(), max_side.into())?;
        let color: TextureId = ctx.new_render_texture(textures::unfiltered(size));
        if let Some(floats) = floats {
            super::table::hold_floats(ctx, color, size, floats);
        }
        let pass = ctx.new_render_pass(color, None);
        ctx.begin_pass(Some(pass), PassAction::Nothing);
        let mut depth = 0;
        // miniquad's depth textures have no size in their format, which GLES and WebGL refuse.
        // SAFETY: the context is current, and GL writes one name.
        let status = unsafe {
            const BUFFER: u32 = gl::GL_RENDERBUFFER;
            gl::glGenRenderbuffers(1, &mut depth);
            gl::glBindRenderbuffer(BUFFER, depth);
            let (format, size) = (gl::GL_DEPTH_COMPONENT24, size.as_ivec2());
            gl::glRenderbufferStorageMultisample(BUFFER, 0, format, size.x, size.y);
            gl::glFramebufferRenderbuffer(
                gl::GL_FRAMEBUFFER,
                gl::GL_DEPTH_ATTACHMENT,
                BUFFER,
                depth,
            );
            gl::glCheckFramebufferStatus(gl::GL_FRAMEBUFFER)
        };
        ctx.clear(Some((0.0, 0.0, 0.0, 0.0)), None, None);
        ctx.end_render_pass();
        let target = Self { color, pass, size, depth };
        if status != gl::GL_FRAMEBUFFER_COMPLETE {
            target.delete(ctx);
            return Err(Error::Gl(format!(
                "a {}×{} target is incomplete ({status:#x})",
                size.x, size.y
            )));
        }
        Ok(target)
    }

    pub fn surface(&self) -> Surface {
        Surface { pass: Some(self.pass), size: self.size, depth: true, top_first: true, page: None }
    }

    pub fn delete(self, ctx: &mut Context) {
        ctx.commit_frame();
        ctx.delete_render_pass(self.pass);
        // SAFETY: the context is current, and GL reads one name.
        unsafe { gl::glDeleteRenderbuffers(1, &self.depth) }
    }
}
