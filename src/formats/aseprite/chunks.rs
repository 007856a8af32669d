//! The file's structure. Pixels stay compressed until they are needed.

use glam::{IVec2, UVec2};

use crate::error::Budget;
use crate::formats::bytes::Reader;
use crate::{Clip, Color, Direction, Error, Image, Region, Result, Slice, SliceKey};

const MAX_PALETTE_LEN: u64 = 1 << 16;
const MAX_NESTING: u64 = 64;
const MAX_CHUNKS: u64 = 1 << 20;

/// In bytes a pixel.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Depth {
    Indexed = 1,
    Grey = 2,
    Rgba = 4,
}

pub(super) struct File<'a> {
    pub size: UVec2,
    pub depth: Depth,
    pub transparent_index: u8,
    /// Whether a group has an opacity and a blend mode of its own.
    pub composes_groups: bool,
    pub layers: Vec<Layer>,
    pub frames: Vec<Frame<'a>>,
    pub tilesets: Vec<Tileset<'a>>,
    pub tags: Vec<Tag>,
    pub slices: Vec<Slice>,
}

pub(super) struct Layer {
    pub name: String,
    /// Neither hidden nor a reference.
    visible: bool,
    /// Visible, and in no hidden group.
    pub shown: bool,
    pub background: bool,
    pub group: bool,
    pub parent: Option<usize>,
    pub blend_mode: u16,
    pub opacity: u8,
    pub tileset: Option<u32>,
}

pub(super) struct Frame<'a> {
    pub seconds: f32,
    /// In the order of their layers.
    pub cels: Vec<Cel<'a>>,
    palette_changes: Vec<(usize, Color)>,
}

pub(super) struct Cel<'a> {
    pub layer: usize,
    pub position: IVec2,
    pub opacity: u8,
    pub z_index: i16,
    pub content: Content<'a>,
}

pub(super) enum Content<'a> {
    Pixels {
        size: UVec2,
        data: &'a [u8],
        compressed: bool,
    },
    Link {
        frame: usize,
    },
    /// The masks are for the tile's number, and its x, y and diagonal flips.
    Tiles {
        size: UVec2,
        bytes_each: usize,
        masks: [u32; 4],
        data: &'a [u8],
    },
}

pub(super) struct Tileset<'a> {
    pub id: u32,
    pub count: u32,
    pub tile_size: UVec2,
    /// None where the tiles are in another file.
    pub data: Option<&'a [u8]>,
}

pub(super) struct Tag {
    pub name: String,
    pub first: usize,
    pub last: usize,
    pub direction: Direction,
    pub repeats: u16,
}

impl<'a> File<'a> {
    pub fn parse(bytes: &'a [u8]) -> Result<Self> {
        let mut reader = Reader::new(bytes);
        let mut header = reader.take(128)?;
        if !super::matches(header.take(6)?.rest()) {
            return Err(Error::invalid("this is not an Aseprite file"));
        }
        let (frames, size) = (header.u16()?, size(&mut header)?);
        Image::check_size(size.x.into(), size.y.into())?;
        let depth = match header.u16()? {
            8 => Depth::Indexed,
            16 => Depth::Grey,
            32 => Depth::Rgba,
            bits => return Err(header.error(format_args!("no sprite has {bits} bits a pixel"))),
        };
        let (flags, default_ms) = (header.u32()?, header.u16()?);
        header.take(8)?;
        let mut file = Self {
            size,
            depth,
            transparent_index: header.u8()?,
            composes_groups: flags & 2 != 0,
            layers: Vec::new(),
            frames: Vec::new(),
            tilesets: Vec::new(),
            tags: Vec::new(),
            slices: Vec::new(),
        };
        let mut chunks = Budget::new("the number of chunks", MAX_CHUNKS);
        for _ in 0..frames {
            file.read_frame(sized(&mut reader)?, default_ms, &mut chunks)?;
        }
        if flags & 1 == 0 {
            file.layers.iter_mut().for_each(|layer| layer.opacity = 255);
        }
        Clip::check_total_steps(
            file.tags.iter().map(|tag| (tag.last + 1).saturating_sub(tag.first)),
        )?;
        Ok(file)
    }

    /// Hides all but one layer or group, which shows even if it was hidden.
    pub fn isolate(&mut self, name: &str) -> Result<()> {
        let names = || self.layers.iter().map(|layer| layer.name.as_str());
        let wanted = names()
            .position(|own| own == name)
            .ok_or_else(|| Error::no_such("layer", name, names()))?;
        self.layers[wanted].parent = None;
        for i in 0..self.layers.len() {
            let Layer { visible, parent, .. } = self.layers[i];
            self.layers[i].shown =
                i == wanted || visible && parent.is_some_and(|parent| self.layers[parent].shown);
        }
        Ok(())
    }

