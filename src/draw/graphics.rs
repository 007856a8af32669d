use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::glyphs::Glyphs;
use super::passes::Passes;
use super::renderer::Renderer;
use super::scratch::Scratch;
use super::{Frame, Sheet};
use crate::gpu::{Context, Gl};
use crate::record::Moment;
use crate::resources::{
    DropGuard, DropGuards, Holders, Pins, Placement, Resource, Resources, Usage,
};
use crate::{Art, DepthPath, Device, DrawCall, Layout, Optimizations, Result, Surface};

/// An effect's clock starts again after this many seconds, so that a float still holds it to half a
/// millisecond. It is a multiple of 100, and within 0.001 of a multiple of 2π, so that the usual
/// waves and scrolls do not jump.
const EFFECT_PERIOD: f64 = 7100.0;

/// The renderer: it holds what is on the GPU, and starts each [`Frame`].
///
/// [`run`](crate::run) and [`Headless`](crate::Headless) make one for you. In a miniquad loop of
/// your own, make it with [`new`](Self::new):
///
/// ```no_run
/// # use palbatch::*;
/// let mut ctx = miniquad::window::new_rendering_backend();
/// let mut gfx = Graphics::new(&mut *ctx)?;
/// // In `EventHandler::draw`, outside your own passes:
/// let mut frame = gfx.frame(&mut *ctx, Surface::window());
/// frame.draw(Sprite::rect(10.0, 10.0, 80.0, 8.0).tint(Color::RED));
/// frame.finish();
/// ctx.commit_frame();
/// # Ok::<(), Error>(())
/// ```
pub struct Graphics {
    pub(super) renderer: Renderer,
    pub(super) passes: Passes,
    pub(super) glyphs: Glyphs,
    pub(super) scratch: Scratch,
    pub(super) effects: DropGuards<usize>,
    pub(super) pins: Pins,
    time: f64,
}

impl Graphics {
    /// A renderer on a miniquad OpenGL context. It panics if a later call gives it another.
    pub fn new(ctx: &mut Context) -> Result<Self> {
        static SERIALS: AtomicU32 = AtomicU32::new(1);
        let serial = SERIALS.fetch_add(1, Relaxed);
        Ok(Self {
            renderer: Renderer::new(&mut Gl::new(ctx), serial)?,
            passes: Passes::default(),
            glyphs: Glyphs::default(),
            scratch: Scratch::default(),
            effects: DropGuards::new(serial),
            pins: Pins::default(),
            time: 0.0,
        })
    }

    /// Starts drawing over what `surface` holds. None of your own passes may be open.
    pub fn frame<'a>(&'a mut self, ctx: &'a mut Context, surface: Surface) -> Frame<'a> {
        Frame::begin(self, ctx, surface)
    }

    /// Puts art on a shared atlas page, so that it can be drawn with any other in one call.
    pub fn sheet(&mut self, art: &Art) -> Result<Sheet> {
        self.add_sheet(art, Placement::Swappable)
    }

    /// Puts art on a texture of its own, where it takes a tint or a mask but no palette. One draw
    /// samples at most 8 textures, so this is for comparisons; games want [`sheet`](Self::sheet).
    pub fn sheet_apart(&mut self, art: &Art) -> Result<Sheet> {
        self.add_sheet(art, Placement::Apart)
    }

    /// The vertex layout that is preferred.
    pub fn layout(&self) -> Layout {
        self.renderer.planner.settings.layout
    }

    /// Chooses the vertex layout. The default is the faster.
    pub fn set_layout(&mut self, layout: Layout) {
        self.renderer.planner.settings.layout = layout;
    }

    /// When opaque texels are drawn front to back.
    pub fn depth_path(&self) -> DepthPath {
        self.renderer.planner.settings.depth_path
    }

    /// Chooses when to draw front to back. The default decides by itself.
    pub fn set_depth_path(&mut self, depth_path: DepthPath) {
        self.renderer.planner.settings.depth_path = depth_path;
    }

    /// Which optimisations are in use.
    pub fn optimizations(&self) -> Optimizations {
        self.renderer.planner.settings.optimizations
    }

