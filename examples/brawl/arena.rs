//! The fight.

use palbatch::*;

use crate::SCREEN;
use crate::assets::{Assets, COSTUMES, ENEMIES};
use crate::light::{Evening, FLAME, MAGIC};

pub const HEARTS: u32 = 5;
const HERO_SPEED: f32 = 85.0;
const REACH: f32 = 30.0;
const SWING_SECONDS: f32 = 0.25;
const HURT_SECONDS: f32 = 0.9;
const SECONDS_TO_NIGHT: f32 = 30.0;
/// From a fighter's feet to its middle.
const CHEST: Vec2 = Vec2::new(0.0, -11.0);

#[derive(Default)]
pub struct Fighter {
    /// Of the feet, now and one step ago.
    position: Vec2,
    before: Vec2,
    knockback: Vec2,
    faces_left: bool,
    stride: f32,
    /// Seconds left of the flash after a hit.
    hurt: f32,
    pub health: u32,
    /// Its place in `COSTUMES` or `ENEMIES`.
    costume: usize,
}

struct Spark {
    position: Vec2,
    velocity: Vec2,
    life: f32,
    color: Color,
}

pub struct Arena {
    pub hero: Fighter,
    enemies: Vec<Fighter>,
    sparks: Vec<Spark>,
    /// Seconds left of the hero's swing.
    swing: f32,
    seconds: f32,
    pub wave: u32,
    pub wave_age: f32,
    pub score: u32,
    random: fastrand::Rng,
}

impl Fighter {
    fn new(position: Vec2, costume: usize, health: u32) -> Self {
        Self { position, before: position, costume, health, ..Self::default() }
    }

    /// Each axis is tried alone, so that it slides along what it meets.
    fn walk(&mut self, velocity: Vec2, seconds: f32, blocked: impl Fn(Vec2) -> bool) {
        self.before = self.position;
        for axis in [Vec2::X, Vec2::Y] {
            let next = self.position + (velocity + self.knockback) * axis * seconds;
            self.position = if blocked(next) { self.position } else { next };
        }
        self.faces_left = if velocity.x == 0.0 { self.faces_left } else { velocity.x < 0.0 };
        self.stride = if velocity == Vec2::ZERO { 0.0 } else { self.stride + 9.0 * seconds };
        self.knockback *= 0.85;
        self.hurt -= seconds;
    }

    fn strike(&mut self, from: Vec2, hurt: f32) {
        self.knockback = (self.position - from).normalize_or(Vec2::X) * 260.0;
        (self.health, self.hurt) = (self.health.saturating_sub(1), hurt);
    }

    fn place(&self, progress: f32) -> Vec2 {
        self.before.lerp(self.position, progress)
    }
}

impl Arena {
    pub fn new(map: &Map, costume: usize) -> Self {
        let start = map.objects().find(|object| object.class == "start");
        Self {
            hero: Fighter::new(start.map_or(Vec2::ZERO, |start| start.position), costume, HEARTS),
            enemies: Vec::new(),
            sparks: Vec::new(),
            swing: 0.0,
            seconds: 0.0,
            wave: 0,
            wave_age: 0.0,
            score: 0,
            random: fastrand::Rng::with_seed(7),
        }
    }

    fn dusk(&self) -> f32 {
        (self.seconds / SECONDS_TO_NIGHT).min(1.0)
    }

    pub fn update(&mut self, app: &mut App, assets: &Assets, attack: bool) {
        let (seconds, map) = (app.delta, &assets.island);
        (self.seconds, self.wave_age, self.swing) =
            (self.seconds + seconds, self.wave_age + seconds, self.swing - seconds);
        if self.enemies.is_empty() {
            self.next_wave(map);
        }
        // The hero is always in the middle, more or less, so a finger steers from there.
        let steering = app
            .input
            .mouse
            .held(MouseButton::Left)
            .then(|| (app.input.pointer - SCREEN / 2.0) / 40.0);
        let direction =
            steering.map_or(app.input.direction(), |towards| towards.clamp_length_max(1.0));
        let solid = |point| map.kinds_at(point).any(|kind| kind.class == "solid");
        self.hero.walk(direction * HERO_SPEED, seconds, solid);
        if attack && self.swing <= 0.0 {
            self.attack(app, assets);
        }
        self.chase(app, assets);
        self.sparks.retain_mut(|spark| {
            spark.position += spark.velocity * seconds;
            spark.velocity.y += 240.0 * seconds;
            spark.life -= seconds;
            spark.life > 0.0
        });
    }

    fn next_wave(&mut self, map: &Map) {
        (self.wave, self.wave_age) = (self.wave + 1, 0.0);
        let gates = map.objects().filter(|object| object.class == "gate").map(|gate| gate.position);
        for gate in gates.collect::<Vec<_>>().into_iter().cycle().take(2 + 2 * self.wave as usize) {
            let kind = self.random.usize(..(self.wave as usize).min(ENEMIES.len()));
            let position = gate + vec2(self.random.f32(), self.random.f32()) * 24.0 - 12.0;
            self.enemies.push(Fighter::new(position, kind, 2 + kind as u32));
            self.burst(position, MAGIC);
        }
    }

