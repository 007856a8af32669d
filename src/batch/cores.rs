//! Shares work on long lists between cores. A browser has one, and leaves the pool's code out.

const THREADED: bool = !cfg!(target_arch = "wasm32");

/// Whether so many sprites are worth halving. Waking the pool costs far more than handing work
/// over within it.
pub(super) fn worth_sharing(sprites: usize) -> bool {
    THREADED && sprites > 8192 && (sprites > 49_152 || rayon::current_thread_index().is_some())
}

pub(super) fn count() -> usize {
    if THREADED { rayon::current_num_threads() } else { 1 }
}

pub(super) fn both<A: Send, B: Send>(
    a: impl FnOnce() -> A + Send,
    b: impl FnOnce() -> B + Send,
) -> (A, B) {
    if THREADED { rayon::join(a, b) } else { (a(), b()) }
}

pub(super) fn for_each<T: Send>(all: &mut [T], work: &(impl Fn(&mut T) + Sync)) {
    match all.split_at_mut(all.len() / 2) {
        ([], one) => one.iter_mut().for_each(work),
        (a, b) => _ = both(|| for_each(a, work), || for_each(b, work)),
    }
}
