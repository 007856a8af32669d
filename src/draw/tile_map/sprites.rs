//! Turns a map's tiles and objects into sprites.

use std::f32::consts::FRAC_PI_2;

use glam::{IVec2, Vec2, Vec2Swizzles};

use super::TileMap;
use crate::{Color, Layer, MapObject, Pivot, Shape, Sprite, Tile, TileKind, Tiles};

impl TileMap {
    /// Centred on the origin, at its kind's size.
    #[inline]
    pub(super) fn sprite(&self, tile: Tile, time: f64) -> Option<(Sprite, &TileKind)> {
        let mut kind = self.kinds.get(tile.kind as usize)?;
        if let Some(clip) = &kind.animation {
            kind = self.kinds.get(clip.frame_at(time))?;
        }
        let (sheet, coloring) = self.sheets.get(kind.art)?;
        let mut sprite = sheet.sprite(kind.frame).palette(**coloring).pivot(Pivot::CENTER);
        sprite.scale = kind.size / sheet.frames().get(kind.frame)?.size.as_vec2();
        let upright = sprite.flip_x(tile.flip_x).flip_y(tile.flip_y);
        let turned = sprite.rotation(FRAC_PI_2).flip_x(tile.flip_y).flip_y(!tile.flip_x);
        Some((if tile.transposed { turned } else { upright }, kind))
    }

    /// A tile stands on the bottom left corner of its cell.
    #[inline]
    pub(super) fn cell_sprite(
        &self,
        tiles: &Tiles,
        cell: IVec2,
        tile: Tile,
        time: f64,
    ) -> Option<Sprite> {
        let foot = (cell.as_vec2() + Vec2::Y) * self.cell_size.as_vec2();
        let (mut sprite, kind) = self.sprite(tile, time)?;
        let size = if tile.transposed { kind.size.yx() } else { kind.size };
        sprite.position = foot + kind.offset + size * Vec2::new(0.5, -0.5);
        if let Some(own) = tiles.palette(cell).and_then(|number| self.palette(number)) {
            sprite.coloring = own;
        }
        Some(sprite)
    }

    /// Whether a tile reaches out of its cell, at any step of its animation.
    pub(super) fn overhangs(&self, tile: Tile) -> bool {
        let reaches_out = |kind: &TileKind| {
            let size = if tile.transposed { kind.size.yx() } else { kind.size };
            kind.offset != Vec2::ZERO || size.cmpgt(self.cell_size.as_vec2()).any()
        };
        self.kinds.get(tile.kind as usize).is_some_and(|kind| match &kind.animation {
            Some(clip) => clip.frames().filter_map(|step| self.kinds.get(step)).any(reaches_out),
            None => reaches_out(kind),
        })
    }

    pub(super) fn object_sprite(&self, object: &MapObject, time: f64) -> Option<Sprite> {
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

/// What a layer does to each of its sprites.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Placement {
    pub offset: Vec2,
    pub tint: Color,
}

impl Placement {
    pub fn of(layer: &Layer) -> Self {
        Self { offset: layer.offset, tint: layer.tint }
    }

    #[inline]
    pub fn apply(self, sprite: Sprite) -> Sprite {
        sprite.position(sprite.position + self.offset).tint(self.tint)
    }
}
