//! Leaves out of a long, deep list the sprites that are wholly behind opaque ones.

mod coverage;
mod occluder;

use std::sync::Mutex;
use std::sync::atomic::AtomicU64;

use coverage::Coverage;
use occluder::Occluder;

use super::context::DrawContext;
use super::list::{Entry, Item, List};
use super::packing::estimate;
use crate::batch::parallel;
use crate::resources::ones;

const LEAST_PART_LEN: usize = 1024;
const LAYERS_IN_A_PART: f32 = 2.0;
const MOST_THREADS: usize = 16;
const LEAST_PARTS_FOR_EACH_THREAD: usize = 16;

#[derive(Default)]
pub(super) struct Occlusion {
    /// Each core's own coverage, and the one through which they learn of the others'.
    coverages: Vec<Coverage>,
    shared: Vec<AtomicU64>,
    shown: Vec<u64>,
}

impl Occlusion {
    /// Sets `kept` to the entries that may show. Returns whether it looked at them all.
    ///
    /// The cores take parts of the list in turn, from the front. A core reads the shared coverage
    /// before it takes one, so it only ever knows of sprites that are in front of those it tests.
    pub fn cull(&mut self, list: &List, context: &DrawContext, kept: &mut Vec<Entry>) -> bool {
        let size = context.surface.size;
        self.shared.clear();
        self.shared.resize_with(Coverage::words(size), AtomicU64::default);
        self.shown.clear();
        self.shown.resize(list.len().div_ceil(64), 0);
        // Only the view that most of the list has is culled, which leaves out a HUD.
        let view = list.entry(list.len() / 2).view();

        // A part is long enough that an exchange is a small share of its work, unless its sprites
        // are so large that the next part could then have been spared many of its own.
        let mean_layers = context.layers(&estimate(*list, context)) / list.len() as f32;
        let part_len = (self.shared.len() / 4).min((LAYERS_IN_A_PART / mean_layers) as usize);
        let part_words = part_len.max(LEAST_PART_LEN) / 64;
        // Cores that start together know nothing of each other, so each must have several parts.
        let threads = self.shown.len() / part_words / LEAST_PARTS_FOR_EACH_THREAD;
        let threads = threads.clamp(1, parallel::thread_count().min(MOST_THREADS));
        self.coverages.resize_with(threads.max(self.coverages.len()), Coverage::default);
        // Once all is covered, the rest need only be looked at for what they use, or for a HUD.
        let may_stop = !context.has_orphans && context.views.len() == 1;
        let parts = Mutex::new(self.shown.chunks_mut(part_words).enumerate().rev());
        let take_part = || parts.lock().ok()?.next();
        parallel::for_each(self.coverages[..threads].iter_mut(), |coverage| {
            coverage.clear(size);
            loop {
                let open = coverage.exchange(&self.shared);
                if open == 0.0 && may_stop {
                    break;
                }
                let Some((part, shown)) = take_part() else { break };
                let first = part * part_words * 64;
                let mut occluder = Occluder::new(context, &context.views[view], coverage, open);
                for i in (0..(list.len() - first).min(part_words * 64)).rev() {
                    let entry = list.entry(first + i);
                    let shows = match list.item(entry) {
                        Item::Sprite(sprite) if entry.view() == view => occluder.may_show(sprite),
                        _ => true,
                    };
                    shown[i / 64] |= u64::from(shows) << (i % 64);
                }
            }
        });
        let saw_all = take_part().is_none();
        kept.clear();
        kept.extend(ones(self.shown.iter().copied()).map(|position| list.entry(position)));
        saw_all
    }
}
