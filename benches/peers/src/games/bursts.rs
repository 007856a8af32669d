//! Times any entrant's offscreen frames in the same way.

use std::time::{Duration, Instant};

use palbatch::Image;

use crate::figures::median;
use crate::turn::Report;

/// Long enough for the GPU's clock to rise, and for an entrant to settle on its way of drawing.
const WARM_UP: Duration = Duration::from_millis(200);
const BURSTS: usize = 5;
/// A game overlaps one frame's CPU work with the last one's GPU work, and so does a burst. It has
/// at least this many frames, and lasts at least this long, so that the wait at its end is a small
/// part of it.
const LEAST_FRAMES: u32 = 10;
const LEAST_MS: f64 = 80.0;

pub trait Player {
    /// Moves everything and sets the GPU going on the frame, without waiting for it.
    fn frame(&mut self);
    fn wait_for_gpu(&mut self);
    fn screenshot(&mut self) -> Image;
    fn renderer(&mut self) -> String;
}

struct Burst {
    frame_ms: f64,
    /// The time to hand over its first frame, which finds the GPU idle.
    cpu_ms: f64,
}

pub fn time(player: &mut impl Player) -> Report {
    let mut frames = 0;
    let mut burst = |length: u32| {
        let start = Instant::now();
        let elapsed_ms = || start.elapsed().as_secs_f64() * 1000.0;
        player.frame();
        let cpu_ms = elapsed_ms();
        (1..length).for_each(|_| player.frame());
        player.wait_for_gpu();
        frames += length;
        Burst { frame_ms: elapsed_ms() / f64::from(length), cpu_ms }
    };
    // The first frame compiles shaders.
    burst(1);
    let since = Instant::now();
    let mut rough = burst(3);
    while since.elapsed() < WARM_UP {
        rough = burst(3);
    }
    let length = ((LEAST_MS / rough.frame_ms) as u32).max(LEAST_FRAMES);
    let bursts = [length; BURSTS].map(&mut burst);
    Report {
        frame_ms: median(bursts.iter().map(|burst| burst.frame_ms)),
        cpu_ms: median(bursts.iter().map(|burst| burst.cpu_ms)),
        frames,
        renderer: player.renderer(),
        picture: player.screenshot(),
    }
}
