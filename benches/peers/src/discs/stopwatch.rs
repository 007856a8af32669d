//! Times any entrant's frames in a window, then sends its report and ends the process.

use std::time::Instant;

use palbatch::Image;

use crate::figures::median;
use crate::gl;
use crate::scene::SCREEN;
use crate::turn::Report;

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    /// The first frame compiles shaders, which must not use up the time for warming up.
    First,
    WarmUp,
    /// Frames follow each other as in a game, and are shown in the window.
    Frames,
    /// Each frame starts on an idle GPU, and is timed until it is handed over.
    Cpu,
}

pub struct Stopwatch {
    phase: Phase,
    since: Instant,
    frames_in_phase: u32,
    frames: u32,
    frame_ms: f64,
    cpu_ms: Vec<f64>,
}

impl Stopwatch {
    pub fn new() -> Self {
        Self {
            phase: Phase::First,
            since: Instant::now(),
            frames_in_phase: 0,
            frames: 0,
            frame_ms: 0.0,
            cpu_ms: Vec::new(),
        }
    }

    /// `draw` must hand all of a frame to GL. The caller then shows it.
    pub fn frame(&mut self, draw: impl FnOnce()) {
        self.time(draw);
        if self.is_done() {
            self.finish(gl::screenshot(SCREEN.as_uvec2()));
        }
    }

    /// The first half of [`frame`](Self::frame), for an entrant that takes its own screenshot.
    pub fn time(&mut self, draw: impl FnOnce()) {
        match self.phase {
            Phase::First if self.frames > 0 => _ = self.enter(Phase::WarmUp),
            Phase::WarmUp if self.lasted(0.25, 2) => _ = self.enter(Phase::Frames),
            Phase::Frames if self.lasted(0.4, 4) => self.frame_ms = self.enter(Phase::Cpu),
            Phase::Cpu => gl::wait_for_gpu(),
            _ => {}
        }
        let start = Instant::now();
        draw();
        if self.phase == Phase::Cpu {
            self.cpu_ms.push(start.elapsed().as_secs_f64() * 1000.0);
        }
        self.frames_in_phase += 1;
        self.frames += 1;
    }

    /// Whether the frame just drawn is the last.
    pub fn is_done(&self) -> bool {
        self.phase == Phase::Cpu && self.lasted(0.1, 1)
    }

    pub fn finish(&self, picture: Image) -> ! {
        let report = Report {
            frame_ms: self.frame_ms,
            cpu_ms: median(self.cpu_ms.iter().copied()),
            frames: self.frames,
            renderer: gl::renderer(),
            picture,
        };
        report.send().expect("the parent process is reading");
        std::process::exit(0)
    }

    fn lasted(&self, seconds: f64, frames: u32) -> bool {
        self.since.elapsed().as_secs_f64() >= seconds && self.frames_in_phase >= frames
    }

    /// Returns the milliseconds a frame in the phase that ends.
    fn enter(&mut self, phase: Phase) -> f64 {
        gl::wait_for_gpu();
        let ms = self.since.elapsed().as_secs_f64() * 1000.0 / f64::from(self.frames_in_phase);
        self.phase = phase;
        self.since = Instant::now();
        self.frames_in_phase = 0;
        ms
    }
}
