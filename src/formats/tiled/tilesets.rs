use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use glam::Vec2;
use roxmltree::Node;
use rustc_hash::FxHashMap;

use super::element::Element;
use super::{Gids, Loader};
use crate::formats::{files, xml};
use crate::{Art, ArtFrame, Clip, Color, Error, Grid, Image, Region, Result};

#[derive(Default)]
pub(super) struct Tilesets {
    /// For each, the kind of each of its tiles' ids.
    kinds: Vec<FxHashMap<u32, u32>>,
    by_file: FxHashMap<PathBuf, usize>,
}

impl Tilesets {
    pub fn kind(&self, tileset: usize, id: u32) -> Option<u32> {
        self.kinds[tileset].get(&id).copied()
    }
}

impl Loader {
    /// Reads the tilesets of a map or a template.
    pub(super) fn read_tilesets(&mut self, parent: Node, path: &Path) -> Result<Gids> {
        let mut gids = Gids::new();
        for node in parent.all("tileset") {
            let tileset = match node.attribute("source") {
                None => self.read_tileset(node, path)?,
                Some(_) => self.load_tileset(&node.path("source", path)?)?,
            };
            gids.insert(node.need("firstgid")?, tileset);
        }
        Ok(gids)
    }

    fn load_tileset(&mut self, path: &Path) -> Result<usize> {
        let key = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        if let Some(&known) = self.tilesets.by_file.get(&key) {
            return Ok(known);
        }
        let tileset = files::read(path, |bytes| match files::text(bytes)? {
            text if text.trim_start().starts_with('{') => {
                Err(Error::invalid("JSON tilesets are not supported yet; save it as .tsx"))
            }
            text => self.read_tileset(xml::parse(&text)?.root_element(), path),
        })?;
        self.tilesets.by_file.insert(key, tileset);
        Ok(tileset)
    }

    fn read_tileset(&mut self, node: Node, path: &Path) -> Result<usize> {
        let (first, mut kinds) = (self.map.kinds.len(), FxHashMap::default());
        if let Some(sheet) = node.child("image") {
            let grid = Grid::new(node.need("tilewidth")?, node.need("tileheight")?);
            let grid = grid.margin(node.or("margin", 0)?).spacing(node.or("spacing", 0)?);
            let art = Art::from(self.read_image(sheet, path)?)
                .cut(grid)
                .map_err(|error| node.error(error))?;
            kinds.extend((0..art.frames().len() as u32).zip(self.add_art(art)?..));
        }
        // The tiles of a collection may be parts of one image, which is then loaded once.
        let mut by_image = BTreeMap::<_, (Node, Vec<Node>)>::new();
        for (tile, picture) in
            node.all("tile").filter_map(|tile| Some((tile, tile.child("image")?)))
        {
            let key = ["source", "trans"].map(|name| picture.attribute(name));
            by_image.entry(key).or_insert((picture, Vec::new())).1.push(tile);
        }
        let mut by_image = Vec::from_iter(by_image.into_values());
        by_image.sort_by_key(|(picture, _)| picture.range().start);
        for (picture, tiles) in by_image {
            let image = self.read_image(picture, path)?;
            let frame = |tile: &Node| {
                let (width, height) =
                    (tile.or("width", image.size().x)?, tile.or("height", image.size().y)?);
                Ok(ArtFrame::new(Region::new(tile.or("x", 0)?, tile.or("y", 0)?, width, height)))
            };
            let frames = tiles.iter().map(frame).collect::<Result<_>>()?;
            let art = Art::new(image, frames).map_err(|error| picture.error(error))?;
            for (tile, kind) in tiles.iter().zip(self.add_art(art)?..) {
                kinds.insert(tile.need("id")?, kind);
            }
        }
        self.place_kinds(node, first)?;
        for tile in node.all("tile") {
            let Some(&number) = kinds.get(&tile.need("id")?) else { continue };
            let step = |frame: Node| {
                let kind = kinds
                    .get(&frame.need("tileid")?)
                    .ok_or_else(|| frame.error("the frame's tile is missing"))?;
                Ok((*kind as usize, frame.need::<f32>("duration")? / 1000.0))
            };
            let steps =
                tile.child("animation").into_iter().flat_map(|node| node.all("frame")).map(step);
            let steps = steps.collect::<Result<Vec<_>>>()?;
            let shapes =
                tile.child("objectgroup").map(|group| self.read_shapes(group)).transpose()?;
            let kind = &mut self.map.kinds[number as usize];
            kind.class = tile.class().unwrap_or_default().into();
            kind.properties = tile.properties()?;
            kind.shapes = shapes.unwrap_or_default();
            kind.animation = (!steps.is_empty()).then(|| Clip::new("", steps));
        }
        self.tilesets.kinds.push(kinds);
        Ok(self.tilesets.kinds.len() - 1)
    }

    /// Gives the kinds from `first` on their tileset's offset, alignment and size.
    fn place_kinds(&mut self, tileset: Node, first: usize) -> Result<()> {
        let offset = tileset
            .child("tileoffset")
            .map_or(Ok(Vec2::ZERO), |node| node.pair(["x", "y"], 0.0))?;
        let alignment = tileset
            .attribute("objectalignment")
            .filter(|name| *name != "unspecified")
            .unwrap_or("bottomleft");
        let along = |start, end| {
            if alignment.contains(start) {
                0.0
            } else if alignment.contains(end) {
                1.0
            } else {
                0.5
            }
        };
        let cell = self.map.cell_size.as_vec2();
        for kind in &mut self.map.kinds[first..] {
            (kind.offset, kind.anchor) =
                (offset, Vec2::new(along("left", "right"), along("top", "bottom")));
            if tileset.attribute("tilerendersize") == Some("grid") {
                let keeps_shape = tileset.attribute("fillmode") == Some("preserve-aspect-fit");
                kind.size =
                    if keeps_shape { kind.size * (cell / kind.size).min_element() } else { cell };
                kind.offset += (cell - kind.size) * Vec2::new(0.5, -0.5);
            }
        }
        Ok(())
    }

    pub(super) fn read_image(&mut self, node: Node, within: &Path) -> Result<Image> {
        let image = Image::load(node.path("source", within)?).map_err(|error| node.error(error))?;
        self.pixels.spend(image.pixels().len() as u64)?;
        Ok(match node.color("trans")? {
            Some(key) => image.map(|pixel| if pixel == key { Color::TRANSPARENT } else { pixel }),
            None => image,
        })
    }

    pub(super) fn add_art(&mut self, art: Art) -> Result<u32> {
        let kinds = (self.map.kinds.len() + art.frames().len()) as u64;
        Error::check_limit("the number of tiles in all tilesets", kinds, Art::MAX_FRAMES as u64)?;
        Ok(self.map.add_art(art))
    }
}
