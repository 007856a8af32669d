//! Takes each pass from its recording, through its plan, to the GPU.

use super::passes::{Pass, Passes};
use crate::Result;
use crate::gpu::{Executor, Gl, ms_since, now};
use crate::plan::{Draw, Features, Planner, Settings, Workspace};
use crate::resources::Resources;
use crate::warnings::Warnings;

pub(super) struct Renderer {
    pub resources: Resources,
    pub planner: Planner,
    pub executor: Executor,
    pub warnings: Warnings,
}

impl Renderer {
    pub fn new(gl: &mut Gl, serial: u32) -> Result<Self> {
        let executor = Executor::new(gl, serial)?;
        let device = &executor.device;
        let settings = Settings {
            avoids_instancing: !device.instancing || device.is_swiftshader(),
            software: device.is_software(),
            ..Settings::default()
        };
        Ok(Self {
            resources: Resources::new(serial, device.max_texture_side)?,
            planner: Planner::new(serial, settings),
            executor,
            warnings: Warnings::default(),
        })
    }

    pub fn begin_frame(&mut self, gl: &mut Gl) {
        self.resources.collector.begin_frame();
        self.executor.begin_frame(gl);
    }

    /// Nothing may be waiting.
    pub fn end_frame(&mut self, gl: &mut Gl) {
        self.planner.end_frame(self.resources.collector.frame, &mut self.executor.store(gl));
        self.resources.collector.end_frame();
        self.resources.table.palettes.make_room();
        self.executor.update_textures(gl, &mut self.resources);
        self.executor.end_frame(gl);
    }

    /// Lends the planner all that it needs for one pass.
    pub fn plan(&mut self, gl: &Gl, pass: &mut Pass, run: impl FnOnce(&mut Planner, Workspace)) {
        let start = now();
        let mut store = self.executor.store(gl);
        let work = Workspace {
            recording: &mut pass.recording,
            plan: &mut pass.plan,
            surface: &pass.info,
            table: &mut self.resources.table,
            collector: &self.resources.collector,
            store: &mut store,
        };
        run(&mut self.planner, work);
        drop(store);
        self.executor.costs.upload_ms += ms_since(start);
    }

    /// Plans and counts all that is waiting, without executing it.
    pub fn preview(&mut self, gl: &mut Gl, passes: &mut Passes) {
        for pass in passes.iter_mut() {
            self.plan(gl, pass, |planner, mut work| planner.preview(&mut work));
        }
        self.executor.update_textures(gl, &mut self.resources);
        self.executor.log.preview(passes.iter().map(|pass| (&pass.plan, pass.surface())));
    }

    /// Plans for good all that has been recorded in a pass.
    pub fn settle(&mut self, gl: &Gl, pass: &mut Pass) {
        self.executor.log.take_back_preview();
        if !pass.recording.is_empty() {
            self.plan(gl, pass, |planner, mut work| planner.settle(&mut work));
            pass.noted = Default::default();
        }
    }

    /// Plans and executes all that is waiting in a pass, which lies within the `outer` ones.
    pub fn flush(&mut self, gl: &mut Gl, pass: &mut Pass, outer: &mut [Pass]) {
        self.settle(gl, pass);
        // A target that this pass shows must first get what has been drawn into it.
        self.flush_outer(gl, outer, &|_, other| {
            other.sheet.is_some_and(|sheet| pass.plan.usage.sheets.contains(sheet))
        });
        if !pass.plan.commands.is_empty() {
            let surfaces = (pass.surface(), pass.counts.as_ref());
            if self.executor.execute(gl, &pass.plan, surfaces, &mut self.resources).is_err() {
                self.warnings.report(Warnings::SHADER_REFUSED);
            }
        }
        pass.plan.draws().for_each(|draw| self.warn_of(draw));
        self.resources.collector.drawn.include(&pass.plan.usage);
        pass.plan.mark_executed();
    }

    /// Puts together the figures that are waiting. Call this before any other pass is flushed.
    pub fn flush_scratch(&mut self, gl: &mut Gl, passes: &mut Passes) {
        if let Some(scratch) = &mut passes.scratch {
            self.flush(gl, scratch, &mut passes.outer);
        }
    }

    /// Before a target is drawn into, flushes the passes that show it or draw into it themselves.
    pub fn flush_users_of(&mut self, gl: &mut Gl, sheet: usize, passes: &mut [Pass]) {
        self.flush_outer(gl, passes, &|renderer, pass| {
            pass.sheet == Some(sheet) || pass.shows(sheet, &renderer.resources.table)
        });
    }

    fn warn_of(&mut self, draw: &Draw) {
        let faults = [
            (draw.stale > 0, Warnings::STALE_SPRITE),
            (draw.features.contains(Features::TAKES_NO_PALETTE), Warnings::TAKES_NO_PALETTE),
            (draw.features.contains(Features::NO_ROW_FOR_PALETTE), Warnings::NO_ROW_FOR_PALETTE),
        ];
        for (_, message) in faults.into_iter().filter(|&(happened, _)| happened) {
            self.warnings.report(message);
        }
    }

    fn flush_outer(
        &mut self,
        gl: &mut Gl,
        passes: &mut [Pass],
        must_flush: &dyn Fn(&Self, &mut Pass) -> bool,
    ) {
        for index in 0..passes.len() {
            let (outer, rest) = passes.split_at_mut(index);
            if must_flush(self, &mut rest[0]) {
                self.flush(gl, &mut rest[0], outer);
            }
        }
    }
}
