use std::fmt;

use glam::UVec2;

use super::Image;
use crate::{Color, Error, Palette, Result, Swap};

/// A colour whose channels are all within this many 255ths of a listed one is probably a mistake.
const NEAR_MISS_LEVELS: u8 = 8;

/// The art's colours, and any number of variants of them. As a file, it is a PNG whose top row
/// lists the art's colours and whose later rows are the variants.
///
/// ```no_run
/// # use palbatch::*;
/// # fn dress(gfx: &mut Graphics, knight: &Sheet) -> Result<()> {
/// for swap in SwapTable::load("costumes.png")?.variants() {
///     let costume = gfx.palette(&knight.palette()?.apply(&swap))?;
/// }
/// # Ok(()) }
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct SwapTable {
    colors: Palette,
    variants: Vec<Palette>,
}

/// A group of pixels whose colour is not the one that a swap table expects.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mismatch {
    /// The colour that the pixels have.
    pub found: Color,
    /// The colour that the swap gives those pixels or, for a near miss, the nearest listed colour.
    pub expected: Color,
    /// The number of pixels in the group.
    pub pixels: usize,
    /// The position of the group's first pixel, in reading order.
    pub first: UVec2,
}

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { found, expected, pixels, first: UVec2 { x, y } } = self;
        write!(f, "{pixels} px of {found} for {expected}, first at {x},{y}")
    }
}

impl SwapTable {
    /// A table whose variants each have an entry for each of `colors`.
    pub fn new(colors: Palette, variants: Vec<Palette>) -> Result<Self> {
        if variants.is_empty() {
            return Err(Error::invalid("a swap table needs a row of variants under its top row"));
        }
        if variants.iter().any(|variant| variant.len() != colors.len()) {
            return Err(Error::invalid("each variant must be as long as the top row"));
        }
        Ok(Self { colors, variants })
    }

    /// Works out the swap from `original` to each other colouring of the same drawing. Where a
    /// colour maps to several, it takes the commonest. It also returns, for each variant, the
    /// pixels that the swap does not give, largest group first.
    pub fn derive(original: &Image, variants: &[&Image]) -> Result<(Self, Vec<Vec<Mismatch>>)> {
        let (mut colors, mut rows, mut reports) = (Vec::new(), Vec::new(), Vec::new());
        for variant in variants {
            let (mut row, mut report) = (Vec::new(), Vec::new());
            colors.clear();
            for group in pairs(original, variant)?.chunk_by(|a, b| a.expected == b.expected) {
                let from = group[0].expected;
                // No swap can fill in what is transparent.
                let to = if from.a == 0 { from } else { group[0].found };
                if from.a != 0 {
                    colors.push(from);
                    row.push(to);
                }
                let others = group.iter().filter(|pair| pair.found != to);
                report.extend(others.map(|pair| Mismatch { expected: to, ..*pair }));
            }
            report.sort_by_key(|mismatch| std::cmp::Reverse(mismatch.pixels));
            rows.push(row.into());
            reports.push(report);
        }
        if colors.is_empty() && !variants.is_empty() {
            return Err(Error::invalid("the original has no visible pixels"));
        }
        Ok((Self::new(colors.into(), rows)?, reports))
    }

    /// The art's original colours: the table's top row.
    pub fn colors(&self) -> &Palette {
        &self.colors
    }

    /// For each variant, the swap from the original colours to that variant's.
    pub fn variants(&self) -> impl ExactSizeIterator<Item = Swap> {
        self.variants.iter().map(|variant| Swap::ramp(&self.colors, variant))
    }

    /// Whether the top row has any of `colors`. Use it to tell if the table belongs to some art.
    pub fn lists_any(&self, colors: &[Color]) -> bool {
        colors.iter().any(|&color| color.a != 0 && self.lists(color))
    }

    fn lists(&self, color: Color) -> bool {
        self.colors.iter().any(|&listed| listed == color || listed == color.with_alpha(255))
    }

    /// The colours of `image` that are just off a colour of the top row, and so will not swap.
    pub fn near_misses(&self, image: &Image) -> Result<Vec<Mismatch>> {
        let near_miss = |found: Color| {
            let listed = self.lists(found);
            let expected =
                self.colors[self.colors.nearest(found).filter(|_| !listed && found.a != 0)?];
            let gaps = [
                found.r.abs_diff(expected.r),
                found.g.abs_diff(expected.g),
                found.b.abs_diff(expected.b),
            ];
            gaps.iter().all(|&gap| gap <= NEAR_MISS_LEVELS).then_some(expected)
        };
        if !image.palette()?.iter().any(|&color| near_miss(color).is_some()) {
            return Ok(Vec::new());
        }
        let report = |own: Mismatch| Some(Mismatch { expected: near_miss(own.found)?, ..own });
        Ok(pairs(image, image)?.into_iter().filter_map(report).collect())
    }

