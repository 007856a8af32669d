//! A tile map, beside the layers that the reference draws for it.

use std::rc::Rc;

use palbatch::*;

use super::assets::Assets;
use super::program::{ArtSpec, CELL, CELLS_A_SIDE, FRAMES_A_SHEET, PLACES};
use crate::reference::{ANIMATED_KIND, ANIMATION, Paint, Scene, State, TileLayer};

const TILESET: ArtSpec =
    ArtSpec { seed: 7, frame_size: UVec2::splat(CELL), soft: true, trimmed: false };

/// Each layer's offset and tint, and one in how many of its cells starts with a tile.
const LAYERS: [(Vec2, Color, i32); 2] =
    [(Vec2::ZERO, Color::WHITE, 1), (vec2(2.0, -1.0), Color::rgba(255, 200, 90, 180), 7)];

pub struct Level {
    map: TileMap,
    layers: Vec<TileLayer>,
    /// The index of the tiles' palette.
    palette: Option<usize>,
    /// Whether the map has been drawn with that palette, and so keeps it.
    drawn: bool,
}

impl Level {
    pub fn new(gfx: &mut Graphics) -> Self {
        let art = Rc::new(TILESET.paint());
        let mut map = Map::new(Art::clone(&art));
        map.kinds[ANIMATED_KIND].animation = Some(Clip::new("", ANIMATION.map(|kind| (kind, 1.0))));
        let mut layers = Vec::new();
        for (offset, tint, _) in LAYERS {
            let mut layer = Layer::new("", LayerContent::Tiles(Tiles::default()));
            layer.offset = offset;
            layer.tint = tint;
            map.layers.push(layer);
            let (art, cells, offset) = (art.clone(), Default::default(), offset.as_dvec2());
            layers.push(TileLayer { art, cells, offset, paint: Paint::Tint, tint });
        }
        let mut level =
            Self { map: gfx.tile_map(map).unwrap(), layers, palette: None, drawn: false };
        PLACES.into_iter().for_each(|place| level.fill(place));
        level
    }

    /// `cell` counts from `place`.
    pub fn set_tile(&mut self, layer: usize, place: Vec2, cell: IVec2, tile: Option<Tile>) {
        let cell = cell + (place / CELL as f32).as_ivec2();
        self.map.layers_mut()[layer].tiles_mut().unwrap().set(cell, tile);
        match tile {
            Some(tile) => self.layers[layer].cells.insert((cell.y, cell.x), tile),
            None => self.layers[layer].cells.remove(&(cell.y, cell.x)),
        };
    }

    pub fn set_palette(&mut self, palette: Option<usize>, assets: &Assets) {
        let coloring = palette.map(|index| assets.palettes.0[index].facts.coloring);
        self.map.set_coloring(0, coloring.unwrap_or(Coloring::TINT));
        self.palette = palette;
        self.drawn = false;
    }

    pub fn draw(&mut self, frame: &mut Frame, scene: &mut Scene, state: State, assets: &Assets) {
        frame.draw(&self.map);
        self.drawn = true;
        for layer in &mut self.layers {
            layer.paint = match self.palette {
                Some(index) => Paint::Indexed(assets.palettes.0[index].facts.colors.clone()),
                None => Paint::Tint,
            };
            scene.draw_tiles(layer, state);
        }
    }

    /// The palette that the engine must keep for it.
    pub fn held_palette(&self) -> Option<usize> {
        self.palette.filter(|_| self.drawn)
    }

    pub fn remove_retired(&mut self, assets: &Assets) {
        if self.palette.is_some_and(|index| assets.palettes.0[index].retired) {
            self.set_palette(None, assets);
        }
    }

    /// Lays every kind of tile, in every orientation.
    fn fill(&mut self, place: Vec2) {
        for (layer, (_, _, one_in)) in LAYERS.into_iter().enumerate() {
            for i in (0..CELLS_A_SIDE * CELLS_A_SIDE).filter(|i| i % one_in == 0) {
                let mut tile = Tile::new(i as u32 / 3 % FRAMES_A_SHEET as u32);
                tile.flip_x = i & 1 != 0;
                tile.flip_y = i & 2 != 0;
                tile.transposed = i & 16 != 0;
                self.set_tile(layer, place, ivec2(i % CELLS_A_SIDE, i / CELLS_A_SIDE), Some(tile));
            }
        }
    }
}
