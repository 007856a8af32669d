//! Paint Shop Pro's text `.pal`: a header, a version, a count and a line for each colour.

use super::{decimal_color, lines};
use crate::{Error, Palette, Result};

pub(super) fn decode(text: &str) -> Result<Palette> {
    let mut lines = lines(text).filter(|(line, _)| !line.starts_with('#')).skip(2);
    let (count, count_line) =
        lines.next().ok_or_else(|| Error::invalid("it ends before its count"))?;
    // Aseprite adds a fourth number for alpha.
    let has_alpha =
        |line: &str| line.split_whitespace().nth(3).is_some_and(|word| word.parse::<u32>().is_ok());
    let palette: Palette =
        lines.map(|line| decimal_color(line, has_alpha(line.0))).collect::<Result<_>>()?;
    if count.parse() != Ok(palette.len()) {
        let found = palette.len();
        return Err(Error::Invalid(format!(
            "line {count_line}: the count is {count:.20}, but {found} colours follow"
        )));
    }
    Ok(palette)
}
