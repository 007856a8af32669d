use std::sync::Arc;

use glam::UVec2;

use super::frame::State;
use super::retention::Resource;
use super::{Frame, Graphics};
use crate::batch::Lease;
use crate::gpu::Floats;
use crate::{ArtFrame, FrameId, Region, Result, Sprite, Surface};

/// A picture to draw into and then draw with. It starts transparent, and keeps what it is given.
/// Clones share it.
///
/// ```
/// # use palbatch::*;
/// # fn draw(frame: &mut Frame) -> Result<()> {
/// let sign = frame.target(64, 20)?;
/// frame.draw_into(&sign, |frame| frame.draw(Text::new("Inn")));
/// frame.draw(sign.sprite().at(100.0, 50.0).rotation(0.2));
/// # Ok(()) }
/// ```
#[derive(Clone, Debug)]
pub struct Target {
    id: FrameId,
    surface: Surface,
    _lease: Arc<Lease<Resource>>,
}

impl Target {
    /// A sprite of all of it.
    pub fn sprite(&self) -> Sprite {
        Sprite::new(self.id)
    }

    /// The width and height, in pixels.
    pub fn size(&self) -> UVec2 {
        self.surface.size()
    }
}

impl Frame<'_> {
    /// Makes a [`Target`].
    pub fn target(&mut self, width: u32, height: u32) -> Result<Target> {
        self.new_target(UVec2::new(width, height), None)
    }

    pub(crate) fn new_target(&mut self, size: UVec2, floats: Option<Floats>) -> Result<Target> {
        self.flush();
        let Graphics { sheets, catalog, renderer, retention, .. } = &mut *self.gfx;
        renderer.unmask(self.ctx);
        let whole = ArtFrame::new(Region { corner: UVec2::ZERO, size });
        let added = sheets.add_target(&whole, catalog, &mut renderer.textures, |textures, page| {
            textures.add_target(self.ctx, page, size, floats)
        });
        let target = added.map(|(sheet, id, surface)| Target {
            id,
            surface,
            _lease: Arc::new(retention.lease(Resource::Sheet(sheet))),
        });
        self.state.surface.resume(self.ctx, self.state.scissor);
        target
    }

    /// Runs `draw`, while the area that it submits here is also added up in `counts`.
    pub(crate) fn counting_into<R>(
        &mut self,
        counts: &Target,
        draw: impl FnOnce(&mut Self) -> R,
    ) -> R {
        self.flush();
        let outer = self.gfx.renderer.meter.replace([self.state.surface, counts.surface]);
        let result = draw(self);
        self.flush();
        self.gfx.renderer.meter = outer;
        result
    }

    /// The current surface, which must hold floats.
    pub(crate) fn read_floats(&mut self) -> Vec<[f32; 4]> {
        self.flush();
        self.state.surface.read_floats(self.ctx)
    }

    /// Draws into `target`, with no camera, scissor or material to begin with. Within, the target's
    /// own sprite shows nothing. Another renderer's target is left alone.
    pub fn draw_into(&mut self, target: &Target, draw: impl FnOnce(&mut Self)) {
        if self.gfx.catalog.frame(target.id).is_some() {
            self.with_state(State::new(target.surface), draw);
        }
    }
}
