//! What is drawn, and by whom.

use clap::ValueEnum;

use crate::crowd::Method;
use crate::scene::Scene;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Entrant {
    /// `DrawTexturePro`, as raylib comes
    Raylib,
    /// raylib's vertex layer, with a larger batch in three buffers
    Rlgl,
    /// `draw_texture_ex`, with the most that a draw can hold
    Macroquad,
    /// One instanced draw, directly on miniquad
    Baseline,
    /// The baseline front to back, with nothing uploaded
    Floor,
    /// palbatch, with tints in a batch node
    Tint,
    /// palbatch, with three tinted layers in a batch node
    Layers,
    /// palbatch, with masks in a batch node
    Mask,
    /// palbatch, with palettes in a batch node
    Indexed,
    /// palbatch, with masks drawn one by one
    Immediate,
}

impl Entrant {
    /// They only tint, as a palette would break their batches.
    pub const PEERS: &[Self] = &[Raylib, Rlgl, Macroquad];

    /// How palbatch colours the discs, or None for an entrant that is not palbatch.
    pub fn method(self) -> Option<Method> {
        match self {
            Raylib | Rlgl | Macroquad | Baseline | Floor => None,
            Tint => Some(Method::Tint),
            Layers => Some(Method::Layers),
            Indexed => Some(Method::Indexed),
            Mask | Immediate => Some(Method::Mask),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Play {
    Bounce,
    /// Rotation, scale and frame change too.
    Spin,
    /// Painted from the top of the screen down.
    Sort,
    /// Each has a changing bar and number over it.
    Label,
}

#[derive(Clone, Copy)]
pub struct Race {
    pub name: &'static str,
    pub about: &'static str,
    pub sprites: usize,
    pub size: u32,
    pub soft: bool,
    pub play: Play,
    pub entrants: &'static [Entrant],
}

impl Race {
    pub fn scene(&self) -> Scene {
        Scene { sprites: self.sprites, size: self.size, soft: self.soft }
    }
}

use Entrant::*;

const HARD: Race = Race {
    name: "hard",
    about: "hard 16 px sprites",
    sprites: 1_000_000,
    size: 16,
    soft: false,
    play: Play::Bounce,
    entrants: &[Raylib, Rlgl, Macroquad, Baseline, Floor, Mask, Indexed, Immediate],
};

const SOFT: Race = Race {
    name: "soft",
    about: "soft 16 px sprites",
    soft: true,
    entrants: &[Raylib, Rlgl, Macroquad, Baseline, Tint, Layers, Mask, Indexed],
    ..HARD
};

pub const RACES: [Race; 10] = [
    HARD,
    Race { name: "large", about: "hard 32 px sprites", size: 32, ..HARD },
    Race { name: "tiny", about: "hard 2 px sprites", size: 2, ..HARD },
    Race {
        name: "spin",
        about: "hard 16 px sprites that turn, swell and animate",
        play: Play::Spin,
        entrants: &[Raylib, Rlgl, Macroquad, Mask, Indexed, Immediate],
        ..HARD
    },
    SOFT,
    Race { name: "fill", about: "soft 64 px sprites", sprites: 50_000, size: 64, ..SOFT },
    Race { name: "game", sprites: 10_000, ..HARD },
    Race { name: "small", sprites: 1000, ..HARD },
    Race {
        name: "sort",
        about: "hard 16 px sprites, sorted by y",
        sprites: 100_000,
        play: Play::Sort,
        entrants: &[Macroquad, Mask],
        ..HARD
    },
    Race {
        name: "label",
        about: "sprites, each with a bar and a number",
        sprites: 2000,
        play: Play::Label,
        entrants: &[Macroquad, Immediate],
        ..HARD
    },
];
