//! The renderer's side of each list of sprites: one for each batch, and one for each time in a
//! frame that the queue goes out.

use slab::Slab;

use super::retention::{Retention, Uses};
use crate::Surface;
use crate::batch::{Catalog, Changes, Culler, Items, Lease, Leases, Sight, Traits, View};
use crate::gpu::{Context, Renderer, Stream, now};

#[derive(Default)]
pub(super) struct List {
    stream: Stream,
    uses: Uses,
    culler: Culler,
    alpha_changes: u64,
}

/// What drawing a list needs.
pub(super) struct Pass<'a> {
    pub ctx: &'a mut Context,
    pub renderer: &'a mut Renderer,
    pub catalog: &'a Catalog,
    pub retention: &'a Retention,
    pub surface: &'a Surface,
    pub view: &'a View,
    /// Whether the list is a batch node's.
    pub batch: bool,
}

impl List {
    pub fn draw(&mut self, pass: Pass, items: &impl Items, changed: &Changes) {
        let Pass { ctx, renderer, catalog, retention, surface, view, batch } = pass;
        let start = now();
        let elapsed_ms = || ((now() - start) * 1000.0) as f32;
        let lost_something = self.uses.refresh(items, !changed.is_empty(), catalog, retention);
        let seen = std::mem::replace(&mut self.alpha_changes, catalog.alpha_changes);
        let indexed = self.stream.summary.traits.contains(Traits::INDEXED);
        let outdated = lost_something || (indexed && seen != catalog.alpha_changes);
        let all = Changes::ALL;
        let changed = if outdated { &all } else { changed };

        let sight = renderer.may_cull().then(|| Sight { view: *view, size: surface.size() });
        let (stream, place) = (&mut self.stream, (view, surface));
        let recast = self.culler.update((items, changed), catalog, sight, &stream.summary, || {
            surface.is_multisampled(ctx)
        });
        let (changed, kept) = (if recast { &all } else { changed }, self.culler.kept(items));
        stream.culled = kept.as_ref().map_or(0, |kept| items.len() - kept.len());
        match kept {
            Some(kept) => renderer.update(ctx, stream, (&kept, changed), catalog, place),
            None => renderer.update(ctx, stream, (items, changed), catalog, place),
        }
        renderer.log.stats.upload_ms += elapsed_ms();
        renderer.draw(ctx, stream, view, surface, batch);
        renderer.log.stats.cpu_ms += elapsed_ms();
    }
}

pub(super) struct Lists {
    of_batches: Slab<List>,
    leases: Leases<usize>,
    /// A frame usually repeats the last, so the nth list has the right size and format already.
    of_queue: Vec<List>,
    queue_lists_used: usize,
    queue_lists_used_before: usize,
}

impl Lists {
    pub fn new(renderer: u32) -> Self {
        Self {
            of_batches: Slab::new(),
            leases: Leases::new(renderer),
            of_queue: Vec::new(),
            queue_lists_used: 0,
            queue_lists_used_before: 0,
        }
    }

    /// A new one if the batch has none, or has one in another renderer.
    pub fn of_batch(&mut self, lease: &mut Option<Lease<usize>>) -> &mut List {
        let key = lease.as_ref().and_then(|lease| self.leases.key(lease)).unwrap_or_else(|| {
            let key = self.of_batches.insert(List::default());
            *lease = Some(self.leases.issue(key));
            key
        });
        &mut self.of_batches[key]
    }

    pub fn next_of_queue(&mut self) -> &mut List {
        self.queue_lists_used += 1;
        if self.of_queue.len() < self.queue_lists_used {
            self.of_queue.push(List::default());
        }
        &mut self.of_queue[self.queue_lists_used - 1]
    }

    /// Deletes the lists of dropped batches. Returns whether any list is out of use since the
    /// last frame.
    pub fn end_frame(&mut self, ctx: &Context) -> bool {
        let used = std::mem::take(&mut self.queue_lists_used);
        let before = std::mem::replace(&mut self.queue_lists_used_before, used);
        let idle = self.of_queue.get_mut(used..before).unwrap_or_default();
        idle.iter_mut().for_each(|list| list.uses.forget());
        let mut any = !idle.is_empty();
        for key in self.leases.take_returned() {
            self.of_batches.remove(key).stream.delete(ctx);
            any = true;
        }
        any
    }

    pub fn uses(&self) -> impl Iterator<Item = &Uses> + Clone {
        self.of_batches.iter().map(|(_, list)| list).chain(&self.of_queue).map(|list| &list.uses)
    }

    pub fn delete(self, ctx: &Context) {
        let lists = self.of_batches.into_iter().map(|(_, list)| list).chain(self.of_queue);
        lists.for_each(|list| list.stream.delete(ctx));
    }
}
