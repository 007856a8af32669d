use std::ops::{Deref, DerefMut};

use glam::Vec2;

use super::{Graphics, Material};
use crate::gpu::{Context, ms_since, now};
use crate::record::{Recording, Scope, View};
use crate::warnings::Warnings;
use crate::{
    Batch, Batched, Camera, Color, FrameStats, Image, Quad, Rect, Region, Sprite, SpriteBatch,
    Surface,
};

/// One picture being drawn. Within a layer, call order is paint order.
///
/// Sprites, quads and text that are drawn one after another go out in one draw call, and each
/// [`Batch`] in one more. They reach the GPU when the frame ends. A frame is also its
/// [`Graphics`], so art and palettes can be made and changed while drawing.
///
/// ```
/// # use palbatch::*;
/// # fn draw(frame: &mut Frame, knight: &Sheet) {
/// frame.clear(Color::hex(0x29366f));
/// frame.draw(knight.sprite(0).at(100.0, 90.0));
/// frame.draw(Text::new("Ready").at(8.0, 8.0));
/// # }
/// ```
pub struct Frame<'a> {
    pub(super) gfx: &'a mut Graphics,
    pub(super) ctx: &'a mut Context,
    is_timing: bool,
    has_ended: bool,
}

/// Anything that [`Frame::draw`] takes. Implement it to draw your own types.
///
/// ```
/// # use palbatch::*;
/// struct Health(f32);
///
/// impl Draw for Health {
///     fn draw(self, frame: &mut Frame) {
///         frame.draw(Sprite::rect(4.0, 4.0, 60.0 * self.0, 4.0).tint(Color::RED));
///     }
/// }
/// ```
pub trait Draw {
    /// Draws it, over what is there.
    fn draw(self, frame: &mut Frame);
}

impl<'a> Frame<'a> {
    pub(super) fn begin(gfx: &'a mut Graphics, ctx: &'a mut Context, surface: Surface) -> Self {
        let mut gl = gfx.renderer.executor.enter(ctx);
        gfx.renderer.begin_frame(&mut gl);
        gfx.passes.begin_frame(surface, gfx.renderer.executor.describe(&mut gl, &surface));
        gfx.update_moment();
        Self { gfx, ctx, is_timing: false, has_ended: false }
    }

    /// The width and height, in pixels.
    pub fn size(&self) -> Vec2 {
        self.gfx.passes.current.info.size.as_vec2()
    }

    /// Fills the frame, or what is within its scissor, with `color`. That covers all that has been
    /// drawn so far, in any layer.
    pub fn clear(&mut self, color: Color) {
        let region = self.scope().scissor;
        self.timed(|frame| {
            let gl = &mut frame.gfx.renderer.executor.enter(frame.ctx);
            frame.gfx.renderer.settle(gl, &mut frame.gfx.passes.current);
        });
        self.gfx.passes.current.plan.push_clear(region, color);
    }

    /// Draws a [`Sprite`], a [`Quad`], some [`Text`](crate::Text) or a `&mut` [`Batch`].
    #[inline]
    pub fn draw(&mut self, thing: impl Draw) {
        thing.draw(self);
    }

    /// Draws the world through `camera`. It shares a draw call with what is drawn around it with
    /// no camera, such as a HUD.
    pub fn with_camera<R>(&mut self, camera: &Camera, draw: impl FnOnce(&mut Self) -> R) -> R {
        let (view, focus) = (View::new(camera.transform(self.size()), 1.0), camera.focus());
        self.with_scope(Scope { camera: Some(camera.usable()), view, focus, ..*self.scope() }, draw)
    }

    /// Draws with a [`Blend`](crate::Blend), an [`Effect`](crate::Effect) or any other
    /// [`Material`]. It joins an earlier draw call with that material if nothing between overlaps it.
    pub fn with_material<R>(
        &mut self,
        material: impl Into<Material>,
        draw: impl FnOnce(&mut Self) -> R,
    ) -> R {
        let shading = material.into().shading(self);
        self.with_scope(Scope { shading, ..*self.scope() }, draw)
    }

    /// Draws above what has a lower layer and below what has a higher one, whatever the order of
    /// the calls; all else has layer 0. A sprite or quad adds its own layer to this one. With a
    /// layer for each material, each is one draw call.
    ///
    /// Nothing goes beneath what was drawn before a [`clear`](Self::clear) or a
    /// [`flush`](Self::flush).
    pub fn with_layer<R>(&mut self, layer: i16, draw: impl FnOnce(&mut Self) -> R) -> R {
        self.with_scope(Scope { layer, ..*self.scope() }, draw)
    }

    /// Draws only within a [`Rect`] or [`Region`] of the frame's pixels, in a draw call of its own.
    /// Its edges are rounded to whole pixels.
    pub fn with_scissor<R>(
        &mut self,
        area: impl Into<Rect>,
        draw: impl FnOnce(&mut Self) -> R,
    ) -> R {
        let (area, outer) = (area.into(), self.scope().scissor);
        let within =
            |point: Vec2| point.round().as_uvec2().clamp(outer.corner, outer.corner + outer.size);
        let (start, end) = (within(area.min), within(area.max));
        let scissor = Region { corner: start, size: end.saturating_sub(start) };
        self.with_scope(Scope { scissor, ..*self.scope() }, draw)
    }

    /// The camera that drawing now goes through.
    pub fn camera(&self) -> Option<Camera> {
        self.scope().camera
    }

    /// The layer of the innermost [`with_layer`](Self::with_layer), or 0.
    pub fn layer(&self) -> i16 {
        self.scope().layer
    }

    /// The pixels that drawing can now reach.
    pub fn scissor(&self) -> Region {
        self.scope().scissor
    }

