//! Decides which items of a list are drawn, and in what order.
//!
//! Each pass takes a list and leaves another: view culling, sorting, occlusion culling. None knows
//! of the others, and the picture is the same with any culling left out.

use glam::UVec2;

use super::context::DrawContext;
use super::list::{Entry, List};
use super::occlusion::Occlusion;
use super::paint_order::PaintOrder;
use super::sort::Sorter;
use super::view_culling::CullRects;
use super::{Layout, When};
use crate::Order;
use crate::record::{Focus, View};

/// A list that is packed in every frame is worth culling from this length. One that rests would
/// otherwise upload nothing as the view moves, so it must be longer.
const LEAST_TO_CULL_STREAMING: usize = 256;
const LEAST_TO_CULL_RESTING: usize = 4096;
/// Culling starts when less than this share is in view, and is done again below the second.
const SHARE_TO_CULL: f32 = 0.5;
const SHARE_TO_CULL_AGAIN: f32 = 0.2;
/// How much a resting list keeps on each side of the view, so that it lasts while that moves.
const RESTING_MARGIN: f32 = 0.5;

/// How a list is expected to change.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum UpdateRate {
    /// All over, in every frame.
    Streaming,
    /// A little at a time, or not at all.
    Resting,
}

/// All that decides which sprites are covered.
#[derive(Clone, Copy, PartialEq)]
struct OcclusionInputs {
    view: View,
    focus: Focus,
    size: UVec2,
    opacity_changes: u64,
}

impl OcclusionInputs {
    /// None where nothing can be known to cover anything. Coverage knows only pixels' centres.
    fn of(context: &DrawContext) -> Option<Self> {
        let size = context.surface.size;
        let opacity_changes = context.table.palettes.opacity_changes;
        let possible = context.hides() && !context.surface.multisampled && size.min_element() > 0;
        possible.then_some(Self {
            view: context.views[0],
            focus: context.focus,
            size,
            opacity_changes,
        })
    }
}

#[derive(Default)]
pub(super) struct Selection {
    pub paint_order: PaintOrder,
    /// If not, the list is drawn as it comes.
    pub has_entries: bool,
    /// What it was culled to.
    pub cull_rects: Option<CullRects>,
    occluded_for: Option<OcclusionInputs>,
    /// Whether some items were left out without noting what they use.
    pub is_partly_unseen: bool,
    /// How many times the visible area its items lie over.
    pub area_ratio: f32,
    /// The share of the items in view that occlusion culling kept.
    pub unhidden_share: f32,
}

impl Selection {
    pub fn of<'a>(&'a self, items: List<'a>) -> List<'a> {
        if self.has_entries { items.with(&self.paint_order.entries) } else { items }
    }

    pub fn is_occluded(&self) -> bool {
        self.occluded_for.is_some()
    }

    /// Whether it holds all that shows under another context.
    pub fn covers(&self, context: &DrawContext) -> bool {
        self.cull_rects.is_none_or(|cull_rects| cull_rects.encloses(&CullRects::new(context, 0.0)))
            && (self.occluded_for.is_none() || self.occluded_for == OcclusionInputs::of(context))
    }

    /// Whether so little of it is near the view that culling afresh would pay.
    pub fn is_wasteful(&self, items: List, context: &DrawContext) -> bool {
        let list = self.of(items);
        context.settings.optimizations.view_culling != When::Never
            && list.len() >= LEAST_TO_CULL_RESTING
            && CullRects::new(context, RESTING_MARGIN).share_of(&list, context)
                < SHARE_TO_CULL_AGAIN
    }
}

/// The passes' scratch space.
#[derive(Default)]
pub(super) struct Selector {
    bits: Vec<u64>,
    pub sorter: Sorter,
    occlusion: Occlusion,
    /// What a pass writes, while it reads what the last one left in the selection.
    next: Vec<Entry>,
}

impl Selector {
    pub fn select(
        &mut self,
        (items, order): (List, Order),
        context: &DrawContext,
        rate: UpdateRate,
        occlude: bool,
        selection: &mut Selection,
    ) {
        selection.has_entries = false;
        selection.is_partly_unseen = false;
        let (margin, least) = match rate {
            UpdateRate::Streaming => (0.0, LEAST_TO_CULL_STREAMING),
            UpdateRate::Resting => (RESTING_MARGIN, LEAST_TO_CULL_RESTING),
        };
        let cull_rects = || CullRects::new(context, margin);
        let worthwhile =
            items.len() >= least && cull_rects().share_of(&items, context) < SHARE_TO_CULL;
        let culls =
            context.may_cull && context.settings.optimizations.view_culling.applies(worthwhile);
        selection.cull_rects = culls.then(cull_rects);
        selection.area_ratio = 1.0;
        if let Some(cull_rects) = selection.cull_rects {
            cull_rects.cull(&items, context, &mut self.bits, &mut self.next);
            selection.area_ratio = (1.0 + 2.0 * margin).powi(2);
            self.hand_over(selection);
        }

        if order != Order::Added {
            self.sorter.sort(&selection.of(items), order, &mut self.next);
            self.hand_over(selection);
        }

        let in_view = selection.of(items).len();
        selection.occluded_for = OcclusionInputs::of(context).filter(|_| occlude && in_view > 0);
        if selection.is_occluded() {
            selection.is_partly_unseen =
                !self.occlusion.cull(&selection.of(items), context, &mut self.next);
            selection.unhidden_share = self.next.len() as f32 / in_view as f32;
            self.hand_over(selection);
        } else if rate == UpdateRate::Resting && selection.has_entries {
            selection.paint_order.take(&mut self.next);
            selection.paint_order.set_with_holes(&self.next, items.len());
        }

        if context.quad_count > 0 && context.layout() == Layout::Compact {
            give_quads_four_entries(&selection.of(items), &mut self.next);
            self.hand_over(selection);
        }
    }

    fn hand_over(&mut self, selection: &mut Selection) {
        selection.paint_order.take(&mut self.next);
        selection.has_entries = true;
    }
}

fn give_quads_four_entries(list: &List, entries: &mut Vec<Entry>) {
    entries.clear();
    for entry in (0..list.len()).map(|position| list.entry(position)) {
        entries.push(entry);
        if entry.is_quad() {
            entries.extend((1..4).map(|corner| entry.with_corner(corner)));
        }
    }
}
