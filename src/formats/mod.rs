//! Bytes in, art or colours out: one file a format. The content says which, not the extension.

mod aseprite;
pub(crate) mod bmfont;
mod bytes;
pub(crate) mod files;
pub(crate) mod kerning;
mod palettes;
mod png;
pub(crate) mod reads;
#[cfg(feature = "sheets")]
mod sheets;
#[cfg(feature = "tiled")]
mod tiled;
pub(crate) mod truetype;
#[cfg(any(feature = "sheets", feature = "tiled"))]
mod xml;

#[cfg(not(feature = "sheets"))]
mod sheets {
    pub fn load(_: &std::path::Path, _: &[u8]) -> crate::Result<crate::Art> {
        Err(crate::Error::invalid(
            "this is neither a PNG nor an Aseprite file; a sheet description needs palbatch's feature `sheets`",
        ))
    }
}

use std::path::Path;

use crate::{Art, Error, Image, Result};

/// Reads a file's bytes: from disk, or on the web from the game's `assets` folder.
pub fn read_file(path: impl AsRef<Path>) -> Result<Vec<u8>> {
    files::read(path.as_ref(), |bytes| Ok(bytes.to_vec()))
}

/// Writes a file atomically: if it fails, any old file at `path` stays as it was.
pub fn write_file(path: impl AsRef<Path>, bytes: &[u8]) -> Result<()> {
    files::write(path.as_ref(), bytes)
}

impl Image {
    /// Reads a PNG file of any kind. An indexed one keeps its indices.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        files::read(path.as_ref(), Self::decode)
    }

    /// Like [`load`](Self::load), from a file's bytes.
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        png::decode(bytes)
    }

    /// Writes a PNG file, whole or not at all. An image that was given indices keeps them.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let bytes = png::encode(self).map_err(|error| error.in_file(&path))?;
        files::write(path.as_ref(), &bytes)
    }
}

impl Art {
    /// Reads art as it was saved:
    ///
    /// - a PNG, as one frame that [`cut`](Self::cut) can divide;
    /// - an Aseprite file, with its visible layers flattened;
    /// - with the feature `sheets`, a description and its images: TexturePacker or Aseprite JSON,
    ///   cocos2d plist, Sparrow XML or a libGDX atlas.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let decode =
            |bytes: &[u8]| Self::decode_whole(bytes).unwrap_or_else(|| sheets::load(path, bytes));
        Self::read(path, decode)
    }

    /// Reads one layer or group of an Aseprite file, hidden or not.
    pub fn load_layer(path: impl AsRef<Path>, name: &str) -> Result<Self> {
        Self::read(path.as_ref(), |bytes| aseprite::decode_layer(bytes, name))
    }

    /// Reads a tileset of an Aseprite file, with a frame for each tile. The first tileset is 0.
    pub fn load_tiles(path: impl AsRef<Path>, tileset: u32) -> Result<Self> {
        Self::read(path.as_ref(), |bytes| aseprite::decode_tiles(bytes, tileset))
    }

    /// Like [`load`](Self::load), from the bytes of a PNG or Aseprite file.
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        let other =
            "this is neither a PNG nor an Aseprite file; a sheet description needs `Art::load`";
        Self::decode_whole(bytes).unwrap_or_else(|| Err(Error::invalid(other)))
    }

    fn read(path: &Path, decode: impl FnOnce(&[u8]) -> Result<Self>) -> Result<Self> {
        let mut art = files::read(path, decode)?;
        art.files.insert(0, path.to_owned());
        Ok(art)
    }

    /// None unless it is a format that holds its own pixels.
    fn decode_whole(bytes: &[u8]) -> Option<Result<Self>> {
        if bytes.starts_with(png::SIGNATURE) {
            return Some(png::decode(bytes).map(Self::from));
        }
        aseprite::matches(bytes).then(|| aseprite::decode(bytes))
    }
}
