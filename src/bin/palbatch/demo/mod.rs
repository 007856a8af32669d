//! `palbatch demo`: its options, and running it with or without a window.

mod cast;
mod parade;
mod scene;
mod scenery;

use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;
use std::time::Instant;

use clap::Args;
use palbatch::{App, Error, Frame, FrameStats, Headless, Image, Key, Overlay, Result, Window};

use crate::crowd::{MAX_CHARACTERS, Method};
use crate::figures::{mebibytes, median, print};
use cast::Cast;
use scene::Scene;

const SIZE: (u32, u32) = (1280, 720);
const HEADLESS_FRAMES: u32 = 60;
/// Without a window the clock is fixed, so the same options give the same picture.
const HEADLESS_STEP: f32 = 1.0 / 60.0;
const FALLBACK_PICTURE: &str = "palbatch-demo";

#[derive(Args, Clone)]
pub struct Options {
    /// How to colour the crowd
    #[arg(long, value_enum, ignore_case = true, default_value_t = Method::Mask)]
    method: Method,
    /// How many characters
    #[arg(long, value_name = "N", default_value_t = 200)]
    #[arg(value_parser = clap::value_parser!(u32).range(0..=MAX_CHARACTERS))]
    sprites: u32,
    /// Fill the crowd with your own art
    #[arg(long, value_name = "FILE")]
    sheet: Option<PathBuf>,
    /// The size of the sheet's frames [default: from the gaps between them]
    #[arg(long, value_name = "WxH", requires = "sheet", value_parser = parse_size)]
    cell: Option<(u32, u32)>,
    /// Stop after this many frames [default: never, or 60 with no window]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    frames: Option<u32>,
    /// Draw with no window
    #[arg(long)]
    headless: bool,
    /// Save the last frame
    #[arg(long, value_name = "PNG")]
    screenshot: Option<PathBuf>,
    /// Print the figures as JSON
    #[arg(long)]
    json: bool,
}

pub fn parse_size(text: &str) -> Result<(u32, u32), &'static str> {
    let parse = |(width, height): (&str, &str)| {
        Some((width.trim().parse().ok()?, height.trim().parse().ok()?))
    };
    text.split_once(['x', 'X', '×']).and_then(parse).ok_or("write it like 32x32")
}

/// How a run went.
#[derive(Default)]
struct Outcome {
    renderer: String,
    stats: FrameStats,
    frames: u32,
    /// Of the latest frames only, as a window may stay open for days.
    frame_ms: Vec<f64>,
    shown: Option<(Method, usize, u64)>,
    picture: Option<Image>,
}

impl Outcome {
    fn record(&mut self, scene: &Scene, stats: FrameStats, frame_ms: f64) {
        const KEPT: usize = 1024;
        match self.frame_ms.get_mut(self.frames as usize % KEPT) {
            Some(oldest) => *oldest = frame_ms,
            None => self.frame_ms.push(frame_ms),
        }
        self.frames += 1;
        self.stats = stats;
        self.shown = Some((scene.method(), scene.characters(), scene.art_bytes()));
    }

    fn print(&self, json: bool) -> Result<()> {
        let Some((method, characters, art_bytes)) = self.shown else { return Ok(()) };
        let (FrameStats { draws, sprites, .. }, frame_ms) =
            (self.stats, median(self.frame_ms.iter().copied()));
        if json {
            return print(serde_json::json!({
                "renderer": self.renderer,
                "method": method.to_string(),
                "sprites": characters,
                "quads": sprites,
                "draws": draws,
                "frame_ms": frame_ms,
                "frames": self.frames,
                "art_bytes": art_bytes,
            }));
        }
        print(format_args!(
            "{method}: {characters} characters, {draws} draws, {frame_ms:.2} ms a frame, \
             {:.2} MiB of art, on {}",
            mebibytes(art_bytes),
            self.renderer
        ))
    }
}

pub fn run(mut options: Options) -> Result<()> {
    if let (Some(sheet), Some(screenshot)) = (&options.sheet, &options.screenshot) {
        crate::output::refuse_overwriting(screenshot, [sheet])?;
    }
    let cast = Rc::new(match &options.sheet {
        Some(path) => Cast::load(path, options.cell)?,
        None => Cast::heroes()?,
    });
    let outcome = match (!options.headless).then(|| in_window(&options, &cast)) {
        Some(Err(Error::NoWindow(cause))) => {
            eprintln!("No window ({cause}), so the demo is drawn offscreen.");
            options.screenshot.get_or_insert_with(unused_picture_name);
            offscreen(&options, &cast)?
        }
        Some(outcome) => outcome?,
        None => offscreen(&options, &cast)?,
    };
    if let (Some(path), Some(picture)) = (&options.screenshot, &outcome.picture) {
        picture.save(path)?;
        eprintln!("Saved {}", path.display());
    }
    outcome.print(options.json)
}

/// The user did not ask for this file, so it must not replace one.
fn unused_picture_name() -> PathBuf {
    let numbered = (2u64..).map(|number| format!("{FALLBACK_PICTURE}-{number}.png"));
    let names = [format!("{FALLBACK_PICTURE}.png")].into_iter().chain(numbered);
    names.map(PathBuf::from).find(|path| !path.exists()).unwrap_or_default()
}

fn offscreen(options: &Options, cast: &Rc<Cast>) -> Result<Outcome> {
    let mut headless = Headless::new(SIZE.0, SIZE.1)?;
    let gfx = headless.graphics();
    let mut outcome = Outcome { renderer: gfx.device().renderer.clone(), ..Outcome::default() };
    let mut scene = Scene::new(gfx, cast, options.method, options.sprites as usize)?;
    let (mut overlay, mut seconds) = (Overlay::new(), 0.0);
    for number in 0..options.frames.unwrap_or(HEADLESS_FRAMES) {
        let start = Instant::now();
        let stats = headless.draw(|frame| {
            scene.draw(frame, if number == 0 { 0.0 } else { HEADLESS_STEP });
            overlay.draw(frame, seconds);
        });
        headless.wait_for_gpu();
        seconds = start.elapsed().as_secs_f32();
        outcome.record(&scene, stats, f64::from(seconds) * 1000.0);
    }
    Ok(Outcome { picture: Some(headless.screenshot()?), ..outcome })
}

fn in_window(options: &Options, cast: &Rc<Cast>) -> Result<Outcome> {
    let shared = Rc::new(RefCell::new(Outcome::default()));
    let (outcome, options, cast) = (Rc::clone(&shared), options.clone(), Rc::clone(cast));
    let window = Window::new("palbatch").size(SIZE.0, SIZE.1).overlay(true);
    palbatch::run(window, move |gfx| {
        outcome.borrow_mut().renderer.clone_from(&gfx.device().renderer);
        let mut scene = Scene::new(gfx, &cast, options.method, options.sprites as usize)?;
        Ok(move |frame: &mut Frame, app: &mut App| {
            let mut outcome = outcome.borrow_mut();
            app.overlay ^= app.input.keys.pressed(Key::O);
            scene.obey(frame, &app.input.keys);
            scene.draw(frame, app.delta);
            outcome.record(&scene, frame.stats(), f64::from(app.delta) * 1000.0);
            if app.closing()
                || app.input.keys.pressed(Key::Escape)
                || options.frames == Some(outcome.frames)
            {
                outcome.picture = options.screenshot.is_some().then(|| frame.screenshot());
                app.quit();
            }
        })
    })?;
    Ok(shared.take())
}
