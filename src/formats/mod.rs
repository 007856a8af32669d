//! Bytes in, art or colours out: one file a format.

mod files;
mod png;

use std::path::Path;

use crate::{Art, Image, Result};

impl Image {
    /// Reads a PNG file of any kind. An indexed one keeps its indices.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        files::read(path.as_ref(), Self::decode)
    }

    /// Like [`load`](Self::load), from a file's bytes.
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        png::decode(bytes)
    }

    /// Writes a PNG file, whole or not at all.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        files::write(path.as_ref(), &png::encode(self)?)
    }
}

impl Art {
    /// Reads a PNG file as one frame; [`cut`](Self::cut) makes more.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        files::read(path.as_ref(), Self::decode)
    }

    /// Like [`load`](Self::load), from a file's bytes.
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        Ok(Image::decode(bytes)?.into())
    }
}