    fn attack(&mut self, app: &mut App, assets: &Assets) {
        self.swing = SWING_SECONDS;
        app.audio.play(&assets.swing, 0.7);
        for i in 0..self.enemies.len() {
            let position = self.enemies[i].position;
            if position.distance(self.hero.position) < REACH + 6.0 {
                self.enemies[i].strike(self.hero.position, 0.2);
                self.score += if self.enemies[i].health == 0 { 100 * self.wave } else { 10 };
                self.burst(position, FLAME);
                app.audio.play(&assets.hit, 0.6);
            }
        }
    }

    /// Enemies wade, so nothing keeps them from the hero but each other.
    fn chase(&mut self, app: &mut App, assets: &Assets) {
        self.enemies.retain(|enemy| enemy.health > 0 || enemy.hurt > 0.0);
        let crowd: Vec<_> = self.enemies.iter().map(|enemy| enemy.position).collect();
        for enemy in &mut self.enemies {
            let near =
                crowd.iter().map(|&other| enemy.position - other).filter(|gap| gap.length() < 13.0);
            enemy.knockback += near.map(Vec2::normalize_or_zero).sum::<Vec2>() * 8.0;
            let towards = self.hero.position - enemy.position;
            let speed = if enemy.hurt > 0.0 { 0.0 } else { 42.0 + 7.0 * enemy.costume as f32 };
            enemy.walk(towards.normalize_or_zero() * speed, app.delta, |_| false);
            if towards.length() < 11.0 && speed > 0.0 && self.hero.hurt <= 0.0 {
                self.hero.strike(enemy.position, HURT_SECONDS);
                app.audio.play(&assets.hurt, 0.8);
            }
        }
    }

    fn burst(&mut self, feet: Vec2, color: Color) {
        for _ in 0..12 {
            let velocity =
                Vec2::from_angle(self.random.f32() * 7.0) * (30.0 + 70.0 * self.random.f32());
            self.sparks.push(Spark {
                position: feet + CHEST,
                velocity,
                life: 0.2 + 0.3 * self.random.f32(),
                color,
            });
        }
    }

    /// The island, and with `people` everything on it.
    pub fn draw(&self, frame: &mut Frame, assets: &Assets, progress: f32, people: bool) {
        let hero = self.hero.place(progress);
        let shake = if people && self.hero.hurt > HURT_SECONDS - 0.2 {
            (self.hero.hurt * 90.0).sin() * 2.0
        } else {
            0.0
        };
        let mut camera = Camera::new(hero + CHEST + shake);
        camera.keep_within(assets.island.bounds, frame.size());
        let figures = if people { self.figures(assets, progress) } else { Vec::new() };
        let size = assets.island.bounds[1];
        let evening = Evening::new(size, &assets.torches, self.dusk(), frame.time() as f32);
        frame.with_camera(&camera, |frame| {
            frame.draw_lights(&assets.lighting, |frame| {
                if people {
                    let flare = (self.swing / SWING_SECONDS).max(0.0);
                    frame.draw(evening.fire(hero + CHEST, 62.0 + 12.0 * flare, 0.85));
                }
                evening.draw(frame, &figures);
            });
            frame.with_lighting(&assets.lighting, |frame| {
                frame.draw(&assets.island);
                for &(sprite, flashing) in &figures {
                    frame.draw(sprite.flash(Color::WHITE, f32::from(flashing)));
                }
                if people {
                    self.draw_swing(frame, hero + CHEST);
                    for Spark { position, color, .. } in &self.sparks {
                        frame.draw(Sprite::rect(position.x, position.y, 2.0, 2.0).tint(*color));
                    }
                }
                for at in &evening.fireflies {
                    frame.draw(Sprite::rect(at.x, at.y, 1.0, 1.0).tint(FLAME));
                }
            });
        });
    }

    /// Each fighter's sprite and whether it is flashing, from the back to the front.
    fn figures(&self, assets: &Assets, progress: f32) -> Vec<(Sprite, bool)> {
        let enemies = self
            .enemies
            .iter()
            .map(|enemy| (enemy, ENEMIES[enemy.costume].1, &assets.enemies[enemy.costume]));
        let hero = (&self.hero, COSTUMES[self.hero.costume].1, &assets.heroes[self.hero.costume]);
        let mut all: Vec<_> = enemies.chain([hero]).collect();
        all.sort_by(|a, b| a.0.position.y.total_cmp(&b.0.position.y));
        let figure = |(fighter, row, colors): (&Fighter, usize, &LivePalette)| {
            let sprite =
                assets.people.sprite(4 * row + fighter.stride as usize % 4).palette(colors);
            let sprite = sprite.position(fighter.place(progress)).pivot(Pivot::BOTTOM);
            let flashing = fighter.hurt > 0.0 && (fighter.hurt * 8.0).fract() > 0.3;
            (sprite.flip_x(fighter.faces_left), flashing)
        };
        all.into_iter().map(figure).collect()
    }

    fn draw_swing(&self, frame: &mut Frame, center: Vec2) {
        let left = self.swing / SWING_SECONDS;
        if left > 0.0 {
            let ring = Circle::new(center, REACH * (1.0 - 0.5 * left * left));
            frame.draw(ring.outline(3.0 * left).color(FLAME));
        }
    }
}
