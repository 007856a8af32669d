//! Finds the palette of art that was saved as plain RGBA.

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;

use crate::{Color, Palette};

#[derive(Clone)]
pub(super) struct Indexed {
    pub indices: Vec<u8>,
    pub palette: Palette,
    /// Whether the entries are opaque, and each pixel keeps its own alpha.
    pub alpha_apart: bool,
}

impl Indexed {
    pub fn pixels(&self) -> Vec<Color> {
        let mut entries = [Color::TRANSPARENT; 256];
        entries[..self.palette.len()].copy_from_slice(&self.palette);
        self.indices.iter().map(|&index| entries[usize::from(index)]).collect()
    }
}

/// Numbers the colours in reading order, or fails with how many there are.
pub(super) fn index(pixels: &[Color]) -> Result<Indexed, usize> {
    number(pixels, Color::visible)
        .or_else(|| index_without_alpha(pixels))
        .ok_or_else(|| count_colors(pixels))
}

/// Soft edges hold each colour at many alphas, which need not each have an entry.
fn index_without_alpha(pixels: &[Color]) -> Option<Indexed> {
    let solid =
        |pixel: Color| if pixel.a == 0 { Color::TRANSPARENT } else { pixel.with_alpha(255) };
    // If there is no room for a transparent entry, those pixels can take any other.
    let first = solid(*pixels.iter().find(|pixel| pixel.a != 0)?);
    let indexed = number(pixels, solid)
        .or_else(|| number(pixels, |pixel| if pixel.a == 0 { first } else { solid(pixel) }))?;
    Some(Indexed { alpha_apart: true, ..indexed })
}

/// Gives an entry to each different result of `entry_for`. None if there are too many.
fn number(pixels: &[Color], entry_for: impl Fn(Color) -> Color) -> Option<Indexed> {
    let mut colors = Vec::new();
    let mut known = FxHashMap::default();
    // In front of the map, as nearly every pixel repeats a colour: (colour, index).
    let mut recent = [(u64::MAX, 0); 1 << 13];
    let mut indices = vec![0; pixels.len()];
    for (index, &pixel) in indices.iter_mut().zip(pixels) {
        let bits = entry_for(pixel).bits();
        let slot = &mut recent[entry_for(pixel).hash_bits(13)];
        if slot.0 != u64::from(bits) {
            let found = *known.entry(bits).or_insert_with(|| {
                colors.push(Color::from(bits.to_le_bytes()));
                colors.len() - 1
            });
            *slot = (bits.into(), u8::try_from(found).ok()?);
        }
        *index = slot.1;
    }
    // Transparent goes last, so that a list of just the visible colours lines up entry for entry.
    if let Some(&clear) = known.get(&0) {
        colors[clear..].rotate_left(1);
        let (clear, last) = (clear as u8, (colors.len() - 1) as u8);
        for index in &mut indices {
            *index = if *index == clear { last } else { *index - u8::from(*index > clear) };
        }
    }
    Some(Indexed { indices, palette: Palette::from(colors).of_art(), alpha_apart: false })
}

fn count_colors(pixels: &[Color]) -> usize {
    // One bit for each RGB value, and one more for transparent.
    let mut seen = FixedBitSet::with_capacity((1 << 24) + 1);
    for pixel in pixels {
        seen.insert(if pixel.a == 0 { 1 << 24 } else { pixel.bits() as usize & 0xff_ffff });
    }
    seen.count_ones(..)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hidden_colours_share_the_last_entry() {
        let hidden = Color::rgba(9, 9, 9, 0);
        let indexed = index(&[Color::RED, hidden, Color::BLUE, Color::TRANSPARENT]).unwrap();
        assert_eq!(*indexed.palette, [Color::RED, Color::BLUE, Color::TRANSPARENT]);
        assert_eq!(indexed.indices, [0, 2, 1, 2]);
    }

    #[test]
    fn too_many_colours_are_counted() {
        let pixels: Vec<_> = (0..900).map(|i| Color::hex(i % 300)).collect();
        assert_eq!(index(&pixels).err(), Some(300));
        assert!(index(&pixels[..256]).is_ok());
    }
}
