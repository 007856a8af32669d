//! A batch may be drawn in several ways in one frame: on a minimap too, at half opacity, or edited
//! between two draws. Each way keeps a copy of its own, so that none has to be packed again.

use super::context::DrawContext;
use super::list::List;
use super::resident::{Resident, Work};
use super::store::VertexStore;
use crate::Order;
use crate::batch::Changes;

/// Further views share one more copy, which is not culled.
const MOST_CULLED_COPIES: usize = 4;
/// How many frames a copy is kept without being drawn, unless it is the only one.
const FRAMES_TO_KEEP: u64 = 120;

#[derive(Default)]
pub(super) struct Copies(Vec<Resident>);

impl Copies {
    pub fn add_edits(&mut self, edits: &Changes) {
        self.0.iter_mut().for_each(|copy| copy.edits.include(edits));
    }

    /// The copy that takes the least work to draw from. None if all are taken.
    pub fn choose(
        &mut self,
        list: (List, Order),
        context: &DrawContext,
        frame: u64,
    ) -> Option<(Work, &mut Resident)> {
        for (may_cull, most) in [(true, MOST_CULLED_COPIES), (false, 1)] {
            let copies = self.0.iter().enumerate().filter(|(_, copy)| copy.may_cull == may_cull);
            let has_room = copies.clone().count() < most;
            // A waiting draw may read a copy that this frame has used, so that one cannot change.
            let best = copies
                .map(|(index, copy)| (copy.work_for(list, context), index))
                .filter(|&(work, index)| work == Work::Nothing || self.0[index].last_used != frame)
                .filter(|&(work, _)| work != Work::Reformat || !has_room)
                .min();
            if let Some((work, index)) = best {
                return Some((work, &mut self.0[index]));
            }
            if has_room {
                self.0.push(Resident::new(may_cull));
                return self.0.last_mut().map(|copy| (Work::Rebuild, copy));
            }
        }
        None
    }

    pub fn release_idle(&mut self, frame: u64, store: &mut dyn VertexStore) {
        if self.0.len() > 1 {
            let latest = self.0.iter().map(|copy| copy.last_used).max();
            let is_idle = |copy: &mut Resident| {
                Some(copy.last_used) != latest && frame > copy.last_used + FRAMES_TO_KEEP
            };
            self.0.extract_if(.., is_idle).for_each(|mut copy| copy.arena.release(store));
        }
    }

    pub fn release_all(&mut self, store: &mut dyn VertexStore) {
        self.0.drain(..).for_each(|mut copy| copy.arena.release(store));
    }
}
