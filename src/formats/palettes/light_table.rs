//! A light table as a PNG: a column for each colour, and a row for each level.

use std::path::Path;

use super::strip;
use crate::formats::{files, png};
use crate::{LightTable, Result};

impl LightTable {
    /// Reads a PNG whose top row lists the game's colours, and whose later rows are ever darker.
    /// Each colour may be one pixel, or a larger square of them.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        files::read(path.as_ref(), Self::decode)
    }

    /// Like [`load`](Self::load), from a file's bytes.
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        Self::new(strip::rows(&png::decode(bytes)?))
    }

    /// Writes a PNG with one pixel a colour, whole or not at all, for an artist to start from.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        self.to_image(self.colors().len()).save(path)
    }
}
