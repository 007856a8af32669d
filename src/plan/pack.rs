//! Turns items into the records that [`format`](super::format) describes.

use glam::Vec2;

use super::Layout;
use super::coloring::ResolvedColoring;
use super::format::{Depth, Detail, Format, Record, tag};
use super::geometry::{Placed, quad_area};
use super::list::{Entry, Item, List, MAX_VIEWS};
use super::request::Request;
use super::summary::{Summary, Traits};
use crate::batch::parallel;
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
    /// How much each view enlarges an area, beside the first.
    area_scales: [f32; MAX_VIEWS],
}

/// One block's words. Each record is written whole here, and the next overwrites what is cut off.
type Scratch = [u32; (4 * BLOCK + 1) * (Detail::Full as usize + 1)];

impl<'a> Packer<'a> {
    pub fn new(list: List<'a>, request: &'a Request<'a>, format: Format, half: Half) -> Self {
        let mut area_scales = [1.0; MAX_VIEWS];
        for (scale, view) in area_scales.iter_mut().zip(request.views).skip(1) {
            *scale = view.area_scale() / request.views[0].area_scale();
        }
        Self { list, request, format, half, area_scales }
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
        let mut scratch = [0; _];
        for (number, block) in (first..).zip(&mut *blocks) {
            let out = self.take(&mut out, std::slice::from_ref(block));
            let slots = out.len() / self.format.slot_words();
            match self.half {
                Half::First => *block = self.pack_block(number, first_bits(slots), &mut scratch),
                Half::Blended => _ = self.pack_block(number, block.blended, &mut scratch),
            }
            out.copy_from_slice(&scratch[..out.len()]);
        }
        Block::total(blocks)
    }

    /// Summarises some entries without packing them.
    pub fn survey(&self, entries: impl Iterator<Item = Entry>) -> Summary {
        let mut summary = Summary::default();
        for entry in entries {
            self.survey_entry(entry, &mut summary);
        }
        summary
    }

