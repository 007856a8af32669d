//! Sprites and quads, and the batch node that keeps them. These are plain data.

mod bulk;
mod changes;
mod coloring;
mod item;
mod keys;
mod node;
mod order;
pub(crate) mod parallel;
mod quad;
mod sprite;

pub(crate) use changes::{Changes, spans};
pub use coloring::Coloring;
pub(crate) use coloring::ColoringKind;
pub use item::Batched;
pub use keys::FrameId;
pub(crate) use keys::{FRAME_BITS, PALETTE_BITS, PaletteKey};
pub use node::{Batch, QuadBatch, SpriteBatch, SpriteId};
pub(crate) use node::{BatchContents, BatchLink};
pub use order::Order;
pub use quad::Quad;
pub use sprite::Sprite;
