//! One view of sprites and quads, for the code that treats them alike.

use super::{Coloring, FrameId, Quad, Sprite};

/// What a [`Batch`](super::Batch) can hold: [`Sprite`] or [`Quad`].
pub trait Batched: Sealed + Copy + Send + Sync {}

impl Batched for Sprite {}
impl Batched for Quad {}

pub trait Sealed {
    fn item(&self) -> Item<'_>;
    fn hide(&mut self);
}

impl Sealed for Sprite {
    #[inline]
    fn item(&self) -> Item<'_> {
        Item::Sprite(self)
    }

    fn hide(&mut self) {
        self.visible = false;
        self.frame = FrameId::EMPTY;
        self.coloring = Coloring::TINT;
    }
}

impl Sealed for Quad {
    #[inline]
    fn item(&self) -> Item<'_> {
        Item::Quad(self)
    }

    fn hide(&mut self) {
        *self = Self { visible: false, layer: self.layer, ..Self::new(self.corners) };
    }
}

#[derive(Clone, Copy)]
pub enum Item<'a> {
    Sprite(&'a Sprite),
    Quad(&'a Quad),
}

impl Item<'_> {
    #[inline]
    pub(crate) fn frame_and_coloring(self) -> (FrameId, Coloring) {
        match self {
            Self::Sprite(sprite) => (sprite.frame, sprite.coloring),
            Self::Quad(quad) => (quad.frame, quad.coloring),
        }
    }

    #[inline]
    pub(super) fn layer_and_y(self) -> (i16, f32) {
        match self {
            Self::Sprite(sprite) => (sprite.layer, sprite.position.y),
            Self::Quad(quad) => (quad.layer, quad.corners.iter().fold(f32::MIN, |y, c| y.max(c.y))),
        }
    }
}

/// A list in paint order.
pub(crate) trait Items: Sync {
    fn len(&self) -> usize;
    fn get(&self, position: usize) -> Item<'_>;

    fn iter(&self) -> impl Iterator<Item = Item<'_>>
    where
        Self: Sized,
    {
        (0..self.len()).map(|position| self.get(position))
    }
}

impl<T: Batched> Items for &[T] {
    fn len(&self) -> usize {
        <[T]>::len(self)
    }

    #[inline]
    fn get(&self, position: usize) -> Item<'_> {
        self[position].item()
    }
}
