use std::path::Path;
use std::sync::Arc;

use super::{Frame, Graphics, LivePalette};
use crate::batch::PaletteKey;
use crate::formats::files;
use crate::gpu::{Pipelines, Replacement};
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
    /// Each palette has its first line, in rising order from line 0.
    ScanlinePass(LivePalette, Arc<[(u16, LivePalette)]>),
}

impl Material {
    /// Shows each pixel as the entry of `to` at the place of its nearest colour in `from`. As
    /// [`App::screen`](crate::App::screen), it recolours the whole picture.
    ///
    /// A colour that is in `from` gets its own entry. Any other may be rounded by up to two levels
    /// a channel, and then gets what [`Palette::nearest`](crate::Palette::nearest) gives. The cost
    /// does not grow with the length of `from`, but each edit to `from` makes a table again.
    pub fn palette_pass(from: &LivePalette, to: &LivePalette) -> Self {
        Self { shader: Shader::PalettePass(from.clone(), to.clone()), ..Self::default() }
    }

    /// A [palette pass](Self::palette_pass) whose palette changes down the picture. Each of `bands`
    /// is a line, and the palette to show from there until the next. Above the first, that is `from`.
    ///
    /// Lines are the rows of the sprite that is drawn with it, so as
    /// [`App::screen`](crate::App::screen) they are the game's own pixels. They are rounded, and may
    /// come in any order. Of two bands at one line, the later wins.
    ///
    /// ```
    /// # use palbatch::*;
    /// # fn draw(app: &mut App, own: &LivePalette, underwater: &LivePalette) {
    /// app.screen = Some(Material::scanline_pass(own, [(120.0, underwater)]));
    /// # }
    /// ```
    pub fn scanline_pass<'a>(
        from: &LivePalette,
        bands: impl IntoIterator<Item = (f32, &'a LivePalette)>,
    ) -> Self {
        let mut bands = Vec::from_iter(bands.into_iter().filter(|(line, _)| !line.is_nan()));
        // Bands that start above the picture all round to line 0, where the lowest must win.
        bands.sort_by(|a, b| a.0.total_cmp(&b.0));
        let rounded = bands.into_iter().map(|(line, to)| (line.round() as u16, to.clone()));
        let bands = [(0, from.clone())].into_iter().chain(rounded).collect();
        Self { shader: Shader::ScanlinePass(from.clone(), bands), ..Self::default() }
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
            Shader::PalettePass(from, to) => key_of(gfx, to).and_then(|to| {
                color_pass(gfx, plain, Pipelines::PALETTE_PASS, from, Replacement::Palette(to))
            }),
            Shader::ScanlinePass(from, bands) => {
                let keys = bands.iter().map(|(line, palette)| Some((*line, key_of(gfx, palette)?)));
                keys.collect::<Option<_>>()
                    .map(Replacement::Scanlines)
                    .and_then(|to| color_pass(gfx, plain, Pipelines::SCANLINE_PASS, from, to))
            }
        };
        own.unwrap_or_else(|| {
            gfx.renderer.warnings.report(Warnings::FOREIGN_MATERIAL);
            plain
        })
    }
}

/// None if the palette is another renderer's.
fn key_of(gfx: &Graphics, palette: &LivePalette) -> Option<PaletteKey> {
    gfx.palette_colors(palette).map(|_| palette.key)
}

fn color_pass(
    gfx: &mut Graphics,
    plain: Shading,
    effect: usize,
    from: &LivePalette,
    to: Replacement,
) -> Option<Shading> {
    let from = key_of(gfx, from)?;
    let color_pass = gfx.renderer.executor.color_passes.add(from, to);
    Some(Shading { effect: Some(effect), color_pass: Some(color_pass), ..plain })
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
