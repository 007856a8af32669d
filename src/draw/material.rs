use std::path::Path;
use std::sync::Arc;

use super::{Frame, Graphics, LivePalette};
use crate::formats::files;
use crate::gpu::Pipelines;
use crate::record::Shading;
use crate::resources::DropGuard;
use crate::warnings::Warnings;
use crate::{Blend, Result};

/// A GLSL ES function that changes each pixel of what is drawn with it. Clones share it.
///
/// ```
/// # use palbatch::*;
/// # fn draw(frame: &mut Frame, ghost: Sprite) -> Result<()> {
/// let fade_out = frame.effect(
///     "vec4 effect(vec4 color, Fragment at) { return at.uv.y < at.param ? vec4(0.0) : color; }",
/// )?;
/// frame.with_material(&fade_out, |frame| frame.draw(ghost.param(0.4)));
/// # Ok(()) }
/// ```
///
/// `color` has straight alpha, and comes after the palette and before the tint and flash.
///
/// | It can use | Which is |
/// | --- | --- |
/// | `vec2 at.uv` | where in the sprite's picture, from 0 to 1 |
/// | `vec2 at.size` | that picture's size in texels |
/// | `vec2 at.pixel` | where on the surface, from the top left |
/// | `float at.param` | the sprite's [`param`](crate::Sprite::param) |
/// | `float at.time` | seconds, starting again from 0 every 7,100 so that they stay precise |
/// | `fast_sin` and others | cheap maths, after a line `#include <math>` |
/// | `vec4 color_at(vec2 uv)` | the colour elsewhere in that picture; transparent outside it |
///
/// Names that begin with `pb_`, `u_` or `v_` are the engine's. An effect may define any other.
#[derive(Clone, Debug)]
pub struct Effect(Arc<DropGuard<usize>>);

/// How sprites are shaded and blended, for [`Frame::with_material`]. A [`Blend`] or an `&`[`Effect`]
/// converts to one.
///
/// ```
/// # use palbatch::*;
/// # fn draw(frame: &mut Frame, shimmer: &Effect, spark: Sprite) {
/// let glow = Material::from(shimmer).blend(Blend::Add);
/// frame.with_material(glow, |frame| frame.draw(spark));
/// # }
/// ```
#[derive(Clone, Debug, Default)]
#[must_use = "a `Material` acts only through `Frame::with_material`, and its builders return a changed copy"]
pub struct Material {
    blend: Blend,
    shader: Shader,
    weight: Option<f32>,
}

#[derive(Clone, Debug, Default)]
enum Shader {
    #[default]
    Plain,
    Effect(Effect),
    PalettePass(LivePalette, LivePalette),
}

impl Material {
    /// Shows each pixel as the entry of `to` at the place of its nearest colour in `from`. As
    /// [`App::screen`](crate::App::screen), it recolours the whole picture. Its cost grows with the
    /// length of `from`.
    pub fn palette_pass(from: &LivePalette, to: &LivePalette) -> Self {
        Self { shader: Shader::PalettePass(from.clone(), to.clone()), ..Self::default() }
    }

    /// Sets the blend mode.
    pub fn blend(self, blend: Blend) -> Self {
        Self { blend, ..self }
    }

    /// Sets how many layers a pixel of it counts as in an [`OverdrawMeter`](crate::OverdrawMeter),
    /// for a costly effect.
    pub fn weight(self, weight: f32) -> Self {
        Self { weight: Some(weight.max(0.0)), ..self }
    }

    /// The blend mode.
    pub fn get_blend(&self) -> Blend {
        self.blend
    }

    /// How many layers a pixel of it counts as in an [`OverdrawMeter`](crate::OverdrawMeter).
    pub fn get_weight(&self) -> f32 {
        self.weight.unwrap_or(1.0)
    }

    /// Another renderer's effect or palettes are left out.
    pub(super) fn shading(&self, gfx: &mut Graphics) -> Shading {
        let weight = self.weight.filter(|_| gfx.passes.current.info.metered);
        let plain = Shading { blend: self.blend, weight, ..Shading::default() };
        let own = match &self.shader {
            Shader::Plain => Some(plain),
            Shader::Effect(effect) => {
                gfx.effects.key(&effect.0).map(|key| Shading { effect: Some(key), ..plain })
            }
            Shader::PalettePass(from, to) => {
                gfx.palette_colors(from).and(gfx.palette_colors(to)).map(|_| Shading {
                    effect: Some(Pipelines::PALETTE_PASS),
                    palette_pass: Some([from.key, to.key]),
                    ..plain
                })
            }
        };
        own.unwrap_or_else(|| {
            gfx.renderer.warnings.report(Warnings::FOREIGN_MATERIAL);
            plain
        })
    }
}

impl From<Blend> for Material {
    fn from(blend: Blend) -> Self {
        Self::default().blend(blend)
    }
}

impl From<&Effect> for Material {
    fn from(effect: &Effect) -> Self {
        Self { shader: Shader::Effect(effect.clone()), ..Self::default() }
    }
}

impl Frame<'_> {
    /// Compiles an [`Effect`]. An error gives the line in `source`.
    pub fn effect(&mut self, source: &str) -> Result<Effect> {
        let executor = &mut self.gfx.renderer.executor;
        let gl = &mut executor.enter(self.ctx);
        let effect = executor.pipelines.add_effect(gl, &with_includes(source))?;
        Ok(Effect(Arc::new(self.gfx.effects.issue(effect))))
    }

    /// Like [`effect`](Self::effect), from a file.
    pub fn load_effect(&mut self, path: impl AsRef<Path>) -> Result<Effect> {
        files::read(path.as_ref(), |bytes| self.effect(&files::text(bytes)?))
    }
}

/// The include goes on one line, so that errors keep their line numbers.
fn with_includes(source: &str) -> String {
    let code =
        include_str!("../../shaders/math.glsl").lines().filter(|line| !line.starts_with("//"));
    let math = code.collect::<Vec<_>>().join(" ");
    let expand = |line: &str| {
        let asks = line.split_whitespace().collect::<String>().starts_with("#include<math>");
        format!("{}\n", if asks { &math } else { line }).replace('\0', " ")
    };
    source.lines().map(expand).collect()
}
