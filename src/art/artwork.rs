use std::borrow::Cow;
use std::path::PathBuf;

use glam::UVec2;

use super::compose::{self, Piece};
use super::{ArtFrame, Clip, Grid, Image, Pivot, Region, Slice, Stored};
use crate::error::Budget;
use crate::{Color, Error, Result};

/// An image and the frames in it. [`Graphics::sheet`](crate::Graphics::sheet) makes it drawable.
///
/// ```
/// use palbatch::{Art, Color, Grid, Image};
/// let strip = Image::from_fn(64, 16, |_, _| Color::RED);
/// let art = Art::from(strip).cut(Grid::new(16, 16))?;
/// assert_eq!(art.frames().len(), 4);
/// # Ok::<(), palbatch::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Art {
    image: Image,
    frames: Vec<ArtFrame>,
    clips: Vec<Clip>,
    slices: Vec<Slice>,
    pub(crate) files: Vec<PathBuf>,
}

impl Art {
    /// The most frames in one piece of art.
    pub const MAX_FRAMES: usize = 100_000;

    /// Art with the given frames, which must lie within the image.
    pub fn new(image: Image, frames: Vec<ArtFrame>) -> Result<Self> {
        Self::check_frame_count(frames.len() as u64)?;
        if frames.is_empty() {
            return Err(Error::invalid("there are no frames"));
        }
        // Frames may overlap, so the image's size does not bound the work of reading them all.
        let mut area = Budget::new("the frames' number of pixels, untrimmed", 1 << 30);
        for (i, frame) in frames.iter().enumerate() {
            if !frame.region.fits_in(image.size()) {
                let UVec2 { x, y } = image.size();
                return Err(frame.error(i, format_args!("lies outside the {x}×{y} image")));
            }
            if !(Region { corner: frame.offset, size: frame.trimmed_size() }).fits_in(frame.size) {
                return Err(frame.error(i, "does not fit in its untrimmed size"));
            }
            Image::check_size(frame.size.x.into(), frame.size.y.into())?;
            area.spend(frame.size.as_u64vec2().element_product())?;
        }
        Ok(Self { frames, ..image.into() })
    }

    /// The same image, with a frame for each whole cell of `grid`, in reading order.
    pub fn cut(self, grid: Grid) -> Result<Self> {
        let frames = grid.cells(self.image.size())?.map(ArtFrame::new).collect();
        Ok(Self { files: self.files, ..Self::new(self.image, frames)? })
    }

    /// The same image, with a named frame for each of its slices, as they are in the first frame.
    /// Their pivots and nine-slice centres carry over.
    pub fn cut_by_slices(self) -> Result<Self> {
        let frames = self.slices.iter().filter_map(|slice| slice.as_frame(&self.frames)).collect();
        Ok(Self { files: self.files, ..Self::new(self.image, frames)? })
    }

    /// Gives every frame the same pivot, so that its sprites need none of their own. Cutting makes
    /// new frames, so cut first.
    ///
    /// ```
    /// # use palbatch::*;
    /// let art = Art::decode(SAMPLE_HEROES)?.cut(Grid::new(20, 26))?.with_pivot(Pivot::BOTTOM);
    /// assert_eq!(art.frames()[5].pivot, vec2(10.0, 26.0));
    /// # Ok::<(), Error>(())
    /// ```
    #[must_use]
    pub fn with_pivot(mut self, pivot: Pivot) -> Self {
        for frame in &mut self.frames {
            frame.pivot = pivot.within(frame.pivot, frame.size.as_vec2());
        }
        self
    }

    /// Adds named clips, whose frames must exist.
    pub fn with_clips(mut self, clips: impl IntoIterator<Item = Clip>) -> Result<Self> {
        for clip in clips {
            if let Some(missing) = clip.frames().find(|&frame| frame >= self.frames.len()) {
                let name = clip.name();
                return Err(Error::Invalid(format!(
                    "clip {name:?} has frame {missing}, which does not exist"
                )));
            }
            self.clips.push(clip);
        }
        Ok(self)
    }

    /// Adds slices. If exactly one has a pivot, that becomes the frames' pivot.
    pub(crate) fn with_slices(mut self, slices: Vec<Slice>) -> Self {
        let mut pivoted =
            slices.iter().filter(|slice| slice.keys.iter().any(|key| key.pivot.is_some()));
        if let (Some(slice), None) = (pivoted.next(), pivoted.next()) {
            for (i, frame) in self.frames.iter_mut().enumerate() {
                let pivot = slice.at(i).and_then(|key| Some(key.corner.saturating_add(key.pivot?)));
                frame.pivot = pivot.map_or(frame.pivot, |pivot| pivot.as_vec2());
            }
        }
        Self { slices, ..self }
    }

