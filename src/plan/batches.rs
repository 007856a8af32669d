//! The renderer's side of each batch: its copies on the GPU, and the resources that it holds.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use slab::Slab;

use super::When;
use super::list::{Item, List};
use super::resident::Resident;
use super::selection::Life;
use super::store::VertexStore;
use crate::batch::{BatchContents, BatchLink};
use crate::resources::{Collector, ResourceTable, Usage};

/// A batch may be drawn in several ways in one frame, say on a minimap too, or edited between two
/// draws. Each way keeps a copy of its own, up to this many.
pub(super) const MOST_COPIES: usize = 4;
/// How many frames any copy but the first is kept without being drawn.
const FRAMES_TO_KEEP_COPY: u64 = 120;
/// A batch is streaming while it changes all over at least this often. A game that updates in fixed
/// steps does not do so in every frame.
const STREAMING_FRAMES: u64 = 8;
/// A long batch is looked through at most this often, to see if it has let go of an orphan.
const FRAMES_BETWEEN_RECOUNTS: u64 = 64;
const MOST_TO_RECOUNT_AT_ONCE: usize = 1024;

pub(super) struct KnownBatch {
    pub copies: Vec<Resident>,
    /// All that it uses, and perhaps some that it used before.
    pub usage: Usage,
    link: Arc<BatchLink>,
    /// The numbers of the last two frames in which it changed all over, the later one first.
    rewritten_in: [Option<u64>; 2],
    edited_since_recount: bool,
    recounted_in: u64,
}

impl KnownBatch {
    pub fn life(&self, frame: u64) -> Life {
        match self.rewritten_in {
            [Some(last), Some(before)] if (frame - last).max(last - before) <= STREAMING_FRAMES => {
                Life::Streaming
            }
            _ => Life::Resting,
        }
    }

    /// Notes all that the batch uses now. Drawing it does so too.
    pub fn recount(&mut self, items: List, table: &ResourceTable, frame: u64) {
        if !std::mem::take(&mut self.edited_since_recount) {
            return;
        }
        self.recounted_in = frame;
        self.usage.clear();
        self.usage.fit(table);
        for position in 0..items.len() {
            match items.item(items.entry(position)) {
                Item::Sprite(sprite) => self.usage.note(sprite.frame, sprite.coloring, table),
                Item::Quad(quad) => self.usage.note(quad.frame, quad.coloring, table),
                Item::Hole => {}
            }
        }
    }

    fn is_dropped(&self) -> bool {
        Arc::strong_count(&self.link) == 1
    }
}

pub(super) struct Batches {
    renderer: u32,
    known: Slab<KnownBatch>,
}

impl Batches {
    pub fn new(renderer: u32) -> Self {
        Self { renderer, known: Slab::new() }
    }

    /// Finds a batch, or gets to know it, and takes over its list of edits.
    pub fn catch_up(
        &mut self,
        batch: &mut BatchContents,
        partial_uploads: When,
        table: &ResourceTable,
        collector: &Collector,
    ) -> &mut KnownBatch {
        let own_link = batch.link.as_ref().filter(|link| link.renderer == self.renderer);
        let key = own_link.map(|link| link.key).unwrap_or_else(|| self.add(batch));
        let (known, frame) = (&mut self.known[key], collector.frame);
        let items = List::whole(batch.sprites, batch.quads);
        if known.link.emptied.swap(false, Relaxed) {
            known.usage.clear();
        }
        known.usage.fit(table);

        let edits = &mut *batch.edits;
        if !edits.is_empty() {
            let many = edits.marked().len() > 64 + items.len() / 4;
            edits.all |= !partial_uploads.applies(!many);
            if edits.all {
                known.rewritten_in = [Some(frame), known.rewritten_in[0]];
            }
            known.copies.iter_mut().for_each(|copy| copy.edits.include(edits));
            known.edited_since_recount = true;
            edits.clear();
        }
        let is_due = items.len() <= MOST_TO_RECOUNT_AT_ONCE
            || frame >= known.recounted_in + FRAMES_BETWEEN_RECOUNTS;
        if known.edited_since_recount && is_due && known.usage.intersects(&collector.orphans) {
            known.recount(items, table, frame);
        }
        known
    }

    pub fn add_held(&self, held: &mut Usage) {
        for (_, known) in &self.known {
            if !known.is_dropped() && !known.link.emptied.load(Relaxed) {
                held.include(&known.usage);
            }
        }
    }

    /// Releases the buffers of dropped batches, and of copies that are no longer drawn.
    pub fn end_frame(&mut self, frame: u64, store: &mut dyn VertexStore) {
        self.known.retain(|_, known| {
            let kept = usize::from(!known.is_dropped()).min(known.copies.len());
            let is_idle =
                |copy: &mut Resident| kept == 0 || frame > copy.last_used + FRAMES_TO_KEEP_COPY;
            if known.copies.len() > kept {
                known
                    .copies
                    .extract_if(kept.., is_idle)
                    .for_each(|mut copy| copy.arena.release(store));
            }
            !known.copies.is_empty() || !known.is_dropped()
        });
    }

    fn add(&mut self, batch: &mut BatchContents) -> usize {
        let key = self.known.vacant_key();
        let link =
            Arc::new(BatchLink { renderer: self.renderer, key, emptied: AtomicBool::new(false) });
        *batch.link = Some(link.clone());
        batch.edits.all = true;
        self.known.insert(KnownBatch {
            copies: Vec::new(),
            usage: Usage::default(),
            link,
            rewritten_in: [None; 2],
            edited_since_recount: false,
            recounted_in: 0,
        })
    }
}
