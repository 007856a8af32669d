//! Shapes that are several quads or sprites. Rectangles and lines are one [`Sprite`].

use std::f32::consts::TAU;

use glam::{UVec2, Vec2};

use super::{Draw, Frame, Graphics, Sheet};
use crate::{Art, ArtFrame, Color, Error, Pivot, Quad, Rect, Region, Result, Sprite};

/// A disc or a ring.
///
/// ```
/// # use palbatch::*;
/// # fn draw(frame: &mut Frame) {
/// frame.draw(Circle::new(vec2(160.0, 90.0), 40.0).outline(2.0).color(Color::RED));
/// # }
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use = "a `Circle` shows only when it is drawn, and its builders return a changed copy"]
#[non_exhaustive]
pub struct Circle {
    /// The position of the centre, in pixels.
    pub center: Vec2,
    /// The distance from the centre to the outer edge, in pixels.
    pub radius: f32,
    /// How far the ring reaches in from the outer edge, in pixels. At `radius` or more, the circle
    /// is a filled disc.
    pub width: f32,
    /// The colour at the centre or inner edge, and the colour at the outer edge.
    pub colors: [Color; 2],
}

impl Circle {
    /// A white disc. The centre and the radius are in pixels.
    pub fn new(center: Vec2, radius: f32) -> Self {
        Self { center, radius, width: f32::MAX, colors: [Color::WHITE; 2] }
    }

    /// Makes the circle a ring that reaches `width` pixels in from its edge.
    pub fn outline(self, width: f32) -> Self {
        Self { width, ..self }
    }

    /// Sets the colour.
    pub fn color(self, color: Color) -> Self {
        self.gradient(color, color)
    }

    /// Blends from one colour inside to another at the edge.
    pub fn gradient(self, inside: Color, edge: Color) -> Self {
        Self { colors: [inside, edge], ..self }
    }
}

impl Draw for Circle {
    fn draw(self, frame: &mut Frame) {
        let Self { center, radius, width, colors: [inside, edge] } = self;
        let zoom = frame.scope().view.zoom();
        // Enough to stay within a tenth of a pixel of the true edge.
        let sides = ((7.0 * (radius * zoom).sqrt()) as usize).clamp(8, 512).next_multiple_of(4);
        let spoke = |i| Vec2::from_angle((i % sides) as f32 * TAU / sides as f32);
        let inner = (radius - width).max(0.0);
        for [a, b] in (0..sides).map(|i| [spoke(i), spoke(i + 1)]) {
            let corners = [a * inner, a * radius, b * radius, b * inner].map(|at| center + at);
            frame.draw(Quad::new(corners).colors([inside, edge, edge, inside]));
        }
    }
}

/// A panel whose corners keep their size while its edges and centre stretch.
///
/// ```
/// # use palbatch::*;
/// # fn draw(frame: &mut Frame) -> Result<()> {
/// let panel = frame.nine_slice(&Art::load("panel.png")?, 0, Some(Region::new(4, 4, 8, 8)))?;
/// panel.sprites(10.0, 10.0, 120.0, 40.0).for_each(|sprite| frame.draw(sprite));
/// # Ok(()) }
/// ```
#[derive(Clone, Debug)]
pub struct NineSlice(Sheet);

impl NineSlice {
    /// The nine sprites that fill the rectangle whose top left is `x`, `y`, in pixels. Draw them as
    /// they are, or colour them first. The corners shrink if the rectangle is too small for them.
    pub fn sprites(&self, x: f32, y: f32, width: f32, height: f32) -> impl Iterator<Item = Sprite> {
        let (size, part) = (Vec2::new(width, height), |i: usize| self.0.frames()[i].size.as_vec2());
        let fit = (size / (part(0) + part(8)).max(Vec2::ONE)).min(Vec2::ONE);
        let cuts = [Vec2::ZERO, part(0) * fit, size - part(8) * fit, size];
        let cut = move |column: usize, row: usize| Vec2::new(x + cuts[column].x, y + cuts[row].y);
        (0..9).map(move |i| {
            let (position, end) = (cut(i % 3, i / 3), cut(i % 3 + 1, i / 3 + 1));
            let scale = (end - position) / part(i).max(Vec2::ONE);
            self.0
                .sprite(i)
                .pivot(Pivot::TOP_LEFT)
                .at(position.x, position.y)
                .stretch(scale.x, scale.y)
        })
    }

    /// Like [`sprites`](Self::sprites), for a [`Rect`] or anything that converts to one.
    pub fn sprites_in(&self, area: impl Into<Rect>) -> impl Iterator<Item = Sprite> {
        let area = area.into();
        self.sprites(area.min.x, area.min.y, area.size().x, area.size().y)
    }
}

impl Graphics {
    /// Makes a [`NineSlice`] of one frame. Without a `center`, it takes the one saved with the art.
    pub fn nine_slice(
        &mut self,
        art: &Art,
        frame: usize,
        center: Option<Region>,
    ) -> Result<NineSlice> {
        let image = art
            .frame_image(frame)
            .ok_or_else(|| Error::Invalid(format!("there is no frame {frame}")))?;
        let center =
            center.or(art.frames()[frame].center).filter(|center| center.fits_in(image.size()));
        let center =
            center.ok_or_else(|| Error::invalid("a nine-slice needs a centre within its frame"))?;
        let cuts = [UVec2::ZERO, center.corner, center.corner + center.size, image.size()];
        let cut = |column: usize, row: usize| UVec2::new(cuts[column].x, cuts[row].y);
        let part = |i: usize| {
            let corner = cut(i % 3, i / 3);
            ArtFrame::new(Region { corner, size: cut(i % 3 + 1, i / 3 + 1) - corner })
        };
        Ok(NineSlice(self.sheet(&Art::new(image, (0..9).map(part).collect())?)?))
    }
}
