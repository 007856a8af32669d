use std::sync::Arc;

use crate::resources::{DropGuard, Resource};
use crate::{Art, ArtFrame, Clip, Error, FrameId, Palette, Result, Sprite};

/// Art that is on the GPU, from [`Graphics::sheet`](crate::Graphics::sheet).
///
/// Clones share it. Once the last is dropped it goes on working until its room is needed, and for
/// as long as a map, or a batch that has been drawn with it, holds it.
///
/// ```
/// # use palbatch::*;
/// # fn draw(frame: &mut Frame, knight: &Sheet, step: usize) {
/// frame.draw(knight.sprite(step).at(100.0, 90.0));
/// # }
/// ```
#[derive(Clone, Debug)]
pub struct Sheet(Arc<Shared>);

#[derive(Debug)]
struct Shared {
    ids: Vec<FrameId>,
    frames: Vec<ArtFrame>,
    clips: Vec<Clip>,
    /// The error is how many colours the art has.
    palette: Result<Palette, usize>,
    _guard: DropGuard<Resource>,
}

impl Sheet {
    pub(super) fn new(art: &Art, ids: Vec<FrameId>, guard: DropGuard<Resource>) -> Self {
        let palette = art.image().palette_or_count().cloned();
        Self(Arc::new(Shared {
            ids,
            frames: art.frames().to_vec(),
            clips: art.clips().to_vec(),
            palette,
            _guard: guard,
        }))
    }

    /// A sprite of frame `index`; see [`frame`](Self::frame).
    #[inline]
    pub fn sprite(&self, index: usize) -> Sprite {
        Sprite::new(self.frame(index))
    }

    /// Frame `index`, counting round again past the last, so that a step counter animates.
    #[inline]
    pub fn frame(&self, index: usize) -> FrameId {
        let ids = &self.0.ids;
        *ids.get(index).unwrap_or_else(|| &ids[index % ids.len()])
    }

    /// The frames' sizes and pivots.
    pub fn frames(&self) -> &[ArtFrame] {
        &self.0.frames
    }

    /// The number of the frame with this name. A file extension may be left off.
    pub fn find(&self, name: &str) -> Result<usize> {
        let names = || self.0.frames.iter().map(|frame| frame.name.as_str());
        let found = names().position(|own| own == name);
        let found = found.or_else(|| names().position(|own| ArtFrame::stem(own) == name));
        found.ok_or_else(|| Error::no_such("frame", name, names()))
    }

    /// The clip with this name.
    pub fn clip(&self, name: &str) -> Result<Clip> {
        let found = self.0.clips.iter().find(|clip| clip.name() == name).cloned();
        found.ok_or_else(|| Error::no_such("clip", name, self.0.clips.iter().map(Clip::name)))
    }

    /// The art's own colours, to make other palettes from. It fails if there are more than 256.
    pub fn palette(&self) -> Result<&Palette> {
        self.0.palette.as_ref().map_err(|&count| Error::TooManyColors { count })
    }
}
