use std::ops::{Deref, DerefMut};

use glam::{UVec2, Vec2};

use super::camera::Lens;
use super::lists::Pass;
use super::queue::Queue;
use super::{Camera, Graphics, Material};
use crate::batch::{View, box_around};
use crate::gpu::{Context, Shading};
use crate::{Batch, Batched, Color, FrameStats, Image, Quad, Region, Sprite, SpriteBatch, Surface};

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
    pub(super) gfx: &'a mut Graphics,
    pub(super) ctx: &'a mut Context,
    pub(super) state: State,
}

/// What the `with_` methods change and put back.
#[derive(Clone, Copy)]
pub(super) struct State {
    pub surface: Surface,
    pub camera: Option<Lens>,
    pub scissor: Region,
    pub shading: Shading,
    pub layer: i16,
}

impl State {
    pub fn new(surface: Surface) -> Self {
        let scissor = Region { corner: UVec2::ZERO, size: surface.size() };
        Self { surface, camera: None, scissor, shading: Shading::default(), layer: 0 }
    }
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
        gfx.retention.adopt_orphans();
        gfx.renderer.begin_frame(ctx);
        surface.begin(ctx);
        gfx.renderer.scissor = State::new(surface).scissor;
        Self { gfx, ctx, state: State::new(surface) }
    }

    /// The width and height, in pixels.
    pub fn size(&self) -> Vec2 {
        self.state.surface.size().as_vec2()
    }

    /// Fills the frame, or what is within its scissor, with `color`.
    pub fn clear(&mut self, color: Color) {
        self.flush();
        if !self.state.surface.is_empty() {
            self.gfx.renderer.clear(self.ctx, color);
        }
    }

    /// Draws a [`Sprite`], a [`Quad`], some [`Text`](crate::Text) or a `&mut` [`Batch`].
    #[inline]
    pub fn draw(&mut self, thing: impl Draw) {
        thing.draw(self);
    }

    /// Draws the world through `camera`. It shares a draw call with what is drawn around it with
    /// no camera, such as a HUD.
    pub fn with_camera<R>(&mut self, camera: &Camera, draw: impl FnOnce(&mut Self) -> R) -> R {
        let outer = self.state.camera;
        self.set_lens(Some(camera.lens(self.size())));
        let result = draw(self);
        self.set_lens(outer);
        result
    }

    /// Draws with a [`Blend`](crate::Blend), an [`Effect`](crate::Effect) or any other
    /// [`Material`]. It joins an earlier draw call with that material if nothing between overlaps it.
    pub fn with_material<R>(
        &mut self,
        material: impl Into<Material>,
        draw: impl FnOnce(&mut Self) -> R,
    ) -> R {
        let material = material.into();
        self.with_state(State { shading: material.shading(self), ..self.state }, draw)
    }

    /// Draws above what has a lower layer and below what has a higher one, whatever the order of
    /// the calls; all else has layer 0. With a layer for each material, each is one draw call.
    /// Nothing moves past a batch, a scissor, a target or a second camera.
    pub fn with_layer<R>(&mut self, layer: i16, draw: impl FnOnce(&mut Self) -> R) -> R {
        self.with_state(State { layer, ..self.state }, draw)
    }

    /// Draws only within a region of the frame's pixels, in a draw call of its own.
    pub fn with_scissor<R>(&mut self, region: Region, draw: impl FnOnce(&mut Self) -> R) -> R {
        let outer = self.state.scissor;
        let within = |point: UVec2| point.clamp(outer.corner, outer.corner + outer.size);
        let (start, end) =
            (within(region.corner), within(region.corner.saturating_add(region.size)));
        self.with_state(
            State { scissor: Region { corner: start, size: end - start }, ..self.state },
            draw,
        )
    }

    /// The corners, least and greatest, of the box in the world that the frame shows.
    pub fn visible(&self) -> [Vec2; 2] {
        let corners = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE].map(|at| at * self.size());
        box_around(corners, self.view().transform.inverse())
    }

    /// What has been drawn so far. Asking ends the current draw call.
    pub fn stats(&mut self) -> FrameStats {
        self.flush();
        self.gfx.renderer.log.stats
    }

    /// The picture so far, upright. It waits for the GPU.
    pub fn screenshot(&mut self) -> Image {
        self.flush();
        self.state.surface.read(self.ctx)
    }

    /// Ends the frame, as dropping it does, and says what it drew.
    pub fn finish(mut self) -> FrameStats {
        self.stats()
    }

    /// Draws without it showing in the stats.
    pub(crate) fn uncounted(&mut self, draw: impl FnOnce(&mut Self)) {
        let stats = self.stats();
        let paused = std::mem::replace(&mut self.gfx.renderer.log.paused, true);
        draw(self);
        self.flush();
        (self.gfx.renderer.log.stats, self.gfx.renderer.log.paused) = (stats, paused);
    }

    pub(super) fn with_state<R>(&mut self, state: State, draw: impl FnOnce(&mut Self) -> R) -> R {
        let outer = self.state;
        self.set_state(state);
        let result = draw(self);
        self.set_state(outer);
        result
    }

    pub(super) fn set_state(&mut self, state: State) {
        let old = self.state;
        // A palette pass reads whole palettes, so edits that wait must reach them first.
        let same = (old.surface, old.scissor, old.shading.pass)
            == (state.surface, state.scissor, state.shading.pass);
        self.end_stretch();
        if !same {
            self.flush();
            self.gfx.renderer.scissor = state.scissor;
            state.surface.resume(self.ctx, state.scissor);
        }
        self.state = state;
    }

    /// The queue, with room for one more.
    #[inline]
    pub(super) fn queue(&mut self) -> &mut Queue {
        if self.gfx.queue.len() == SpriteBatch::MAX_LEN {
            self.flush();
        }
        &mut self.gfx.queue
    }

    fn view(&self) -> View {
        self.state.camera.map_or(View::IDENTITY, |lens| lens.view)
    }

    /// A draw has one view. The world keeps its coordinates, so that its tiles meet exactly, and
    /// what has no camera is moved into them, unless they are too large to hold it exactly.
    fn set_lens(&mut self, lens: Option<Lens>) {
        self.end_stretch();
        let far = [lens, self.state.camera].iter().flatten().any(Lens::is_far);
        if far || lens.zip(self.gfx.queue.view).is_some_and(|(new, waiting)| new.view != waiting) {
            self.flush();
        }
        self.state.camera = lens;
    }
}

