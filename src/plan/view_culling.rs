//! Leaves out the items that are out of view.

use glam::Vec2;

use super::context::DrawContext;
use super::geometry::{quad_area, reach};
use super::list::{Entry, Item, List, MAX_VIEWS};
use crate::Rect;
use crate::batch::parallel;
use crate::resources::ones;

/// More than snapping and a camera's focus can move a corner together, in pixels.
const SLACK: f32 = 1.5;

/// For each view, the box in its units that an item must touch to be kept.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct CullRects([Rect; MAX_VIEWS]);

impl CullRects {
    /// What shows, and on each side `margin` times as much again.
    pub fn new(context: &DrawContext, margin: f32) -> Self {
        let pixels = context.pixels().grow(context.pixels().size() * margin + SLACK);
        let mut cull_rects = [Rect::default(); MAX_VIEWS];
        for (window, view) in cull_rects.iter_mut().zip(context.views) {
            let visible = view.visible(pixels);
            // Far from the origin, floats are coarse.
            *window = visible.grow(visible.min.abs().max(visible.max.abs()) * 4.0 * f32::EPSILON);
        }
        Self(cull_rects)
    }

    pub fn encloses(&self, other: &Self) -> bool {
        self.0.iter().zip(other.0).all(|(own, other)| own.encloses(other))
    }

    /// Whether an item may show. One whose art is gone passes, so that packing reports it.
    #[inline(always)]
    pub fn may_show(&self, list: &List, entry: Entry, context: &DrawContext) -> bool {
        let window = self.0[entry.view()];
        match list.item(entry) {
            Item::Sprite(sprite) => {
                let Some(frame) = context.table.frame(sprite.frame) else { return true };
                context.usage.note_sheet(frame.sheet, sprite.coloring);
                let reach = reach(sprite, frame);
                touches(window, sprite.position - reach, sprite.position + reach)
            }
            Item::Quad(quad) => {
                context.usage.note(quad.frame, quad.coloring, context.table);
                let Rect { min, max } = Rect::around(quad.corners);
                quad_area(quad).is_some() && touches(window, min, max)
            }
            Item::Hole => false,
        }
    }

    /// An estimate of how much of the list may show, from 0 to 1.
    pub fn share_of(&self, list: &List, context: &DrawContext) -> f32 {
        let sample = list.sample();
        let len = sample.len() as f32;
        sample.filter(|&entry| self.may_show(list, entry, context)).count() as f32 / len
    }

    /// Sets `kept` to the entries that may show. `bits` is scratch space.
    pub fn cull(
        &self,
        list: &List,
        context: &DrawContext,
        bits: &mut Vec<u64>,
        kept: &mut Vec<Entry>,
    ) {
        bits.resize(list.len().div_ceil(64), 0);
        let part_len = parallel::part_len(list.len());
        parallel::for_each(bits.chunks_mut(part_len / 64).enumerate(), |(part, words)| {
            for (word, start) in words.iter_mut().zip((part * part_len..).step_by(64)) {
                let positions = start..list.len().min(start + 64);
                *word = positions.rev().fold(0, |word, position| {
                    word << 1 | u64::from(self.may_show(list, list.entry(position), context))
                });
            }
        });
        kept.clear();
        kept.extend(ones(bits.iter().copied()).map(|position| list.entry(position)));
    }
}

/// This has no branches, as they would be unpredictable.
#[inline(always)]
fn touches(window: Rect, min: Vec2, max: Vec2) -> bool {
    let starts = glam::Vec4::from((min, window.min));
    starts.cmple(glam::Vec4::from((window.max, max))).all()
}
