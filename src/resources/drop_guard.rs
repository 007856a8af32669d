//! Tells a renderer when the last handle to a resource is dropped.

use std::sync::mpsc::{Receiver, Sender, channel};

/// Sends its key to the renderer that issued it when it is dropped.
#[derive(Debug)]
pub(crate) struct DropGuard<K: Copy> {
    key: K,
    renderer: u32,
    sender: Sender<K>,
}

impl<K: Copy> Drop for DropGuard<K> {
    fn drop(&mut self) {
        // The renderer may be gone already, and then there is nothing left to free.
        let _ = self.sender.send(self.key);
    }
}

/// The renderer's end.
pub(crate) struct DropGuards<K> {
    renderer: u32,
    sender: Sender<K>,
    dropped: Receiver<K>,
}

impl<K: Copy> DropGuards<K> {
    pub fn new(renderer: u32) -> Self {
        let (sender, dropped) = channel();
        Self { renderer, sender, dropped }
    }

    pub fn issue(&self, key: K) -> DropGuard<K> {
        DropGuard { key, renderer: self.renderer, sender: self.sender.clone() }
    }

    /// None if another renderer issued it.
    pub fn key(&self, guard: &DropGuard<K>) -> Option<K> {
        (guard.renderer == self.renderer).then_some(guard.key)
    }

    pub fn next_dropped(&self) -> Option<K> {
        self.dropped.try_recv().ok()
    }
}