    pub(crate) fn to_image(&self) -> Image {
        let row = |y: u32| y.checked_sub(1).map_or(&self.colors, |y| &self.variants[y as usize]);
        let (width, height) = (self.colors.len() as u32, self.variants.len() as u32 + 1);
        Image::from_fn(width, height, |x, y| row(y)[x as usize])
    }
}

/// Each pair of colours that lie at the same place, with `a`'s as `expected`. They come in the
/// order of `a`'s palette, and for each of its colours the commonest first.
fn pairs(a: &Image, b: &Image) -> Result<Vec<Mismatch>> {
    let size = a.size();
    if b.size() != size {
        let (UVec2 { x, y }, UVec2 { x: width, y: height }) = (b.size(), size);
        return Err(Error::Invalid(format!("it is {x}×{y}, but the original is {width}×{height}")));
    }
    let (palette_a, palette_b) = rayon::join(|| a.palette(), || b.palette());
    let (palette_a, palette_b) = (palette_a?, palette_b?);
    // Entries that look the same count as the first of them.
    let firsts = |palette: &Palette| -> [u8; 256] {
        let first =
            |color: &Color| palette.iter().position(|other| other.visible() == color.visible());
        std::array::from_fn(|i| palette.get(i).and_then(first).unwrap_or(0) as u8)
    };
    let (first_a, first_b) = (firsts(palette_a), firsts(palette_b));
    // For each pair of entries: how many pixels, and the first of them.
    let mut tallies = vec![(0, 0); 1 << 16];
    let (indices_a, indices_b, mut at) = (a.indices()?, b.indices()?, 0);
    let mut tally = |a: u8, b: u8, count| {
        let pair = usize::from(first_a[usize::from(a)]) << 8 | usize::from(first_b[usize::from(b)]);
        let (pixels, first) = &mut tallies[pair];
        if *pixels == 0 {
            *first = at;
        }
        *pixels += count;
        at += count;
    };
    // Many at a time where they are all alike, as much of a sheet is.
    for (a, b) in indices_a.chunks(16).zip(indices_b.chunks(16)) {
        if a == [a[0]; 16] && b == [b[0]; 16] {
            tally(a[0], b[0], 16);
        } else {
            a.iter().zip(b).for_each(|(&a, &b)| tally(a, b, 1));
        }
    }
    let mut found: Vec<_> =
        tallies.into_iter().enumerate().filter(|(_, tally)| tally.0 > 0).collect();
    found.sort_by_key(|&(pair, (pixels, first))| (pair >> 8, std::cmp::Reverse(pixels), first));
    let describe = |(pair, (pixels, first)): (usize, (usize, usize))| Mismatch {
        expected: palette_a[pair >> 8].visible(),
        found: palette_b[pair & 255].visible(),
        pixels,
        first: UVec2::new(first as u32 % size.x, first as u32 / size.x),
    };
    Ok(found.into_iter().map(describe).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn row(pixels: &[Color]) -> Image {
        Image::new(pixels.len() as u32, 1, pixels.to_vec()).unwrap()
    }

    #[test]
    fn the_commonest_colour_wins_and_the_rest_is_reported() {
        let [red, green, blue] = [Color::RED, Color::GREEN, Color::BLUE];
        let original = row(&[red, red, red, blue, Color::rgba(1, 2, 3, 0)]);
        let variant = row(&[blue, green, green, red, Color::rgba(9, 9, 9, 0)]);
        let (table, reports) = SwapTable::derive(&original, &[&variant]).unwrap();
        assert_eq!(table.to_image().pixels(), [red, blue, green, red]);
        assert_eq!(
            reports,
            [[Mismatch { found: blue, expected: green, pixels: 1, first: UVec2::ZERO }]]
        );
    }

    #[test]
    fn a_pixel_two_levels_off_is_named_with_its_nearest_entry() {
        let (skin, slip) = (Color::rgb(240, 200, 160), Color::rgb(240, 198, 160));
        let table =
            SwapTable::new([Color::BLUE, skin].into(), vec![[Color::RED; 2].into()]).unwrap();
        let art = Image::from_fn(9, 9, |x, y| {
            if (x, y) == (4, 7) { slip } else { [skin, Color::BLACK][x as usize % 2] }
        });
        let report: Vec<_> =
            table.near_misses(&art).unwrap().iter().map(Mismatch::to_string).collect();
        assert_eq!(report, ["1 px of f0c6a0ff for f0c8a0ff, first at 4,7"]);
    }
}
