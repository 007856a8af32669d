use std::fmt;
use std::ops::Index;
use std::sync::OnceLock;

use glam::UVec2;

use super::indexing::{self, Indexed};
use crate::error::Budget;
use crate::{Color, Error, Palette, Result, Swap};

/// A rectangle of whole pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Region {
    /// The top left corner, in pixels from the top left of the image.
    pub corner: UVec2,
    /// The width and height, in pixels.
    pub size: UVec2,
}

impl Region {
    /// The rectangle whose top left corner is `x`, `y`.
    #[must_use]
    pub const fn new(x: u32, y: u32, width: u32, height: u32) -> Self {
        Self { corner: UVec2::new(x, y), size: UVec2::new(width, height) }
    }

    pub(crate) fn fits_in(self, size: UVec2) -> bool {
        self.corner.saturating_add(self.size).cmple(size).all()
    }
}

/// A picture in memory: straight-alpha pixels in rows, top row first.
///
/// An image with up to 256 colours also has a [`palette`](Self::palette) and an index for each
/// pixel: those of its file if it was saved indexed, otherwise worked out when first needed.
///
/// ```
/// use palbatch::{Color, Image};
/// let stripes = Image::from_fn(8, 8, |x, _| if x % 2 == 0 { Color::RED } else { Color::BLUE });
/// let green = stripes.palette()?.swap(Color::RED, Color::GREEN);
/// assert_eq!(stripes.recolored(&green)?[(0, 0)], Color::GREEN);
/// # Ok::<(), palbatch::Error>(())
/// ```
#[derive(Clone)]
pub struct Image {
    size: UVec2,
    pixels: Vec<Color>,
    /// Whether the indices came from a file or the caller, so that saving must keep them.
    keeps_indices: bool,
    /// The error is how many colours there are, when they are too many.
    indexed: OnceLock<Result<Indexed, usize>>,
}

impl Image {
    /// The greatest width or height, in pixels, of an image that is read from a file.
    pub const MAX_SIDE: u32 = 16_384;
    /// The most pixels of an image that is read from a file: 8192×8192.
    pub const MAX_PIXELS: u64 = 1 << 26;

    /// An image from its pixels, of which there must be `width × height`.
    pub fn new(width: u32, height: u32, pixels: Vec<Color>) -> Result<Self> {
        let count = pixels.len();
        if count as u64 != u64::from(width) * u64::from(height) {
            return Err(Error::Invalid(format!("{count} pixels do not make {width}×{height}")));
        }
        Ok(Self {
            size: UVec2::new(width, height),
            pixels,
            keeps_indices: false,
            indexed: OnceLock::new(),
        })
    }

    /// An image whose pixel at `x`, `y` is `paint(x, y)`.
    #[must_use]
    pub fn from_fn(width: u32, height: u32, mut paint: impl FnMut(u32, u32) -> Color) -> Self {
        let mut pixels = Vec::with_capacity(width as usize * height as usize);
        for y in 0..height {
            pixels.extend((0..width).map(|x| paint(x, y)));
        }
        Self {
            size: UVec2::new(width, height),
            pixels,
            keeps_indices: false,
            indexed: OnceLock::new(),
        }
    }

    /// An image that keeps the given indices, even where two entries hold the same colour.
    pub fn from_indices(
        width: u32,
        height: u32,
        indices: Vec<u8>,
        palette: Palette,
    ) -> Result<Self> {
        Error::check_limit("the palette's length", palette.len() as u64, Palette::MAX_LEN as u64)?;
        if let Some(index) = indices.iter().copied().max().filter(|&i| palette.len() <= i.into()) {
            let entries = palette.len();
            return Err(Error::Invalid(format!(
                "a pixel has index {index}, but the palette has only {entries} entries"
            )));
        }
        let indexed = Indexed { indices, palette: palette.of_art(), alpha_apart: false };
        let image = Self::new(width, height, indexed.pixels())?;
        Ok(Self { keeps_indices: true, indexed: OnceLock::from(Ok(indexed)), ..image })
    }

