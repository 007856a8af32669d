//! Shares work on long lists between cores. A browser has one, and leaves the pool's code out.

const THREADED: bool = !cfg!(target_arch = "wasm32");

/// Waking the pool costs far more than handing work over within it, so there are two thresholds.
const LEAST_TO_WAKE_THE_POOL: usize = 49_152;
const LEAST_TO_SPLIT_AGAIN: usize = 8192;

/// Whether so many sprites are worth halving.
pub(crate) fn is_worthwhile(sprites: usize) -> bool {
    THREADED
        && sprites > LEAST_TO_SPLIT_AGAIN
        && (sprites > LEAST_TO_WAKE_THE_POOL || rayon::current_thread_index().is_some())
}

pub(crate) fn thread_count() -> usize {
    if THREADED { rayon::current_num_threads() } else { 1 }
}

pub(crate) fn join<A: Send, B: Send>(
    a: impl FnOnce() -> A + Send,
    b: impl FnOnce() -> B + Send,
) -> (A, B) {
    if THREADED { rayon::join(a, b) } else { (a(), b()) }
}

/// Cuts `all` into parts, and gives `work` each part with the index that it starts at. An element
/// stands for the work of `sprites_each` sprites.
pub(crate) fn for_each_part<T: Send>(
    all: &mut [T],
    sprites_each: usize,
    work: &(dyn Fn(usize, &mut [T]) + Sync),
) {
    fn split<T: Send>(
        first: usize,
        part: &mut [T],
        sprites_each: usize,
        work: &(dyn Fn(usize, &mut [T]) + Sync),
    ) {
        if part.len() < 2 || !is_worthwhile(part.len().saturating_mul(sprites_each)) {
            return work(first, part);
        }
        let (early, late) = part.split_at_mut(part.len() / 2);
        let middle = first + early.len();
        join(
            || split(first, early, sprites_each, work),
            || split(middle, late, sprites_each, work),
        );
    }
    split(0, all, sprites_each, work);
}
