//! Adobe's colour table: 256 RGB triples, then perhaps a count and a transparent index.

use crate::{Color, Error, Palette, Result};

pub(super) fn fits(bytes: &[u8]) -> bool {
    matches!(bytes.len(), 768 | 772)
}

pub(super) fn decode(bytes: &[u8]) -> Result<Palette> {
    if !fits(bytes) {
        return Err(Error::Invalid(format!(
            "a colour table has 768 or 772 bytes, not {}",
            bytes.len()
        )));
    }
    let (table, trailer) = bytes.split_at(768);
    let word =
        |i: usize| trailer.as_chunks().0.get(i).map(|&word| usize::from(u16::from_be_bytes(word)));
    // Many programs write 0 for "none" in both places, and a first colour is mostly an outline.
    let [count, transparent] = [0, 1].map(|i| word(i).filter(|&word| word != 0));
    let color = |(i, &[r, g, b]): (usize, &[u8; 3])| {
        Color::rgba(r, g, b, if Some(i) == transparent { 0 } else { 255 })
    };
    Ok(table.as_chunks().0.iter().take(count.unwrap_or(256)).enumerate().map(color).collect())
}
