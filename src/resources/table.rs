//! The frames and palettes that sprites name.

use super::slots::Slots;
use super::{FrameInfo, Palettes, Place, Usage};
use crate::batch::{Changes, FRAME_BITS};
use crate::{Error, FrameId, Result};

/// The GPU's frame table has this many in each line, and so many texels for each: where its
/// colours are, where its indices are, and its visible part. `shaders/sprite.vert` reads them.
pub(crate) const FRAMES_PER_LINE: usize = 256;
pub(crate) const TEXELS_PER_FRAME: usize = 3;
/// A page and an x share one float, as `x + PAGE_STRIDE * page`.
const PAGE_STRIDE: f32 = 16384.0;

pub(crate) struct ResourceTable {
    frames: Slots<FrameInfo, FRAME_BITS>,
    pub palettes: Palettes,
    /// One more than the greatest sheet number that has been used.
    pub sheet_extent: usize,
    /// The sheets that are targets.
    pub targets: Usage,
    /// The lines of the GPU's frame table that are out of date.
    pub changed_frame_lines: Changes,
}

impl ResourceTable {
    pub const MAX_FRAMES: usize = 1 << FRAME_BITS;

    /// `white` becomes [`FrameId::WHITE`].
    pub fn new(renderer: u32, white: FrameInfo, max_texture_side: u32) -> Self {
        Self {
            frames: Slots::new([FrameInfo::default(), white], renderer),
            palettes: Palettes::new(renderer, max_texture_side),
            sheet_extent: 1,
            targets: Usage::default(),
            changed_frame_lines: Changes::ALL,
        }
    }

    /// None if it has been freed, or is another renderer's.
    #[inline]
    pub fn frame(&self, id: FrameId) -> Option<&FrameInfo> {
        self.frames.get(id.0)
    }

    pub fn frame_count(&self) -> usize {
        self.frames.len()
    }

    /// One more than the greatest frame index that has been used.
    pub fn frame_extent(&self) -> usize {
        self.frames.extent()
    }

    pub fn check_room_for_frames(&self, more: usize) -> Result<()> {
        let total = (self.frames.len() + more) as u64;
        Error::check_limit("the number of loaded frames", total, Self::MAX_FRAMES as u64)
    }

    pub fn add_frame(&mut self, frame: FrameInfo) -> FrameId {
        let id = FrameId(self.frames.insert(frame));
        self.sheet_extent = self.sheet_extent.max(frame.sheet as usize + 1);
        self.changed_frame_lines.mark(id.index() / FRAMES_PER_LINE);
        id
    }

    /// Makes a frame show something else. No batch or waiting draw may hold it.
    pub fn replace_frame(&mut self, id: FrameId, frame: FrameInfo) {
        if let Some(own) = self.frames.get_mut(id.0) {
            *own = frame;
            self.changed_frame_lines.mark(id.index() / FRAMES_PER_LINE);
        }
    }

    pub fn remove_frame(&mut self, id: FrameId) {
        self.frames.remove(id.0);
    }

    /// Fills one line of the GPU's frame table.
    pub fn write_frame_line(&self, line: usize, texels: &mut [[f32; 4]]) {
        let entries = texels.as_chunks_mut::<TEXELS_PER_FRAME>().0;
        for (entry, index) in entries.iter_mut().zip(line * FRAMES_PER_LINE..) {
            *entry = self.frames.at(index).map_or([[0.0; 4]; 3], gpu_entry);
        }
    }
}

fn gpu_entry(frame: &FrameInfo) -> [[f32; 4]; TEXELS_PER_FRAME] {
    let located = |Place { page, texel }| {
        let x = f32::from(texel.x) + PAGE_STRIDE * f32::from(page);
        [x, texel.y.into(), frame.size.x, frame.size.y]
    };
    let size = frame.size.max(glam::Vec2::ONE);
    let (start, end) = (frame.visible.min / size, frame.visible.max / size);
    [
        located(frame.colors),
        located(frame.indices.unwrap_or_default()),
        [start.x, start.y, end.x, end.y],
    ]
}
