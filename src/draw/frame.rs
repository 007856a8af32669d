use std::ops::{Deref, DerefMut, Range};

use glam::Vec2;

use super::Graphics;
use super::lists::Pass;
use super::queue::Part;
use crate::batch::{Changes, View};
use crate::gpu::Context;
use crate::{Batch, Batched, Color, FrameStats, Image, Quad, Sprite, Surface};

/// One picture being drawn. Call order is paint order.
///
/// Sprites, quads and text that are drawn one after another go out in one draw call, and each
/// [`Batch`] in one more. A frame is also its [`Graphics`], so art and palettes can be made and
/// changed while drawing.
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
    gfx: &'a mut Graphics,
    ctx: &'a mut Context,
    surface: Surface,
}

/// Anything that [`Frame::draw`] takes. Implement it to draw your own types.
pub trait Draw {
    /// Draws it, over what is there.
    fn draw(self, frame: &mut Frame);
}

impl<'a> Frame<'a> {
    pub(super) fn begin(gfx: &'a mut Graphics, ctx: &'a mut Context, surface: Surface) -> Self {
        gfx.retention.adopt_orphans();
        gfx.renderer.begin_frame(ctx);
        surface.begin(ctx);
        Self { gfx, ctx, surface }
    }

    /// The width and height, in pixels.
    pub fn size(&self) -> Vec2 {
        self.surface.size().as_vec2()
    }

    /// Fills the whole frame with `color`.
    pub fn clear(&mut self, color: Color) {
        self.flush();
        self.gfx.renderer.clear(self.ctx, color);
    }

    /// Draws a [`Sprite`], a [`Quad`], some [`Text`](crate::Text) or a `&mut` [`Batch`].
    #[inline]
    pub fn draw(&mut self, thing: impl Draw) {
        thing.draw(self);
    }

    /// What has been drawn so far. Asking ends the current draw call.
    pub fn stats(&mut self) -> FrameStats {
        self.flush();
        self.gfx.renderer.stats
    }

    /// The picture so far, upright. It waits for the GPU.
    pub fn screenshot(&mut self) -> Image {
        self.flush();
        self.surface.read(self.ctx)
    }

    /// Ends the frame, as dropping it does, and says what it drew.
    pub fn finish(mut self) -> FrameStats {
        self.stats()
    }

    /// Draws without it showing in the stats.
    pub(crate) fn uncounted(&mut self, draw: impl FnOnce(&mut Self)) {
        let stats = self.stats();
        draw(self);
        self.flush();
        self.gfx.renderer.stats = stats;
    }

    /// Draws what is waiting.
    fn flush(&mut self) {
        let len = self.gfx.queue.len();
        let mut start = 0;
        if !self.gfx.palette_edits.is_empty() {
            for position in 0..len {
                while !self.apply_palette_edits_before(position) {
                    self.draw_queued(start..position);
                    start = position;
                }
            }
        }
        if len > 0 {
            self.draw_queued(start..len);
            self.gfx.queue.clear();
        }
    }

    fn apply_palette_edits_before(&mut self, position: usize) -> bool {
        let Graphics { queue, palette_edits, catalog, renderer, .. } = &mut *self.gfx;
        palette_edits.apply_before(
            position,
            queue.coloring_mut(position),
            catalog,
            &mut renderer.textures,
        )
    }

    fn draw_queued(&mut self, positions: Range<usize>) {
        let Graphics { renderer, catalog, retention, lists, queue, palette_edits, .. } =
            &mut *self.gfx;
        let (surface, view) = (&self.surface, &View::IDENTITY);
        let pass = Pass { ctx: self.ctx, renderer, catalog, retention, surface, view };
        match queue.part(positions.clone()) {
            Part::Sprites(sprites) => lists.next_of_queue().draw(pass, sprites, &Changes::ALL),
            Part::Mixed(items) => lists.next_of_queue().draw(pass, &items, &Changes::ALL),
        }
        palette_edits.settle(positions.end, catalog, &mut renderer.textures);
    }
}

impl Drop for Frame<'_> {
    fn drop(&mut self) {
        self.flush();
        if self.gfx.lists.end_frame(self.ctx) {
            self.gfx.retention.touch();
        }
        self.gfx.sweep();
        self.gfx.renderer.end_frame(self.ctx);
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
    fn draw(self, frame: &mut Frame) {
        frame.gfx.queue.push_sprite(self);
    }
}

impl Draw for Quad {
    #[inline]
    fn draw(self, frame: &mut Frame) {
        frame.gfx.queue.push_quad(self);
    }
}

impl<T: Batched> Draw for &mut Batch<T> {
    fn draw(self, frame: &mut Frame) {
        let shown = self.visible && self.opacity > 0.0 && self.transform().is_finite();
        if !shown || self.is_empty() {
            return;
        }
        frame.flush();
        let Graphics { renderer, catalog, retention, lists, .. } = &mut *frame.gfx;
        let (surface, view) = (&frame.surface, &View::new(self.transform(), self.opacity));
        let pass = Pass { ctx: frame.ctx, renderer, catalog, retention, surface, view };
        let list = lists.of_batch(&mut self.stream);
        match self.prepare() {
            (_, Some(sorted), changed) => list.draw(pass, &sorted, changed),
            (items, None, changed) => list.draw(pass, items, changed),
        }
    }
}
