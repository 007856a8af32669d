//! Turns items into the records that [`format`](super::format) describes.

use glam::Vec2;

use super::Layout;
use super::coloring::ResolvedColoring;
use super::format::{Depth, Detail, Format, Record, Tag, cut};
use super::geometry::{Placed, as_bare, quad_area};
use super::list::{Entry, Item, List, MAX_VIEWS};
use super::request::Request;
use super::summary::{Summary, Traits};
use crate::batch::parallel;
use crate::record::Focus;
use crate::resources::FrameInfo;
use crate::{Coloring, FrameId, Quad, Sprite};

/// Entries are summarised, and uploaded after an edit, in blocks of this many.
pub(super) const BLOCK: usize = 32;

/// Draws nothing, since its frame has no size.
const NOTHING: Record = [0; _];

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Block {
    pub summary: Summary,
    /// A bit for each entry that has a slot in the blended half.
    pub blended: u32,
}

impl Block {
    pub fn total(blocks: &[Self]) -> Summary {
        blocks.iter().fold(Summary::default(), |total, block| total.and(&block.summary))
    }
}

/// Which copy of a list is being written.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Half {
    /// The only copy, or the opaque half.
    First,
    Blended,
}

/// What is the same for each block of one write.
pub(super) struct Packer<'a> {
    list: List<'a>,
    request: &'a Request<'a>,
    format: Format,
    half: Half,
    focus: Focus,
    /// How much each view enlarges an area, beside the first.
    area_scales: [f32; MAX_VIEWS],
}

impl<'a> Packer<'a> {
    pub fn new(list: List<'a>, request: &'a Request<'a>, format: Format, half: Half) -> Self {
        let mut area_scales = [1.0; MAX_VIEWS];
        for (scale, view) in area_scales.iter_mut().zip(request.views).skip(1) {
            *scale = view.area_scale() / request.views[0].area_scale();
        }
        Self { list, request, format, half, focus: request.focus, area_scales }
    }

    /// Fills `out` with the blocks from number `first` on, and returns their total. The first half
    /// sets `blocks`, and the blended half goes by what they say.
    pub fn pack(&self, first: usize, blocks: &mut [Block], mut out: &mut [u32]) -> Summary {
        if parallel::is_worthwhile(blocks.len() * BLOCK) {
            let (early, late) = blocks.split_at_mut(blocks.len() / 2);
            let middle = first + early.len();
            let early_out = self.take(&mut out, early);
            let (early, late) = parallel::join(
                || self.pack(first, early, early_out),
                || self.pack(middle, late, out),
            );
            return early.and(&late);
        }
        // With the size of a record known, the compiler leaves out the work on what is cut off.
        let pack_block = match self.format.record_words() {
            4 => Self::pack_block::<4>,
            5 => Self::pack_block::<5>,
            6 => Self::pack_block::<6>,
            7 => Self::pack_block::<7>,
            8 => Self::pack_block::<8>,
            _ => Self::pack_block::<9>,
        };
        for (number, block) in (first..).zip(&mut *blocks) {
            let out = self.take(&mut out, std::slice::from_ref(block));
            let slots = out.len() / self.format.slot_words();
            match self.half {
                Half::First => *block = pack_block(self, number, first_bits(slots), out),
                Half::Blended => _ = pack_block(self, number, block.blended, out),
            }
        }
        Block::total(blocks)
    }

    /// Summarises some entries without packing them.
    pub fn survey(&self, entries: impl Iterator<Item = Entry>) -> Summary {
        entries.fold(Summary::default(), |total, entry| total.and(&self.summarised_item(entry).1))
    }

    fn is_reversed(&self) -> bool {
        self.half == Half::First && self.format.depth != Depth::Off
    }

