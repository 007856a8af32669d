use std::path::Path;

use glam::Vec2;
use roxmltree::Node;

use super::element::Element;
use super::{Gids, Loader};
use crate::formats::{files, xml};
use crate::{Error, MapObject, Properties, Result, Shape};

impl Loader {
    pub(super) fn read_objects(
        &mut self,
        group: Node,
        path: &Path,
        gids: &Gids,
    ) -> Result<Vec<MapObject>> {
        let mut objects = Vec::new();
        for node in group.all("object") {
            let template = node
                .attribute("template")
                .map(|_| self.load_template(&node.path("template", path)?));
            let object = self.read_object(node, gids, template.transpose()?)?;
            self.object_bytes.spend(bytes(&object))?;
            objects.push(object);
        }
        if group.attribute("draworder") != Some("index") {
            objects.sort_by(|a, b| a.position.y.total_cmp(&b.position.y));
        }
        Ok(objects)
    }

    /// A tile's collision shapes, which are never tiles themselves.
    pub(super) fn read_shapes(&self, group: Node) -> Result<Vec<MapObject>> {
        group.all("object").map(|node| self.read_object(node, &Gids::new(), None)).collect()
    }

    fn load_template(&mut self, path: &Path) -> Result<MapObject> {
        if let Some(known) = self.templates.get(path) {
            return Ok(known.clone());
        }
        let template = files::read(path, |bytes| {
            let text = files::text(bytes)?;
            let document = xml::parse(&text)?;
            let gids = self.read_tilesets(document.root_element(), path)?;
            let object = document.root_element().child("object");
            self.read_object(
                object.ok_or_else(|| Error::invalid("this template has no object"))?,
                &gids,
                None,
            )
        })?;
        Ok(self.templates.entry(path.to_owned()).or_insert(template).clone())
    }

    fn read_object(
        &self,
        node: Node,
        gids: &Gids,
        template: Option<MapObject>,
    ) -> Result<MapObject> {
        let mut object = template.unwrap_or(MapObject {
            id: 0,
            name: String::new(),
            class: String::new(),
            position: Vec2::ZERO,
            size: Vec2::ZERO,
            rotation: 0.0,
            visible: true,
            shape: Shape::Rectangle,
            properties: Properties::default(),
        });
        if let Some(tile) = node.get("gid")?.and_then(|gid| self.tile(gid, gids)) {
            let kind = &self.map.kinds[tile.kind as usize];
            object.shape = Shape::Tile(tile);
            object.size = if object.size == Vec2::ZERO { kind.size } else { object.size };
            object.class = if object.class.is_empty() { kind.class.clone() } else { object.class };
            object.properties.0 =
                kind.properties.0.clone().into_iter().chain(object.properties.0).collect();
        }
        for child in node.children() {
            object.shape = match child.tag_name().name() {
                "ellipse" => Shape::Ellipse,
                "point" => Shape::Point,
                "polygon" => Shape::Polygon(points(child)?),
                "polyline" => Shape::Polyline(points(child)?),
                "text" => Shape::Text(child.text().unwrap_or_default().into()),
                _ => continue,
            };
        }
        object.properties.0.append(&mut node.properties()?.0);
        Ok(MapObject {
            id: node.or("id", 0)?,
            name: node.or("name", object.name)?,
            class: node.class().map_or(object.class, String::from),
            position: node.pair(["x", "y"], 0.0)?,
            size: Vec2::new(node.or("width", object.size.x)?, node.or("height", object.size.y)?),
            rotation: node.get("rotation")?.map_or(object.rotation, f32::to_radians),
            visible: node.or("visible", u8::from(object.visible))? == 1,
            ..object
        })
    }
}

fn points(node: Node) -> Result<Vec<Vec2>> {
    let point = |pair: &str| {
        pair.split_once(',').and_then(|(x, y)| Some(Vec2::new(x.parse().ok()?, y.parse().ok()?)))
    };
    let points: Option<_> = node.need::<String>("points")?.split_whitespace().map(point).collect();
    points.ok_or_else(|| node.error("points should be pairs like 1,2"))
}

/// Roughly what it takes in memory.
fn bytes(object: &MapObject) -> u64 {
    let shape = match &object.shape {
        Shape::Polygon(points) | Shape::Polyline(points) => size_of_val(points.as_slice()),
        Shape::Text(text) => text.len(),
        _ => 0,
    };
    let properties = object.properties.0.iter().map(|(name, value)| 128 + name.len() + value.len());
    let texts = object.name.len() + object.class.len();
    (size_of::<MapObject>() + shape + texts + properties.sum::<usize>()) as u64
}
