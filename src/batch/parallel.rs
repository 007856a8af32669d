//! Shares work on long lists between cores. A browser has one, and leaves the pool's code out.
//!
//! Waking a thread can take as long as packing ten thousand sprites. So the calling thread does
//! not wait for the pool: it starts on the parts itself, and helpers join in as they wake.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

const THREADED: bool = !cfg!(target_arch = "wasm32");

/// A shorter list loses more by moving between the cores' caches than it gains.
const LEAST_TO_SHARE: usize = 49_152;
/// How many sprites a part has. Parts are several to a core, so that a late helper delays nobody.
const PART_LENS: [usize; 2] = [2048, 16_384];
const PARTS_FOR_EACH_THREAD: usize = 4;
/// The last parts end within microseconds of each other, which is less than going to sleep takes.
const MOST_SPINS: usize = 20_000;

pub(crate) fn thread_count() -> usize {
    if THREADED { rayon::current_num_threads() } else { 1 }
}

/// How long the parts of a list of sprites should be. It is a multiple of 64.
pub(crate) fn part_len(sprites: usize) -> usize {
    let len = if sprites < LEAST_TO_SHARE || thread_count() == 1 {
        sprites.max(1)
    } else {
        (sprites / (PARTS_FOR_EACH_THREAD * thread_count())).clamp(PART_LENS[0], PART_LENS[1])
    };
    len.next_multiple_of(64)
}

/// Runs `work` on each part, in no set order.
pub(crate) fn for_each<T>(parts: impl ExactSizeIterator<Item = T> + Send, work: impl Fn(T) + Sync) {
    if !THREADED || parts.len() < 2 {
        return parts.for_each(work);
    }
    let helpers = parts.len().min(thread_count()) - 1;
    let parts = Mutex::new(parts);
    let take_part = || parts.lock().ok()?.next();
    let work_on_all = || std::iter::from_fn(take_part).for_each(&work);
    Team { work_on_all: &work_on_all, is_done: AtomicBool::new(false), busy: AtomicUsize::new(0) }
        .run(helpers);
}

struct Team<'a> {
    /// Returns when no part is left to take.
    work_on_all: &'a (dyn Fn() + Sync),
    is_done: AtomicBool,
    /// How many helpers have been asked for and have not finished.
    busy: AtomicUsize,
}

impl Team<'_> {
    fn run(&self, helpers: usize) {
        rayon::in_place_scope(|scope| {
            self.recruit(scope, helpers);
            self.work();
            for _ in (0..MOST_SPINS).take_while(|_| self.busy.load(Relaxed) > 0) {
                std::hint::spin_loop();
            }
        });
    }

    /// Wakes one helper, who wakes the others, since that takes time too.
    fn recruit<'scope>(&'scope self, scope: &rayon::Scope<'scope>, helpers: usize) {
        if helpers == 0 || self.is_done.load(Relaxed) {
            return;
        }
        self.busy.fetch_add(1, Relaxed);
        scope.spawn(move |scope| {
            self.recruit(scope, helpers / 2);
            self.recruit(scope, (helpers - 1) / 2);
            self.work();
            self.busy.fetch_sub(1, Relaxed);
        });
    }

    fn work(&self) {
        (self.work_on_all)();
        self.is_done.store(true, Relaxed);
    }
}
