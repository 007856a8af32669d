//! Compiles shader variants as they are first needed.

use miniquad::{BlendFactor, BlendState, BlendValue, Comparison, Equation, PipelineParams};
use miniquad::{ShaderId, ShaderMeta, ShaderSource};
use rustc_hash::FxHashMap;
use slab::Slab;

use super::color_passes::SAMPLERS;
use super::gl::{Gl, Integer};
use super::uniforms;
use super::variant::Variant;
use crate::plan::{Attribute, Depth};
use crate::{Blend, Error, Layout, Result};

const NEAREST: &str = include_str!("../../shaders/nearest.glsl");
/// The parts of each of the first effects.
pub(super) const BUILT_IN: [[&str; 2]; 3] = [
    [NEAREST, include_str!("../../shaders/palette_pass.glsl")],
    [NEAREST, include_str!("../../shaders/scanline_pass.glsl")],
    ["", include_str!("../../shaders/overdraw_count.glsl")],
];
/// This is added when it is first used, so that a game without lighting does not carry it.
pub(super) const LIGHTING: [&str; 2] = [NEAREST, include_str!("../../shaders/lighting.glsl")];

pub(super) struct Pipeline {
    pub id: miniquad::Pipeline,
    shader: ShaderId,
    /// Those that the variant uses, with their locations.
    pub attributes: Vec<(u32, Attribute)>,
}

impl Pipeline {
    fn new(gl: &mut Gl, variant: Variant, blend: Blend, effect: &str) -> Result<Self> {
        let pages = (0..variant.pages).map(|slot| format!("u_page{slot}"));
        let mut images = Vec::from(["u_frames", "u_palettes"].map(String::from));
        images.extend(pages);
        // miniquad binds 12 textures at most. Only lighting reads all of these, and it has one page.
        if variant.effect.is_some() {
            images.extend(SAMPLERS.map(String::from));
        }
        let meta = ShaderMeta { images, uniforms: uniforms::layout(&variant) };
        let (vertex, fragment) = (&variant.vertex_source(), &(variant.fragment_source() + effect));
        let shader = gl.new_shader(ShaderSource::Glsl { vertex, fragment }, meta);
        let shader = shader.map_err(|error| compile_error(error, variant))?;

        // miniquad leaves a new program in use, which is the only way to learn its name.
        let program = gl.integer(Integer::CurrentProgram);
        let locate = |attribute: Attribute| {
            Some((gl.attribute_location(program, attribute.name)?, attribute))
        };
        let attributes = variant.attributes().into_iter().filter_map(locate).collect();

        let mut params = if variant.format.depth == Depth::Opaque {
            PipelineParams::default()
        } else {
            blending(blend)
        };
        if variant.format.depth != Depth::Off {
            params.depth_test = Comparison::Less;
            params.depth_write = true;
        }
        Ok(Self { id: gl.new_pipeline(&[], &[], shader, params), shader, attributes })
    }

    fn delete(self, gl: &mut Gl) {
        gl.delete_pipeline(self.id);
        gl.delete_shader(self.shader);
    }
}

/// For premultiplied colour.
fn blending(blend: Blend) -> PipelineParams {
    use BlendFactor::{One, OneMinusValue, Value, Zero};
    let over = OneMinusValue(BlendValue::SourceAlpha);
    let (color, alpha) = match blend {
        Blend::Normal => ((One, over), (One, over)),
        Blend::Add => ((One, One), (One, over)),
        Blend::Multiply => ((Value(BlendValue::DestinationColor), over), (Zero, One)),
        Blend::Screen => ((One, OneMinusValue(BlendValue::SourceColor)), (One, over)),
    };
    let state = |(source, behind)| Some(BlendState::new(Equation::Add, source, behind));
    PipelineParams { color_blend: state(color), alpha_blend: state(alpha), ..Default::default() }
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
    /// The source of each effect.
    effects: Slab<String>,
    lighting: Option<usize>,
}

impl Pipelines {
    pub const PALETTE_PASS: usize = 0;
    pub const SCANLINE_PASS: usize = 1;
    pub(super) const COUNT: usize = 2;

    pub(super) fn new() -> Self {
        let effects = BUILT_IN.map(|parts| parts.concat()).into_iter().enumerate().collect();
        Self { compiled: FxHashMap::default(), effects, lighting: None }
    }

    /// The number of the effect that shades by a light table.
    pub fn lighting(&mut self) -> usize {
        *self.lighting.get_or_insert_with(|| self.effects.insert(LIGHTING.concat()))
    }

    pub(super) fn get(
        &mut self,
        gl: &mut Gl,
        variant: Variant,
        blend: Blend,
    ) -> Result<&Pipeline, &Error> {
        let effect = variant.effect.map_or("", |effect| &self.effects[effect]);
        let compile = || Pipeline::new(gl, variant, blend, effect);
        self.compiled.entry((variant, blend)).or_insert_with(compile).as_ref()
    }

    /// Compiles it now, to find its mistakes. One variant would miss a name that it relies on but
    /// that others lack, or one of its own that others have too, so this tries the two extremes.
    pub fn add_effect(&mut self, gl: &mut Gl, source: &str) -> Result<usize> {
        let effect = self.effects.vacant_key();
        for variant in [Variant::least(Layout::Merged, Some(effect)), Variant::greatest(effect)] {
            Pipeline::new(gl, variant, Blend::Normal, source)?.delete(gl);
        }
        Ok(self.effects.insert(source.to_owned()))
    }

    pub fn remove_effect(&mut self, gl: &mut Gl, effect: usize) {
        self.effects.remove(effect);
        let its = self.compiled.extract_if(|(variant, _), _| variant.effect == Some(effect));
        its.flat_map(|(_, pipeline)| pipeline).for_each(|pipeline| pipeline.delete(gl));
    }

    pub(super) fn delete(self, gl: &mut Gl) {
        self.compiled.into_values().flatten().for_each(|pipeline| pipeline.delete(gl));
    }
}
