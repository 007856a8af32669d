//! What a frame cost, and what each of its draws held.

use super::Surface;
use super::variant::Variant;
use crate::plan::{Depth, Draw, Features, MAX_VIEWS, Pages, Plan};
use crate::record::{ColorPass, View};
use crate::{Blend, Break, Image};

const MOST_CALLS_KEPT: usize = 1000;
const MOST_PICTURES_KEPT: usize = 64;

/// What one frame did, from [`Frame::stats`](crate::Frame::stats).
///
/// ```
/// # use palbatch::*;
/// let stats = Headless::new(64, 64)?.draw(|frame| frame.draw(Text::new("Hi")));
/// assert_eq!((stats.draws, stats.sprites), (1, 2));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct FrameStats {
    /// Draw calls.
    pub draws: u32,
    /// Those of them that took the [depth path](crate::DepthPath).
    pub depth_draws: u32,
    /// Draws that needed another shader or blend mode than the last. The first counts.
    pub pipeline_changes: u32,
    /// Draws that needed other atlas pages than the last. The first counts.
    pub texture_changes: u32,
    /// Draws that needed other uniforms than the last. The first counts.
    pub uniform_changes: u32,
    /// Sprites, quads and glyphs drawn or culled.
    pub sprites: u64,
    /// Those of them that the GPU was spared, as they were out of view, covered or hidden.
    pub culled_sprites: u64,
    /// Sprites left out because their sheet or palette was freed, or is another renderer's.
    pub stale_sprites: u64,
    /// Bytes of sprites, art and palettes sent to the GPU.
    pub uploaded_bytes: u64,
    /// Vertex buffers made or enlarged.
    pub buffer_allocations: u32,
    /// The GPU memory that art and palettes take.
    pub texture_bytes: u64,
    /// Milliseconds that the engine spent on this thread: sorting, culling, packing, uploading and
    /// issuing draws, walking maps, and setting long texts and new glyphs.
    pub cpu_ms: f32,
    /// The part of that spent sorting, culling, packing and uploading sprites.
    pub upload_ms: f32,
    /// The part of it spent in the driver, issuing draws and sending their art. A software renderer does much of its
    /// painting then.
    pub driver_ms: f32,
    /// The GPU's milliseconds for the latest frame that it has finished. It needs
    /// [`Graphics::time_gpu`](crate::Graphics::time_gpu), and desktop GL.
    pub gpu_ms: Option<f32>,
}

/// One draw call, from [`Graphics::draw_calls`](crate::Graphics::draw_calls).
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct DrawCall {
    /// Its sprites, quads and glyphs, hidden ones too.
    pub sprites: usize,
    /// Which colourings they have: `tint`, `mask` or `indexed`, joined by `+`.
    pub colorings: &'static str,
    /// How many atlas pages it samples.
    pub pages: usize,
    /// Whether it is a batch node's.
    pub batch: bool,
    /// Why it could not join the draw before it.
    pub reason: Break,
    /// Its surface just after it, in a [captured](crate::Graphics::capture_next_frame) frame.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub picture: Option<Image>,
}

/// What a draw leaves bound, to tell what the next one changes.
#[derive(Clone, Copy)]
struct Bound {
    surface: Surface,
    pipeline: (Variant, Blend),
    pages: Pages,
    inputs: Inputs,
}

/// What a draw's uniforms follow from, other than its surface and pages.
#[derive(Clone, Copy, PartialEq)]
struct Inputs {
    views: [View; MAX_VIEWS],
    ranks: Option<usize>,
    time: Option<f32>,
    color_pass: Option<ColorPass>,
}

/// The part of the log that follows from the draws.
#[derive(Clone, Copy, Default)]
struct Tally {
    stats: FrameStats,
    last: Option<Bound>,
}

/// Counts draws as they are executed. To answer for a frame so far it also counts those that are
/// still waiting, and takes them back before any is executed.
#[derive(Default)]
pub(crate) struct Log {
    pub calls: Vec<DrawCall>,
    pub capture_next: bool,
    /// While the diagnostics themselves draw.
    pub paused: bool,
    /// Whether any draw would take the depth path on a target.
    pub wants_depth: bool,
    capturing: bool,
    tally: Tally,
    /// The tally and the number of calls before the waiting draws, if any have been counted.
    before_preview: Option<(Tally, usize)>,
    /// How many waiting draws have been counted.
    previewed: usize,
}

