//! Turns items into the records that [`format`](super::format) describes.

use std::sync::{Mutex, PoisonError};

use glam::Vec2;

use super::Layout;
use super::coloring::ResolvedColoring;
use super::context::DrawContext;
use super::format::{Depth, Detail, Format, Record, Tag, cut};
use super::geometry::{Placed, as_plain, quad_area};
use super::list::{Entry, Item, List, MAX_VIEWS};
use super::summary::{Features, Summary};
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
    Main,
    Blended,
}

/// What is the same for each block of one write.
pub(super) struct Packer<'a> {
    list: List<'a>,
    context: &'a DrawContext<'a>,
    format: Format,
    half: Half,
    focus: Focus,
    /// How much each view enlarges an area, beside the first.
    area_scales: [f32; MAX_VIEWS],
}

impl<'a> Packer<'a> {
    pub fn new(list: List<'a>, context: &'a DrawContext<'a>, format: Format, half: Half) -> Self {
        let mut area_scales = [1.0; MAX_VIEWS];
        for (scale, view) in area_scales.iter_mut().zip(context.views).skip(1) {
            *scale = view.area_scale() / context.views[0].area_scale();
        }
        Self { list, context, format, half, focus: context.focus, area_scales }
    }

    /// Fills `out` with the blocks from number `first` on, and returns their total. The first half
    /// sets `blocks`, and the blended half goes by what they say.
    pub fn pack(&self, first: usize, blocks: &mut [Block], mut out: &mut [u32]) -> Summary {
        let (part_blocks, total) =
            (parallel::part_len(blocks.len() * BLOCK) / BLOCK, Mutex::new(Summary::default()));
        let parts = blocks.chunks_mut(part_blocks).enumerate();
        let parts = parts.map(|(part, blocks)| {
            (first + part * part_blocks, self.take(&mut out, blocks), blocks)
        });
        parallel::for_each(parts, |(first, out, blocks)| {
            self.pack_part(first, blocks, out);
            let own = Block::total(blocks);
            let mut total = total.lock().unwrap_or_else(PoisonError::into_inner);
            *total = total.and(&own);
        });
        total.into_inner().unwrap_or_else(PoisonError::into_inner)
    }

    fn pack_part(&self, first: usize, blocks: &mut [Block], mut out: &mut [u32]) {
        // With the size of a record known, the compiler leaves out the work on what is cut off.
        let pack_block = match self.format.record_words() {
            4 => Self::pack_block::<4>,
            5 => Self::pack_block::<5>,
            6 => Self::pack_block::<6>,
            7 => Self::pack_block::<7>,
            8 => Self::pack_block::<8>,
            _ => Self::pack_block::<9>,
        };
        for (number, block) in (first..).zip(blocks) {
            let out = self.take(&mut out, std::slice::from_ref(block));
            let slots = out.len() / self.format.slot_words();
            match self.half {
                Half::Main => *block = pack_block(self, number, first_bits(slots), out),
                Half::Blended => _ = pack_block(self, number, block.blended, out),
            }
        }
    }

    /// Summarises some entries without packing them.
    pub fn survey(&self, entries: impl Iterator<Item = Entry>) -> Summary {
        entries.fold(Summary::default(), |total, entry| total.and(&self.summarised_item(entry).1))
    }

    fn is_reversed(&self) -> bool {
        self.half == Half::Main && self.format.depth != Depth::Off
    }

