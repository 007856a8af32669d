//! What users call to draw. It records, and hands each surface's recording on to be planned and
//! executed.

mod figure;
mod font;
mod frame;
mod glyphs;
mod graphics;
mod lighting;
mod material;
mod palettes;
mod passes;
mod renderer;
mod scratch;
mod shapes;
mod sheet;
mod target;
mod text;
mod tile_map;

pub use figure::Figure;
pub use font::Font;
pub use frame::{Draw, Frame};
pub use graphics::Graphics;
pub use lighting::Lighting;
pub use material::{Effect, Material};
pub use palettes::LivePalette;
pub use shapes::{Circle, NineSlice};
pub use sheet::Sheet;
pub use target::Target;
pub use text::{Align, Text};
pub use tile_map::TileMap;
