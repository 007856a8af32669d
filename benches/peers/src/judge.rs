//! Checks each turn's last frame. A wrong one fails the run only at its end, so that the other
//! figures are not lost.

use std::path::PathBuf;

use palbatch::{Error, Image, Result};

use crate::check::{Tolerance, compare};
use crate::figures::print;
use crate::turn::Report;

pub struct Judge {
    /// Where to save the pictures.
    folder: Option<PathBuf>,
    renderers: Vec<String>,
    faults: Vec<String>,
}

impl Judge {
    pub fn new(folder: Option<PathBuf>) -> Result<Self> {
        if let Some(folder) = &folder {
            std::fs::create_dir_all(folder)?;
        }
        Ok(Self { folder, renderers: Vec::new(), faults: Vec::new() })
    }

    /// Returns whether the picture is right.
    pub fn check(
        &mut self,
        name: &str,
        report: &Report,
        expected: &Image,
        tolerance: Tolerance,
    ) -> Result<bool> {
        if !self.renderers.contains(&report.renderer) {
            self.renderers.push(report.renderer.clone());
        }
        self.save(name, &report.picture)?;
        let Err(error) = compare(&report.picture, expected, tolerance) else { return Ok(true) };
        self.save(&format!("{name}-expected"), expected)?;
        self.faults.push(format!("{name}, frame {}: {error}", report.frames));
        Ok(false)
    }

    /// Names the GPU, and fails if any figure cannot be trusted.
    pub fn finish(mut self) -> Result<()> {
        print(format_args!("\nDrawn on {}.", self.renderers.join(" and ")))?;
        // Windows get their GPU from the X server, and offscreen contexts from EGL.
        if self.renderers.len() > 1 {
            self.faults.push("the entrants did not all draw on the same GPU".into());
        }
        if !self.faults.is_empty() {
            return Err(Error::Invalid(self.faults.join("\n")));
        }
        print("Each entrant's last frame matches an unoptimised drawing of it.")
    }

    fn save(&self, name: &str, picture: &Image) -> Result<()> {
        match &self.folder {
            Some(folder) => picture.save(folder.join(format!("{name}.png"))),
            None => Ok(()),
        }
    }
}
