//! The second stage of drawing: a recording becomes a list of commands, and its sprites become
//! vertex data. Nothing here calls GL.
//!
//! [`joining`] sorts the recorded segments by layer and gathers them into as few lists as give the
//! same picture. For each list, and for each batch, [`selection`] decides which items are drawn and
//! in what order, and [`vertices`] packs those in the smallest [`format`] that will do.

mod batches;
mod coloring;
mod commands;
mod context;
mod copies;
mod format;
mod gather;
mod geometry;
mod joining;
mod list;
mod occlusion;
mod options;
mod pack;
mod packing;
mod paint_order;
mod planner;
mod resident;
mod selection;
mod sort;
mod stand_ins;
mod store;
mod stream;
mod summary;
#[cfg(test)]
mod tests;
mod vertices;
mod view_culling;

pub use commands::Break;
pub(crate) use commands::{Command, Draw, Plan};
pub(crate) use context::SurfaceInfo;
pub(crate) use format::{Attribute, Depth, Detail, Format, Scalar, Source};
pub(crate) use list::MAX_VIEWS;
pub(crate) use options::Settings;
pub use options::{DepthPath, Layout, Optimizations, When};
pub(crate) use planner::{Planner, Workspace};
pub(crate) use store::{BufferId, VertexStore};
pub(crate) use summary::{Features, Pages};
