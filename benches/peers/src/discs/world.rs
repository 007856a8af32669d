//! The state that every entrant draws.

use std::fmt::Write;

use palbatch::{Color, Image, Vec2};

use super::races::{Play, Race};
use crate::scene::bounce;

pub const FRAMES: u32 = 4;
pub const BAR: Vec2 = Vec2::new(24.0, 3.0);
pub const LABEL_SIZE: u16 = 12;

#[derive(Clone, Copy)]
pub struct Body {
    pub position: Vec2,
    pub velocity: Vec2,
    pub color: Color,
}

/// How a body looks in one frame.
pub struct Pose {
    pub rotation: f32,
    pub scale: f32,
    pub frame: u32,
}

impl Body {
    pub fn all(race: Race) -> Vec<Self> {
        let body = |((position, velocity), costume): (_, [Color; 3])| Self {
            position,
            velocity,
            color: costume[1],
        };
        race.scene().motion().zip(race.scene().costumes(usize::MAX)).map(body).collect()
    }

    #[inline]
    pub fn step(&mut self) {
        bounce(&mut self.position, &mut self.velocity);
    }

    /// From 0 to 999. It changes in nearly every frame.
    #[inline]
    pub fn health(&self) -> u32 {
        (self.position.x.abs() * 7.0) as u32 % 1000
    }

    pub fn label<'a>(&self, text: &'a mut String) -> &'a str {
        text.clear();
        write!(text, "{}", self.health()).expect("a string takes any text");
        text
    }
}

impl Pose {
    #[inline]
    pub fn at(position: Vec2, play: Play) -> Self {
        if play != Play::Spin {
            return Self { rotation: 0.0, scale: 1.0, frame: 0 };
        }
        let beat = (position.x + position.y + 16.0) as i32 as u32;
        let scale = 0.75 + (beat % 64) as f32 / 128.0;
        Self { rotation: position.x * 0.05, scale, frame: beat / 8 % FRAMES }
    }
}

/// The discs in white, for those who can only tint.
pub fn white_discs(race: Race) -> Image {
    race.scene().discs(FRAMES).map(|texel| Color::WHITE.with_alpha(texel.a))
}
