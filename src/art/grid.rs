use glam::UVec2;

use super::{Art, Region};
use crate::{Error, Result};

/// Equal cells in rows, for [`Art::cut`].
///
/// ```
/// # use palbatch::*;
/// let art = Art::decode(SAMPLE_HEROES)?.cut(Grid::new(20, 26))?;
/// assert_eq!(art.frames().len(), 16);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use = "a `Grid` does nothing until it is given to `Art::cut`, and its builders return a copy"]
#[non_exhaustive]
pub struct Grid {
    /// The width and height of each cell, in pixels.
    pub cell: UVec2,
    /// The pixels skipped above and to the left of the first cell.
    pub margin: u32,
    /// The pixels skipped between cells.
    pub spacing: u32,
}

impl Grid {
    /// Cells of this size in pixels, edge to edge from the top left.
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
    pub(super) fn cells(self, image: UVec2) -> Result<impl Iterator<Item = Region>> {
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
