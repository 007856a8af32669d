//! Finds the palette of art that was saved as plain RGBA.

use rustc_hash::FxHashMap;

use crate::{Color, Palette};

#[derive(Clone)]
pub(super) struct Indexed {
    pub indices: Vec<u8>,
    pub palette: Palette,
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
    let mut colors = Vec::new();
    let mut known = FxHashMap::default();
    // In front of the map, as nearly every pixel repeats a colour: (colour, index).
    let mut recent = [(u64::MAX, 0); 1 << 13];
    let mut indices = vec![0; pixels.len()];
    for (index, &pixel) in indices.iter_mut().zip(pixels) {
        let bits = pixel.visible().bits();
        let slot = &mut recent[pixel.visible().hash_bits(13)];
        if slot.0 != u64::from(bits) {
            let found = *known.entry(bits).or_insert_with(|| {
                colors.push(Color::from(bits.to_le_bytes()));
                colors.len() - 1
            });
            *slot = (bits.into(), u8::try_from(found).map_err(|_| count_colors(pixels))?);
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
    Ok(Indexed { indices, palette: colors.into() })
}

fn count_colors(pixels: &[Color]) -> usize {
    // One bit for each RGB value, at each alpha that occurs. Untouched pages cost no memory.
    let mut seen: [Vec<u64>; 256] = std::array::from_fn(|_| Vec::new());
    let mut count = 0;
    for bits in pixels.iter().map(|&pixel| pixel.visible().bits()) {
        let plane = &mut seen[(bits >> 24) as usize];
        if plane.is_empty() {
            *plane = vec![0; 1 << 18];
        }
        let (word, bit) = (&mut plane[(bits as usize & 0xff_ffff) / 64], 1 << (bits % 64));
        count += usize::from(*word & bit == 0);
        *word |= bit;
    }
    count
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
