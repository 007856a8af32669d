use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, LazyLock};

use glam::Vec2;

use crate::formats::bmfont::{self, BitmapFont};
use crate::formats::kerning::Kerning;
use crate::formats::{files, truetype};
use crate::{Color, Image, Result};

/// A TrueType, OpenType or BMFont font, for [`Text`](crate::Text). Clones share it.
///
/// ```no_run
/// # use palbatch::*;
/// let crisp = Font::load("assets/silkscreen.ttf")?.pixel(8.0);
/// let score = Text::new("1200").font(&crisp).size(16.0);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Font {
    id: u64,
    face: Arc<Face>,
    /// The size in pixels that a pixel font was designed at.
    native_size: Option<f32>,
}

#[derive(Debug)]
enum Face {
    Outline(Box<fontdue::Font>, Option<Kerning>),
    Bitmap(BitmapFont),
}

impl Font {
    /// Reads a `.ttf` or `.otf` file, or a BMFont text file with its pages.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        files::read(path.as_ref(), |bytes| {
            if !bmfont::matches(bytes) {
                return Self::decode(bytes);
            }
            let page = |name: &str| Image::load(files::beside(path.as_ref(), name));
            bmfont::parse(&files::text(bytes)?, page).map(Self::bitmap)
        })
    }

    /// Reads the bytes of a `.ttf` or `.otf` file.
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        let face = Face::Outline(Box::new(truetype::decode(bytes)?), Kerning::of(bytes));
        Ok(Self::new(None, Arc::new(face)))
    }

    /// A built-in pixel font with the ASCII characters, for small pictures.
    pub fn tiny() -> &'static Self {
        static TINY: LazyLock<Font> = LazyLock::new(|| {
            let page = |_: &str| Image::decode(include_bytes!("../../assets/pixel.png"));
            let font = bmfont::parse(include_str!("../../assets/pixel.fnt"), page);
            Font::bitmap(font.expect("the built-in font is whole"))
        });
        &TINY
    }

    /// This font as a pixel font that was designed at `native_size` pixels. It is drawn with hard
    /// edges, at whole multiples of that size. A BMFont is a pixel font already.
    #[must_use = "this returns a new font, which must be kept and given to `Text::font`"]
    pub fn pixel(self, native_size: f32) -> Self {
        let native_size = if native_size >= 1.0 { native_size.min(256.0) } else { 1.0 };
        Self::new(Some(native_size), self.face)
    }

    /// The size in pixels that a pixel font was designed at, or `None` for a font that scales
    /// smoothly.
    pub fn native_size(&self) -> Option<f32> {
        self.native_size
    }

    fn bitmap(font: BitmapFont) -> Self {
        Self::new(Some(font.size), Arc::new(Face::Bitmap(font)))
    }

    fn new(native_size: Option<f32>, face: Arc<Face>) -> Self {
        static IDS: AtomicU64 = AtomicU64::new(0);
        Self { id: IDS.fetch_add(1, Relaxed), face, native_size }
    }

    pub(super) fn built_in() -> &'static Self {
        static HACK: LazyLock<Font> = LazyLock::new(|| {
            Font::decode(epaint_default_fonts::HACK_REGULAR).expect("the built-in font is whole")
        });
        &HACK
    }

    pub(super) fn id(&self) -> u64 {
        self.id
    }

    /// The size to rasterise at, and how much to enlarge that.
    pub(super) fn size_and_scale(&self, wanted: Option<f32>) -> (f32, f32) {
        match self.native_size {
            Some(native) => (native, (wanted.unwrap_or(native) / native).round().max(1.0)),
            None => (wanted.unwrap_or(16.0), 1.0),
        }
    }

    pub(super) fn line_height(&self, size: f32) -> f32 {
        match &*self.face {
            Face::Outline(face, _) => {
                face.horizontal_line_metrics(size).map_or(size, |line| line.new_line_size).round()
            }
            Face::Bitmap(face) => face.line_height,
        }
    }

    pub(super) fn glyph_index(&self, character: char) -> u32 {
        match &*self.face {
            Face::Outline(face, _) => face.lookup_glyph_index(character).into(),
            Face::Bitmap(face) if face.glyphs.contains_key(&character.into()) => character.into(),
            Face::Bitmap(_) => '?'.into(),
        }
    }

    /// How far the pen moves before a glyph, for kerning, and after it.
    pub(super) fn spacing(&self, previous: Option<u32>, glyph: u32, size: f32) -> [f32; 2] {
        let (kerning, advance) = match &*self.face {
            Face::Outline(face, kerning) => (
                previous.and_then(|left| match kerning {
                    Some(kerning) => Some(kerning.between([left as u16, glyph as u16])? * size),
                    None => face.horizontal_kern_indexed(left as u16, glyph as u16, size),
                }),
                face.metrics_indexed(glyph as u16, size).advance_width,
            ),
            Face::Bitmap(face) => (
                previous.and_then(|left| face.kerning.get(&(left, glyph)).copied()),
                face.glyphs.get(&glyph).map_or(0.0, |glyph| glyph.advance),
            ),
        };
        [kerning.unwrap_or(0.0), advance]
            .map(|step| if self.native_size.is_some() { step.round() } else { step })
    }

    /// A glyph's picture, and where its top left is from the pen at the top of the line.
    pub(super) fn rasterize(&self, glyph: u32, size: f32) -> (Image, Vec2) {
        let nothing = (Image::from_fn(0, 0, |_, _| Color::WHITE), Vec2::ZERO);
        match &*self.face {
            Face::Outline(face, _) => {
                let metrics = face.metrics_indexed(glyph as u16, size);
                // fontdue writes past its buffer for a glyph that rounds to no area.
                if [metrics.width, metrics.height].iter().any(|side| !(1..=4096).contains(side)) {
                    return nothing;
                }
                let (width, height) = (metrics.width as u32, metrics.height as u32);
                let coverage = face.rasterize_indexed(glyph as u16, size).1;
                let harden =
                    |alpha: u8| if self.native_size.is_some() { alpha / 128 * 255 } else { alpha };
                let ink =
                    |x, y| Color::WHITE.with_alpha(harden(coverage[(y * width + x) as usize]));
                let ascent =
                    face.horizontal_line_metrics(size).map_or(size, |line| line.ascent).round();
                let offset =
                    Vec2::new(metrics.xmin as f32, ascent - (metrics.ymin + height as i32) as f32);
                (Image::from_fn(width, height, ink), offset)
            }
            Face::Bitmap(face) => face.glyphs.get(&glyph).map_or(nothing, |glyph| {
                let (page, corner) = (&face.pages[&glyph.page], glyph.region.corner);
                let ink = |x, y| page[(corner.x + x, corner.y + y)];
                (Image::from_fn(glyph.region.size.x, glyph.region.size.y, ink), glyph.offset)
            }),
        }
    }
}
