//! Lists of hex colours: `.hex` has `rrggbb` or `rrggbbaa`, and Paint.NET's `.txt` has `aarrggbb`.

use super::lines;
use crate::{Color, Error, Palette, Result};

pub(super) fn decode(text: &str, extension: &str) -> Result<Palette> {
    // Each colour, and whether it has eight digits.
    let mut entries = Vec::new();
    for (line, number) in lines(text) {
        let line =
            line.split(';').next().and_then(|line| line.split("//").next()).unwrap_or_default();
        let words = line
            .split(|c: char| c.is_whitespace() || c == ',')
            .filter(|word| !matches!(*word, "" | "#"));
        let parse = |word: &str| {
            let digits = word.trim_start_matches('#').trim_start_matches("0x");
            Ok((digits.parse::<Color>()?, digits.len() == 8))
        };
        match words.map(parse).collect::<Result<Vec<_>>>() {
            Ok(colors) => entries.extend(colors),
            Err(_) if is_comment(line) => {}
            Err(error) => return Err(error.at(format_args!("line {number}"))),
        }
    }
    let long = || entries.iter().filter(|entry| entry.1).map(|entry| entry.0);
    let all_solid =
        |alpha: fn(Color) -> u8| long().all(|color| alpha(color) == 255 || color.bits() == 0);
    let alpha_first = match (all_solid(|color| color.r), all_solid(|color| color.a)) {
        _ if text.to_ascii_lowercase().contains("paint.net") => true,
        _ if extension == "hex" || long().next().is_none() => false,
        (first, last) if first != last => first,
        _ if extension == "txt" => true,
        _ => {
            return Err(Error::invalid(
                "name it .hex if its colours are rrggbbaa, or .txt if aarrggbb",
            ));
        }
    };
    let color = |&(c, long): &(Color, bool)| {
        if long && alpha_first { Color::rgba(c.g, c.b, c.a, c.r) } else { c }
    };
    Ok(entries.iter().map(color).collect())
}

/// `#` begins a comment unless what follows looks like a try at a colour.
fn is_comment(line: &str) -> bool {
    line.strip_prefix('#').is_some_and(|rest| {
        let word = rest.split_whitespace().next().unwrap_or_default();
        word.chars().filter(char::is_ascii_hexdigit).count() < 5 || word.len() > 9
    })
}

pub(super) fn encode(palette: &Palette) -> String {
    let digits = if palette.iter().all(|color| color.a == 255) { 6 } else { 8 };
    palette.iter().map(|color| format!("{:.digits$}\n", color.to_string())).collect()
}
