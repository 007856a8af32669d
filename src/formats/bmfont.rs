//! AngelCode BMFont's text format.

use glam::Vec2;
use rustc_hash::FxHashMap;

use super::files;
use crate::error::Budget;
use crate::{Color, Error, Image, Region, Result};

#[derive(Debug, Default)]
pub(crate) struct BitmapFont {
    pub size: f32,
    pub line_height: f32,
    pub pages: FxHashMap<i32, Image>,
    pub glyphs: FxHashMap<u32, BitmapGlyph>,
    pub kerning: FxHashMap<(u32, u32), f32>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct BitmapGlyph {
    pub page: i32,
    pub region: Region,
    /// From the pen, at the top of the line.
    pub offset: Vec2,
    pub advance: f32,
}

pub(crate) fn matches(bytes: &[u8]) -> bool {
    let start = files::text(&bytes[..bytes.len().min(1024)]).unwrap_or_default();
    files::lines(&start).next().is_some_and(|(line, _)| {
        ["info ", "common "].iter().any(|tag| line.to_ascii_lowercase().starts_with(tag))
    })
}

/// `page` gives the image that a file's name stands for.
pub(crate) fn parse(text: &str, page: impl Fn(&str) -> Result<Image>) -> Result<BitmapFont> {
    Error::check_limit("a BMFont file's size in bytes", text.len() as u64, 32 << 20)?;
    let (mut font, mut pixels) = (BitmapFont::default(), Image::budget());
    for (line, number) in files::lines(text) {
        read_line(&mut font, &mut pixels, &page, line)
            .map_err(|error| error.at(format_args!("line {number}")))?;
    }
    if font.glyphs.is_empty() || font.line_height <= 0.0 {
        return Err(Error::invalid("this font has no characters or no lineHeight"));
    }
    font.size = if font.size > 0.0 { font.size } else { font.line_height };
    Ok(font)
}

fn read_line(
    font: &mut BitmapFont,
    pixels: &mut Budget,
    page: impl Fn(&str) -> Result<Image>,
    line: &str,
) -> Result<()> {
    let lower = line.to_ascii_lowercase().replace('\t', " ");
    let text = |key: &str| {
        let rest = &line[lower.find(&format!(" {key}="))? + key.len() + 2..];
        rest.strip_prefix('"')
            .map_or(rest.split_whitespace().next(), |quoted| quoted.split('"').next())
    };
    let number = |key: &str| {
        let parsed = text(key).and_then(|value| value.parse::<i32>().ok());
        parsed.ok_or_else(|| Error::Invalid(format!("{key} should be a whole number")))
    };
    match lower.split(' ').next().unwrap_or_default() {
        "info" => font.size = (number("size").unwrap_or(0) as f32).abs(),
        "common" => font.line_height = number("lineheight")? as f32,
        "page" => {
            let file = text("file").ok_or_else(|| Error::invalid("the page has no file"))?;
            let page = page(file)?;
            pixels.spend(page.pixels().len() as u64)?;
            // A page with no alpha has white glyphs on black.
            let opaque = page.pixels().iter().all(|pixel| pixel.a == 255);
            font.pages.insert(
                number("id")?,
                if opaque { page.map(|ink| Color::WHITE.with_alpha(ink.g)) } else { page },
            );
        }
        "char" => {
            let [x, y, width, height] =
                ["x", "y", "width", "height"].map(|key| number(key).map(|n| n as u32));
            let (region, page) =
                (Region::new(x?, y?, width?, height?), number("page").unwrap_or(0));
            if !font.pages.get(&page).is_some_and(|page| region.fits_in(page.size())) {
                return Err(Error::invalid("the character is not within a page"));
            }
            let offset = Vec2::new(number("xoffset")? as f32, number("yoffset")? as f32);
            let glyph = BitmapGlyph { page, region, offset, advance: number("xadvance")? as f32 };
            font.glyphs.insert(number("id")? as u32, glyph);
        }
        "kerning" => {
            font.kerning.insert(
                (number("first")? as u32, number("second")? as u32),
                number("amount")? as f32,
            );
        }
        _ => {}
    }
    Ok(())
}
