//! Real files from other people's tools, against the results in the corpus's `SOURCES.md`.
//!
//! The corpus is not part of the project. These tests show as ignored unless `scripts/test` finds
//! it through `PALBATCH_CORPUS`.

mod aseprite;
mod characters;
mod fonts;
mod maps;
mod palettes;
mod png;
mod sheets;

use std::path::{Path, PathBuf};

use palbatch::{Color, Image};

fn corpus(path: impl AsRef<Path>) -> PathBuf {
    Path::new(&std::env::var_os("PALBATCH_CORPUS").expect("PALBATCH_CORPUS is not set")).join(path)
}

/// The cells of each row of the table under a heading in `SOURCES.md`.
fn table(heading: &str) -> Vec<Vec<String>> {
    let sources = std::fs::read_to_string(corpus("SOURCES.md")).unwrap();
    let section = sources.split("\n## ").find(|section| section.starts_with(heading)).unwrap();
    let cells = |row: &str| row.split('|').skip(1).map(|cell| cell.trim().to_owned()).collect();
    let rows: Vec<_> =
        section.lines().filter(|line| line.starts_with('|')).skip(2).map(cells).collect();
    assert!(rows.len() > 5, "{heading}");
    rows
}

/// Compares alpha and premultiplied colour, so that what is hidden does not count. With no slack,
/// visible pixels must be equal.
#[track_caller]
fn assert_alike(found: &Image, expected: &Image, (alpha_slack, color_slack): (u8, u8), name: &str) {
    assert_eq!(found.size(), expected.size(), "{name}");
    let weighted =
        |c: Color| [c.r, c.g, c.b].map(|level| f32::from(level) * f32::from(c.a) / 255.0);
    for (i, (&a, &b)) in found.pixels().iter().zip(expected.pixels()).enumerate() {
        let gaps = weighted(a).into_iter().zip(weighted(b)).map(|(a, b)| (a - b).abs());
        let rounding = if color_slack == 0 { 0.0 } else { 0.5 };
        let alike = a.a.abs_diff(b.a) <= alpha_slack
            && gaps.fold(0.0, f32::max) <= f32::from(color_slack) + rounding;
        assert!(alike, "{name}: pixel {i} is {a}, not {b}");
    }
}

const EXACT: (u8, u8) = (0, 0);
