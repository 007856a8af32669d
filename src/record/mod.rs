//! The first stage of drawing: what the user draws is written down as plain data, each item with
//! the whole state that it is drawn with. Nothing here is changed once it has been recorded.

mod camera;
mod prefetch;
mod recording;
mod state;
mod view;

pub use camera::Camera;
pub(crate) use recording::{ItemCounts, Kind, Recording, Segment};
pub use state::Blend;
pub(crate) use state::{ColorPass, Moment, Scope, Shading, State};
pub(crate) use view::{Focus, SNAP, View};
