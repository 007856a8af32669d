//! Compiles shader variants as they are first needed, and feeds them their attributes.

use std::ffi::CStr;

use glam::{Vec2, Vec3};
use miniquad::{BlendFactor, BlendState, BlendValue, Comparison, Equation, PipelineParams};
use miniquad::{
    ShaderId, ShaderMeta, ShaderSource, UniformBlockLayout, UniformDesc, UniformType, gl,
};
use rustc_hash::FxHashMap;

use super::variant::Variant;
use super::{Context, device};
use crate::batch::{Layout, Pages};
use crate::{Error, Result};

const GL_CURRENT_PROGRAM: u32 = 0x8B8D;

/// In the order of [`uniform_layout`].
#[repr(C)]
pub(super) struct Uniforms {
    pub axes: [f32; 4],
    pub origin: Vec2,
    pub zoom: f32,
    pub clip: [Vec2; 2],
    pub opacity: f32,
    pub depth: Vec2,
    pub frame_step: Vec2,
    pub palette_step: f32,
    pub pages: [Vec3; Pages::MAX],
}

fn uniform_layout(pages: usize) -> UniformBlockLayout {
    use UniformType::{Float1, Float2, Float3, Float4};
    let uniforms = vec![
        UniformDesc::new("u_axes", Float4),
        UniformDesc::new("u_origin", Float2),
        UniformDesc::new("u_zoom", Float1),
        UniformDesc::new("u_clip", Float4),
        UniformDesc::new("u_opacity", Float1),
        UniformDesc::new("u_depth", Float2),
        UniformDesc::new("u_frame_step", Float2),
        UniformDesc::new("u_palette_step", Float1),
        UniformDesc::new("u_pages", Float3).array(pages),
    ];
    UniformBlockLayout { uniforms }
}

/// Which buffer an attribute is read from.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Source {
    Sprites,
    Sides,
    Ranks,
}

/// A name, its buffer, its number of components, their type, and its offset in bytes.
type Attribute = (&'static CStr, Source, i32, u32, usize);

const COMPACT: &[Attribute] = &[
    (c"a_position", Source::Sprites, 2, gl::GL_FLOAT, 0),
    (c"a_color", Source::Sprites, 4, gl::GL_UNSIGNED_BYTE, 8),
    (c"a_ids", Source::Sprites, 4, gl::GL_UNSIGNED_BYTE, 12),
    (c"a_scale", Source::Sprites, 2, gl::GL_FLOAT, 16),
    (c"a_turn", Source::Sprites, 2, gl::GL_UNSIGNED_SHORT, 24),
    (c"a_flash", Source::Sprites, 4, gl::GL_UNSIGNED_BYTE, 28),
    (c"a_side", Source::Sides, 2, gl::GL_FLOAT, 0),
    (c"a_rank", Source::Ranks, 1, gl::GL_FLOAT, 0),
];

const MERGED: &[Attribute] = &[
    (c"a_position", Source::Sprites, 2, gl::GL_FLOAT, 0),
    (c"a_color", Source::Sprites, 4, gl::GL_UNSIGNED_BYTE, 8),
    (c"a_texel", Source::Sprites, 2, gl::GL_UNSIGNED_SHORT, 12),
    (c"a_source", Source::Sprites, 4, gl::GL_UNSIGNED_SHORT, 16),
    (c"a_rank", Source::Sprites, 1, gl::GL_FLOAT, 24),
    (c"a_flash", Source::Sprites, 4, gl::GL_UNSIGNED_BYTE, 28),
];

pub(super) struct Pipeline {
    pub id: miniquad::Pipeline,
    shader: ShaderId,
    /// Those that the variant uses, with their locations.
    attributes: Vec<(u32, Attribute)>,
}

impl Pipeline {
    fn new(ctx: &mut Context, variant: Variant) -> Result<Self> {
        let pages = (0..variant.pages).map(|slot| format!("u_page{slot}"));
        let images =
            ["u_frames", "u_palettes"].map(String::from).into_iter().chain(pages).collect();
        let meta = ShaderMeta { images, uniforms: uniform_layout(variant.pages) };
        let (vertex, fragment) = (&variant.vertex_source(), &variant.fragment_source());
        let shader = ctx.new_shader(ShaderSource::Glsl { vertex, fragment }, meta);
        let shader = shader.map_err(|error| Error::Gl(error.to_string()))?;

        // miniquad leaves a new program in use, which is the only way to learn its name.
        let program = device::integer(ctx, GL_CURRENT_PROGRAM);
        let locate = |attribute: &Attribute| {
            // SAFETY: the context is current, and the name ends in a NUL.
            let location = unsafe { gl::glGetAttribLocation(program, attribute.0.as_ptr()) };
            Some((location.try_into().ok()?, *attribute))
        };
        let all = if variant.format.layout == Layout::Compact { COMPACT } else { MERGED };
        let attributes = all.iter().filter_map(locate).collect();

        let over = BlendFactor::OneMinusValue(BlendValue::SourceAlpha);
        let params = if variant.format.reversed {
            PipelineParams { depth_test: Comparison::Less, depth_write: true, ..Default::default() }
        } else {
            let color_blend = Some(BlendState::new(Equation::Add, BlendFactor::One, over));
            PipelineParams { color_blend, ..Default::default() }
        };
        Ok(Self { id: ctx.new_pipeline(&[], &[], shader, params), shader, attributes })
    }

    /// Points `source`'s attributes at the bound buffer, from byte `start`. `divisor` is 1 to
    /// step by instance, 0 by vertex, and None on a context without instancing.
    pub fn feed(
        &self,
        _: &Context,
        source: Source,
        stride: usize,
        start: usize,
        divisor: Option<u32>,
    ) {
        for &(location, (_, from, size, kind, offset)) in &self.attributes {
            if from == source {
                let pointer = std::ptr::without_provenance(start + offset);
                // SAFETY: the context is current, and with a buffer bound the pointer is an offset.
                unsafe {
                    gl::glVertexAttribPointer(location, size, kind, 0, stride as i32, pointer);
                    gl::glEnableVertexAttribArray(location);
                    if let Some(divisor) = divisor {
                        gl::glVertexAttribDivisor(location, divisor);
                    }
                }
            }
        }
    }

    /// Leaves the attributes off, as miniquad believes them to be.
    pub fn unfeed(&self, _: &Context) {
        // SAFETY: the context is current.
        unsafe {
            self.attributes
                .iter()
                .for_each(|&(location, _)| gl::glDisableVertexAttribArray(location));
        }
    }
}

#[derive(Default)]
pub(super) struct Pipelines(FxHashMap<Variant, Result<Pipeline>>);

impl Pipelines {
    pub fn get(&mut self, ctx: &mut Context, variant: Variant) -> Result<&Pipeline, &Error> {
        self.0.entry(variant).or_insert_with(|| Pipeline::new(ctx, variant)).as_ref()
    }

    pub fn delete(self, ctx: &mut Context) {
        for pipeline in self.0.into_values().flatten() {
            ctx.delete_pipeline(pipeline.id);
            ctx.delete_shader(pipeline.shader);
        }
    }
}
