//! Scenes shaped like games, drawn offscreen so that the X server's cost stays out.

mod art;
mod bursts;
mod expected;
mod on_palbatch;
mod on_raylib;
mod scenes;
mod sheet;
mod world;

use std::fmt::Write;
use std::path::PathBuf;

use clap::{Args, ValueEnum};
use palbatch::{Art, Grid, Result, UVec2};
use scenes::{SCENES, SCREEN, Scene};

use crate::figures::print;
use crate::judge::Judge;
use crate::turn::{self, Report};

#[derive(Args)]
pub struct Options {
    /// Which scenes; all if none is named
    #[arg(value_parser = SCENES.map(|scene| scene.name))]
    scenes: Vec<String>,
    /// Only these entrants
    #[arg(long, value_delimiter = ',')]
    only: Vec<Entrant>,
    /// Draw this share of each scene's sprites, for a slow GPU
    #[arg(long, value_name = "SHARE", default_value_t = 1.0, value_parser = parse_scale)]
    scale: f64,
    /// Take the walkers from this PNG or Aseprite file
    #[arg(long, value_name = "FILE")]
    sheet: Option<PathBuf>,
    /// Cut that sheet into cells of this size
    #[arg(long, value_name = "WxH", requires = "sheet", value_parser = parse_cell)]
    cell: Option<UVec2>,
    /// Save each entrant's checked frame, and the sheet, in this folder
    #[arg(long, value_name = "FOLDER")]
    pictures: Option<PathBuf>,
    #[arg(long, hide = true, requires = "turn_scene")]
    turn: Option<Entrant>,
    #[arg(long, hide = true)]
    turn_scene: Option<String>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Entrant {
    /// raylib, on the art as it was saved
    Raylib,
    /// raylib, with each frame cut to its visible box
    Trimmed,
    /// palbatch, with a batch node that sorts for itself
    Batch,
    /// palbatch, sprite by sprite, after the same view test and sort as raylib
    Immediate,
}

impl Entrant {
    fn is_peer(self) -> bool {
        matches!(self, Self::Raylib | Self::Trimmed)
    }
}

fn parse_scale(text: &str) -> Result<f64, &'static str> {
    let scale = text.parse().ok().filter(|&scale| scale > 0.0 && scale <= 10.0);
    scale.ok_or("give a number above 0 and up to 10, such as 0.1")
}

fn parse_cell(text: &str) -> Result<UVec2, &'static str> {
    let sides = text.split_once('x');
    let size = sides.and_then(|(x, y)| Some(UVec2::new(x.parse().ok()?, y.parse().ok()?)));
    size.ok_or("give a width and a height, such as 64x64")
}

pub fn run(options: &Options) -> Result<()> {
    let art = sheet::assemble(walkers(options)?)?;
    let scenes = SCENES.map(|scene| scene.scaled(options.scale));
    let own_scene = scenes.iter().find(|scene| options.turn_scene.as_deref() == Some(scene.name));
    if let (Some(entrant), Some(&scene)) = (options.turn, own_scene) {
        return take_turn(scene, entrant, &art)?.send();
    }
    let mut judge = Judge::new(options.pictures.clone())?;
    if let Some(folder) = &options.pictures {
        art.image().save(folder.join("sheet.png"))?;
    }
    print(HEADING)?;
    for scene in scenes {
        if options.scenes.is_empty() || options.scenes.iter().any(|name| name == scene.name) {
            print(measure(scene, &art, options, &mut judge)?)?;
        }
    }
    judge.finish()
}

fn walkers(options: &Options) -> Result<Vec<palbatch::Image>> {
    let Some(path) = &options.sheet else { return Ok(art::walkers()) };
    let mut art = Art::load(path)?;
    if let Some(cell) = options.cell {
        art = art.cut(Grid::new(cell.x, cell.y))?;
    }
    Ok(art.frame_images().collect())
}

fn take_turn(scene: Scene, entrant: Entrant, art: &Art) -> Result<Report> {
    match entrant {
        Entrant::Raylib => Ok(on_raylib::run(scene, art)),
        Entrant::Trimmed => Ok(on_raylib::run(scene, &sheet::trimmed(art)?)),
        Entrant::Batch => on_palbatch::run_batch(scene, art),
        Entrant::Immediate => on_palbatch::run_immediate(scene, art),
    }
}

const HEADING: &str = "\
Milliseconds a frame. For palbatch, then its speed over each raylib column, and its CPU time.

scene            count   raylib  trimmed |     batch  raylib trimmed     cpu | immediate  raylib trimmed     cpu";

/// Gives each entrant a turn, and returns the scene's line of the table.
fn measure(scene: Scene, art: &Art, options: &Options, judge: &mut Judge) -> Result<String> {
    let mut reports = [None, None, None, None];
    let mut notes = String::new();
    for (&entrant, slot) in Entrant::value_variants().iter().zip(&mut reports) {
        if !options.only.is_empty() && !options.only.contains(&entrant) {
            continue;
        }
        let report = turn::take(scene.name, entrant, SCREEN)?;
        let name = format!("{}-{}", scene.name, turn::name(entrant));
        let expected = expected::picture(scene, entrant, art, report.frames)?;
        if !judge.check(&name, &report, &expected, expected::tolerance(scene, entrant))? {
            _ = write!(notes, "  {}: wrong picture", turn::name(entrant));
        }
        *slot = Some(report);
    }
    Ok(line(scene, &reports) + &notes)
}

fn line(scene: Scene, [raylib, trimmed, batch, immediate]: &[Option<Report>; 4]) -> String {
    let frame_ms = |own: &Option<Report>| match own {
        Some(own) => format!("{:.3}", own.frame_ms),
        None => String::new(),
    };
    let mut line = format!("{:14}{:8}", scene.name, scene.count);
    _ = write!(line, "{:>9}{:>9}", frame_ms(raylib), frame_ms(trimmed));
    for own in [batch, immediate] {
        _ = write!(line, " |{:>10}", frame_ms(own));
        for peer in [raylib, trimmed] {
            _ = match (own, peer) {
                (Some(own), Some(peer)) => write!(line, "{:7.2}×", peer.frame_ms / own.frame_ms),
                _ => write!(line, "{:8}", ""),
            };
        }
        let cpu_ms = own.as_ref().map(|own| format!("{:.3}", own.cpu_ms));
        _ = write!(line, "{:>8}", cpu_ms.unwrap_or_default());
    }
    line
}
