//! TrueType and OpenType, through fontdue.

use ttf_parser::{RawFace, Tag};

use super::bytes::Reader;
use super::files;
use crate::error::Budget;
use crate::{Error, Result};

pub(crate) fn decode(bytes: &[u8]) -> Result<fontdue::Font> {
    let unusable =
        |cause| Error::Invalid(format!("this is not a TTF, OTF or BMFont text font ({cause})"));
    let table = RawFace::parse(bytes, 0).ok().and_then(|face| face.table(Tag::from_bytes(b"cmap")));
    if let Some(Err(limit @ Error::Limit { .. })) = table.map(count_characters) {
        return Err(limit);
    }
    // Text is not shaped, so the glyphs that only substitutions reach need not be loaded.
    let settings = fontdue::FontSettings { load_substitutions: false, ..Default::default() };
    files::guarded(|| fontdue::Font::from_bytes(bytes, settings).map_err(unusable))
}

/// fontdue visits every character of every range, and one wrong byte can make that billions.
fn count_characters(table: &[u8]) -> Result<()> {
    let mut characters = Budget::new("the font's number of characters", 1 << 22);
    let mut records = Reader::new(table);
    records.take(2)?;
    for _ in 0..records.u16()?.swap_bytes() {
        let (_encoding, offset) = (records.u32()?, records.u32()?.swap_bytes());
        let mut range =
            |first: u32, last: u32| characters.spend(u64::from(last.saturating_sub(first)) + 1);
        match table.get(offset as usize..).unwrap_or_default() {
            [0, 12 | 13, _, _, _, _, _, _, _, _, _, _, a, b, c, d, groups @ ..] => {
                let count = u32::from_be_bytes([*a, *b, *c, *d]) as usize;
                for group in groups.as_chunks::<12>().0.iter().take(count) {
                    let [first, last] = [0, 1].map(|i| u32::from_be_bytes(group.as_chunks().0[i]));
                    range(first, last)?;
                }
            }
            // The segments' ends, a gap of one word, and their starts.
            [0, 4, _, _, _, _, a, b, _, _, _, _, _, _, words @ ..] => {
                let count = usize::from(u16::from_be_bytes([*a, *b]) / 2);
                let words = || words.as_chunks().0.iter().map(|&word| u16::from_be_bytes(word));
                for (last, first) in words().zip(words().skip(count + 1)).take(count) {
                    range(first.into(), last.into())?;
                }
            }
            _ => range(0, u16::MAX.into())?,
        }
    }
    Ok(())
}
