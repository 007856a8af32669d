//! Colours and palettes, as plain data.

mod effects;
mod nearest;
mod palette;
mod perceptual;
mod recoloring;
mod rgb332;
mod rgba;
mod swap;

pub use effects::Cycle;
pub(crate) use nearest::{NEAREST_TABLE_SIZE, NearestTables};
pub use palette::Palette;
pub(crate) use perceptual::Perceived;
pub use recoloring::Recoloring;
pub(crate) use recoloring::{Originals, Recipe};
pub use rgb332::Rgb332;
pub use rgba::Color;
pub use swap::Swap;
