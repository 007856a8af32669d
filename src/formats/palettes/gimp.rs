//! GIMP's `.gpl`, with Aseprite's `Channels: RGBA` for alpha.

use super::{decimal_color, lines};
use crate::{Color, Palette, Result};

pub(super) fn decode(text: &str) -> Result<Palette> {
    let (mut colors, mut with_alpha) = (Vec::new(), false);
    for (line, number) in lines(text).skip(1).filter(|(line, _)| !line.starts_with('#')) {
        match line.split_once(':').filter(|_| line.starts_with(char::is_alphabetic)) {
            Some((key, value)) if key.trim().eq_ignore_ascii_case("channels") => {
                with_alpha = value.trim().eq_ignore_ascii_case("rgba");
            }
            Some(_) => {}
            None => colors.push(decimal_color((line, number), with_alpha)?),
        }
    }
    Ok(colors.into())
}

pub(super) fn encode(palette: &Palette) -> String {
    let with_alpha = palette.iter().any(|color| color.a != 255);
    let line = |&Color { r, g, b, a }: &Color| {
        let alpha = if with_alpha { format!(" {a:3}") } else { String::new() };
        format!("{r:3} {g:3} {b:3}{alpha}\t#{r:02x}{g:02x}{b:02x}\n")
    };
    let channels = if with_alpha { "Channels: RGBA\n" } else { "" };
    format!("GIMP Palette\n{channels}#\n{}", palette.iter().map(line).collect::<String>())
}
