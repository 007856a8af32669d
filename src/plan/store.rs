//! Where vertex data goes.

use std::ops::Range;

use super::format::Format;

const LEAST_BUFFER_WORDS: usize = 256;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct BufferId(pub usize);

/// Vertex buffers, measured in 4-byte words. The executor lends the GPU's, so that records are
/// packed straight into memory that the driver has mapped. Tests lend plain vectors.
pub(crate) trait VertexStore {
    fn allocate(&mut self, words: usize) -> BufferId;
    /// The buffer lasts until the frame ends, since a waiting draw may read it.
    fn release(&mut self, buffer: BufferId);
    /// Sets `words` to what `fill` writes, which must be every word that it is given.
    fn write(&mut self, buffer: BufferId, words: Range<usize>, fill: &mut dyn FnMut(&mut [u32]));
}

/// A buffer that is filled from its start. A batch has one of its own, and all other lists take
/// turns in one that they share, so memory follows the largest frame and not the number of draws.
#[derive(Default)]
pub(super) struct Arena {
    pub buffer: BufferId,
    words: usize,
    /// Where the next list starts.
    pub used: usize,
}

impl Arena {
    pub fn words(&self) -> usize {
        self.words
    }

    /// Returns how many words are free from [`used`](Self::used) on, which is at least `needed`.
    /// A buffer has room to spare, so a swinging count reallocates nothing.
    pub fn make_room(&mut self, needed: usize, store: &mut dyn VertexStore) -> usize {
        let total = self.used + needed + Format::SLACK_WORDS;
        if total > self.words {
            let spare = if self.words == 0 { total / 8 } else { total / 2 };
            // What is in use stays in the old buffer, but the next frame will want it all in one.
            self.release(store);
            self.words = (total + spare).max(LEAST_BUFFER_WORDS);
            self.buffer = store.allocate(self.words);
        }
        self.words - Format::SLACK_WORDS - self.used
    }

    pub fn release(&mut self, store: &mut dyn VertexStore) {
        if self.words > 0 {
            store.release(self.buffer);
        }
        *self = Self::default();
    }
}
