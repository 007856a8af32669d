//! Chooses the smallest vertex data and the fastest order that give a run's exact picture.

use super::{Summary, Traits, View};

/// How sprites are laid out in the vertex buffer. Both give the same pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Layout {
    /// One record a sprite: 16 bytes, 24 if any is scaled or mirrored, and 32 if any is turned or
    /// flashed. Draws with a [`Quad`](crate::Quad), and contexts without instancing, are merged.
    #[default]
    Compact,
    /// Four vertices a sprite.
    Merged,
}

/// When hard-edged, opaque sprites are drawn front to back with a depth test, so that hidden
/// pixels cost almost nothing. The picture is the same either way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum DepthPath {
    /// When a draw covers its surface several times over. From a long list that changes in every
    /// frame and covers it dozens of times, what cannot be seen is also left out on the CPU.
    #[default]
    Auto,
    /// Whenever every sprite in a draw is hard-edged and opaque.
    Always,
    /// Never.
    Never,
}

/// How many layers start the depth path, and how many keep it: the gap keeps a scene from flipping
/// to and fro. A GPU gains nothing at 3 or 4, but a software renderer pays more for each pixel.
const LAYERS_FOR_DEPTH: [f32; 2] = [6.0, 4.5];
const LAYERS_FOR_DEPTH_IN_SOFTWARE: [f32; 2] = [1.5, 1.2];

/// How much of a record or vertex is stored. Each is cut after the last field in use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Detail {
    Bare,
    Scaled,
    Full,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Format {
    pub layout: Layout,
    pub detail: Detail,
    /// Stored last sprite first, for the depth path.
    pub reversed: bool,
}

impl Format {
    /// The size of one sprite, in 4-byte words.
    pub fn words(self) -> usize {
        match (self.layout, self.detail) {
            (Layout::Compact, Detail::Bare) => 4,
            (Layout::Compact, Detail::Scaled) => 6,
            (Layout::Compact, Detail::Full) => 8,
            (Layout::Merged, Detail::Bare) => 4 * 4,
            (Layout::Merged, _) => 4 * 9,
        }
    }

    /// Whether data in this format can be drawn in place of `wanted`.
    pub fn serves(self, wanted: Self) -> bool {
        self.detail >= wanted.detail && Self { detail: wanted.detail, ..self } == wanted
    }
}

/// What the user and the surface allow.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Policy {
    pub layout: Layout,
    pub depth_path: DepthPath,
    pub surface_pixels: f32,
    pub software: bool,
    /// An effect may read any field.
    pub effect: bool,
}

impl Policy {
    pub fn choose(&self, summary: &Summary, view: &View, current: Option<Format>) -> Format {
        let traits = summary.traits;
        let layers = summary.layers(view, self.surface_pixels);
        let least = if self.software { LAYERS_FOR_DEPTH_IN_SOFTWARE } else { LAYERS_FOR_DEPTH };
        let reversed = !traits.contains(Traits::SOFT)
            && view.opacity == 1.0
            && match self.depth_path {
                DepthPath::Auto => {
                    layers >= least[usize::from(current.is_some_and(|own| own.reversed))]
                }
                DepthPath::Always => true,
                DepthPath::Never => false,
            };
        let layout = if traits.contains(Traits::QUAD) { Layout::Merged } else { self.layout };
        let detail = match layout {
            _ if self.effect => Detail::Full,
            Layout::Compact if traits.intersects(Traits::TURNED | Traits::FLASHED) => Detail::Full,
            Layout::Compact if traits.contains(Traits::SCALED) => Detail::Scaled,
            Layout::Compact => Detail::Bare,
            Layout::Merged => {
                let more = traits.intersects(Traits::SPRITE | Traits::MASK | Traits::INDEXED);
                let bare = !more && !reversed && summary.pages.as_slice().len() <= 1;
                if bare { Detail::Bare } else { Detail::Full }
            }
        };
        Format { layout, detail, reversed }
    }
}
