use glam::{I64Vec2, IVec2, UVec2};

use super::{ArtFrame, Region, Stored};

/// A named rectangle that the artist marked in Aseprite: a hit box, a pivot or a panel.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Slice {
    /// The slice's name in Aseprite.
    pub name: String,
    /// The slice's rectangle at each frame where it changes, in frame order.
    pub keys: Vec<SliceKey>,
}

/// A [`Slice`]'s rectangle, from one frame until the next key.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SliceKey {
    /// The index of the first frame that this key applies to.
    pub frame: usize,
    /// The slice's top left, in pixels from the top left of the untrimmed frame.
    pub corner: IVec2,
    /// The slice's width and height, in pixels. If either is 0, the slice is hidden.
    pub size: UVec2,
    /// The part that stretches in a nine-slice, in pixels from `corner`.
    pub center: Option<Region>,
    /// The slice's pivot, in pixels from `corner`.
    pub pivot: Option<IVec2>,
}

impl Slice {
    /// The key that applies to `frame`, or `None` if the slice is hidden there or starts later.
    pub fn at(&self, frame: usize) -> Option<&SliceKey> {
        let begun = &self.keys[..self.keys.partition_point(|key| key.frame <= frame)];
        begun.last().filter(|key| key.size.min_element() > 0)
    }

    pub(super) fn as_frame(&self, frames: &[ArtFrame]) -> Option<ArtFrame> {
        let key = self.keys.iter().find(|key| key.size.min_element() > 0)?;
        let whole = frames.get(key.frame).filter(|frame| frame.stored == Stored::Upright)?;
        // What the slice shares with the frame's stored pixels, from their top left.
        let corner = key.corner.as_i64vec2() - whole.offset.as_i64vec2();
        let within = |point: I64Vec2| point.clamp(I64Vec2::ZERO, whole.region.size.as_i64vec2());
        let (start, end) = (within(corner), within(corner + key.size.as_i64vec2()));
        let region = Region {
            corner: whole.region.corner + start.as_uvec2(),
            size: (end - start).as_uvec2(),
        };
        let offset = (start - corner).clamp(I64Vec2::ZERO, key.size.as_i64vec2()).as_uvec2();
        let frame = ArtFrame::trimmed(region, offset, key.size);
        let pivot = key.pivot.map_or(frame.pivot, |pivot| pivot.as_vec2());
        Some(ArtFrame { name: self.name.clone(), pivot, center: key.center, ..frame })
    }
}