impl Drop for Frame<'_> {
    fn drop(&mut self) {
        self.flush();
        if self.gfx.lists.end_frame(self.ctx) {
            self.gfx.retention.touch();
        }
        self.gfx.sweep(self.ctx);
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
    fn draw(mut self, frame: &mut Frame) {
        if let Some(lens) = &frame.state.camera {
            self.position = lens.snap(self.position);
        }
        frame.queue().push_sprite(self);
    }
}

impl Draw for Quad {
    #[inline]
    fn draw(self, frame: &mut Frame) {
        frame.queue().push_quad(self);
    }
}

impl<T: Batched> Draw for &mut Batch<T> {
    fn draw(self, frame: &mut Frame) {
        let shown = self.visible && self.opacity > 0.0 && self.transform().is_finite();
        if !shown || self.is_empty() {
            return;
        }
        frame.flush();
        let camera = frame.view().transform;
        let Graphics { renderer, catalog, retention, lists, .. } = &mut *frame.gfx;
        renderer.shading = frame.state.shading;
        let (surface, view) =
            (&frame.state.surface, &View::new(camera * self.transform(), self.opacity));
        let pass =
            Pass { ctx: frame.ctx, renderer, catalog, retention, surface, view, batch: true };
        let list = lists.of_batch(&mut self.stream);
        match self.prepare() {
            (_, Some(sorted), changed) => list.draw(pass, &sorted, changed),
            (items, None, changed) => list.draw(pass, &items, changed),
        }
    }
}
