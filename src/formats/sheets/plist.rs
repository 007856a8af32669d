//! cocos2d's XML property lists, formats 0 to 3.

use std::path::Path;

use glam::Vec2;
use roxmltree::Node;

use super::{Page, at_line, frame, numbers, whole_pixels};
use crate::{ArtFrame, Error, Result, Stored};

pub(super) fn parse(path: &Path, root: Node) -> Result<Page> {
    let top = root.first_element_child().unwrap_or(root);
    let frames = get(top, &["frames"]).ok_or_else(|| Error::invalid("this plist has no frames"))?;
    let metadata = get(top, &["metadata"]).unwrap_or(top);
    let image = get(metadata, &["textureFileName", "realTextureFileName"]);
    let mut page = Page::new(path, image.and_then(|name| name.text()));
    page.size = get_numbers(metadata, &["size"])?.map(|[w, h]| whole_pixels(w, h)).transpose()?;
    page.premultiplied = is_true(metadata, &["premultiplyAlpha"]);
    for (name, node) in entries(frames) {
        page.frames.push(read_frame(name, node).map_err(|error| at_line(error, node))?);
    }
    Ok(page)
}

fn read_frame(name: &str, dict: Node) -> Result<ArtFrame> {
    // Format 0 has a key for each number.
    let apart = |[x, y]: [&str; 2]| -> Result<Option<[f32; 2]>> {
        Ok(get_numbers(dict, &[x])?.zip(get_numbers(dict, &[y])?).map(|([x], [y])| [x, y]))
    };
    let rect = get_numbers(dict, &["frame", "textureRect"])?;
    let rect = rect.or(apart(["x", "y"])?
        .zip(apart(["width", "height"])?)
        .map(|([x, y], [w, h])| [x, y, w, h]));
    let [x, y, width, height] =
        rect.ok_or_else(|| Error::Invalid(format!("{name:?} has no rectangle")))?;
    let untrimmed = get_numbers(dict, &["sourceSize", "spriteSourceSize"])?;
    let untrimmed =
        untrimmed.or(apart(["originalWidth", "originalHeight"])?).unwrap_or([width, height]);
    let untrimmed = Vec2::from(untrimmed).abs();
    // The offset is between the two centres, with y up.
    let shift = get_numbers(dict, &["offset", "spriteOffset"])?.or(apart(["offsetX", "offsetY"])?);
    let shift = Vec2::from(shift.unwrap_or_default()) * Vec2::new(1.0, -1.0);
    let offset = match get_numbers(dict, &["sourceColorRect"])? {
        Some([x, y, _, _]) => Vec2::new(x, y),
        None => (untrimmed - Vec2::new(width, height)) / 2.0 + shift,
    };
    let stored = if is_true(dict, &["rotated", "textureRotated"]) {
        Stored::Clockwise
    } else {
        Stored::Upright
    };
    let trim = Some((offset.floor().as_ivec2(), untrimmed.as_uvec2()));
    let frame = frame(name, whole_pixels(x, y)?, whole_pixels(width, height)?, stored, trim);
    let anchor = get_numbers(dict, &["anchor"])?.map(|[x, y]| Vec2::new(x, 1.0 - y) * untrimmed);
    Ok(ArtFrame { pivot: anchor.unwrap_or(frame.pivot), ..frame })
}

fn entries<'a, 'x>(dict: Node<'a, 'x>) -> impl Iterator<Item = (&'a str, Node<'a, 'x>)> {
    let keys = dict.children().filter(|node| node.has_tag_name("key"));
    keys.filter_map(|key| Some((key.text()?.trim(), key.next_sibling_element()?)))
}

/// The value under any of `keys`.
fn get<'a, 'x>(dict: Node<'a, 'x>, keys: &[&str]) -> Option<Node<'a, 'x>> {
    keys.iter()
        .find_map(|wanted| Some(entries(dict).find(|(key, _)| key.eq_ignore_ascii_case(wanted))?.1))
}

fn get_numbers<const N: usize>(dict: Node, keys: &[&str]) -> Result<Option<[f32; N]>> {
    get(dict, keys).map(|node| numbers(node.text().unwrap_or_default())).transpose()
}

fn is_true(dict: Node, keys: &[&str]) -> bool {
    get(dict, keys).is_some_and(|node| node.has_tag_name("true"))
}
