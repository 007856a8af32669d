//! The batch node: sprites that last from frame to frame.

use std::ops::{Index, IndexMut};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};

use glam::{DAffine2, Vec2};
use slotmap::{DefaultKey, Key, SlotMap};

use super::{Batched, Changes, Order, Quad, Sprite};

/// A batch of [`Sprite`]s. Its methods are on [`Batch`].
pub type SpriteBatch = Batch<Sprite>;
/// A batch of [`Quad`]s. Its methods are on [`Batch`].
pub type QuadBatch = Batch<Quad>;

/// Names one sprite or quad in one [`Batch`], through any removals and sorting.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SpriteId {
    batch: u32,
    key: DefaultKey,
}

/// A node that keeps its sprites in one vertex buffer and draws them all with one call.
///
/// Only what changed is uploaded, and what is far out of view is neither sorted nor drawn.
///
/// ```
/// # use palbatch::*;
/// # fn play(frame: &mut Frame, soldier: &Sheet) {
/// let mut army = SpriteBatch::new();
/// let captain = army.add(soldier.sprite(0).at(10.0, 20.0));
/// army[captain].flip_x = true;
/// army.update(|sprite| sprite.position.x += 1.0);
/// frame.draw(&mut army);
/// # }
/// ```
///
/// `D` is data of your own that stays with each sprite; see [`with_data`](Self::with_data).
#[derive(Debug)]
pub struct Batch<T, D = ()> {
    /// Where the batch's origin is.
    pub position: Vec2,
    /// Scales the whole batch about its origin.
    pub scale: Vec2,
    /// Turns the whole batch about its origin, in radians clockwise.
    pub rotation: f32,
    /// Multiplies each sprite's opacity, from 0 to 1.
    pub opacity: f32,
    /// A hidden batch draws nothing.
    pub visible: bool,
    /// The order of painting.
    pub order: Order,
    /// In the order of adding. A removal leaves a hidden hole, so that nothing else moves.
    pub(super) items: Vec<T>,
    /// Each item's key, or null for a hole.
    pub(super) keys: Vec<DefaultKey>,
    /// Each item's data, or None for a hole.
    pub(super) data: Vec<Option<D>>,
    pub(super) indices: SlotMap<DefaultKey, u32>,
    serial: u32,
    /// The items that were edited since it was last drawn.
    pub(super) edits: Changes,
    /// Set when it is paired with data of another length, until the renderer has said so.
    pub(super) unequal_data: bool,
    link: Option<Arc<BatchLink>>,
}

/// What a batch shares with the renderer that last drew it. When only the renderer's reference is
/// left, the batch is gone.
#[derive(Debug)]
pub(crate) struct BatchLink {
    pub renderer: u32,
    /// Where that renderer keeps the batch's vertex buffers.
    pub key: usize,
    /// Set when the batch is emptied, since it then holds no sheet or palette.
    pub emptied: AtomicBool,
}

/// The parts of a batch that the renderer draws it from.
pub(crate) struct BatchContents<'a> {
    /// One of these two is empty.
    pub sprites: &'a [Sprite],
    pub quads: &'a [Quad],
    pub order: Order,
    pub edits: &'a mut Changes,
    pub link: &'a mut Option<Arc<BatchLink>>,
}

impl<T: Batched> Batch<T> {
    /// The most sprites in one batch: as many as a float can number.
    pub const MAX_LEN: usize = 1 << 24;

    /// An empty batch at the origin.
    pub fn new() -> Self {
        Self::with_data()
    }

    /// Adds a sprite on top of the others, in constant time on average. A batch that holds
    /// [`MAX_LEN`](Self::MAX_LEN) refuses it, and the id then finds nothing.
    #[inline]
    pub fn add(&mut self, sprite: T) -> SpriteId {
        self.add_with(sprite, ())
    }
}

impl<T: Batched, D> Batch<T, D> {
    /// An empty batch that keeps data of your own with each sprite, through any removals.
    ///
    /// ```
    /// # use palbatch::*;
    /// let mut sparks = Batch::<Sprite, Vec2>::with_data();
    /// let first = sparks.add_with(Sprite::rect(0.0, 0.0, 2.0, 2.0), Vec2::X);
    /// let second = sparks.add_with(Sprite::rect(0.0, 0.0, 2.0, 2.0), Vec2::Y);
    /// sparks.remove(first);
    /// sparks.update_each(|spark, velocity| spark.position += *velocity);
    /// assert_eq!(sparks[second].position, Vec2::Y);
    /// ```
    pub fn with_data() -> Self {
        static SERIALS: AtomicU32 = AtomicU32::new(0);
        Self {
            position: Vec2::ZERO,
            scale: Vec2::ONE,
            rotation: 0.0,
            opacity: 1.0,
            visible: true,
            order: Order::Added,
            items: Vec::new(),
            keys: Vec::new(),
            data: Vec::new(),
            indices: SlotMap::new(),
            serial: SERIALS.fetch_add(1, Relaxed),
            edits: Changes::ALL,
            unequal_data: false,
            link: None,
        }
    }

    /// How many sprites it holds, hidden ones too.
    pub fn len(&self) -> usize {
        self.indices.len()
    }

