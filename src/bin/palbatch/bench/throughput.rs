//! `palbatch bench throughput`.

use std::fmt;
use std::str::FromStr;

use clap::{Args, ValueEnum};
use palbatch::{Headless, Result, SpriteBatch, Vec2};

use super::baseline::Baseline;
use super::scene::{PARTS, Scene, bounce};
use super::timing::{Contender, Lane, Timing, Work, race};
use crate::crowd::{MAX_CHARACTERS, Method, Wardrobe};
use crate::figures::{mebibytes, print};

#[derive(Args)]
pub struct Options {
    /// How many sprites
    #[arg(long, value_name = "N", default_value_t = 20_000)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=MAX_CHARACTERS))]
    sprites: u32,
    /// A sprite's side, in pixels
    #[arg(long, value_name = "PX", default_value_t = 16)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=512))]
    size: u32,
    /// Make the sprites translucent, so that every layer is blended
    #[arg(long)]
    soft: bool,
    /// Which to compare
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    #[arg(default_value = "baseline,tint,layers,baked,mask,indexed")]
    methods: Vec<Entrant>,
    /// How many frames to time for each
    #[arg(long, value_name = "N", default_value_t = 30)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    frames: u32,
    /// Print the results as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Entrant {
    Baseline,
    Engine(Method),
}

impl FromStr for Entrant {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        match Method::from_str(name.trim(), true) {
            Ok(method) => Ok(Self::Engine(method)),
            Err(_) if name.trim().eq_ignore_ascii_case("baseline") => Ok(Self::Baseline),
            Err(_) => Err("choose from baseline, tint, layers, baked, mask and indexed"),
        }
    }
}

impl fmt::Display for Entrant {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Baseline => f.pad("baseline"),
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
        // Colours in a vertex cost nothing more for being all different. Textures and rows do.
        let costumes = scene.costumes(match method {
            Method::Baked => 256,
            Method::Indexed => 16_384,
            _ => usize::MAX,
        });
        let wardrobe =
            Wardrobe::new(headless.graphics(), method, (&scene.disc(), PARTS), &costumes)?;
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
        let stats = headless.draw(|frame| frame.draw(batch));
        Work { draws: stats.draws, uploaded_bytes: stats.uploaded_bytes }
    }

    fn positions(&self) -> Vec<Vec2> {
        self.batch.iter().map(|(_, sprite)| sprite.position).collect()
    }
}

pub fn run(options: &Options) -> Result<()> {
    let scene = Scene { sprites: options.sprites as usize, size: options.size, soft: options.soft };
    let lane = |&entrant: &Entrant| match entrant {
        Entrant::Baseline => Lane::new(entrant, |headless| Baseline::new(headless, &scene)),
        Entrant::Engine(method) => {
            Lane::new(entrant, |headless| Engine::new(headless, &scene, method))
        }
    };
    let mut lanes = options.methods.iter().map(lane).collect::<Result<Vec<_>>>()?;
    let timings = race(&mut lanes, options.frames);
    let results: Vec<_> = options.methods.iter().copied().zip(timings).collect();
    let renderer = &lanes.first_mut().map(Lane::renderer).unwrap_or_default();
    if options.json {
        print_json(renderer, &scene, &results)
    } else {
        print_table(renderer, &scene, &results)
    }
}

fn print_json(renderer: &str, scene: &Scene, results: &[(Entrant, Timing)]) -> Result<()> {
    let result = |(entrant, timing): &(Entrant, Timing)| {
        serde_json::json!({
            "method": entrant.to_string(),
            "sprites": scene.sprites,
            "size": scene.size,
            "soft": scene.soft,
            "frame_ms": timing.frame_ms,
            "cpu_ms": timing.cpu_ms,
            "draws": timing.work.draws,
            "uploaded_bytes": timing.work.uploaded_bytes,
        })
    };
    let results: Vec<_> = results.iter().map(result).collect();
    print(serde_json::json!({ "renderer": renderer, "results": results }))
}

fn print_table(renderer: &str, scene: &Scene, results: &[(Entrant, Timing)]) -> Result<()> {
    let edges = if scene.soft { "soft" } else { "hard" };
    print(format_args!("{} {edges} {} px sprites on {renderer}", scene.sprites, scene.size))?;
    print("method     frame ms    cpu ms     draws  MiB sent  vs baseline")?;
    let baseline = results.iter().find(|(entrant, _)| *entrant == Entrant::Baseline);
    for (entrant, Timing { frame_ms, cpu_ms, work }) in results {
        let speed =
            baseline.map_or("-".into(), |(_, base)| format!("{:.2}×", base.frame_ms / frame_ms));
        let (draws, sent) = (work.draws, mebibytes(work.uploaded_bytes));
        print(format_args!(
            "{entrant:9}{frame_ms:10.3}{cpu_ms:10.3}{draws:10}{sent:10.2}{speed:>13}"
        ))?;
    }
    Ok(())
}