    /// Splits off the words of the earliest `blocks`.
    fn take<'o>(&self, out: &mut &'o mut [u32], blocks: &[Block]) -> &'o mut [u32] {
        let slots = match self.half {
            Half::Main => blocks.len() * BLOCK,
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
        let (records, tagged) = (out.as_chunks_mut::<WORDS>().0, const { WORDS % 2 == 1 });
        if self.format.layout == Layout::Merged {
            let slots = records.as_chunks_mut().0;
            return self.fill_slots(number, chosen, tagged, slots, |entry, tag, summary| {
                if let Some((record, features)) = self.usual_sprite::<WORDS>(entry, summary) {
                    return ([cut(record, tag); 4], features);
                }
                let ([a, b, c, d], features) = match self.list.item(entry) {
                    Item::Quad(quad) => self.quad(quad, entry, tagged, summary),
                    _ => self.any_item(entry, summary),
                };
                let tag = tag.with_quad(entry.is_quad());
                ([cut(a, tag), cut(b, tag), cut(c, tag), cut(d, tag)], features)
            });
        }
        self.fill_slots(number, chosen, tagged, records, |entry, tag, summary| {
            if let Some((record, features)) = self.usual_sprite::<WORDS>(entry, summary) {
                return (cut(record, tag), features);
            }
            let (corners, features) = self.any_item(entry, summary);
            // A quad's corners keep their order in memory, and only the first is drawn.
            let corner = if self.is_reversed() { 3 - entry.corner() } else { entry.corner() };
            let record = if corner == 0 { corners[0] } else { without_frame(corners[corner]) };
            (cut(record, tag.with_quad(corner == 0 && features.contains(Features::QUAD))), features)
        })
    }

    /// Here and below, `tagged` is a constant. Only a tagged list has two halves or several views,
    /// so the others are spared the work on those.
    #[inline(always)]
    fn fill_slots<Slot>(
        &self,
        number: usize,
        mut chosen: u32,
        tagged: bool,
        slots: &mut [Slot],
        slot_for: impl Fn(Entry, Tag, &mut Summary) -> (Slot, Features),
    ) -> Block {
        let (reversed, last) = (self.is_reversed(), slots.len().wrapping_sub(1));
        let (mut summary, mut blended) = (Summary::default(), 0);
        for nth in 0..slots.len() {
            let bit = if tagged { chosen.trailing_zeros() as usize } else { nth };
            chosen &= chosen.wrapping_sub(1);
            let position = number * BLOCK + bit;
            let entry = self.list.entry(position);
            let tag = Tag::new(position, entry.view(), self.half == Half::Blended);
            let (slot, features) = slot_for(entry, tag, &mut summary);
            slots[if reversed { last - nth } else { nth }] = slot;
            blended |= u32::from(tagged && features.contains(Features::TRANSLUCENT)) << bit;
        }
        Block { summary, blended }
    }

    /// None unless it is a sprite.
    #[inline(always)]
    fn usual_sprite<const WORDS: usize>(
        &self,
        entry: Entry,
        summary: &mut Summary,
    ) -> Option<(Record, Features)> {
        let (Item::Sprite(sprite), tagged) = (self.list.item(entry), WORDS % 2 == 1) else {
            return None;
        };
        // The compiler folds half the work away for a plain sprite. Longer records are for lists
        // with many others, where the test would be unpredictable.
        Some(match as_plain(sprite).filter(|_| WORDS < Detail::Scaled as usize) {
            Some(plain) => self.sprite::<false>(&plain, entry, tagged, summary),
            None => self.sprite::<true>(sprite, entry, tagged, summary),
        })
    }

    /// Any item's four records, for the loops that seldom meet its kind.
    #[inline(always)]
    fn any_item(&self, entry: Entry, summary: &mut Summary) -> ([Record; 4], Features) {
        let (corners, own) = self.summarised_item(entry);
        *summary = summary.and(&own);
        (corners, own.features)
    }

    /// This has a summary of its own, so that those loops can keep theirs in registers.
    #[inline(never)]
    fn summarised_item(&self, entry: Entry) -> ([Record; 4], Summary) {
        let mut summary = Summary::default();
        let corners = match self.list.item(entry) {
            Item::Sprite(sprite) => [self.sprite::<true>(sprite, entry, true, &mut summary).0; 4],
            Item::Quad(quad) => self.quad(quad, entry, true, &mut summary).0,
            Item::Hole => [NOTHING; 4],
        };
        (corners, summary)
    }

    #[inline(always)]
    fn sprite<const MAY_BE_SCALED: bool>(
        &self,
        sprite: &Sprite,
        entry: Entry,
        tagged: bool,
        summary: &mut Summary,
    ) -> (Record, Features) {
        let Some((frame, mut coloring)) = self.look_up(sprite.frame, sprite.coloring) else {
            summary.stale += u32::from(sprite.visible);
            return (NOTHING, Features::empty());
        };
        let Some(Placed { center, scale, turn, tint, features }) =
            Placed::new(sprite, frame, &self.focus)
        else {
            return (NOTHING, Features::empty());
        };
        coloring.note_tint(tint);
        let features = features | coloring.features;
        let area_scale = self.area_scale(entry, tagged) * scale.element_product().abs();
        if MAY_BE_SCALED && scale.abs().cmpgt(Vec2::splat(summary.largest_scale)).any() {
            // An axis of one texel is sampled at its centre, however far it is stretched.
            let stretch = Vec2::select(frame.size.cmpgt(Vec2::ONE), scale.abs(), Vec2::ZERO);
            summary.largest_scale = summary.largest_scale.max(stretch.max_element());
        }
        summary.drawn += 1;
        summary.features |= features;
        let belongs =
            self.count(frame, &coloring, frame.opaque_texels * area_scale, summary) || !tagged;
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
        (if belongs { record } else { without_frame(record) }, features)
    }

    #[inline(always)]
    fn quad(
        &self,
        quad: &Quad,
        entry: Entry,
        tagged: bool,
        summary: &mut Summary,
    ) -> ([Record; 4], Features) {
        // A quad with an entry for each corner counts once.
        let counts = entry.corner() == 0;
        let Some((frame, mut coloring)) = self.look_up(quad.frame, quad.coloring) else {
            summary.stale += u32::from(quad.visible && counts);
            return ([NOTHING; 4], Features::empty());
        };
        let Some(area) = quad_area(quad) else { return ([NOTHING; 4], Features::empty()) };
        let mut colors: [u32; 4] = bytemuck::cast(quad.colors);
        coloring.note_tint(colors[0] & colors[1] & colors[2] & colors[3]);
        let mut features = Features::QUAD | coloring.features;
        if coloring.is_mask() {
            colors = colors.map(|tint| coloring.vertex_color(tint));
            features |= Features::MASKED_QUAD;
        }
        summary.features |= features;
        summary.drawn += u32::from(counts);
        let opaque_share = frame.opaque_texels / (frame.size.element_product() + f32::MIN_POSITIVE);
        let opaque_area =
            if counts { area * opaque_share * self.area_scale(entry, tagged) } else { 0.0 };
        if !self.count(frame, &coloring, opaque_area, summary) && tagged {
            return ([NOTHING; 4], features);
        }
        let record = |corner: usize| {
            let [x, y] = bytemuck::cast(quad.corners[corner]);
            [x, y, colors[corner], coloring.ids(quad.frame), 0, 0, 0, 0]
        };
        ([record(0), record(1), record(2), record(3)], features)
    }

    #[inline(always)]
    fn area_scale(&self, entry: Entry, tagged: bool) -> f32 {
        if tagged { self.area_scales[entry.view()] } else { 1.0 }
    }

    /// None if the frame or the palette is gone. What a hidden item names is kept alive too.
    #[inline(always)]
    fn look_up(
        &self,
        id: FrameId,
        coloring: Coloring,
    ) -> Option<(&'a FrameInfo, ResolvedColoring)> {
        let frame = self.context.table.frame(id)?;
        self.context.usage.note_sheet(frame.sheet, coloring);
        Some((frame, ResolvedColoring::new(frame, coloring, self.context.table)?))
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
            if coloring.features.contains(Features::TRANSLUCENT) {
                summary.mixed_area += opaque_area;
            }
        }
        match self.half {
            Half::Main => has_opaque || self.format.depth == Depth::Off,
            Half::Blended => coloring.features.contains(Features::TRANSLUCENT),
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
