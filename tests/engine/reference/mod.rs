//! The documented picture, worked out on the CPU in f64. It shares no code with the engine: it maps
//! each pixel back to its texel, where the engine maps corners forwards.

mod canvas;
mod figure;
mod scene;
mod shading;
mod tiles;
mod view;

pub use canvas::Ties;
pub use figure::Figure;
pub use scene::{Node, Scene, State};
pub use shading::{EFFECT, Paint, expand_332, to_color};
pub use tiles::{ANIMATED_KIND, ANIMATION, TileLayer};
pub use view::axes;
