//! What users call to draw.

mod camera;
mod flush;
mod font;
mod frame;
mod glyphs;
mod graphics;
mod grouping;
mod lists;
mod material;
mod palettes;
mod queue;
mod retention;
mod shapes;
mod sheet;
mod store;
mod target;
mod text;
mod tile_map;

pub use camera::Camera;
pub use font::Font;
pub use frame::{Draw, Frame};
pub use graphics::Graphics;
pub use material::{Effect, Material};
pub use palettes::LivePalette;
pub use shapes::{Circle, NineSlice};
pub use sheet::Sheet;
pub use target::Target;
pub use text::{Align, Text};
pub use tile_map::TileMap;
