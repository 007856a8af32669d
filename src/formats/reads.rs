//! Records which files a load reads, and which version of each, so that a later save is noticed.
//!
//! A version is taken before its file is read. A save at any later moment, even while the same load
//! is still running, therefore makes the file differ from its record.

use std::cell::RefCell;
use std::hash::BuildHasher;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use rustc_hash::FxBuildHasher;

use super::files;

/// Two saves this close together may get the same modification time. FAT has the coarsest clock.
const TIMESTAMP_RESOLUTION: Duration = Duration::from_secs(2);

thread_local! {
    /// Set only within [`record`].
    static READS: RefCell<Option<Vec<Read>>> = const { RefCell::new(None) };
}

/// Runs `load`, and also returns the files that it read or looked for, in order.
pub(crate) fn record<T>(load: impl FnOnce() -> T) -> (T, Vec<Read>) {
    let outer = READS.replace(Some(Vec::new()));
    let loaded = load();
    (loaded, READS.replace(outer).unwrap_or_default())
}

/// Adds a file that is about to be read to the current recording, if there is one.
pub(super) fn note(path: &Path) {
    READS.with_borrow_mut(|reads| {
        if let Some(reads) = reads {
            reads.push(Read::new(path));
        }
    });
}

/// Adds the reads of an inner recording to the current one, if there is one.
pub(super) fn pass_on(inner: Vec<Read>) {
    READS.with_borrow_mut(|reads| {
        if let Some(reads) = reads {
            reads.extend(inner);
        }
    });
}

/// A file, and the version of it that was last seen.
#[derive(Debug)]
pub(crate) struct Read {
    pub path: PathBuf,
    /// `None` if the file did not exist.
    stamp: Option<Stamp>,
    /// A hash of the contents, kept only while another save could leave the stamp unchanged.
    hash: Option<u64>,
}

impl Read {
    fn new(path: &Path) -> Self {
        let stamp = Stamp::of(path);
        let hash = if stamp.is_some_and(Stamp::is_recent) { hash_of(path) } else { None };
        Self { path: path.to_owned(), stamp, hash }
    }

    /// Whether the file has changed since it was read, or since the last call.
    pub fn poll(&mut self) -> bool {
        let stamp = Stamp::of(&self.path);
        if stamp != self.stamp {
            self.stamp = stamp;
            self.hash = None;
            return true;
        }
        // The contents are compared only once, when any further save is sure to change the stamp.
        if self.hash.is_some() && !stamp.is_some_and(Stamp::is_recent) {
            return self.hash.take() != hash_of(&self.path);
        }
        false
    }
}

/// What can be known of a file's version without reading it.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Stamp {
    modified: SystemTime,
    len: u64,
}

impl Stamp {
    fn of(path: &Path) -> Option<Self> {
        let metadata = path.metadata().ok()?;
        Some(Self { modified: metadata.modified().ok()?, len: metadata.len() })
    }

    /// Whether a save at this moment could get the same modification time.
    fn is_recent(self) -> bool {
        let age = self.modified.elapsed().unwrap_or_else(|ahead| ahead.duration());
        age < TIMESTAMP_RESOLUTION
    }
}

fn hash_of(path: &Path) -> Option<u64> {
    Some(FxBuildHasher.hash_one(files::contents(path).ok()?))
}
