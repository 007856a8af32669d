//! Runs the passes over a recording, and over each batch as it is drawn.

use super::batches::{Batches, MOST_COPIES};
use super::commands::{Draw, Plan};
use super::gather::{Part, list_of, parts_of, quad_count};
use super::joining::{Group, Joiner};
use super::list::{Entry, List};
use super::packing::{History, Packing};
use super::request::{Request, SurfaceInfo};
use super::resident::{Resident, Work};
use super::selection::{Life, Selector};
use super::stand_ins::Substitutes;
use super::store::{Arena, VertexStore};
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

/// Packs lists that are drawn once, one after another into a buffer that each frame uses afresh.
#[derive(Default)]
struct Stream {
    selector: Selector,
    packing: Packing,
    arena: Arena,
    /// A frame usually repeats the last, so its nth long list is like the last one's.
    histories: Vec<History>,
    long_lists: usize,
}

impl Stream {
    fn pack(
        &mut self,
        list: (List, Order),
        request: &Request,
        store: &mut dyn VertexStore,
    ) -> &Packing {
        let is_long = !list.0.is_short();
        let history = self.histories.get(self.long_lists).filter(|_| is_long);
        self.packing.history = history.copied().unwrap_or_default();
        self.packing.rebuild(
            list,
            request,
            Life::Streaming,
            &mut self.selector,
            (&mut self.arena, store),
        );
        self.arena.used = self.packing.vertices.end();
        if is_long {
            self.histories
                .resize(self.histories.len().max(self.long_lists + 1), History::default());
            self.histories[self.long_lists] = self.packing.history;
            self.long_lists += 1;
        }
        &self.packing
    }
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
    /// its draws. With no view it is hidden, and only what it holds is noted.
    pub fn add_batch(
        &mut self,
        mut batch: BatchContents,
        live: usize,
        view: Option<View>,
        work: Workspace,
    ) {
        let Workspace { recording, plan, surface, table, collector, store } = work;
        let partial_uploads = self.settings.optimizations.partial_uploads;
        let known = self.batches.catch_up(&mut batch, partial_uploads, table, collector);
        let (list, frame) =
            ((List::whole(batch.sprites, batch.quads), batch.order), collector.frame);
        let Some(view) = view else { return known.recount(list.0, table, frame) };

        let (state, life) = (*recording.state(), known.life(frame));
        let request = &Request {
            scope: &state.scope,
            views: &[view],
            focus: if view.transform == state.scope.view.transform
                && view.anchor == state.scope.view.anchor
            {
                state.scope.focus
            } else {
                Focus::NONE
            },
            sprite_count: batch.sprites.len(),
            quad_count: batch.quads.len(),
            surface,
            settings: &self.settings,
            table,
            usage: &known.usage,
        };
        let packing = match choose_copy(&mut known.copies, list, request, frame) {
            Some((work, copy)) => {
                copy.update(work, list, request, life, (&mut self.stream.selector, store));
                copy.last_used = frame;
                &copy.packing
            }
            None => self.stream.pack(list, request, store),
        };

        plan.usage.include(&known.usage);
        plan.views.push(view);
        let template =
            Draw { is_batch: true, ..Draw::empty(state, plan.views.len() - 1..plan.views.len()) };
        let first = plan.batch_draws.len();
        plan.batch_draws.extend(packing.draws(template, live, request));
        recording.push_batch(first..plan.batch_draws.len());
    }

    /// Plans what has been recorded since the last call, so that it can be counted.
    pub fn preview(&mut self, work: &mut Workspace) {
        work.recording.close_segment();
        let (recording, plan) = (&*work.recording, &mut *work.plan);
        let segments = &recording.segments()[plan.previewed..];
        let layers = segments.iter().map(|segment| Some(segment.layer));
        plan.is_upset |= layers.clone().any(|layer| layer < plan.top_layer);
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

    /// Plans all that has been recorded for good, and empties the recording. Layers sort no further
    /// back than this.
    pub fn settle(&mut self, work: &mut Workspace) {
        work.recording.close_segment();
        let fresh = &work.recording.segments()[work.plan.previewed..];
        if work.plan.is_upset
            || fresh.iter().any(|segment| Some(segment.layer) < work.plan.top_layer)
        {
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
        self.stream.arena.used = 0;
        self.stream.long_lists = 0;
    }

    fn plan_group(&mut self, group: &Group, work: &mut Workspace) {
        let Workspace { recording, plan, surface, table, store, .. } = work;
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
                taken = self.substitutes.copy(rest, recording, &mut table.palettes);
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
            let request = &Request {
                scope: &state.scope,
                views: &group.views,
                focus: Focus::NONE,
                sprite_count: list.len() - quad_count,
                quad_count,
                surface,
                settings: &self.settings,
                table,
                usage: &usage,
            };
            let packing = self.stream.pack((list, Order::Added), request, *store);
            packing.draws(template, list.len(), request).for_each(|draw| plan.push_draw(draw));
            plan.usage = usage;
        }
    }
}

/// The copy of a batch that takes the least work to draw from. A draw that is waiting may read one
/// that this frame has used, so that cannot change. None if all are taken.
fn choose_copy<'a>(
    copies: &'a mut Vec<Resident>,
    list: (List, Order),
    request: &Request,
    frame: u64,
) -> Option<(Work, &'a mut Resident)> {
    let works =
        copies.iter().enumerate().map(|(index, copy)| (copy.work_for(list, request), index));
    let usable =
        works.filter(|&(work, index)| work == Work::Nothing || copies[index].last_used != frame);
    match usable.min() {
        Some((work, index)) => Some((work, &mut copies[index])),
        None if copies.len() < MOST_COPIES => {
            copies.push(Resident::default());
            copies.last_mut().map(|copy| (Work::Rebuild, copy))
        }
        None => None,
    }
}
