mod repeating;
mod resident;
mod sprites;

use std::ops::{Deref, RangeBounds};
use std::sync::{Arc, Mutex, PoisonError};

use glam::Vec2;
use repeating::Blocks;
use resident::ResidentLayers;
use rustc_hash::FxHashMap;
use sprites::Placement;

use super::{Draw, Frame, Graphics, Sheet};
use crate::record::{Focus, Scope, View};
use crate::resources::Pins;
use crate::{Camera, Coloring, Layer, LayerContent, Map, MapObject, Rect, Result, Tiles};

/// A layer with this many cells in view is worth a draw call of its own.
const LEAST_RESIDENT_CELLS: f64 = 4096.0;
/// Keeping more tiles than this would take too much memory.
const MOST_RESIDENT_CELLS: f64 = 2e6;

/// A [`Map`] that can be drawn. It dereferences to that map.
///
/// Only the cells in view cost anything. A layer with a few thousand of them stays on the GPU, in a
/// draw call of its own. The tiles of other layers are sprites in the frame's current draw call.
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
    /// Each colouring is pinned, which keeps its palette alive.
    sheets: Vec<(Sheet, Arc<Coloring>)>,
    /// What the cells' palette numbers stand for. These are pinned too.
    palettes: FxHashMap<u16, Arc<Coloring>>,
    pins: Pins,
    /// How far a tile can stick out of its cell, in pixels.
    overhang: f32,
    /// How often the layers have been lent out for editing.
    edits: u64,
    /// How often any of the colourings has been replaced.
    recolorings: u64,
    cache: Cache,
}

/// What drawing keeps from frame to frame. A clone starts with nothing.
#[derive(Debug, Default)]
struct Cache(Mutex<(ResidentLayers, Blocks)>);

impl Clone for Cache {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Graphics {
    /// Puts a map's art on the GPU.
    pub fn tile_map(&mut self, mut map: Map) -> Result<TileMap> {
        if map.bounds == [Vec2::ZERO; 2] {
            map.bounds = map.bounds_of_tiles(1);
        }
        let plain = Arc::new(Coloring::TINT);
        let sheets = map
            .art
            .iter()
            .map(|art| Ok((self.sheet(art)?, plain.clone())))
            .collect::<Result<_>>()?;
        Ok(TileMap {
            overhang: overhang(&map),
            map,
            sheets,
            palettes: FxHashMap::default(),
            pins: self.pins.clone(),
            edits: 0,
            recolorings: 0,
            cache: Cache::default(),
        })
    }
}

fn overhang(map: &Map) -> f32 {
    let picture_of = |layer: &Layer| match layer.content {
        LayerContent::Image { kind, .. } => Some(kind),
        _ => None,
    };
    let pictures: Vec<_> = map.layers.iter().filter_map(picture_of).collect();
    let tiles = map.kinds.iter().zip(0..).filter(|(_, number)| !pictures.contains(number));
    // A tile may be turned, so its longer side may lie along the cell's shorter one.
    let cell = map.cell_size.min_element() as f32;
    let reaches = tiles.map(|(kind, _)| {
        (kind.size.max_element() - cell).max(0.0) + kind.offset.abs().max_element()
    });
    reaches.fold(0.0, f32::max)
}

impl TileMap {
    /// How the tiles of one of the map's [`art`](Map::art) are coloured.
    pub fn coloring(&self, art: usize) -> Option<Coloring> {
        self.sheets.get(art).map(|(_, coloring)| **coloring)
    }

    /// Colours the tiles of one of the map's [`art`](Map::art) with a palette or a mask. The map
    /// keeps the palette alive.
    pub fn set_coloring(&mut self, art: usize, coloring: impl Into<Coloring>) {
        let coloring = coloring.into();
        if let Some((_, own)) = self.sheets.get_mut(art).filter(|(_, own)| **own != coloring) {
            *own = self.pins.pin(coloring);
            self.recolorings += 1;
        }
    }

    /// Colours the whole map, as [`set_coloring`](Self::set_coloring) does for each of its art. A
    /// palette that was made from a [`Swap`](crate::Swap) fits every tileset. Cells that have a
    /// palette of their own keep it.
    pub fn recolor(&mut self, coloring: impl Into<Coloring>) {
        let coloring = coloring.into();
        for art in 0..self.sheets.len() {
            self.set_coloring(art, coloring);
        }
    }

