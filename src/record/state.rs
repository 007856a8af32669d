//! Everything, other than an item itself, that decides how it is drawn.

use glam::UVec2;

use super::{Camera, Focus, View};
use crate::Region;
use crate::batch::PaletteKey;

/// How a sprite's colour joins what is behind it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Blend {
    /// It covers.
    #[default]
    Normal,
    /// It adds light: fire, sparks.
    Add,
    /// It darkens: shadows, night.
    Multiply,
    /// It lightens without burning out: fog, glow.
    Screen,
}

/// A material, with keys in place of its handles.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Shading {
    pub blend: Blend,
    pub effect: Option<usize>,
    pub color_pass: Option<ColorPass>,
    /// What a pixel counts as, if not 1. It is only set while overdraw is measured.
    pub weight: Option<f32>,
}

/// What a palette pass, a scanline pass or lighting goes from and to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ColorPass {
    pub from: PaletteKey,
    /// Its number among this frame's replacements, which the executor keeps.
    pub to: u32,
}

/// What the `with_` methods of a frame change and put back.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Scope {
    pub camera: Option<Camera>,
    /// The camera's, or for a parallax layer one that lags behind it.
    pub view: View,
    pub focus: Focus,
    pub scissor: Region,
    pub shading: Shading,
    pub layer: i16,
}

impl Scope {
    pub fn new(surface_size: UVec2) -> Self {
        Self {
            camera: None,
            view: View::SCREEN,
            focus: Focus::NONE,
            scissor: Region { corner: UVec2::ZERO, size: surface_size },
            shading: Shading::default(),
            layer: 0,
        }
    }
}

/// What moves on as a frame is drawn, whatever the scope.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Moment {
    /// What effects see, in seconds.
    pub time: f32,
    /// See [`Palettes`](crate::resources::Palettes).
    pub palette_version: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct State {
    pub scope: Scope,
    pub moment: Moment,
}

impl State {
    /// Whether both run the same shader on the same inputs. The blend mode is not compared.
    pub fn has_shader_of(&self, other: &Self) -> bool {
        let (own, theirs) = (&self.scope.shading, &other.scope.shading);
        let same_time = self.moment.time == other.moment.time;
        let same_palettes = self.moment.palette_version == other.moment.palette_version;
        Shading { blend: own.blend, ..*theirs } == *own
            && if own.color_pass.is_some() {
                same_palettes
            } else {
                own.effect.is_none() || same_time
            }
    }
}
