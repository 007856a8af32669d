//! Composites a frame's cels, as Aseprite shows them.

use std::borrow::Cow;

use glam::{IVec2, UVec2, Vec2Swizzles};
use rustc_hash::FxHashMap;

use super::blend::blend;
use super::chunks::{Cel, Content, Depth, File, Layer};
use crate::formats::bytes::read_up_to;
use crate::{Color, Error, Image, Palette, Result};

/// A pixel so far, with the index last painted there.
type Canvas = Vec<(Color, u8)>;

pub(super) struct Flattener<'a> {
    file: &'a File<'a>,
    /// The current frame's.
    palette: Vec<Color>,
    tilesets: FxHashMap<u32, Vec<u8>>,
}

impl<'a> Flattener<'a> {
    pub fn new(file: &'a File<'a>) -> Self {
        Self { file, palette: Vec::new(), tilesets: FxHashMap::default() }
    }

    /// Frames must be asked for in order. One keeps its indices if `palette` shows them rightly,
    /// which opacity, a blend mode or a later palette can prevent.
    pub fn frame(&mut self, frame: usize, palette: &Palette) -> Result<Image> {
        let File { size, depth, transparent_index, .. } = *self.file;
        self.file.frames[frame].change_palette(&mut self.palette);
        let mut canvas = self.empty_canvas();
        if depth == Depth::Indexed && self.file.has_background() {
            canvas.fill((self.entry(transparent_index), transparent_index));
        }
        self.paint_group(frame, None, &mut canvas)?;
        let shown = |&(color, index): &(Color, u8)| {
            palette.get(usize::from(index)).is_some_and(|entry| entry.visible() == color.visible())
        };
        if depth == Depth::Indexed && palette.len() <= Palette::MAX_LEN && canvas.iter().all(shown)
        {
            let indices = canvas.iter().map(|pixel| pixel.1).collect();
            return Image::from_indices(size.x, size.y, indices, palette.clone());
        }
        Image::new(size.x, size.y, canvas.iter().map(|pixel| pixel.0).collect())
    }

    /// A tileset's tiles, one under another, and their size.
    pub fn tiles(&mut self, id: u32) -> Result<(Image, UVec2)> {
        self.file.frames.iter().take(1).for_each(|frame| frame.change_palette(&mut self.palette));
        let (_, count, tile) = self.unpack_tileset(Some(id))?;
        let pixels = self.tilesets[&id].chunks_exact(self.file.depth as usize);
        let pixels = pixels.map(|bytes| self.pixel(bytes, false).unwrap_or_default().0);
        Ok((Image::new(tile.x, tile.y.saturating_mul(count), pixels.collect())?, tile))
    }

    /// The pixel that `bytes` start with, unless it is the transparent index.
    #[inline]
    fn pixel(&self, bytes: &[u8], background: bool) -> Option<(Color, u8)> {
        match bytes[..self.file.depth as usize] {
            [r, g, b, a] => Some((Color::rgba(r, g, b, a), 0)),
            [grey, a] => Some((Color::rgba(grey, grey, grey, a), 0)),
            [index] if index != self.file.transparent_index || background => {
                Some((self.entry(index), index))
            }
            _ => None,
        }
    }

    fn empty_canvas(&self) -> Canvas {
        vec![
            (Color::TRANSPARENT, self.file.transparent_index);
            self.file.size.element_product() as usize
        ]
    }

    fn entry(&self, index: u8) -> Color {
        self.palette.get(usize::from(index)).copied().unwrap_or_default()
    }

    fn paint_group(
        &mut self,
        frame: usize,
        group: Option<usize>,
        canvas: &mut Canvas,
    ) -> Result<()> {
        let file = self.file;
        let belongs =
            |layer: &Layer| layer.shown && (!file.composes_groups || layer.parent == group);
        let cels = file.frames[frame].cels.iter().map(|cel| (cel.layer, Some(cel)));
        let groups =
            (0..file.layers.len()).filter(|&i| file.composes_groups && file.layers[i].group);
        let mut steps: Vec<_> = cels.chain(groups.map(|layer| (layer, None))).collect();
        steps.retain(|step| file.layers.get(step.0).is_some_and(belongs));
        steps.sort_by_key(|&(layer, cel)| {
            let z_index = cel.map_or(0, |cel| cel.z_index);
            (layer as isize + isize::from(z_index), z_index)
        });
        for (index, cel) in steps {
            let layer = &file.layers[index];
            if let Some(cel) = cel {
                self.paint_cel(layer, cel, canvas)?;
                continue;
            }
            let mut inner = self.empty_canvas();
            self.paint_group(frame, Some(index), &mut inner)?;
            canvas
                .iter_mut()
                .zip(inner)
                .for_each(|(below, pixel)| paint(below, pixel, layer, layer.opacity));
        }
        Ok(())
    }

