//! Gets a game's picture into the window.

use glam::{UVec2, Vec2};

use crate::{Color, Frame, Graphics, Material, Pivot, Result, Target};

/// How long the target stays after the depth path was last used.
const FRAMES_TO_KEEP_TARGET: u32 = 120;

pub(super) struct Screen {
    /// Whether the picture keeps its size, whatever the window's.
    fixed: bool,
    /// None while the game draws straight to the window.
    target: Option<Target>,
    /// A window's own depth buffer may have only 16 bits, or no early test: under NVIDIA's driver
    /// on a virtual X server the depth path gained nothing there. So deep scenes use the target.
    deep_for: u32,
    corner: Vec2,
    scale: f32,
}

impl Screen {
    pub fn new(frame: &mut Frame, pixels: Option<UVec2>) -> Result<Self> {
        let target = pixels.map(|size| frame.target(size.x, size.y)).transpose()?;
        let mut screen =
            Self { fixed: pixels.is_some(), target, deep_for: 0, corner: Vec2::ZERO, scale: 1.0 };
        screen.fit(frame.size());
        Ok(screen)
    }

    /// A point of the window, in the picture's pixels.
    pub fn to_picture(&self, x: f32, y: f32) -> Vec2 {
        (Vec2::new(x, y) - self.corner) / self.scale
    }

    /// Lets `draw` paint the picture, which returns the material to show it with.
    pub fn show(
        &mut self,
        window: &mut Frame,
        has_material: bool,
        mut draw: impl FnMut(&mut Frame) -> Option<Material>,
    ) {
        let size = window.size().as_uvec2();
        if !self.fixed {
            let kept = self.target.take().filter(|target| target.size() == size);
            self.target = (has_material || self.deep_for > 0)
                .then(|| kept.or_else(|| window.target(size.x, size.y).ok()))
                .flatten();
        }
        self.fit(window.size());
        window.clear(Color::BLACK);
        let Some(target) = &self.target else { return drop(draw(window)) };
        let mut material = None;
        window.draw_into(target, |frame| {
            frame.clear(Color::BLACK);
            material = draw(frame);
        });
        let picture = target
            .sprite()
            .pivot(Pivot::TOP_LEFT)
            .at(self.corner.x, self.corner.y)
            .scale(self.scale);
        window.with_material(material.unwrap_or_default(), |frame| frame.draw(picture));
    }

    pub fn learn_from(&mut self, gfx: &Graphics) {
        let deep = gfx.wants_depth() && !gfx.device().is_software();
        self.deep_for = if deep { FRAMES_TO_KEEP_TARGET } else { self.deep_for.saturating_sub(1) };
    }

    /// Only a window that is too small for the picture gets a scale that is not whole.
    fn fit(&mut self, window: Vec2) {
        let picture = self.target.as_ref().map_or(window, |target| target.size().as_vec2());
        let room = (window / picture).min_element().max(1e-3);
        self.scale = if room >= 1.0 { room.floor() } else { room };
        self.corner = ((window - picture * self.scale) / 2.0).floor();
    }
}
