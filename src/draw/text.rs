use std::sync::{Arc, LazyLock};

use glam::Vec2;

use super::{Draw, Frame};
use crate::{Color, Error, Pivot, Result, Sprite};

/// A TrueType or OpenType font. Clones share it.
#[derive(Clone, Debug)]
pub struct Font(Arc<fontdue::Font>);

impl Font {
    /// Reads a `.ttf` or `.otf` file's bytes.
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        let face = fontdue::Font::from_bytes(bytes, fontdue::FontSettings::default());
        let face =
            face.map_err(|cause| Error::Invalid(format!("this is not a usable font: {cause}")))?;
        Ok(Self(Arc::new(face)))
    }

    fn built_in() -> &'static Self {
        static HACK: LazyLock<Font> = LazyLock::new(|| {
            Font::decode(epaint_default_fonts::HACK_REGULAR).expect("the built-in font is whole")
        });
        &HACK
    }

    pub(super) fn face(&self) -> &fontdue::Font {
        &self.0
    }
}

/// Lines of text. Each glyph is a sprite, so text shares a draw with the sprites around it.
///
/// ```
/// # use palbatch::*;
/// # fn draw(frame: &mut Frame) {
/// frame.draw(Text::new("Game over").size(32.0).at(160.0, 90.0).pivot(Pivot::CENTER));
/// # }
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Text<'a> {
    text: &'a str,
    font: Option<&'a Font>,
    size: f32,
    position: Vec2,
    pivot: Pivot,
    color: Color,
}

impl<'a> Text<'a> {
    /// The largest size, in pixels. Larger ones are drawn at this.
    pub const MAX_SIZE: f32 = 1024.0;

    /// White, 16 pixels, in the built-in font, with its top left at the origin.
    pub fn new(text: &'a str) -> Self {
        let (position, pivot) = (Vec2::ZERO, Pivot::TOP_LEFT);
        Self { text, font: None, size: 16.0, position, pivot, color: Color::WHITE }
    }

    /// Sets where the pivot is.
    pub fn at(self, x: f32, y: f32) -> Self {
        Self { position: Vec2::new(x, y), ..self }
    }

    /// Sets which point of the text's box is placed.
    pub fn pivot(self, pivot: Pivot) -> Self {
        Self { pivot, ..self }
    }

    /// Sets the font.
    pub fn font(self, font: &'a Font) -> Self {
        Self { font: Some(font), ..self }
    }

    /// Sets the size of an em, in pixels.
    pub fn size(self, size: f32) -> Self {
        Self { size: if size > 0.0 { size.min(Self::MAX_SIZE) } else { 0.0 }, ..self }
    }

    /// Sets the colour.
    pub fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    /// The width and height of its box, in pixels.
    pub fn measure(&self) -> Vec2 {
        self.lay_out(|_, _| {})
    }

    fn chosen_font(&self) -> &'a Font {
        self.font.unwrap_or_else(|| Font::built_in())
    }

    /// Calls `place` with each glyph and its pen position, and returns the size of the box.
    fn lay_out(&self, mut place: impl FnMut(u16, Vec2)) -> Vec2 {
        let (face, size) = (self.chosen_font().face(), self.size);
        let line_metrics = face.horizontal_line_metrics(size);
        let (ascent, height) = line_metrics.map_or((size, size), |m| (m.ascent, m.new_line_size));
        let mut extent = Vec2::ZERO;
        for line in self.text.lines() {
            let (mut x, mut previous) = (0.0, None);
            for glyph in line.chars().map(|c| face.lookup_glyph_index(c)) {
                let left = previous.replace(glyph);
                x += left
                    .and_then(|left| face.horizontal_kern_indexed(left, glyph, size))
                    .unwrap_or(0.0);
                place(glyph, Vec2::new(x, extent.y + ascent).round());
                x += face.metrics_indexed(glyph, size).advance_width;
            }
            extent = Vec2::new(extent.x.max(x.ceil()), extent.y + height.round());
        }
        extent
    }
}

impl Draw for Text<'_> {
    fn draw(self, frame: &mut Frame) {
        let mut origin = self.position;
        if self.pivot != Pivot::TOP_LEFT {
            origin -= self.pivot.within_size(self.measure()).floor();
        }
        self.lay_out(|index, pen| {
            let glyph = frame.glyph(self.chosen_font(), index, self.size);
            if let Some(id) = glyph.frame {
                let Vec2 { x, y } = origin + pen + glyph.offset;
                frame.draw(Sprite::new(id).at(x, y).pivot(Pivot::TOP_LEFT).tint(self.color));
            }
        });
    }
}
