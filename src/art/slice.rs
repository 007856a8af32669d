use glam::{I64Vec2, IVec2, UVec2};

use super::{ArtFrame, Region, Stored};

/// A named rectangle that the artist marked in Aseprite: a hit box, a pivot or a panel.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Slice {
    /// Its name.
    pub name: String,
    /// Its shapes, in the order of their frames.
    pub keys: Vec<SliceKey>,
}

/// A [`Slice`]'s shape from one frame on.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SliceKey {
    /// The first frame that it holds for.
    pub frame: usize,
    /// Its top left, within the untrimmed frame.
    pub corner: IVec2,
    /// Its width and height. It is hidden where these are 0.
    pub size: UVec2,
    /// The part that stretches in a nine-slice, from `corner`.
    pub center: Option<Region>,
    /// Its pivot, from `corner`.
    pub pivot: Option<IVec2>,
}

impl Slice {
    /// Its shape in a frame, unless it is hidden or has not begun.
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
