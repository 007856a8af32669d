//! Sorts segments by layer, and gathers them into as few draws as give the same picture.
//!
//! A segment joins the last draw if their states allow it. Failing that, it joins an earlier one,
//! if it overlaps nothing that has been drawn since.

use glam::Vec2;

use super::commands::Break;
use super::geometry::corners;
use super::list::{Item, MAX_VIEWS};
use super::sort::Sorter;
use crate::record::{Kind, Recording, Segment, View};
use crate::resources::ResourceTable;
use crate::{Camera, Rect};

/// Looking further back, or measuring a longer segment, would cost more than a draw call.
const MOST_SEGMENTS_TO_PASS: usize = 2048;
const MOST_ITEMS_TO_MEASURE: usize = 1024;

/// The segments of one draw, or one batch's segment.
#[derive(Default)]
pub(super) struct Group {
    pub segments: Vec<Segment>,
    pub camera: Option<Camera>,
    pub views: Vec<View>,
    /// The pixels that each segment may touch. They are measured when another wants to pass.
    boxes: Vec<Rect>,
}

impl Group {
    fn is_batch(&self) -> bool {
        self.segments[0].kind == Kind::Batch
    }

    fn accepts(&self, segment: &Segment, recording: &Recording) -> bool {
        if self.segments.last().is_some_and(|last| last.state == segment.state) {
            return true;
        }
        let state = recording.state_of(segment);
        Break::between(recording.state_of(&self.segments[0]), state).is_none()
            && self.camera.zip(state.scope.camera).is_none_or(|(own, other)| own == other)
            && (self.views.len() < MAX_VIEWS || self.views.contains(&state.scope.view))
    }

    fn push(&mut self, segment: Segment, recording: &Recording) {
        if self.segments.last().is_none_or(|last| last.state != segment.state) {
            let scope = &recording.state_of(&segment).scope;
            self.camera = self.camera.or(scope.camera);
            if !self.views.contains(&scope.view) {
                self.views.push(scope.view);
            }
        }
        self.segments.push(segment);
    }

    fn overlaps(&mut self, other: Rect, recording: &Recording, table: &ResourceTable) -> bool {
        let unmeasured = &self.segments[self.boxes.len()..];
        self.boxes.extend(unmeasured.iter().map(|segment| pixels_of(segment, recording, table)));
        self.boxes
            .iter()
            .rev()
            .any(|own| (own.min.cmplt(other.max) & own.max.cmpgt(other.min)).all())
    }
}

#[derive(Default)]
pub(super) struct Joiner {
    /// Only the first `used` count. The others keep their memory.
    groups: Vec<Group>,
    used: usize,
}

impl Joiner {
    /// With `may_pass` off, a segment only ever joins the last draw.
    pub fn join(
        &mut self,
        segments: &[Segment],
        (recording, table): (&Recording, &ResourceTable),
        may_pass: bool,
        sorter: &mut Sorter,
    ) -> &[Group] {
        self.used = 0;
        let layers = segments.iter().map(|segment| segment.layer.abs_diff(i32::MIN));
        for segment in sorter.order_of(layers).map(|index| segments[index]) {
            let joined = self.group_for(&segment, (recording, table), may_pass);
            let group = joined.unwrap_or_else(|| self.start_group());
            self.groups[group].push(segment, recording);
        }
        &self.groups[..self.used]
    }

    fn group_for(
        &mut self,
        segment: &Segment,
        (recording, table): (&Recording, &ResourceTable),
        may_pass: bool,
    ) -> Option<usize> {
        let groups = &mut self.groups[..self.used];
        let (mut found, mut passed) = (groups.len().checked_sub(1)?, 0);
        loop {
            // Where a batch's sprites lie is not known, so nothing passes one.
            if segment.kind == Kind::Batch || groups[found].is_batch() {
                return None;
            }
            if groups[found].accepts(segment, recording) {
                break;
            }
            passed += groups[found].segments.len();
            found = found.checked_sub(1).filter(|_| may_pass && passed <= MOST_SEGMENTS_TO_PASS)?;
        }
        if passed > 0 {
            let own = pixels_of(segment, recording, table);
            if groups[found + 1..].iter_mut().any(|group| group.overlaps(own, recording, table)) {
                return None;
            }
        }
        Some(found)
    }

    fn start_group(&mut self) -> usize {
        if self.used == self.groups.len() {
            self.groups.push(Group::default());
        }
        let group = &mut self.groups[self.used];
        group.segments.clear();
        group.camera = None;
        group.views.clear();
        group.boxes.clear();
        self.used += 1;
        self.used - 1
    }
}

/// A box around every pixel whose centre a segment could cover, however its corners are rounded.
fn pixels_of(segment: &Segment, recording: &Recording, table: &ResourceTable) -> Rect {
    if segment.items().len() > MOST_ITEMS_TO_MEASURE {
        return Rect { min: Vec2::MIN, max: Vec2::MAX };
    }
    let item = |index: usize| match segment.kind {
        Kind::Quads => Item::Quad(&recording.quads[index]),
        _ => Item::Sprite(&recording.sprites[index]),
    };
    let view = recording.state_of(segment).scope.view;
    let points =
        segment.items().filter_map(|index| corners(item(index), view.anchor, table)).flatten();
    let Rect { min, max } =
        Rect::around(points.map(|point| view.transform.transform_point2(point)));
    Rect { min: (min + 0.25).floor(), max: (max - 0.25).ceil() }
}
