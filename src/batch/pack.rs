//! Turns sprites into vertex data. `shaders/compact.glsl` and `shaders/merged.glsl` read it.

use super::catalog::FRAME_BITS;
use super::geometry::{CORNERS, Outline, Placed};
use super::{Catalog, Format, Item, Items, Layout, Place, Summary, cores};

/// Sprites are summarised, and uploaded after an edit, in blocks of this many.
pub(crate) const BLOCK: usize = 32;

/// Writes the items from block `first_block` on into `out`, which they fill, and one summary for
/// each block. A reversed format fills `out` from its end. Returns the summaries' total.
pub(crate) fn pack(
    items: &impl Items,
    catalog: &Catalog,
    format: Format,
    first_block: usize,
    mut out: &mut [u32],
    summaries: &mut [Summary],
) -> Summary {
    let mut take = |blocks: usize| {
        let words = out.len().min(blocks * BLOCK * format.words());
        let taken = match format.reversed {
            true => out.split_off_mut(out.len() - words..),
            false => out.split_off_mut(..words),
        };
        taken.unwrap_or_default()
    };
    if cores::worth_sharing(summaries.len() * BLOCK) {
        let (early, late) = summaries.split_at_mut(summaries.len() / 2);
        let (middle, outs) = (first_block + early.len(), (take(early.len()), take(late.len())));
        let (early, late) = cores::both(
            || pack(items, catalog, format, first_block, outs.0, early),
            || pack(items, catalog, format, middle, outs.1, late),
        );
        return early.and(&late);
    }
    let pack_block = match format.words() {
        4 => pack_block::<4, 4>,
        6 => pack_block::<6, 6>,
        8 => pack_block::<8, 8>,
        16 => pack_block::<4, 16>,
        _ => pack_block::<9, 36>,
    };
    for (block, summary) in (first_block..).zip(&mut *summaries) {
        *summary = pack_block(items, catalog, format, block * BLOCK, take(1));
    }
    Summary::total(summaries)
}

/// Summarises all the items without packing them.
pub(crate) fn survey(items: &impl Items, catalog: &Catalog) -> Summary {
    let mut summary = Summary::default();
    for item in items.iter() {
        Outline::of(item, catalog, &mut summary);
    }
    summary
}

/// Where an item's corners are, if it is drawn.
pub(crate) fn corners(item: Item, catalog: &Catalog) -> Option<[glam::Vec2; 4]> {
    Some(Outline::of(item, catalog, &mut Summary::default())?.corners)
}

/// The page that an item is drawn from, if it is drawn.
pub(super) fn page_of(item: Item, catalog: &Catalog) -> Option<u16> {
    let mut summary = Summary::default();
    Outline::of(item, catalog, &mut summary);
    summary.pages.as_slice().first().copied()
}

/// `STRIDE` words make a record or a vertex, and `WORDS` make a sprite.
fn pack_block<const STRIDE: usize, const WORDS: usize>(
    items: &impl Items,
    catalog: &Catalog,
    format: Format,
    first: usize,
    out: &mut [u32],
) -> Summary {
    debug_assert_eq!(format.layout == Layout::Compact, STRIDE == WORDS);
    let mut summary = Summary::default();
    let slots = out.as_chunks_mut::<WORDS>().0;
    let last = slots.len() - 1;
    for (slot, position) in (0..=last).zip(first..) {
        let slot = &mut slots[if format.reversed { last - slot } else { slot }];
        let item = items.get(position);
        if STRIDE == WORDS {
            slot.copy_from_slice(&record(item, catalog, &mut summary)[..WORDS]);
        } else {
            let slots = slot.as_chunks_mut::<STRIDE>().0;
            match Outline::of(item, catalog, &mut summary) {
                Some(outline) => (0..4).for_each(|i| {
                    slots[i].copy_from_slice(&vertex(&outline, i, position)[..STRIDE])
                }),
                None => slots.fill([0; STRIDE]),
            }
        }
    }
    summary
}

/// The compact layout: centre, colour, frame and palette row | scale | turn, parameter, flash.
#[inline(always)]
fn record(item: Item, catalog: &Catalog, summary: &mut Summary) -> [u32; 8] {
    let Item::Sprite(sprite) = item else {
        // The summary tells the caller to pack again, merged.
        Outline::of(item, catalog, summary);
        return [0; 8];
    };
    let Some(placed) = Placed::new(sprite, catalog, summary) else { return [0; 8] };
    let Placed { center, scale, turn, color, ref look } = placed;
    let ids = sprite.frame.index() as u32 | u32::from(look.row) << FRAME_BITS;
    let [x, y, scale_x, scale_y] = [center.x, center.y, scale.x, scale.y].map(f32::to_bits);
    [
        x,
        y,
        color,
        ids,
        scale_x,
        scale_y,
        u32::from(turn) | u32::from(sprite.param) << 16,
        sprite.flash.bits(),
    ]
}

/// The merged layout: position, colour, texel and corner | page and row, scale, parameter, rank,
/// flash, frame size.
#[inline(always)]
fn vertex(outline: &Outline, corner: usize, position: usize) -> [u32; 9] {
    let Outline { look, corners, colors, upright_scale, flash, param } = outline;
    let pair = |low: u16, high: u16| u32::from(low) | u32::from(high) << 16;
    let (Place { page, texel }, size) =
        (*look.place, pair(look.frame.texels.x, look.frame.texels.y));
    // Twice the texel, plus 1 on the far side. Neither half can carry into the other.
    let far = pair(CORNERS[corner].x * u16::MAX, CORNERS[corner].y * u16::MAX);
    [
        corners[corner].x.to_bits(),
        corners[corner].y.to_bits(),
        colors[corner],
        2 * pair(texel.x, texel.y) + ((2 * size + 0x1_0001) & far),
        pair(page, look.row),
        pair(*upright_scale, *param),
        (position as f32).to_bits(),
        flash.bits(),
        size,
    ]
}
