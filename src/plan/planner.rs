//! Runs the passes over a recording, and over each batch as it is drawn.

use super::batches::Batches;
use super::commands::{Draw, Plan};
use super::context::{DrawContext, SurfaceInfo};
use super::gather::{Part, list_of, parts_of, quad_count};
use super::joining::{Group, Joiner};
use super::list::{Entry, List};
use super::stand_ins::Substitutes;
use super::store::VertexStore;
use super::stream::Stream;
use super::{Settings, When};
use crate::Order;
use crate::batch::BatchContents;
use crate::record::{Focus, Kind, Recording, View};
use crate::resources::{Collector, ResourceTable, Usage};

/// What planning for one surface works with.
pub(crate) struct Workspace<'a> {
    pub recording: &'a mut Recording,
    pub plan: &'a mut Plan,
    pub surface: &'a SurfaceInfo,
    pub table: &'a mut ResourceTable,
    pub collector: &'a Collector,
    pub store: &'a mut dyn VertexStore,
}

pub(crate) struct Planner {
    pub settings: Settings,
    batches: Batches,
    joiner: Joiner,
    stream: Stream,
    parts: Vec<Part>,
    entries: Vec<Entry>,
    substitutes: Substitutes,
}

impl Planner {
    pub fn new(renderer: u32, settings: Settings) -> Self {
        let (joiner, stream, parts, entries, substitutes) = Default::default();
        Self {
            settings,
            batches: Batches::new(renderer),
            joiner,
            stream,
            parts,
            entries,
            substitutes,
        }
    }

    /// Packs a batch of `live` items now, since it may be edited before the frame ends, and records
    /// its draws. `view` is None for a hidden batch, of which only the resources are noted.
    pub fn add_batch(
        &mut self,
        mut batch: BatchContents,
        live: usize,
        view: Option<View>,
        work: Workspace,
    ) {
        let Workspace { recording, plan, surface, table, collector, store } = work;
        let partial_uploads = self.settings.optimizations.partial_uploads;
        let known = self.batches.sync(&mut batch, partial_uploads, table, collector);
        let (list, frame) =
            ((List::whole(batch.sprites, batch.quads), batch.order), collector.frame);
        let Some(view) = view else { return known.rescan_usage(list.0, table, frame) };

        let (state, rate) = (*recording.state(), known.rate(frame));
        let is_unmoved = View { opacity: 1.0, ..view } == state.scope.view;
        let context = &DrawContext {
            scope: &state.scope,
            views: &[view],
            focus: if is_unmoved { state.scope.focus } else { Focus::NONE },
            sprite_count: batch.sprites.len(),
            quad_count: batch.quads.len(),
            surface,
            settings: &self.settings,
            table,
            usage: &known.usage,
            may_cull: true,
            has_orphans: collector.has_dropped(),
        };
        let packing = match known.copies.choose(list, context, frame) {
            Some((work, copy)) => {
                copy.update(work, list, context, rate, (&mut self.stream.selector, store));
                copy.last_used = frame;
                &copy.packing
            }
            None => self.stream.pack(list, context, store),
        };

        if packing.selection.is_partly_unseen && known.edited_since_rescan {
            known.unseen.fill(table);
        }
        plan.usage.include(&known.usage);
        plan.views.push(view);
        let template =
            Draw { is_batch: true, ..Draw::empty(state, plan.views.len() - 1..plan.views.len()) };
        let first = plan.batch_draws.len();
        plan.batch_draws.extend(packing.draws(template, live, context));
        recording.push_batch(first..plan.batch_draws.len());
        table.palettes.keep_promises();
    }

