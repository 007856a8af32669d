//! Tells a renderer when the last owner of something is gone.

use std::sync::mpsc::{Receiver, Sender, channel};

#[derive(Debug)]
pub(crate) struct Lease<K: Copy> {
    key: K,
    renderer: u32,
    returns: Sender<K>,
}

impl<K: Copy> Drop for Lease<K> {
    fn drop(&mut self) {
        // The renderer may be gone already, and then there is nothing left to free.
        let _ = self.returns.send(self.key);
    }
}

pub(crate) struct Leases<K> {
    renderer: u32,
    sender: Sender<K>,
    returned: Receiver<K>,
}

impl<K: Copy> Leases<K> {
    pub fn new(renderer: u32) -> Self {
        let (sender, returned) = channel();
        Self { renderer, sender, returned }
    }

    pub fn issue(&self, key: K) -> Lease<K> {
        Lease { key, renderer: self.renderer, returns: self.sender.clone() }
    }

    /// None if another renderer issued it.
    pub fn key(&self, lease: &Lease<K>) -> Option<K> {
        (lease.renderer == self.renderer).then_some(lease.key)
    }

    pub fn take_returned(&self) -> impl Iterator<Item = K> {
        self.returned.try_iter()
    }
}
