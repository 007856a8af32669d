//! The benchmark's scene: discs that bounce around the screen, each in its own colours.

use std::f32::consts::{PI, TAU};

use palbatch::{Art, Blend, Color, Graphics, Grid, Image, Result, Vec2};

use super::check::Unoptimised;
use crate::crowd::{Costume, Method, Wardrobe};

pub const SCREEN: Vec2 = Vec2::new(1280.0, 720.0);
/// The share of its square that a disc covers.
const COVERAGE: f32 = 0.63;
const SOFT_ALPHA: u8 = 160;
/// The disc's three sectors, which are already a mask.
const PARTS: Costume = [Color::RED, Color::GREEN, Color::BLUE];

pub struct Scene {
    pub sprites: usize,
    pub size: u32,
    pub soft: bool,
}

impl Scene {
    /// A strip of frames, each turned a little further.
    pub fn discs(&self, frames: u32) -> Image {
        let radius = self.size as f32 * (COVERAGE / PI).sqrt();
        let alpha = if self.soft { SOFT_ALPHA } else { 255 };
        let paint = |x: u32, y| {
            let at = Vec2::new((x % self.size) as f32, y as f32) + 0.5 - self.size as f32 / 2.0;
            let turn = at.to_angle() / TAU + 0.5 + (x / self.size) as f32 / frames as f32;
            if at.length() <= radius {
                PARTS[(turn * 3.0) as usize % 3].with_alpha(alpha)
            } else {
                Color::TRANSPARENT
            }
        };
        Image::from_fn(frames * self.size, self.size, paint)
    }

    /// What `method` needs to dress the discs.
    pub fn wardrobe(&self, gfx: &mut Graphics, method: Method, frames: u32) -> Result<Wardrobe> {
        // Colours in a vertex cost nothing more for being all different. Textures and rows do.
        let costumes = self.costumes(match method {
            Method::Baked => 256,
            Method::Indexed => 16_384,
            _ => usize::MAX,
        });
        let art = Art::from(self.discs(frames)).cut(Grid::new(self.size, self.size))?;
        Wardrobe::new(gfx, method, (&art, PARTS), &costumes)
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

    /// Where each sprite is once it has moved in so many frames.
    pub fn positions_after(&self, frames: u32) -> Vec<Vec2> {
        let mut motion = Vec::from_iter(self.motion());
        for _ in 0..frames {
            motion.iter_mut().for_each(|(position, velocity)| bounce(position, velocity));
        }
        motion.into_iter().map(|(position, _)| position).collect()
    }

    /// What the engine should show after so many frames.
    pub fn expected(&self, method: Method, frames: u32) -> Result<Image> {
        self.paint(method, self.positions_after(frames).into_iter().enumerate().collect())
    }

    /// What the floor should show. It moves only once, and its first sprite is in front.
    pub fn expected_of_floor(&self) -> Result<Image> {
        self.paint(Method::Tint, self.positions_after(1).into_iter().enumerate().rev().collect())
    }

    /// Each of `discs` is a costume's number and a position.
    fn paint(&self, method: Method, discs: Vec<(usize, Vec2)>) -> Result<Image> {
        let mut renderer = Unoptimised::new(SCREEN.as_uvec2())?;
        let wardrobe = self.wardrobe(renderer.graphics(), method, 1)?;
        renderer.paint(&discs, Blend::Normal, |frame, &(costume, at)| {
            wardrobe.sprites(costume).for_each(|sprite| frame.draw(sprite.at(at.x, at.y)));
        })
    }
}

#[inline]
pub fn bounce(position: &mut Vec2, velocity: &mut Vec2) {
    *position += *velocity;
    let outside = position.cmplt(Vec2::ZERO) | position.cmpgt(SCREEN);
    *velocity = Vec2::select(outside, -*velocity, *velocity);
}