    fn paint_cel(&mut self, layer: &Layer, cel: &'a Cel<'a>, canvas: &mut Canvas) -> Result<()> {
        let depth = self.file.depth as usize;
        let cel = self.file.linked(cel);
        match cel.content {
            Content::Link { .. } => {
                return Err(Error::invalid("a cel is linked to one that is missing"));
            }
            Content::Pixels { size, data, compressed } => {
                let pixels = unpack(data, compressed, size.as_u64vec2().element_product(), depth)?;
                let offset =
                    |at: UVec2| Some((at.y as usize * size.x as usize + at.x as usize) * depth);
                self.paint_pixels(layer, cel, size, &pixels, offset, canvas);
            }
            Content::Tiles {
                size,
                bytes_each,
                masks: [number, flip_x, flip_y, diagonal],
                data,
            } => {
                let cells = unpack(data, true, size.as_u64vec2().element_product(), bytes_each)?;
                let (id, count, tile_size) = self.unpack_tileset(layer.tileset)?;
                let offset = |at: UVec2| {
                    let (cell, mut within) = (at / tile_size, at % tile_size);
                    let cell = &cells
                        [(cell.y as usize * size.x as usize + cell.x as usize) * bytes_each..];
                    let tile = cell[..bytes_each]
                        .iter()
                        .rev()
                        .fold(0, |tile, &byte| tile << 8 | u32::from(byte));
                    let flips = glam::BVec2::new(tile & flip_x != 0, tile & flip_y != 0);
                    within = UVec2::select(flips, tile_size - 1 - within, within);
                    within = if tile & diagonal != 0 { within.yx() } else { within };
                    let row = (tile & number) as usize * tile_size.y as usize + within.y as usize;
                    let exists = tile & number < count && within.cmplt(tile_size).all();
                    exists.then(|| (row * tile_size.x as usize + within.x as usize) * depth)
                };
                self.paint_pixels(
                    layer,
                    cel,
                    size * tile_size,
                    &self.tilesets[&id],
                    offset,
                    canvas,
                );
            }
        }
        Ok(())
    }

    /// Returns its id, its number of tiles and their size.
    fn unpack_tileset(&mut self, id: Option<u32>) -> Result<(u32, u32, UVec2)> {
        let tileset = self.file.tilesets.iter().find(|tileset| Some(tileset.id) == id);
        let missing = || Error::invalid("the tileset is not in this file");
        let tileset = tileset.ok_or_else(missing)?;
        if !self.tilesets.contains_key(&tileset.id) {
            let pixels =
                tileset.tile_size.as_u64vec2().element_product() * u64::from(tileset.count);
            let tiles =
                unpack(tileset.data.ok_or_else(missing)?, true, pixels, self.file.depth as usize)?;
            self.tilesets.insert(tileset.id, tiles.into_owned());
        }
        Ok((tileset.id, tileset.count, tileset.tile_size))
    }

    /// `offset` says where in `data` each of the cel's pixels is.
    fn paint_pixels(
        &self,
        layer: &Layer,
        cel: &Cel,
        size: UVec2,
        data: &[u8],
        offset: impl Fn(UVec2) -> Option<usize>,
        canvas: &mut Canvas,
    ) {
        let opacity = Color::multiply_bytes(layer.opacity, cel.opacity);
        let start = cel.position.max(IVec2::ZERO);
        let end = cel.position.saturating_add_unsigned(size).min(self.file.size.as_ivec2());
        for y in start.y..end.y {
            for x in start.x..end.x {
                let Some(offset) = offset((IVec2::new(x, y) - cel.position).as_uvec2()) else {
                    continue;
                };
                let Some(pixel) = self.pixel(&data[offset..], layer.background) else { continue };
                paint(
                    &mut canvas[(y * self.file.size.x as i32 + x) as usize],
                    pixel,
                    layer,
                    opacity,
                );
            }
        }
    }
}

#[inline]
fn paint(below: &mut (Color, u8), (color, index): (Color, u8), layer: &Layer, opacity: u8) {
    if color.a != 0 {
        *below = (blend(below.0, color, opacity, layer.blend_mode), index);
    }
}

fn unpack(data: &[u8], compressed: bool, count: u64, bytes_each: usize) -> Result<Cow<'_, [u8]>> {
    Error::check_limit("a cel's or tileset's number of pixels", count, Image::MAX_PIXELS)?;
    let len = count as usize * bytes_each;
    let bytes = match compressed && len > 0 {
        true => read_up_to(flate2::read::ZlibDecoder::new(data), len).ok().map(Cow::Owned),
        false => Some(Cow::Borrowed(data)),
    };
    bytes
        .filter(|bytes| bytes.len() >= len)
        .ok_or_else(|| Error::invalid("a cel's pixels are damaged"))
}
