//! Microsoft's binary `.pal`.

use crate::formats::bytes::Reader;
use crate::{Color, Palette, Result};

pub(super) fn decode(bytes: &[u8]) -> Result<Palette> {
    let mut reader = Reader::new(bytes);
    reader.take(8)?;
    if reader.array()? != *b"PAL " {
        return Err(reader.error("this RIFF file is not a palette"));
    }
    loop {
        let (name, len) = (reader.array()?, reader.u32()? as usize);
        if name == *b"data" {
            let (_version, count) = (reader.u16()?, reader.u16()?);
            // The fourth byte holds flags, not alpha.
            return (0..count).map(|_| Ok(Color::from(reader.array()?).with_alpha(255))).collect();
        }
        reader.take(len)?;
        reader.take(len % 2)?;
    }
}
