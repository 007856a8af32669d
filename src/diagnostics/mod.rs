//! Shows what a frame costs.

mod frozen;
mod history;
mod overdraw;
mod overlay;

pub use history::{FrameTimes, Percentiles};
pub use overdraw::{Overdraw, OverdrawMeter};
pub use overlay::{Overlay, OverlayPage};
