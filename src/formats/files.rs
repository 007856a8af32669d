//! Reading and writing files, with their names in any error.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use super::reads;
use crate::{Error, Result};

#[cfg(not(target_arch = "wasm32"))]
const MAX_FILE_BYTES: u64 = 256 << 20;
const MAX_TEXT_BYTES: u64 = 128 << 20;

/// A text file's text, whatever byte order mark it starts with.
pub(crate) fn text(bytes: &[u8]) -> Result<std::borrow::Cow<'_, str>> {
    Error::check_limit("the text's size in bytes", bytes.len() as u64, MAX_TEXT_BYTES)?;
    #[cfg(not(target_arch = "wasm32"))]
    return Ok(encoding_rs::UTF_8.decode(bytes).0);
    // That crate's tables would be a tenth of a game's download, so the web reads only UTF-8.
    #[cfg(target_arch = "wasm32")]
    Ok(String::from_utf8_lossy(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)))
}

/// Resolves `name`, which may use backslashes, against the folder of the file `naming`.
pub(crate) fn beside(naming: &Path, name: &str) -> PathBuf {
    naming.with_file_name("").join(name.replace('\\', "/"))
}

/// The extension, in lower case.
pub(crate) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

pub(crate) fn read<T>(path: &Path, decode: impl FnOnce(&[u8]) -> Result<T>) -> Result<T> {
    reads::note(path);
    contents(path).and_then(|bytes| decode(&bytes)).map_err(|error| error.in_file(path))
}

#[cfg(not(target_arch = "wasm32"))]
pub(super) fn contents(path: &Path) -> Result<Vec<u8>> {
    let metadata = path.metadata()?;
    // A device or a pipe might never end.
    if !metadata.is_file() {
        return Err(Error::invalid("this is not an ordinary file"));
    }
    Error::check_limit("the file's size in bytes", metadata.len(), MAX_FILE_BYTES)?;
    Ok(std::fs::read(path)?)
}

#[cfg(target_arch = "wasm32")]
pub(super) fn contents(path: &Path) -> Result<Vec<u8>> {
    crate::browser::file(path).ok_or_else(|| Error::invalid("it is not in the assets folder"))
}

/// Runs another crate's reader, which may panic on a damaged file.
pub(crate) fn guarded<T>(read: impl FnOnce() -> Result<T> + std::panic::UnwindSafe) -> Result<T> {
    std::panic::catch_unwind(read).unwrap_or_else(|_| Err(Error::invalid("the file is damaged")))
}

/// Writes beside the file and then renames, so that a failure leaves the old one as it was.
pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<()> {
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

pub(crate) fn exists(path: &Path) -> bool {
    reads::note(path);
    #[cfg(not(target_arch = "wasm32"))]
    return path.is_file();
    #[cfg(target_arch = "wasm32")]
    crate::browser::file(path).is_some()
}

/// The lines that are not blank, trimmed, each with its number.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = (&str, usize)> + Clone {
    let lines = text
        .split('\n')
        .zip(1..)
        .flat_map(|(line, number)| line.split('\r').map(move |line| (line, number)));
    let trimmed = lines.map(|(line, number)| {
        (line.trim_matches(|c: char| c.is_whitespace() || c == '\x1a'), number)
    });
    trimmed.filter(|(line, _)| !line.is_empty())
}
