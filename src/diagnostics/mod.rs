//! Shows what a frame costs.

mod overlay;

pub use overlay::Overlay;
