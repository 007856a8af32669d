//! Works out a swap table from several colourings of the same drawings.

use std::cmp::Reverse;

use glam::UVec2;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Mismatch, SwapTable, largest_first, position};
use crate::{Color, Error, Image, Palette, Result, Swap};

/// Two pictures with more different pairs of colours than this are not colourings of one drawing,
/// and counting them all could take gigabytes.
const MAX_PAIRS: u64 = 1 << 20;

/// The table, and what it misses by drawing and variant.
pub(super) fn table(
    drawings: &[(&Image, &[&Image])],
) -> Result<(SwapTable, Vec<Vec<Vec<Mismatch>>>)> {
    let rows = drawings.first().map_or(0, |(_, variants)| variants.len());
    if rows == 0 || drawings.iter().any(|(_, variants)| variants.len() != rows) {
        return Err(Error::invalid("each original needs as many variants, and at least one"));
    }
    let drawings = drawings.par_iter().map(|(original, variants)| Drawing::new(original, variants));
    let drawings: Vec<_> = drawings.collect::<Result<_>>()?;

    let colors = distinct(drawings.iter().flat_map(|drawing| drawing.colors.iter().copied()));
    if colors.is_empty() {
        return Err(Error::invalid("the original has no visible pixels"));
    }
    // A wider table could be saved, but not loaded.
    Error::check_limit("the number of colours", colors.len() as u64, Image::MAX_SIDE.into())?;

    let mut variants = Vec::new();
    let mut reports = vec![Vec::new(); drawings.len()];
    for row in 0..rows {
        let replacements = commonest(drawings.iter().flat_map(|drawing| drawing.votes(row)));
        variants.push(colors.iter().map(|color| replacements[color]).collect());
        for (drawing, report) in drawings.iter().zip(&mut reports) {
            report.push(missed(&drawing.pairs[row], &replacements));
        }
    }
    Ok((SwapTable::new(colors.into(), variants)?, reports))
}

/// An original, compared with each of its variants.
struct Drawing {
    /// What it adds to the top row, in the order of its palette.
    colors: Vec<Color>,
    /// Whether it has too many colours for a palette unless alpha is left out. Its translucent
    /// pixels then count as their solid colour, which a [`Swap`] carries over to them.
    solid_only: bool,
    /// For each variant.
    pairs: Vec<Vec<Pair>>,
}

/// The pixels that have one colour in an original and one in a variant.
struct Pair {
    from: Color,
    to: Color,
    pixels: usize,
    first: UVec2,
}

impl Drawing {
    /// There must be at least one variant.
    fn new(original: &Image, variants: &[&Image]) -> Result<Self> {
        let pairs = variants.par_iter().map(|variant| pairs(original, variant));
        let pairs: Vec<_> = pairs.collect::<Result<_>>()?;
        let mut colors = distinct(pairs[0].iter().map(|pair| pair.from));
        let solid_only = colors.len() > Palette::MAX_LEN;
        colors.retain(|color| color.a != 0);
        if solid_only {
            colors = distinct(colors.iter().map(|color| color.with_alpha(255)));
        } else if original.keeps_indices() {
            let palette = original.palette()?;
            colors.sort_by_key(|color| palette.iter().position(|entry| entry == color));
        }
        Ok(Self { colors, solid_only, pairs })
    }

    /// A colour of the top row, what one variant has in its place, and for how many pixels.
    fn votes(&self, variant: usize) -> impl Iterator<Item = (Color, Color, usize)> {
        // No swap can fill in what is transparent.
        let visible = self.pairs[variant].iter().filter(|pair| pair.from.a != 0);
        visible.map(|&Pair { from, to, pixels, .. }| {
            if self.solid_only && from.a != 255 {
                let solid = if to.a == 0 { to } else { to.with_alpha(255) };
                (from.with_alpha(255), solid, pixels)
            } else {
                (from, to, pixels)
            }
        })
    }
}

/// Each pair of colours that lie at the same place, in reading order.
fn pairs(original: &Image, variant: &Image) -> Result<Vec<Pair>> {
    /// Pixels are counted so many at a time where they are all alike, as much of a sheet is.
    const RUN: usize = 16;
    const RECENT_BITS: u32 = 13;
    if variant.size() != original.size() {
        let (UVec2 { x, y }, UVec2 { x: width, y: height }) = (variant.size(), original.size());
        return Err(Error::Invalid(format!("it is {x}×{y}, but the original is {width}×{height}")));
    }
    let (mut found, mut places) = (Vec::new(), FxHashMap::default());
    // In front of the map, as nearly every pixel repeats a pair: its key, and its place in `found`.
    let mut recent = vec![(None, 0); 1 << RECENT_BITS];
    let mut at = 0;
    for (from, to) in original.pixels().chunks(RUN).zip(variant.pixels().chunks(RUN)) {
        let mut count = |from: Color, to: Color, pixels: usize| {
            let (from, to) = (from.visible(), to.visible());
            let key = u64::from(from.bits()) << 32 | u64::from(to.bits());
            let slot = &mut recent[from.hash_bits(RECENT_BITS)];
            if slot.0 != Some(key) {
                let place = *places.entry(key).or_insert_with(|| {
                    found.push(Pair { from, to, pixels: 0, first: position(at, original) });
                    found.len() - 1
                });
                *slot = (Some(key), place);
            }
            found[slot.1].pixels += pixels;
            at += pixels;
        };
        if all_alike(from) && all_alike(to) {
            count(from[0], to[0], from.len());
        } else {
            from.iter().zip(to).for_each(|(&from, &to)| count(from, to, 1));
        }
        Error::check_limit("the number of colour pairs", found.len() as u64, MAX_PAIRS)?;
    }
    Ok(found)
}

/// Looking at every pixel, with no early exit, lets the loop vectorise.
fn all_alike(pixels: &[Color]) -> bool {
    pixels.iter().fold(0, |unlike, pixel| unlike | pixel.bits() ^ pixels[0].bits()) == 0
}

/// For each colour, the replacement with the most pixels. Of equals, the first met wins.
fn commonest(votes: impl Iterator<Item = (Color, Color, usize)>) -> FxHashMap<Color, Color> {
    let mut totals = FxHashMap::default();
    for (order, (from, to, pixels)) in votes.enumerate() {
        let (total, _order) = totals.entry((from, to)).or_insert((0, Reverse(order)));
        *total += pixels;
    }
    let mut totals = Vec::from_iter(totals);
    // The winner goes into the map last, and so replaces the others.
    totals.sort_by_key(|&(_, rank)| rank);
    totals.into_iter().map(|(pair, _)| pair).collect()
}

/// The pairs that a swap of these replacements does not give.
fn missed(pairs: &[Pair], replacements: &FxHashMap<Color, Color>) -> Vec<Mismatch> {
    let mut missed = Vec::new();
    for &Pair { from, to, pixels, first } in pairs {
        // A swap searches its whole list, so it is given only the entries that can apply.
        let entry = |color| Some((color, *replacements.get(&color)?));
        let swap = Swap::from_iter([from, from.with_alpha(255)].into_iter().filter_map(entry));
        let expected = swap.get(from).visible();
        if to != expected {
            missed.push(Mismatch { found: to, expected, pixels, first });
        }
    }
    largest_first(missed)
}

/// Each colour once, in the order that they first come.
fn distinct(colors: impl Iterator<Item = Color>) -> Vec<Color> {
    let mut seen = FxHashSet::default();
    colors.filter(|&color| seen.insert(color)).collect()
}
