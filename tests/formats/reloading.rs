//! A file that is saved after it was read is loaded again, even if the load was still running.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use palbatch::*;
use tempfile::TempDir;

fn file_holding(text: &str) -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("file");
    fs::write(&path, text).unwrap();
    (folder, path)
}

fn read(path: &Path) -> Result<String> {
    Ok(String::from_utf8(read_file(path)?).unwrap())
}

/// Reloads until the value is `expected`.
#[track_caller]
fn assert_becomes(expected: &str, mut load: impl FnMut() -> Result<String> + 'static) {
    let mut headless = Headless::new(1, 1).unwrap();
    let mut hot = Hot::load(&mut headless.frame(), move |_| load()).unwrap();
    let deadline = Instant::now() + Duration::from_secs(20);
    while *hot != expected {
        assert!(Instant::now() < deadline, "it is still {:?}", *hot);
        std::thread::sleep(Duration::from_millis(10));
        hot.reload(&mut headless.frame());
    }
}

#[test]
fn saves_during_the_first_load_and_during_a_reload() {
    let (_folder, path) = file_holding("a");
    assert_becomes("aaa", move || {
        let text = read(&path)?;
        fs::write(&path, format!("{text}a"))?;
        Ok(text)
    });
}

#[test]
fn a_save_to_a_file_that_a_reload_is_the_first_to_read() {
    let ((_folder, index), (_other_folder, added)) = (file_holding(""), file_holding("old"));
    assert_becomes("newer", move || {
        if read(&index)?.is_empty() {
            fs::write(&index, "read the other file")?;
            return Ok(String::new());
        }
        let text = read(&added)?;
        fs::write(&added, "newer")?;
        Ok(text)
    });
}

#[test]
fn a_save_between_two_reads_of_one_file() {
    let (_folder, path) = file_holding("old");
    assert_becomes("newer newer", move || {
        let first = read(&path)?;
        fs::write(&path, "newer")?;
        Ok(format!("{first} {}", read(&path)?))
    });
}

#[test]
fn a_missing_file_that_appears_during_the_load() {
    let (folder, _) = file_holding("");
    let path = folder.path().join("late");
    assert_becomes("here", move || {
        let text = read(&path).unwrap_or_default();
        fs::write(&path, "here")?;
        Ok(text)
    });
}

#[test]
fn a_save_that_changes_neither_the_size_nor_the_time() {
    let (_folder, path) = file_holding("");
    let mut first_load = true;
    assert_becomes("new", move || {
        if !std::mem::take(&mut first_load) {
            return read(&path);
        }
        fs::write(&path, "old")?;
        let modified = path.metadata()?.modified()?;
        let text = read(&path)?;
        fs::write(&path, "new")?;
        File::options().write(true).open(&path)?.set_modified(modified)?;
        Ok(text)
    });
}

#[test]
fn a_save_to_a_map() {
    let map = |cell: u32| {
        format!(
            r#"<map orientation="orthogonal" width="1" height="1" tilewidth="{cell}" tileheight="8"/>"#
        )
    };
    let (_folder, path) = file_holding(&map(8));
    assert_becomes("16", move || {
        let loaded = Map::load(&path)?;
        fs::write(&path, map(16))?;
        Ok(loaded.cell_size.x.to_string())
    });
}
