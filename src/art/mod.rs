//! Pictures and the frames cut from them, as plain data.

mod atlas;
mod frames;
mod image;
mod indexing;
mod mask;

pub(crate) use atlas::{Atlas, Space};
pub use frames::{Art, ArtFrame, Grid};
pub use image::{Image, Region};
