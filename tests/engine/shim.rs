//! Stand-ins for API that the engine does not have yet. Delete this file, and each line that names
//! it, once it does.
#![allow(dead_code)]

use palbatch::{Color, DepthPath, Frame, Graphics, Layout, LivePalette, SpriteBatch};
use palbatch::{Sprite, SpriteId};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum When {
    Auto,
    Always,
    Never,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Optimizations {
    pub trimming: When,
    pub joining: When,
    pub view_culling: When,
    pub occlusion_culling: When,
    pub partial_uploads: When,
    pub resident_tiles: When,
}

impl Optimizations {
    pub const AUTO: Self = Self::all(When::Auto);
    pub const NONE: Self = Self::all(When::Never);
    pub const ALWAYS: Self = Self::all(When::Always);

    const fn all(when: When) -> Self {
        Self {
            trimming: when,
            joining: when,
            view_culling: when,
            occlusion_culling: when,
            partial_uploads: when,
            resident_tiles: when,
        }
    }
}

pub trait GraphicsShim {
    fn set_optimizations(&mut self, _: Optimizations) {}
    fn optimizations(&self) -> Optimizations {
        Optimizations::AUTO
    }
    fn layout(&self) -> Layout {
        Layout::Compact
    }
    fn depth_path(&self) -> DepthPath {
        DepthPath::Auto
    }
    fn time(&self) -> f64 {
        0.0
    }
    fn buffer_bytes(&self) -> u64 {
        0
    }
    fn warnings(&self) -> &[&'static str] {
        &[]
    }
    fn palette_colors(&self, _: &LivePalette) -> Option<&[Color]> {
        None
    }
}

impl GraphicsShim for Graphics {}

pub trait FrameShim {
    fn flush(&mut self);
}

impl FrameShim for Frame<'_> {
    fn flush(&mut self) {
        self.stats();
    }
}

/// Keeps its data in a vector beside the batch, and so gets out of step at a removal.
pub struct Batch<T, D>(palbatch::Batch<T>, Vec<D>);

impl<D: Send> Batch<Sprite, D> {
    pub fn with_data() -> Self {
        Self(SpriteBatch::new(), Vec::new())
    }
    pub fn add_with(&mut self, sprite: Sprite, data: D) -> SpriteId {
        self.1.push(data);
        self.0.add(sprite)
    }
    pub fn data(&self, id: SpriteId) -> Option<&D> {
        self.1.get(self.0.iter().position(|(own, _)| own == id)?)
    }
    pub fn update_each(&mut self, edit: impl Fn(&mut Sprite, &mut D) + Sync) {
        self.0.update_with(&mut self.1, edit);
    }
    pub fn retain_each(&mut self, keep: impl FnMut(&mut Sprite, &mut D) -> bool) {
        self.0.retain_with(&mut self.1, keep);
    }
}

impl<D> std::ops::Deref for Batch<Sprite, D> {
    type Target = SpriteBatch;
    fn deref(&self) -> &SpriteBatch {
        &self.0
    }
}

impl<D> std::ops::DerefMut for Batch<Sprite, D> {
    fn deref_mut(&mut self) -> &mut SpriteBatch {
        &mut self.0
    }
}
