//! Times any entrant's frames in the same way, then prints the times and ends the process.

use std::path::PathBuf;
use std::time::Instant;

use palbatch::{Color, Image, Result};

use crate::races::Race;
use crate::scene::SCREEN;
use crate::shared::figures::median;

#[link(name = "GL")]
unsafe extern "C" {
    fn glFinish();
    fn glReadPixels(x: i32, y: i32, w: i32, h: i32, format: u32, kind: u32, out: *mut Color);
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Check,
    WarmUp,
    /// Frames follow each other as in a game, and are shown in the window.
    Frames,
    /// Each frame starts on an idle GPU, and is timed until it is handed over.
    Cpu,
}

pub struct Stopwatch {
    race: Race,
    picture: Option<PathBuf>,
    phase: Phase,
    since: Instant,
    frames: u32,
    frame_ms: f64,
    cpu_ms: Vec<f64>,
}

impl Stopwatch {
    pub fn new(race: Race, picture: Option<PathBuf>) -> Self {
        let (phase, since) = (Phase::Check, Instant::now());
        Self { race, picture, phase, since, frames: 0, frame_ms: 0.0, cpu_ms: Vec::new() }
    }

    /// `draw` must hand all of a frame to GL. The caller then shows it.
    pub fn frame(&mut self, draw: impl FnOnce()) {
        let lasted = |seconds, frames| {
            self.since.elapsed().as_secs_f64() >= seconds && self.frames >= frames
        };
        match self.phase {
            Phase::WarmUp if lasted(0.25, 2) => drop(self.enter(Phase::Frames)),
            Phase::Frames if lasted(0.4, 4) => self.frame_ms = self.enter(Phase::Cpu),
            Phase::Cpu if lasted(0.1, 1) => {
                println!("{} {}", self.frame_ms, median(self.cpu_ms.iter().copied()));
                std::process::exit(0);
            }
            Phase::Cpu => wait_for_gpu(),
            _ => {}
        }
        let start = Instant::now();
        draw();
        self.frames += 1;
        match self.phase {
            Phase::Cpu => self.cpu_ms.push(start.elapsed().as_secs_f64() * 1000.0),
            Phase::Check => {
                self.check().expect("the first frame shows the scene");
                self.enter(Phase::WarmUp);
            }
            _ => {}
        }
    }

    /// Returns the milliseconds a frame in the phase that ends.
    fn enter(&mut self, phase: Phase) -> f64 {
        wait_for_gpu();
        let ms = self.since.elapsed().as_secs_f64() * 1000.0 / f64::from(self.frames);
        (self.phase, self.since, self.frames) = (phase, Instant::now(), 0);
        ms
    }

    fn check(&self) -> Result<()> {
        const RGBA_BYTES: (u32, u32) = (0x1908, 0x1401);
        let (width, height) = SCREEN.as_uvec2().into();
        let mut rows = vec![Color::BLACK; (width * height) as usize];
        let (format, kind) = RGBA_BYTES;
        // SAFETY: a context is current, and `rows` has room for exactly these pixels.
        unsafe { glReadPixels(0, 0, width as i32, height as i32, format, kind, rows.as_mut_ptr()) };
        let upright = |x, y| rows[((height - 1 - y) * width + x) as usize].with_alpha(255);
        let picture = Image::from_fn(width, height, upright);
        self.picture.iter().try_for_each(|path| picture.save(path))?;
        self.race.scene().check_first_frame(&picture)
    }
}

fn wait_for_gpu() {
    // SAFETY: a context is current.
    unsafe { glFinish() }
}
