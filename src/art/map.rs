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
    /// The map's top left and bottom right corners, in pixels. If they are not set, a
    /// [`TileMap`](crate::TileMap) uses the box around its tiles.
    pub bounds: [Vec2; 2],
    /// The background colour that was set in Tiled. It is not drawn; clear the frame with it.
    pub background: Option<Color>,
    /// The tilesets and pictures. Each kind of tile is one frame of one of them.
    pub art: Vec<Art>,
    /// Every kind of tile, and each image layer's picture. [`Tile::kind`] is an index into this.
    pub kinds: Vec<TileKind>,
    /// The layers in paint order, bottom first. Tiled's groups are flattened: a group's settings
    /// are applied to the layers in it.
    pub layers: Vec<Layer>,
    /// The custom properties that were set on the map as a whole.
    pub properties: Properties,
    /// The files that the map was loaded from.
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
    /// The tile's class in Tiled, or an empty string.
    pub class: String,
    /// The custom properties that were set on the tile in its tileset.
    pub properties: Properties,
    /// The tile's collision shapes, in pixels from its top left.
    pub shapes: Vec<MapObject>,
    /// The index in [`Map::art`] of the art that holds the tile's picture.
    pub art: usize,
    /// The index of the tile's picture among the frames of [`art`](Self::art).
    pub frame: usize,
    /// The tile's animation. The clip's frame numbers are indices into [`Map::kinds`].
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
    /// The layer's name, which [`Map::find_layer`] looks for.
    pub name: String,
    /// A hidden layer is not drawn, but can still be looked up.
    pub visible: bool,
    /// How far the layer is shifted from the map's origin, in pixels.
    pub offset: Vec2,
    /// How fast the layer scrolls as the camera moves: 1 is with the world, and 0 stays still on
    /// the screen.
    pub parallax: Vec2,
    /// The colour that the layer is multiplied by. Its alpha is the layer's opacity.
    pub tint: Color,
    /// The custom properties that were set on the layer.
    pub properties: Properties,
    /// The layer's tiles, objects or picture.
    pub content: LayerContent,
}

/// What a [`Layer`] holds.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum LayerContent {
    /// A grid of tiles.
    Tiles(Tiles),
    /// Free objects, in paint order. Those with a tile are drawn.
    Objects(Vec<MapObject>),
    /// One picture.
    Image {
        /// The picture's index in [`Map::kinds`].
        kind: u32,
        /// Whether the picture repeats horizontally, and whether it repeats vertically.
        repeat: [bool; 2],
    },
}

/// An object that was placed in Tiled: a spawn point, a trigger, a prop.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MapObject {
    /// The object's id in Tiled, by which other objects' properties refer to it.
    pub id: u32,
    /// The object's name in Tiled, or an empty string.
    pub name: String,
    /// The object's class in Tiled. A tile object that has none takes its tile's class.
    pub class: String,
    /// The position in pixels, as Tiled shows it: the top left of a shape, or the bottom left of a
    /// tile unless its tileset sets another alignment.
    pub position: Vec2,
    /// The object's width and height, in pixels.
    pub size: Vec2,
    /// The rotation about `position`, in radians clockwise.
    pub rotation: f32,
    /// Whether the object is shown. Only tile objects are ever drawn by the map.
    pub visible: bool,
    /// The object's geometry, text or tile.
    pub shape: Shape,
    /// The object's custom properties, with those of its template and tile that it does not
    /// override.
    pub properties: Properties,
}

/// The geometry or content of a [`MapObject`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Shape {
    /// A rectangle of the object's size.
    Rectangle,
    /// An ellipse that fills the object's size.
    Ellipse,
    /// A point at the object's position.
    Point,
    /// A closed outline. Its points are in pixels from the object's position.
    Polygon(Vec<Vec2>),
    /// A chain of lines that is not closed. Its points are in pixels from the object's position.
    Polyline(Vec<Vec2>),
    /// The words of a text object. The map does not draw them.
    Text(String),
    /// A tile, drawn at the object's position and size.
    Tile(Tile),
}

/// Tiled's custom properties. A member of a class is named `outer.inner`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Properties(pub BTreeMap<String, String>);

impl Properties {
    /// A property as a number, `bool`, `String` or [`Color`]. It is `None` if the property is
    /// missing or does not parse as that type.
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

    /// The layer's grid, or `None` if it is not a tile layer.
    pub fn tiles(&self) -> Option<&Tiles> {
        if let LayerContent::Tiles(tiles) = &self.content { Some(tiles) } else { None }
    }

    /// Like [`tiles`](Self::tiles), for editing.
    pub fn tiles_mut(&mut self) -> Option<&mut Tiles> {
        if let LayerContent::Tiles(tiles) = &mut self.content { Some(tiles) } else { None }
    }
}

impl Map {
    /// A map with no layers and a kind of tile for each frame of `art`. Its cells are the size of
    /// the first frame.
    #[must_use]
    pub fn new(art: Art) -> Self {
        let mut map = Self { cell_size: art.frames()[0].size, ..Self::default() };
        map.add_art(art);
        map
    }

    /// Adds a kind of tile for each frame of `art`, and returns the first one's index in
    /// [`kinds`](Self::kinds).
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

    /// The index in [`layers`](Self::layers) of the first layer with this name.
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

    /// The column and row of the cell that holds `point`, which is in pixels.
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
