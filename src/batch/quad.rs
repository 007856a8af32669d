use glam::Vec2;

use super::{Coloring, FrameId};
use crate::{Color, Rect};

/// A frame stretched between four free corners, with a colour at each.
///
/// Quads share a draw with sprites, which then take the [merged](crate::Layout::Merged) layout too.
///
/// ```
/// # use palbatch::*;
/// # fn draw(frame: &mut Frame) {
/// let (top, bottom) = (Color::hex(0x1a1c2c), Color::hex(0xef7d57));
/// frame.draw(Quad::rect(0.0, 0.0, 320.0, 180.0).gradient(top, bottom));
/// # }
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Quad {
    /// Where the frame's top left, top right, bottom right and bottom left go, in pixels.
    /// For a trimmed frame, these are the corners of what is left.
    pub corners: [Vec2; 4],
    /// The tint at each corner, blended between them.
    pub colors: [Color; 4],
    /// The picture that is stretched between the corners. The default is plain white.
    pub frame: FrameId,
    /// How the frame's texels become colours: as they are, as masks, or through a palette.
    pub coloring: Coloring,
    /// The paint order, as for [`Sprite::layer`](crate::Sprite#structfield.layer): higher is later.
    pub layer: i16,
    /// Whether the quad is drawn. A hidden quad keeps its place in its batch.
    pub visible: bool,
}

impl Quad {
    /// A white quad, with its corners in order around it.
    #[inline]
    #[must_use]
    pub const fn new(corners: [Vec2; 4]) -> Self {
        Self {
            corners,
            colors: [Color::WHITE; 4],
            frame: FrameId::WHITE,
            coloring: Coloring::TINT,
            layer: 0,
            visible: true,
        }
    }

    /// A white rectangle whose top left corner is `x`, `y`.
    #[inline]
    #[must_use]
    pub fn rect(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self::new(Rect::new(x, y, width, height).corners())
    }

    /// Blends from one colour along the top to another along the bottom.
    #[must_use = "this returns a changed copy; to edit in place, assign to the `colors` field"]
    pub const fn gradient(self, top: Color, bottom: Color) -> Self {
        self.colors([top, top, bottom, bottom])
    }

    /// Sets the tints of the top left, top right, bottom right and bottom left corners.
    #[inline]
    #[must_use = "this returns a changed copy; to edit in place, assign to the `colors` field"]
    pub const fn colors(self, colors: [Color; 4]) -> Self {
        Self { colors, ..self }
    }

    /// Sets the picture.
    #[inline]
    #[must_use = "this returns a changed copy; to edit in place, assign to the `frame` field"]
    pub const fn frame(self, frame: FrameId) -> Self {
        Self { frame, ..self }
    }

    /// Colours the quad with a [`LivePalette`](crate::LivePalette), or with any other [`Coloring`].
    #[inline]
    #[must_use = "this returns a changed copy; to edit in place, assign to the `coloring` field"]
    pub fn palette(self, palette: impl Into<Coloring>) -> Self {
        Self { coloring: palette.into(), ..self }
    }
}

/// A white rectangle. An empty [`Rect`] gives a quad with no area.
impl From<Rect> for Quad {
    #[inline]
    fn from(Rect { min, max }: Rect) -> Self {
        Self::new(Rect { min, max: max.max(min) }.corners())
    }
}
