use glam::Vec2;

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

// Each axis holds a distance in quarter pixels, or one of these codes.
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

    /// The point `x`, `y`, in pixels from the frame's top left. It is rounded to a quarter of a
    /// pixel, and clamped to about ±8191.
    #[must_use]
    pub fn at(x: f32, y: f32) -> Self {
        Self([x, y].map(|pixels| ((pixels * 4.0).round() as i16).max(END + 1)))
    }

    /// The position that was given to [`at`](Self::at), in pixels. It is `None` for a pivot that
    /// depends on the frame, such as [`CENTER`](Self::CENTER).
    ///
    /// ```
    /// # use palbatch::*;
    /// assert_eq!(Pivot::at(3.0, -0.5).pixels(), Some(vec2(3.0, -0.5)));
    /// assert_eq!(Pivot::BOTTOM.pixels(), None);
    /// assert_eq!(Pivot::BOTTOM.within_size(vec2(20.0, 26.0)), vec2(10.0, 26.0));
    /// ```
    #[must_use]
    pub fn pixels(self) -> Option<Vec2> {
        let is_fixed = self.0.iter().all(|&axis| axis > END);
        is_fixed.then(|| self.within_size(Vec2::ZERO))
    }

    /// Where the pivot lies in a frame that was saved with `own_pivot`, in pixels from its
    /// untrimmed top left.
    #[inline]
    pub(crate) fn within(self, own_pivot: Vec2, whole_size: Vec2) -> Vec2 {
        if self == Self::OF_ART { own_pivot } else { self.within_size(whole_size) }
    }

    /// Where the pivot lies in a box of this size, in pixels from its top left. A box has no saved
    /// pivot, so [`OF_ART`](Self::OF_ART) gives its centre.
    #[inline]
    #[must_use]
    pub fn within_size(self, size: Vec2) -> Vec2 {
        let axis = |code, length: f32| match code {
            OWN | MIDDLE => length / 2.0,
            END => length,
            quarters => f32::from(quarters) / 4.0,
        };
        Vec2::new(axis(self.0[0], size.x), axis(self.0[1], size.y))
    }
}