impl Log {
    pub fn begin_frame(&mut self) {
        self.take_back_preview();
        self.tally = Tally::default();
        self.calls.clear();
        self.capturing = std::mem::take(&mut self.capture_next);
        self.wants_depth = false;
        self.paused = false;
    }

    /// The figures that follow from the draws.
    pub fn stats(&self) -> FrameStats {
        self.tally.stats
    }

    /// Counts the draws of plans that are waiting, other than those that it has counted before.
    pub fn preview<'a>(&mut self, plans: impl Iterator<Item = (&'a Plan, &'a Surface)>) {
        self.before_preview.get_or_insert((self.tally, self.calls.len()));
        let draws =
            plans.flat_map(|(plan, surface)| plan.draws().map(move |draw| (draw, plan, surface)));
        for (draw, plan, surface) in draws.skip(self.previewed) {
            self.count(draw, plan, surface);
            self.previewed += 1;
        }
    }

    pub fn take_back_preview(&mut self) {
        if let Some((tally, calls)) = &self.before_preview {
            self.tally = *tally;
            self.calls.truncate(*calls);
            self.before_preview = None;
            self.previewed = 0;
        }
    }

    /// Counts a draw that has just been executed. `read` gives its surface's picture.
    pub(super) fn record(
        &mut self,
        draw: &Draw,
        plan: &Plan,
        surface: &Surface,
        read: impl FnOnce() -> Image,
    ) {
        self.take_back_preview();
        let number = self.calls.len();
        self.count(draw, plan, surface);
        if let Some(call) =
            self.calls.get_mut(number).filter(|_| self.capturing && number < MOST_PICTURES_KEPT)
        {
            call.picture = Some(read());
        }
    }

    fn count(&mut self, draw: &Draw, plan: &Plan, surface: &Surface) {
        if self.paused {
            return;
        }
        let Tally { stats, last } = &mut self.tally;
        stats.sprites += u64::from(draw.drawn + draw.culled);
        stats.culled_sprites += u64::from(draw.culled);
        stats.stale_sprites += u64::from(draw.stale);
        if draw.slots == 0 || surface.is_empty() {
            return;
        }
        self.wants_depth |= draw.wants_depth;
        let now = Bound::by(draw, plan, surface);
        let changed = |differs: fn(&Bound, &Bound) -> bool| {
            u32::from(last.as_ref().is_none_or(|last| differs(last, &now)))
        };
        stats.draws += 1;
        stats.depth_draws += u32::from(draw.format.depth != Depth::Off);
        stats.pipeline_changes += changed(|a, b| a.pipeline != b.pipeline);
        stats.texture_changes += changed(|a, b| a.pages != b.pages);
        stats.uniform_changes +=
            changed(|a, b| a.inputs != b.inputs || a.pages != b.pages || a.surface != b.surface);

        // A plan knows only of its own surface's draws.
        let reason = match last.replace(now) {
            None => Break::First,
            Some(last) if last.surface != *surface => Break::Target,
            Some(_) if draw.reason == Break::First => Break::Interrupted,
            Some(_) => draw.reason,
        };
        if self.calls.len() < MOST_CALLS_KEPT {
            self.calls.push(DrawCall {
                sprites: draw.items,
                colorings: colorings(draw.features),
                pages: draw.pages.as_slice().len(),
                batch: draw.is_batch,
                reason,
                picture: None,
            });
        }
    }
}

impl Bound {
    fn by(draw: &Draw, plan: &Plan, surface: &Surface) -> Self {
        let (shading, mut views) = (draw.state.scope.shading, [View::SCREEN; MAX_VIEWS]);
        views[..draw.views.len()].copy_from_slice(&plan.views[draw.views.clone()]);
        let inputs = Inputs {
            views,
            ranks: (draw.format.depth != Depth::Off).then_some(draw.ranks),
            time: shading.effect.map(|_| draw.state.moment.time),
            color_pass: shading.color_pass,
        };
        Self {
            surface: *surface,
            pipeline: (Variant::of(draw), shading.blend),
            pages: draw.pages,
            inputs,
        }
    }
}

fn colorings(features: Features) -> &'static str {
    const NAMES: [&str; 8] = [
        "",
        "tint",
        "mask",
        "tint+mask",
        "indexed",
        "tint+indexed",
        "mask+indexed",
        "tint+mask+indexed",
    ];
    NAMES[(features & (Features::PLAIN | Features::MASK | Features::INDEXED)).bits() as usize]
}
