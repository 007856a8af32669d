//! `palbatch colors`, `frames` and `mask`, which each read one file.

use std::io::IsTerminal;
use std::path::PathBuf;

use clap::Args;
use palbatch::{Art, Color, Error, Palette, Result};

use super::Source;
use crate::figures::print;
use crate::output::{self, refuse_overwriting};

#[derive(Args)]
pub struct Colors {
    /// A palette or any art
    file: PathBuf,
    /// Save them as .gpl, .hex or .png instead
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Colors {
    pub fn run(self) -> Result<()> {
        let (palette, inputs) = self.palette()?;
        if let Some(output) = &self.output {
            refuse_overwriting(output, inputs)?;
            return palette.save(output);
        }
        let swatches = std::io::stdout().is_terminal() && std::env::var_os("NO_COLOR").is_none();
        palette.iter().try_for_each(|color @ &Color { r, g, b, a }| match swatches && a != 0 {
            true => print(format_args!("{color} \x1b[48;2;{r};{g};{b}m      \x1b[0m")),
            false => print(color),
        })
    }

    /// With the files that it came from.
    fn palette(&self) -> Result<(Palette, Vec<PathBuf>)> {
        let not_a_palette = match Palette::load(&self.file) {
            Ok(palette) => return Ok((palette, vec![self.file.clone()])),
            Err(error) => error,
        };
        let art = Art::load(&self.file).map_err(|not_art| {
            let name = self.file.to_string_lossy().to_ascii_lowercase();
            let described =
                [".json", ".xml", ".plist", ".atlas"].iter().any(|end| name.contains(end));
            if described { not_art } else { not_a_palette }
        })?;
        let palette = art.image().palette().map_err(|error| error.in_file(&self.file))?;
        Ok((palette.clone(), art.files().to_vec()))
    }
}

#[derive(Args)]
pub struct Frames {
    #[command(flatten)]
    source: Source,
    /// The folder to write to
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
}

impl Frames {
    pub fn run(self) -> Result<()> {
        let art = self.source.load()?;
        let name = |i| format!("{i:04}.png");
        for i in 0..art.frames().len() {
            refuse_overwriting(&self.output.join(name(i)), art.files())?;
        }
        output::fill_folder(&self.output, |folder| {
            art.frame_images()
                .enumerate()
                .try_for_each(|(i, image)| image.save(folder.join(name(i))))
        })
    }
}

#[derive(Args)]
pub struct Mask {
    /// A PNG, an Aseprite file or a sheet description
    file: PathBuf,
    /// The lightest colour of each part, for R, G and B [default: the three main hues]
    #[arg(long, value_name = "A,B,C")]
    colors: Option<String>,
    /// The PNG to write
    #[arg(short, long, value_name = "OUT.png")]
    output: PathBuf,
}

impl Mask {
    pub fn run(self) -> Result<()> {
        let art = Art::load(&self.file)?;
        refuse_overwriting(&self.output, art.files())?;
        let colors = match &self.colors {
            Some(list) => {
                parse_parts(list).map_err(|cause| Error::Invalid(format!("--colors: {cause}")))?
            }
            None => art.image().mask_colors(),
        };
        art.image().to_mask(colors).save(&self.output)?;
        let [r, g, b] = colors;
        print(format_args!("{r},{g},{b}"))
    }
}

/// With fewer than three, the last channels stay empty.
fn parse_parts(list: &str) -> Result<[Color; 3]> {
    match list.split(',').map(str::parse).collect::<Result<Vec<Color>>>()?[..] {
        [a] => Ok([a, a, a]),
        [a, b] => Ok([a, b, b]),
        [a, b, c] => Ok([a, b, c]),
        _ => Err(Error::Invalid("a mask has room for three colours".into())),
    }
}
