//! The renderer's side of each batch: its copies on the GPU, and the resources that it holds.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use slab::Slab;

use super::When;
use super::copies::Copies;
use super::list::{Item, List};
use super::selection::UpdateRate;
use super::store::VertexStore;
use crate::batch::{BatchContents, BatchLink};
use crate::resources::{Collector, ResourceTable, Usage};

/// A batch is streaming while it changes all over at least this often. A game that updates in fixed
/// steps does not do so in every frame.
const STREAMING_FRAMES: u64 = 8;
/// A long batch is looked through at most this often, to see what it no longer uses.
const FRAMES_BETWEEN_RESCANS: u64 = 64;
const MOST_TO_RESCAN_AT_ONCE: usize = 1024;

pub(super) struct KnownBatch {
    pub copies: Copies,
    /// All that it uses, and perhaps some that it used before.
    pub usage: Usage,
    /// After a pass that skipped some items, all that existed then, since they might use any of it.
    pub unseen: Usage,
    link: Arc<BatchLink>,
    /// The numbers of the last two frames in which it changed all over, the later one first.
    rewritten_in: [Option<u64>; 2],
    pub edited_since_rescan: bool,
    rescanned_in: u64,
}

impl KnownBatch {
    pub fn rate(&self, frame: u64) -> UpdateRate {
        match self.rewritten_in {
            [Some(last), Some(before)] if (frame - last).max(last - before) <= STREAMING_FRAMES => {
                UpdateRate::Streaming
            }
            _ => UpdateRate::Resting,
        }
    }

    /// Notes all that the batch uses now. Drawing it does so too.
    pub fn rescan_usage(&mut self, items: List, table: &ResourceTable, frame: u64) {
        if !std::mem::take(&mut self.edited_since_rescan) {
            return;
        }
        self.rescanned_in = frame;
        self.usage.clear();
        self.unseen.clear();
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
    pub fn sync(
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
            known.unseen.clear();
        }
        known.usage.fit(table);

        let edits = &mut *batch.edits;
        if !edits.is_empty() {
            let many = edits.marked().len() > 64 + items.len() / 4;
            edits.all |= !partial_uploads.applies(!many);
            if edits.all {
                known.rewritten_in = [Some(frame), known.rewritten_in[0]];
            }
            known.copies.add_edits(edits);
            known.edited_since_rescan = true;
            edits.clear();
        }
        let is_due = items.len() <= MOST_TO_RESCAN_AT_ONCE
            || frame >= known.rescanned_in + FRAMES_BETWEEN_RESCANS;
        let holds_orphans =
            || [&known.usage, &known.unseen].iter().any(|own| own.intersects(&collector.orphans));
        // What it no longer uses would keep an orphan alive, or make drawing into a target flush.
        let matters = || {
            (collector.has_dropped() && holds_orphans()) || known.usage.intersects(&table.targets)
        };
        if known.edited_since_rescan && is_due && matters() {
            known.rescan_usage(items, table, frame);
        }
        known
    }

    pub fn add_held(&self, held: &mut Usage) {
        for (_, known) in &self.known {
            if !known.is_dropped() && !known.link.emptied.load(Relaxed) {
                held.include(&known.usage);
                held.include(&known.unseen);
            }
        }
    }

    /// Releases the buffers of dropped batches, and of copies that are no longer drawn.
    pub fn end_frame(&mut self, frame: u64, store: &mut dyn VertexStore) {
        self.known.retain(|_, known| {
            let is_dropped = known.is_dropped();
            if is_dropped {
                known.copies.release_all(store);
            }
            known.copies.release_idle(frame, store);
            !is_dropped
        });
    }

    fn add(&mut self, batch: &mut BatchContents) -> usize {
        let key = self.known.vacant_key();
        let link =
            Arc::new(BatchLink { renderer: self.renderer, key, emptied: AtomicBool::new(false) });
        *batch.link = Some(link.clone());
        batch.edits.all = true;
        self.known.insert(KnownBatch {
            copies: Copies::default(),
            usage: Usage::default(),
            unseen: Usage::default(),
            link,
            rewritten_in: [None; 2],
            edited_since_rescan: false,
            rescanned_in: 0,
        })
    }
}
