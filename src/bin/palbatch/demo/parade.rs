//! The crowd: one batch of walking characters.

use std::ops::Range;

use palbatch::{Frame, Graphics, Pivot, Result, SpriteBatch, Vec2};

use super::cast::Cast;
use crate::crowd::{Method, Wardrobe};

const STEPS_PER_SECOND: f32 = 7.0;
/// About how tall a character is shown, in pixels.
const FIGURE_HEIGHT: f32 = 72.0;

/// The movement of one sprite. The layers of a character each have a copy.
#[derive(Clone)]
struct Walker {
    /// From 0 to 1, across and down the field.
    place: Vec2,
    /// In pixels a second.
    speed: f32,
    step: f32,
    walk: u32,
    costume: u32,
    part: u8,
}

pub struct Parade {
    pub method: Method,
    pub characters: usize,
    pub wardrobe: Wardrobe,
    batch: SpriteBatch,
    walkers: Vec<Walker>,
    walks: Vec<Vec<usize>>,
    /// A character's size on screen.
    figure: Vec2,
}

impl Parade {
    pub fn new(gfx: &mut Graphics, cast: &Cast, method: Method, characters: usize) -> Result<Self> {
        let wardrobe = Wardrobe::new(gfx, method, (&cast.art, cast.parts), &cast.costumes)?;
        let mut batch = SpriteBatch::new();
        let fit = FIGURE_HEIGHT / cast.figure.y as f32;
        batch.scale = Vec2::splat(if fit >= 0.5 { (fit + 0.1).round() } else { fit });
        let figure = cast.figure.as_vec2() * batch.scale;
        let mut parade = Self {
            method,
            characters,
            wardrobe,
            batch,
            walkers: Vec::new(),
            walks: cast.walks.clone(),
            figure,
        };
        parade.populate(characters);
        Ok(parade)
    }

    /// Characters keep their depth, so adding them from the back sorts them for good.
    pub fn populate(&mut self, characters: usize) {
        self.characters = characters;
        self.batch.clear();
        self.walkers.clear();
        let mut random = fastrand::Rng::with_seed(2);
        for i in 0..characters {
            let walk = random.usize(..self.walks.len());
            // The golden ratio spreads neighbours in depth across the field.
            let across = (i as f64 * 0.618_034 + random.f64() * 0.03).fract() as f32;
            let walker = Walker {
                place: Vec2::new(across, (i as f32 + 0.5) / characters as f32),
                speed: (40.0 + 50.0 * random.f32()) * if random.u8(..4) == 0 { -1.0 } else { 1.0 },
                step: random.f32() * self.walks[walk].len() as f32,
                walk: walk as u32,
                costume: i as u32,
                part: 0,
            };
            for (sprite, part) in self.wardrobe.sprites(i).zip(0..) {
                self.batch.add(sprite.pivot(Pivot::BOTTOM).flip_x(walker.speed < 0.0));
                self.walkers.push(Walker { part, ..walker.clone() });
            }
        }
    }

    /// Walks them over ground that slides left at `scroll` pixels a second, with their feet
    /// between the heights `field`.
    pub fn draw(&mut self, frame: &mut Frame, seconds: f32, scroll: f32, field: Range<f32>) {
        let (zoom, wardrobe) = (self.batch.scale, &self.wardrobe);
        let corner = Vec2::new(-self.figure.x, field.start);
        let size = Vec2::new(frame.size().x + 2.0 * self.figure.x, field.end - field.start);
        self.batch.update_with(&mut self.walkers, |sprite, walker| {
            let across = walker.place.x + (walker.speed - scroll) * seconds / size.x;
            walker.place.x = across - across.floor();
            let walk = &self.walks[walker.walk as usize];
            walker.step = (walker.step + STEPS_PER_SECOND * seconds) % walk.len() as f32;
            let sheet = wardrobe.sheet(walker.costume as usize, walker.part.into());
            sprite.frame = sheet.frame(walk[walker.step as usize]);
            sprite.position = (corner + walker.place * size) / zoom;
            sprite.position.y = sprite.position.y.floor();
        });
        frame.draw(&mut self.batch);
    }
}
