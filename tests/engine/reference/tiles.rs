//! A map's layer of square tiles, as figures.

use std::collections::BTreeMap;
use std::rc::Rc;

use glam::{DMat2, DVec2, IVec2};
use palbatch::{Art, Color, Tile};

use super::{Figure, Paint};

/// This kind of tile shows each of the kinds in [`ANIMATION`] for a second.
pub const ANIMATED_KIND: usize = 2;
pub const ANIMATION: [usize; 2] = [2, 0];

pub struct TileLayer {
    /// Each frame is a kind of tile, and as large as a cell.
    pub art: Rc<Art>,
    /// By row and then column, which is the order of painting.
    pub cells: BTreeMap<(i32, i32), Tile>,
    pub offset: DVec2,
    pub paint: Paint,
    pub tint: Color,
}

impl TileLayer {
    pub(super) fn figures(&self, time: f64) -> impl Iterator<Item = Figure> {
        self.cells.iter().map(move |(&(row, column), tile)| {
            let mut kind = tile.kind as usize;
            if kind == ANIMATED_KIND {
                kind = ANIMATION[time as usize % ANIMATION.len()];
            }
            let mut figure = Figure::new(&self.art, kind);
            let cell = IVec2::new(column, row).as_dvec2();
            figure.position = self.offset + (cell + 0.5) * figure.size();
            figure.axes = orientation(tile);
            figure.paint = self.paint.clone();
            figure.tint = self.tint;
            figure
        })
    }
}

fn orientation(tile: &Tile) -> DMat2 {
    let sign = |flipped| if flipped { -1.0 } else { 1.0 };
    let flips = DMat2::from_diagonal(DVec2::new(sign(tile.flip_x), sign(tile.flip_y)));
    if tile.transposed { flips * DMat2::from_cols(DVec2::Y, DVec2::X) } else { flips }
}
