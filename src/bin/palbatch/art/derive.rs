//! `palbatch derive`.

use std::path::PathBuf;

use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches, value_parser};
use palbatch::{Art, Error, Result, SwapTable};
use rayon::prelude::*;

use super::mismatches;
use crate::output::refuse_overwriting;

#[derive(Args)]
pub struct Derive {
    /// The art whose colours make the top row
    original: PathBuf,
    /// The same drawing in other colours, a row each
    #[arg(required = true)]
    variants: Vec<PathBuf>,
    #[command(flatten)]
    more: MoreDrawings,
    /// The swap table to write
    #[arg(short, long, value_name = "SWAP.png")]
    output: PathBuf,
}

impl Derive {
    pub fn run(self) -> Result<()> {
        // Each drawing's files: the original, and then its variants.
        let mut files = vec![[vec![self.original.clone()], self.variants.clone()].concat()];
        files.extend_from_slice(&self.more.0);
        let arts: Vec<_> = files.iter().map(|paths| self.load(paths)).collect::<Result<_>>()?;
        let images = arts.iter().map(|arts| Vec::from_iter(arts.iter().map(Art::image)));
        let images = Vec::from_iter(images);
        let drawings = Vec::from_iter(images.iter().map(|images| (images[0], &images[1..])));

        let derived = SwapTable::derive_many(&drawings);
        let (table, reports) = derived.map_err(|error| error.in_file(self.originals()))?;
        table.save(&self.output)?;
        let variants = files.iter().flat_map(|paths| &paths[1..]);
        for (path, missed) in variants.zip(reports.iter().flatten()) {
            if let Some(report) =
                mismatches::describe(path, "differ from what the swap gives", missed)
            {
                eprintln!("{report}");
            }
        }
        Ok(())
    }

    /// Loads an original and its variants, and checks that they belong together.
    fn load(&self, paths: &[PathBuf]) -> Result<Vec<Art>> {
        let (count, wanted) = (paths.len() - 1, self.variants.len());
        if count != wanted {
            let first = self.original.display();
            let cause = format!(
                "each original needs as many variants: this has {count}, but {first} has {wanted}"
            );
            return Err(Error::Invalid(cause).in_file(&paths[0]));
        }
        let loaded: Vec<_> = paths.par_iter().map(Art::load).collect();
        let arts: Vec<_> = loaded.into_iter().collect::<Result<_>>()?;
        for (path, art) in paths.iter().zip(&arts) {
            refuse_overwriting(&self.output, art.files())?;
            let (size, wanted) = (art.image().size(), arts[0].image().size());
            if size != wanted {
                let name = paths[0].display();
                let cause =
                    format!("it is {}×{}, but {name} is {}×{}", size.x, size.y, wanted.x, wanted.y);
                return Err(Error::Invalid(cause).in_file(path));
            }
        }
        Ok(arts)
    }

    /// The originals' names, for an error that they may cause together.
    fn originals(&self) -> String {
        let paths = [&self.original].into_iter().chain(self.more.0.iter().map(|paths| &paths[0]));
        Vec::from_iter(paths.map(|path| path.to_string_lossy())).join(", ")
    }
}

/// The files after each `--and`. It is parsed by hand because clap's derive would join them into
/// one list, where a missing file would shift all that follow.
struct MoreDrawings(Vec<Vec<PathBuf>>);

impl Args for MoreDrawings {
    fn augment_args(command: Command) -> Command {
        command.arg(
            Arg::new("and")
                .long("and")
                .help("Another drawing for the same table: its original, then its variants in the same order")
                .value_names(["ORIGINAL", "VARIANTS"])
                .value_parser(value_parser!(PathBuf))
                .num_args(2..)
                .action(ArgAction::Append),
        )
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for MoreDrawings {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let uses = matches.get_occurrences::<PathBuf>("and").into_iter().flatten();
        Ok(Self(uses.map(|paths| paths.cloned().collect()).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}