    /// Refuses a size past the limits, before any memory is spent on it.
    pub(crate) fn check_size(width: u64, height: u64) -> Result<()> {
        Error::check_limit("the image's width", width, Self::MAX_SIDE.into())?;
        Error::check_limit("the image's height", height, Self::MAX_SIDE.into())?;
        Error::check_limit("the image's number of pixels", width * height, Self::MAX_PIXELS)
    }

    /// A limit on the total pixels in all the pages of one sheet or font.
    pub(crate) fn budget() -> Budget {
        Budget::new("the pages' number of pixels", Self::MAX_PIXELS)
    }

    /// The width and height, in pixels.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// All pixels, in reading order.
    pub fn pixels(&self) -> &[Color] {
        &self.pixels
    }

    /// The image's colours: an indexed file's own palette, or else the distinct colours in reading
    /// order, followed by one transparent entry if any pixel is transparent.
    ///
    /// If that makes more than 256, alpha is left out: the entries are opaque, and each pixel keeps
    /// its own alpha under any palette.
    pub fn palette(&self) -> Result<&Palette> {
        Ok(&self.indexed()?.palette)
    }

    /// Each pixel's entry in [`palette`](Self::palette), in reading order.
    pub fn indices(&self) -> Result<&[u8]> {
        Ok(&self.indexed()?.indices)
    }

    /// The image as it is drawn with `palette`. What was transparent stays so, and entries that
    /// `palette` lacks are transparent.
    pub fn recolored(&self, palette: &[Color]) -> Result<Self> {
        let own = self.indexed()?;
        let entry = |(i, old): (usize, &Color)| match palette.get(i) {
            Some(&new) if old.a != 0 => new,
            _ => old.with_alpha(0),
        };
        let palette: Palette = own.palette.iter().enumerate().map(entry).collect();
        if own.alpha_apart {
            let paint = |(&index, pixel): (&u8, &Color)| {
                palette[usize::from(index)].multiply(Color::WHITE.with_alpha(pixel.a)).visible()
            };
            return Self::new(
                self.size.x,
                self.size.y,
                own.indices.iter().zip(&self.pixels).map(paint).collect(),
            );
        }
        Self::from_indices(self.size.x, self.size.y, own.indices.clone(), palette)
    }

    /// The image with `swap`'s colours replaced. Unlike a palette, this takes any number of colours.
    #[must_use = "this returns a new image and leaves the original as it was"]
    pub fn apply(&self, swap: &Swap) -> Self {
        let recolored =
            self.exact_palette().and_then(|palette| self.recolored(&palette.apply(swap)).ok());
        recolored.unwrap_or_else(|| self.map(|pixel| swap.get(pixel)))
    }

    /// An image with every pixel passed through `change`. Results are cached by colour, so `change`
    /// must depend on nothing but its argument.
    #[must_use = "this returns a new image and leaves the original as it was"]
    pub fn map(&self, change: impl Fn(Color) -> Color) -> Self {
        let mut recent = [(Color::TRANSPARENT, change(Color::TRANSPARENT)); 1 << 10];
        let mut changed = |pixel: Color| {
            let slot = &mut recent[pixel.hash_bits(10)];
            if slot.0 != pixel {
                *slot = (pixel, change(pixel));
            }
            slot.1
        };
        let pixels = self.pixels.iter().map(|&pixel| changed(pixel)).collect();
        Self { size: self.size, pixels, keeps_indices: false, indexed: OnceLock::new() }
    }

    /// The palette, if its entries are all there is to each pixel.
    pub(crate) fn exact_palette(&self) -> Option<&Palette> {
        self.indexed_or_count().ok().filter(|own| !own.alpha_apart).map(|own| &own.palette)
    }