    /// The cel whose content `cel` shows, which is itself unless it is a link.
    pub fn linked<'b>(&'b self, cel: &'b Cel<'a>) -> &'b Cel<'a> {
        let Content::Link { frame } = cel.content else { return cel };
        let cels = self.frames.get(frame).map_or(&[][..], |frame| &frame.cels);
        cels.binary_search_by_key(&cel.layer, |cel| cel.layer).map_or(cel, |i| &cels[i])
    }

    pub fn has_background(&self) -> bool {
        self.layers.iter().any(|layer| layer.background && layer.shown)
    }

    fn read_frame(
        &mut self,
        mut reader: Reader<'a>,
        default_ms: u16,
        chunks: &mut Budget,
    ) -> Result<()> {
        if reader.u16()? != 0xf1fa {
            return Err(reader.error("a frame should start here"));
        }
        let (old_count, ms, _, count) =
            (reader.u16()?, reader.u16()?, reader.u16()?, reader.u32()?);
        let seconds = f32::from(if ms == 0 { default_ms } else { ms }) / 1000.0;
        let (mut cels, mut palette, mut old_palette) = (Vec::new(), Vec::new(), Vec::new());
        for _ in 0..if count == 0 { old_count.into() } else { count } {
            let chunk = &mut sized(&mut reader)?;
            chunks.spend(1)?;
            match chunk.u16()? {
                0x0004 => read_old_palette(chunk, 255, &mut old_palette)?,
                0x0011 => read_old_palette(chunk, 63, &mut old_palette)?,
                0x2004 => self.read_layer(chunk)?,
                0x2005 => cels.push(read_cel(chunk)?),
                0x2018 => self.read_tags(chunk)?,
                0x2019 => read_palette(chunk, &mut palette)?,
                0x2022 => self.slices.push(read_slice(chunk)?),
                0x2023 => self.tilesets.push(read_tileset(chunk)?),
                _ => {}
            }
        }
        cels.sort_by_key(|cel| cel.layer);
        let palette_changes = if palette.is_empty() { old_palette } else { palette };
        self.frames.push(Frame { seconds, cels, palette_changes });
        Ok(())
    }

    fn read_layer(&mut self, chunk: &mut Reader) -> Result<()> {
        let (flags, kind, level) = (chunk.u16()?, chunk.u16()?, usize::from(chunk.u16()?));
        Error::check_limit("the nesting of layer groups", level as u64, MAX_NESTING)?;
        chunk.take(4)?;
        let (blend_mode, [opacity, _, _, _]) = (chunk.u16()?, chunk.array()?);
        let name = string(chunk)?;
        // The parent is one level up from this, on the way from the last layer to the top.
        let way_up =
            std::iter::successors(self.layers.len().checked_sub(1), |&i| self.layers[i].parent);
        let way_up: Vec<_> = way_up.collect();
        let parent = way_up.iter().rev().take(level).next_back().copied();
        let visible = flags & (1 | 64) == 1;
        self.layers.push(Layer {
            name,
            visible,
            shown: visible && parent.is_none_or(|parent| self.layers[parent].shown),
            background: flags & 8 != 0,
            group: kind == 1,
            parent,
            blend_mode,
            opacity,
            tileset: (kind == 2).then(|| chunk.u32()).transpose()?,
        });
        Ok(())
    }

    fn read_tags(&mut self, chunk: &mut Reader) -> Result<()> {
        let count = chunk.u16()?;
        chunk.take(8)?;
        for _ in 0..count {
            let (first, last) = (chunk.u16()?.into(), chunk.u16()?.into());
            let direction = match chunk.u8()? {
                1 => Direction::Reverse,
                2 => Direction::PingPong,
                3 => Direction::PingPongReverse,
                _ => Direction::Forward,
            };
            let repeats = chunk.u16()?;
            chunk.take(10)?;
            self.tags.push(Tag { name: string(chunk)?, first, last, direction, repeats });
        }
        Ok(())
    }
}

impl Frame<'_> {
    /// Turns the last frame's palette into this one's.
    pub fn change_palette(&self, colors: &mut Vec<Color>) {
        for &(index, color) in &self.palette_changes {
            colors.resize(colors.len().max(index + 1), Color::BLACK);
            colors[index] = color;
        }
    }
}

