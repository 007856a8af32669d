//! Times palbatch beside raylib and macroquad. `scripts/bench-peers` runs this.

// The command's own scene and baseline, of which this needs only a part.
#[allow(dead_code)]
#[path = "../../../src/bin/palbatch"]
mod shared {
    #[path = "bench/baseline.rs"]
    pub mod baseline;
    pub mod crowd;
    pub mod figures;
    #[path = "bench/scene.rs"]
    pub mod scene;
}

mod on_macroquad;
mod on_miniquad;
mod on_palbatch;
mod on_raylib;
mod races;
mod stopwatch;
mod world;

use std::path::PathBuf;
use std::process::Command;

use clap::Parser;
use palbatch::{Error, Result};
use races::{Entrant, RACES, Race};
use shared::figures::{median, print};
use shared::{crowd, scene};
use stopwatch::Stopwatch;

/// Times palbatch beside raylib and macroquad, each in a window of 1280×720.
#[derive(Parser)]
struct Options {
    /// Which scenes; all if none is named
    #[arg(value_parser = RACES.map(|race| race.name))]
    scenes: Vec<String>,
    /// Only these entrants
    #[arg(long, value_delimiter = ',')]
    only: Vec<Entrant>,
    /// The most sprites in any scene, for a slow GPU
    #[arg(long, value_name = "N", default_value_t = 1_000_000)]
    most: usize,
    /// How often the entrants take turns
    #[arg(long, value_name = "N", default_value_t = 3)]
    rounds: usize,
    /// Save each entrant's first frame in this folder
    #[arg(long, value_name = "FOLDER")]
    pictures: Option<PathBuf>,
    /// A process can open one window, so each turn is a process of its own.
    #[arg(long, hide = true)]
    turn: Option<Entrant>,
}

fn main() -> Result<()> {
    let options = Options::parse();
    let chosen = |race: &&Race| {
        options.scenes.is_empty() || options.scenes.iter().any(|name| name == race.name)
    };
    for race in RACES.iter().filter(chosen) {
        let race = Race { sprites: race.sprites.min(options.most), ..*race };
        match options.turn {
            Some(entrant) => take_turn(race, entrant, &options)?,
            None => compare(race, &options)?,
        }
    }
    Ok(())
}

fn take_turn(race: Race, entrant: Entrant, options: &Options) -> Result<()> {
    let name = format!("{}-{entrant}.png", race.name);
    let stopwatch = Stopwatch::new(race, options.pictures.as_ref().map(|folder| folder.join(name)));
    match entrant {
        Entrant::Raylib | Entrant::Rlgl => on_raylib::run(race, entrant, stopwatch),
        Entrant::Macroquad => on_macroquad::run(race, stopwatch),
        Entrant::Baseline | Entrant::Floor => on_miniquad::run(race, entrant, stopwatch),
        _ => on_palbatch::run(race, entrant, stopwatch)?,
    }
    Ok(())
}

/// The frame's and the CPU's milliseconds, from a new process.
fn time(race: Race, entrant: Entrant, options: &Options) -> Result<[f64; 2]> {
    let mut command = Command::new(std::env::current_exe()?);
    command.args([race.name, &format!("--most={}", options.most), &format!("--turn={entrant}")]);
    if let Some(folder) = &options.pictures {
        command.arg("--pictures").arg(folder);
    }
    let output = command.output()?;
    let printed = String::from_utf8_lossy(&output.stdout);
    let times = Vec::from_iter(printed.split_whitespace().map_while(|word| word.parse().ok()));
    times.try_into().map_err(|_| {
        Error::Invalid(format!("{entrant} failed: {}", String::from_utf8_lossy(&output.stderr)))
    })
}

fn compare(race: Race, options: &Options) -> Result<()> {
    let chosen = |entrant: &&Entrant| options.only.is_empty() || options.only.contains(entrant);
    let mut turns = Vec::from_iter(race.entrants.iter().filter(chosen).map(|&own| (own, vec![])));
    for _ in 0..options.rounds {
        for (entrant, times) in &mut turns {
            times.push(time(race, *entrant, options)?);
        }
    }
    let results = Vec::from_iter(turns.iter().map(|(entrant, times)| {
        (*entrant, [0, 1].map(|which| median(times.iter().map(|pair| pair[which]))))
    }));
    let speed = |rivals: &[Entrant], which: usize, own: [f64; 2]| {
        let times = results.iter().filter(|(entrant, _)| rivals.contains(entrant));
        let best = times.map(|(_, times)| times[which]).reduce(f64::min);
        best.map_or(String::new(), |best| format!("{:.2}×", best / own[which]))
    };
    print(format_args!("\n{}: {} {}", race.name, race.sprites, race.about))?;
    print("             frame ms   vs peers   baseline      floor     cpu ms   vs peers")?;
    for &(entrant, own @ [frame_ms, cpu_ms]) in &results {
        let [peers, baseline, floor] = [Entrant::PEERS, &[Entrant::Baseline], &[Entrant::Floor]]
            .map(|rivals| speed(rivals, 0, own));
        let cpu = speed(Entrant::PEERS, 1, own);
        print(format_args!(
            "{entrant:10}{frame_ms:11.3}{peers:>11}{baseline:>11}{floor:>11}{cpu_ms:11.3}{cpu:>11}"
        ))?;
    }
    Ok(())
}
