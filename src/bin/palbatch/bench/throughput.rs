//! `palbatch bench throughput`.

use std::fmt;
use std::str::FromStr;

use clap::{Args, ValueEnum};
use indicatif::ProgressBar;
use palbatch::{Error, Headless, Result, SpriteBatch, Vec2};

use super::baseline::Baseline;
use super::check::Tolerance;
use super::results::{Output, Results, Row};
use super::scene::{Scene, bounce};
use super::timing::{Contender, Lane, Work, race};
use crate::crowd::{MAX_CHARACTERS, Method, Wardrobe};

#[derive(Args)]
pub struct Options {
    /// How many sprites; several counts make a sweep
    #[arg(long, value_name = "N,...", value_delimiter = ',', default_value = "20000")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=MAX_CHARACTERS))]
    sprites: Vec<u32>,
    /// Also find the most sprites that each method holds at 60 FPS
    #[arg(long)]
    find_most: bool,
    /// A sprite's side, in pixels
    #[arg(long, value_name = "PX", default_value_t = 16)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=512))]
    size: u32,
    /// Make the sprites translucent, so that every layer is blended
    #[arg(long)]
    soft: bool,
    /// Which to compare; there is also `floor`, the GPU's time for hard sprites that stand still
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    #[arg(default_value = "baseline,tint,layers,baked,mask,indexed")]
    methods: Vec<Entrant>,
    /// How many frames to time for each
    #[arg(long, value_name = "N", default_value_t = 30)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    frames: u32,
    #[command(flatten)]
    output: Output,
}

#[derive(Clone, Copy, PartialEq)]
enum Entrant {
    Baseline,
    Floor,
    Engine(Method),
}

impl FromStr for Entrant {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        match Method::from_str(name.trim(), true) {
            Ok(method) => Ok(Self::Engine(method)),
            Err(_) if name.trim().eq_ignore_ascii_case("baseline") => Ok(Self::Baseline),
            Err(_) if name.trim().eq_ignore_ascii_case("floor") => Ok(Self::Floor),
            Err(_) => Err("choose from baseline, floor, tint, layers, baked, mask and indexed"),
        }
    }
}

impl fmt::Display for Entrant {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Baseline => f.pad("baseline"),
            Self::Floor => f.pad("floor"),
            Self::Engine(method) => method.fmt(f),
        }
    }
}

/// The scene in a batch node.
struct Engine {
    batch: SpriteBatch,
    velocities: Vec<Vec2>,
    _wardrobe: Wardrobe,
}

impl Engine {
    fn new(headless: &mut Headless, scene: &Scene, method: Method) -> Result<Self> {
        let wardrobe = scene.wardrobe(headless.graphics(), method, 1)?;
        let (mut batch, mut velocities) = (SpriteBatch::new(), Vec::new());
        for (i, (position, velocity)) in scene.motion().enumerate() {
            for sprite in wardrobe.sprites(i) {
                batch.add(sprite.at(position.x, position.y));
                velocities.push(velocity);
            }
        }
        Ok(Self { batch, velocities, _wardrobe: wardrobe })
    }
}

impl Contender for Engine {
    fn frame(&mut self, headless: &mut Headless) -> Work {
        let Self { batch, velocities, .. } = self;
        batch.update_with(velocities, |sprite, velocity| bounce(&mut sprite.position, velocity));
        headless.draw(|frame| frame.draw(batch)).into()
    }
}

impl Contender for Baseline {
    fn frame(&mut self, headless: &mut Headless) -> Work {
        let (ctx, pass) = headless.miniquad();
        let uploaded_bytes = self.draw(ctx, Some(pass)) as u64;
        headless.start_gpu();
        Work { draws: 1, uploaded_bytes, ..Work::default() }
    }
}

const BUDGET_MS: f64 = 1000.0 / 60.0;

impl Options {
    fn scene(&self, sprites: u32) -> Scene {
        Scene { sprites: sprites as usize, size: self.size, soft: self.soft }
    }
}

impl Entrant {
    fn lane(self, scene: &Scene) -> Result<Lane> {
        match self {
            Self::Engine(method) => Lane::new(|headless| Engine::new(headless, scene, method)),
            _ => Lane::new(|headless| {
                Baseline::new(headless.miniquad().0, scene, self == Self::Floor)
            }),
        }
    }

    fn check(self, lane: &mut Lane, scene: &Scene) -> Result<()> {
        match self {
            Self::Engine(method) => {
                lane.check(self, Tolerance::Exact, |frames| scene.expected(method, frames))
            }
            Self::Baseline => {
                lane.check(self, Tolerance::Peer, |frames| scene.expected(Method::Tint, frames))
            }
            Self::Floor => lane.check(self, Tolerance::Peer, |_| scene.expected_of_floor()),
        }
    }
}

/// The greatest count that was seen to fit, once one within 5% above it has been seen not to.
fn most_at_60_fps(options: &Options, entrant: Entrant, progress: &ProgressBar) -> Result<u32> {
    let (mut fits, mut fails, mut count) = (0, MAX_CHARACTERS as u32 + 1, 1000);
    while fails - fits > (fits / 20).max(1) {
        let scene = options.scene(count);
        let mut lanes = [entrant.lane(&scene)?];
        let ms = race(&mut lanes, 10, progress)[0].frame_ms;
        entrant.check(&mut lanes[0], &scene)?;
        *if ms <= BUDGET_MS { &mut fits } else { &mut fails } = count;
        // Time is nearly in step with the count, so aim just past the edge, from either side.
        let aim = f64::from(count)
            * (BUDGET_MS / ms).min(16.0)
            * if ms <= BUDGET_MS { 1.025 } else { 0.975 };
        count = if (fits + 1..fails).contains(&(aim as u32)) {
            aim as u32
        } else {
            fits.midpoint(fails)
        };
    }
    Ok(fits)
}

pub fn run(options: &Options) -> Result<()> {
    if options.soft && options.methods.contains(&Entrant::Floor) {
        return Err(Error::Invalid("`floor` cannot blend, so it cannot draw `--soft`".into()));
    }
    let edges = if options.soft { "soft" } else { "hard" };
    let method = "Discs bounce around 1280×720, each in its own colours. The methods take turns in bursts of \
                  10 frames, each ended by waiting for the GPU. Times are medians, and include the movement. \
                  Each method's last frame is checked against an unoptimised drawing.";
    let mut results =
        Results::new(format!("{edges} {} px sprites", options.size), method, "sprites");
    for &sprites in &options.sprites {
        let scene = options.scene(sprites);
        let lanes = options.methods.iter().map(|entrant| entrant.lane(&scene));
        let mut lanes = lanes.collect::<Result<Vec<_>>>()?;
        let timings = race(&mut lanes, options.frames, &results.progress);
        for ((entrant, lane), timing) in options.methods.iter().zip(&mut lanes).zip(timings) {
            entrant.check(lane, &scene)?;
            let row = Row::new(entrant, sprites, timing);
            results.rows.push(row.with("size", options.size).with("soft", options.soft));
        }
        results.renderer = lanes.first_mut().map(Lane::renderer).unwrap_or_default();
    }
    for &entrant in options.methods.iter().filter(|_| options.find_most) {
        let most = most_at_60_fps(options, entrant, &results.progress)?;
        let rows = results.rows.iter_mut().filter(|row| row.method == entrant.to_string());
        rows.for_each(|row| drop(row.more.insert("most_at_60_fps".into(), most.into())));
        results.notes.push(format!("{entrant} holds {most} sprites at 60 FPS"));
    }
    results.publish(&options.output)
}
