//! Colours and palettes, as plain data.

mod palette;
mod perceptual;
mod rgb332;
mod rgba;

pub use palette::Palette;
pub(crate) use perceptual::Perceived;
pub use rgb332::Rgb332;
pub use rgba::Color;
