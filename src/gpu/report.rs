//! What a frame cost, and why each of its draws could not join the last.

use super::pipelines::Uniforms;
use super::variant::Variant;
use super::{Context, Shading, Surface};
use crate::batch::{Pages, Traits, View};
use crate::{Image, Region};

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
    /// Those of them that went front to back, on the [depth path](crate::DepthPath).
    pub depth_draws: u32,
    /// Draws that needed another shader or blend mode than the last. The first counts.
    pub pipeline_changes: u32,
    /// Draws that needed other atlas pages than the last. The first counts.
    pub texture_changes: u32,
    /// Draws that needed other uniforms than the last. The first counts.
    pub uniform_changes: u32,
    /// Sprites, quads and glyphs drawn or culled.
    pub sprites: u64,
    /// Those of them that the GPU was spared, as they were covered, off the surface, hidden or stale.
    /// See [`DepthPath::Auto`](crate::DepthPath::Auto).
    pub culled_sprites: u64,
    /// Sprites left out because their sheet or palette was freed, or is another renderer's.
    pub stale_sprites: u64,
    /// Bytes of sprites, art and palettes sent to the GPU.
    pub uploaded_bytes: u64,
    /// Vertex buffers made or enlarged.
    pub buffer_allocations: u32,
    /// The GPU memory that art and palettes take.
    pub texture_bytes: u64,
    /// Milliseconds spent packing, uploading and issuing draws.
    pub cpu_ms: f32,
    /// The part of that spent culling, packing and uploading sprites.
    pub upload_ms: f32,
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

/// Why a draw call could not join the one before it. Of several reasons, it is the first here.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Break {
    /// There was none before it.
    First,
    /// It goes to another target.
    Target,
    /// It has another scissor.
    Scissor,
    /// It has another effect or palette pass.
    Material,
    /// It has another blend mode.
    Blend,
    /// The one before had no room for more atlas pages.
    TextureSlots,
    /// It is a batch node, or follows one.
    Batch,
    /// It has another camera.
    Camera,
    /// A clear, a screenshot, a new target or a call for the stats came between.
    Interrupted,
}

impl Break {
    /// What to do about it.
    pub fn advice(self) -> &'static str {
        match self {
            Self::First => "the frame's first draw",
            Self::Target => "fill targets before drawing the frame",
            Self::Scissor => "draw all that shares a scissor together",
            Self::Material | Self::Blend => {
                "give each material a layer, or keep them from overlapping"
            }
            Self::TextureSlots => "use sheet, not sheet_apart, and fewer large sheets and targets",
            Self::Batch => "put more in one batch, or draw small ones sprite by sprite",
            Self::Camera => "draw all that shares a camera together",
            Self::Interrupted => "clear first, and ask for stats or screenshots last",
        }
    }
}

pub(super) struct DrawState {
    pub surface: Surface,
    pub scissor: Region,
    pub shading: Shading,
    pub view: View,
    pub variant: Variant,
    pub pages: Pages,
    pub uniforms: Uniforms,
    pub batch: bool,
}

#[derive(Default)]
pub(crate) struct Log {
    pub stats: FrameStats,
    pub calls: Vec<DrawCall>,
    pub capture_next: bool,
    /// While the diagnostics themselves draw.
    pub paused: bool,
    capturing: bool,
    last: Option<DrawState>,
}

impl Log {
    pub(super) fn begin_frame(&mut self) {
        (self.stats, self.last) = (FrameStats::default(), None);
        self.capturing = std::mem::take(&mut self.capture_next);
        self.calls.clear();
    }

    /// `continues` is set where the draw before held the same list.
    pub(super) fn record(
        &mut self,
        ctx: &Context,
        now: DrawState,
        sprites: usize,
        traits: Traits,
        continues: bool,
    ) {
        if self.paused {
            return;
        }
        let changed = |differs: fn(&DrawState, &DrawState) -> bool| {
            u32::from(self.last.as_ref().is_none_or(|last| differs(last, &now)))
        };
        self.stats.draws += 1;
        self.stats.pipeline_changes +=
            changed(|a, b| (a.variant, a.shading.blend) != (b.variant, b.shading.blend));
        self.stats.texture_changes += changed(|a, b| a.pages != b.pages);
        self.stats.uniform_changes += changed(|a, b| a.uniforms != b.uniforms);
        let reason = match &self.last {
            None => Break::First,
            Some(last) if last.surface != now.surface => Break::Target,
            Some(last) if last.scissor != now.scissor => Break::Scissor,
            Some(last) if (Shading { blend: now.shading.blend, ..last.shading }) != now.shading => {
                Break::Material
            }
            Some(last) if last.shading.blend != now.shading.blend => Break::Blend,
            Some(_) if continues => Break::TextureSlots,
            Some(last) if last.batch || now.batch => Break::Batch,
            Some(last)
                if last.view != now.view && ![last.view, now.view].contains(&View::IDENTITY) =>
            {
                Break::Camera
            }
            Some(_) => Break::Interrupted,
        };
        if self.calls.len() < MOST_CALLS_KEPT {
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
            let colorings = NAMES
                [usize::from((traits & (Traits::PLAIN | Traits::MASK | Traits::INDEXED)).bits())];
            let picture = (self.capturing && self.calls.len() < MOST_PICTURES_KEPT)
                .then(|| now.surface.read(ctx));
            let pages = now.pages.as_slice().len();
            self.calls.push(DrawCall {
                sprites,
                colorings,
                pages,
                batch: now.batch,
                reason,
                picture,
            });
        }
        self.last = Some(now);
    }
}
