//! `palbatch bench shader-math`.

use std::time::Instant;

use clap::Args;
use palbatch::{Effect, Headless, Result, Sprite};

use super::results::{Output, Results, Row};
use super::timing::Timing;
use crate::figures::median;

const FUNCTIONS: [(&str, &str); 18] = [
    ("none", "x"),
    ("sin", "sin(x)"),
    ("cos", "cos(x)"),
    ("tan", "tan(x)"),
    ("asin", "asin(x)"),
    ("acos", "acos(x)"),
    ("atan", "atan(x)"),
    ("exp", "exp(x)"),
    ("exp2", "exp2(x)"),
    ("pow", "pow(x, at.uv.y + 1.0)"),
    ("log", "log(x)"),
    ("log2", "log2(x)"),
    ("log10", "log2(x) * 0.30103"),
    ("fast_sin", "fast_sin(x)"),
    ("fast_cos", "fast_cos(x)"),
    ("fast_sin_any", "fast_sin_any(x)"),
    ("fast_tan", "fast_tan(x)"),
    ("pade_tan", "pade_tan(x)"),
];
const SIDE: u32 = 512;
/// A sample should take about this long, so that waiting for the GPU is a small part of it.
const SAMPLE_MS: f64 = 10.0;

#[derive(Args)]
pub struct Options {
    /// The numbers of calls a pixel to time
    #[arg(long, value_name = "N,...", value_delimiter = ',', default_value = "0,1,2,4,6,8,10")]
    #[arg(value_parser = clap::value_parser!(u32).range(0..=100))]
    calls: Vec<u32>,
    #[command(flatten)]
    output: Output,
}

/// Each call's argument comes from the pixel and the last result, so none can be folded or hoisted.
/// The step between them keeps it within every function's domain.
fn source(call: &str, calls: u32) -> String {
    let chain = format!("x = clamp(at.uv.x + 0.1 * ({call}), 0.05, 0.95);").repeat(calls as usize);
    format!(
        "#include <math>\nvec4 effect(vec4 color, Fragment at) {{ float x = at.uv.y; {chain} return vec4(x, x, x, 0.5); }}"
    )
}

/// Milliseconds for one layer over the whole picture.
fn sample(headless: &mut Headless, effect: &Effect, layers: u32) -> Timing {
    let (start, cover) = (Instant::now(), Sprite::rect(0.0, 0.0, SIDE as f32, SIDE as f32));
    let stats = headless.draw(|frame| {
        frame.with_material(effect, |frame| (0..layers).for_each(|_| frame.draw(cover)))
    });
    headless.wait_for_gpu();
    let frame_ms = start.elapsed().as_secs_f64() * 1000.0 / f64::from(layers);
    Timing { frame_ms, cpu_ms: f64::from(stats.cpu_ms) / f64::from(layers), work: stats.into() }
}

pub fn run(options: &Options) -> Result<()> {
    let method = "An effect calls one function so many times in a chain, over 512×512 pixels. frame_ms is the \
                  time for one such layer, up to the GPU's finishing; the median of 7. none is the chain alone.";
    let mut results = Results::new("Shader maths".into(), method, "calls");
    let mut headless = Headless::new(SIDE, SIDE)?;
    results.progress.set_length((options.calls.len() * FUNCTIONS.len()) as u64);
    for &calls in &options.calls {
        for (name, call) in FUNCTIONS {
            let effect = headless.frame().effect(&source(call, calls))?;
            // The first draw compiles it.
            let [_, rough] = [0; 2].map(|_| sample(&mut headless, &effect, 2));
            let layers = ((SAMPLE_MS / rough.frame_ms) as u32).clamp(1, 1000);
            let samples = [0; 7].map(|_| sample(&mut headless, &effect, layers));
            let frame_ms = median(samples.iter().map(|sample| sample.frame_ms));
            results.rows.push(
                Row::new(name, calls, Timing { frame_ms, ..samples[6] }).with("gpu_ms", frame_ms),
            );
            results.progress.inc(1);
        }
    }
    results.renderer.clone_from(&headless.graphics().device().renderer);
    results.publish(&options.output)
}
