//! Leaves out the items that are out of view.

use glam::Vec2;

use super::geometry::{quad_area, reach};
use super::list::{Entry, Item, List, MAX_VIEWS};
use super::request::Request;
use crate::Rect;
use crate::batch::parallel;
use crate::resources::ones;

/// More than snapping and a camera's focus can move a corner together, in pixels.
const SLACK: f32 = 1.5;

/// For each view, the box in its units that an item must touch to be kept.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Windows([Rect; MAX_VIEWS]);

impl Windows {
    /// What shows, and on each side `margin` times as much again.
    pub fn new(request: &Request, margin: f32) -> Self {
        let pixels = request.pixels().grow(request.pixels().size() * margin + SLACK);
        let mut windows = [Rect::default(); MAX_VIEWS];
        for (window, view) in windows.iter_mut().zip(request.views) {
            let visible = view.visible(pixels);
            // Far from the origin, floats are coarse.
            *window = visible.grow(visible.min.abs().max(visible.max.abs()) * 4.0 * f32::EPSILON);
        }
        Self(windows)
    }

    pub fn encloses(&self, other: &Self) -> bool {
        self.0.iter().zip(other.0).all(|(own, other)| own.encloses(other))
    }

    /// Whether an item may show. One whose art is gone passes, so that packing reports it.
    #[inline(always)]
    pub fn admit(&self, list: &List, entry: Entry, request: &Request) -> bool {
        let window = self.0[entry.view()];
        match list.item(entry) {
            Item::Sprite(sprite) => {
                let Some(frame) = request.table.frame(sprite.frame) else { return true };
                request.usage.note_sheet(frame.sheet, sprite.coloring);
                let reach = reach(sprite, frame);
                touches(window, sprite.position - reach, sprite.position + reach)
            }
            Item::Quad(quad) => {
                request.usage.note(quad.frame, quad.coloring, request.table);
                let Rect { min, max } = Rect::around(quad.corners);
                quad_area(quad).is_some() && touches(window, min, max)
            }
            Item::Hole => false,
        }
    }

    /// An estimate of how much of the list they admit, from 0 to 1.
    pub fn share_of(&self, list: &List, request: &Request) -> f32 {
        let sample = list.sample();
        let len = sample.len() as f32;
        sample.filter(|&entry| self.admit(list, entry, request)).count() as f32 / len
    }

    /// Sets `kept` to the entries that they admit. `bits` is scratch space.
    pub fn cull(&self, list: &List, request: &Request, bits: &mut Vec<u64>, kept: &mut Vec<Entry>) {
        bits.resize(list.len().div_ceil(64), 0);
        parallel::for_each_part(bits, 64, &|first, words| {
            for (word, start) in words.iter_mut().zip((64 * first..).step_by(64)) {
                let positions = start..list.len().min(start + 64);
                *word = positions.rev().fold(0, |word, position| {
                    word << 1 | u64::from(self.admit(list, list.entry(position), request))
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