    #[inline(never)]
    fn survey_entry(&self, entry: Entry, summary: &mut Summary) {
        match self.list.item(entry) {
            Item::Sprite(sprite) => _ = self.sprite(sprite, entry, summary),
            Item::Quad(quad) => _ = self.quad(quad, entry, summary),
            Item::Hole => {}
        }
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
    fn pack_block(&self, number: usize, mut chosen: u32, scratch: &mut Scratch) -> Block {
        let (reversed, merged) = (self.is_reversed(), self.format.layout == Layout::Merged);
        let (detail, stride) = (self.format.detail as usize, self.format.record_words());
        let (mut block, mut end) = (Block::default(), 0);
        let mut push = |record: Record, tag: u32| {
            let words = &mut scratch[end..end + Detail::Full as usize + 1];
            words[..Detail::Full as usize].copy_from_slice(&record);
            words[detail] = tag;
            end += stride;
        };
        while chosen != 0 {
            let bit = if reversed { chosen.ilog2() } else { chosen.trailing_zeros() };
            chosen ^= 1 << bit;
            let position = number * BLOCK + bit as usize;
            let entry = self.list.entry(position);
            let tag = |quad| tag(position, entry.view(), self.half == Half::Blended, quad);
            let translucent = match self.list.item(entry) {
                Item::Sprite(sprite) => {
                    let (record, translucent) = self.sprite(sprite, entry, &mut block.summary);
                    push(record, tag(false));
                    if merged {
                        (1..4).for_each(|_| push(record, tag(false)));
                    }
                    translucent
                }
                Item::Quad(quad) => {
                    let (corners, translucent) = self.quad(quad, entry, &mut block.summary);
                    if merged {
                        (0..4).for_each(|corner| push(corners.record(corner), tag(true)));
                    } else {
                        // The corners keep their order in memory, and only the first is drawn.
                        let corner = if reversed { 3 - entry.corner() } else { entry.corner() };
                        let ids = if corner == 0 { corners.ids } else { 0 };
                        push(Corners { ids, ..corners }.record(corner), tag(corner == 0));
                    }
                    translucent
                }
                Item::Hole => {
                    (0..if merged { 4 } else { 1 }).for_each(|_| push(NOTHING, 0));
                    false
                }
            };
            block.blended |= u32::from(translucent) << bit;
        }
        block
    }

    /// Also returns whether it needs blending.
    #[inline(always)]
    fn sprite(&self, sprite: &Sprite, entry: Entry, summary: &mut Summary) -> (Record, bool) {
        let Some((frame, mut coloring)) = self.look_up(sprite.frame, sprite.coloring) else {
            summary.stale += u32::from(sprite.visible);
            return (NOTHING, false);
        };
        let Some(Placed { center, scale, turn, tint, traits }) =
            Placed::new(sprite, frame, &self.request.focus)
        else {
            return (NOTHING, false);
        };
        coloring.note_tint(tint);
        summary.traits |= traits | Traits::when(frame.has_margin, Traits::TRIMMED);
        summary.drawn += 1;
        let mut opaque_area = frame.opaque_texels;
        if traits.contains(Traits::SCALED) {
            opaque_area *= scale.element_product().abs();
            // An axis of one texel is sampled at its centre, however far it is stretched.
            let stretch =
                Vec2::select(frame.size.cmpgt(Vec2::ONE), scale.abs(), Vec2::ZERO).max_element();
            if stretch > summary.largest_scale {
                summary.largest_scale = stretch;
            }
        }
        let belongs =
            self.count(frame, &coloring, opaque_area * self.area_scales[entry.view()], summary);
        let record = [
            center.x.to_bits(),
            center.y.to_bits(),
            coloring.vertex_color(tint),
            if belongs { coloring.ids(sprite.frame) } else { 0 },
            scale.x.to_bits(),
            scale.y.to_bits(),
            u32::from(turn) | u32::from(sprite.param) << 16,
            sprite.flash.bits(),
        ];
        (record, coloring.traits.contains(Traits::TRANSLUCENT))
    }

    /// Also returns whether it needs blending.
    #[inline(always)]
    fn quad(&self, quad: &Quad, entry: Entry, summary: &mut Summary) -> (Corners, bool) {
        // A quad with an entry for each corner counts once.
        let counts = entry.corner() == 0;
        let Some((frame, mut coloring)) = self.look_up(quad.frame, quad.coloring) else {
            summary.stale += u32::from(quad.visible && counts);
            return (Corners::default(), false);
        };
        let Some(area) = quad_area(quad) else { return (Corners::default(), false) };
        let mut colors = quad.colors.map(|color| color.bits());
        coloring.note_tint(colors[0] & colors[1] & colors[2] & colors[3]);
        if coloring.is_mask() {
            colors = colors.map(|tint| coloring.vertex_color(tint));
            summary.traits |= Traits::MASKED_QUAD;
        }
        summary.traits |= Traits::QUAD;
        summary.drawn += u32::from(counts);
        let opaque_share = frame.opaque_texels / frame.size.element_product().max(1.0);
        let opaque_area =
            if counts { area * opaque_share * self.area_scales[entry.view()] } else { 0.0 };
        let corners = if self.count(frame, &coloring, opaque_area, summary) {
            Corners { positions: quad.corners, colors, ids: coloring.ids(quad.frame) }
        } else {
            Corners::default()
        };
        (corners, coloring.traits.contains(Traits::TRANSLUCENT))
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
        summary.traits |= coloring.traits;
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

/// A quad's vertex data. The default has no area.
#[derive(Clone, Copy, Default)]
struct Corners {
    positions: [Vec2; 4],
    colors: [u32; 4],
    ids: u32,
}

impl Corners {
    #[inline(always)]
    fn record(&self, corner: usize) -> Record {
        let [x, y] = self.positions[corner].to_array().map(f32::to_bits);
        [x, y, self.colors[corner], self.ids, 0, 0, 0, 0]
    }
}

/// A word with its lowest `count` bits set.
pub(super) fn first_bits(count: usize) -> u32 {
    !u32::MAX.unbounded_shl(count as u32)
}

pub(super) fn blended_slots(blocks: &[Block]) -> usize {
    blocks.iter().map(|block| block.blended.count_ones() as usize).sum()
}