    /// The same frames over another image, such as a recoloured one or a mask.
    pub fn with_image(&self, image: Image) -> Result<Self> {
        let (clips, slices, files) = (self.clips.clone(), self.slices.clone(), self.files.clone());
        Ok(Self { clips, slices, files, ..Self::new(image, self.frames.clone())? })
    }

    /// The image that holds all the frames.
    pub fn image(&self) -> &Image {
        &self.image
    }

    /// The frames. There is at least one.
    pub fn frames(&self) -> &[ArtFrame] {
        &self.frames
    }

    /// The animations: the file's tags, or else its runs of numbered frames, such as `walk01`.
    pub fn clips(&self) -> &[Clip] {
        &self.clips
    }

    /// The rectangles that the artist marked in Aseprite.
    pub fn slices(&self) -> &[Slice] {
        &self.slices
    }

    /// The files that the art was loaded from.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// Each frame as an image of its own, upright and untrimmed.
    pub fn frame_images(&self) -> impl ExactSizeIterator<Item = Image> {
        self.frames
            .iter()
            .map(|frame| compose::pixels(frame.size, &[self.piece(frame, frame.offset)]))
    }

    /// One frame, upright and untrimmed, with the art's own palette if it has a transparent entry
    /// or needs none.
    pub(crate) fn frame_image(&self, index: usize) -> Option<Image> {
        let frame = self.frames.get(index)?;
        let pieces = [self.piece(frame, frame.offset)];
        let pixels = compose::pixels(frame.size, &pieces);
        let same = |indexed: &Image| indexed.map(Color::visible) == pixels.map(Color::visible);
        Some(compose::indexed(frame.size, &pieces).filter(same).unwrap_or(pixels))
    }

    /// One frame repeated so many times across and down, as the only frame of new art.
    pub(crate) fn tiled(&self, index: usize, copies: UVec2) -> Option<Self> {
        let image = &self.frame_image(index)?;
        let (region, stored) =
            (Region { corner: UVec2::ZERO, size: image.size() }, Stored::Upright);
        let corner = |i| UVec2::new(i % copies.x, i / copies.x) * region.size;
        let pieces: Vec<_> = (0..copies.element_product())
            .map(|i| Piece { image, region, stored, to: corner(i) })
            .collect();
        let size = region.size * copies;
        Some(
            compose::indexed(size, &pieces)
                .unwrap_or_else(|| compose::pixels(size, &pieces))
                .into(),
        )
    }

    /// The same art as an atlas needs it: with no frame stored turned, and with a strip that is
    /// longer than `max_side` folded into rows, if it then `fits`.
    pub(crate) fn for_atlas(
        &self,
        max_side: u32,
        fits: impl Fn(UVec2) -> bool,
    ) -> Result<Cow<'_, Self>> {
        let upright = self.frames.iter().all(|frame| frame.stored == Stored::Upright);
        if upright && self.image.size().max_element() <= max_side {
            return Ok(Cow::Borrowed(self));
        }
        let arranged = compose::arrange(self.frames.iter().map(ArtFrame::trimmed_size));
        if upright && !arranged.as_ref().is_ok_and(|(size, _)| fits(*size)) {
            return Ok(Cow::Borrowed(self));
        }
        let (size, corners) = arranged?;
        let placed = || self.frames.iter().zip(corners.iter().copied());
        let pieces: Vec<_> = placed().map(|(frame, corner)| self.piece(frame, corner)).collect();
        let moved = |(frame, corner): (&ArtFrame, _)| ArtFrame {
            region: Region { corner, size: frame.trimmed_size() },
            stored: Stored::Upright,
            ..frame.clone()
        };
        let image =
            compose::indexed(size, &pieces).unwrap_or_else(|| compose::pixels(size, &pieces));
        Ok(Cow::Owned(Self::new(image, placed().map(moved).collect())?))
    }

    fn piece(&self, frame: &ArtFrame, to: UVec2) -> Piece<'_> {
        Piece { image: &self.image, region: frame.region, stored: frame.stored, to }
    }

    pub(crate) fn check_frame_count(count: u64) -> Result<()> {
        Error::check_limit("the number of frames", count, Self::MAX_FRAMES as u64)
    }
}

/// The whole image as one frame.
impl From<Image> for Art {
    fn from(image: Image) -> Self {
        let whole = Region { corner: UVec2::ZERO, size: image.size() };
        let frames = vec![ArtFrame::new(whole)];
        Self { image, frames, clips: Vec::new(), slices: Vec::new(), files: Vec::new() }
    }
}
