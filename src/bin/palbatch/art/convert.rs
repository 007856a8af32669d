//! The commands that read files and write others.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use clap::{ArgGroup, Args};
use palbatch::{Art, Color, Error, Image, Mismatch, Palette, Result, SwapTable};

use super::Source;
use crate::figures::print;
use crate::output::{self, refuse_overwriting};

/// More would bury the summary.
const MISMATCHES_LISTED: usize = 10;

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
pub struct Derive {
    /// The art whose colours make the top row
    original: PathBuf,
    /// The same drawing in other colours, a row each
    #[arg(required = true)]
    variants: Vec<PathBuf>,
    /// The swap table to write
    #[arg(short, long, value_name = "SWAP.png")]
    output: PathBuf,
}

impl Derive {
    pub fn run(self) -> Result<()> {
        let original = load_swappable(&self.original, &self.output)?;
        let mut variants = Vec::new();
        for path in &self.variants {
            let art = load_swappable(path, &self.output)?;
            let (size, wanted) = (art.image().size(), original.image().size());
            if size != wanted {
                let (name, [w, h, x, y]) =
                    (self.original.display(), [size.x, size.y, wanted.x, wanted.y]);
                return Err(
                    Error::Invalid(format!("it is {w}×{h}, but {name} is {x}×{y}")).in_file(path)
                );
            }
            variants.push(art);
        }
        let images: Vec<_> = variants.iter().map(Art::image).collect();
        let derived = SwapTable::derive(original.image(), &images);
        let (table, reports) = derived.map_err(|error| error.in_file(&self.original))?;
        table.save(&self.output)?;
        for (path, mismatches) in self.variants.iter().zip(reports) {
            report(path, "differ from what the swap gives", &mismatches);
        }
        Ok(())
    }
}

#[derive(Args)]
#[command(group(ArgGroup::new("colors").required(true).args(["swap", "palette"])))]
pub struct Recolor {
    /// A PNG, an Aseprite file or a sheet description
    file: PathBuf,
    /// A swap table
    #[arg(long, value_name = "SWAP.png")]
    swap: Option<PathBuf>,
    /// Which row under the swap table's top one, from 1
    #[arg(long, value_name = "N", default_value_t = 1, conflicts_with = "palette")]
    variant: usize,
    /// A palette to replace the art's own, entry for entry
    #[arg(long, value_name = "FILE")]
    palette: Option<PathBuf>,
    /// The PNG to write
    #[arg(short, long, value_name = "OUT.png")]
    output: PathBuf,
}

impl Recolor {
    pub fn run(self) -> Result<()> {
        refuse_overwriting(&self.output, self.swap.iter().chain(&self.palette))?;
        let art = load_swappable(&self.file, &self.output)?;
        let own = art.image().palette()?;
        let palette = match (&self.swap, &self.palette) {
            (Some(path), _) => self
                .swapped(art.image(), &SwapTable::load(path)?)
                .map_err(|error| error.in_file(path))?,
            (None, Some(path)) => own.replace(&Palette::load(path)?),
            (None, None) => own.clone(),
        };
        art.image().recolored(&palette)?.save(&self.output)
    }

    fn swapped(&self, image: &Image, table: &SwapTable) -> Result<Palette> {
        let (own, count) = (image.palette()?, table.variants().len());
        let swap = self.variant.checked_sub(1).and_then(|i| table.variants().nth(i));
        let no_variant =
            || Error::Invalid(format!("there is no variant {}; choose 1 to {count}", self.variant));
        let swap = swap.ok_or_else(no_variant)?;
        let near_misses = table.near_misses(image)?;
        if near_misses.is_empty() && !table.lists_any(own) {
            return Err(Error::Invalid(format!(
                "its top row has none of the colours of {}",
                self.file.display()
            )));
        }
        report(
            &self.file,
            "are just off a colour of the swap table, and stay as they are",
            &near_misses,
        );
        Ok(own.apply(&swap))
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

fn load_swappable(path: &Path, output: &Path) -> Result<Art> {
    let art = Art::load(path)?;
    refuse_overwriting(output, art.files())?;
    art.image().palette().map_err(|error| error.in_file(path))?;
    Ok(art)
}

fn report(path: &Path, fault: &str, mismatches: &[Mismatch]) {
    let pixels: usize = mismatches.iter().map(|mismatch| mismatch.pixels).sum();
    if pixels > 0 {
        eprintln!("{}: {pixels} pixels {fault}", path.display());
        mismatches.iter().take(MISMATCHES_LISTED).for_each(|mismatch| eprintln!("  {mismatch}"));
    }
    if mismatches.len() > MISMATCHES_LISTED {
        eprintln!("  and {} smaller groups", mismatches.len() - MISMATCHES_LISTED);
    }
}
