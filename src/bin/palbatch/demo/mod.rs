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
use palbatch::{DrawCall, FrameTimes, Overdraw, OverdrawMeter};

use crate::crowd::{MAX_CHARACTERS, Method};
use crate::figures::{mebibytes, print};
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
    /// Measure how many times each pixel is painted, and show it as a heat map
    #[arg(long)]
    overdraw: bool,
    /// Exit with status 1 if the mean overdraw is over this
    #[arg(long, value_name = "PERCENT")]
    overdraw_budget: Option<f64>,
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
    times: FrameTimes,
    calls: Vec<DrawCall>,
    overdraw: Option<Overdraw>,
    meter: Option<Result<OverdrawMeter>>,
    shown: Option<(Method, usize, u64)>,
    picture: Option<Image>,
}

impl Outcome {
    /// Draws one frame, and keeps its figures.
    fn draw(&mut self, frame: &mut Frame, options: &Options, scene: &mut Scene, seconds: f32) {
        frame.time_gpu();
        match options.overdraw.then(|| self.meter.get_or_insert_with(|| OverdrawMeter::new(frame)))
        {
            Some(Ok(meter)) => {
                meter.count(frame, |frame| scene.draw(frame, seconds));
                self.overdraw = Some(meter.read(frame));
                meter.draw_heat_map(frame);
            }
            _ => scene.draw(frame, seconds),
        }
        self.frames += 1;
        self.stats = frame.stats();
        self.calls.clear();
        self.calls.extend_from_slice(frame.draw_calls());
        self.shown = Some((scene.method(), scene.characters(), scene.art_bytes()));
    }

    fn print(&self, json: bool) -> Result<()> {
        let Some((method, characters, art_bytes)) = self.shown else { return Ok(()) };
        let (FrameStats { draws, sprites, .. }, frame_ms) =
            (self.stats, self.times.percentiles().p50);
        if json {
            let mut figures = serde_json::json!({
                "renderer": self.renderer,
                "method": method.to_string(),
                "sprites": characters,
                "quads": sprites,
                "draws": draws,
                "frame_ms": frame_ms,
                "frames": self.frames,
                "art_bytes": art_bytes,
                "report": self.stats,
                "percentiles": self.times.percentiles(),
                "draw_calls": self.calls,
            });
            if let Some(overdraw) = &self.overdraw {
                figures["overdraw_percent"] = overdraw.percent.into();
                figures["overdraw"] = serde_json::json!(overdraw);
            }
            return print(figures);
        }
        if let Some(Overdraw { percent, max, .. }) = &self.overdraw {
            print(format_args!("overdraw: {percent:.1}%, and at most {max} layers"))?;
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
    options.overdraw |= options.overdraw_budget.is_some();
    let cast = Rc::new(match &options.sheet {
        Some(path) => Cast::load(path, options.cell)?,
        None => Cast::heroes()?,
    });
    if let Some(screenshot) = &options.screenshot {
        crate::output::refuse_overwriting(screenshot, cast.art.files())?;
    }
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
    outcome.print(options.json)?;
    outcome.meter.transpose()?;
    let measured = outcome.overdraw.zip(options.overdraw_budget);
    measured.map_or(Ok(()), |(overdraw, budget)| overdraw.check(budget))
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
        headless.draw(|frame| {
            outcome.draw(frame, options, &mut scene, if number == 0 { 0.0 } else { HEADLESS_STEP });
            overlay.draw(frame, seconds);
        });
        headless.wait_for_gpu();
        seconds = start.elapsed().as_secs_f32();
        outcome.times.push(seconds * 1000.0);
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
            outcome.draw(frame, &options, &mut scene, app.delta);
            outcome.times.push(app.delta * 1000.0);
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
