//! Palette files and swap tables.

mod act;
mod gimp;
mod hex;
mod jasc;
mod light_table;
mod riff;
mod strip;
mod swatches;

use std::path::Path;

use super::files::{self, lines};
use super::{aseprite, png};
use crate::{Color, Error, Image, Palette, Result, SwapTable};

impl Palette {
    /// Reads GIMP `.gpl`, JASC or RIFF `.pal`, `.hex`, Paint.NET `.txt`, `.act`, Adobe swatch
    /// `.ase`, an Aseprite sprite's palette, or a PNG: its swatches, or else its own palette.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        files::read(path.as_ref(), |bytes| decode(bytes, &files::extension(path.as_ref())))
    }

    /// Like [`load`](Self::load), from a file's bytes.
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        decode(bytes, "")
    }

    /// Writes a `.gpl`, `.hex` or `.png` file, by its extension, whole or not at all.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        match files::extension(path).as_str() {
            "gpl" => files::write(path, gimp::encode(self).as_bytes()),
            "hex" => files::write(path, hex::encode(self).as_bytes()),
            "png" => Image::new(self.len() as u32, 1, self.to_vec())?.save(path),
            _ => Err(Error::invalid("a palette can be saved as .gpl, .hex or .png").in_file(path)),
        }
    }
}

impl SwapTable {
    /// Reads a swap table from a PNG. Each colour may be one pixel, or a larger block of them.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        files::read(path.as_ref(), Self::decode)
    }

    /// Like [`load`](Self::load), from a file's bytes.
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        strip::swap_table(&png::decode(bytes)?)
    }

    /// Writes a PNG with one pixel a colour, whole or not at all.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        self.to_image().save(path)
    }
}

/// The content decides the format. The extension is used only where the content is ambiguous.
fn decode(bytes: &[u8], extension: &str) -> Result<Palette> {
    let palette = match bytes {
        _ if bytes.starts_with(png::SIGNATURE) => strip::palette(&png::decode(bytes)?)?,
        _ if aseprite::matches(bytes) && extension != "act" => aseprite::palette(bytes)?,
        _ => decode_list(bytes, extension)?,
    };
    if palette.is_empty() { Err(Error::invalid("it holds no colours")) } else { Ok(palette.bare()) }
}

/// The formats that hold nothing but colours.
fn decode_list(bytes: &[u8], extension: &str) -> Result<Palette> {
    Error::check_limit("a palette file's size in bytes", bytes.len() as u64, 4 << 20)?;
    let text = files::text(bytes)?;
    let first_line =
        lines(&text).next().map(|(line, _)| line.to_ascii_lowercase()).unwrap_or_default();
    let binary = text.chars().any(|c| c.is_control() && !c.is_whitespace() && c != '\x1a');
    match bytes {
        [b'R', b'I', b'F', b'F', ..] => riff::decode(bytes),
        [b'A', b'S', b'E', b'F', ..] => swatches::decode(bytes),
        _ if first_line.starts_with("gimp") => gimp::decode(&text),
        _ if first_line.starts_with("jasc") => jasc::decode(&text),
        _ if extension == "act" || binary && act::fits(bytes) => act::decode(bytes),
        _ if binary => Err(Error::invalid("this is not a palette in a known format")),
        _ => hex::decode(&text, extension),
    }
}

/// A colour from the first three or four numbers of a line.
fn decimal_color((line, number): (&str, usize), with_alpha: bool) -> Result<Color> {
    let mut levels = line.split_whitespace().map(|word| word.parse::<u8>().ok());
    let mut level = || levels.next().flatten();
    let mut color =
        || Some(Color::rgba(level()?, level()?, level()?, if with_alpha { level()? } else { 255 }));
    let count = if with_alpha { "four" } else { "three" };
    let wrong = || {
        Error::Invalid(format!(
            "line {number}: \"{line:.40}\" should start with {count} numbers from 0 to 255"
        ))
    };
    color().ok_or_else(wrong)
}
