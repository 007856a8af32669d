use palbatch::miniquad::conf::{Conf, Platform};
use palbatch::miniquad::{self, EventHandler, RenderingBackend};

use super::races::{Entrant, Race};
use super::stopwatch::Stopwatch;
use crate::scene::SCREEN;
use crate::shared::baseline::Baseline;

pub fn conf(title: &str) -> Conf {
    Conf {
        window_title: title.into(),
        window_width: SCREEN.x as i32,
        window_height: SCREEN.y as i32,
        platform: Platform { swap_interval: Some(0), ..Platform::default() },
        ..Conf::default()
    }
}

pub fn run(race: Race, entrant: Entrant) {
    miniquad::start(conf("miniquad"), move || {
        let mut ctx = miniquad::window::new_rendering_backend();
        let baseline = Baseline::new(&mut *ctx, &race.scene(), entrant == Entrant::Floor);
        let stopwatch = Stopwatch::new();
        Box::new(Stage { baseline: baseline.expect("its shader compiles"), ctx, stopwatch })
    });
}

struct Stage {
    baseline: Baseline,
    ctx: Box<dyn RenderingBackend>,
    stopwatch: Stopwatch,
}

impl EventHandler for Stage {
    fn update(&mut self) {}

    fn draw(&mut self) {
        self.stopwatch.frame(|| _ = self.baseline.draw(&mut *self.ctx, None));
    }
}
