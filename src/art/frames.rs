use glam::{UVec2, Vec2};

use super::{Image, Region};
use crate::{Error, Result};

/// An image and the frames in it. [`Graphics::sheet`](crate::Graphics::sheet) makes it drawable.
///
/// ```
/// use palbatch::{Art, Color, Grid, Image};
/// let strip = Image::from_fn(64, 16, |_, _| Color::RED);
/// let art = Art::from(strip).cut(Grid::new(16, 16))?;
/// assert_eq!(art.frames().len(), 4);
/// # Ok::<(), palbatch::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Art {
    image: Image,
    frames: Vec<ArtFrame>,
}

/// One picture within an [`Art`]'s image.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ArtFrame {
    /// Its pixels in the image. A packer may have trimmed transparent edges away.
    pub region: Region,
    /// Its width and height before trimming.
    pub size: UVec2,
    /// Where `region` lies within the untrimmed frame.
    pub offset: UVec2,
    /// The point that a sprite's position places, in pixels from the untrimmed top left.
    pub pivot: Vec2,
}

impl ArtFrame {
    /// An untrimmed frame that pivots about its centre.
    pub fn new(region: Region) -> Self {
        Self::trimmed(region, UVec2::ZERO, region.size)
    }

    /// A frame of `size`, transparent but for `region` at `offset`, that pivots about its centre.
    pub fn trimmed(region: Region, offset: UVec2, size: UVec2) -> Self {
        Self { region, size, offset, pivot: size.as_vec2() / 2.0 }
    }
}

/// Equal cells in rows, for [`Art::cut`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid {
    cell: UVec2,
    margin: u32,
    spacing: u32,
}

impl Grid {
    /// Cells of this size, edge to edge from the top left.
    pub const fn new(width: u32, height: u32) -> Self {
        Self { cell: UVec2::new(width, height), margin: 0, spacing: 0 }
    }

    /// Skips this many pixels above and to the left of the first cell.
    pub const fn margin(self, margin: u32) -> Self {
        Self { margin, ..self }
    }

    /// Skips this many pixels between cells.
    pub const fn spacing(self, spacing: u32) -> Self {
        Self { spacing, ..self }
    }

    /// The whole cells of an image, in reading order.
    fn cells(self, image: UVec2) -> Result<impl Iterator<Item = Region>> {
        let Self { cell, margin, spacing } = self;
        let room = image.saturating_sub(UVec2::splat(margin));
        if cell.min_element() == 0 || cell.cmpgt(room).any() {
            return Err(Error::Invalid(format!(
                "no {}×{} cell fits in the {}×{} image",
                cell.x, cell.y, image.x, image.y
            )));
        }
        let step = cell.saturating_add(UVec2::splat(spacing));
        let count = (room - cell) / step + 1;
        Art::check_frame_count(count.as_u64vec2().element_product())?;
        let cell = move |i| Region {
            corner: margin + UVec2::new(i % count.x, i / count.x) * step,
            size: cell,
        };
        Ok((0..count.element_product()).map(cell))
    }
}

impl Art {
    /// The most frames in one piece of art.
    pub const MAX_FRAMES: usize = 100_000;

    /// Art with the given frames, which must lie within the image.
    pub fn new(image: Image, frames: Vec<ArtFrame>) -> Result<Self> {
        Self::check_frame_count(frames.len() as u64)?;
        if frames.is_empty() {
            return Err(Error::invalid("there are no frames"));
        }
        for (i, frame) in frames.iter().enumerate() {
            if !frame.region.fits_in(image.size()) {
                let UVec2 { x, y } = image.size();
                return Err(Error::Invalid(format!("frame {i} lies outside the {x}×{y} image")));
            }
            if !(Region { corner: frame.offset, ..frame.region }).fits_in(frame.size) {
                return Err(Error::Invalid(format!("frame {i} is larger than its untrimmed size")));
            }
        }
        Ok(Self { image, frames })
    }

    /// The same image, with a frame for each whole cell of `grid`, in reading order.
    pub fn cut(self, grid: Grid) -> Result<Self> {
        let frames = grid.cells(self.image.size())?.map(ArtFrame::new).collect();
        Self::new(self.image, frames)
    }

    /// The same frames over another image, such as a recoloured one or a mask.
    pub fn with_image(&self, image: Image) -> Result<Self> {
        Self::new(image, self.frames.clone())
    }

    /// The image that holds all the frames.
    pub fn image(&self) -> &Image {
        &self.image
    }

    /// The frames. There is at least one.
    pub fn frames(&self) -> &[ArtFrame] {
        &self.frames
    }

    pub(crate) fn check_frame_count(count: u64) -> Result<()> {
        Error::check_limit("the number of frames", count, Self::MAX_FRAMES as u64)
    }
}

/// The whole image as one frame.
impl From<Image> for Art {
    fn from(image: Image) -> Self {
        let whole = Region { corner: UVec2::ZERO, size: image.size() };
        Self { image, frames: vec![ArtFrame::new(whole)] }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_grid_skips_margin_spacing_and_partial_cells() {
        let grid = Grid::new(4, 3).margin(2).spacing(1);
        let cells: Vec<_> = grid.cells(UVec2::new(14, 9)).unwrap().collect();
        let expected = [(2, 2), (7, 2), (2, 6), (7, 6)].map(|(x, y)| Region::new(x, y, 4, 3));
        assert_eq!(cells, expected);
    }

    #[test]
    fn impossible_grids_are_refused() {
        for grid in [Grid::new(0, 4), Grid::new(9, 4), Grid::new(4, 4).margin(u32::MAX)] {
            assert!(grid.cells(UVec2::splat(8)).is_err());
        }
        assert!(Grid::new(1, 1).cells(UVec2::splat(4096)).is_err());
    }
}
