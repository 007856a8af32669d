//! Leaves out of a long, deep list the sprites that cannot be seen.

use std::sync::Mutex;
use std::sync::atomic::AtomicU64;

use fixedbitset::FixedBitSet;
use glam::UVec2;

use super::coverage::Coverage;
use super::sieve::Sieve;
use super::{Catalog, Changes, Item, Items, Summary, View, cores};

/// Below either, the depth test alone is as fast on a GPU.
const LEAST_SPRITES: usize = 1 << 16;
const LEAST_LAYERS: f32 = 48.0;
/// After a try that left most sprites in, or whose result could not be used again.
const FRAMES_TO_REST: u32 = 120;

/// What decides which sprites can be seen.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Sight {
    pub view: View,
    pub size: UVec2,
}

#[derive(Default)]
pub(crate) struct Culler {
    /// None while the list is drawn whole.
    culled_for: Option<Sight>,
    resting: u32,
    /// Each core's own coverage, and the one through which they learn of the others'.
    coverages: Vec<Coverage>,
    shared: Vec<AtomicU64>,
    shown: FixedBitSet,
    kept: Vec<u32>,
}

impl Culler {
    /// Culls a list that has changed all over, if `last` frame's summary promises a gain. `sight`
    /// is None where nothing may be left out. Returns whether all must be packed again.
    pub fn update(
        &mut self,
        (items, changed): (&dyn Items, &Changes),
        catalog: &Catalog,
        sight: Option<Sight>,
        last: &Summary,
        multisampled: impl Fn() -> bool,
    ) -> bool {
        if changed.is_empty() && self.culled_for == sight {
            return false;
        }
        let was_culled = self.culled_for.take().is_some();
        self.resting = self.resting.saturating_sub(1);
        let promising = |Sight { view, size }: &Sight| {
            let pixels = size.as_vec2().element_product();
            pixels > 0.0 && (was_culled || last.layers(view, pixels) >= LEAST_LAYERS)
        };
        if changed.all && self.resting == 0 && items.len() >= LEAST_SPRITES {
            // Coverage knows only the centres of pixels.
            self.culled_for = sight.filter(promising).filter(|_| !multisampled());
        }
        if let Some(sight) = self.culled_for {
            self.cull(items, catalog, &sight);
            self.resting = if self.kept.len() > items.len() / 2 { FRAMES_TO_REST } else { 0 };
        } else if was_culled && changed.is_empty() {
            self.resting = FRAMES_TO_REST;
        }
        was_culled
    }

    /// None while the list is drawn whole.
    pub fn kept<'a>(&'a self, items: &'a dyn Items) -> Option<Kept<'a>> {
        self.culled_for.map(|_| Kept { items, positions: &self.kept })
    }

    /// The cores take stretches in turn, from the front. A core reads the shared coverage before
    /// it takes one, so it only ever knows of sprites that are in front of those it tests.
    fn cull(&mut self, items: &dyn Items, catalog: &Catalog, sight: &Sight) {
        const WORD: usize = usize::BITS as usize;
        self.coverages.resize_with(cores::count().min(16), Coverage::default);
        self.shared.clear();
        self.shared.resize_with(Coverage::words(sight.size), AtomicU64::default);
        self.shown.grow(items.len());
        self.shown.clear();
        // Long enough that an exchange is a small part of the work.
        let words = (self.shared.len() / 4).max(1024) / WORD;
        let shown = &mut self.shown.as_mut_slice()[..items.len().div_ceil(WORD)];
        let stretches = Mutex::new(shown.chunks_mut(words).enumerate().rev());
        let take = || stretches.lock().ok()?.next();
        cores::for_each(&mut self.coverages, &|coverage| {
            coverage.clear(sight.size);
            while let open @ f32::MIN_POSITIVE.. = coverage.exchange(&self.shared)
                && let Some((stretch, shown)) = take()
            {
                let first = stretch * words * WORD;
                let mut sieve = Sieve::new(catalog, &sight.view, coverage, open);
                for i in (0..(items.len() - first).min(words * WORD)).rev() {
                    let shows = match items.get(first + i) {
                        Item::Sprite(sprite) => sieve.lets_through(sprite),
                        Item::Quad(_) => true,
                    };
                    shown[i / WORD] |= usize::from(shows) << (i % WORD);
                }
            }
        });
        self.kept.clear();
        self.kept.extend(self.shown.ones().map(|position| position as u32));
    }
}

pub(crate) struct Kept<'a> {
    items: &'a dyn Items,
    positions: &'a [u32],
}

impl Items for Kept<'_> {
    fn len(&self) -> usize {
        self.positions.len()
    }

    #[inline]
    fn get(&self, position: usize) -> Item<'_> {
        self.items.get(self.positions[position] as usize)
    }
}
