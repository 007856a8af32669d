//! Tiled's `.tmx`. The `tiled` crate needs a C library for zstd, which the web cannot link.

mod cells;
mod element;
mod objects;
mod tilesets;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use glam::{UVec2, Vec2};
use roxmltree::Node;
use rustc_hash::FxHashMap;

use super::{files, reads, xml};
use crate::error::Budget;
use crate::{Color, Error, Image, Layer, LayerContent, Map, MapObject, Result, Tile};
use element::Element;
use tilesets::Tilesets;

const MAX_NESTING: u64 = 64;

impl Map {
    /// Reads an orthogonal Tiled `.tmx` file, with its tilesets, templates and images. It needs
    /// the feature `tiled`.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let (map, read) =
            reads::record(|| files::read(path, |bytes| parse(path, &files::text(bytes)?)));
        let files = read.iter().map(|file| file.path.clone()).collect();
        // A `Hot` may be recording around this call.
        reads::pass_on(read);
        Ok(Self { files, ..map? })
    }
}

/// A map that is being read.
struct Loader {
    map: Map,
    tilesets: Tilesets,
    templates: FxHashMap<PathBuf, MapObject>,
    pixels: Budget,
    /// Each object has its own copy of what its template and its tile give it.
    object_bytes: Budget,
}

/// The tilesets of one file by their first global id, each as its place in [`Tilesets`].
type Gids = BTreeMap<u32, usize>;

fn parse(path: &Path, text: &str) -> Result<Map> {
    if text.trim_start().starts_with('{') {
        let format = if text.contains("LDtk") { "LDtk projects" } else { "Tiled JSON maps" };
        return Err(Error::Invalid(format!(
            "{format} are not supported yet; export the map as .tmx"
        )));
    }
    let document = xml::parse(text)?;
    let root = document.root_element();
    if !root.has_tag_name("map") {
        return Err(Error::invalid("this is not a Tiled map"));
    }
    let orientation = root.attribute("orientation").unwrap_or("orthogonal");
    if orientation != "orthogonal" {
        return Err(Error::Invalid(format!(
            "{orientation:.20} maps are not supported yet, only orthogonal ones"
        )));
    }
    let cell_size = UVec2::new(root.need("tilewidth")?, root.need("tileheight")?).max(UVec2::ONE);
    let order = root.attribute("renderorder").unwrap_or_default();
    let map = Map {
        cell_size,
        background: root.color("backgroundcolor")?,
        properties: root.properties()?,
        parallax_origin: root.pair(["parallaxoriginx", "parallaxoriginy"], 0.0)?,
        backwards: [order.starts_with("left"), order.ends_with("up")],
        ..Map::default()
    };
    let mut loader = Loader {
        map,
        tilesets: Tilesets::default(),
        templates: FxHashMap::default(),
        pixels: Budget::new("the number of pixels in all the map's images", 2 * Image::MAX_PIXELS),
        object_bytes: Budget::new("the objects' size in bytes", 256 << 20),
    };
    cells::check_total(root)?;
    let gids = loader.read_tilesets(root, path)?;
    loader.read_layers(root, path, &gids, &Layer::new("", LayerContent::Objects(Vec::new())), 0)?;

    let mut map = loader.map;
    map.bounds = match root.or("infinite", 0)? {
        // Tiled shows whole chunks of 16.
        1 => map.bounds_of_tiles(16),
        _ => [Vec2::ZERO, root.pair(["width", "height"], 0.0)? * cell_size.as_vec2()],
    };
    Ok(map)
}

impl Loader {
    /// Adds the layers in `parent`, each with what its groups pass down in `group`.
    fn read_layers(
        &mut self,
        parent: Node,
        path: &Path,
        gids: &Gids,
        group: &Layer,
        depth: u64,
    ) -> Result<()> {
        Error::check_limit("the nesting of layer groups", depth, MAX_NESTING)?;
        for node in parent.children() {
            let content = match node.tag_name().name() {
                "layer" => LayerContent::Tiles(cells::read(node, |gid| self.tile(gid, gids))?),
                "objectgroup" => LayerContent::Objects(self.read_objects(node, path, gids)?),
                "imagelayer" => match node
                    .child("image")
                    .filter(|image| image.attribute("source").is_some_and(|name| !name.is_empty()))
                {
                    Some(image) => LayerContent::Image {
                        kind: self
                            .read_image(image, path)
                            .and_then(|image| self.add_art(image.into()))?,
                        repeat: [node.or("repeatx", 0)? == 1, node.or("repeaty", 0)? == 1],
                    },
                    None => LayerContent::Objects(Vec::new()),
                },
                "group" => LayerContent::Objects(Vec::new()),
                _ => continue,
            };
            let opacity = Color::WHITE.with_alpha(Color::byte(node.or("opacity", 1.0)?));
            let layer = Layer {
                visible: group.visible && node.or("visible", 1)? == 1,
                offset: group.offset + node.pair(["offsetx", "offsety"], 0.0)?,
                parallax: group.parallax * node.pair(["parallaxx", "parallaxy"], 1.0)?,
                tint: group
                    .tint
                    .multiply(node.color("tintcolor")?.unwrap_or(Color::WHITE))
                    .multiply(opacity),
                properties: node.properties()?,
                ..Layer::new(node.attribute("name").unwrap_or_default(), content)
            };
            if node.has_tag_name("group") {
                self.read_layers(node, path, gids, &layer, depth + 1)?;
            } else {
                self.map.layers.push(layer);
            }
        }
        Ok(())
    }

    /// None for an empty cell, and for a tile that its tileset no longer has.
    fn tile(&self, gid: u32, gids: &Gids) -> Option<Tile> {
        let tile = Tile::from_bits(gid)?;
        let (first, &tileset) = gids.range(..=tile.kind + 1).next_back()?;
        Some(Tile { kind: self.tilesets.kind(tileset, tile.kind + 1 - first)?, ..tile })
    }
}
