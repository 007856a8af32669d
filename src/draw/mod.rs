//! What users call to draw.

mod frame;
mod glyphs;
mod graphics;
mod lists;
mod palettes;
mod queue;
mod retention;
mod sheet;
mod sheets;
mod text;

pub use frame::{Draw, Frame};
pub use graphics::Graphics;
pub use palettes::LivePalette;
pub use sheet::Sheet;
pub use text::{Font, Text};
