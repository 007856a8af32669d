//! `palbatch recolor`.

mod outputs;
mod variants;

use std::ffi::OsString;
use std::path::{Path, PathBuf, is_separator};

use clap::{ArgGroup, Args};
use indicatif::ProgressBar;
use palbatch::{Art, Error, Result};
use rayon::prelude::*;

use self::variants::{Fit, Variants};
use super::progress_bar;
use crate::output::{fill_folder, refuse_overwriting};

#[derive(Args)]
#[command(group(ArgGroup::new("colors").required(true).args(["swap", "palette"])))]
pub struct Recolor {
    /// PNGs, Aseprite files or sheet descriptions
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// A swap table
    #[arg(long, value_name = "SWAP.png")]
    swap: Option<PathBuf>,
    /// Which row under the swap table's top one, from 1 [default: 1 for a PNG, all for a folder]
    #[arg(long, value_name = "N", conflicts_with = "palette")]
    variant: Option<usize>,
    /// A palette to replace the art's own, entry for entry
    #[arg(long, value_name = "FILE")]
    palette: Option<PathBuf>,
    /// The PNG to write, or a folder for every file in every variant
    #[arg(short, long, value_name = "OUT.png|DIR/")]
    output: PathBuf,
}

impl Recolor {
    pub fn run(self) -> Result<()> {
        let is_folder =
            self.output.is_dir() || self.output.to_string_lossy().ends_with(is_separator);
        let is_png = self.output.extension().is_some_and(|end| end.eq_ignore_ascii_case("png"));
        let fits = match &self.files[..] {
            [file] if !is_folder => vec![self.write_one(file)?],
            files if !is_folder && (is_png || self.output.exists()) => {
                let cause =
                    format!("{} files cannot be written to one; name a folder", files.len());
                return Err(Error::Invalid(cause).in_file(&self.output));
            }
            _ => self.write_folder()?,
        };
        self.warn(&fits);
        Ok(())
    }

    fn write_one(&self, file: &Path) -> Result<Fit> {
        let art = Art::load(file)?;
        refuse_overwriting(&self.output, art.files().iter().chain([self.colors_file()]))?;
        let variants = self.variants(self.variant.or(Some(1)))?;
        let fit = variants.fit(art.image(), file)?;
        if !fit.applies {
            return Err(self.unrelated_table());
        }
        variants.apply(0, art.image())?.save(&self.output)?;
        if self.output.extension().is_none() {
            let name = self.output.display();
            eprintln!("{name}: this is one PNG; for a folder of every variant, use -o {name}/");
        }
        Ok(fit)
    }

    fn write_folder(&self) -> Result<Vec<Fit>> {
        let variants = self.variants(self.variant)?;
        let names = outputs::names(&self.files, &variants.labels())?;
        let refuse = |inputs: &[PathBuf]| {
            let inputs = inputs.iter().chain([self.colors_file()]);
            outputs::refuse_inputs(&self.output, names.iter().flatten(), inputs)
        };
        refuse(&self.files)?;

        let progress = progress_bar(names.iter().map(Vec::len).sum(), "files");
        let mut fits = Vec::new();
        fill_folder(&self.output, |staging| {
            let write = |(file, names): (&PathBuf, &Vec<_>)| {
                self.write_variants(file, &variants, names, staging, &progress)
            };
            let written: Vec<_> =
                self.files.par_iter().zip(&names).map(write).collect::<Result<_>>()?;
            let mut inputs = Vec::new();
            for (fit, files) in written {
                fits.push(fit);
                inputs.extend(files);
            }
            if !fits.iter().any(|fit| fit.applies) {
                return Err(self.unrelated_table());
            }
            // Only now is it known which images the sheet descriptions name.
            refuse(&inputs)
        })?;
        Ok(fits)
    }

    /// Writes one file in every variant to `staging`. It also returns the files that it read.
    fn write_variants(
        &self,
        file: &Path,
        variants: &Variants,
        names: &[OsString],
        staging: &Path,
        progress: &ProgressBar,
    ) -> Result<(Fit, Vec<PathBuf>)> {
        let art = Art::load(file)?;
        let fit = variants.fit(art.image(), file)?;
        names.par_iter().enumerate().try_for_each(|(index, name)| {
            let saved = variants.apply(index, art.image())?.save(staging.join(name));
            progress.inc(1);
            // The user knows the file by the place that it is going to.
            saved.map_err(|error| match error {
                Error::InFile { cause, .. } => cause.in_file(self.output.join(name)),
                other => other,
            })
        })?;
        Ok((fit, art.files().to_vec()))
    }

    fn colors_file(&self) -> &PathBuf {
        self.swap.as_ref().or(self.palette.as_ref()).expect("clap requires one of them")
    }

    fn variants(&self, only: Option<usize>) -> Result<Variants> {
        match &self.swap {
            Some(table) => Variants::load_table(table, only),
            None => Variants::load_palette(self.colors_file()),
        }
    }

    fn unrelated_table(&self) -> Error {
        let art = match &self.files[..] {
            [file] => file.display().to_string(),
            files => format!("the {} files", files.len()),
        };
        Error::Invalid(format!("its top row has none of the colours of {art}"))
            .in_file(self.colors_file())
    }

    fn warn(&self, fits: &[Fit]) {
        for (file, fit) in self.files.iter().zip(fits) {
            if let Some(warning) = &fit.warning {
                eprintln!("{warning}");
            }
            if fit.entries != fits[0].entries {
                eprintln!(
                    "{}: its palette differs from that of {}, and --palette goes entry for entry; \
                     to go by colour, use --swap",
                    file.display(),
                    self.files[0].display()
                );
            }
        }
    }
}
