//! A few bytes can ask for any amount of compositing, so it is added up before any is done.

use glam::UVec2;

use super::chunks::{Content, File, Layer};
use crate::error::Budget;
use crate::{Error, Image, Result};

const MAX_PAINTED_PIXELS: u64 = 1 << 31;

pub(super) fn check(file: &File) -> Result<()> {
    let area = |size: UVec2| size.as_u64vec2().element_product();
    let (canvas, layers) = (area(file.size), file.layers.len() as u64);
    let mut tiles = Budget::new("the tilesets' number of pixels", Image::MAX_PIXELS);
    for tileset in &file.tilesets {
        // Even an empty one costs a search.
        tiles.spend((area(tileset.tile_size) * u64::from(tileset.count)).max(1 << 16))?;
    }

    // Each group that is composed apart takes a canvas, and a look at every layer and cel.
    let apart = || file.layers.iter().filter(|own| file.composes_groups && own.group && own.shown);
    let parent = |layer: &&Layer| Some(&file.layers[layer.parent?]);
    let depths = apart().map(|group| std::iter::successors(Some(group), parent).count() as u64);
    let nested = depths.max().unwrap_or(0) * canvas;
    Error::check_limit("the nested groups' number of pixels", nested, Image::MAX_PIXELS)?;
    let canvases = 1 + apart().count() as u64;

    let mut painted =
        Budget::new("the number of pixels in all cels and groups", MAX_PAINTED_PIXELS);
    for frame in &file.frames {
        painted.spend(canvases * (canvas + layers + frame.cels.len() as u64))?;
        let shown =
            frame.cels.iter().filter(|cel| file.layers.get(cel.layer).is_some_and(|own| own.shown));
        for cel in shown {
            painted.spend(match file.linked(cel).content {
                Content::Pixels { size, data, .. } => area(size) + data.len() as u64,
                Content::Tiles { size, data, .. } => area(size) + data.len() as u64 + canvas,
                Content::Link { .. } => 0,
            })?;
        }
    }
    Ok(())
}
