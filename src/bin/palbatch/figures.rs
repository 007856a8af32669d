//! Small helpers for reporting measurements.

use std::io::Write;

pub fn median(samples: impl Iterator<Item = f64>) -> f64 {
    let mut sorted: Vec<_> = samples.collect();
    sorted.sort_by(f64::total_cmp);
    sorted.get(sorted.len() / 2).copied().unwrap_or(0.0)
}

pub fn mebibytes(bytes: u64) -> f64 {
    bytes as f64 / f64::from(1 << 20)
}

/// Like `println!`, but a closed pipe is an error and not a panic.
pub fn print(line: impl std::fmt::Display) -> palbatch::Result<()> {
    Ok(writeln!(std::io::stdout(), "{line}")?)
}
