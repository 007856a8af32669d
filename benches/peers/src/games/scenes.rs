//! The list of game scenes.

use palbatch::{Blend, UVec2};

pub const SCREEN: UVec2 = UVec2::new(1920, 1080);

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// Animated walkers, sorted by y.
    Crowd,
    /// The crowd, with one walker at half opacity.
    Ghost,
    /// The crowd, each walker after its own shadow.
    Shadows,
    /// Sorted walkers on a field so large that one in 450 is in view.
    World,
    /// Turning glows at half scale, added.
    Bullets,
    /// Balls with anti-aliased rims, unsorted.
    Smooth,
}

#[derive(Clone, Copy)]
pub struct Scene {
    pub name: &'static str,
    pub kind: Kind,
    /// How many walkers, bullets or balls. Shadows are not counted.
    pub count: usize,
}

pub const SCENES: [Scene; 8] = [
    Scene { name: "crowd-small", kind: Kind::Crowd, count: 2000 },
    Scene { name: "crowd", kind: Kind::Crowd, count: 50_000 },
    Scene { name: "ghost", kind: Kind::Ghost, count: 50_000 },
    Scene { name: "shadows-small", kind: Kind::Shadows, count: 2000 },
    Scene { name: "shadows", kind: Kind::Shadows, count: 50_000 },
    Scene { name: "world", kind: Kind::World, count: 200_000 },
    Scene { name: "bullets", kind: Kind::Bullets, count: 200_000 },
    Scene { name: "smooth", kind: Kind::Smooth, count: 50_000 },
];

impl Scene {
    pub fn scaled(self, scale: f64) -> Self {
        Self { count: (self.count as f64 * scale).ceil() as usize, ..self }
    }

    pub fn is_sorted(self) -> bool {
        !matches!(self.kind, Kind::Bullets | Kind::Smooth)
    }

    pub fn blend(self) -> Blend {
        if self.kind == Kind::Bullets { Blend::Add } else { Blend::Normal }
    }

    /// The scale of all its sprites.
    pub fn sprite_scale(self) -> f32 {
        if self.kind == Kind::Bullets { 0.5 } else { 1.0 }
    }
}
