//! TexturePacker's and Aseprite's JSON: frames as a hash or an array, on one page or several.

use std::fmt;
use std::marker::PhantomData;
use std::path::Path;

use glam::{IVec2, UVec2, Vec2};
use serde::Deserialize;
use serde::de::{self, Deserializer, MapAccess, SeqAccess, Visitor};

use super::{Description, Page, frame};
use crate::formats::files;
use crate::{Art, ArtFrame, Clip, Direction, Error, Region, Result, Slice, SliceKey, Stored};

#[derive(Deserialize)]
struct Root {
    frames: Option<InOrder<Frame>>,
    /// Phaser's form: all the pages in one file.
    #[serde(default)]
    textures: Vec<Texture>,
    #[serde(default)]
    animations: InOrder<Vec<String>>,
    #[serde(default)]
    meta: Meta,
}

#[derive(Deserialize)]
struct Texture {
    image: Option<String>,
    size: Option<Size>,
    frames: InOrder<Frame>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Meta {
    image: Option<String>,
    size: Option<Size>,
    related_multi_packs: Vec<String>,
    #[serde(rename = "frameTags")]
    tags: Vec<Tag>,
    slices: Vec<JsonSlice>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Frame {
    filename: Option<String>,
    frame: Rect,
    #[serde(default)]
    rotated: bool,
    sprite_source_size: Option<Point>,
    source_size: Option<Size>,
    /// As a share of the untrimmed size.
    #[serde(alias = "anchor")]
    pivot: Option<Point>,
    /// In milliseconds.
    duration: Option<f32>,
    scale9_borders: Option<Rect>,
}

#[derive(Deserialize)]
struct Tag {
    name: String,
    from: usize,
    to: usize,
    #[serde(default)]
    direction: String,
    /// Aseprite writes this number as a string.
    #[serde(default)]
    repeat: serde_json::Value,
}

#[derive(Deserialize)]
struct JsonSlice {
    name: String,
    keys: Vec<Key>,
}

#[derive(Deserialize)]
struct Key {
    frame: usize,
    bounds: Rect,
    center: Option<Rect>,
    pivot: Option<Point>,
}

#[derive(Clone, Copy, Deserialize)]
struct Point {
    x: f32,
    y: f32,
}

#[derive(Clone, Copy, Deserialize)]
struct Size {
    w: f32,
    h: f32,
}

#[derive(Clone, Copy, Deserialize)]
struct Rect {
    x: f32,
    y: f32,
    w: f32,
    h: f32,
}

// Some exporters write whole numbers as `16.0`.
impl Point {
    fn whole(self) -> IVec2 {
        Vec2::new(self.x, self.y).round().as_ivec2()
    }
}

impl Size {
    fn whole(self) -> UVec2 {
        Vec2::new(self.w, self.h).round().as_uvec2()
    }
}

impl From<Rect> for Region {
    fn from(Rect { x, y, w, h }: Rect) -> Self {
        Self { corner: Point { x, y }.whole().as_uvec2(), size: Size { w, h }.whole() }
    }
}

pub(super) fn parse(path: &Path, text: &str) -> Result<Description> {
    let mut description = Description::default();
    for name in add(&mut description, path, text)? {
        let related = path.with_file_name(name.rsplit(['/', '\\']).next().unwrap_or_default());
        if related != path && !description.files.contains(&related) {
            files::read(&related, |bytes| add(&mut description, &related, &super::text(bytes)?))?;
            description.files.push(related);
        }
    }
    Ok(description)
}

/// Returns the names of the files that it says hold the other pages.
fn add(description: &mut Description, path: &Path, text: &str) -> Result<Vec<String>> {
    let Root { frames, mut textures, animations, meta } =
        serde_json::from_str(text).map_err(Error::invalid)?;
    textures.extend(frames.map(|frames| Texture { image: meta.image, size: meta.size, frames }));
    if textures.is_empty() {
        return Err(Error::invalid("this JSON has no \"frames\", so it does not describe a sheet"));
    }
    let earlier: usize = description.pages.iter().map(|page| page.frames.len()).sum();
    for Texture { image, size, frames } in textures {
        let mut page = Page::new(path, image.as_deref());
        page.size = size.map(Size::whole);
        page.frames = frames.0.into_iter().map(|(name, frame)| frame.convert(&name)).collect();
        description.pages.push(page);
    }
    let frames: Vec<_> =
        description.pages.iter().flat_map(|page| &page.frames).skip(earlier).collect();
    Clip::check_total_steps(meta.tags.iter().map(|tag| tag.range(frames.len()).len()))?;
    description.clips.extend(meta.tags.iter().map(|tag| tag.convert(&frames, earlier)));
    description.animations.extend(animations.0);
    description.slices.extend(meta.slices.into_iter().map(JsonSlice::convert));
    Ok(meta.related_multi_packs)
}

impl Frame {
    fn convert(self, key: &str) -> ArtFrame {
        let Region { corner, size } = self.frame.into();
        let stored = if self.rotated { Stored::Clockwise } else { Stored::Upright };
        let offset = self.sprite_source_size.map_or(IVec2::ZERO, Point::whole);
        let trim = (offset, self.source_size.map_or(size, Size::whole));
        let frame =
            frame(self.filename.as_deref().unwrap_or(key), corner, size, stored, Some(trim));
        ArtFrame {
            pivot: self
                .pivot
                .map_or(frame.pivot, |at| Vec2::new(at.x, at.y) * frame.size.as_vec2()),
            duration: self.duration.map_or(frame.duration, |ms| ms / 1000.0),
            center: self.scale9_borders.map(Region::from),
            ..frame
        }
    }
}

impl Tag {
    /// A tag may reach past the frames, when only some were exported.
    fn range(&self, frames: usize) -> std::ops::Range<usize> {
        self.from..frames.min(self.to.saturating_add(1))
    }

    fn convert(&self, frames: &[&ArtFrame], earlier: usize) -> Clip {
        let direction = match self.direction.trim().to_ascii_lowercase().as_str() {
            "reverse" => Direction::Reverse,
            "pingpong" => Direction::PingPong,
            "pingpong_reverse" => Direction::PingPongReverse,
            _ => Direction::Forward,
        };
        let repeats = self.repeat.to_string().trim_matches('"').parse().unwrap_or(0);
        let steps = self.range(frames.len()).map(|i| (earlier + i, frames[i].duration));
        Clip::new(&self.name, steps).direction(direction).repeats(repeats)
    }
}

impl JsonSlice {
    fn convert(self) -> Slice {
        let key = |Key { frame, bounds, center, pivot }| SliceKey {
            frame,
            corner: Point { x: bounds.x, y: bounds.y }.whole(),
            size: Region::from(bounds).size,
            center: center.map(Region::from),
            pivot: pivot.map(Point::whole),
        };
        Slice { name: self.name, keys: self.keys.into_iter().map(key).collect() }
    }
}

/// A hash in the file's order, or an array, whose keys are then empty.
struct InOrder<T>(Vec<(String, T)>);

impl<T> InOrder<T> {
    fn collect<E: de::Error>(
        entries: impl Iterator<Item = Result<(String, T), E>>,
    ) -> Result<Self, E> {
        let entries: Vec<_> = entries.take(Art::MAX_FRAMES + 1).collect::<Result<_, _>>()?;
        Art::check_frame_count(entries.len() as u64).map_err(E::custom)?;
        Ok(Self(entries))
    }
}

impl<T> Default for InOrder<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for InOrder<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Entries(PhantomData))
    }
}

struct Entries<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for Entries<T> {
    type Value = InOrder<T>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a hash or an array")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<InOrder<T>, A::Error> {
        InOrder::collect(std::iter::from_fn(|| map.next_entry().transpose()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut array: A) -> Result<InOrder<T>, A::Error> {
        let values = std::iter::from_fn(|| array.next_element().transpose());
        InOrder::collect(values.map(|value| Ok((String::new(), value?))))
    }
}
