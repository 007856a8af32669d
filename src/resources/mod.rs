//! The one owner of frames, atlas pages, glyphs and palettes. It calls no GL: it keeps lists of
//! what has changed, which the executor sends to the GPU.

mod atlas;
mod collector;
mod drop_guard;
mod entry_set;
mod frames;
mod owner;
mod palettes;
mod pins;
mod slots;
mod table;
mod usage;

pub(crate) use collector::{Collector, Resource};
pub(crate) use drop_guard::{DropGuard, DropGuards};
pub(crate) use entry_set::EntrySet;
pub(crate) use frames::{FrameInfo, Place};
pub(crate) use owner::{Holders, PageChange, Placement, Resources};
pub(crate) use palettes::{Fit, NumberingId, PALETTES_PER_LINE, Palettes, StandIn};
pub(crate) use pins::Pins;
pub(crate) use table::{FRAMES_PER_LINE, ResourceTable, TEXELS_PER_FRAME};
pub(crate) use usage::{Usage, ones};
