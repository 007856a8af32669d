//! Keeps a vertex buffer in step with a list of sprites, uploading as little as it can.

use std::ops::Range;

use super::Context;
use super::buffer::VertexBuffer;
use super::upload::Uploader;
use crate::batch::{BLOCK, Catalog, Changes, Format, Items, Run, Summary};
use crate::batch::{pack, split_into_runs, survey};

#[derive(Default)]
pub(crate) struct Stream {
    pub(super) stored: Option<Stored>,
    blocks: Vec<Summary>,
    pub summary: Summary,
    pub runs: Vec<Run>,
    /// How many of the list's sprites were left out, as they cannot be seen.
    pub culled: usize,
    /// The format that the last update would have liked, which the next full one starts with.
    best_format: Option<Format>,
}

pub(super) struct Stored {
    pub buffer: VertexBuffer,
    pub format: Format,
    pub len: usize,
}

impl Stored {
    fn capacity(&self) -> usize {
        self.buffer.words() / self.format.words()
    }

    /// Where sprites are in the buffer. Reversed data hangs from its end, so that adding a
    /// sprite moves no other.
    pub fn slots(&self, positions: Range<usize>) -> Range<usize> {
        let end = self.capacity();
        if self.format.reversed { end - positions.end..end - positions.start } else { positions }
    }

    fn words(&self, positions: Range<usize>) -> Range<usize> {
        let slots = self.slots(positions);
        slots.start * self.format.words()..slots.end * self.format.words()
    }
}

/// One update's inputs.
pub(super) struct Update<'a, I> {
    pub ctx: &'a Context,
    pub uploader: &'a mut Uploader,
    pub catalog: &'a Catalog,
    pub items: &'a I,
}

impl Stream {
    /// The format depends on what the items contain, which packing finds out. So this packs as it
    /// did last time, and only packs again if `choose` then wants something else.
    pub(super) fn update<I: Items>(
        &mut self,
        mut update: Update<I>,
        changed: &Changes,
        choose: impl Fn(&Summary, Option<Format>) -> Format,
    ) {
        if update.items.len() == 0 {
            self.summary = Summary::default();
            return self.runs.clear();
        }
        let mut format = match &self.stored {
            Some(stored) => stored.format,
            None => choose(&survey(update.items, update.catalog), None),
        };
        if !changed.is_empty() || self.stored.is_none() {
            self.blocks.resize(update.items.len().div_ceil(BLOCK), Summary::default());
            if !self.patch(&mut update, changed) {
                format = self.best_format.unwrap_or(format);
                self.rewrite(&mut update, format);
            }
            split_into_runs(update.items, &self.summary, update.catalog, &mut self.runs);
        }
        let best = choose(&self.summary, Some(format));
        if !format.serves(best) {
            self.rewrite(&mut update, best);
        }
        self.best_format = Some(best);
    }

    pub fn delete(self, ctx: &Context) {
        if let Some(stored) = self.stored {
            stored.buffer.delete(ctx);
        }
    }

    /// Uploads just the changed blocks, unless it is better to write them all.
    fn patch<I: Items>(&mut self, update: &mut Update<I>, changed: &Changes) -> bool {
        let len = update.items.len();
        let Some(stored) = &mut self.stored else { return false };
        if changed.all
            || len > stored.capacity()
            || changed.marked().count() > self.blocks.len() / 2
        {
            return false;
        }
        stored.len = len;
        let mut total = Some(self.summary);
        for Range { start: first, end } in super::spans(changed.marked()) {
            let words = stored.words(first * BLOCK..len.min(end * BLOCK));
            let blocks = &mut self.blocks[first..end];
            let old = Summary::total(blocks);
            update.uploader.write(update.ctx, &stored.buffer, words, |out| {
                let new = pack(update.items, update.catalog, stored.format, first, out, blocks);
                total = total.and_then(|total| total.replacing(&old, &new));
            });
        }
        self.summary = total.unwrap_or_else(|| Summary::total(&self.blocks));
        true
    }

    fn rewrite<I: Items>(&mut self, update: &mut Update<I>, format: Format) {
        let len = update.items.len();
        let needed = len * format.words();
        // The buffer has room to spare and never shrinks, so a swinging count reallocates nothing.
        let buffer = match self.stored.take().map(|stored| stored.buffer) {
            Some(buffer) if buffer.words() >= needed => buffer,
            outgrown => {
                let spare = outgrown.as_ref().map_or(needed / 8, |_| needed / 2);
                if let Some(buffer) = outgrown {
                    buffer.delete(update.ctx);
                }
                update.uploader.allocations += 1;
                VertexBuffer::new(update.ctx, (needed + spare).max(4096))
            }
        };
        let stored = self.stored.insert(Stored { buffer, format, len });
        update.uploader.write(update.ctx, &stored.buffer, stored.words(0..len), |out| {
            self.summary = pack(update.items, update.catalog, format, 0, out, &mut self.blocks);
        });
    }
}
