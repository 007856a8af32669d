use std::fmt::Display;

use glam::{UVec2, Vec2, Vec2Swizzles};

use super::Region;
use crate::Error;

/// One picture within an [`Art`](super::Art)'s image.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ArtFrame {
    /// The frame's name in its sheet description, or an empty string.
    pub name: String,
    /// Where the frame's pixels are in the image. A packer may have trimmed transparent edges away.
    pub region: Region,
    /// Whether the pixels in `region` are upright or were turned by a packer.
    pub stored: Stored,
    /// The frame's width and height in pixels, upright and before trimming.
    pub size: UVec2,
    /// The top left of what is left after trimming, in pixels from the untrimmed top left.
    pub offset: UVec2,
    /// The point that a sprite's position places, in pixels from the untrimmed top left.
    pub pivot: Vec2,
    /// How long the frame shows in a clip, in seconds.
    pub duration: f32,
    /// The part that stretches in a nine-slice, in pixels from the untrimmed top left.
    pub center: Option<Region>,
}

/// How a packer turned a frame to make it fit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stored {
    /// Not turned.
    Upright,
    /// A quarter turn clockwise.
    Clockwise,
    /// A quarter turn counter-clockwise.
    CounterClockwise,
}

impl Stored {
    /// Converts a size from stored to upright, or back: a quarter turn swaps width and height.
    pub(crate) fn turn(self, size: UVec2) -> UVec2 {
        if self == Self::Upright { size } else { size.yx() }
    }
}

impl ArtFrame {
    /// The duration of a frame whose file gives none, in seconds.
    pub const DEFAULT_DURATION: f32 = 0.1;

    /// An untrimmed frame that pivots about its centre.
    #[must_use]
    pub fn new(region: Region) -> Self {
        Self::trimmed(region, UVec2::ZERO, region.size)
    }

    /// A frame of `size`, transparent but for `region` at `offset`, that pivots about its centre.
    #[must_use]
    pub fn trimmed(region: Region, offset: UVec2, size: UVec2) -> Self {
        Self {
            name: String::new(),
            region,
            stored: Stored::Upright,
            size,
            offset,
            pivot: size.as_vec2() / 2.0,
            duration: Self::DEFAULT_DURATION,
            center: None,
        }
    }

    /// The upright width and height of the pixels that are left after trimming.
    pub fn trimmed_size(&self) -> UVec2 {
        self.stored.turn(self.region.size)
    }

    /// A frame's name without its file extension.
    pub(crate) fn stem(name: &str) -> &str {
        let is_extension =
            |end: &str| end.starts_with(char::is_alphabetic) && !end.contains([' ', '/']);
        name.rsplit_once('.').filter(|(_, end)| is_extension(end)).map_or(name, |(stem, _)| stem)
    }

    pub(super) fn error(&self, index: usize, fault: impl Display) -> Error {
        match self.name.as_str() {
            "" => Error::Invalid(format!("frame {index} {fault}")),
            name => Error::Invalid(format!("frame {name:?} {fault}")),
        }
    }
}
