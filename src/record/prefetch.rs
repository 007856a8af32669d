#![allow(unsafe_code)]

/// Asks for the memory a little past the end of `items`. A long list is filled at the speed of
/// memory, and a server's core fetches too little ahead by itself.
#[inline(always)]
pub(super) fn past_the_end<T>(_items: &[T]) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 has SSE, and a prefetch may name any address.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        const AHEAD: usize = 64;
        _mm_prefetch::<_MM_HINT_T0>(_items.as_ptr().wrapping_add(_items.len() + AHEAD).cast());
    }
}
