//! The surfaces that are being drawn on: the frame's own, and each target within it.

use crate::Surface;
use crate::plan::{Plan, SurfaceInfo};
use crate::record::{ItemCounts, Moment, Recording, Scope, State};
use crate::resources::{ResourceTable, Usage};

/// What is waiting to be drawn on one surface.
pub(super) struct Pass {
    pub recording: Recording,
    pub plan: Plan,
    pub info: SurfaceInfo,
    /// The sheet that it is, if it is a target.
    pub sheet: Option<usize>,
    /// Where an overdraw meter counts what is drawn here.
    pub counts: Option<Surface>,
    /// How many of the recorded sprites and quads have been noted in the plan's usage.
    pub noted: ItemCounts,
    /// None before the first frame.
    surface: Option<Surface>,
}

impl Default for Pass {
    fn default() -> Self {
        let info = SurfaceInfo::default();
        let recording =
            Recording::new(State { scope: Scope::new(info.size), moment: Moment::default() });
        Self {
            recording,
            plan: Plan::default(),
            info,
            sheet: None,
            counts: None,
            noted: ItemCounts::default(),
            surface: None,
        }
    }
}

impl Pass {
    pub fn surface(&self) -> &Surface {
        self.surface.as_ref().expect("a pass is used only within a frame")
    }

    /// Returns what it replaces.
    pub fn set_counts(&mut self, counts: Option<Surface>) -> Option<Surface> {
        self.info.metered = counts.is_some();
        std::mem::replace(&mut self.counts, counts)
    }

    /// Whether anything that is waiting shows a sheet.
    pub fn shows(&mut self, sheet: usize, table: &ResourceTable) -> bool {
        self.plan.usage.fit(table);
        self.noted = self.recording.note_usage(self.noted, table, &self.plan.usage);
        self.plan.usage.sheets.contains(sheet)
    }

    pub fn begin(&mut self, surface: Surface, info: SurfaceInfo, sheet: Option<usize>) {
        self.recording.clear();
        self.recording.set_scope(Scope::new(info.size));
        self.plan.restart();
        self.surface = Some(surface);
        self.info = info;
        self.sheet = sheet;
        self.counts = None;
        self.noted = ItemCounts::default();
    }
}

#[derive(Default)]
pub(super) struct Passes {
    pub current: Pass,
    /// Those that the current one lies within, outermost first.
    pub outer: Vec<Pass>,
    /// Where figures are put together. It is executed before any other, since they may show it.
    pub scratch: Option<Pass>,
    /// Ended ones, kept for their memory.
    spare: Vec<Pass>,
}

impl Passes {
    pub fn begin_frame(&mut self, surface: Surface, info: SurfaceInfo) {
        self.current.begin(surface, info, None);
    }

    /// Starts on a target.
    pub fn push(&mut self, surface: Surface, info: SurfaceInfo, sheet: usize) {
        let inner = self.spare.pop().unwrap_or_default();
        self.outer.push(std::mem::replace(&mut self.current, inner));
        self.current.begin(surface, info, Some(sheet));
    }

    pub fn pop(&mut self) {
        if let Some(outer) = self.outer.pop() {
            self.spare.push(std::mem::replace(&mut self.current, outer));
        }
    }

    /// The scratch pass, and then the outermost first.
    pub fn iter(&self) -> impl Iterator<Item = &Pass> {
        self.scratch.iter().chain(&self.outer).chain([&self.current])
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Pass> {
        self.scratch.iter_mut().chain(&mut self.outer).chain([&mut self.current])
    }

    pub fn have_waiting_draws(&self) -> bool {
        self.iter().any(|pass| !pass.recording.is_empty() || pass.plan.draws().next().is_some())
    }

    /// Adds the sheets and palettes that waiting draws use.
    pub fn add_held(&self, table: &ResourceTable, held: &mut Usage) {
        for pass in self.iter() {
            held.include(&pass.plan.usage);
            pass.recording.note_usage(pass.noted, table, held);
        }
    }
}
