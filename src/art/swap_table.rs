mod derive;

use std::cmp::Reverse;
use std::fmt;

use fixedbitset::FixedBitSet;
use glam::UVec2;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Image;
use crate::color::Perceived;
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
        let (table, reports) = Self::derive_many(&[(original, variants)])?;
        Ok((table, reports.into_iter().flatten().collect()))
    }

    /// Like [`derive`](Self::derive), with one table for several drawings, such as a character's
    /// walk and its attack. Each is an original with its variants, in the same order for all. The
    /// missed pixels come by drawing and then by variant.
    ///
    /// ```
    /// use palbatch::{Color, Image, SwapTable};
    /// let [walk, green_walk, slash, white_slash] =
    ///     [Color::RED, Color::GREEN, Color::BLUE, Color::WHITE]
    ///         .map(|color| Image::from_fn(4, 4, |_, _| color));
    /// let (table, _) = SwapTable::derive_many(&[(&walk, &[&green_walk]), (&slash, &[&white_slash])])?;
    /// assert_eq!(**table.colors(), [Color::RED, Color::BLUE]);
    /// # Ok::<(), palbatch::Error>(())
    /// ```
    pub fn derive_many(
        drawings: &[(&Image, &[&Image])],
    ) -> Result<(Self, Vec<Vec<Vec<Mismatch>>>)> {
        derive::table(drawings)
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
        // `colors` may be all the pixels of a painting.
        let listed = FxHashSet::from_iter(self.colors.iter().copied());
        let mut visible = colors.iter().filter(|color| color.a != 0);
        visible.any(|color| listed.contains(color) || listed.contains(&color.with_alpha(255)))
    }

    /// The colours of `image` that are just off a colour of the top row, and so will not swap,
    /// largest group first. The image may have any number of colours.
    pub fn near_misses(&self, image: &Image) -> Result<Vec<Mismatch>> {
        let suspects = self.colors_just_off();
        let is_suspect = |color: &Color| color.a != 0 && suspects.contains(rgb_number(*color));
        if image.palette().is_ok_and(|palette| !palette.iter().any(is_suspect)) {
            return Ok(Vec::new());
        }
        let mut groups = FxHashMap::default();
        for (at, &color) in image.pixels().iter().enumerate().filter(|(_, color)| is_suspect(color))
        {
            let (pixels, _first) = groups.entry(color).or_insert((0, at));
            *pixels += 1;
        }

        let listed = self.colors.iter().filter(|color| color.a != 0);
        let listed = Vec::from_iter(listed.map(|&color| (color, Perceived::from(color))));
        let near_miss = |(found, (pixels, first)): (Color, (usize, usize))| {
            let looks = Perceived::from(found);
            let distances = listed.iter().map(|&(color, other)| (color, looks.distance(other)));
            let (expected, _) = distances.min_by(|a, b| a.1.total_cmp(&b.1))?;
            let gaps = [
                found.r.abs_diff(expected.r),
                found.g.abs_diff(expected.g),
                found.b.abs_diff(expected.b),
            ];
            let near =
                gaps.iter().all(|&gap| gap <= NEAR_MISS_LEVELS) && !self.colors.contains(&found);
            near.then(|| Mismatch { found, expected, pixels, first: position(first, image) })
        };
        Ok(largest_first(groups.into_par_iter().filter_map(near_miss).collect()))
    }

    /// The set of each [`rgb_number`] that is near a colour of the top row, but is not one. With
    /// it, a painting of a million colours needs no search for each of them.
    fn colors_just_off(&self) -> FixedBitSet {
        let around = |level: u8| {
            level.saturating_sub(NEAR_MISS_LEVELS)..=level.saturating_add(NEAR_MISS_LEVELS)
        };
        let mut near = FixedBitSet::with_capacity(1 << 24);
        for color in self.colors.iter().filter(|color| color.a != 0) {
            for b in around(color.b) {
                for g in around(color.g) {
                    around(color.r).for_each(|r| near.insert(rgb_number(Color::rgb(r, g, b))));
                }
            }
        }
        for &color in self.colors.iter().filter(|color| color.a == 255) {
            near.remove(rgb_number(color));
        }
        near
    }

    pub(crate) fn to_image(&self) -> Image {
        let row = |y: u32| y.checked_sub(1).map_or(&self.colors, |y| &self.variants[y as usize]);
        let (width, height) = (self.colors.len() as u32, self.variants.len() as u32 + 1);
        Image::from_fn(width, height, |x, y| row(y)[x as usize])
    }
}

