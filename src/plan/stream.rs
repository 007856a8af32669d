//! The lists that are drawn only once.

use super::context::DrawContext;
use super::list::List;
use super::packing::{History, Packing};
use super::selection::{Selector, UpdateRate};
use super::store::{Arena, VertexStore};
use crate::Order;

/// One unusual frame, such as one that bakes many targets, must not leave a large buffer for good.
const LARGEST_KEPT_WORDS: usize = 1 << 18;
const FRAMES_TO_KEEP_UNDERUSED: u32 = 240;

/// Packs lists that are drawn once, one after another into a buffer that each frame uses afresh.
#[derive(Default)]
pub(super) struct Stream {
    pub selector: Selector,
    packing: Packing,
    arena: Arena,
    /// A frame usually repeats the last, so its nth long list is like the last one's.
    histories: Vec<History>,
    long_lists: usize,
    /// For how many frames most of a large buffer has gone unused.
    frames_underused: u32,
}

impl Stream {
    pub fn pack(
        &mut self,
        list: (List, Order),
        context: &DrawContext,
        store: &mut dyn VertexStore,
    ) -> &Packing {
        let is_long = !list.0.is_short();
        let history = self.histories.get(self.long_lists).filter(|_| is_long);
        self.packing.history = history.copied().unwrap_or_default();
        self.packing.rebuild(
            list,
            context,
            UpdateRate::Streaming,
            &mut self.selector,
            (&mut self.arena, store),
        );
        self.arena.used = self.packing.vertices.end();
        if is_long {
            self.histories
                .resize(self.histories.len().max(self.long_lists + 1), History::default());
            self.histories[self.long_lists] = self.packing.history;
            self.long_lists += 1;
        }
        &self.packing
    }

    pub fn end_frame(&mut self, store: &mut dyn VertexStore) {
        let is_underused = self.arena.words() > LARGEST_KEPT_WORDS.max(4 * self.arena.used);
        self.frames_underused = if is_underused { self.frames_underused + 1 } else { 0 };
        if self.frames_underused > FRAMES_TO_KEEP_UNDERUSED {
            self.arena.release(store);
        }
        self.arena.used = 0;
        self.long_lists = 0;
    }
}
