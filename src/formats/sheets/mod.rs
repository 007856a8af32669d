//! Sheet descriptions: text that says where the frames are in one or more images.

mod json;
mod libgdx;
mod pages;
mod plist;
mod sparrow;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use glam::{IVec2, UVec2};
use rustc_hash::FxHashMap;

use super::files;
use super::xml::{self, at_line};
use crate::{Art, ArtFrame, Clip, Error, Region, Result, Slice, Stored};
use pages::Page;

/// What any of the formats says.
#[derive(Default)]
struct Description {
    pages: Vec<Page>,
    /// Clips that count frames.
    clips: Vec<Clip>,
    /// Clips that name frames.
    animations: Vec<(String, Vec<String>)>,
    slices: Vec<Slice>,
    /// Further descriptions that were read.
    files: Vec<PathBuf>,
}

pub(super) fn load(path: &Path, bytes: &[u8]) -> Result<Art> {
    let text = text(bytes)?;
    let description = match text.trim_start().chars().next() {
        None => return Err(Error::invalid("the file is empty")),
        Some('{') => json::parse(path, &text)?,
        Some('<') => parse_xml(path, &text)?,
        _ if bytes.starts_with(b"bplist") => {
            return Err(Error::invalid(
                "this plist is binary; convert it with `plutil -convert xml1`",
            ));
        }
        _ if libgdx::matches(&text) => libgdx::parse(path, &text)?,
        _ => return Err(Error::invalid(NOT_ART)),
    };
    let Description { pages, mut clips, animations, slices, mut files } = description;
    let (image, frames) = pages::join(pages, &mut files)?;
    let named: FxHashMap<_, _> =
        frames.iter().enumerate().map(|(i, frame)| (&frame.name, i)).collect();
    for (name, members) in &animations {
        let step = |member| {
            let missing = || Error::Invalid(format!("animation {name:?} has no frame {member:?}"));
            named.get(member).map(|&i| (i, frames[i].duration)).ok_or_else(missing)
        };
        clips.push(Clip::new(name, members.iter().map(step).collect::<Result<Vec<_>>>()?));
    }
    if clips.is_empty() {
        clips = numbered_clips(&frames);
    }
    let mut art = Art::new(image, frames)?.with_clips(clips)?.with_slices(slices);
    art.files = files;
    Ok(art)
}

/// Parsed, a description takes up to twenty times its size.
fn text(bytes: &[u8]) -> Result<std::borrow::Cow<'_, str>> {
    Error::check_limit("a sheet description's size in bytes", bytes.len() as u64, 32 << 20)?;
    files::text(bytes)
}

const NOT_ART: &str = "this is not art in a known format: PNG, Aseprite, TexturePacker or \
                       Aseprite JSON, cocos2d plist, Sparrow XML or a libGDX atlas";

fn parse_xml(path: &Path, text: &str) -> Result<Description> {
    let document = xml::parse(text)?;
    let root = document.root_element();
    let page = match root.tag_name().name().to_ascii_lowercase().as_str() {
        "plist" => plist::parse(path, root)?,
        "textureatlas" => sparrow::parse(path, root)?,
        _ => return Err(Error::invalid(NOT_ART)),
    };
    Ok(Description { pages: vec![page], ..Description::default() })
}

/// A frame whose trimmed pixels, `size` when upright, are stored at `corner`.
fn frame(
    name: &str,
    corner: UVec2,
    size: UVec2,
    stored: Stored,
    trim: Option<(IVec2, UVec2)>,
) -> ArtFrame {
    let (offset, untrimmed) = trim.unwrap_or((IVec2::ZERO, size));
    let region = Region { corner, size: stored.turn(size) };
    let centered = ArtFrame::trimmed(region, UVec2::ZERO, untrimmed);
    // Some packers let the pixels stick out of the untrimmed size, which then grows to hold them.
    let (inside, outside) =
        (offset.max(IVec2::ZERO).as_uvec2(), offset.min(IVec2::ZERO).as_i64vec2().abs().as_uvec2());
    ArtFrame {
        name: name.to_owned(),
        stored,
        offset: inside,
        size: untrimmed.saturating_add(outside).max(inside.saturating_add(size)),
        pivot: centered.pivot + outside.as_vec2(),
        ..centered
    }
}

/// Exactly `N` numbers, between commas and any braces.
fn numbers<const N: usize>(text: &str) -> Result<[f32; N]> {
    let number = |part: &str| {
        part.trim_matches(|c: char| c.is_whitespace() || "{}".contains(c)).parse().ok()
    };
    let numbers: Option<Vec<f32>> = text.split(',').map(number).collect();
    let numbers = numbers.filter(|numbers| numbers.iter().all(|number| number.is_finite()));
    let expected = || Error::Invalid(format!("{:?} should be {N} number(s)", text.trim()));
    numbers.and_then(|numbers| numbers.try_into().ok()).ok_or_else(expected)
}

fn whole_pixels(x: f32, y: f32) -> Result<UVec2> {
    if x < 0.0 || y < 0.0 {
        return Err(Error::Invalid(format!("a place or size cannot be negative, as {x}, {y} is")));
    }
    Ok(glam::vec2(x, y).round().as_uvec2())
}

/// A clip for each run of frames named like `walk_01.png`, `walk_02.png`.
fn numbered_clips(frames: &[ArtFrame]) -> Vec<Clip> {
    let mut runs = BTreeMap::<&str, Vec<(u64, usize)>>::new();
    for (i, frame) in frames.iter().enumerate() {
        let stem = ArtFrame::stem(&frame.name);
        let name = stem.trim_end_matches(|c: char| c.is_ascii_digit());
        if let Ok(number) = stem[name.len()..].parse() {
            runs.entry(name.trim_end_matches(['_', '-', ' ', '/', '.']))
                .or_default()
                .push((number, i));
        }
    }
    let clip = |(name, mut run): (&str, Vec<(u64, usize)>)| {
        run.sort_unstable();
        Clip::new(name, run.into_iter().map(|(_, i)| (i, frames[i].duration)))
    };
    runs.into_iter().filter(|(name, run)| !name.is_empty() && run.len() > 1).map(clip).collect()
}
