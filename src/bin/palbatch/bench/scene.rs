//! The benchmark's scene: discs that bounce around the screen, each in its own colours.

use std::f32::consts::{PI, TAU};

use palbatch::{Art, Color, Image, Vec2};

use crate::crowd::Costume;

pub const SCREEN: Vec2 = Vec2::new(1280.0, 720.0);
/// The share of its square that a disc covers.
const COVERAGE: f32 = 0.63;
const SOFT_ALPHA: u8 = 160;
/// The disc's three sectors, which are already a mask.
pub const PARTS: Costume = [Color::RED, Color::GREEN, Color::BLUE];

pub struct Scene {
    pub sprites: usize,
    pub size: u32,
    pub soft: bool,
}

impl Scene {
    pub fn disc(&self) -> Art {
        let radius = self.size as f32 * (COVERAGE / PI).sqrt();
        let alpha = if self.soft { SOFT_ALPHA } else { 255 };
        let paint = |x, y| {
            let from_center = Vec2::new(x as f32, y as f32) + 0.5 - self.size as f32 / 2.0;
            let sector = ((from_center.to_angle() / TAU + 0.5) * 3.0) as usize % 3;
            if from_center.length() <= radius {
                PARTS[sector].with_alpha(alpha)
            } else {
                Color::TRANSPARENT
            }
        };
        Image::from_fn(self.size, self.size, paint).into()
    }

    /// Never black, so that a drawn pixel can be told from the background.
    pub fn costumes(&self, count: usize) -> Vec<Costume> {
        let mut random = fastrand::Rng::with_seed(1);
        let mut color = || Color::hsv(random.f32() * 360.0, random.f32(), 0.5 + 0.5 * random.f32());
        (0..count.min(self.sprites)).map(|_| [color(), color(), color()]).collect()
    }

    /// Each sprite's first position, and its velocity in pixels a frame.
    pub fn motion(&self) -> impl Iterator<Item = (Vec2, Vec2)> + use<> {
        let mut random = fastrand::Rng::with_seed(2);
        let mut unit = move || Vec2::new(random.f32(), random.f32());
        (0..self.sprites).map(move |_| (unit() * SCREEN, unit() * 8.0 - 4.0))
    }
}

#[inline]
pub fn bounce(position: &mut Vec2, velocity: &mut Vec2) {
    *position += *velocity;
    let outside = position.cmplt(Vec2::ZERO) | position.cmpgt(SCREEN);
    *velocity = Vec2::select(outside, -*velocity, *velocity);
}