    /// The same pixels with the given indices into a palette of opaque entries.
    pub(super) fn with_alpha_apart(self, indices: Vec<u8>, palette: Palette) -> Self {
        Self {
            indexed: OnceLock::from(Ok(Indexed { indices, palette, alpha_apart: true })),
            ..self
        }
    }

    pub(crate) fn keeps_indices(&self) -> bool {
        self.keeps_indices
    }

    /// The rows of a region that lies within the image.
    pub(crate) fn rows(&self, region: Region) -> impl Iterator<Item = &[Color]> {
        let Region { corner, size } = region;
        (corner.y..corner.y + size.y).map(move |y| {
            let start = y as usize * self.size.x as usize + corner.x as usize;
            &self.pixels[start..start + size.x as usize]
        })
    }

    /// An opaque box within a region, grown from its centre. It is empty if that is not opaque.
    pub(crate) fn opaque_middle(&self, region: Region) -> Region {
        // This bounds the work for large frames, and for many that overlap.
        const MOST_SIDE: u32 = 64;
        let opaque = |[min, max]: [UVec2; 2]| {
            let mut rows = self.rows(Region { corner: min, size: max - min });
            rows.all(|row| row.iter().fold(255, |all, pixel| all & pixel.a) == 255)
        };
        let size = region.size.min(UVec2::splat(MOST_SIDE));
        let start = region.corner + (region.size - size) / 2;
        let (end, middle) = (start + size, start + size / 2);
        if opaque([start, end]) {
            return Region { corner: start, size };
        }
        let ([mut min, mut max], mut before) = ([middle, middle + 1], UVec2::ZERO);
        if !opaque([min, max]) {
            return Region { corner: middle, size: UVec2::ZERO };
        }
        while std::mem::replace(&mut before, max - min) != max - min {
            for (step, across) in [(UVec2::X, UVec2::Y), (UVec2::Y, UVec2::X)] {
                if (min - start).dot(step) > 0 && opaque([min - step, min * step + max * across]) {
                    min -= step;
                }
                if (end - max).dot(step) > 0 && opaque([max * step + min * across, max + step]) {
                    max += step;
                }
            }
        }
        Region { corner: min, size: max - min }
    }

    /// The palette, or else how many colours there are.
    pub(crate) fn palette_or_count(&self) -> Result<&Palette, usize> {
        Ok(&self.indexed_or_count()?.palette)
    }

    fn indexed(&self) -> Result<&Indexed> {
        self.indexed_or_count().map_err(|count| Error::TooManyColors { count })
    }

    fn indexed_or_count(&self) -> Result<&Indexed, usize> {
        self.indexed.get_or_init(|| indexing::index(&self.pixels)).as_ref().map_err(|&count| count)
    }
}

/// The pixel at `(x, y)`. It panics outside the image.
impl Index<(u32, u32)> for Image {
    type Output = Color;

    fn index(&self, (x, y): (u32, u32)) -> &Color {
        assert!(x < self.size.x && y < self.size.y, "({x}, {y}) is outside {self:?}");
        &self.pixels[y as usize * self.size.x as usize + x as usize]
    }
}

/// Converts a picture that the `image` crate decoded, for formats that palbatch does not read.
///
/// ```
/// let decoded = image::RgbaImage::from_pixel(2, 1, image::Rgba([255, 0, 0, 255]));
/// assert_eq!(palbatch::Image::from(decoded).pixels(), [palbatch::Color::RED; 2]);
/// ```
#[cfg(feature = "image")]
impl From<image::RgbaImage> for Image {
    fn from(decoded: image::RgbaImage) -> Self {
        Self::from_fn(decoded.width(), decoded.height(), |x, y| decoded[(x, y)].0.into())
    }
}

/// Images are equal when their pixels are.
impl PartialEq for Image {
    fn eq(&self, other: &Self) -> bool {
        self.size == other.size && self.pixels == other.pixels
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Image({}×{})", self.size.x, self.size.y)
    }
}
