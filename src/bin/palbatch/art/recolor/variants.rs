//! The colourings that `recolor` writes each file in.

use std::ffi::OsString;
use std::path::Path;

use palbatch::{Color, Error, Image, Palette, Result, Swap, SwapTable};

use crate::art::mismatches;

pub enum Variants {
    /// Some rows of a table, each with its number.
    Swaps { table: SwapTable, rows: Vec<(usize, Swap)> },
    /// One palette, to apply entry for entry.
    Palette { name: OsString, colors: Palette },
}

/// How well the variants suit one file.
pub struct Fit {
    /// False if a swap table has nothing to do with the file.
    pub applies: bool,
    pub warning: Option<String>,
    /// The file's own palette, where the order of its entries decides the result.
    pub entries: Option<Vec<Color>>,
}

impl Variants {
    /// One row of a swap table, counted from 1, or else all of them.
    pub fn load_table(path: &Path, only: Option<usize>) -> Result<Self> {
        let table = SwapTable::load(path)?;
        let mut rows = Vec::from_iter((1..).zip(table.variants()));
        if let Some(wanted) = only {
            let count = rows.len();
            rows.retain(|&(number, _)| number == wanted);
            if rows.is_empty() {
                let cause = format!("there is no variant {wanted}; choose 1 to {count}");
                return Err(Error::Invalid(cause).in_file(path));
            }
        }
        Ok(Self::Swaps { table, rows })
    }

    pub fn load_palette(path: &Path) -> Result<Self> {
        let name = path.file_stem().unwrap_or_default().to_owned();
        Ok(Self::Palette { name, colors: Palette::load(path)? })
    }

    /// What each variant adds to a file's name.
    pub fn labels(&self) -> Vec<OsString> {
        match self {
            Self::Swaps { rows, .. } => {
                rows.iter().map(|(number, _)| number.to_string().into()).collect()
            }
            Self::Palette { name, .. } => vec![name.clone()],
        }
    }

    /// Looks at the image from the file at `path`. It fails if a palette cannot be applied.
    pub fn fit(&self, image: &Image, path: &Path) -> Result<Fit> {
        let Self::Swaps { table, .. } = self else {
            let own = image.palette().map_err(|error| error.in_file(path))?;
            return Ok(Fit { applies: true, warning: None, entries: Some(own.to_vec()) });
        };
        let near_misses = table.near_misses(image).map_err(|error| error.in_file(path))?;
        let colors = image.palette().map_or(image.pixels(), |palette| palette);
        let applies = !near_misses.is_empty() || table.lists_any(colors);
        let warning = if applies {
            let fault = "are just off a colour of the swap table, and stay as they are";
            mismatches::describe(path, fault, &near_misses)
        } else {
            Some(format!(
                "{}: it has no colour of the swap table, and is written as it is",
                path.display()
            ))
        };
        Ok(Fit { applies, warning, entries: None })
    }

    /// The image in the variant at `index` in [`labels`](Self::labels).
    pub fn apply(&self, index: usize, image: &Image) -> Result<Image> {
        match self {
            Self::Swaps { rows, .. } => Ok(image.apply(&rows[index].1)),
            Self::Palette { colors, .. } => image.recolored(&image.palette()?.replace(colors)),
        }
    }
}