    /// Whether it holds no sprites.
    pub fn is_empty(&self) -> bool {
        self.indices.is_empty()
    }

    /// Like [`add`](Batch::add), with the data that belongs to the sprite.
    #[inline]
    pub fn add_with(&mut self, sprite: T, data: D) -> SpriteId {
        if self.len() == SpriteBatch::MAX_LEN {
            return SpriteId { batch: self.serial, key: DefaultKey::null() };
        }
        let index = self.items.len();
        let key = self.indices.insert(index as u32);
        self.items.push(sprite);
        self.keys.push(key);
        self.data.push(Some(data));
        self.edits.mark(index);
        SpriteId { batch: self.serial, key }
    }

    /// Takes a sprite out and drops its data, in constant time on average. The others keep their
    /// order.
    #[inline]
    pub fn remove(&mut self, id: SpriteId) -> Option<T> {
        let index = self.index_of(id)?;
        let sprite = self.items[index];
        self.items[index].hide();
        self.keys[index] = DefaultKey::null();
        self.data[index] = None;
        self.indices.remove(id.key);
        self.edits.mark(index);
        if self.holes() > self.len() / 3 {
            self.close_holes();
        }
        Some(sprite)
    }

    /// Removes every sprite, and keeps the memory for new ones.
    pub fn clear(&mut self) {
        self.retain(|_| false);
    }

    /// The sprite, unless it was removed or the id is another batch's.
    #[inline]
    pub fn get(&self, id: SpriteId) -> Option<&T> {
        Some(&self.items[self.index_of(id)?])
    }

    /// The sprite to edit, unless it was removed or the id is another batch's.
    #[inline]
    pub fn get_mut(&mut self, id: SpriteId) -> Option<&mut T> {
        let index = self.index_of(id)?;
        self.edits.mark(index);
        Some(&mut self.items[index])
    }

    /// The data that was added with a sprite.
    pub fn data(&self, id: SpriteId) -> Option<&D> {
        self.data[self.index_of(id)?].as_ref()
    }

    /// The data that was added with a sprite, to edit. That uploads nothing.
    pub fn data_mut(&mut self, id: SpriteId) -> Option<&mut D> {
        let index = self.index_of(id)?;
        self.data[index].as_mut()
    }

    /// The sprites with their ids, in the order of adding.
    pub fn iter(&self) -> impl Iterator<Item = (SpriteId, &T)> {
        let entries = self.keys.iter().zip(&self.items).filter(|(key, _)| !key.is_null());
        entries.map(|(&key, sprite)| (SpriteId { batch: self.serial, key }, sprite))
    }

    pub(crate) fn contents(&mut self) -> BatchContents<'_> {
        let (sprites, quads) = T::split(&self.items);
        let (edits, link) = (&mut self.edits, &mut self.link);
        BatchContents { sprites, quads, order: self.order, edits, link }
    }

    /// Whether it has been paired with data of another length since this was last asked.
    pub(crate) fn take_unequal_data(&mut self) -> bool {
        std::mem::take(&mut self.unequal_data)
    }

    pub(crate) fn transform(&self) -> DAffine2 {
        let (scale, position) = (self.scale.as_dvec2(), self.position.as_dvec2());
        DAffine2::from_scale_angle_translation(scale, self.rotation.into(), position)
    }

    pub(super) fn holes(&self) -> usize {
        self.items.len() - self.len()
    }

    pub(super) fn close_holes(&mut self) {
        self.retain(|_| true);
    }

    /// Lets the renderer free what only this batch held.
    pub(super) fn note_emptied(&self) {
        if let Some(link) = &self.link {
            link.emptied.store(true, Relaxed);
        }
    }

    #[inline]
    fn index_of(&self, id: SpriteId) -> Option<usize> {
        self.indices.get(id.key).filter(|_| id.batch == self.serial).map(|&index| index as usize)
    }
}

impl<T: Batched, D> Default for Batch<T, D> {
    fn default() -> Self {
        Self::with_data()
    }
}

const STALE_ID: &str = "the sprite was removed, or its id belongs to another batch";

/// Panics on a stale id; [`Batch::get`] does not.
impl<T: Batched, D> Index<SpriteId> for Batch<T, D> {
    type Output = T;

    fn index(&self, id: SpriteId) -> &T {
        self.get(id).expect(STALE_ID)
    }
}

/// Panics on a stale id; [`Batch::get_mut`] does not.
impl<T: Batched, D> IndexMut<SpriteId> for Batch<T, D> {
    fn index_mut(&mut self, id: SpriteId) -> &mut T {
        self.get_mut(id).expect(STALE_ID)
    }
}

impl<T: Batched> Extend<T> for Batch<T> {
    fn extend<I: IntoIterator<Item = T>>(&mut self, sprites: I) {
        for sprite in sprites {
            self.add(sprite);
        }
    }
}

impl<T: Batched> FromIterator<T> for Batch<T> {
    fn from_iter<I: IntoIterator<Item = T>>(sprites: I) -> Self {
        let mut batch = Self::new();
        batch.extend(sprites);
        batch
    }
}
