//! The state of a game scene, and the game's own code that moves, tests and sorts it.

use std::f32::consts::TAU;

use palbatch::{Art, Color, Vec2, vec2};

use super::scenes::{Kind, SCREEN, Scene};
use super::sheet::{BALL, FIRST_WALKER, GLOW, SHADOW};

const WORLD_SIDE: f32 = 32_000.0;
/// In pixels a frame. It is whole, so that the camera never needs rounding.
const CAMERA_VELOCITY: Vec2 = vec2(2.0, 1.0);
/// After this many frames the camera starts again, so that it stays within the world.
const CAMERA_PERIOD: u32 = 4096;
const FRAMES_A_STEP: u32 = 6;
const FRAMES_A_TURN: u32 = 200;

/// One colour for each palette. The peer tints with it.
pub fn tints() -> [Color; 256] {
    let mut random = fastrand::Rng::with_seed(1);
    std::array::from_fn(|_| Color::hsv(random.f32() * 360.0, 0.4 + 0.6 * random.f32(), 1.0))
}

/// A walker, a bullet or a ball.
#[derive(Clone, Copy)]
pub struct Actor {
    pub position: Vec2,
    velocity: Vec2,
    /// Sets it apart from the others in its animation or its turning.
    phase: u16,
    palette: u8,
    alpha: u8,
}

/// One sprite to draw.
#[derive(Clone, Copy)]
pub struct Pose {
    pub position: Vec2,
    pub rotation: f32,
    pub frame: usize,
    pub palette: u8,
    pub alpha: u8,
}

/// What is the same for all actors in a frame.
#[derive(Clone, Copy)]
pub struct Stage {
    kind: Kind,
    field: Vec2,
    walker_frames: u32,
    /// How far from its position a sprite can reach.
    reach: Vec2,
    /// How many frames have begun.
    pub tick: u32,
}

impl Stage {
    #[inline]
    pub fn step(&self, actor: &mut Actor) {
        actor.position += actor.velocity;
        let outside = actor.position.cmplt(Vec2::ZERO) | actor.position.cmpgt(self.field);
        actor.velocity = Vec2::select(outside, -actor.velocity, actor.velocity);
    }

    #[inline]
    pub fn pose(&self, actor: &Actor) -> Pose {
        let Actor { position, phase, palette, alpha, .. } = *actor;
        let age = self.tick + u32::from(phase);
        let (frame, rotation) = match self.kind {
            Kind::Bullets => (GLOW, angle(age)),
            Kind::Smooth => (BALL, 0.0),
            _ => (FIRST_WALKER + (age / FRAMES_A_STEP % self.walker_frames) as usize, 0.0),
        };
        Pose { position, rotation, frame, palette, alpha }
    }

    /// Draws an actor's sprites, bottom first.
    #[inline]
    pub fn show(&self, actor: &Actor, mut draw: impl FnMut(Pose)) {
        let pose = self.pose(actor);
        if self.kind == Kind::Shadows {
            draw(Pose { frame: SHADOW, ..pose });
        }
        draw(pose);
    }

    /// The point in the middle of the screen, in a scene that has a camera.
    pub fn camera(&self) -> Option<Vec2> {
        let travel = CAMERA_VELOCITY * (self.tick % CAMERA_PERIOD) as f32;
        (self.kind == Kind::World).then_some(self.field / 2.0 + travel)
    }
}

pub struct World {
    pub stage: Stage,
    pub actors: Vec<Actor>,
    sorted: bool,
    /// An actor's y in the high half and its index in the low half, so that ties never flicker.
    keys: Vec<u64>,
}

impl World {
    pub fn new(scene: Scene, art: &Art) -> Self {
        let large = scene.kind == Kind::World;
        let field = if large { Vec2::splat(WORLD_SIDE) } else { SCREEN.as_vec2() };
        let mut random = fastrand::Rng::with_seed(2);
        let mut actor = || Actor {
            position: vec2(random.f32(), random.f32()) * field,
            velocity: vec2(random.f32(), random.f32()) * 4.0 - 2.0,
            phase: random.u16(..),
            palette: random.u8(..),
            alpha: 255,
        };
        let mut actors = Vec::from_iter((0..scene.count).map(|_| actor()));
        if scene.kind == Kind::Ghost {
            actors[scene.count / 2].alpha = 128;
        }
        if large {
            // Floats are coarse so far out, and many would fall on half a pixel, where either
            // rounding is right. Odd 32nds of a pixel never do.
            for actor in &mut actors {
                actor.position = ((actor.position * 16.0).floor() + 0.5) / 16.0;
                actor.velocity = (actor.velocity * 16.0).round() / 16.0;
            }
        }
        let walkers = &art.frames()[FIRST_WALKER..];
        let reach =
            walkers.iter().map(|frame| frame.size.as_vec2() / 2.0).fold(Vec2::ZERO, Vec2::max);
        let walker_frames = walkers.len() as u32;
        let stage = Stage { kind: scene.kind, field, walker_frames, reach, tick: 0 };
        Self { stage, actors, sorted: scene.is_sorted(), keys: Vec::new() }
    }

    /// Moves everything, and draws what is in view in paint order. Every entrant that draws sprite
    /// by sprite runs this same code, after it has advanced the stage's `tick`.
    #[inline]
    pub fn play(&mut self, mut draw: impl FnMut(Pose)) {
        let stage = self.stage;
        if !self.sorted {
            for actor in &mut self.actors {
                stage.step(actor);
                stage.show(actor, &mut draw);
            }
            return;
        }
        let camera = stage.camera();
        let range = SCREEN.as_vec2() / 2.0 + stage.reach;
        self.keys.clear();
        for (actor, index) in self.actors.iter_mut().zip(0..) {
            stage.step(actor);
            if camera.is_none_or(|center| (actor.position - center).abs().cmple(range).all()) {
                self.keys.push(u64::from(sort_key(actor.position.y)) << 32 | index);
            }
        }
        self.keys.sort_unstable();
        for &key in &self.keys {
            stage.show(&self.actors[key as u32 as usize], &mut draw);
        }
    }
}

/// Never a whole quarter turn, at which palbatch would snap a bullet to pixels and a peer not.
#[inline]
fn angle(age: u32) -> f32 {
    ((age % FRAMES_A_TURN) as f32 + 0.5) * (TAU / FRAMES_A_TURN as f32)
}

/// An integer that sorts as the float does.
#[inline]
fn sort_key(y: f32) -> u32 {
    const SIGN: u32 = 1 << 31;
    if y.is_sign_negative() { !y.to_bits() } else { y.to_bits() | SIGN }
}