    /// Splits off the words of the earliest `blocks`.
    fn take<'o>(&self, out: &mut &'o mut [u32], blocks: &[Block]) -> &'o mut [u32] {
        let slots = match self.half {
            Half::First => blocks.len() * BLOCK,
            Half::Blended => blended_slots(blocks),
        };
        let words = out.len().min(slots * self.format.slot_words());
        let taken = if self.is_reversed() {
            out.split_off_mut(out.len() - words..)
        } else {
            out.split_off_mut(..words)
        };
        taken.unwrap_or_default()
    }

    /// Writes a slot for each of a block's entries that has its bit set in `chosen`.
    fn pack_block<const WORDS: usize>(&self, number: usize, chosen: u32, out: &mut [u32]) -> Block {
        let records = out.as_chunks_mut::<WORDS>().0;
        if self.format.layout == Layout::Merged {
            return self.fill_slots(
                number,
                chosen,
                records.as_chunks_mut().0,
                |entry, tag, summary| {
                    let (corners, traits) = match self.list.item(entry) {
                        Item::Quad(quad) => self.quad(quad, entry, summary),
                        _ => self.any_item(entry, summary),
                    };
                    (corners.map(|record| cut(record, tag.with_quad(entry.is_quad()))), traits)
                },
            );
        }
        self.fill_slots(number, chosen, records, |entry, tag, summary| {
            let packed = match self.list.item(entry) {
                Item::Sprite(sprite) if WORDS >= Detail::Scaled as usize => {
                    Some(self.sprite::<true>(sprite, entry, summary))
                }
                // The compiler folds half the work away for a sprite that is known to be bare.
                Item::Sprite(sprite) => {
                    as_bare(sprite).map(|bare| self.sprite::<false>(&bare, entry, summary))
                }
                _ => None,
            };
            if let Some((record, traits)) = packed {
                return (cut(record, tag), traits);
            }
            let (corners, traits) = self.any_item(entry, summary);
            // A quad's corners keep their order in memory, and only the first is drawn.
            let corner = if self.is_reversed() { 3 - entry.corner() } else { entry.corner() };
            let record = if corner == 0 { corners[0] } else { without_frame(corners[corner]) };
            (cut(record, tag.with_quad(corner == 0 && traits.contains(Traits::QUAD))), traits)
        })
    }

    #[inline(always)]
    fn fill_slots<Slot>(
        &self,
        number: usize,
        mut chosen: u32,
        slots: &mut [Slot],
        slot_for: impl Fn(Entry, Tag, &mut Summary) -> (Slot, Traits),
    ) -> Block {
        let (reversed, last) = (self.is_reversed(), slots.len().wrapping_sub(1));
        let (mut summary, mut blended) = (Summary::default(), 0);
        for nth in 0..slots.len() {
            let bit = chosen.trailing_zeros();
            chosen &= chosen - 1;
            let position = number * BLOCK + bit as usize;
            let entry = self.list.entry(position);
            let tag = Tag::new(position, entry.view(), self.half == Half::Blended);
            let (slot, traits) = slot_for(entry, tag, &mut summary);
            slots[if reversed { last - nth } else { nth }] = slot;
            blended |= u32::from(traits.contains(Traits::TRANSLUCENT)) << bit;
        }
        Block { summary, blended }
    }

    /// Any item's four records, for the loops that seldom meet its kind.
    #[inline(always)]
    fn any_item(&self, entry: Entry, summary: &mut Summary) -> ([Record; 4], Traits) {
        let (corners, own) = self.summarised_item(entry);
        *summary = summary.and(&own);
        (corners, own.traits)
    }

    /// This has a summary of its own, so that those loops can keep theirs in registers.
    #[inline(never)]
    fn summarised_item(&self, entry: Entry) -> ([Record; 4], Summary) {
        let mut summary = Summary::default();
        let corners = match self.list.item(entry) {
            Item::Sprite(sprite) => [self.sprite::<true>(sprite, entry, &mut summary).0; 4],
            Item::Quad(quad) => self.quad(quad, entry, &mut summary).0,
            Item::Hole => [NOTHING; 4],
        };
        (corners, summary)
    }

    #[inline(always)]
    fn sprite<const MAY_BE_SCALED: bool>(
        &self,
        sprite: &Sprite,
        entry: Entry,
        summary: &mut Summary,
    ) -> (Record, Traits) {
        let Some((frame, mut coloring)) = self.look_up(sprite.frame, sprite.coloring) else {
            summary.stale += u32::from(sprite.visible);
            return (NOTHING, Traits::empty());
        };
        let Some(Placed { center, scale, turn, tint, traits }) =
            Placed::new(sprite, frame, &self.focus)
        else {
            return (NOTHING, Traits::empty());
        };
        coloring.note_tint(tint);
        let traits = traits | coloring.traits;
        let area_scale = self.area_scales[entry.view()] * scale.element_product().abs();
        if MAY_BE_SCALED && scale.abs().cmpgt(Vec2::splat(summary.largest_scale)).any() {
            // An axis of one texel is sampled at its centre, however far it is stretched.
            let stretch = Vec2::select(frame.size.cmpgt(Vec2::ONE), scale.abs(), Vec2::ZERO);
            summary.largest_scale = summary.largest_scale.max(stretch.max_element());
        }
        summary.drawn += 1;
        summary.traits |= traits;
        summary.margin_area += frame.margin_texels * area_scale;
        let belongs = self.count(frame, &coloring, frame.opaque_texels * area_scale, summary);
        let record = [
            center.x.to_bits(),
            center.y.to_bits(),
            coloring.vertex_color(tint),
            coloring.ids(sprite.frame),
            scale.x.to_bits(),
            scale.y.to_bits(),
            u32::from(turn) | u32::from(sprite.param) << 16,
            sprite.flash.bits(),
        ];
        (if belongs { record } else { without_frame(record) }, traits)
    }

    #[inline(always)]
    fn quad(&self, quad: &Quad, entry: Entry, summary: &mut Summary) -> ([Record; 4], Traits) {
        // A quad with an entry for each corner counts once.
        let counts = entry.corner() == 0;
        let Some((frame, mut coloring)) = self.look_up(quad.frame, quad.coloring) else {
            summary.stale += u32::from(quad.visible && counts);
            return ([NOTHING; 4], Traits::empty());
        };
        let Some(area) = quad_area(quad) else { return ([NOTHING; 4], Traits::empty()) };
        let mut colors = quad.colors.map(|color| color.bits());
        coloring.note_tint(colors[0] & colors[1] & colors[2] & colors[3]);
        let mut traits = Traits::QUAD | coloring.traits;
        if coloring.is_mask() {
            colors = colors.map(|tint| coloring.vertex_color(tint));
            traits |= Traits::MASKED_QUAD;
        }
        summary.traits |= traits;
        summary.drawn += u32::from(counts);
        let opaque_share = frame.opaque_texels / frame.size.element_product().max(1.0);
        let opaque_area =
            if counts { area * opaque_share * self.area_scales[entry.view()] } else { 0.0 };
        if !self.count(frame, &coloring, opaque_area, summary) {
            return ([NOTHING; 4], traits);
        }
        let record = |corner: usize| {
            let [x, y] = quad.corners[corner].to_array().map(f32::to_bits);
            [x, y, colors[corner], coloring.ids(quad.frame), 0, 0, 0, 0]
        };
        (std::array::from_fn(record), traits)
    }

    /// None if the frame or the palette is gone. What a hidden item names is kept alive too.
    #[inline(always)]
    fn look_up(
        &self,
        id: FrameId,
        coloring: Coloring,
    ) -> Option<(&'a FrameInfo, ResolvedColoring)> {
        let frame = self.request.table.frame(id)?;
        self.request.usage.note_sheet(frame.sheet, coloring);
        Some((frame, ResolvedColoring::new(frame, coloring, self.request.table)?))
    }

    /// Adds an item to `summary`, and returns whether it has anything to paint in this half.
    #[inline(always)]
    fn count(
        &self,
        frame: &FrameInfo,
        coloring: &ResolvedColoring,
        opaque_area: f32,
        summary: &mut Summary,
    ) -> bool {
        summary.pages.insert(coloring.page);
        let has_opaque = coloring.has_opaque(frame);
        if has_opaque {
            summary.opaque_area += opaque_area;
        }
        match self.half {
            Half::First => has_opaque || self.format.depth == Depth::Off,
            Half::Blended => coloring.traits.contains(Traits::TRANSLUCENT),
        }
    }
}

/// It then draws nothing as a sprite.
#[inline(always)]
fn without_frame(mut record: Record) -> Record {
    record[3] = FrameId::EMPTY.index() as u32;
    record
}

/// A word with its lowest `count` bits set.
pub(super) fn first_bits(count: usize) -> u32 {
    !u32::MAX.unbounded_shl(count as u32)
}

pub(super) fn blended_slots(blocks: &[Block]) -> usize {
    blocks.iter().map(|block| block.blended.count_ones() as usize).sum()
}
