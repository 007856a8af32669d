//! One list's vertex data: where it is, what it holds, and how it is kept up to date.
//!
//! ```text
//! no depth   | first .. last | room to grow                  |
//! depth      | room to grow  | last .. first | blended half  | room to grow |
//!                                            ^ middle
//! ```
//!
//! Both halves grow away from the middle, so adding an item moves no other.

use std::ops::Range;

use super::context::DrawContext;
use super::format::{Depth, Format};
use super::list::List;
use super::pack::{BLOCK, Block, Half, Packer, blended_slots, first_bits};
use super::store::{Arena, BufferId, VertexStore};
use super::summary::{Pages, Summary};
use crate::batch::{Changes, spans};

/// The slots of one draw call.
#[derive(Clone, Debug)]
pub(super) struct Run {
    pub slots: Range<usize>,
    pub pages: Pages,
}

#[derive(Default)]
pub(super) struct Vertices {
    pub buffer: BufferId,
    /// The word at which slot 0 starts.
    pub start: usize,
    pub format: Format,
    pub summary: Summary,
    /// One, unless the list uses more pages than a draw can sample.
    pub runs: Vec<Run>,
    pub blocks: Vec<Block>,
    pub len: usize,
    /// How many entries there is room for.
    capacity: usize,
    /// If so there is room to grow, and every entry has a slot in the blended half.
    editable: bool,
}

impl Vertices {
    /// Packs the whole list at the free end of `arena`.
    ///
    /// The format depends on what the list holds, which packing finds out. So this starts from a
    /// `guess`, and packs again only if that was wrong.
    pub fn write(
        &mut self,
        (list, context): (List, &DrawContext),
        choose: &dyn Fn(&Summary, Depth) -> Format,
        guess: Format,
        editable: bool,
        (arena, store): (&mut Arena, &mut dyn VertexStore),
    ) {
        (self.len, self.editable, self.format) = (list.len(), editable, guess);
        self.blocks.resize(self.len.div_ceil(BLOCK), Block::default());
        let all = 0..self.blocks.len();
        self.make_room(arena, store);
        self.summary = self.write_half(Half::Main, all.clone(), (list, context), store);
        let best = choose(&self.summary, guess.depth);
        if !guess.serves(best) {
            self.format = best;
            self.make_room(arena, store);
            self.write_half(Half::Main, all.clone(), (list, context), store);
        }
        self.write_half(Half::Blended, all, (list, context), store);
        self.split_into_runs(list, context);
    }

    /// Whether [`patch`](Self::patch) can make it hold a list of `len` entries.
    pub fn can_patch(&self, len: usize) -> bool {
        (self.editable || self.format.depth != Depth::TwoWay) && len <= self.capacity
    }

    /// Packs just the `changed` blocks, in the format that the rest have.
    pub fn patch(
        &mut self,
        (list, context): (List, &DrawContext),
        changed: &mut Changes,
        store: &mut dyn VertexStore,
    ) {
        self.len = list.len();
        self.blocks.resize(self.len.div_ceil(BLOCK), Block::default());
        let mut total = Some(self.summary);
        changed.sort();
        for blocks in spans(changed.marked()) {
            let old = Block::total(&self.blocks[blocks.clone()]);
            let new = self.write_half(Half::Main, blocks.clone(), (list, context), store);
            self.write_half(Half::Blended, blocks, (list, context), store);
            total = total.and_then(|total| total.replacing(&old, &new));
        }
        self.summary = total.unwrap_or_else(|| Block::total(&self.blocks));
        self.split_into_runs(list, context);
    }

    /// The word after the last that it uses.
    pub fn end(&self) -> usize {
        self.start + self.runs.last().map_or(0, |run| run.slots.end) * self.format.slot_words()
    }

    fn make_room(&mut self, arena: &mut Arena, store: &mut dyn VertexStore) {
        let halves = if self.format.depth == Depth::TwoWay { 2 } else { 1 };
        let entry_words = halves * self.format.slot_words();
        let room = arena.make_room(self.len * entry_words, store);
        self.capacity = if self.editable { room / entry_words } else { self.len };
        (self.buffer, self.start) = (arena.buffer, arena.used);
    }

    fn write_half(
        &mut self,
        half: Half,
        blocks: Range<usize>,
        (list, context): (List, &DrawContext),
        store: &mut dyn VertexStore,
    ) -> Summary {
        let entries = blocks.start * BLOCK..self.len.min(blocks.end * BLOCK);
        let (first, blocks) = (blocks.start, &mut self.blocks[blocks]);
        let middle = self.capacity;
        let slots = match (half, self.format.depth) {
            (Half::Main, Depth::Off) => entries,
            (Half::Main, _) => middle - entries.end..middle - entries.start,
            (Half::Blended, Depth::TwoWay) if self.editable => {
                for (block, start) in blocks.iter_mut().zip(entries.clone().step_by(BLOCK)) {
                    block.blended = first_bits(entries.end - start);
                }
                middle + entries.start..middle + entries.end
            }
            (Half::Blended, Depth::TwoWay) => middle..middle + blended_slots(blocks),
            (Half::Blended, _) => 0..0,
        };
        let mut summary = Summary::default();
        if !slots.is_empty() {
            let word = |slot| self.start + slot * self.format.slot_words();
            let packer = Packer::new(list, context, self.format, half);
            let mut fill = |out: &mut [u32]| summary = packer.pack(first, blocks, out);
            store.write(self.buffer, word(slots.start)..word(slots.end), &mut fill);
        }
        summary
    }

    fn split_into_runs(&mut self, list: List, context: &DrawContext) {
        self.runs.clear();
        let (len, middle) = (self.len, self.capacity);
        let slots = match self.format.depth {
            Depth::Off if self.summary.pages.overflowed() => {
                return self.split_by_pages(list, context);
            }
            Depth::Off => 0..len,
            Depth::Opaque => middle - len..middle,
            Depth::TwoWay if self.editable => middle - len..middle + len,
            Depth::TwoWay => middle - len..middle + blended_slots(&self.blocks),
        };
        self.runs.push(Run { slots, pages: self.summary.pages });
    }

    fn split_by_pages(&mut self, list: List, context: &DrawContext) {
        let packer = Packer::new(list, context, self.format, Half::Main);
        let (mut start, mut pages) = (0, Pages::default());
        for (block, first) in self.blocks.iter().zip((0..).step_by(BLOCK)) {
            let together = pages.union(block.summary.pages);
            if !together.overflowed() {
                pages = together;
                continue;
            }
            for position in first..self.len.min(first + BLOCK) {
                let own = packer.survey(std::iter::once(list.entry(position))).pages;
                let together = pages.union(own);
                if together.overflowed() {
                    self.runs.push(Run { slots: start..position, pages });
                    start = position;
                }
                pages = if together.overflowed() { own } else { together };
            }
        }
        self.runs.push(Run { slots: start..self.len, pages });
    }
}
