use std::ops::{Index, IndexMut};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use glam::{Affine2, Vec2};
use slotmap::{DefaultKey, Key, SlotMap};

use super::order::{PaintOrder, Sorted};
use super::{Batched, Changes, Lease, Order, Quad, Sprite, cores};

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
/// Only what changed is uploaded, so an untouched batch costs no CPU time at any size.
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
#[derive(Debug)]
pub struct Batch<T> {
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
    items: Vec<T>,
    /// Each item's key, or null for a hole.
    keys: Vec<DefaultKey>,
    indices: SlotMap<DefaultKey, u32>,
    serial: u32,
    edits: Changes,
    paint_order: PaintOrder,
    /// Its vertex buffer, in the renderer that last drew it.
    pub(crate) stream: Option<Lease<usize>>,
}

impl<T: Batched> Batch<T> {
    /// The most sprites in one batch: as many as a float can number.
    pub const MAX_LEN: usize = 1 << 24;

    /// An empty batch at the origin.
    pub fn new() -> Self {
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
            indices: SlotMap::new(),
            serial: SERIALS.fetch_add(1, Relaxed),
            edits: Changes::ALL,
            paint_order: PaintOrder::default(),
            stream: None,
        }
    }

    /// How many sprites it holds, hidden ones too.
    pub fn len(&self) -> usize {
        self.indices.len()
    }

    /// Whether it holds none.
    pub fn is_empty(&self) -> bool {
        self.indices.is_empty()
    }

    /// Adds a sprite on top of the others, in constant time on average. A batch that holds
    /// [`MAX_LEN`](Self::MAX_LEN) refuses it, and the id then finds nothing.
    #[inline]
    pub fn add(&mut self, sprite: T) -> SpriteId {
        if self.len() == Self::MAX_LEN {
            return SpriteId { batch: self.serial, key: DefaultKey::null() };
        }
        let index = self.items.len();
        let key = self.indices.insert(index as u32);
        self.items.push(sprite);
        self.keys.push(key);
        self.edits.mark(index);
        SpriteId { batch: self.serial, key }
    }

    /// Takes a sprite out, in constant time on average. The others keep their order.
    #[inline]
    pub fn remove(&mut self, id: SpriteId) -> Option<T> {
        let index = self.index_of(id)?;
        let sprite = self.items[index];
        self.items[index].hide();
        self.keys[index] = DefaultKey::null();
        self.indices.remove(id.key);
        self.edits.mark(index);
        if self.items.len() > self.len() + self.len() / 3 {
            self.close_holes();
        }
        Some(sprite)
    }

    /// Edits each sprite in the order of adding, and removes those for which `keep` is false.
    pub fn retain(&mut self, mut keep: impl FnMut(&mut T) -> bool) {
        let mut kept = 0;
        for index in 0..self.items.len() {
            let key = self.keys[index];
            if key.is_null() {
                continue;
            }
            if !keep(&mut self.items[index]) {
                self.indices.remove(key);
                continue;
            }
            if kept != index {
                (self.items[kept], self.keys[kept]) = (self.items[index], key);
                self.indices[key] = kept as u32;
            }
            kept += 1;
        }
        self.items.truncate(kept);
        self.keys.truncate(kept);
        self.edits.all = true;
    }

    /// Like [`retain`](Self::retain), pairing sprites with your own `data`, which loses the same
    /// entries. Whatever has no partner stays.
    pub fn retain_with<D>(
        &mut self,
        data: &mut Vec<D>,
        mut keep: impl FnMut(&mut T, &mut D) -> bool,
    ) {
        let (mut seen, mut kept) = (0, 0);
        self.retain(|sprite| {
            let Some(own) = data.get_mut(seen) else { return true };
            let stays = keep(sprite, own);
            data.swap(kept, seen);
            (seen, kept) = (seen + 1, kept + usize::from(stays));
            stays
        });
        data.drain(kept..seen);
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

    /// The sprites with their ids, in the order of adding.
    pub fn iter(&self) -> impl Iterator<Item = (SpriteId, &T)> {
        let entries = self.keys.iter().zip(&self.items).filter(|(key, _)| !key.is_null());
        entries.map(|(&key, sprite)| (SpriteId { batch: self.serial, key }, sprite))
    }

    /// All the sprites to edit, in the order of adding. All are uploaded again.
    pub fn iter_mut(&mut self) -> std::slice::IterMut<'_, T> {
        if self.items.len() > self.len() {
            self.close_holes();
        }
        self.touch();
        self.items.iter_mut()
    }

    /// Edits every sprite, on all cores when there are many.
    pub fn update(&mut self, edit: impl Fn(&mut T) + Sync) {
        // A vector of nothing allocates nothing.
        self.update_with(&mut vec![(); self.len()], |sprite, ()| edit(sprite));
    }

    /// Like [`update`](Self::update), pairing sprites in the order of adding with your own
    /// `data`, such as velocities. It stops at the end of the shorter.
    pub fn update_with<D: Send>(&mut self, data: &mut [D], edit: impl Fn(&mut T, &mut D) + Sync) {
        self.touch();
        let holes = self.items.len() - self.len();
        edit_pairs((&mut self.items, &self.keys, holes), data, &edit);
    }

    /// Makes all of it count as changed.
    pub(crate) fn touch(&mut self) {
        self.edits.all = true;
    }

    /// Brings the paint order up to date, and returns the items, their sorted form if the order
    /// asks for one, and the blocks that changed since the last call.
    pub(crate) fn prepare(&mut self) -> (&[T], Option<Sorted<'_, T>>, &Changes) {
        self.paint_order.update(&self.items, self.order, &mut self.edits);
        (&self.items, self.paint_order.sorted(&self.items), self.paint_order.changed_blocks())
    }

    pub(crate) fn transform(&self) -> Affine2 {
        Affine2::from_scale_angle_translation(self.scale, self.rotation, self.position)
    }

    #[inline]
    fn index_of(&self, id: SpriteId) -> Option<usize> {
        self.indices.get(id.key).filter(|_| id.batch == self.serial).map(|&index| index as usize)
    }

    fn close_holes(&mut self) {
        self.retain(|_| true);
    }
}

