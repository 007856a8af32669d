use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::glyphs::Glyphs;
use super::grouping::Grouping;
use super::lists::Lists;
use super::palettes::{self, PaletteEdits};
use super::queue::Queue;
use super::retention::{Resource, Retention};
use super::store::{Placement, SheetStore};
use super::{Frame, LivePalette, Sheet};
use crate::batch::{Catalog, Leases};
use crate::gpu::{Context, GpuTimer, Renderer, Textures};
use crate::{
    Art, Color, DepthPath, Device, DrawCall, Error, FrameId, Layout, Palette, Result, Surface,
};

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
    pub(super) catalog: Catalog,
    pub(super) sheets: SheetStore,
    pub(super) glyphs: Glyphs,
    pub(super) retention: Retention,
    pub(super) lists: Lists,
    pub(super) queue: Queue,
    pub(super) grouping: Grouping,
    pub(super) palette_edits: PaletteEdits,
    pub(super) effects: Leases<usize>,
}

impl Graphics {
    /// A renderer on a miniquad OpenGL context. It panics if a later call gives it another.
    pub fn new(ctx: &mut Context) -> Result<Self> {
        static SERIALS: AtomicU32 = AtomicU32::new(1);
        let serial = SERIALS.fetch_add(1, Relaxed);
        let mut renderer = Renderer::new(ctx, serial)?;
        let max_side = renderer.device.max_texture_side;
        let (sheets, white) = SheetStore::new(max_side, &mut renderer.textures)?;
        let catalog = Catalog::new(serial, white, Textures::max_palettes(max_side));
        if let Some(white) = catalog.frame(FrameId::WHITE) {
            renderer.textures.set_frame(FrameId::WHITE, white);
        }
        Ok(Self {
            renderer,
            catalog,
            sheets,
            glyphs: Glyphs::default(),
            retention: Retention::new(serial),
            lists: Lists::new(serial),
            queue: Queue::default(),
            grouping: Grouping::default(),
            palette_edits: PaletteEdits::default(),
            effects: Leases::new(serial),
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

    /// Puts up to 256 colours on the GPU. Entries past the last are transparent.
    pub fn palette(&mut self, colors: &[Color]) -> Result<LivePalette> {
        check_length(colors)?;
        let key = self.catalog.add_palette()?;
        palettes::write(key, colors, &mut self.catalog, &mut self.renderer.textures);
        Ok(LivePalette { key, _lease: Arc::new(self.retention.lease(Resource::Palette(key))) })
    }

    /// Changes a palette for all that is drawn from now on, without breaking any batch.
    pub fn set_palette(&mut self, palette: &LivePalette, colors: &[Color]) -> Result<()> {
        check_length(colors)?;
        if self.catalog.palette(palette.key).is_none() {
            return Err(Error::invalid("the palette belongs to another renderer"));
        }
        match self.queue.len() {
            0 => {
                palettes::write(palette.key, colors, &mut self.catalog, &mut self.renderer.textures)
            }
            waiting => self.palette_edits.push(waiting, palette.key, colors),
        }
        Ok(())
    }

    /// Chooses the vertex layout. The default is the faster.
    pub fn set_layout(&mut self, layout: Layout) {
        self.renderer.layout = layout;
    }

    /// Chooses when to draw front to back. The default decides by itself.
    pub fn set_depth_path(&mut self, depth_path: DepthPath) {
        self.renderer.depth_path = depth_path;
    }

    /// Sets the clock of effects and animated tiles, in seconds. [`run`](crate::run) does this.
    pub fn set_time(&mut self, seconds: f64) {
        self.renderer.time = seconds;
    }

    /// Turns on [`FrameStats::gpu_ms`](crate::FrameStats::gpu_ms), where the driver has timers. It
    /// cannot be turned off, and your own timer queries must not span a frame.
    pub fn time_gpu(&mut self) {
        self.renderer.timer =
            self.renderer.timer.take().or_else(|| GpuTimer::new(&self.renderer.device));
    }

    /// The draw calls of the current frame so far, or of the last one. Only the first 1,000 are kept.
    pub fn draw_calls(&self) -> &[DrawCall] {
        &self.renderer.log.calls
    }

    /// Has the next frame keep a picture after each of its first 64 draw calls.
    pub fn capture_next_frame(&mut self) {
        self.renderer.log.capture_next = true;
    }

    /// The GPU.
    pub fn device(&self) -> &Device {
        &self.renderer.device
    }

    /// The GPU memory that art and palettes take, as of the last draw.
    pub fn texture_bytes(&self) -> u64 {
        self.renderer.textures.bytes()
    }

    /// Frees all its GL objects. This is only needed if your context outlives the renderer.
    pub fn delete(self, ctx: &mut Context) {
        self.renderer.enter(ctx);
        self.lists.delete(ctx);
        self.renderer.delete(ctx);
    }

    /// A set-up function's locals are dropped as it returns, although the sprites that it made
    /// from them may not be drawn until much later.
    pub(crate) fn keep_dropped(&mut self) {
        self.retention.keep_dropped();
    }

    /// Frees what nothing uses any more. No sprite may be waiting.
    pub(super) fn sweep(&mut self, ctx: &mut Context) {
        self.effects
            .take_returned()
            .for_each(|effect| self.renderer.pipelines.remove_effect(ctx, effect));
        let (catalog, textures) = (&mut self.catalog, &mut self.renderer.textures);
        self.retention.sweep(self.lists.uses(), |resource| match resource {
            Resource::Sheet(sheet) => self.sheets.remove(sheet, catalog, textures),
            Resource::Palette(key) => catalog.remove_palette(key),
        });
        self.glyphs.end_frame(|sheet| self.sheets.remove(sheet, catalog, textures));
    }

    fn add_sheet(&mut self, art: &Art, placement: Placement) -> Result<Sheet> {
        let textures = &mut self.renderer.textures;
        let (sheet, frames) =
            self.sheets.add(&*art.upright()?, placement, &mut self.catalog, textures)?;
        Ok(Sheet::new(art, frames.to_vec(), self.retention.lease(Resource::Sheet(sheet))))
    }
}

fn check_length(colors: &[Color]) -> Result<()> {
    Error::check_limit("the palette's length", colors.len() as u64, Palette::MAX_LEN as u64)
}
