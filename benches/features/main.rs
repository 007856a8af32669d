//! `cargo bench --bench features [WORD]`: the time and memory of each feature, at a usual size and
//! at ten times that.

#[path = "../../tests/formats/aseprite_file.rs"]
mod aseprite_file;
#[path = "../../tests/counting/mod.rs"]
mod counting;
mod drawing;
mod loading;

use std::time::Instant;

use counting::{HELD, PEAK};
use palbatch::Result;

/// Milliseconds, and the most mebibytes that were held at once.
type Cost = [f64; 2];

/// The best of five runs. `work` returns the milliseconds that are not its own.
fn cost(mut work: impl FnMut() -> Result<f64>) -> Result<Cost> {
    let (before, mut best) = (HELD.get(), f64::MAX);
    PEAK.set(before);
    for _ in 0..5 {
        let start = Instant::now();
        let not_own = work()?;
        best = best.min(start.elapsed().as_secs_f64() * 1000.0 - not_own);
    }
    Ok([best, (PEAK.get() - before) as f64 / f64::from(1 << 20)])
}

fn row(name: &str, usual: u32, measure: impl Fn(u32) -> Result<Cost>) -> Result<()> {
    let mut words = std::env::args().skip(1).filter(|word| !word.starts_with('-')).peekable();
    if words.peek().is_none() || words.any(|word| name.contains(&word)) {
        let ([ms, mib], [more_ms, more_mib]) = (measure(usual)?, measure(10 * usual)?);
        let growth = more_ms / ms;
        println!("{name:34}{usual:8}{ms:9.3}{more_ms:9.2}{growth:7.1}×{mib:8.2}{more_mib:8.2}");
    }
    Ok(())
}

fn main() -> Result<()> {
    println!("{:34}   usual       ms   at 10×  growth     MiB  at 10×", "");
    drawing::start_up()?;
    loading::run()?;
    drawing::run()
}
