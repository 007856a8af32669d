//! What `recolor` names the files in a folder, and the checks that no file is lost to one.

use std::collections::{HashMap, HashSet};
use std::ffi::OsString;
use std::path::{Component, Path, PathBuf};

use palbatch::{Error, Result};

use crate::output::refuse_overwriting;

/// For each file, a name for each label: `walk-1.png`. Files from different folders also get the
/// folders that tell them apart, `hair-walk-1.png`, since layers often share their file names.
pub fn names(files: &[PathBuf], labels: &[OsString]) -> Result<Vec<Vec<OsString>>> {
    let folders: Vec<_> = files.iter().map(|file| folder_of(file)).collect::<Result<_>>()?;
    let is_shared = |outer: &&Path| folders.iter().all(|folder| folder.starts_with(outer));
    let shared = folders.first().and_then(|first| first.ancestors().find(is_shared));
    let shared = shared.map_or(0, |outer| outer.components().count());

    let mut owners = HashMap::new();
    let mut all = Vec::new();
    for (file, folder) in files.iter().zip(&folders) {
        let mut stem = OsString::new();
        for component in folder.components().skip(shared) {
            if let Component::Normal(name) = component {
                stem.push(name);
                stem.push("-");
            }
        }
        stem.push(file.file_stem().unwrap_or_default());
        let mut names = Vec::new();
        for label in labels {
            let name = OsString::from_iter([&*stem, "-".as_ref(), label, ".png".as_ref()]);
            // On macOS and Windows, names that differ only in case are one file.
            if let Some(other) = owners.insert(name.to_string_lossy().to_lowercase(), file) {
                let (other, name) = (other.display(), name.display());
                let cause = format!(
                    "it and {other} would both be written as {name}; leave one out, or rename it"
                );
                return Err(Error::Invalid(cause).in_file(file));
            }
            names.push(name);
        }
        all.push(names);
    }
    Ok(all)
}

/// The folder that a file is in, spelt one way however the file was named.
fn folder_of(file: &Path) -> Result<PathBuf> {
    let folder = file.parent().filter(|parent| !parent.as_os_str().is_empty());
    let folder = folder.unwrap_or(Path::new("."));
    folder.canonicalize().map_err(|error| Error::from(error).in_file(file))
}

/// Fails if one of `names` in `folder` is an input. It looks each path up once, as there may be
/// thousands of both.
pub fn refuse_inputs<'a>(
    folder: &Path,
    names: impl Iterator<Item = &'a OsString>,
    inputs: impl Iterator<Item = &'a PathBuf>,
) -> Result<()> {
    let inputs: HashSet<_> = inputs.filter_map(|input| input.canonicalize().ok()).collect();
    for output in names.map(|name| folder.join(name)) {
        if let Ok(existing) = output.canonicalize() {
            refuse_overwriting(&output, inputs.get(&existing))?;
        }
    }
    Ok(())
}
