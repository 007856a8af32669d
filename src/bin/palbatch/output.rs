//! Keeps a command's output away from its input.

use std::path::Path;

use palbatch::{Error, Result};

pub fn refuse_overwriting(
    output: &Path,
    inputs: impl IntoIterator<Item = impl AsRef<Path>>,
) -> Result<()> {
    let Ok(target) = output.canonicalize() else { return Ok(()) };
    if inputs
        .into_iter()
        .any(|input| input.as_ref().canonicalize().is_ok_and(|input| input == target))
    {
        let cause = "this is an input, and is never written over; choose another output";
        return Err(Error::Invalid(cause.into()).in_file(output));
    }
    Ok(())
}
