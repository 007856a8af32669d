use std::fmt;
use std::path::{Path, PathBuf};

/// The result of anything that loads or creates. Drawing cannot fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why something could not be loaded or created. It prints as one sentence for the user.
///
/// ```
/// # use palbatch::*;
/// let error = Art::load("missing.png").unwrap_err();
/// assert!(error.to_string().starts_with("missing.png: "));
/// ```
#[derive(thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Another error, met while reading or writing a file.
    #[error("{}: {cause}", path.display())]
    InFile {
        /// The file.
        path: PathBuf,
        /// What went wrong with it.
        cause: Box<Error>,
    },
    /// The operating system refused.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// Damaged data or an impossible request.
    #[error("{0}")]
    Invalid(String),
    /// Art with more than 256 colours was asked for its palette.
    #[error(
        "the art has {count} colours, and swapping needs 256 or fewer, whatever their alpha; \
         reduce its colours in an editor, or colour it with a tint or a mask"
    )]
    TooManyColors {
        /// How many it has.
        count: usize,
    },
    /// Input past one of the documented limits.
    #[error("{what} is {found}, over the limit of {limit}")]
    Limit {
        /// The quantity, such as "the image's width".
        what: &'static str,
        /// What was asked for.
        found: u64,
        /// The most allowed.
        limit: u64,
    },
    /// No window could be opened.
    #[error("cannot open a window: {0}")]
    NoWindow(String),
    /// OpenGL is missing or refused something that the engine needs.
    #[error("OpenGL is not usable: {0}")]
    Gl(String),
}

impl Error {
    /// Names the file that this error was met in.
    #[must_use = "this returns the error with the file's name added"]
    pub fn in_file(self, path: impl AsRef<Path>) -> Self {
        Self::InFile { path: path.as_ref().to_owned(), cause: Box::new(self) }
    }

    pub(crate) fn invalid(cause: impl fmt::Display) -> Self {
        Self::Invalid(cause.to_string())
    }

    /// Names the place in a file, such as "line 3", that this error was met at.
    pub(crate) fn at(self, place: impl fmt::Display) -> Self {
        Self::Invalid(format!("{place}: {self}"))
    }

    pub(crate) fn no_such<'a>(
        what: &str,
        name: &str,
        known: impl Iterator<Item = &'a str>,
    ) -> Self {
        let known: Vec<_> = known.filter(|name| !name.is_empty()).take(12).collect();
        Self::Invalid(format!("there is no {what} named {name:?}; the names begin {known:?}"))
    }

    pub(crate) fn check_limit(what: &'static str, found: u64, limit: u64) -> Result<()> {
        if found > limit { Err(Self::Limit { what, found, limit }) } else { Ok(()) }
    }
}

// `fn main() -> Result<()>` prints errors with `Debug`, and a player should get the sentence.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A limit on a total that many parts of a file add to.
#[derive(Debug)]
pub(crate) struct Budget {
    what: &'static str,
    spent: u64,
    limit: u64,
}

impl Budget {
    pub fn new(what: &'static str, limit: u64) -> Self {
        Self { what, spent: 0, limit }
    }

    pub fn spend(&mut self, amount: u64) -> Result<()> {
        self.spent = self.spent.saturating_add(amount);
        Error::check_limit(self.what, self.spent, self.limit)
    }
}
