//! The choices that change how fast a picture is drawn, and never the picture.

/// How sprites are laid out in the vertex buffer. Both give the same pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Layout {
    /// One record a sprite: 16 bytes, 24 if any is scaled or mirrored, and 32 if any is turned or
    /// flashed. A draw in which over a fifth of the items are [`Quad`](crate::Quad)s is merged, as
    /// is every draw on a context without instancing, and on Chromium's software renderer.
    #[default]
    Compact,
    /// Four vertices a sprite.
    Merged,
}

/// When opaque texels are drawn front to back with a depth test, so that hidden pixels cost almost
/// nothing. Translucent ones are then blended back to front, in the same draw call. The picture is
/// the same either way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum DepthPath {
    /// When a draw's opaque texels cover its surface several times over. From a long list that
    /// changes in every frame and covers it dozens of times, what cannot be seen is also left out
    /// on the CPU.
    #[default]
    Auto,
    /// Whenever a draw has opaque texels and no material.
    Always,
    /// Never.
    Never,
}

/// When one of the [`Optimizations`] is used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum When {
    /// Where it is likely to gain time.
    #[default]
    Auto,
    /// Wherever it can be, even on the smallest scene.
    Always,
    /// Never.
    Never,
}

impl When {
    pub(crate) fn applies(self, worthwhile: bool) -> bool {
        self == Self::Always || (self == Self::Auto && worthwhile)
    }
}

/// Switches for what the renderer does to save time, to measure each or to rule it out as the
/// cause of a fault. Games have no need to change them.
///
/// ```
/// # use palbatch::*;
/// let mut optimizations = Optimizations::AUTO;
/// optimizations.trimming = When::Never;
/// Headless::new(64, 64)?.graphics().set_optimizations(optimizations);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Optimizations {
    /// Leaves the transparent margin of each frame unpainted.
    pub trimming: When,
    /// Moves sprites into an earlier draw call, past those that they do not overlap.
    pub joining: When,
    /// Leaves out sprites that are out of view, before they are sorted.
    pub view_culling: When,
    /// Leaves out sprites that are wholly behind opaque ones.
    pub occlusion_culling: When,
    /// Uploads only the parts of a batch that have changed.
    pub partial_uploads: When,
    /// Keeps the tiles of a map on the GPU from frame to frame.
    pub resident_tiles: When,
}

impl Optimizations {
    /// Each where it is likely to gain time. This is the default.
    pub const AUTO: Self = Self::all(When::Auto);
    /// Each wherever it can be used.
    pub const ALWAYS: Self = Self::all(When::Always);
    /// None of them. The [`DepthPath`] has a switch of its own.
    pub const NONE: Self = Self::all(When::Never);

    const fn all(when: When) -> Self {
        Self {
            trimming: when,
            joining: when,
            view_culling: when,
            occlusion_culling: when,
            partial_uploads: when,
            resident_tiles: when,
        }
    }
}

/// What the user has chosen, and what the device is like.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Settings {
    pub layout: Layout,
    pub depth_path: DepthPath,
    pub optimizations: Optimizations,
    pub avoids_instancing: bool,
    pub software: bool,
}
