use std::f32::consts::FRAC_PI_2;
use std::ops::{Deref, RangeBounds};

use glam::{Vec2, Vec2Swizzles};

use super::{Draw, Frame, Graphics, Sheet};
use crate::{Coloring, Layer, LayerContent, Map, MapObject, Result, Shape, Sprite, Tile, TileKind};

/// A [`Map`] that can be drawn. Its tiles are sprites in the frame's current draw call, and only the
/// cells in view cost anything. It reads as its map.
///
/// ```
/// # use palbatch::*;
/// # fn draw(frame: &mut Frame, camera: &Camera, hero: Sprite) -> Result<()> {
/// let level = frame.tile_map(Map::load("assets/level.tmx")?)?;
/// let roofs = level.find_layer("roofs")?;
/// frame.with_camera(camera, |frame| {
///     level.draw_layers(frame, ..roofs);
///     frame.draw(hero);
///     level.draw_layers(frame, roofs..);
/// });
/// # Ok(()) }
/// ```
#[derive(Clone, Debug)]
pub struct TileMap {
    map: Map,
    sheets: Vec<(Sheet, Coloring)>,
    /// How far a tile can stick out of its cell.
    overhang: f32,
}

impl Graphics {
    /// Puts a map's art on the GPU.
    pub fn tile_map(&mut self, mut map: Map) -> Result<TileMap> {
        if map.bounds == [Vec2::ZERO; 2] {
            map.bounds = map.bounds_of_tiles(1);
        }
        let sheets = map
            .art
            .iter()
            .map(|art| Ok((self.sheet(art)?, Coloring::TINT)))
            .collect::<Result<_>>()?;
        let pictures: Vec<_> = map
            .layers
            .iter()
            .filter_map(|layer| match layer.content {
                LayerContent::Image { kind, .. } => Some(kind),
                _ => None,
            })
            .collect();
        let tiles = map.kinds.iter().zip(0..).filter(|(_, number)| !pictures.contains(number));
        let cell = map.cell_size.min_element() as f32;
        let reach =
            tiles.map(|(kind, _)| kind.size.max_element() - cell + kind.offset.abs().max_element());
        Ok(TileMap { overhang: reach.fold(0.0, f32::max), map, sheets })
    }
}

impl TileMap {
    /// Colours the tiles of one of the map's [`art`](Map::art) with a palette or a mask.
    pub fn set_coloring(&mut self, art: usize, coloring: impl Into<Coloring>) {
        if let Some(sheet) = self.sheets.get_mut(art) {
            sheet.1 = coloring.into();
        }
    }

    /// The layers, to edit. The art and the kinds of tile are settled.
    pub fn layers_mut(&mut self) -> &mut Vec<Layer> {
        &mut self.map.layers
    }

    /// Draws some of the layers, so that sprites can go between them.
    pub fn draw_layers(&self, frame: &mut Frame, layers: impl RangeBounds<usize>) {
        let chosen =
            self.layers.iter().enumerate().filter(|(i, layer)| layer.visible && layers.contains(i));
        chosen.for_each(|(_, layer)| self.draw_layer(frame, layer));
    }

    fn draw_layer(&self, frame: &mut Frame, layer: &Layer) {
        let eye = frame.state.camera.map_or(Vec2::ZERO, |lens| lens.center - self.parallax_origin);
        // Whole units, so that tiles still meet exactly.
        let origin = layer.offset + (eye * (1.0 - layer.parallax)).round();
        let [min, max] = frame.visible().map(|corner| corner - origin);
        let time = frame.renderer.time;
        let mut draw = |mut sprite: Sprite| {
            sprite.position += origin;
            // Straight to the queue, as a camera would round the centres of odd sizes.
            frame.queue().push_sprite(sprite.tint(layer.tint));
        };
        match &layer.content {
            LayerContent::Tiles(tiles) => {
                let cells = [self.cell_at(min - self.overhang), self.cell_at(max + self.overhang)];
                tiles.for_each_in(cells, self.backwards, |cell, tile| {
                    let foot = (cell.as_vec2() + Vec2::Y) * self.cell_size.as_vec2();
                    self.cell_sprite(tile, foot, time).into_iter().for_each(&mut draw);
                });
            }
            LayerContent::Objects(objects) => {
                let near = |object: &&MapObject| {
                    let gap = object.position - object.position.max(min).min(max);
                    object.visible && gap.length() <= 2.0 * object.size.length() + self.overhang
                };
                objects
                    .iter()
                    .filter(near)
                    .filter_map(|object| self.object_sprite(object, time))
                    .for_each(draw);
            }
            &LayerContent::Image { kind, repeat } => {
                let Some((sprite, TileKind { size, .. })) = self.sprite(Tile::new(kind), time)
                else {
                    return;
                };
                let copies = |axis: usize| match repeat[axis] {
                    true => ((min / size)[axis].floor() as i32..=(max / size)[axis].floor() as i32)
                        .take(4096),
                    false => (0..=0).take(1),
                };
                for (x, y) in copies(1).flat_map(|y| copies(0).map(move |x| (x, y))) {
                    draw(sprite.at((x as f32 + 0.5) * size.x, (y as f32 + 0.5) * size.y));
                }
            }
        }
    }

    /// Centred on the origin, at its kind's size.
    #[inline]
    fn sprite(&self, tile: Tile, time: f64) -> Option<(Sprite, &TileKind)> {
        let mut kind = self.kinds.get(tile.kind as usize)?;
        if let Some(clip) = &kind.animation {
            kind = self.kinds.get(clip.frame_at(time))?;
        }
        let (sheet, coloring) = self.sheets.get(kind.art)?;
        let mut sprite = sheet.sprite(kind.frame).palette(*coloring).pivot(crate::Pivot::CENTER);
        sprite.scale = kind.size / sheet.frames().get(kind.frame)?.size.as_vec2();
        let upright = sprite.flip_x(tile.flip_x).flip_y(tile.flip_y);
        let turned = sprite.rotation(FRAC_PI_2).flip_x(tile.flip_y).flip_y(!tile.flip_x);
        Some((if tile.transposed { turned } else { upright }, kind))
    }

    /// A tile stands on the bottom left corner of its cell.
    #[inline]
    fn cell_sprite(&self, tile: Tile, foot: Vec2, time: f64) -> Option<Sprite> {
        let (mut sprite, kind) = self.sprite(tile, time)?;
        let size = if tile.transposed { kind.size.yx() } else { kind.size };
        sprite.position = foot + kind.offset + size * Vec2::new(0.5, -0.5);
        Some(sprite)
    }

    fn object_sprite(&self, object: &MapObject, time: f64) -> Option<Sprite> {
        let Shape::Tile(tile) = object.shape else { return None };
        let (mut sprite, kind) = self.sprite(tile, time)?;
        let stretch = object.size / kind.size;
        let to_center = (0.5 - kind.anchor) * object.size + kind.offset * stretch;
        sprite.position = object.position + Vec2::from_angle(object.rotation).rotate(to_center);
        sprite.scale *= stretch;
        sprite.rotation += object.rotation;
        Some(sprite)
    }
}

impl Draw for &TileMap {
    fn draw(self, frame: &mut Frame) {
        self.draw_layers(frame, ..);
    }
}

impl Deref for TileMap {
    type Target = Map;

    fn deref(&self) -> &Map {
        &self.map
    }
}
