//! Output is written whole or not at all, and never over an input.

use std::path::Path;

use palbatch::{Error, Result};

pub fn refuse_overwriting(
    output: &Path,
    inputs: impl IntoIterator<Item = impl AsRef<Path>>,
) -> Result<()> {
    let Ok(target) = output.canonicalize() else { return Ok(()) };
    if inputs
        .into_iter()
        .any(|input| input.as_ref().canonicalize().is_ok_and(|input| input == target))
    {
        let cause = "this is an input, and is never written over; choose another output";
        return Err(Error::Invalid(cause.into()).in_file(output));
    }
    Ok(())
}

/// Lets `write` fill a folder nearby, and moves the files into `folder` only if all went well.
pub fn fill_folder(folder: &Path, write: impl FnOnce(&Path) -> Result<()>) -> Result<()> {
    // `new/..` leads nowhere now, but leads back among the inputs once `new` has been made.
    if folder.ancestors().any(|path| path.ends_with("..") && !path.exists()) {
        let cause = "it has `..` after a folder that does not exist";
        return Err(Error::Invalid(cause.into()).in_file(folder));
    }
    let failed = |error: std::io::Error| Error::from(error).in_file(folder);
    let absolute = std::path::absolute(folder).map_err(failed)?;
    let existing = absolute.ancestors().find(|path| path.exists()).unwrap_or(folder);
    let staging = tempfile::tempdir_in(existing).map_err(failed)?;
    write(staging.path())?;
    let names = staging
        .path()
        .read_dir()
        .and_then(|entries| entries.map(|entry| Ok(entry?.file_name())).collect());
    let names: Vec<_> = names.map_err(failed)?;
    if let Some(blocked) = names.iter().map(|name| folder.join(name)).find(|path| path.is_dir()) {
        return Err(Error::Invalid("a folder is in the way".into()).in_file(blocked));
    }
    std::fs::create_dir_all(folder).map_err(failed)?;
    names
        .iter()
        .try_for_each(|name| std::fs::rename(staging.path().join(name), folder.join(name)))
        .map_err(failed)
}
