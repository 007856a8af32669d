//! Pictures, the frames cut from them and their animations, as plain data.

mod artwork;
mod clip;
pub(crate) mod compose;
mod frame;
mod grid;
mod image;
mod indexing;
mod light_table;
mod map;
mod mask;
mod pivot;
mod rect;
mod slice;
mod swap_table;
mod tiles;

pub use artwork::Art;
pub use clip::{Clip, ClipPlayer, Direction};
pub use frame::{ArtFrame, Stored};
pub use grid::Grid;
pub use image::{Image, Region};
pub use light_table::LightTable;
pub use map::{Layer, LayerContent, Map, MapObject, Properties, Shape, TileKind};
pub use pivot::Pivot;
pub use rect::Rect;
pub use slice::{Slice, SliceKey};
pub use swap_table::{Mismatch, SwapTable};
pub(crate) use tiles::{ChunkCells, ChunkPalettes};
pub use tiles::{Tile, Tiles};
