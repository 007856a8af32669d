//! One copy of a batch that stays on the GPU, and is brought up to date with few uploads.

use super::context::DrawContext;
use super::format::Depth;
use super::list::{Entry, Item, List};
use super::pack::BLOCK;
use super::packing::Packing;
use super::selection::{Selector, UpdateRate};
use super::store::{Arena, VertexStore};
use super::summary::Features;
use crate::batch::Changes;
use crate::record::{Focus, View};
use crate::{Order, Region};

/// Only a list this short is searched for a sprite that a camera has come to rest on. In a longer
/// one, the sprite that a camera follows is found as it is edited.
const MOST_TO_SEARCH_FOR_FOCUS: usize = 4096;

/// What it would take for a copy to serve a context.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Work {
    Nothing,
    Patch,
    Rebuild,
    /// It is up to date, but in a format for another way of drawing, which may be wanted again.
    Reformat,
}

#[derive(Default)]
pub(super) struct Resident {
    pub packing: Packing,
    pub arena: Arena,
    /// The items that were edited since it was last brought up to date.
    pub edits: Changes,
    /// The number of the last frame that drew it.
    pub last_used: u64,
    pub may_cull: bool,
    /// None until it has been packed.
    order: Option<Order>,
    focus: Focus,
    /// The last place where it was found to be mostly in view.
    in_view_for: Option<(View, Region)>,
    /// The palettes' counts of these, when it was last brought up to date.
    translucency_changes: u64,
    rearrangements: u64,
    changed_blocks: Changes,
}

impl Resident {
    pub fn new(may_cull: bool) -> Self {
        Self { may_cull, ..Self::default() }
    }

    pub fn work_for(&self, (items, order): (List, Order), context: &DrawContext) -> Work {
        let selection = &self.packing.selection;
        let has_moved = self.in_view_for != Some((context.views[0], context.scope.scissor));
        if self.edits.all
            || self.order != Some(order)
            || !selection.covers(context)
            || self.rearrangements != context.table.palettes.rearrangements
            || self.has_outdated_alpha(context)
            || (self.may_cull && has_moved && selection.is_wasteful(items, context))
        {
            Work::Rebuild
        } else if !self.packing.suits(context) {
            if self.edits.is_empty() { Work::Reformat } else { Work::Rebuild }
        } else if self.edits.is_empty()
            && self.blocks_to_refocus(items, context.focus).next().is_none()
        {
            Work::Nothing
        } else {
            Work::Patch
        }
    }

    /// Does the `work` that [`work_for`](Self::work_for) gave.
    pub fn update(
        &mut self,
        work: Work,
        (items, order): (List, Order),
        context: &DrawContext,
        rate: UpdateRate,
        (selector, store): (&mut Selector, &mut dyn VertexStore),
    ) {
        let context = &DrawContext { may_cull: self.may_cull, ..*context };
        if work >= Work::Rebuild
            || (work == Work::Patch && self.patch((items, order), context, rate, store).is_none())
        {
            self.packing.rebuild((items, order), context, rate, selector, (&mut self.arena, store));
        }
        self.edits.clear();
        self.order = Some(order);
        self.focus = context.focus;
        self.in_view_for = Some((context.views[0], context.scope.scissor));
        self.translucency_changes = context.table.palettes.translucency_changes;
        self.rearrangements = context.table.palettes.rearrangements;
    }

    /// None if the items must be selected afresh.
    fn patch(
        &mut self,
        (items, order): (List, Order),
        context: &DrawContext,
        rate: UpdateRate,
        store: &mut dyn VertexStore,
    ) -> Option<()> {
        let mut blocks = std::mem::take(&mut self.changed_blocks);
        blocks.clear();
        self.blocks_to_refocus(items, context.focus).for_each(|block| blocks.mark(block));
        let Packing { selection, vertices, .. } = &mut self.packing;
        if !selection.has_entries {
            self.edits.marked().for_each(|index| blocks.mark(index / BLOCK));
        } else if selection.paint_order.can_update(self.edits.marked().len()) {
            let cull_rects = selection.cull_rects;
            let wanted = |entry: Entry| {
                cull_rects.is_none_or(|cull_rects| cull_rects.may_show(&items, entry, context))
            };
            selection.paint_order.update((&items, order), &self.edits, &wanted, &mut blocks)?;
        } else {
            return None;
        }

        let list = selection.of(items);
        // Many small uploads take longer than one large one.
        let patched = vertices.can_patch(list.len())
            && blocks.marked().len() <= 1 + vertices.blocks.len() / 2;
        if patched {
            vertices.patch((list, context), &mut blocks, store);
            self.packing.remember();
        }
        if !patched || !self.packing.suits(context) {
            self.packing.repack(items, context, rate, (&mut self.arena, store));
        }
        self.changed_blocks = blocks;
        Some(())
    }

    /// The blocks with a sprite that the last focus moved, or that a new one would.
    fn blocks_to_refocus<'a>(
        &'a self,
        items: List<'a>,
        focus: Focus,
    ) -> impl Iterator<Item = usize> {
        let (list, vertices) = (self.packing.selection.of(items), &self.packing.vertices);
        let searches = focus != Focus::NONE && vertices.len <= MOST_TO_SEARCH_FOR_FOCUS;
        let may_differ = focus != self.focus
            && (searches || vertices.summary.features.contains(Features::FOCUSED));
        let is_held = move |position| matches!(list.item(list.entry(position)), Item::Sprite(sprite) if focus.holds(sprite.position));
        (0..if may_differ { vertices.blocks.len() } else { 0 }).filter(move |&block| {
            let mut positions = block * BLOCK..vertices.len.min((block + 1) * BLOCK);
            vertices.blocks[block].summary.features.contains(Features::FOCUSED)
                || (searches && positions.any(is_held))
        })
    }

    /// The depth path relies on knowing which sprites are translucent, which a palette can change.
    fn has_outdated_alpha(&self, context: &DrawContext) -> bool {
        let (palettes, seen) = (&context.table.palettes, self.translucency_changes);
        self.packing.vertices.format.depth != Depth::Off
            && palettes.translucency_changes != seen
            && context.usage.palettes.ones().any(|row| palettes.turned_translucent(row, seen))
    }
}
