//! The artist's commands. Only `view` and `map` need GL.

mod convert;
mod derive;
mod map;
mod mismatches;
mod recolor;
mod view;

use std::path::PathBuf;

use clap::{Args, Subcommand};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use palbatch::{Art, Grid, Result};

#[derive(Subcommand)]
pub enum Tool {
    /// List a file's colours, one rrggbbaa a line
    Colors(convert::Colors),
    /// Write every frame, untrimmed and upright, as 0000.png, 0001.png, ...
    Frames(convert::Frames),
    /// Work out a swap table from several colourings of the same drawings
    Derive(derive::Derive),
    /// Write art in other colours: one file, or many in every variant
    Recolor(recolor::Recolor),
    /// Write art as three white masks, with its shading kept
    Mask(convert::Mask),
    /// Show an animation in several palettes, reloaded on save, or save it as a GIF
    View(view::View),
    /// Render a Tiled map at 1:1
    Map(map::Render),
}

impl Tool {
    pub fn run(self) -> Result<()> {
        match self {
            Self::Colors(command) => command.run(),
            Self::Frames(command) => command.run(),
            Self::Derive(command) => command.run(),
            Self::Recolor(command) => command.run(),
            Self::Mask(command) => command.run(),
            Self::Map(command) => command.run(),
            Self::View(command) => command.run(),
        }
    }
}

/// Art, perhaps to be cut by a grid.
#[derive(Args, Clone)]
struct Source {
    /// A PNG, an Aseprite file or a sheet description
    file: PathBuf,
    /// Cut the image into cells of this size
    #[arg(long, value_name = "WxH", value_parser = crate::demo::parse_size)]
    cell: Option<(u32, u32)>,
    /// Pixels above and to the left of the first cell
    #[arg(long, value_name = "PX", requires = "cell", default_value_t = 0)]
    margin: u32,
    /// Pixels between cells
    #[arg(long, value_name = "PX", requires = "cell", default_value_t = 0)]
    spacing: u32,
}

impl Source {
    fn load(&self) -> Result<Art> {
        let art = Art::load(&self.file)?;
        let Some((width, height)) = self.cell else { return Ok(art) };
        let grid = Grid::new(width, height).margin(self.margin).spacing(self.spacing);
        art.cut(grid).map_err(|error| error.in_file(&self.file))
    }
}

/// A bar that counts `things`. It shows only on a terminal, and clears itself when dropped.
fn progress_bar(total: usize, things: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} {msg}, {eta} left")
        .expect("the template is valid");
    ProgressBar::new(total as u64)
        .with_style(style)
        .with_message(things)
        .with_finish(ProgressFinish::AndClear)
}
