//! A list as the GPU has it: the items that were selected, and their vertex data.

use super::DepthPath;
use super::commands::{Break, Draw};
use super::context::DrawContext;
use super::format::{Depth, Format};
use super::list::{Item, List};
use super::pack::{Half, Packer};
use super::selection::{Selection, Selector, UpdateRate};
use super::store::{Arena, VertexStore};
use super::summary::Summary;
use super::vertices::Vertices;
use crate::Order;

/// Below either, the depth test alone is as fast as occlusion culling on a GPU.
const LEAST_SPRITES_TO_OCCLUDE: usize = 1 << 14;
const LEAST_LAYERS_TO_OCCLUDE: f32 = 30.0;
/// After occlusion culling has left over half of a list in, it is not tried for this many packings.
const OCCLUSION_PAUSE: u32 = 120;

/// What a list was like when it was last packed, which it will most likely be again.
#[derive(Clone, Copy, Default)]
pub(super) struct History {
    summary: Option<Summary>,
    depth: Depth,
    was_occluded: bool,
    occlusion_pause: u32,
}

#[derive(Default)]
pub(super) struct Packing {
    pub selection: Selection,
    pub vertices: Vertices,
    pub history: History,
    /// The transparent margin of its average sprite, in square units.
    mean_margin: f32,
}

impl Packing {
    /// Selects and packs from scratch, at the free end of `arena`.
    pub fn rebuild(
        &mut self,
        (items, order): (List, Order),
        context: &DrawContext,
        rate: UpdateRate,
        selector: &mut Selector,
        room: (&mut Arena, &mut dyn VertexStore),
    ) {
        let worthwhile =
            rate == UpdateRate::Streaming && self.occlusion_is_worthwhile(items.len(), context);
        let occlude = context.settings.optimizations.occlusion_culling.applies(worthwhile);
        selector.select((items, order), context, rate, occlude, &mut self.selection);

        let history = &mut self.history;
        history.was_occluded = self.selection.is_occluded();
        history.occlusion_pause = history.occlusion_pause.saturating_sub(1);
        if history.was_occluded && self.selection.unhidden_share > 0.5 {
            history.occlusion_pause = OCCLUSION_PAUSE;
        }
        self.repack(items, context, rate, room);
    }

    /// Packs all that is selected, at the free end of `arena`.
    pub fn repack(
        &mut self,
        items: List,
        context: &DrawContext,
        rate: UpdateRate,
        room: (&mut Arena, &mut dyn VertexStore),
    ) {
        let (list, area_ratio) = (self.selection.of(items), self.selection.area_ratio);
        let choose =
            |summary: &Summary, current| context.format(summary, list.len(), area_ratio, current);
        let likely = self
            .history
            .summary
            .filter(|_| !list.is_short())
            .unwrap_or_else(|| estimate(list, context));
        let guess = choose(&likely, self.history.depth);
        self.vertices.write((list, context), &choose, guess, rate == UpdateRate::Resting, room);
        self.mean_margin = mean_margin(list, context);
        self.remember();
    }

    /// Call this when the vertices have changed.
    pub fn remember(&mut self) {
        self.history.summary = Some(self.vertices.summary);
        self.history.depth = self.vertices.format.depth;
    }

    /// Whether its format is right for a context.
    pub fn suits(&self, context: &DrawContext) -> bool {
        let Vertices { format, summary, len, .. } = &self.vertices;
        format.serves(context.format(summary, *len, self.selection.area_ratio, format.depth))
    }

    /// Completes `template` for each draw call that it takes. `live` is how many items the list has.
    pub fn draws(
        &self,
        template: Draw,
        live: usize,
        context: &DrawContext,
    ) -> impl Iterator<Item = Draw> {
        let Vertices { buffer, start, format, summary, len, ref runs, .. } = self.vertices;
        let was_culled = self.selection.cull_rects.is_some() || self.selection.is_occluded();
        let packed = summary.drawn + summary.stale;
        let culled = if was_culled { (live as u32).saturating_sub(packed) } else { 0 };
        let features = context.shader_features(&summary, self.mean_margin);
        let wants_depth =
            context.best_depth(&summary, self.selection.area_ratio, format.depth) != Depth::Off;
        runs.iter().enumerate().map(move |(number, run)| {
            let once = |count| if number == 0 { count } else { 0 };
            Draw {
                buffer,
                first_word: start + run.slots.start * format.slot_words(),
                slots: if summary.drawn == 0 { 0 } else { run.slots.len() },
                ranks: len,
                format,
                features,
                pages: run.pages,
                wants_depth,
                items: if runs.len() == 1 { live - culled as usize } else { run.slots.len() },
                drawn: once(summary.drawn),
                culled: once(culled),
                stale: once(summary.stale),
                reason: if number == 0 { Break::Interrupted } else { Break::TextureSlots },
                ..template.clone()
            }
        })
    }

    fn occlusion_is_worthwhile(&self, len: usize, context: &DrawContext) -> bool {
        let History { summary, was_occluded, occlusion_pause, .. } = self.history;
        let is_deep = was_occluded
            || summary.is_some_and(|last| context.layers(&last) >= LEAST_LAYERS_TO_OCCLUDE);
        let allowed = context.settings.depth_path == DepthPath::Auto && occlusion_pause == 0;
        allowed && is_deep && len >= LEAST_SPRITES_TO_OCCLUDE
    }
}

/// A summary of the whole list, from a sample of it.
pub(super) fn estimate(list: List, context: &DrawContext) -> Summary {
    let sample = list.sample();
    let weight = list.len() as f32 / sample.len().max(1) as f32;
    let summary = Packer::new(list, context, Format::default(), Half::Main).survey(sample);
    Summary {
        opaque_area: summary.opaque_area * weight,
        mixed_area: summary.mixed_area * weight,
        ..summary
    }
}

fn mean_margin(list: List, context: &DrawContext) -> f32 {
    let margin = |entry| match list.item(entry) {
        Item::Sprite(sprite) => Some(
            context.table.frame(sprite.frame)?.margin_texels * sprite.scale.element_product().abs(),
        ),
        _ => None,
    };
    let sample = list.sample();
    let len = sample.len() as f32;
    sample.filter_map(margin).filter(|area| area.is_finite()).sum::<f32>() / len
}
