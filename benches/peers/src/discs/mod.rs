//! Bouncing discs, each entrant in a window of its own.

mod expected;
mod on_macroquad;
mod on_miniquad;
mod on_palbatch;
mod on_raylib;
mod races;
mod stopwatch;
mod world;

use std::path::PathBuf;

use clap::Args;
use palbatch::Result;
use races::{Entrant, RACES, Race};

use crate::figures::{median, print};
use crate::judge::Judge;
use crate::scene::SCREEN;
use crate::turn;

#[derive(Args)]
pub struct Options {
    /// Which scenes; all if none is named
    #[arg(value_parser = RACES.map(|race| race.name))]
    scenes: Vec<String>,
    /// Only these entrants
    #[arg(long, value_delimiter = ',')]
    only: Vec<Entrant>,
    /// The most sprites in any scene, for a slow GPU
    #[arg(long, value_name = "N", default_value_t = 1_000_000)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    most: u32,
    /// How often the entrants take turns
    #[arg(long, value_name = "N", default_value_t = 3)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// Save each entrant's checked frame in this folder
    #[arg(long, value_name = "FOLDER")]
    pictures: Option<PathBuf>,
    #[arg(long, hide = true, requires = "turn_scene")]
    turn: Option<Entrant>,
    #[arg(long, hide = true)]
    turn_scene: Option<String>,
}

/// An entrant's figures in one race.
struct Row {
    entrant: Entrant,
    frame_ms: Vec<f64>,
    cpu_ms: Vec<f64>,
    right: bool,
}

pub fn run(options: &Options) -> Result<()> {
    let races = RACES.map(|race| Race { sprites: race.sprites.min(options.most as usize), ..race });
    let own_race = races.iter().find(|race| options.turn_scene.as_deref() == Some(race.name));
    if let (Some(entrant), Some(&race)) = (options.turn, own_race) {
        return take_turn(race, entrant);
    }
    let mut judge = Judge::new(options.pictures.clone())?;
    for race in races {
        if options.scenes.is_empty() || options.scenes.iter().any(|name| name == race.name) {
            print_table(race, &measure(race, options, &mut judge)?)?;
        }
    }
    judge.finish()
}

fn take_turn(race: Race, entrant: Entrant) -> Result<()> {
    match entrant {
        Entrant::Raylib | Entrant::Rlgl => on_raylib::run(race, entrant),
        Entrant::Macroquad => on_macroquad::run(race),
        Entrant::Baseline | Entrant::Floor => on_miniquad::run(race, entrant),
        _ => on_palbatch::run(race, entrant)?,
    }
    Ok(())
}

fn measure(race: Race, options: &Options, judge: &mut Judge) -> Result<Vec<Row>> {
    let mut rows = Vec::new();
    for &entrant in race.entrants {
        if options.only.is_empty() || options.only.contains(&entrant) {
            rows.push(Row { entrant, frame_ms: Vec::new(), cpu_ms: Vec::new(), right: false });
        }
    }
    for round in 0..options.rounds {
        for row in &mut rows {
            let report = turn::take(race.name, row.entrant, SCREEN.as_uvec2())?;
            row.frame_ms.push(report.frame_ms);
            row.cpu_ms.push(match row.entrant.method() {
                Some(_) => on_palbatch::cpu_ms(race, row.entrant)?,
                None => report.cpu_ms,
            });
            // The rounds are alike, and an unoptimised drawing can take longer than a turn.
            if round == 0 {
                let name = format!("{}-{}", race.name, turn::name(row.entrant));
                let expected = expected::picture(race, row.entrant, report.frames)?;
                let tolerance = expected::tolerance(race, row.entrant);
                row.right = judge.check(&name, &report, &expected, tolerance)?;
            }
        }
    }
    Ok(rows)
}

fn print_table(race: Race, rows: &[Row]) -> Result<()> {
    let frame_ms = |row: &Row| median(row.frame_ms.iter().copied());
    let cpu_ms = |row: &Row| median(row.cpu_ms.iter().copied());
    let speed = |own: &Row, rivals: &[Entrant], ms: fn(&Row) -> f64| {
        let best = rows.iter().filter(|row| rivals.contains(&row.entrant)).map(ms).reduce(f64::min);
        best.map_or(String::new(), |best| format!("{:.2}×", best / ms(own)))
    };
    print(format_args!("\n{}: {} {}", race.name, race.sprites, race.about))?;
    print("             frame ms   vs peers   baseline      floor     cpu ms   vs peers")?;
    for row in rows {
        print(format_args!(
            "{:10}{:11.3}{:>11}{:>11}{:>11}{:11.3}{:>11}{}",
            turn::name(row.entrant),
            frame_ms(row),
            speed(row, Entrant::PEERS, frame_ms),
            speed(row, &[Entrant::Baseline], frame_ms),
            speed(row, &[Entrant::Floor], frame_ms),
            cpu_ms(row),
            speed(row, Entrant::PEERS, cpu_ms),
            if row.right { "" } else { "  wrong picture" },
        ))?;
    }
    Ok(())
}
