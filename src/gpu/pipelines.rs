//! Compiles shader variants as they are first needed, and feeds them their attributes.

use std::ffi::CStr;

use glam::{Vec2, Vec3};
use miniquad::{Comparison, PipelineParams};
use miniquad::{
    ShaderId, ShaderMeta, ShaderSource, UniformBlockLayout, UniformDesc, UniformType, gl,
};
use rustc_hash::FxHashMap;
use slab::Slab;

use super::variant::{PALETTE_PASS, Variant};
use super::{Blend, Context, device};
use crate::batch::{Detail, Format, Layout, Pages, Traits};
use crate::{Error, Result};

const COUNT: &str = include_str!("../../shaders/overdraw_count.glsl");
const GL_CURRENT_PROGRAM: u32 = 0x8B8D;

/// In the order of [`uniform_layout`].
#[repr(C)]
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Uniforms {
    pub axes: [f32; 4],
    pub origin: Vec2,
    pub zoom: f32,
    pub clip: [Vec2; 2],
    pub opacity: f32,
    pub depth: Vec2,
    pub frame_step: Vec2,
    pub palette_step: f32,
    pub time: f32,
    pub rows: [Vec2; 2],
    pub count: f32,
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
        UniformDesc::new("u_time", Float1),
        UniformDesc::new("u_rows", Float4),
        UniformDesc::new("u_count", Float1),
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
    (c"a_size", Source::Sprites, 2, gl::GL_UNSIGNED_SHORT, 32),
    (c"a_flash", Source::Sprites, 4, gl::GL_UNSIGNED_BYTE, 28),
];

pub(super) struct Pipeline {
    pub id: miniquad::Pipeline,
    shader: ShaderId,
    /// Those that the variant uses, with their locations.
    attributes: Vec<(u32, Attribute)>,
}

impl Pipeline {
    fn new(ctx: &mut Context, variant: Variant, blend: Blend, effect: &str) -> Result<Self> {
        let pages = (0..variant.pages).map(|slot| format!("u_page{slot}"));
        let images =
            ["u_frames", "u_palettes"].map(String::from).into_iter().chain(pages).collect();
        let meta = ShaderMeta { images, uniforms: uniform_layout(variant.pages) };
        let (vertex, fragment) = (&variant.vertex_source(), &(variant.fragment_source() + effect));
        let shader = ctx.new_shader(ShaderSource::Glsl { vertex, fragment }, meta);
        let shader = shader.map_err(|error| compile_error(error, variant))?;

        // miniquad leaves a new program in use, which is the only way to learn its name.
        let program = device::integer(ctx, GL_CURRENT_PROGRAM);
        let locate = |attribute: &Attribute| {
            // SAFETY: the context is current, and the name ends in a NUL.
            let location = unsafe { gl::glGetAttribLocation(program, attribute.0.as_ptr()) };
            Some((location.try_into().ok()?, *attribute))
        };
        let all = if variant.format.layout == Layout::Compact { COMPACT } else { MERGED };
        let attributes = all.iter().filter_map(locate).collect();

        let params = if variant.format.reversed {
            PipelineParams { depth_test: Comparison::Less, depth_write: true, ..Default::default() }
        } else {
            blend.params()
        };
        Ok(Self { id: ctx.new_pipeline(&[], &[], shader, params), shader, attributes })
    }

    fn delete(self, ctx: &mut Context) {
        ctx.delete_pipeline(self.id);
        ctx.delete_shader(self.shader);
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

/// A driver's message, with an effect's own line number in place of the whole shader's.
fn compile_error(error: miniquad::ShaderError, variant: Variant) -> Error {
    use miniquad::ShaderError::CompilationError;
    let CompilationError { error_message: log, .. } = &error else {
        return match variant.effect {
            Some(_) => Error::invalid(
                "an effect must define `vec4 effect(vec4 color, Fragment at)`, and all that it calls",
            ),
            None => Error::Gl(error.to_string()),
        };
    };
    // Drivers write `0:12(3): error: x`, `ERROR: 0:12: x` or `0(12) : error C1008: x`.
    let first = log.lines().find(|line| line.to_ascii_lowercase().contains("error")).unwrap_or(log);
    let located = || {
        let rest = first.split_once('0')?.1.strip_prefix([':', '('])?;
        let (line, rest) = rest.split_at(rest.find(|c: char| !c.is_ascii_digit())?);
        let line =
            line.parse::<usize>().ok()?.checked_sub(variant.fragment_source().lines().count())?;
        Some(Error::Invalid(format!("line {line}: {}", rest.split_once(':')?.1.trim())))
    };
    located().filter(|_| variant.effect.is_some()).unwrap_or_else(|| Error::Gl(error.to_string()))
}

pub(crate) struct Pipelines {
    compiled: FxHashMap<(Variant, Blend), Result<Pipeline>>,
    /// The source of each effect. The first two are built in.
    effects: Slab<String>,
}

impl Pipelines {
    pub const PALETTE_PASS: usize = 0;
    pub const COUNT: usize = 1;

    pub(super) fn new() -> Self {
        let effects = [(Self::PALETTE_PASS, PALETTE_PASS.into()), (Self::COUNT, COUNT.into())]
            .into_iter()
            .collect();
        Self { compiled: FxHashMap::default(), effects }
    }

    pub(super) fn get(
        &mut self,
        ctx: &mut Context,
        variant: Variant,
        blend: Blend,
    ) -> Result<&Pipeline, &Error> {
        let effect = variant.effect.map_or("", |effect| &self.effects[effect]);
        let compile = || Pipeline::new(ctx, variant, blend, effect);
        self.compiled.entry((variant, blend)).or_insert_with(compile).as_ref()
    }

    /// Compiles it once, to find its mistakes now.
    pub fn add_effect(&mut self, ctx: &mut Context, source: &str) -> Result<usize> {
        let format = Format { layout: Layout::Merged, detail: Detail::Full, reversed: false };
        let variant = Variant::new(format, Traits::PLAIN, 1, Some(self.effects.vacant_key()));
        Pipeline::new(ctx, variant, Blend::Normal, source)?.delete(ctx);
        Ok(self.effects.insert(source.to_owned()))
    }

    pub fn remove_effect(&mut self, ctx: &mut Context, effect: usize) {
        self.effects.remove(effect);
        let its = self.compiled.extract_if(|(variant, _), _| variant.effect == Some(effect));
        its.flat_map(|(_, pipeline)| pipeline).for_each(|pipeline| pipeline.delete(ctx));
    }

    pub(super) fn delete(self, ctx: &mut Context) {
        self.compiled.into_values().flatten().for_each(|pipeline| pipeline.delete(ctx));
    }
}
