//! Sparrow's and Starling's XML.

use std::path::Path;

use glam::Vec2;
use roxmltree::Node;

use super::{Page, at_line, frame, numbers, whole_pixels};
use crate::{ArtFrame, Error, Result, Stored};

pub(super) fn parse(path: &Path, root: Node) -> Result<Page> {
    let mut page = Page::new(path, attribute(root, "imagePath"));
    for node in
        root.children().filter(|node| node.tag_name().name().eq_ignore_ascii_case("SubTexture"))
    {
        page.frames.push(sub_texture(node).map_err(|error| at_line(error, node))?);
    }
    if page.frames.is_empty() {
        return Err(Error::invalid(
            "it has no SubTexture elements, so it is not in Sparrow's form",
        ));
    }
    Ok(page)
}

fn attribute<'a>(node: Node<'a, '_>, name: &str) -> Option<&'a str> {
    node.attributes()
        .find(|attribute| attribute.name().eq_ignore_ascii_case(name))
        .map(|found| found.value())
}

fn sub_texture(node: Node) -> Result<ArtFrame> {
    let optional =
        |name| attribute(node, name).map(|text| numbers(text).map(|[number]| number)).transpose();
    let required =
        |name| optional(name)?.ok_or_else(|| Error::Invalid(format!("{name} is missing")));
    let rotated =
        attribute(node, "rotated").is_some_and(|text| text.trim().eq_ignore_ascii_case("true"));
    let stored = if rotated { Stored::Clockwise } else { Stored::Upright };
    // Unlike the other formats, this gives the size as stored.
    let size = stored.turn(whole_pixels(required("width")?, required("height")?)?);
    let offset = -Vec2::new(optional("frameX")?.unwrap_or(0.0), optional("frameY")?.unwrap_or(0.0));
    let untrimmed = whole_pixels(
        optional("frameWidth")?.unwrap_or(0.0),
        optional("frameHeight")?.unwrap_or(0.0),
    )?;
    let trim = (untrimmed.min_element() > 0).then_some((offset.round().as_ivec2(), untrimmed));
    let corner = whole_pixels(required("x")?, required("y")?)?;
    let frame = frame(attribute(node, "name").unwrap_or_default(), corner, size, stored, trim);
    let pivot = Vec2::new(
        optional("pivotX")?.unwrap_or(frame.pivot.x),
        optional("pivotY")?.unwrap_or(frame.pivot.y),
    );
    Ok(ArtFrame { pivot, ..frame })
}
