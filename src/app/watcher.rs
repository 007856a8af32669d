use std::path::PathBuf;

use rustc_hash::FxHashMap;

use crate::formats::reads::Read;

/// Seconds between polls. A changed file must also stay the same for this long.
const INTERVAL: f64 = 0.15;

/// Notices when files have been saved.
#[derive(Debug, Default)]
pub(super) struct Watcher {
    files: FxHashMap<PathBuf, Read>,
    last_poll: f64,
    /// The last poll found a change.
    changing: bool,
}

impl Watcher {
    /// Watches the files of one load, which need not exist, from the versions that it read.
    pub fn watch(&mut self, reads: Vec<Read>) {
        // In reverse, so that a file that was read twice is compared with its earlier version.
        for read in reads.into_iter().rev() {
            self.files.insert(read.path.clone(), read);
        }
    }

    /// True once after a file has changed and then stayed the same, so that an editor has most
    /// likely finished writing. It is cheap enough to call in every frame.
    pub fn saved(&mut self) -> bool {
        let now = miniquad::date::now();
        if (now - self.last_poll).abs() < INTERVAL {
            return false;
        }
        self.last_poll = now;
        let mut changed = false;
        for file in self.files.values_mut() {
            changed |= file.poll();
        }
        let settled = self.changing && !changed;
        self.changing = changed;
        settled
    }
}