    /// How the cells with this [palette number](Tiles::set_palette) are coloured. If it is `None`,
    /// they are coloured like the rest of the map.
    pub fn palette(&self, number: u16) -> Option<Coloring> {
        self.palettes.get(&number).map(|coloring| **coloring)
    }

    /// Colours the cells that have this [palette number](Tiles::set_palette), in any layer, with a
    /// palette or a mask. The map keeps the palette alive.
    ///
    /// ```
    /// # use palbatch::*;
    /// # fn capture(level: &mut TileMap, red_team: &LivePalette, cell: IVec2) {
    /// const RED_TEAM: u16 = 0;
    /// level.set_palette(RED_TEAM, red_team);
    /// if let Some(ground) = level.layers_mut()[0].tiles_mut() {
    ///     ground.set_palette(cell, Some(RED_TEAM));
    /// }
    /// # }
    /// ```
    pub fn set_palette(&mut self, number: u16, coloring: impl Into<Coloring>) {
        let coloring = coloring.into();
        if self.palette(number) != Some(coloring) {
            self.palettes.insert(number, self.pins.pin(coloring));
            self.recolorings += 1;
        }
    }

    /// The layers, to edit. The art and the kinds of tile are settled.
    pub fn layers_mut(&mut self) -> &mut Vec<Layer> {
        self.edits += 1;
        &mut self.map.layers
    }

    /// Draws some of the layers, so that sprites can go between them.
    pub fn draw_layers(&self, frame: &mut Frame, layers: impl RangeBounds<usize>) {
        let chosen = (0..self.layers.len())
            .filter(|index| self.layers[*index].visible && layers.contains(index));
        frame.timed(|frame| {
            for index in chosen {
                // Tiles must meet their neighbours, so none is moved for being at a camera's centre.
                let view = self.view_of(&self.layers[index], frame);
                let scope = Scope { view, focus: Focus::NONE, ..*frame.scope() };
                frame.with_scope(scope, |frame| self.draw_layer(frame, index));
            }
        });
    }

    /// A parallax layer is seen by a camera of its own, which moves by whole pixels as any does.
    fn view_of(&self, layer: &Layer, frame: &Frame) -> View {
        let Some(camera) = frame.camera().filter(|_| layer.parallax != Vec2::ONE) else {
            return frame.scope().view;
        };
        let center = self.parallax_origin + (camera.center - self.parallax_origin) * layer.parallax;
        View::new(Camera { center, ..camera }.transform(frame.size()), 1.0)
    }

    fn draw_layer(&self, frame: &mut Frame, index: usize) {
        let (layer, scope) = (&self.layers[index], frame.scope());
        let visible = scope.view.visible(scope.scissor.into()).translate(-layer.offset);
        match &layer.content {
            LayerContent::Tiles(tiles) => self.draw_tiles(frame, index, tiles, visible),
            LayerContent::Objects(objects) => {
                let is_near = |object: &&MapObject| {
                    let gap = object.position - object.position.max(visible.min).min(visible.max);
                    object.visible && gap.length() <= 2.0 * object.size.length() + self.overhang
                };
                let time = frame.time();
                for sprite in objects
                    .iter()
                    .filter(is_near)
                    .filter_map(|object| self.object_sprite(object, time))
                {
                    frame.draw(Placement::of(layer).apply(sprite));
                }
            }
            &LayerContent::Image { kind, repeat } => {
                let blocks = &mut self.cache.0.lock().unwrap_or_else(PoisonError::into_inner).1;
                blocks.draw(frame, self, layer, (kind, repeat), visible);
            }
        }
    }

    fn draw_tiles(&self, frame: &mut Frame, index: usize, tiles: &Tiles, visible: Rect) {
        let reach = visible.grow(Vec2::splat(self.overhang));
        let (cells, count) = tiles.clip([reach.min, reach.max].map(|corner| self.cell_at(corner)));
        let stays = frame.optimizations().resident_tiles.applies(count >= LEAST_RESIDENT_CELLS);
        if stays && (1.0..=MOST_RESIDENT_CELLS).contains(&count) {
            let residents = &mut self.cache.0.lock().unwrap_or_else(PoisonError::into_inner).0;
            return residents.draw(frame, self, (index, tiles), cells);
        }
        let (time, placement) = (frame.time(), Placement::of(&self.layers[index]));
        tiles.for_each_in(cells, self.backwards, |cell, tile| {
            if let Some(sprite) = self.cell_sprite(tiles, cell, tile, time) {
                frame.draw(placement.apply(sprite));
            }
        });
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