fn largest_first(mut groups: Vec<Mismatch>) -> Vec<Mismatch> {
    groups.sort_by_key(|group| (Reverse(group.pixels), group.first.y, group.first.x));
    groups
}

/// A colour without its alpha, as a number of 24 bits.
fn rgb_number(color: Color) -> usize {
    color.with_alpha(0).bits() as usize
}

/// Where the pixel at `index` in reading order is.
fn position(index: usize, image: &Image) -> UVec2 {
    let width = image.size().x as usize;
    UVec2::new((index % width) as u32, (index / width) as u32)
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
    fn several_drawings_vote_together_and_each_adds_its_colours() {
        let [red, green, blue, white] = [Color::RED, Color::GREEN, Color::BLUE, Color::WHITE];
        let (walk, new_walk) = (row(&[red]), row(&[white]));
        let (slash, new_slash) = (row(&[blue, red, red]), row(&[red, green, green]));
        let (table, reports) =
            SwapTable::derive_many(&[(&walk, &[&new_walk]), (&slash, &[&new_slash])]).unwrap();
        assert_eq!(table.to_image().pixels(), [red, blue, green, red]);
        let outvoted = Mismatch { found: white, expected: green, pixels: 1, first: UVec2::ZERO };
        assert_eq!(reports, [[vec![outvoted]], [vec![]]]);
        assert!(SwapTable::derive_many(&[(&walk, &[&new_walk]), (&slash, &[])]).is_err());
        assert!(SwapTable::derive_many(&[]).is_err());
    }

    #[test]
    fn the_top_row_keeps_an_indexed_files_order_and_the_first_of_equals_wins() {
        let [red, green, blue, white] = [Color::RED, Color::GREEN, Color::BLUE, Color::WHITE];
        let original = Image::from_indices(3, 1, vec![2, 0, 3], [red, white, blue, red].into());
        let (table, _) =
            SwapTable::derive(&original.unwrap(), &[&row(&[red, green, white])]).unwrap();
        assert_eq!(table.to_image().pixels(), [red, blue, green, red]);
    }

    #[test]
    fn soft_edges_share_the_column_of_their_solid_colour() {
        let fading = |colors: [Color; 2]| {
            Image::from_fn(256, 2, |x, y| colors[y as usize].with_alpha(x as u8))
        };
        let original = fading([Color::RED, Color::BLUE]);
        let variant = fading([Color::GREEN, Color::WHITE]);
        let (table, reports) = SwapTable::derive(&original, &[&variant]).unwrap();
        assert_eq!(
            table.to_image().pixels(),
            [Color::RED, Color::BLUE, Color::GREEN, Color::WHITE]
        );
        assert_eq!(reports, [[]]);
    }

    #[test]
    fn a_table_too_wide_to_load_is_refused() {
        let photo = Image::from_fn(200, 100, |x, y| Color::rgb(x as u8, y as u8, 0));
        let error = SwapTable::derive(&photo, &[&photo]).unwrap_err().to_string();
        assert_eq!(error, "the number of colours is 20000, over the limit of 16384");
    }

    #[test]
    fn near_misses_are_found_among_any_number_of_colours() {
        let table = SwapTable::new([Color::RED].into(), vec![[Color::BLUE].into()]).unwrap();
        let mut pixels = Vec::from_iter((0..1000).map(Color::hex));
        let [far, near] = [9, 8].map(|green| Color::rgb(255, green, 0));
        pixels.extend([Color::RED, Color::RED.with_alpha(9), far, near, near]);
        let first = UVec2::new(1003, 0);
        assert_eq!(
            table.near_misses(&row(&pixels)).unwrap(),
            [Mismatch { found: near, expected: Color::RED, pixels: 2, first }]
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