fn read_cel<'a>(chunk: &mut Reader<'a>) -> Result<Cel<'a>> {
    let layer = chunk.u16()?.into();
    let position = IVec2::new((chunk.u16()? as i16).into(), (chunk.u16()? as i16).into());
    let (opacity, kind, z_index) = (chunk.u8()?, chunk.u16()?, chunk.u16()? as i16);
    chunk.take(5)?;
    let content = match kind {
        0 | 2 => Content::Pixels { size: size(chunk)?, data: chunk.rest(), compressed: kind == 2 },
        1 => Content::Link { frame: chunk.u16()?.into() },
        3 => {
            let (size, bytes_each) = (size(chunk)?, usize::from(chunk.u16()? / 8).clamp(1, 4));
            let masks = [chunk.u32()?, chunk.u32()?, chunk.u32()?, chunk.u32()?];
            chunk.take(10)?;
            Content::Tiles { size, bytes_each, masks, data: chunk.rest() }
        }
        _ => return Err(chunk.error(format_args!("cel type {kind} is unknown"))),
    };
    Ok(Cel { layer, position, opacity, z_index, content })
}

fn read_palette(chunk: &mut Reader, changes: &mut Vec<(usize, Color)>) -> Result<()> {
    let (_, first, last) = (chunk.u32()?, chunk.u32()?, chunk.u32()?);
    Error::check_limit("the palette's length", u64::from(last) + 1, MAX_PALETTE_LEN)?;
    chunk.take(8)?;
    for index in first..=last {
        let named = chunk.u16()? & 1 != 0;
        changes.push((index as usize, chunk.array()?.into()));
        if named {
            string(chunk)?;
        }
    }
    Ok(())
}

fn read_old_palette(chunk: &mut Reader, top: u32, changes: &mut Vec<(usize, Color)>) -> Result<()> {
    let mut index = 0;
    for _ in 0..chunk.u16()? {
        index += usize::from(chunk.u8()?);
        // A count of 0 means 256.
        for _ in 0..=chunk.u8()?.wrapping_sub(1) {
            let [r, g, b] =
                chunk.array()?.map(|level| ((u32::from(level) * 255 + top / 2) / top) as u8);
            changes.extend((index < 256).then_some((index, Color::rgb(r, g, b))));
            index += 1;
        }
    }
    Ok(())
}

fn read_slice(chunk: &mut Reader) -> Result<Slice> {
    let (count, flags, _, name) = (chunk.u32()?, chunk.u32()?, chunk.u32()?, string(chunk)?);
    let pair = |chunk: &mut Reader| Ok::<_, Error>(UVec2::new(chunk.u32()?, chunk.u32()?));
    let mut keys = Vec::new();
    for _ in 0..count {
        let (frame, corner, size) = (chunk.u32()? as usize, pair(chunk)?.as_ivec2(), pair(chunk)?);
        let center = if flags & 1 != 0 {
            Some(Region { corner: pair(chunk)?, size: pair(chunk)? })
        } else {
            None
        };
        let pivot = if flags & 2 != 0 { Some(pair(chunk)?.as_ivec2()) } else { None };
        keys.push(SliceKey { frame, corner, size, center, pivot });
    }
    Ok(Slice { name, keys })
}

fn read_tileset<'a>(chunk: &mut Reader<'a>) -> Result<Tileset<'a>> {
    let (id, flags, count, tile_size) = (chunk.u32()?, chunk.u32()?, chunk.u32()?, size(chunk)?);
    chunk.take(16)?;
    string(chunk)?;
    chunk.take(if flags & 1 != 0 { 8 } else { 0 })?;
    let mut data = None;
    if flags & 2 != 0 {
        let len = chunk.u32()?;
        data = Some(chunk.take(len as usize)?.rest());
    }
    Ok(Tileset { id, count, tile_size, data })
}

/// A frame or chunk, whose length counts its own four bytes.
fn sized<'a>(reader: &mut Reader<'a>) -> Result<Reader<'a>> {
    let len = reader.u32()?;
    reader.take((len as usize).saturating_sub(4))
}

fn size(reader: &mut Reader) -> Result<UVec2> {
    Ok(UVec2::new(reader.u16()?.into(), reader.u16()?.into()))
}

fn string(reader: &mut Reader) -> Result<String> {
    let len = reader.u16()?;
    Ok(String::from_utf8_lossy(reader.take(len.into())?.rest()).into_owned())
}
