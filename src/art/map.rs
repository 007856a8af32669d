use std::collections::BTreeMap;
use std::path::PathBuf;
use std::str::FromStr;

use glam::{IVec2, UVec2, Vec2};

use super::{Art, Clip, Tile, Tiles};
use crate::{Color, Error, Result};

/// An orthogonal tile map, as plain data. [`Graphics::tile_map`](crate::Graphics::tile_map) makes
/// it drawable.
///
/// ```
/// # use palbatch::*;
/// let art = Art::from(Image::from_fn(32, 16, |_, _| Color::GREEN)).cut(Grid::new(16, 16))?;
/// let mut ground = Tiles::default();
/// ground.set(IVec2::new(3, 2), Some(Tile::new(1)));
/// let mut map = Map::new(art);
/// map.layers.push(Layer::new("ground", LayerContent::Tiles(ground)));
/// assert_eq!(map.kinds_at(vec2(50.0, 40.0)).count(), 1);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Map {
    /// The size of a cell, in pixels.
    pub cell_size: UVec2,
    /// The least and greatest corners, in pixels. Where none are set, a [`TileMap`](crate::TileMap)
    /// takes those of its tiles.
    pub bounds: [Vec2; 2],
    /// The colour that was set in Tiled, for you to clear with.
    pub background: Option<Color>,
    /// The art that tiles are frames of.
    pub art: Vec<Art>,
    /// Each different tile, and each image layer's picture.
    pub kinds: Vec<TileKind>,
    /// Bottom first. Groups are folded into their members.
    pub layers: Vec<Layer>,
    /// The map's own.
    pub properties: Properties,
    /// The files that it was loaded from.
    pub files: Vec<PathBuf>,
    /// Where the camera's centre is when parallax shifts nothing.
    pub(crate) parallax_origin: Vec2,
    /// Whether cells are painted from the right, and from the bottom.
    pub(crate) backwards: [bool; 2],
}

/// One tile of a tileset.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct TileKind {
    /// Its class in Tiled.
    pub class: String,
    /// Its custom properties.
    pub properties: Properties,
    /// Its collision shapes, from its top left.
    pub shapes: Vec<MapObject>,
    /// Its place in [`Map::art`].
    pub art: usize,
    /// Its frame of that art.
    pub frame: usize,
    /// The kinds that it shows in turn.
    pub animation: Option<Clip>,
    /// The size that it is drawn at, in pixels.
    pub(crate) size: Vec2,
    pub(crate) offset: Vec2,
    /// The point that an object's position places, from 0 to 1.
    pub(crate) anchor: Vec2,
}

/// One layer of a [`Map`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Layer {
    /// Its name.
    pub name: String,
    /// A hidden layer is not drawn, but can still be looked up.
    pub visible: bool,
    /// In pixels.
    pub offset: Vec2,
    /// How fast it passes as the camera moves: 1 is with the world, and 0 is still.
    pub parallax: Vec2,
    /// Its tint, with its opacity as alpha.
    pub tint: Color,
    /// Its custom properties.
    pub properties: Properties,
    /// What it holds.
    pub content: LayerContent,
}

/// What a [`Layer`] holds.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum LayerContent {
    /// A grid.
    Tiles(Tiles),
    /// Free objects, in paint order. Those with a tile are drawn.
    Objects(Vec<MapObject>),
    /// One picture.
    Image {
        /// Its place in [`Map::kinds`].
        kind: u32,
        /// Whether it repeats across and down.
        repeat: [bool; 2],
    },
}

/// An object that was placed in Tiled: a spawn point, a trigger, a prop.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MapObject {
    /// Its number, which properties of other objects can name.
    pub id: u32,
    /// Its name.
    pub name: String,
    /// Its class, or else its tile's.
    pub class: String,
    /// As Tiled shows it: the top left of a shape, and mostly the bottom left of a tile.
    pub position: Vec2,
    /// Its width and height.
    pub size: Vec2,
    /// About its position, in radians clockwise.
    pub rotation: f32,
    /// Whether it is drawn.
    pub visible: bool,
    /// What it is.
    pub shape: Shape,
    /// Its own, over its template's and its tile's.
    pub properties: Properties,
}

