//! Times palbatch beside raylib and macroquad. `scripts/bench-peers` runs this.

// The command's own scene, baseline and check, of which this needs only a part.
#[allow(dead_code)]
#[path = "../../../src/bin/palbatch"]
mod shared {
    #[path = "bench/baseline.rs"]
    pub mod baseline;
    #[path = "bench/check.rs"]
    pub mod check;
    pub mod crowd;
    pub mod figures;
    #[path = "bench/scene.rs"]
    pub mod scene;
}

mod discs;
mod games;
mod gl;
mod judge;
mod raylib;
mod turn;

use std::process::ExitCode;

use clap::Parser;
use shared::{check, crowd, figures, scene};

/// Times palbatch beside raylib and macroquad. It needs an X server and EGL.
#[derive(Parser)]
enum Suite {
    /// Scenes shaped like games, offscreen at 1920×1080, beside raylib
    Games(games::Options),
    /// Bouncing discs in a window of 1280×720, beside raylib and macroquad
    Discs(discs::Options),
}

fn main() -> ExitCode {
    let outcome = match Suite::parse() {
        Suite::Games(options) => games::run(&options),
        Suite::Discs(options) => discs::run(&options),
    };
    if let Err(error) = outcome {
        eprintln!("error: {error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
