//! Times several ways of drawing side by side.

use std::fmt::Display;
use std::time::{Duration, Instant};

use indicatif::ProgressBar;
use palbatch::{Error, FrameStats, Headless, Image, Result};

use super::check::{Tolerance, compare};
use super::scene::SCREEN;
use crate::figures::median;

/// Frames in a row before waiting for the GPU. A game overlaps one frame's CPU work with the
/// last one's GPU work, and so does a burst.
const BURST: u32 = 10;
/// A long burst that is bound by the CPU lets the GPU's clock drop, and the next lane would pay.
const LONGEST_WARM_UP: Duration = Duration::from_millis(500);

/// What a frame asked of the GPU.
#[derive(Clone, Copy, Default)]
pub struct Work {
    pub draws: u32,
    pub uploaded_bytes: u64,
    pub culled_sprites: u64,
    /// Where only part of a frame's CPU time is of interest, that part.
    pub cpu_ms: Option<f64>,
}

impl From<FrameStats> for Work {
    fn from(FrameStats { draws, uploaded_bytes, culled_sprites, .. }: FrameStats) -> Self {
        Self { draws, uploaded_bytes, culled_sprites, cpu_ms: None }
    }
}

pub trait Contender {
    /// Moves everything and draws it, without waiting for the GPU.
    fn frame(&mut self, headless: &mut Headless) -> Work;
}

/// In milliseconds a frame.
#[derive(Clone, Copy, Default)]
pub struct Timing {
    pub frame_ms: f64,
    /// Until the frame is handed over to an idle GPU.
    pub cpu_ms: f64,
    /// That of the last frame, which is the one that is checked.
    pub work: Work,
}

/// A contender on a GL context of its own, so that it shares no atlas or buffer with another.
pub struct Lane {
    headless: Headless,
    contender: Box<dyn Contender>,
    frames: u32,
}

impl Lane {
    /// Its first frame also compiles shaders and sizes buffers, before any clock runs.
    pub fn new<C: Contender + 'static>(
        make: impl FnOnce(&mut Headless) -> Result<C>,
    ) -> Result<Self> {
        let mut headless = Headless::new(SCREEN.x as u32, SCREEN.y as u32)?;
        let contender = Box::new(make(&mut headless)?);
        headless.draw(|_| {});
        let mut lane = Self { headless, contender, frames: 0 };
        lane.frame();
        Ok(lane)
    }

    /// Compares the last frame with what is `expected` after as many frames as it has drawn.
    pub fn check(
        &mut self,
        name: impl Display,
        tolerance: Tolerance,
        expected: impl FnOnce(u32) -> Result<Image>,
    ) -> Result<()> {
        let picture = self.headless.screenshot()?;
        compare(&picture, &expected(self.frames)?, tolerance)
            .map_err(|error| Error::Invalid(format!("{name}, frame {}: {error}", self.frames)))
    }

    pub fn renderer(&mut self) -> String {
        self.headless.graphics().device().renderer.clone()
    }

    fn frame(&mut self) -> Work {
        self.frames += 1;
        self.contender.frame(&mut self.headless)
    }

    fn burst(&mut self, frames: u32, warm_up: Duration) -> Timing {
        let start = Instant::now();
        while start.elapsed() < warm_up {
            self.frame();
            self.headless.wait_for_gpu();
        }
        self.headless.wait_for_gpu();
        let start = Instant::now();
        let elapsed_ms = || start.elapsed().as_secs_f64() * 1000.0;
        let mut work = self.frame();
        let cpu_ms = work.cpu_ms.unwrap_or(elapsed_ms());
        for _ in 1..frames {
            work = self.frame();
        }
        self.headless.wait_for_gpu();
        Timing { frame_ms: elapsed_ms() / f64::from(frames), cpu_ms, work }
    }
}

/// Takes the lanes in turn, a burst at a time, so that they meet the same conditions.
pub fn race(lanes: &mut [Lane], frames: u32, progress: &ProgressBar) -> Vec<Timing> {
    progress.inc_length(lanes.len() as u64 * u64::from(frames.div_ceil(BURST)));
    let mut bursts: Vec<Vec<Timing>> = lanes.iter().map(|_| Vec::new()).collect();
    let mut warm_up = LONGEST_WARM_UP / 2;
    for done in (0..frames).step_by(BURST as usize) {
        for (lane, bursts) in lanes.iter_mut().zip(&mut bursts) {
            let timing = lane.burst(BURST.min(frames - done), warm_up);
            let half_the_burst = timing.frame_ms / 1000.0 * f64::from(BURST) / 2.0;
            warm_up = Duration::from_secs_f64(half_the_burst).min(LONGEST_WARM_UP);
            bursts.push(timing);
            progress.inc(1);
        }
    }
    let medians = |bursts: Vec<Timing>| Timing {
        frame_ms: median(bursts.iter().map(|burst| burst.frame_ms)),
        cpu_ms: median(bursts.iter().map(|burst| burst.cpu_ms)),
        work: bursts.last().map(|burst| burst.work).unwrap_or_default(),
    };
    bursts.into_iter().map(medians).collect()
}
