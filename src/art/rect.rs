use glam::Vec2;

use super::Region;

/// A rectangle with upright sides, in pixels. It holds its top and left edges but not its bottom
/// and right ones, so two that lie side by side share no point.
///
/// It is empty unless `max` is greater than `min` on both axes. A [`Region`] and a `[min, max]`
/// pair convert to it, and it converts to a white [`Sprite`](crate::Sprite) or
/// [`Quad`](crate::Quad).
///
/// ```
/// # use palbatch::*;
/// let button = Rect::new(10.0, 10.0, 80.0, 20.0);
/// assert!(button.contains(vec2(50.0, 15.0)));
/// let border = Sprite::from(button.grow(Vec2::splat(2.0))).tint(Color::RED);
/// assert_eq!(border.position, vec2(8.0, 8.0));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    /// The top left corner.
    pub min: Vec2,
    /// The bottom right corner.
    pub max: Vec2,
}

impl Rect {
    /// The rectangle whose top left corner is `x`, `y`.
    #[inline]
    #[must_use]
    pub const fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self { min: Vec2::new(x, y), max: Vec2::new(x + width, y + height) }
    }

    /// The bounding box of `points`. With no points, it overlaps nothing and adds nothing to a
    /// [`union`](Self::union).
    #[inline]
    #[must_use]
    pub fn around(points: impl IntoIterator<Item = Vec2>) -> Self {
        let mut bounds = Self { min: Vec2::INFINITY, max: Vec2::NEG_INFINITY };
        for point in points {
            bounds = bounds.union(Self { min: point, max: point });
        }
        bounds
    }

    /// The width and height, which are never negative.
    #[inline]
    #[must_use]
    pub fn size(self) -> Vec2 {
        (self.max - self.min).max(Vec2::ZERO)
    }

    /// The point halfway between the corners.
    #[inline]
    #[must_use]
    pub fn center(self) -> Vec2 {
        self.min.midpoint(self.max)
    }

    /// The top left, top right, bottom right and bottom left corners.
    #[inline]
    #[must_use]
    pub const fn corners(self) -> [Vec2; 4] {
        let Self { min, max } = self;
        [min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)]
    }

    /// Whether the rectangle has no area.
    #[inline]
    #[must_use]
    pub fn is_empty(self) -> bool {
        !self.min.cmplt(self.max).all()
    }

    /// Whether `point` is inside, or on the top or left edge.
    #[inline]
    #[must_use]
    pub fn contains(self, point: Vec2) -> bool {
        self.min.cmple(point).all() && point.cmplt(self.max).all()
    }

    /// Whether no part of `other` lies outside this rectangle. Their edges may coincide.
    #[inline]
    #[must_use]
    pub fn encloses(self, other: Self) -> bool {
        self.min.cmple(other.min).all() && other.max.cmple(self.max).all()
    }

    /// Whether the two share some area. Sharing only an edge is not overlapping, and an empty
    /// rectangle overlaps nothing.
    #[inline]
    #[must_use]
    pub fn overlaps(self, other: Self) -> bool {
        let reach_each_other = self.min.cmplt(other.max).all() && other.min.cmplt(self.max).all();
        reach_each_other && !self.is_empty() && !other.is_empty()
    }

    /// The area that the two share. If they do not overlap, its width or height is 0.
    #[inline]
    #[must_use = "this returns a new rectangle and leaves the original as it was"]
    pub fn intersection(self, other: Self) -> Self {
        let min = self.min.max(other.min);
        Self { min, max: self.max.min(other.max).max(min) }
    }

    /// The smallest rectangle that encloses both.
    #[inline]
    #[must_use = "this returns a new rectangle and leaves the original as it was"]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// A copy with each side moved outwards by `margin`. A negative margin shrinks it.
    #[inline]
    #[must_use = "this returns a new rectangle and leaves the original as it was"]
    pub fn grow(self, margin: Vec2) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// A copy moved by `offset`.
    #[inline]
    #[must_use = "this returns a new rectangle and leaves the original as it was"]
    pub fn translate(self, offset: Vec2) -> Self {
        Self { min: self.min + offset, max: self.max + offset }
    }
}

impl From<Region> for Rect {
    #[inline]
    fn from(region: Region) -> Self {
        let min = region.corner.as_vec2();
        Self { min, max: min + region.size.as_vec2() }
    }
}

/// From the top left and bottom right corners.
impl From<[Vec2; 2]> for Rect {
    #[inline]
    fn from([min, max]: [Vec2; 2]) -> Self {
        Self { min, max }
    }
}

/// The top left and bottom right corners.
impl From<Rect> for [Vec2; 2] {
    #[inline]
    fn from(rect: Rect) -> Self {
        [rect.min, rect.max]
    }
}

#[cfg(test)]
mod tests {
    use glam::vec2;

    use super::*;

    const BOX: Rect = Rect::new(1.0, 2.0, 4.0, 6.0);

    #[test]
    fn neighbours_share_no_point_and_no_area() {
        let beside = BOX.translate(vec2(4.0, 0.0));
        assert!(!BOX.contains(beside.min) && beside.contains(beside.min));
        assert!(!BOX.overlaps(beside) && BOX.overlaps(beside.grow(Vec2::X)));
        assert_eq!(BOX.intersection(beside.grow(Vec2::X)), Rect::new(4.0, 2.0, 1.0, 6.0));
        assert_eq!(BOX.union(beside), Rect::new(1.0, 2.0, 8.0, 6.0));
        assert!(BOX.encloses(BOX) && BOX.union(beside).encloses(BOX) && !BOX.encloses(beside));
    }

    #[test]
    fn empty_rectangles_overlap_nothing() {
        let everything = Rect { min: Vec2::NEG_INFINITY, max: Vec2::INFINITY };
        let apart = BOX.intersection(BOX.translate(Vec2::splat(50.0)));
        let not_a_number = BOX.translate(Vec2::NAN);
        for empty in [Rect::around([]), apart, BOX.grow(Vec2::splat(-9.0)), not_a_number] {
            assert!(empty.is_empty(), "{empty:?}");
            assert!(!empty.overlaps(everything) && !everything.overlaps(empty), "{empty:?}");
            assert_eq!(empty.size(), Vec2::ZERO);
        }
        assert_eq!(Rect::around([]).union(BOX), BOX);
    }

    #[test]
    fn every_form_gives_the_same_rectangle() {
        assert_eq!(BOX.corners(), [vec2(1.0, 2.0), vec2(5.0, 2.0), vec2(5.0, 8.0), vec2(1.0, 8.0)]);
        assert_eq!((BOX.size(), BOX.center()), (vec2(4.0, 6.0), vec2(3.0, 5.0)));
        assert_eq!(Rect::around(BOX.corners()), BOX);
        assert_eq!(Rect::from(Region::new(1, 2, 4, 6)), BOX);
        assert_eq!(Rect::from(<[Vec2; 2]>::from(BOX)), BOX);
    }
}
