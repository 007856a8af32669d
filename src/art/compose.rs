//! Builds one image from parts of others.

use glam::{U64Vec2, UVec2};

use super::{Image, Region, Stored};
use crate::{Error, Result};

/// A region of an image, and where its top left goes once it is upright.
pub(crate) struct Piece<'a> {
    pub image: &'a Image,
    pub region: Region,
    pub stored: Stored,
    pub to: UVec2,
}

/// Lays boxes out in rows, in order, close to a square. Returns the whole size and their corners.
pub(crate) fn arrange(sizes: impl Iterator<Item = UVec2> + Clone) -> Result<(UVec2, Vec<UVec2>)> {
    /// Anything narrower stays one strip, as artists export it.
    const LEAST_ROW: u64 = 2048;
    let area: u64 = sizes.clone().map(|size| size.as_u64vec2().element_product()).sum();
    Error::check_limit("the frames' number of pixels", area, Image::MAX_PIXELS)?;
    let row = area.isqrt().max(LEAST_ROW);
    let (mut whole, mut pen, mut corners) = (U64Vec2::ONE, U64Vec2::ZERO, Vec::new());
    for size in sizes.map(|size| size.as_u64vec2()) {
        if pen.x > 0 && pen.x + size.x > row {
            pen = U64Vec2::new(0, whole.y);
        }
        corners.push(pen.as_uvec2());
        whole = whole.max(pen + size);
        pen.x += size.x;
    }
    Image::check_size(whole.x, whole.y)?;
    Ok((whole.as_uvec2(), corners))
}

/// The pieces over transparency.
pub(super) fn pixels(size: UVec2, pieces: &[Piece]) -> Image {
    let mut pixels = bytemuck::zeroed_vec(size.x as usize * size.y as usize);
    pieces.iter().for_each(|piece| piece.copy(piece.image.pixels(), &mut pixels, size.x));
    Image::new(size.x, size.y, pixels).expect("there is one for each pixel")
}

/// The pieces with their indices kept if their files gave them, under one palette.
pub(crate) fn keeping_given_indices(size: UVec2, pieces: &[Piece]) -> Image {
    let given = pieces.iter().all(|piece| piece.image.keeps_indices());
    given.then(|| indexed(size, pieces)).flatten().unwrap_or_else(|| pixels(size, pieces))
}

/// The pieces with their indices kept, if they all have the same palette.
pub(super) fn indexed(size: UVec2, pieces: &[Piece]) -> Option<Image> {
    let palette = pieces.first()?.image.palette().ok()?;
    let clear = palette.iter().position(|color| color.a == 0).unwrap_or(0);
    let mut indices = vec![clear as u8; size.x as usize * size.y as usize];
    for piece in pieces {
        piece.image.palette().ok().filter(|own| *own == palette)?;
        piece.copy(piece.image.indices().ok()?, &mut indices, size.x);
    }
    if pieces.iter().any(|piece| piece.image.exact_palette().is_none()) {
        return Some(pixels(size, pieces).with_alpha_apart(indices, palette.clone()));
    }
    Image::from_indices(size.x, size.y, indices, palette.clone()).ok()
}

impl Piece<'_> {
    fn copy<T: Copy>(&self, from: &[T], into: &mut [T], into_width: u32) {
        let (Region { corner, size }, width) = (self.region, self.image.size().x as usize);
        let index = |x: u32, y: u32| (corner.y + y) as usize * width + (corner.x + x) as usize;
        let upright = self.stored.turn(size);
        for y in 0..upright.y {
            let start = (self.to.y + y) as usize * into_width as usize + self.to.x as usize;
            let row = &mut into[start..][..upright.x as usize];
            let along = row.iter_mut().zip(0..);
            match self.stored {
                Stored::Upright => row.copy_from_slice(&from[index(0, y)..][..size.x as usize]),
                Stored::Clockwise => along.for_each(|(to, x)| *to = from[index(size.x - 1 - y, x)]),
                Stored::CounterClockwise => {
                    along.for_each(|(to, x)| *to = from[index(y, size.y - 1 - x)])
                }
            }
        }
    }
}
