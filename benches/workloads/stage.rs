//! A renderer with some art, on which each workload runs afresh.

use std::time::Instant;

use fastrand::Rng;
use palbatch::*;

use crate::timing::Cost;

pub const SCREEN: Vec2 = vec2(1280.0, 720.0);

pub struct Stage {
    pub headless: Headless,
    pub sheet: Sheet,
    pub random: Rng,
    size: Vec2,
}

impl Stage {
    /// Its sprites are tiny, so that filling them takes no time.
    pub fn new() -> Result<Self> {
        Self::with(SCREEN, 2)
    }

    pub fn with(size: Vec2, sprite_side: u32) -> Result<Self> {
        let mut headless = Headless::new(size.x as u32, size.y as u32)?;
        let sheet = headless.graphics().sheet(&art(sprite_side)?)?;
        Ok(Self { headless, sheet, random: Rng::with_seed(1), size })
    }

    pub fn sprite(&mut self) -> Sprite {
        let Vec2 { x, y } = vec2(self.random.f32(), self.random.f32()) * self.size;
        let codes = [0; 3].map(|_| Rgb332(self.random.u8(..)));
        self.sheet.sprite(self.random.usize(..4)).at(x, y).palette(codes)
    }

    pub fn crowd(&mut self, count: usize) -> SpriteBatch {
        (0..count).map(|_| self.sprite()).collect()
    }

    /// The milliseconds to edit, draw and hand over one frame, on an idle GPU.
    pub fn frame(&mut self, draw: impl FnOnce(&mut Frame)) -> (f64, FrameStats) {
        self.headless.wait_for_gpu();
        let mut frame = self.headless.frame();
        let start = Instant::now();
        draw(&mut frame);
        let stats = frame.finish();
        // A software renderer draws within the call, which is not the engine's time.
        let in_driver = f64::from(stats.driver_ms);
        (start.elapsed().as_secs_f64() * 1000.0 - in_driver, stats)
    }

    /// The cost of whole frames, each begun on an idle GPU. `draw` is given the frame's number.
    pub fn cost(&mut self, mut draw: impl FnMut(&mut Frame, usize)) -> Cost {
        Cost::measure(|step| {
            self.headless.wait_for_gpu();
            let start = Instant::now();
            let mut frame = self.headless.frame();
            frame.clear(Color::BLACK);
            draw(&mut frame, step);
            let stats = frame.finish();
            (start.elapsed().as_secs_f64() * 1000.0, stats)
        })
    }
}

/// Four opaque frames in three colours.
pub fn art(side: u32) -> Result<Art> {
    let paint = |x, y| [Color::RED, Color::GREEN, Color::BLUE][(x + y) as usize % 3];
    Art::from(Image::from_fn(4 * side, side, paint)).cut(Grid::new(side, side))
}
