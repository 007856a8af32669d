//! Reading and writing files, with their names in any error.

use std::fs::File;
use std::io::Write;
use std::path::Path;

use crate::{Error, Result};

/// A text file's text, whatever byte order mark it starts with.
pub(super) fn text(bytes: &[u8]) -> std::borrow::Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// The extension, in lower case.
pub(super) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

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

pub(super) fn exists(path: &Path) -> bool {
    path.is_file()
}

/// The lines that are not blank, trimmed, each with its number.
pub(super) fn lines(text: &str) -> impl Iterator<Item = (&str, usize)> + Clone {
    let lines = text
        .split('\n')
        .zip(1..)
        .flat_map(|(line, number)| line.split('\r').map(move |line| (line, number)));
    let trimmed = lines.map(|(line, number)| {
        (line.trim_matches(|c: char| c.is_whitespace() || c == '\x1a'), number)
    });
    trimmed.filter(|(line, _)| !line.is_empty())
}
