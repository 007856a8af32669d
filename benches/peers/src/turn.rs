//! One entrant's turn at one scene. A process can open only one window, so each turn is a process
//! of its own, which reports on its standard output.

use std::io::Write;
use std::process::{Command, Stdio};

use clap::ValueEnum;
use palbatch::{Color, Error, Image, Result, UVec2};

use crate::gl;

pub struct Report {
    pub frame_ms: f64,
    /// The time to hand one frame to an idle GPU.
    pub cpu_ms: f64,
    /// How many frames it drew, and so how far the scene had moved in the picture.
    pub frames: u32,
    pub renderer: String,
    /// The last frame.
    pub picture: Image,
}

impl Report {
    /// Writes a line of figures, then the picture's bytes.
    pub fn send(&self) -> Result<()> {
        let Self { frame_ms, cpu_ms, frames, renderer, picture } = self;
        let mut out = std::io::stdout().lock();
        writeln!(out, "{frame_ms} {cpu_ms} {frames} {renderer}")?;
        out.write_all(&gl::bytes(picture))?;
        Ok(out.flush()?)
    }

    fn parse(output: &[u8], size: UVec2) -> Option<Self> {
        let line_end = output.iter().position(|&byte| byte == b'\n')?;
        let mut words = str::from_utf8(&output[..line_end]).ok()?.splitn(4, ' ');
        let (pixels, _) = output[line_end + 1..].as_chunks::<4>();
        let pixels = pixels.iter().map(|&pixel| Color::from(pixel)).collect();
        Some(Self {
            frame_ms: words.next()?.parse().ok()?,
            cpu_ms: words.next()?.parse().ok()?,
            frames: words.next()?.parse().ok()?,
            renderer: words.next()?.into(),
            picture: Image::new(size.x, size.y, pixels).ok()?,
        })
    }
}

/// Runs this program again with the same options, for one turn whose picture has `size`.
pub fn take(scene: &str, entrant: impl ValueEnum, size: UVec2) -> Result<Report> {
    let entrant = name(entrant);
    let output = Command::new(std::env::current_exe()?)
        .args(std::env::args_os().skip(1))
        .args([format!("--turn={entrant}"), format!("--turn-scene={scene}")])
        .stderr(Stdio::inherit())
        .output()?;
    Report::parse(&output.stdout, size)
        .ok_or_else(|| Error::Invalid(format!("{entrant} failed at {scene} ({})", output.status)))
}

/// An entrant's name on the command line.
pub fn name(entrant: impl ValueEnum) -> String {
    entrant.to_possible_value().expect("no entrant is hidden").get_name().into()
}