/// What a [`MapObject`] is.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Shape {
    /// A rectangle.
    Rectangle,
    /// An ellipse.
    Ellipse,
    /// A point.
    Point,
    /// A closed outline, from its position.
    Polygon(Vec<Vec2>),
    /// An open one.
    Polyline(Vec<Vec2>),
    /// Words, for you to draw.
    Text(String),
    /// A tile.
    Tile(Tile),
}

/// Tiled's custom properties. A member of a class is named `outer.inner`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Properties(pub BTreeMap<String, String>);

impl Properties {
    /// A property as a number, `bool`, `String` or [`Color`], if it is there and is one.
    pub fn get<T: FromStr>(&self, name: &str) -> Option<T> {
        self.0.get(name)?.parse().ok()
    }
}

impl Layer {
    /// A visible layer that moves with the world.
    #[must_use]
    pub fn new(name: &str, content: LayerContent) -> Self {
        let (offset, parallax, properties) = (Vec2::ZERO, Vec2::ONE, Properties::default());
        Self {
            name: name.into(),
            visible: true,
            offset,
            parallax,
            tint: Color::WHITE,
            properties,
            content,
        }
    }

    /// Its grid, if it is a tile layer.
    pub fn tiles(&self) -> Option<&Tiles> {
        if let LayerContent::Tiles(tiles) = &self.content { Some(tiles) } else { None }
    }

    /// Its grid to edit, if it is a tile layer.
    pub fn tiles_mut(&mut self) -> Option<&mut Tiles> {
        if let LayerContent::Tiles(tiles) = &mut self.content { Some(tiles) } else { None }
    }
}

impl Map {
    /// A map with no layers, whose tiles are the frames of `art` and whose cells fit the first.
    #[must_use]
    pub fn new(art: Art) -> Self {
        let mut map = Self { cell_size: art.frames()[0].size, ..Self::default() };
        map.add_art(art);
        map
    }

    /// Adds a kind of tile for each frame, and returns the number of the first.
    pub fn add_art(&mut self, art: Art) -> u32 {
        let first = self.kinds.len() as u32;
        self.kinds.extend(art.frames().iter().enumerate().map(|(frame, own)| TileKind {
            art: self.art.len(),
            frame,
            size: own.size.as_vec2(),
            anchor: Vec2::Y,
            ..TileKind::default()
        }));
        self.art.push(art);
        first
    }

    /// The place in [`layers`](Self::layers) of the layer with this name.
    pub fn find_layer(&self, name: &str) -> Result<usize> {
        let names = || self.layers.iter().map(|layer| layer.name.as_str());
        names().position(|own| own == name).ok_or_else(|| Error::no_such("layer", name, names()))
    }

    /// The box around all tiles in pixels, grown to whole squares of `step` cells.
    pub(crate) fn bounds_of_tiles(&self, step: i32) -> [Vec2; 2] {
        let reaches = self.layers.iter().filter_map(|layer| layer.tiles()?.reach());
        let all = reaches.reduce(|[a, b], [c, d]| [a.min(c), b.max(d)]).unwrap_or_default();
        let [min, max] = all.map(|cell| cell.div_euclid(IVec2::splat(step)).as_vec2());
        [min, max + 1.0].map(|square| square * step as f32 * self.cell_size.as_vec2())
    }

    /// The cell that holds a point.
    pub fn cell_at(&self, point: Vec2) -> IVec2 {
        (point / self.cell_size.as_vec2()).floor().as_ivec2()
    }

    /// The tiles under a point, in all layers, hidden ones too: for collisions.
    pub fn kinds_at(&self, point: Vec2) -> impl Iterator<Item = &TileKind> {
        let tile = move |layer: &Layer| layer.tiles()?.get(self.cell_at(point - layer.offset));
        self.layers.iter().filter_map(tile).filter_map(|tile| self.kinds.get(tile.kind as usize))
    }

    /// The objects of all layers.
    pub fn objects(&self) -> impl Iterator<Item = &MapObject> {
        self.layers.iter().flat_map(|layer| match &layer.content {
            LayerContent::Objects(objects) => objects.as_slice(),
            _ => &[],
        })
    }
}
