//! Reading and writing files, with their names in any error.

use std::fs::File;
use std::io::Write;
use std::path::Path;

use crate::{Error, Result};

pub(super) fn read<T>(path: &Path, decode: impl FnOnce(&[u8]) -> Result<T>) -> Result<T> {
    let bytes = std::fs::read(path).map_err(Error::from);
    bytes.and_then(|bytes| decode(&bytes)).map_err(|error| error.in_file(path))
}

/// Writes beside the file and then renames, so that a failure leaves the old one as it was.
pub(super) fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || -> std::io::Result<()> {
        let folder = path.parent().unwrap_or(Path::new(""));
        // `make_in`, as the crate's own files would be private to this user.
        let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        file.write_all(bytes)?;
        file.persist(path)?;
        Ok(())
    };
    write().map_err(|error| Error::from(error).in_file(path))
}
