//! Sprites, the node that keeps them, and their packing into vertex data. Nothing here needs a GPU.

mod catalog;
mod coloring;
mod format;
mod geometry;
mod item;
mod lease;
mod look;
mod node;
mod order;
mod pack;
mod pivot;
mod quad;
mod slots;
mod sprite;
mod summary;
mod view;

pub use catalog::FrameId;
pub(crate) use catalog::{Catalog, FrameInfo, PaletteKey, Place};
pub use coloring::Coloring;
pub use format::{DepthPath, Layout};
pub(crate) use format::{Detail, Format, Policy};
pub use item::Batched;
pub(crate) use item::{Item, Items};
pub(crate) use lease::{Lease, Leases};
pub use node::{Batch, QuadBatch, SpriteBatch, SpriteId};
pub(crate) use order::Changes;
pub use order::Order;
pub(crate) use pack::{BLOCK, corners, pack, survey};
pub use pivot::Pivot;
pub use quad::Quad;
pub use sprite::Sprite;
pub(crate) use summary::{Pages, Run, Summary, Traits, split_into_runs};
pub(crate) use view::{View, box_around};