    /// Plans what has been recorded since the last call, so that it can be counted.
    pub fn preview(&mut self, work: &mut Workspace) {
        work.recording.close_segment();
        work.plan.preview_is_out_of_order = is_out_of_order(work);
        let (recording, plan) = (&*work.recording, &mut *work.plan);
        let segments = &recording.segments()[plan.previewed..];
        let layers = segments.iter().map(|segment| Some(segment.layer));
        plan.top_layer = layers.fold(plan.top_layer, Option::max);
        plan.previewed = recording.segments().len();

        let may_pass = self.settings.optimizations.joining != When::Never;
        let mut joiner = std::mem::take(&mut self.joiner);
        for group in joiner.join(
            segments,
            (recording, work.table),
            may_pass,
            &mut self.stream.selector.sorter,
        ) {
            match group.segments[0] {
                segment if segment.kind == Kind::Batch => {
                    for index in segment.items() {
                        work.plan.push_draw(work.plan.batch_draws[index].clone());
                    }
                }
                _ => self.plan_group(group, work),
            }
        }
        self.joiner = joiner;
    }

    /// Plans all that has been recorded for good, and empties the recording. Later draws cannot go
    /// beneath these.
    pub fn settle(&mut self, work: &mut Workspace) {
        work.recording.close_segment();
        if is_out_of_order(work) {
            work.plan.forget_preview();
        }
        self.preview(work);
        work.recording.clear();
        work.plan.batch_draws.clear();
        work.plan.settled = work.plan.commands.len();
        work.plan.forget_preview();
    }

    /// Adds the sheets and palettes that batches hold.
    pub fn add_held(&self, held: &mut Usage) {
        self.batches.add_held(held);
    }

    /// Call this once the frame's last draw has been executed.
    pub fn end_frame(&mut self, frame: u64, store: &mut dyn VertexStore) {
        self.batches.end_frame(frame, store);
        self.stream.end_frame(store);
    }

    fn plan_group(&mut self, group: &Group, work: &mut Workspace) {
        let Workspace { recording, plan, surface, table, collector, store } = work;
        let mut state = *recording.state_of(&group.segments[0]);
        state.scope.camera = group.camera;
        let views = plan.views.len()..plan.views.len() + group.views.len();
        plan.views.extend_from_slice(&group.views);
        parts_of(group, recording, &mut self.parts);

        // This goes round again only if the palette table runs out of spare rows.
        let mut rest = self.parts.as_mut_slice();
        while let Some(first) = rest.first() {
            state.moment.palette_version = first.palette_version;
            let mut template = Draw::empty(state, views.clone());
            let (mut taken, mut items) =
                (rest.len(), (&recording.sprites[..], &recording.quads[..]));
            if rest.iter().any(|part| part.palette_version != state.moment.palette_version) {
                taken = self.substitutes.copy(rest, recording, table);
                items = (&self.substitutes.sprites, &self.substitutes.quads);
                let first = plan.stand_ins.len();
                plan.stand_ins.extend_from_slice(&self.substitutes.stand_ins);
                template.stand_ins = first..plan.stand_ins.len();
            }
            plan.usage.fit(table);
            for stand_in in &plan.stand_ins[template.stand_ins.clone()] {
                plan.usage.palettes.insert(stand_in.palette.row());
            }

            let parts;
            (parts, rest) = rest.split_at_mut(taken);
            let (list, quad_count) = (list_of(parts, items, &mut self.entries), quad_count(parts));
            let usage = std::mem::take(&mut plan.usage);
            let context = &DrawContext {
                scope: &state.scope,
                views: &group.views,
                focus: Focus::NONE,
                sprite_count: list.len() - quad_count,
                quad_count,
                surface,
                settings: &self.settings,
                table,
                usage: &usage,
                may_cull: true,
                has_orphans: collector.has_dropped(),
            };
            let packing = self.stream.pack((list, Order::Added), context, *store);
            packing.draws(template, list.len(), context).for_each(|draw| plan.push_draw(draw));
            plan.usage = usage;
            table.palettes.keep_promises();
        }
    }
}

/// Whether something was recorded on a layer beneath one that had been previewed already.
fn is_out_of_order(work: &Workspace) -> bool {
    let fresh = &work.recording.segments()[work.plan.previewed..];
    work.plan.preview_is_out_of_order
        || fresh.iter().any(|segment| Some(segment.layer) < work.plan.top_layer)
}
