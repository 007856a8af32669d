//! All that one list is drawn with, and the format that suits it.

use glam::UVec2;

use super::format::{Depth, Detail, Format, MAX_RANKS};
use super::summary::{Features, Summary};
use super::{DepthPath, Layout, Settings};
use crate::Rect;
use crate::record::{Focus, Scope, Shading, View};
use crate::resources::{ResourceTable, Usage};

/// How many layers of opaque texels start the depth path. A GPU gains nothing below these, but a
/// software renderer pays more for each pixel.
const LAYERS_FOR_DEPTH: f32 = 5.0;
const LAYERS_FOR_DEPTH_IN_SOFTWARE: f32 = 1.3;
/// An item that is in both halves is rasterised twice, which eats up most of what a software
/// renderer gains on it.
const MIXED_DISCOUNT_IN_SOFTWARE: f32 = 0.9;
/// It stays on down to this share of them, so that a scene does not flip to and fro.
const SHARE_TO_KEEP_DEPTH: f32 = 0.8;
/// Trimming makes each corner slower to place, so it must save this many pixels a sprite.
const LEAST_MARGIN: f32 = 8.0;
const LEAST_MARGIN_IN_SOFTWARE: f32 = 48.0;
/// Past this many pixels to a texel, GPUs sample unevenly: they address only 256ths of a texel.
const LARGEST_EVEN_TEXEL: f32 = 64.0;

/// What planning knows about the surface that is drawn on.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct SurfaceInfo {
    pub size: UVec2,
    /// How many depths its depth buffer is sure to tell apart, or 0 if it has none to use.
    pub depths: usize,
    pub multisampled: bool,
    /// Whether an overdraw meter is counting what is drawn on it.
    pub metered: bool,
}

#[derive(Clone, Copy)]
pub(super) struct DrawContext<'a> {
    pub scope: &'a Scope,
    pub views: &'a [View],
    /// For a batch. A sprite that is drawn on its own was moved as it was recorded.
    pub focus: Focus,
    pub sprite_count: usize,
    pub quad_count: usize,
    pub surface: &'a SurfaceInfo,
    pub settings: &'a Settings,
    pub table: &'a ResourceTable,
    /// Each pass over the list notes here what it sees.
    pub usage: &'a Usage,
    /// Whether what is out of view may be left out.
    pub may_cull: bool,
    /// Whether any sheet or palette has been dropped and not yet freed.
    pub has_orphans: bool,
}

impl DrawContext<'_> {
    pub fn layout(&self) -> Layout {
        let many_quads = 4 * self.quad_count > self.sprite_count;
        if many_quads || self.settings.avoids_instancing {
            Layout::Merged
        } else {
            self.settings.layout
        }
    }

    /// Whether opaque texels hide what is behind them. The meter must see everything.
    pub fn hides(&self) -> bool {
        self.scope.shading == Shading::default()
            && !self.surface.metered
            && self.views[0].opacity == 1.0
    }

    /// The pixels that can be painted.
    pub fn pixels(&self) -> Rect {
        self.scope.scissor.into()
    }

    /// The smallest and fastest format that gives the exact picture. `area_ratio` is how many times
    /// the visible area the items lie over.
    pub fn format(&self, summary: &Summary, len: usize, area_ratio: f32, current: Depth) -> Format {
        let depth = match self.best_depth(summary, area_ratio, current) {
            _ if len > MAX_RANKS => Depth::Off,
            Depth::TwoWay if !self.allows_two_way(len) => Depth::Off,
            depth => depth,
        };
        let detail = if self.has_effect()
            || summary.features.intersects(Features::TURNED | Features::FLASHED)
        {
            Detail::Full
        } else if summary.features.contains(Features::SCALED) {
            Detail::Scaled
        } else {
            Detail::Bare
        };
        let mixed = self.sprite_count > 0 && self.quad_count > 0;
        let tagged = mixed || self.views.len() > 1 || depth == Depth::TwoWay;
        Format { layout: self.layout(), detail, tagged, depth }
    }

    /// How the list would use a depth buffer that was as good as a target's.
    pub fn best_depth(&self, summary: &Summary, area_ratio: f32, current: Depth) -> Depth {
        let mut least =
            if self.settings.software { LAYERS_FOR_DEPTH_IN_SOFTWARE } else { LAYERS_FOR_DEPTH };
        if current != Depth::Off {
            least *= SHARE_TO_KEEP_DEPTH;
        }
        let discount = if self.settings.software {
            MIXED_DISCOUNT_IN_SOFTWARE * summary.mixed_area
        } else {
            0.0
        };
        let gainful = Summary { opaque_area: summary.opaque_area - discount, ..*summary };
        let wanted = match self.settings.depth_path {
            DepthPath::Auto => self.layers(&gainful) / area_ratio >= least,
            DepthPath::Always => summary.opaque_area > 0.0,
            DepthPath::Never => false,
        };
        if !wanted || !self.hides() || self.surface.depths == 0 || summary.pages.overflowed() {
            Depth::Off
        } else if summary.features.contains(Features::TRANSLUCENT) {
            Depth::TwoWay
        } else {
            Depth::Opaque
        }
    }

    /// How many times over its opaque texels could cover the surface.
    pub fn layers(&self, summary: &Summary) -> f32 {
        summary.opaque_area * self.views[0].area_scale()
            / self.surface.size.as_vec2().element_product()
    }

    /// What the shader must be able to do: what the items need, and what their views add.
    pub fn shader_features(&self, summary: &Summary, mean_margin: f32) -> Features {
        let mut features = summary.features;
        let margin_pixels = mean_margin * self.views[0].area_scale();
        let least = if self.settings.software { LEAST_MARGIN_IN_SOFTWARE } else { LEAST_MARGIN };
        let trims = self.settings.optimizations.trimming.applies(margin_pixels >= least);
        features.set(Features::TRIMMED, trims && !self.has_effect());
        for view in self.views {
            let largest_texel = summary.largest_scale.max(1.0) * view.zoom();
            features |= Features::when(view.opacity < 1.0, Features::FADED)
                | Features::when(!view.is_aligned(), Features::SLANTED)
                | Features::when(largest_texel > LARGEST_EVEN_TEXEL, Features::MAGNIFIED);
        }
        // A compact quad's later records are drawn as sprites of no size.
        features | Features::when(self.layout() == Layout::Compact, Features::SPRITE)
    }

    /// An effect may read any field of a record, and paint in a frame's margin.
    fn has_effect(&self) -> bool {
        self.scope.shading.effect.is_some() || self.surface.metered
    }

    /// Where two opaque items get one depth, the one in front still wins. A translucent one would
    /// be lost.
    fn allows_two_way(&self, len: usize) -> bool {
        len <= self.surface.depths && !self.surface.multisampled
    }
}
