use glam::Vec2;

use super::{Draw, Font, Frame};
use crate::{Color, Pivot, Sprite};

/// Where each line goes within a [`Text`]'s box.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Align {
    /// Lines start at the box's left edge.
    #[default]
    Left,
    /// Lines are centred in the box.
    Center,
    /// Lines end at the box's right edge.
    Right,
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
#[must_use = "a `Text` shows only when it is drawn, and its builders return a changed copy"]
#[non_exhaustive]
pub struct Text<'a> {
    /// The characters to draw. A newline starts a new line.
    pub text: &'a str,
    /// The font, or `None` for the built-in one.
    pub font: Option<&'a Font>,
    /// The size of an em in pixels, or `None` for the font's default; see [`size`](Self::size()).
    pub size: Option<f32>,
    /// The width in pixels that lines are broken to fit, or `None` to break only at newlines.
    pub wrap: Option<f32>,
    /// Where each line goes within the text's box.
    pub align: Align,
    /// Where the pivot is, in pixels.
    pub position: Vec2,
    /// The point of the text's box that `position` places.
    pub pivot: Pivot,
    /// The colour that the glyphs are tinted with.
    pub color: Color,
}

impl<'a> Text<'a> {
    /// The largest size, in pixels. Larger ones are drawn at this.
    pub const MAX_SIZE: f32 = 1024.0;

    /// White text in the built-in font, with its top left at the origin.
    pub fn new(text: &'a str) -> Self {
        let (position, pivot) = (Vec2::ZERO, Pivot::TOP_LEFT);
        Self {
            text,
            font: None,
            size: None,
            wrap: None,
            align: Align::Left,
            position,
            pivot,
            color: Color::WHITE,
        }
    }

    /// Sets where the pivot is drawn, in pixels.
    pub fn at(self, x: f32, y: f32) -> Self {
        self.position(Vec2::new(x, y))
    }

    /// Like [`at`](Self::at), from a vector.
    pub fn position(self, position: Vec2) -> Self {
        Self { position, ..self }
    }

    /// Sets the point of the text's box that the position places. The default is the top left.
    pub fn pivot(self, pivot: Pivot) -> Self {
        Self { pivot, ..self }
    }

    /// Sets the font.
    pub fn font(self, font: &'a Font) -> Self {
        Self { font: Some(font), ..self }
    }

    /// Sets the size of an em, in pixels. The default is 16, or a pixel font's own size.
    /// A size below 1 counts as 0, and one above [`MAX_SIZE`](Self::MAX_SIZE) as that.
    pub fn size(self, size: f32) -> Self {
        Self { size: Some(size), ..self }
    }

    /// Sets the colour.
    pub fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    /// Breaks lines at spaces to fit a box `width` pixels wide. A word that is wider than the box
    /// is broken too.
    pub fn wrap(self, width: f32) -> Self {
        Self { wrap: Some(width), ..self }
    }

    /// Sets where each line goes within the text's box.
    pub fn align(self, align: Align) -> Self {
        Self { align, ..self }
    }

    /// The width and height of the text's box, in pixels.
    pub fn measure(&self) -> Vec2 {
        let setter = self.setter();
        let (width, count) = self
            .lines()
            .fold((0f32, 0.0), |(width, count), line| (width.max(setter.width(line)), count + 1.0));
        Vec2::new(self.wrap.unwrap_or(width), count * setter.line_height())
    }

    fn setter(&self) -> Setter<'a> {
        let font = self.font.unwrap_or_else(|| Font::built_in());
        let in_range = |size: f32| if size >= 1.0 { size.min(Self::MAX_SIZE) } else { 0.0 };
        let (size, scale) = font.size_and_scale(self.size.map(in_range));
        Setter { font, size, scale }
    }

    fn lines(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let (setter, wrap) = (self.setter(), self.wrap);
        self.text.lines().flat_map(move |paragraph| {
            let mut rest = Some(paragraph);
            std::iter::from_fn(move || {
                let text = rest.take()?;
                let Some(end) = wrap.and_then(|width| setter.line_break(text, width)) else {
                    return Some(text);
                };
                rest = Some(text[end..].trim_start());
                Some(text[..end].trim_end())
            })
        })
    }
}

/// Lays out lines in one font at one size.
#[derive(Clone, Copy)]
struct Setter<'a> {
    font: &'a Font,
    size: f32,
    scale: f32,
}

/// A laid-out character: its byte index in the line, and its edges in pixels from the line's left.
struct Placed {
    at: usize,
    character: char,
    glyph: u32,
    left: f32,
    right: f32,
}

impl Setter<'_> {
    fn line_height(self) -> f32 {
        self.font.line_height(self.size) * self.scale
    }

    fn place(self, line: &str) -> impl Iterator<Item = Placed> {
        line.char_indices().scan((0.0, None), move |(pen, previous), (at, character)| {
            let glyph = self.font.glyph_index(if character.is_control() { ' ' } else { character });
            let [kerning, advance] = self.font.spacing(previous.replace(glyph), glyph, self.size);
            let left = *pen + kerning * self.scale;
            *pen = left + advance * self.scale;
            Some(Placed { at, character, glyph, left, right: *pen })
        })
    }

    fn width(self, line: &str) -> f32 {
        self.place(line).last().map_or(0.0, |last| last.right.ceil())
    }

    /// The byte index to break `line` at, or `None` if it fits in `width` pixels.
    fn line_break(self, line: &str, width: f32) -> Option<usize> {
        let mut last_space = None;
        for Placed { at, character, right, .. } in self.place(line).skip(1) {
            if character == ' ' {
                last_space = Some(at);
            } else if right > width {
                return Some(last_space.unwrap_or(at));
            }
        }
        None
    }
}

/// Reading the clock would be a good part of the time that a shorter text takes.
const LEAST_BYTES_TO_TIME: usize = 64;

impl Draw for Text<'_> {
    fn draw(self, frame: &mut Frame) {
        if self.text.len() >= LEAST_BYTES_TO_TIME {
            frame.timed(|frame| self.draw_glyphs(frame));
        } else {
            self.draw_glyphs(frame);
        }
    }
}

impl Text<'_> {
    fn draw_glyphs(&self, frame: &mut Frame) {
        let setter = self.setter();
        let extent = match (self.pivot, self.wrap) {
            (Pivot::TOP_LEFT, Some(width)) => Vec2::X * width,
            (Pivot::TOP_LEFT, None) if self.align == Align::Left => Vec2::ZERO,
            _ => self.measure(),
        };
        let mut origin = self.position - self.pivot.within_size(extent).floor();
        for line in self.lines() {
            let indent = match self.align {
                Align::Left => 0.0,
                Align::Center => ((extent.x - setter.width(line)) / 2.0).floor(),
                Align::Right => extent.x - setter.width(line),
            };
            for placed in setter.place(line) {
                let glyph = frame.glyph(setter.font, placed.glyph, setter.size);
                let Some(id) = glyph.frame else { continue };
                let Vec2 { x, y } =
                    origin + Vec2::X * (indent + placed.left.round()) + glyph.offset * setter.scale;
                frame.draw(
                    Sprite::new(id)
                        .at(x, y)
                        .pivot(Pivot::TOP_LEFT)
                        .scale(setter.scale)
                        .tint(self.color),
                );
            }
            origin.y += setter.line_height();
        }
    }
}
