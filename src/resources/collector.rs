//! Decides which sheets and palettes can be freed.
//!
//! A sprite is a plain value, so it cannot own what it names, and the user may keep one anywhere.
//! A resource whose last handle is dropped therefore becomes an *orphan*, and still works. Orphans
//! are freed only when something new needs their room, and never while a batch or a map holds
//! them, or if this frame or the last drew them.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::Usage;
use super::drop_guard::{DropGuard, DropGuards};
use crate::batch::PaletteKey;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Resource {
    Sheet(usize),
    Palette(PaletteKey),
}

/// How likely an orphan is to be drawn again.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Reuse {
    /// It was drawn, then dropped, and has not been drawn since: a level that has ended.
    Unlikely,
    /// It can be rasterised again, but that takes time.
    Glyph,
    /// It has not been drawn yet, or was drawn after it was dropped. The user may have kept only
    /// its sprites.
    Likely,
}

impl Reuse {
    /// How many bytes of idle orphans are kept even when room is wanted.
    fn budget(self, resource: Resource) -> u64 {
        match self {
            // These cost little, and a batch that has not been drawn yet may name one.
            Self::Unlikely if matches!(resource, Resource::Palette(_)) => 4 << 20,
            Self::Unlikely => 0,
            Self::Glyph => 8 << 20,
            Self::Likely => 64 << 20,
        }
    }
}

#[derive(Clone, Copy)]
struct Orphan {
    resource: Resource,
    reuse: Reuse,
    /// The number of the last frame that used it.
    last_used: u64,
}

pub(crate) struct Collector {
    guards: DropGuards<Resource>,
    /// By sheet number, and by palette row.
    sheets: FxHashMap<usize, Orphan>,
    palettes: FxHashMap<usize, Orphan>,
    /// How many of the sheets are glyphs.
    glyphs: usize,
    /// The same orphans, as a set.
    pub orphans: Usage,
    /// For a resource that has a handle, whether it has ever been drawn. For an orphan, whether it
    /// has been drawn in this frame.
    pub drawn: Usage,
    /// How many frames have ended, plus one.
    pub frame: u64,
}

impl Collector {
    pub fn new(renderer: u32) -> Self {
        Self {
            guards: DropGuards::new(renderer),
            sheets: FxHashMap::default(),
            palettes: FxHashMap::default(),
            glyphs: 0,
            orphans: Usage::default(),
            drawn: Usage::default(),
            frame: 1,
        }
    }

    pub fn guard(&self, resource: Resource) -> DropGuard<Resource> {
        self.guards.issue(resource)
    }

    /// A glyph has no handle, so it is an orphan from the start.
    pub fn add_glyph(&mut self, sheet: usize) {
        let resource = Resource::Sheet(sheet);
        self.glyphs += 1;
        self.insert(Orphan { resource, reuse: Reuse::Glyph, last_used: self.frame });
    }

    /// Whether there is any orphan that once had a handle.
    pub fn has_dropped(&self) -> bool {
        self.sheets.len() > self.glyphs || !self.palettes.is_empty()
    }

    /// Keeps for good whatever has been dropped since the frame began.
    pub fn keep_dropped(&mut self) {
        while self.guards.next_dropped().is_some() {}
    }

    pub fn begin_frame(&mut self) {
        self.take_dropped(self.frame - 1);
    }

    pub fn end_frame(&mut self) {
        let drawn = std::mem::take(&mut self.drawn);
        self.for_each_orphan_in(&drawn, |orphan, frame| {
            orphan.last_used = frame;
            if orphan.reuse == Reuse::Unlikely {
                orphan.reuse = Reuse::Likely;
            }
        });
        self.drawn = drawn;
        self.take_dropped(self.frame);
        self.drawn.sheets.subtract(&self.orphans.sheets);
        self.drawn.palettes.subtract(&self.orphans.palettes);
        self.frame += 1;
    }

    /// Whether this frame or the one before it is `frame`.
    pub fn is_recent(&self, frame: u64) -> bool {
        frame + 1 >= self.frame
    }

    /// Counts the orphans in `held` as used in this frame.
    pub fn mark_used(&mut self, held: &Usage) {
        self.for_each_orphan_in(held, |orphan, frame| orphan.last_used = frame);
    }

    /// The idle orphans that are past their budget, or with `all` every idle one. `cost` gives a
    /// resource's bytes, or None if freeing it would not help.
    pub fn victims(&self, all: bool, cost: &dyn Fn(Resource) -> Option<u64>) -> Vec<Resource> {
        let orphans = self.sheets.values().chain(self.palettes.values());
        let mut idle: Vec<_> = orphans
            .filter(|orphan| !self.is_recent(orphan.last_used))
            .filter_map(|orphan| Some((orphan, cost(orphan.resource)?)))
            .collect();
        idle.sort_unstable_by_key(|(orphan, _)| Reverse(orphan.last_used));
        let mut kept = [0; 3];
        idle.retain(|&(orphan, cost)| {
            kept[orphan.reuse as usize] += cost;
            all || kept[orphan.reuse as usize] > orphan.reuse.budget(orphan.resource)
        });
        idle.into_iter().map(|(orphan, _)| orphan.resource).collect()
    }

    /// Call this as a resource is freed.
    pub fn forget(&mut self, resource: Resource) {
        match resource {
            Resource::Sheet(sheet) => {
                let orphan = self.sheets.remove(&sheet);
                self.glyphs -= usize::from(orphan.is_some_and(|own| own.reuse == Reuse::Glyph));
                self.orphans.sheets.remove(sheet);
            }
            Resource::Palette(key) => {
                self.palettes.remove(&key.row());
                self.orphans.palettes.remove(key.row());
            }
        }
    }

    fn take_dropped(&mut self, last_used: u64) {
        while let Some(resource) = self.guards.next_dropped() {
            let (drawn, index) = match resource {
                Resource::Sheet(sheet) => (&mut self.drawn.sheets, sheet),
                Resource::Palette(key) => (&mut self.drawn.palettes, key.row()),
            };
            let reuse = if drawn.contains(index) { Reuse::Unlikely } else { Reuse::Likely };
            drawn.remove(index);
            self.insert(Orphan { resource, reuse, last_used });
        }
    }

    fn insert(&mut self, orphan: Orphan) {
        let (orphans, set, index) = match orphan.resource {
            Resource::Sheet(sheet) => (&mut self.sheets, &mut self.orphans.sheets, sheet),
            Resource::Palette(key) => (&mut self.palettes, &mut self.orphans.palettes, key.row()),
        };
        orphans.insert(index, orphan);
        set.grow(index + 1);
        set.insert(index);
    }

    fn for_each_orphan_in(&mut self, usage: &Usage, visit: impl Fn(&mut Orphan, u64)) {
        let kinds = [
            (&mut self.sheets, &self.orphans.sheets, &usage.sheets),
            (&mut self.palettes, &self.orphans.palettes, &usage.palettes),
        ];
        for (orphans, all, used) in kinds {
            for index in all.intersection(used) {
                orphans.entry(index).and_modify(|orphan| visit(orphan, self.frame));
            }
        }
    }
}
