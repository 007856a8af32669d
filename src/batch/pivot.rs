use glam::Vec2;

use super::FrameInfo;

/// The point of a frame that a sprite's position places, and that it scales, turns and flips
/// about. It belongs to the untrimmed frame.
///
/// ```
/// # use palbatch::*;
/// # fn draw(frame: &mut Frame, hero: Sprite, floor: f32) {
/// frame.draw(hero.pivot(Pivot::BOTTOM).at(40.0, floor));
/// # }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pivot([i16; 2]);

// An axis holds quarter pixels, or one of these.
const OWN: i16 = i16::MIN;
const MIDDLE: i16 = i16::MIN + 1;
const END: i16 = i16::MIN + 2;

impl Pivot {
    /// The pivot saved with the art, or else the centre. This is the default.
    pub const OF_ART: Self = Self([OWN, OWN]);
    /// The centre.
    pub const CENTER: Self = Self([MIDDLE, MIDDLE]);
    /// The top left corner.
    pub const TOP_LEFT: Self = Self([0, 0]);
    /// The middle of the top edge.
    pub const TOP: Self = Self([MIDDLE, 0]);
    /// The top right corner.
    pub const TOP_RIGHT: Self = Self([END, 0]);
    /// The middle of the left edge.
    pub const LEFT: Self = Self([0, MIDDLE]);
    /// The middle of the right edge.
    pub const RIGHT: Self = Self([END, MIDDLE]);
    /// The bottom left corner.
    pub const BOTTOM_LEFT: Self = Self([0, END]);
    /// The middle of the bottom edge: a character's feet.
    pub const BOTTOM: Self = Self([MIDDLE, END]);
    /// The bottom right corner.
    pub const BOTTOM_RIGHT: Self = Self([END, END]);

    /// So many pixels from the top left, to the nearest quarter, and within ±8191.
    pub fn at(x: f32, y: f32) -> Self {
        Self([x, y].map(|pixels| ((pixels * 4.0).round() as i16).max(END + 1)))
    }

    /// In pixels from the top left of `frame`.
    #[inline]
    pub(super) fn within(self, frame: &FrameInfo) -> Vec2 {
        if self == Self::OF_ART { frame.pivot } else { self.within_size(frame.untrimmed_size) }
    }

    /// In pixels from the top left of a box that has no pivot of its own.
    #[inline]
    pub(crate) fn within_size(self, size: Vec2) -> Vec2 {
        let axis = |code, length: f32| match code {
            OWN | MIDDLE => length / 2.0,
            END => length,
            quarters => f32::from(quarters) / 4.0,
        };
        Vec2::new(axis(self.0[0], size.x), axis(self.0[1], size.y))
    }
}
