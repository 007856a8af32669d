//! A batch, beside a plain list of what it should hold.

use glam::DAffine2;
use palbatch::*;

use super::assets::{Assets, Uses};
use super::program::{BatchEdit, Placement};
use super::sprites::Twin;
use crate::reference::{Node, axes};

const UNTRANSFORMED: Placement =
    Placement { position: Vec2::ZERO, scale: Vec2::ONE, rotation: 0.0, opacity: 1.0 };

struct Entry {
    id: SpriteId,
    twin: Twin,
    /// Whether the batch has been drawn with it, and so keeps its sheet and palette.
    drawn: bool,
}

pub struct ListedBatch {
    batch: SpriteBatch,
    entries: Vec<Entry>,
}

impl ListedBatch {
    pub fn new(order: Order) -> Self {
        let mut batch = SpriteBatch::new();
        batch.order = order;
        Self { batch, entries: Vec::new() }
    }

    /// New sprites go around `place`. An edit of one sprite does nothing to an empty batch.
    pub fn edit(&mut self, edit: &BatchEdit, place: Vec2, assets: &Assets) {
        match *edit {
            BatchEdit::Add(ref specs) => {
                specs.iter().for_each(|spec| self.add(Twin::new(spec, place + spec.at, assets)));
            }
            BatchEdit::Replace(number, ref spec) => self.edit_one(number, |entry| {
                entry.twin = Twin::new(spec, place + spec.at, assets);
                entry.drawn = false;
            }),
            BatchEdit::Move(number, by) => {
                self.edit_one(number, |entry| entry.twin.sprite.position += by);
            }
            BatchEdit::ToggleVisible(number) => {
                self.edit_one(number, |entry| entry.twin.sprite.visible ^= true);
            }
            BatchEdit::MoveAll(by) => {
                self.batch.update(|sprite| sprite.position += by);
                self.entries.iter_mut().for_each(|entry| entry.twin.sprite.position += by);
            }
            BatchEdit::Remove(number) => {
                if let Some(index) = number.checked_rem(self.entries.len()) {
                    self.batch.remove(self.entries.remove(index).id).unwrap();
                }
            }
            BatchEdit::Clear => {
                self.batch.clear();
                self.entries.clear();
            }
            BatchEdit::SetOrder(order) => self.batch.order = order,
            BatchEdit::Copy => {
                let old = std::mem::replace(self, Self::new(self.batch.order));
                old.entries.into_iter().for_each(|entry| self.add(entry.twin));
            }
        }
    }

    /// Draws it with the engine, and returns what the reference needs to draw it too.
    pub fn draw(&mut self, frame: &mut Frame, placement: Option<Placement>) -> Node {
        let Placement { position, scale, rotation, opacity } = placement.unwrap_or(UNTRANSFORMED);
        self.batch.position = position;
        self.batch.scale = scale;
        self.batch.rotation = rotation;
        self.batch.opacity = opacity;
        frame.draw(&mut self.batch);
        self.entries.iter_mut().for_each(|entry| entry.drawn = true);
        let axes = axes(scale.as_dvec2(), rotation);
        let transform = DAffine2::from_mat2_translation(axes, position.as_dvec2());
        Node { transform, opacity: opacity.into(), order: self.batch.order }
    }

    pub fn twins(&self) -> impl Iterator<Item = &Twin> {
        self.entries.iter().map(|entry| &entry.twin)
    }

    /// What the engine must keep for it.
    pub fn held(&self) -> impl Iterator<Item = Uses> {
        self.entries.iter().filter(|entry| entry.drawn).map(|entry| entry.twin.uses)
    }

    pub fn remove_retired(&mut self, assets: &Assets) {
        for entry in self.entries.extract_if(.., |entry| assets.is_retired(entry.twin.uses)) {
            self.batch.remove(entry.id).unwrap();
        }
    }

    fn add(&mut self, twin: Twin) {
        let id = self.batch.add(twin.sprite);
        self.entries.push(Entry { id, twin, drawn: false });
    }

    fn edit_one(&mut self, number: usize, edit: impl FnOnce(&mut Entry)) {
        if let Some(index) = number.checked_rem(self.entries.len()) {
            let entry = &mut self.entries[index];
            edit(entry);
            self.batch[entry.id] = entry.twin.sprite;
        }
    }
}