/// Steps over the `holes`, since closing them in every frame would take longer.
fn edit_pairs<T: Send, D: Send>(
    (items, keys, holes): (&mut [T], &[DefaultKey], usize),
    data: &mut [D],
    edit: &(impl Fn(&mut T, &mut D) + Sync),
) {
    if cores::worth_sharing(items.len()) {
        let middle = items.len() / 2;
        let (items, keys) = (items.split_at_mut(middle), keys.split_at(middle));
        let early = if holes == 0 { 0 } else { keys.0.iter().filter(|key| key.is_null()).count() };
        let data = data.split_at_mut(data.len().min(middle - early));
        cores::both(
            || edit_pairs((items.0, keys.0, early), data.0, edit),
            || edit_pairs((items.1, keys.1, holes - early), data.1, edit),
        );
    } else if holes == 0 {
        items.iter_mut().zip(data).for_each(|(item, data)| edit(item, data));
    } else {
        let live = items.iter_mut().zip(keys).filter(|(_, key)| !key.is_null());
        live.zip(data).for_each(|((item, _), data)| edit(item, data));
    }
}

impl<T: Batched> Default for Batch<T> {
    fn default() -> Self {
        Self::new()
    }
}

const STALE_ID: &str = "the sprite was removed, or its id belongs to another batch";

/// Panics on a stale id; [`Batch::get`] does not.
impl<T: Batched> Index<SpriteId> for Batch<T> {
    type Output = T;

    fn index(&self, id: SpriteId) -> &T {
        self.get(id).expect(STALE_ID)
    }
}

/// Panics on a stale id; [`Batch::get_mut`] does not.
impl<T: Batched> IndexMut<SpriteId> for Batch<T> {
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
