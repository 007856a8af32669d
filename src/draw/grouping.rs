//! Gathers what waits into as few draws as give the same picture.

use std::ops::Range;

use glam::Vec2;

use super::queue::Queue;
use crate::batch::{Catalog, Items, View, box_around, corners};
use crate::gpu::Shading;

/// Looking further back, or measuring a longer stretch, would cost more than a draw call.
const MOST_BOXES_TO_PASS: usize = 2048;
const MOST_ITEMS_TO_MEASURE: usize = 1024;

/// Neighbours in the queue that were drawn alike.
#[derive(Clone)]
pub(super) struct Stretch {
    pub positions: Range<usize>,
    pub shading: Shading,
    pub layer: i16,
    /// Drawn with no camera.
    pub on_screen: bool,
}

#[derive(Default)]
struct Group {
    shading: Shading,
    order: Vec<u32>,
    /// The least and greatest pixel corners of each of its stretches.
    boxes: Vec<[Vec2; 2]>,
}

#[derive(Default)]
pub(super) struct Grouping {
    /// Only the first `used` count. The others keep their memory.
    groups: Vec<Group>,
    used: usize,
    by_layer: Vec<Stretch>,
}

impl Grouping {
    pub fn group(&mut self, queue: &Queue, within: Range<usize>, catalog: &Catalog, view: &View) {
        self.used = 0;
        self.by_layer.clone_from(&queue.stretches);
        self.by_layer.sort_unstable_by_key(|stretch| (stretch.layer, stretch.positions.start));
        for i in 0..self.by_layer.len() {
            let Stretch { positions, shading, .. } = self.by_layer[i].clone();
            let positions = positions.start.max(within.start)..positions.end.min(within.end);
            if !positions.is_empty() {
                let bounds = bounds(queue, positions.clone(), catalog, view);
                let index = self.joinable(shading, bounds).unwrap_or_else(|| self.start(shading));
                self.groups[index].order.extend(positions.map(|position| queue.entry(position)));
                self.groups[index].boxes.push(bounds);
            }
        }
    }

    pub fn draws(&self) -> impl Iterator<Item = (Shading, &[u32])> {
        self.groups[..self.used].iter().map(|group| (group.shading, group.order.as_slice()))
    }

    /// The latest draw with this shading, if nothing after it touches the box.
    fn joinable(&self, shading: Shading, [min, max]: [Vec2; 2]) -> Option<usize> {
        let mut passed = 0;
        for (index, group) in self.groups[..self.used].iter().enumerate().rev() {
            if group.shading == shading {
                return Some(index);
            }
            passed += group.boxes.len();
            let touches = |[low, high]: &[Vec2; 2]| (low.cmplt(max) & high.cmpgt(min)).all();
            if passed > MOST_BOXES_TO_PASS || group.boxes.iter().any(touches) {
                return None;
            }
        }
        None
    }

    fn start(&mut self, shading: Shading) -> usize {
        if self.used == self.groups.len() {
            self.groups.push(Group::default());
        }
        let group = &mut self.groups[self.used];
        group.shading = shading;
        group.order.clear();
        group.boxes.clear();
        self.used += 1;
        self.used - 1
    }
}

fn bounds(queue: &Queue, positions: Range<usize>, catalog: &Catalog, view: &View) -> [Vec2; 2] {
    if positions.len() > MOST_ITEMS_TO_MEASURE {
        return [Vec2::MIN, Vec2::MAX];
    }
    let outline = |position| corners(queue.in_order(&[queue.entry(position)]).get(0), catalog);
    let [min, max] = box_around(positions.filter_map(outline).flatten(), view.transform);
    // Every pixel whose centre it could cover, however it is rounded.
    [(min + 0.25).floor(), (max - 0.25).ceil()]
}