    /// Switches optimisations on or off. The picture stays the same.
    pub fn set_optimizations(&mut self, optimizations: Optimizations) {
        self.renderer.planner.settings.optimizations = optimizations;
    }

    /// The clock of effects and animated tiles, in seconds.
    pub fn time(&self) -> f64 {
        self.time
    }

    /// Sets the clock of effects and animated tiles for all that is drawn from now on, in seconds.
    /// [`run`](crate::run) does this.
    pub fn set_time(&mut self, seconds: f64) {
        self.time = seconds;
        self.update_moment();
    }

    /// Turns on [`FrameStats::gpu_ms`](crate::FrameStats::gpu_ms), where the driver has timers. It
    /// cannot be turned off, and your own timer queries must not span a frame.
    pub fn time_gpu(&mut self) {
        self.renderer.executor.start_timer();
    }

    /// The draw calls of the last frame, or of the current one as of [`Frame::stats`]. Only the
    /// first 1,000 are kept.
    pub fn draw_calls(&self) -> &[DrawCall] {
        &self.renderer.executor.log.calls
    }

    /// Has the next frame keep a picture after each of its first 64 draw calls.
    pub fn capture_next_frame(&mut self) {
        self.renderer.executor.log.capture_next = true;
    }

    /// The GPU.
    pub fn device(&self) -> &Device {
        &self.renderer.executor.device
    }

    /// The bytes of GPU memory that art and palettes take, as of the last draw.
    pub fn texture_bytes(&self) -> u64 {
        self.renderer.executor.texture_bytes()
    }

    /// The bytes of GPU memory that sprites' vertex buffers take.
    pub fn buffer_bytes(&self) -> u64 {
        self.renderer.executor.buffer_bytes()
    }

    /// What drawing has had to leave out so far, and how to cure each. They are also printed, once.
    pub fn warnings(&self) -> &[&'static str] {
        self.renderer.warnings.all()
    }

    /// Frees all its GL objects. This is only needed if your context outlives the renderer.
    pub fn delete(self, ctx: &mut Context) {
        let mut gl = self.renderer.executor.enter(ctx);
        self.renderer.executor.delete(&mut gl);
    }

    /// Keeps for good what has been dropped in this frame. A set-up function's locals are dropped
    /// as it returns, although the sprites that it made from them may be drawn much later.
    pub(crate) fn keep_dropped(&mut self) {
        self.renderer.resources.collector.keep_dropped();
    }

    /// Whether the last frame had a draw that gains from a target's depth buffer.
    pub(crate) fn wants_depth(&self) -> bool {
        self.renderer.executor.log.wants_depth
    }

    /// Runs something that may need room, and tells it what must not be freed for that.
    pub(super) fn add_resource<R>(&mut self, add: impl FnOnce(&mut Resources, Holders) -> R) -> R {
        let Renderer { resources, planner, .. } = &mut self.renderer;
        add(resources, &|resources: &Resources, held: &mut Usage| {
            planner.add_held(held);
            self.pins.add_to(held);
            self.passes.add_held(&resources.table, held);
        })
    }

    pub(super) fn guard(&self, resource: Resource) -> DropGuard<Resource> {
        self.renderer.resources.collector.guard(resource)
    }

    /// Call this when the time, the palettes' version or the current pass has changed.
    pub(super) fn update_moment(&mut self) {
        let time = if self.time.is_finite() { (self.time % EFFECT_PERIOD) as f32 } else { 0.0 };
        let palette_version = self.renderer.resources.table.palettes.version();
        self.passes.current.recording.set_moment(Moment { time, palette_version });
    }

    fn add_sheet(&mut self, art: &Art, placement: Placement) -> Result<Sheet> {
        let (sheet, frames) = self.add_resource(|resources, holders| {
            resources
                .add_sheet(art, placement, holders)
                .map(|(sheet, frames)| (sheet, frames.to_vec()))
        })?;
        Ok(Sheet::new(art, frames, self.guard(Resource::Sheet(sheet))))
    }
}
