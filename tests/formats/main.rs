//! What each format's specification allows, on files built here.

mod aseprite;
mod aseprite_file;
mod damage;
mod maps;
mod palettes;
mod reloading;
mod sheets;

use palbatch::{Color, Image, Result};

fn texel(x: u32, y: u32) -> Color {
    Color::rgb(x as u8, y as u8, 9)
}

/// A function that saves its bytes beside a 3×3 `page.png`, and loads them.
fn loader<T>(load: fn(&std::path::Path) -> Result<T>) -> impl Fn(&[u8]) -> Result<T> {
    let folder = tempfile::tempdir().unwrap();
    Image::from_fn(3, 3, texel).save(folder.path().join("page.png")).unwrap();
    move |bytes| {
        std::fs::write(folder.path().join("file"), bytes).unwrap();
        load(&folder.path().join("file"))
    }
}

/// The text as Windows, a careless hand or another locale's editor might save it.
fn as_people_save_it(text: &str) -> Vec<Vec<u8>> {
    let utf16 =
        "\u{feff}".encode_utf16().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    let texts = [
        text.to_owned(),
        format!("\u{feff}{}", text.replace('\n', "\r\n")),
        format!("\n\n{}", text.replace('\n', "\n\n")),
        format!(" {}", text.replace('\n', " \t\n  ")),
        text.replace('\n', "\r"),
        text.trim_end().to_owned(),
    ];
    texts.into_iter().map(String::into_bytes).chain([utf16]).collect()
}

#[track_caller]
fn assert_error<T: std::fmt::Debug>(result: Result<T>, words: &str) {
    let message = result.unwrap_err().to_string();
    assert!(message.contains(words), "{message}");
}
