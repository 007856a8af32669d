//! What planning hands to the executor.

use std::ops::Range;

use super::{BufferId, Features, Format, Pages};
use crate::record::{State, View};
use crate::resources::{StandIn, Usage};
use crate::{Color, Region};

/// Why a draw call could not join the one before it. Of several reasons, it is the first here.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Break {
    /// There was none before it.
    First,
    /// It goes to another target.
    Target,
    /// It has another scissor.
    Scissor,
    /// It has another effect or palette pass, or the same one at another time.
    Material,
    /// It has another blend mode.
    Blend,
    /// The one before had no room for more atlas pages.
    TextureSlots,
    /// It is a batch node or a large layer of tiles, or follows one.
    Batch,
    /// It has another camera.
    Camera,
    /// A clear, a screenshot, a flush or a call for the stats came between.
    Interrupted,
}

impl Break {
    /// What to do about it.
    pub fn advice(self) -> &'static str {
        match self {
            Self::First => "the frame's first draw",
            Self::Target => "fill targets before drawing the frame",
            Self::Scissor => "draw all that shares a scissor together",
            Self::Material | Self::Blend => {
                "give each material a layer, or keep them from overlapping"
            }
            Self::TextureSlots => "use sheet, not sheet_apart, and fewer large sheets and targets",
            Self::Batch => "put more in one batch, or draw small ones sprite by sprite",
            Self::Camera => "draw all that shares a camera together",
            Self::Interrupted => "clear first, and ask for stats or screenshots last",
        }
    }

    /// The reason that two states cannot share a draw, cameras aside.
    pub(super) fn between(last: &State, next: &State) -> Option<Self> {
        if last.scope.scissor != next.scope.scissor {
            Some(Self::Scissor)
        } else if !last.has_shader_of(next) {
            Some(Self::Material)
        } else if last.scope.shading.blend != next.scope.shading.blend {
            Some(Self::Blend)
        } else {
            None
        }
    }
}

/// One draw call, with all that it needs.
#[derive(Clone, Debug)]
pub(crate) struct Draw {
    /// Its camera is the one that any of its items has. Its views are in `views`.
    pub state: State,
    /// In [`Plan::views`] and [`Plan::stand_ins`].
    pub views: Range<usize>,
    pub stand_ins: Range<usize>,
    pub is_batch: bool,
    pub reason: Break,

    pub buffer: BufferId,
    pub first_word: usize,
    /// With none, there is nothing to draw, and it is only here to be counted.
    pub slots: usize,
    /// How many places its paint order has, which the depth buffer must tell apart.
    pub ranks: usize,
    pub format: Format,
    pub features: Features,
    pub pages: Pages,
    /// Whether it would take the depth path on a target, even if this surface cannot.
    pub wants_depth: bool,

    /// How many items it holds, hidden ones too.
    pub items: usize,
    pub drawn: u32,
    pub culled: u32,
    pub stale: u32,
}

impl Draw {
    pub(super) fn empty(state: State, views: Range<usize>) -> Self {
        Self {
            state,
            views,
            stand_ins: 0..0,
            is_batch: false,
            reason: Break::First,
            buffer: BufferId::default(),
            first_word: 0,
            slots: 0,
            ranks: 0,
            format: Format::default(),
            features: Features::empty(),
            pages: Pages::default(),
            wants_depth: false,
            items: 0,
            drawn: 0,
            culled: 0,
            stale: 0,
        }
    }
}

#[derive(Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "nearly all commands are draws")]
pub(crate) enum Command {
    Clear { region: Region, color: Color },
    Draw(Draw),
}

/// What is to be done on one surface, in order.
#[derive(Default)]
pub(crate) struct Plan {
    pub commands: Vec<Command>,
    pub views: Vec<View>,
    pub stand_ins: Vec<StandIn>,
    /// The sheets and palettes that its commands use.
    pub usage: Usage,
    /// The draws that the recording's batch segments stand for.
    pub(super) batch_draws: Vec<Draw>,
    /// How many commands are final. The rest are a preview, which a lower layer may yet make wrong.
    pub(super) settled: usize,
    /// How many of the recording's segments the preview holds.
    pub(super) previewed: usize,
    /// The highest layer in the preview, and whether a lower one has come after it.
    pub(super) top_layer: Option<i32>,
    pub(super) preview_is_out_of_order: bool,
    /// The last draw that was executed.
    executed: Option<Draw>,
}

impl Plan {
    pub fn draws(&self) -> impl DoubleEndedIterator<Item = &Draw> {
        self.commands.iter().filter_map(|command| match command {
            Command::Draw(draw) => Some(draw),
            Command::Clear { .. } => None,
        })
    }

    /// The plan must be [settled](super::Planner::settle).
    pub fn push_clear(&mut self, region: Region, color: Color) {
        self.commands.push(Command::Clear { region, color });
        self.settled = self.commands.len();
    }

    /// Forgets the commands, once they have been executed.
    pub fn mark_executed(&mut self) {
        self.executed = self.last_draw().cloned();
        self.commands.clear();
        self.views.clear();
        self.stand_ins.clear();
        self.usage.clear();
        self.settled = 0;
    }

    /// Makes it ready for another surface.
    pub fn restart(&mut self) {
        self.mark_executed();
        self.forget_preview();
        self.batch_draws.clear();
        self.executed = None;
    }

    /// Adds a draw, with the reason that it could not join the last.
    pub(super) fn push_draw(&mut self, mut draw: Draw) {
        if draw.slots > 0 && draw.reason != Break::TextureSlots {
            draw.reason = self.last_draw().map_or(Break::First, |last| reason(last, &draw));
        }
        self.commands.push(Command::Draw(draw));
    }

    pub(super) fn forget_preview(&mut self) {
        self.commands.truncate(self.settled);
        self.previewed = 0;
        self.top_layer = None;
        self.preview_is_out_of_order = false;
    }

    fn last_draw(&self) -> Option<&Draw> {
        self.draws().rfind(|draw| draw.slots > 0).or(self.executed.as_ref())
    }
}

fn reason(last: &Draw, next: &Draw) -> Break {
    let cameras = last.state.scope.camera.zip(next.state.scope.camera);
    match Break::between(&last.state, &next.state) {
        Some(reason) => reason,
        None if last.is_batch || next.is_batch => Break::Batch,
        None if cameras.is_some_and(|(last, next)| last != next) => Break::Camera,
        None => Break::Interrupted,
    }
}
