//! Writes Aseprite files.

use palbatch::Color;

pub const VISIBLE: u16 = 1;
const PALETTE: [Color; 6] =
    [Color::WHITE, Color::RED, Color::GREEN, Color::BLUE, Color::BLACK, Color::BLACK];

pub fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

pub fn sized(kind: u16, body: &[u8]) -> Vec<u8> {
    [&(body.len() as u32 + 6).to_le_bytes()[..], &kind.to_le_bytes(), body].concat()
}

/// An indexed sprite, in which index 0 is transparent, from each frame's chunks.
pub fn sprite(flags: u16, side: u16, frames: &[Vec<Vec<u8>>]) -> Vec<u8> {
    let mut header = words(&[0, 0, 0xa5e0, frames.len() as u16, side, side, 8, flags]);
    header.resize(128, 0);
    let entries = PALETTE.map(|color| [0, 0, color.r, color.g, color.b, 255]).concat();
    let palette = sized(0x2019, &[words(&[6, 0, 0, 0, 5, 0, 0, 0, 0, 0]), entries].concat());
    let frame = |chunks: &Vec<Vec<u8>>| {
        let head = words(&[chunks.len() as u16 + 1, 250, 0, 0, 0]);
        sized(0xf1fa, &[head, palette.clone(), chunks.concat()].concat())
    };
    header.into_iter().chain(frames.iter().flat_map(frame)).collect()
}

pub fn layer(flags: u16, kind: u16, level: u16, opacity: u16) -> Vec<u8> {
    sized(0x2004, &words(&[flags, kind, level, 0, 0, 0, opacity, 0, 0, 0, 0]))
}

pub fn cel(layer: u16, z_index: i16, kind: u16, content: &[u8]) -> Vec<u8> {
    let head = [words(&[layer, 0, 0]), vec![255], words(&[kind, z_index as u16]), vec![0; 5]];
    sized(0x2005, &[&head.concat(), content].concat())
}
