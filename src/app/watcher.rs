use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// Seconds between looks. A file must also hold still for this long.
const INTERVAL: f64 = 0.15;

type Stamp = Option<(SystemTime, u64)>;

/// Notices when files have been saved.
#[derive(Debug, Default)]
pub(super) struct Watcher {
    files: Vec<(PathBuf, Stamp)>,
    last_look: f64,
    changing: bool,
}

impl Watcher {
    /// Adds files, which need not exist.
    pub fn watch(&mut self, paths: impl IntoIterator<Item = impl AsRef<Path>>) {
        for path in paths {
            if self.files.iter().all(|(known, _)| known != path.as_ref()) {
                self.files.push((path.as_ref().to_owned(), stamp(path.as_ref())));
            }
        }
    }

    /// True once after any of them has changed and then held still, so that an editor has most
    /// likely finished. It is cheap enough to ask in every frame.
    pub fn saved(&mut self) -> bool {
        let now = miniquad::date::now();
        if (now - self.last_look).abs() < INTERVAL {
            return false;
        }
        self.last_look = now;
        let mut changed = false;
        for (path, old) in &mut self.files {
            let new = stamp(path);
            changed |= std::mem::replace(old, new) != new;
        }
        std::mem::replace(&mut self.changing, changed) && !changed
    }
}

fn stamp(path: &Path) -> Stamp {
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}