    /// The top left and bottom right corners of the box in the world that the frame shows. They
    /// convert to a [`Rect`].
    pub fn visible(&self) -> [Vec2; 2] {
        self.scope().view.visible(Rect { min: Vec2::ZERO, max: self.size() }).into()
    }

    /// What has been drawn so far. Asking ends the current draw call, and leaves the picture as it
    /// would have been.
    pub fn stats(&mut self) -> FrameStats {
        self.timed(|frame| {
            let gl = &mut frame.gfx.renderer.executor.enter(frame.ctx);
            frame.gfx.renderer.preview(gl, &mut frame.gfx.passes);
        });
        self.gfx.renderer.executor.stats()
    }

    /// Sends all that has been drawn here to the GPU now. Whatever follows goes above it, in any
    /// layer. A frame does this as it ends, so it is seldom needed.
    pub fn flush(&mut self) {
        self.timed(|frame| {
            let Graphics { renderer, passes, .. } = &mut *frame.gfx;
            let gl = &mut renderer.executor.enter(frame.ctx);
            renderer.flush_scratch(gl, passes);
            renderer.flush(gl, &mut passes.current, &mut passes.outer);
            if !passes.have_waiting_draws() {
                renderer.resources.table.palettes.forget_history();
            }
        });
        self.gfx.update_moment();
    }

    /// The picture so far, upright. It [flushes](Self::flush), and waits for the GPU.
    pub fn screenshot(&mut self) -> Image {
        self.flush();
        self.gfx
            .passes
            .current
            .surface()
            .screenshot(&mut self.gfx.renderer.executor.enter(self.ctx))
    }

    /// Ends the frame, as dropping it does, and says what it drew.
    pub fn finish(mut self) -> FrameStats {
        self.end();
        self.gfx.renderer.executor.stats()
    }

    /// Draws above all that is there, without it showing in the stats.
    pub(crate) fn uncounted(&mut self, draw: impl FnOnce(&mut Self)) {
        self.flush();
        let costs = self.gfx.renderer.executor.costs;
        let paused = std::mem::replace(&mut self.gfx.renderer.executor.log.paused, true);
        draw(self);
        self.flush();
        self.gfx.renderer.executor.log.paused = paused;
        self.gfx.renderer.executor.costs = costs;
    }

    #[inline]
    pub(super) fn scope(&self) -> &Scope {
        &self.gfx.passes.current.recording.state().scope
    }

    pub(super) fn with_scope<R>(&mut self, scope: Scope, draw: impl FnOnce(&mut Self) -> R) -> R {
        let outer = *self.scope();
        self.gfx.passes.current.recording.set_scope(scope);
        let result = draw(self);
        self.gfx.passes.current.recording.set_scope(outer);
        result
    }

    /// Counts the time that `work` takes in [`FrameStats::cpu_ms`].
    pub(super) fn timed<R>(&mut self, work: impl FnOnce(&mut Self) -> R) -> R {
        let start = (!std::mem::replace(&mut self.is_timing, true)).then(now);
        let result = work(self);
        if let Some(start) = start {
            self.gfx.renderer.executor.costs.cpu_ms += ms_since(start);
            self.is_timing = false;
        }
        result
    }

    /// The recording, with room for one more of the items that `count` counts.
    #[inline]
    fn recording(&mut self, count: impl Fn(&Recording) -> usize) -> &mut Recording {
        if count(&self.gfx.passes.current.recording) == SpriteBatch::MAX_LEN {
            self.flush();
        }
        &mut self.gfx.passes.current.recording
    }

    fn end(&mut self) {
        if std::mem::replace(&mut self.has_ended, true) {
            return;
        }
        // There are outer passes only if a panic cut a `draw_into` short.
        while !self.gfx.passes.outer.is_empty() {
            self.end_target();
        }
        self.timed(|frame| {
            frame.flush();
            let Graphics { renderer, effects, .. } = &mut *frame.gfx;
            let gl = &mut renderer.executor.enter(frame.ctx);
            while let Some(effect) = effects.next_dropped() {
                renderer.executor.pipelines.remove_effect(gl, effect);
            }
            renderer.end_frame(gl);
        });
    }
}

impl Drop for Frame<'_> {
    fn drop(&mut self) {
        self.end();
    }
}

impl Deref for Frame<'_> {
    type Target = Graphics;

    fn deref(&self) -> &Graphics {
        self.gfx
    }
}

impl DerefMut for Frame<'_> {
    fn deref_mut(&mut self) -> &mut Graphics {
        self.gfx
    }
}

impl Draw for Sprite {
    #[inline]
    fn draw(mut self, frame: &mut Frame) {
        let focus = &frame.scope().focus;
        if focus.holds(self.position) {
            self.position = focus.snapped;
        }
        frame.recording(|recording| recording.sprites.len()).push_sprite(self);
    }
}

impl Draw for Quad {
    #[inline]
    fn draw(self, frame: &mut Frame) {
        frame.recording(|recording| recording.quads.len()).push_quad(self);
    }
}

impl<T: Batched, D> Draw for &mut Batch<T, D> {
    fn draw(self, frame: &mut Frame) {
        if self.take_unequal_data() {
            frame.gfx.renderer.warnings.report(Warnings::UNEQUAL_DATA);
        }
        let (live, node) = (self.len(), self.transform());
        let has_area = node.is_finite() && node.matrix2.determinant() != 0.0;
        let shown = self.visible && self.opacity > 0.0 && has_area && live > 0;
        let view = shown.then(|| frame.scope().view.of_node(node, self.opacity));
        frame.timed(|frame| {
            let gl = &frame.gfx.renderer.executor.enter(frame.ctx);
            frame.gfx.renderer.plan(gl, &mut frame.gfx.passes.current, |planner, work| {
                planner.add_batch(self.contents(), live, view, work);
            });
        });
    }
}
