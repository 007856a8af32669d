use std::sync::Arc;

use glam::UVec2;

use super::{Frame, Graphics};
use crate::gpu::Floats;
use crate::resources::{DropGuard, Resource};
use crate::warnings::Warnings;
use crate::{FrameId, Result, Sprite, Surface};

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
    pub(super) id: FrameId,
    pub(super) surface: Surface,
    pub(super) sheet: usize,
    _guard: Arc<DropGuard<Resource>>,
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

    /// Draws into `target`, with no camera, scissor, material or layer to begin with. Within, the
    /// target's own sprite shows nothing.
    ///
    /// If the target's sprite has already been drawn in this frame, that keeps the old picture, by
    /// means of a [`flush`](Self::flush).
    pub fn draw_into(&mut self, target: &Target, draw: impl FnOnce(&mut Self)) {
        if self.gfx.renderer.resources.table.frame(target.id).is_none() {
            return self.gfx.renderer.warnings.report(Warnings::FOREIGN_TARGET);
        }
        self.begin_target(target);
        draw(self);
        self.end_target();
    }

    /// The target must be this renderer's.
    pub(super) fn begin_target(&mut self, target: &Target) {
        self.timed(|frame| {
            let Graphics { renderer, passes, .. } = &mut *frame.gfx;
            let gl = &mut renderer.executor.enter(frame.ctx);
            renderer.flush_scratch(gl, passes);
            passes.push(
                target.surface,
                renderer.executor.describe(gl, &target.surface),
                target.sheet,
            );
            renderer.flush_users_of(gl, target.sheet, &mut passes.outer);
        });
        self.gfx.update_moment();
    }

    pub(super) fn end_target(&mut self) {
        self.flush();
        self.gfx.passes.pop();
        self.gfx.update_moment();
    }

    pub(crate) fn new_target(&mut self, size: UVec2, floats: Option<Floats>) -> Result<Target> {
        let (sheet, id, page) =
            self.gfx.add_resource(|resources, holders| resources.add_target(size, holders))?;
        let renderer = &mut self.gfx.renderer;
        let gl = &mut renderer.executor.enter(self.ctx);
        let surface =
            renderer.executor.add_target(gl, (page, size, floats), &mut renderer.resources);
        let surface = surface.inspect_err(|_| renderer.resources.remove(Resource::Sheet(sheet)))?;
        Ok(Target { id, surface, sheet, _guard: Arc::new(self.gfx.guard(Resource::Sheet(sheet))) })
    }

    /// Runs `draw`, while the area that it submits here is also added up in `counts`.
    pub(crate) fn counting_into<R>(
        &mut self,
        counts: &Target,
        draw: impl FnOnce(&mut Self) -> R,
    ) -> R {
        self.flush();
        let outer = self.gfx.passes.current.set_counts(Some(counts.surface));
        let result = draw(self);
        self.flush();
        self.gfx.passes.current.set_counts(outer);
        result
    }

    /// The current surface, which must hold floats.
    pub(crate) fn read_floats(&mut self) -> Vec<[f32; 4]> {
        self.flush();
        self.gfx
            .passes
            .current
            .surface()
            .read_floats(&mut self.gfx.renderer.executor.enter(self.ctx))
    }
}
