//! Edits that visit every sprite of a batch.

use slotmap::{DefaultKey, Key};

use super::{Batch, Batched, parallel};

impl<T: Batched, D> Batch<T, D> {
    /// All the sprites to edit, in the order of adding. All are uploaded again.
    pub fn iter_mut(&mut self) -> std::slice::IterMut<'_, T> {
        if self.holes() > 0 {
            self.close_holes();
        }
        self.edits.all = true;
        self.items.iter_mut()
    }

    /// Edits every sprite, on all cores when there are many.
    pub fn update(&mut self, edit: impl Fn(&mut T) + Sync) {
        // A vector of nothing allocates nothing.
        self.update_with(&mut vec![(); self.len()], |sprite, ()| edit(sprite));
    }

    /// Like [`update`](Self::update), with the data that each sprite was
    /// [added with](Self::add_with).
    pub fn update_each(&mut self, edit: impl Fn(&mut T, &mut D) + Sync)
    where
        D: Send,
    {
        self.edits.all = true;
        // A hole has no data, so the two lists line up as they are.
        edit_pairs(&mut self.items, &self.keys, 0, &mut self.data, &|sprite, data| {
            if let Some(data) = data {
                edit(sprite, data);
            }
        });
    }

    /// Like [`update`](Self::update), pairing sprites in the order of adding with a list of your
    /// own, such as velocities. If the lengths differ, it stops at the end of the shorter, and the
    /// renderer prints a warning. [`update_each`](Self::update_each) cannot get out of step.
    pub fn update_with<E: Send>(&mut self, data: &mut [E], edit: impl Fn(&mut T, &mut E) + Sync) {
        self.edits.all = true;
        self.unequal_data |= data.len() != self.len();
        let holes = self.holes();
        edit_pairs(&mut self.items, &self.keys, holes, data, &edit);
    }

    /// Edits each sprite in the order of adding, and removes those for which `keep` is false.
    pub fn retain(&mut self, mut keep: impl FnMut(&mut T) -> bool) {
        self.retain_each(|sprite, _| keep(sprite));
    }

    /// Like [`retain`](Self::retain), with the data that each sprite was
    /// [added with](Self::add_with).
    pub fn retain_each(&mut self, mut keep: impl FnMut(&mut T, &mut D) -> bool) {
        let mut kept = 0;
        for index in 0..self.items.len() {
            let key = self.keys[index];
            let Some(data) = &mut self.data[index] else { continue };
            if !keep(&mut self.items[index], data) {
                self.indices.remove(key);
                continue;
            }
            if kept != index {
                self.items[kept] = self.items[index];
                self.keys[kept] = key;
                self.data[kept] = self.data[index].take();
                self.indices[key] = kept as u32;
            }
            kept += 1;
        }
        self.items.truncate(kept);
        self.keys.truncate(kept);
        self.data.truncate(kept);
        self.edits.all = true;
        if kept == 0 {
            self.note_emptied();
        }
    }

    /// Like [`retain`](Self::retain), pairing sprites with a list of your own, which loses the same
    /// entries. If the lengths differ, whatever has no partner stays, and the renderer prints a
    /// warning.
    pub fn retain_with<E>(
        &mut self,
        data: &mut Vec<E>,
        mut keep: impl FnMut(&mut T, &mut E) -> bool,
    ) {
        self.unequal_data |= data.len() != self.len();
        let (mut seen, mut kept) = (0, 0);
        self.retain(|sprite| {
            let Some(own) = data.get_mut(seen) else { return true };
            let stays = keep(sprite, own);
            data.swap(kept, seen);
            seen += 1;
            kept += usize::from(stays);
            stays
        });
        data.drain(kept..seen);
    }
}

/// Pairs items with `data`, stepping over the `holes` among them, since closing those in every
/// frame would take longer.
fn edit_pairs<T: Send, D: Send>(
    items: &mut [T],
    keys: &[DefaultKey],
    holes: usize,
    data: &mut [D],
    edit: &(impl Fn(&mut T, &mut D) + Sync),
) {
    let (len, mut rest) = (parallel::part_len(items.len()), data);
    let parts = items.chunks_mut(len).zip(keys.chunks(len)).map(|(items, keys)| {
        let live =
            if holes == 0 { keys.len() } else { keys.iter().filter(|key| !key.is_null()).count() };
        (items, keys, rest.split_off_mut(..live.min(rest.len())).unwrap_or_default())
    });
    parallel::for_each(parts, |(items, keys, data)| {
        if holes == 0 {
            items.iter_mut().zip(data).for_each(|(item, data)| edit(item, data));
        } else {
            let live = items.iter_mut().zip(keys).filter(|(_, key)| !key.is_null());
            live.zip(data).for_each(|((item, _), data)| edit(item, data));
        }
    });
}
