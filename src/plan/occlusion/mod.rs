//! Leaves out of a long, deep list the sprites that are wholly behind opaque ones.

mod coverage;
mod occluder;

use std::sync::Mutex;
use std::sync::atomic::AtomicU64;

use coverage::Coverage;
use occluder::Occluder;

use super::list::{Entry, Item, List};
use super::request::Request;
use crate::batch::parallel;
use crate::resources::ones;

const MOST_THREADS: usize = 16;

#[derive(Default)]
pub(super) struct Occlusion {
    /// Each core's own coverage, and the one through which they learn of the others'.
    coverages: Vec<Coverage>,
    shared: Vec<AtomicU64>,
    shown: Vec<u64>,
}

impl Occlusion {
    /// Sets `kept` to the entries that may show.
    ///
    /// The cores take parts of the list in turn, from the front. A core reads the shared coverage
    /// before it takes one, so it only ever knows of sprites that are in front of those it tests.
    pub fn cull(&mut self, list: &List, request: &Request, kept: &mut Vec<Entry>) {
        let size = request.surface.size;
        self.coverages.resize_with(parallel::thread_count().min(MOST_THREADS), Coverage::default);
        self.shared.clear();
        self.shared.resize_with(Coverage::words(size), AtomicU64::default);
        self.shown.clear();
        self.shown.resize(list.len().div_ceil(64), 0);
        // Only the view that most of the list has is culled, which leaves out a HUD.
        let view = list.entry(list.len() / 2).view();

        // Long enough that an exchange is a small part of the work.
        let part_words = (self.shared.len() / 4).max(1024) / 64;
        let parts = Mutex::new(self.shown.chunks_mut(part_words).enumerate().rev());
        let take_part = || parts.lock().ok()?.next();
        parallel::for_each_part(&mut self.coverages, list.len(), &|_, coverages| {
            let coverage = &mut coverages[0];
            coverage.clear(size);
            loop {
                let open = coverage.exchange(&self.shared);
                let Some((part, shown)) = take_part() else { break };
                let first = part * part_words * 64;
                let mut occluder = Occluder::new(request, &request.views[view], coverage, open);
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
        kept.clear();
        kept.extend(ones(self.shown.iter().copied()).map(|position| list.entry(position)));
    }
}
