//! libGDX's and Spine's atlas, in the old syntax (`xy`, `size`, `orig`) and the new (`bounds`).

use std::path::Path;

use glam::{UVec2, Vec2};

use super::{Description, Page, frame, numbers, whole_pixels};
use crate::formats::files;
use crate::{Art, ArtFrame, Error, Region, Result, Stored};

const MAX_BLOCKS: usize = 2 * Art::MAX_FRAMES;

/// A name, and the `key: value` lines under it.
struct Block<'a> {
    name: &'a str,
    line: usize,
    /// Each with its line.
    fields: Vec<(&'a str, &'a str, usize)>,
}

pub(super) fn matches(text: &str) -> bool {
    !text.contains('\0') && blocks(text).iter().any(Block::is_region)
}

/// A blank line starts a page in libGDX's own reader. Here a block with no place in the image
/// does, so that stray blank lines do no harm.
pub(super) fn parse(path: &Path, text: &str) -> Result<Description> {
    let (mut pages, blocks) = (Vec::<Page>::new(), blocks(text));
    Art::check_frame_count(blocks.iter().filter(|block| block.is_region()).count() as u64)?;
    Error::check_limit("the number of names", blocks.len() as u64, MAX_BLOCKS as u64)?;
    for block in blocks {
        if block.is_region() {
            if pages.is_empty() {
                pages.push(Page::new(path, None));
            }
            let last = pages.len() - 1;
            pages[last].frames.push(block.region()?);
        } else {
            let mut page = Page::new(path, Some(block.name));
            page.size = block.get("size")?.map(|[w, h]| Vec2::new(w, h).as_uvec2());
            page.premultiplied = block.text("pma").eq_ignore_ascii_case("true");
            if ["orig", "offset", "offsets", "rotate", "index"]
                .iter()
                .any(|key| !block.text(key).is_empty())
            {
                return Err(block.error("it has neither bounds nor xy"));
            }
            pages.push(page);
        }
    }
    pages.retain(|page| !page.frames.is_empty());
    Ok(Description { pages, ..Description::default() })
}

fn blocks(text: &str) -> Vec<Block<'_>> {
    let mut blocks: Vec<Block> = Vec::new();
    for (text, line) in files::lines(text) {
        let full = blocks.len() > MAX_BLOCKS;
        // A colon may also follow a drive letter in an image's name.
        match (text.split_once(':').filter(|(key, _)| key.len() > 1), blocks.last_mut()) {
            (Some((key, value)), Some(block)) => {
                block.fields.push((key.trim(), value.trim(), line))
            }
            (Some(_), None) => {}
            (None, _) if full => break,
            (None, _) => blocks.push(Block { name: text, line, fields: Vec::new() }),
        }
    }
    blocks
}

impl Block<'_> {
    fn field(&self, key: &str) -> Option<&(&str, &str, usize)> {
        self.fields.iter().find(|field| field.0.eq_ignore_ascii_case(key))
    }

    fn text(&self, key: &str) -> &str {
        self.field(key).map_or("", |field| field.1)
    }

    fn get<const N: usize>(&self, key: &str) -> Result<Option<[f32; N]>> {
        let parse = |&(_, value, line): &(_, &str, usize)| {
            numbers(value).map_err(|error| error.at(format_args!("line {line}")))
        };
        self.field(key).map(parse).transpose()
    }

    /// Four numbers under one new key, or two each under two old ones.
    fn get_either(&self, new: &str, [first, second]: [&str; 2]) -> Result<Option<[f32; 4]>> {
        let old = self
            .get(second)?
            .map(|[c, d]| Ok::<_, Error>((self.get(first)?.unwrap_or_default(), c, d)));
        Ok(self.get(new)?.or(old.transpose()?.map(|([a, b], c, d): ([f32; 2], _, _)| [a, b, c, d])))
    }

    fn error(&self, cause: impl std::fmt::Display) -> Error {
        Error::invalid(cause).at(format_args!("line {}, {:?}", self.line, self.name))
    }

    fn is_region(&self) -> bool {
        self.field("xy").or(self.field("bounds")).is_some()
    }

    fn region(&self) -> Result<ArtFrame> {
        let bounds = self.get_either("bounds", ["xy", "size"])?;
        let [x, y, width, height] = bounds.ok_or_else(|| self.error("it has no size"))?;
        let pixels = |x, y| whole_pixels(x, y).map_err(|error| self.error(error));
        let stored = match self.text("rotate").to_ascii_lowercase().as_str() {
            "" | "false" | "0" => Stored::Upright,
            "true" | "90" => Stored::CounterClockwise,
            "270" => Stored::Clockwise,
            other => return Err(self.error(format_args!("a rotation of {other} is not supported"))),
        };
        // Offsets count from the bottom left.
        let trim = self.get_either("offsets", ["offset", "orig"])?.map(|[left, bottom, w, h]| {
            (Vec2::new(left, h - height - bottom).as_ivec2(), Vec2::new(w, h).as_uvec2())
        });
        let name = match self.get("index")? {
            Some([index]) if index >= 0.0 => format!("{}_{index}", self.name),
            _ => self.name.to_owned(),
        };
        let frame = frame(&name, pixels(x, y)?, pixels(width, height)?, stored, trim);
        let center = self.get("split")?.map(|[left, right, top, bottom]| {
            let (corner, far): (UVec2, UVec2) =
                (Vec2::new(left, top).as_uvec2(), Vec2::new(right, bottom).as_uvec2());
            Region { corner, size: frame.size.saturating_sub(corner).saturating_sub(far) }
        });
        Ok(ArtFrame { center, ..frame })
    }
}
