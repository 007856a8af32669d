//! Sends out what waits in the queue.

use std::ops::Range;

use super::grouping::Stretch;
use super::lists::Pass;
use super::queue::Part;
use super::{Frame, Graphics};
use crate::batch::{Changes, View};

impl Frame<'_> {
    /// Notes how the items since the last call were drawn.
    pub(super) fn end_stretch(&mut self) {
        let (queue, state) = (&mut self.gfx.queue, &self.state);
        let positions = queue.stretches.last().map_or(0, |last| last.positions.end)..queue.len();
        if !positions.is_empty() {
            queue.view = state.camera.map(|lens| lens.view).or(queue.view);
            let (shading, layer, on_screen) = (state.shading, state.layer, state.camera.is_none());
            queue.stretches.push(Stretch { positions, shading, layer, on_screen });
        }
    }

    /// All of a frame's GL work begins with this.
    pub(super) fn flush(&mut self) {
        self.gfx.renderer.enter(self.ctx);
        self.end_stretch();
        let queue = &mut self.gfx.queue;
        for i in 0..queue.stretches.len() {
            if let Some(view) = queue.view.filter(|_| queue.stretches[i].on_screen) {
                queue.transform(queue.stretches[i].positions.clone(), view.transform.inverse());
            }
        }
        let (len, mut start) = (queue.len(), 0);
        if !self.gfx.palette_edits.is_empty() {
            for position in 0..len {
                while !self.apply_palette_edits_before(position) {
                    self.draw_queued(start..position);
                    start = position;
                }
            }
        }
        if len > 0 {
            self.draw_queued(start..len);
            self.gfx.queue.clear();
        }
    }

    fn apply_palette_edits_before(&mut self, position: usize) -> bool {
        let Graphics { queue, palette_edits, catalog, renderer, .. } = &mut *self.gfx;
        palette_edits.apply_before(
            position,
            queue.coloring_mut(position),
            catalog,
            &mut renderer.textures,
        )
    }

    fn draw_queued(&mut self, positions: Range<usize>) {
        let Graphics {
            renderer, catalog, retention, lists, queue, grouping, palette_edits, ..
        } = &mut *self.gfx;
        let (surface, view) = (&self.state.surface, &queue.view.unwrap_or(View::IDENTITY));
        let mut draw = |shading, part: Part| {
            renderer.shading = shading;
            let pass =
                Pass { ctx: self.ctx, renderer, catalog, retention, surface, view, batch: false };
            match part {
                Part::Sprites(sprites) => lists.next_of_queue().draw(pass, &sprites, &Changes::ALL),
                Part::Mixed(items) => lists.next_of_queue().draw(pass, &items, &Changes::ALL),
            }
        };
        let first = &queue.stretches[0];
        if queue
            .stretches
            .iter()
            .all(|other| (other.shading, other.layer) == (first.shading, first.layer))
        {
            draw(first.shading, queue.part(positions.clone()));
        } else {
            grouping.group(queue, positions.clone(), catalog, view);
            grouping
                .draws()
                .for_each(|(shading, order)| draw(shading, Part::Mixed(queue.in_order(order))));
        }
        palette_edits.settle(positions.end, catalog, &mut renderer.textures);
    }
}
