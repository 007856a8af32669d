//! A texture on which several sprites are put together, so that they can be drawn as one.
//!
//! Each group gets a *cell* of one shared target, for one frame. The cells are filled by a pass of
//! their own, which runs before the pass that shows them. So any number of groups costs one more
//! draw, and none of them interrupts the surface that it is drawn on.

use glam::UVec2;

use super::{Frame, Graphics, Target};
use crate::resources::{FrameInfo, Place, ResourceTable};
use crate::{ArtFrame, Color, FrameId, Region, Sprite, SpriteBatch};

/// The target starts small, and is replaced by one of twice the side whenever it is full.
const FIRST_SIDE: u32 = 256;
const LARGEST_SIDE: u32 = 4096;
/// Each cell takes a place in the table of frames, most of which is left for art.
const MOST_CELLS: usize = ResourceTable::MAX_FRAMES / 8;

#[derive(Default)]
pub(super) struct Scratch {
    /// Kept between figures, for its memory.
    pub parts: Vec<Sprite>,
    target: Option<Target>,
    shelves: Shelves,
    /// A frame for each cell. A steady scene asks for the same cells each time, and changes none.
    cells: Vec<FrameId>,
    used_cells: usize,
    /// The number of the frame that the cells in use belong to.
    used_in: u64,
}

/// Hands out room from left to right, in rows.
#[derive(Default)]
struct Shelves {
    next: UVec2,
    /// The bottom of the last row.
    height: u32,
}

impl Shelves {
    /// The top left corner of the room, within a square of this side.
    fn allocate(&mut self, size: UVec2, side: u32) -> Option<UVec2> {
        let fits = |corner: &UVec2| corner.saturating_add(size).max_element() <= side;
        let corner = [self.next, UVec2::new(0, self.height)].into_iter().find(fits)?;
        self.next = corner + UVec2::new(size.x, 0);
        self.height = self.height.max(corner.y + size.y);
        Some(corner)
    }
}

impl Scratch {
    fn allocate(&mut self, size: UVec2) -> Option<UVec2> {
        self.shelves.allocate(size, self.target.as_ref()?.size().x)
    }

    /// Makes the next cell's frame show a region of the target.
    fn next_cell(&mut self, region: Region, table: &mut ResourceTable) -> Option<FrameId> {
        let whole = table.frame(self.target.as_ref()?.sprite().frame)?;
        let cell = FrameInfo {
            colors: Place { texel: region.corner.as_u16vec2(), ..whole.colors },
            sheet: whole.sheet,
            ..FrameInfo::unknown(&ArtFrame::new(region))
        };
        if self.used_cells == self.cells.len() {
            table.check_room_for_frames(1).ok()?;
            self.cells.push(table.add_frame(cell));
        }
        let id = self.cells[self.used_cells];
        let place = |own: &FrameInfo| (own.sheet, own.colors.page, own.colors.texel, own.size);
        if table.frame(id).map(place) != Some(place(&cell)) {
            table.replace_frame(id, cell);
        }
        self.used_cells += 1;
        Some(id)
    }
}

impl Frame<'_> {
    /// Paints sprites that lie between the origin and `size` into a cell, and returns a picture
    /// that lasts until the frame ends. None if there is no room.
    pub(super) fn flatten(
        &mut self,
        sprites: impl ExactSizeIterator<Item = Sprite>,
        size: UVec2,
    ) -> Option<FrameId> {
        let now = self.gfx.renderer.resources.collector.frame;
        if std::mem::replace(&mut self.gfx.scratch.used_in, now) != now {
            self.gfx.scratch.used_cells = 0;
            self.begin_scratch();
        }
        if self.gfx.scratch.used_cells == MOST_CELLS {
            return None;
        }
        let corner = self.gfx.scratch.allocate(size).or_else(|| {
            self.grow_scratch(size)?;
            self.gfx.scratch.allocate(size)
        })?;

        let Graphics { scratch, passes, renderer, .. } = &mut *self.gfx;
        let recording = &mut passes.scratch.as_mut()?.recording;
        if recording.sprites.len() + sprites.len() > SpriteBatch::MAX_LEN {
            return None;
        }
        let cell = scratch.next_cell(Region { corner, size }, &mut renderer.resources.table)?;
        recording.set_moment(passes.current.recording.state().moment);
        for sprite in sprites {
            recording.push_sprite(sprite.position(sprite.position + corner.as_vec2()));
        }
        // These go before draws that `stats` may have counted, so it must count again.
        renderer.executor.log.take_back_preview();
        Some(cell)
    }

    /// Starts the scratch pass afresh, by clearing the rows that were used last.
    fn begin_scratch(&mut self) {
        let Graphics { scratch, passes, renderer, .. } = &mut *self.gfx;
        let Some(target) = &scratch.target else { return };
        let gl = &mut renderer.executor.enter(self.ctx);
        let info = renderer.executor.describe(gl, &target.surface);
        let pass = passes.scratch.get_or_insert_default();
        pass.begin(target.surface, info, Some(target.sheet));
        let used = std::mem::take(&mut scratch.shelves);
        pass.plan.push_clear(Region::new(0, 0, info.size.x, used.height), Color::TRANSPARENT);
    }

    /// Moves on to a larger target, with room for a cell of `size`. The old one stays for as long
    /// as waiting draws show it.
    fn grow_scratch(&mut self, size: UVec2) -> Option<()> {
        let doubled = self.gfx.scratch.target.as_ref().map_or(FIRST_SIDE, |old| 2 * old.size().x);
        let side = size.max_element().checked_next_power_of_two()?.max(doubled);
        if side > LARGEST_SIDE.min(self.device().max_texture_side) {
            return None;
        }
        let target = self.target(side, side).ok()?;
        let Graphics { scratch, passes, renderer, .. } = &mut *self.gfx;
        let gl = &mut renderer.executor.enter(self.ctx);
        renderer.flush_scratch(gl, passes);
        scratch.target = Some(target);
        scratch.shelves = Shelves::default();
        self.begin_scratch();
        Some(())
    }
}
