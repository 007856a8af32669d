//! What has been drawn on one surface, and is waiting to be planned.

use std::ops::Range;

use super::{Moment, Scope, State, prefetch};
use crate::resources::{ResourceTable, Usage};
use crate::{Quad, Sprite};

/// Scopes are often entered by turns, so a state is looked for among this many recent ones.
const RECENT_STATES: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    Sprites,
    Quads,
    /// The draws of a batch, which was packed as it was drawn.
    Batch,
}

/// Items of one kind that were drawn one after another, in one layer and with one state.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Segment {
    pub kind: Kind,
    pub layer: i32,
    /// An index into [`Recording::states`].
    pub state: u32,
    start: u32,
    end: u32,
}

impl Segment {
    /// Indices into the recording's sprites or quads, or into its plan's batch draws.
    pub fn items(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

#[derive(Clone, Copy, Default)]
pub(crate) struct ItemCounts {
    sprites: usize,
    quads: usize,
}

/// A kind and a layer in one word, since each item is compared with it.
#[derive(Clone, Copy, PartialEq)]
struct SegmentKey(u32);

impl SegmentKey {
    const NOTHING: Self = Self(u32::MAX);

    #[inline]
    fn new(kind: Kind, own_layer: i16) -> Self {
        Self((kind as u32) << 16 | u32::from(own_layer as u16))
    }
}

pub(crate) struct Recording {
    pub sprites: Vec<Sprite>,
    pub quads: Vec<Quad>,
    pub states: Vec<State>,
    /// The last one's end is out of date while it is open.
    segments: Vec<Segment>,
    /// The kind of the open segment, and its items' own layer.
    open: SegmentKey,
    state: State,
}

impl Recording {
    pub fn new(state: State) -> Self {
        let (sprites, quads, states, segments) = Default::default();
        Self { sprites, quads, states, segments, open: SegmentKey::NOTHING, state }
    }

    /// What the next item will be drawn with.
    #[inline]
    pub fn state(&self) -> &State {
        &self.state
    }

    pub fn set_scope(&mut self, scope: Scope) {
        self.close_segment();
        self.state.scope = scope;
    }

    pub fn set_moment(&mut self, moment: Moment) {
        if moment != self.state.moment {
            self.close_segment();
            self.state.moment = moment;
        }
    }

    pub fn is_empty(&self) -> bool {
        self.segments.is_empty()
    }

    #[inline]
    pub fn push_sprite(&mut self, sprite: Sprite) {
        if self.open != SegmentKey::new(Kind::Sprites, sprite.layer) {
            self.open_segment(Kind::Sprites, sprite.layer, self.sprites.len());
        }
        prefetch::past_the_end(&self.sprites);
        self.sprites.push(sprite);
    }

    #[inline]
    pub fn push_quad(&mut self, quad: Quad) {
        if self.open != SegmentKey::new(Kind::Quads, quad.layer) {
            self.open_segment(Kind::Quads, quad.layer, self.quads.len());
        }
        self.quads.push(quad);
    }

    pub fn push_batch(&mut self, draws: Range<usize>) {
        self.close_segment();
        self.push_segment(Kind::Batch, 0, draws);
    }

    /// Ends the open segment, so that [`segments`](Self::segments) is complete.
    pub fn close_segment(&mut self) {
        let was_open =
            std::mem::replace(&mut self.open, SegmentKey::NOTHING) != SegmentKey::NOTHING;
        if let Some(last) = self.segments.last_mut().filter(|_| was_open) {
            let end = if last.kind == Kind::Quads { self.quads.len() } else { self.sprites.len() };
            last.end = end as u32;
        }
    }

    pub fn segments(&self) -> &[Segment] {
        debug_assert!(self.open == SegmentKey::NOTHING);
        &self.segments
    }

    pub fn state_of(&self, segment: &Segment) -> &State {
        &self.states[segment.state as usize]
    }

    /// Notes what its items use, but for the first few sprites and quads. Returns how many of each
    /// there are.
    pub fn note_usage(
        &self,
        skipped: ItemCounts,
        table: &ResourceTable,
        usage: &Usage,
    ) -> ItemCounts {
        for sprite in &self.sprites[skipped.sprites..] {
            usage.note(sprite.frame, sprite.coloring, table);
        }
        for quad in &self.quads[skipped.quads..] {
            usage.note(quad.frame, quad.coloring, table);
        }
        ItemCounts { sprites: self.sprites.len(), quads: self.quads.len() }
    }

    /// Forgets the items, and keeps the current state.
    pub fn clear(&mut self) {
        self.open = SegmentKey::NOTHING;
        self.sprites.clear();
        self.quads.clear();
        self.states.clear();
        self.segments.clear();
    }

    #[inline(never)]
    fn open_segment(&mut self, kind: Kind, own_layer: i16, start: usize) {
        self.close_segment();
        self.push_segment(kind, own_layer, start..start);
        self.open = SegmentKey::new(kind, own_layer);
    }

    fn push_segment(&mut self, kind: Kind, own_layer: i16, items: Range<usize>) {
        let mut recent = (0..self.states.len()).rev().take(RECENT_STATES);
        let state = recent.find(|&index| self.states[index] == self.state).unwrap_or_else(|| {
            self.states.push(self.state);
            self.states.len() - 1
        });
        self.segments.push(Segment {
            kind,
            layer: i32::from(self.state.scope.layer) + i32::from(own_layer),
            state: state as u32,
            start: items.start as u32,
            end: items.end as u32,
        });
    }
}
