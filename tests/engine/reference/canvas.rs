//! The expected pixels, each with how far a GPU may differ from it.

use glam::{DAffine2, DVec2, DVec3, DVec4, UVec2, Vec4Swizzles};
use palbatch::{Blend, Color, Image};

use super::shading::{blend, shade, to_color, unit};
use super::{Figure, State};
use crate::support::gap;

/// A pixel of a figure that is not snapped may show either texel this near their boundary.
const DOUBT_IN_TEXELS: f64 = 0.03;
/// A few roundings of an f32, which add to that doubt far from the world's origin.
const RELATIVE_ERROR: f64 = 4.0 * f32::EPSILON as f64;
const TIE: f64 = 1e-9;

/// What a snapped figure shows in a pixel whose centre is exactly between two texels.
#[derive(Clone, Copy, PartialEq)]
pub enum Ties {
    LaterTexel,
    Unchecked,
}

#[derive(Clone, Copy)]
struct Pixel {
    color: DVec3,
    /// How many levels the GPU's rounding may have added up to.
    slack: f64,
    /// It lies on a texel's edge, where either neighbour is right.
    doubtful: bool,
}

impl Pixel {
    fn paint(&mut self, color: DVec4, mode: Blend, doubtful: bool) {
        if color.w == 1.0 && mode == Blend::Normal {
            let whole = (color * 255.0 - (color * 255.0).round()).abs().max_element() < 1e-6;
            *self = Self { color: color.xyz(), slack: if whole { 0.0 } else { 1.0 }, doubtful };
        } else if color.w > 0.0 {
            let showing_through = if mode == Blend::Normal { 1.0 - color.w } else { 1.0 };
            self.color = blend(mode, color, self.color);
            self.slack = self.slack * showing_through + 2.0;
        }
    }
}

pub struct Canvas {
    pub size: UVec2,
    ties: Ties,
    pixels: Vec<Pixel>,
}

/// The pixels from `min` up to but not including `max`.
fn pixels_in([min, max]: [UVec2; 2]) -> impl Iterator<Item = UVec2> {
    (min.y..max.y).flat_map(move |y| (min.x..max.x).map(move |x| UVec2::new(x, y)))
}

impl Canvas {
    pub fn new(size: UVec2, ties: Ties) -> Self {
        let black = Pixel { color: DVec3::ZERO, slack: 0.0, doubtful: false };
        Self { size, ties, pixels: vec![black; size.element_product() as usize] }
    }

    pub fn clear(&mut self, color: Color, state: &State) {
        for at in pixels_in(state.clipped([UVec2::ZERO, self.size])) {
            self.pixel(at).paint(unit(color), Blend::Normal, false);
        }
    }

    pub fn draw(&mut self, figure: &Figure, view: DAffine2, state: &State, time: f64) {
        let (size, to_screen) = (figure.size(), figure.placement(view));
        if to_screen.matrix2.determinant() == 0.0 {
            return;
        }
        let to_texel = to_screen.inverse();
        let (nudge, doubt) = if figure.snaps(view) {
            (TIE, if self.ties == Ties::Unchecked { 2.0 * TIE } else { 0.0 })
        } else {
            let error = RELATIVE_ERROR * view.translation.length();
            let texels_a_pixel = to_texel.x_axis.length() + to_texel.y_axis.length();
            (0.0, DOUBT_IN_TEXELS + error * texels_a_pixel)
        };
        for at in pixels_in(state.clipped(self.reach(size, to_screen))) {
            let texel = to_texel.transform_point2(at.as_dvec2() + 0.5) + nudge;
            let near = texel.min_element() > -doubt && texel.cmplt(size + doubt).all();
            let doubtful = near && (texel - texel.round()).abs().min_element() < doubt;
            let pixel = self.pixel(at);
            pixel.doubtful |= doubtful;
            if texel.min_element() >= 0.0 && texel.cmplt(size).all() {
                let color = shade(figure, texel.as_uvec2(), state.effect.then_some(time));
                pixel.paint(color, state.blend, doubtful);
            }
        }
    }

    /// The share of the pixels that [`compare`](Self::compare) checks.
    pub fn sure_share(&self) -> f64 {
        let sure = self.pixels.iter().filter(|pixel| !pixel.doubtful).count();
        sure as f64 / self.pixels.len() as f64
    }

    /// The error describes the first wrong pixel.
    pub fn compare(&self, found: &Image) -> Result<(), String> {
        for (at, pixel) in pixels_in([UVec2::ZERO, self.size]).zip(&self.pixels) {
            let (found, expected) = (found[(at.x, at.y)], to_color(pixel.color));
            let slack = pixel.slack.ceil();
            if !pixel.doubtful && f64::from(gap(found, expected)) > slack {
                return Err(format!("at {at}: found {found}, expected {expected} within {slack}"));
            }
        }
        Ok(())
    }

    /// A box of pixels that holds a figure, with one to spare on each side.
    fn reach(&self, size: DVec2, to_screen: DAffine2) -> [UVec2; 2] {
        let center = to_screen.transform_point2(size / 2.0);
        let half = to_screen.matrix2.abs() * size / 2.0 + 2.0;
        [center - half, center + half].map(|corner| corner.as_uvec2().min(self.size))
    }

    fn pixel(&mut self, at: UVec2) -> &mut Pixel {
        &mut self.pixels[(at.y * self.size.x + at.x) as usize]
    }
}
