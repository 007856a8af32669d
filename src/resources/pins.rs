//! Keeps alive a palette that a map was given by value.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use super::Usage;
use crate::Coloring;

/// Clones share one set, so that a map can add to it with no renderer at hand.
#[derive(Clone, Debug, Default)]
pub(crate) struct Pins(Arc<Mutex<Vec<Weak<Coloring>>>>);

impl Pins {
    /// The colouring's palette is not freed while the result or a clone of it exists.
    pub fn pin(&self, coloring: Coloring) -> Arc<Coloring> {
        let (pin, mut pins) = (Arc::new(coloring), self.lock());
        if pins.len() == pins.capacity() {
            pins.retain(|pin| pin.strong_count() > 0);
        }
        pins.push(Arc::downgrade(&pin));
        pin
    }

    pub fn add_to(&self, held: &Usage) {
        for key in self.lock().iter().filter_map(|pin| pin.upgrade()?.palette()) {
            held.palettes.insert(key.row());
        }
    }

    fn lock(&self) -> MutexGuard<'_, Vec<Weak<Coloring>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
