//! What a batch needs to know about the two things that it can hold.

use super::{Coloring, FrameId, Quad, Sprite};

/// What a [`Batch`](super::Batch) can hold: [`Sprite`] or [`Quad`].
pub trait Batched: Sealed + Copy + Send + Sync {}

impl Batched for Sprite {}
impl Batched for Quad {}

pub trait Sealed: Sized {
    /// The items as sprites and as quads. One of the two is empty.
    fn split(items: &[Self]) -> (&[Sprite], &[Quad]);
    /// Makes it draw nothing, and name no sheet or palette.
    fn hide(&mut self);
}

impl Sealed for Sprite {
    fn split(items: &[Self]) -> (&[Sprite], &[Quad]) {
        (items, &[])
    }

    #[inline]
    fn hide(&mut self) {
        self.visible = false;
        self.frame = FrameId::EMPTY;
        self.coloring = Coloring::TINT;
    }
}

impl Sealed for Quad {
    fn split(items: &[Self]) -> (&[Sprite], &[Quad]) {
        (&[], items)
    }

    fn hide(&mut self) {
        *self = Self { visible: false, layer: self.layer, ..Self::new(self.corners) };
    }
}
