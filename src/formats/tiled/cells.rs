//! A tile layer's data, in each of Tiled's encodings.

use base64::Engine;
use glam::{IVec2, UVec2};
use roxmltree::Node;

use super::element::Element;
use crate::error::Budget;
use crate::formats::bytes::read_up_to;
use crate::{Result, Tile, Tiles};

/// 8192×8192.
const MAX_CELLS: u64 = 1 << 26;

/// Adds up what the layers claim, before any is decompressed. Cells are kept in squares of 16.
pub(super) fn check_total(map: Node) -> Result<()> {
    let mut cells = Budget::new("the number of cells in all layers", MAX_CELLS);
    let layers = map.descendants().filter(|node| node.has_tag_name("layer"));
    for (place, _) in layers.flat_map(parts) {
        let size = size(place)?.as_u64vec2().map(|side| side.next_multiple_of(16));
        cells.spend(size.x.saturating_mul(size.y))?;
    }
    Ok(())
}

/// A layer as a whole or its chunks, each as the element with its size and the one with its cells.
fn parts<'a, 'x>(layer: Node<'a, 'x>) -> impl Iterator<Item = (Node<'a, 'x>, Node<'a, 'x>)> {
    layer.child("data").into_iter().flat_map(move |data| {
        let has_text = data.text().is_some_and(|text| !text.trim().is_empty());
        let whole = (has_text || data.child("tile").is_some()).then_some((layer, data));
        whole.into_iter().chain(data.all("chunk").map(|chunk| (chunk, chunk)))
    })
}

fn size(place: Node) -> Result<UVec2> {
    Ok(UVec2::new(place.need("width")?, place.need("height")?))
}

pub(super) fn read(layer: Node, tile: impl Fn(u32) -> Option<Tile>) -> Result<Tiles> {
    let mut tiles = Tiles::default();
    let Some(data) = layer.child("data") else { return Ok(tiles) };
    for (place, content) in parts(layer) {
        let size = size(place)?;
        let count = size.as_u64vec2().element_product();
        let gids = decode(data, content, count as usize)?;
        if gids.len() as u64 != count {
            return Err(content.error(format_args!(
                "there are {} cells, not {}×{}",
                gids.len(),
                size.x,
                size.y
            )));
        }
        let corner = IVec2::new(place.or("x", 0)?, place.or("y", 0)?);
        for (gid, i) in gids.into_iter().zip(0..).filter(|(gid, _)| *gid != 0) {
            tiles
                .set(corner.saturating_add_unsigned(UVec2::new(i % size.x, i / size.x)), tile(gid));
        }
    }
    Ok(tiles)
}

fn decode(data: Node, content: Node, count: usize) -> Result<Vec<u32>> {
    let text = content.text().unwrap_or_default();
    match data.attribute("encoding") {
        None => content.all("tile").map(|tile| tile.or("gid", 0)).collect(),
        Some("csv") => {
            let numbers =
                text.split(|c: char| c == ',' || c.is_whitespace()).filter(|word| !word.is_empty());
            let wrong = |word| content.error(format_args!("\"{word:.20}\" is not a tile's number"));
            numbers.map(|word| word.parse().map_err(|_| wrong(word))).collect()
        }
        Some("base64") => {
            let damaged = |cause: &dyn std::fmt::Display| {
                content.error(format_args!("the layer's data is damaged: {cause}"))
            };
            let packed = base64::prelude::BASE64_STANDARD
                .decode(text.split_whitespace().collect::<String>());
            let (packed, len) = (packed.map_err(|cause| damaged(&cause))?, 4 * count + 4);
            let bytes = match data.attribute("compression").unwrap_or_default() {
                "" => Ok(packed),
                "zlib" => read_up_to(flate2::read::ZlibDecoder::new(&*packed), len),
                "gzip" => read_up_to(flate2::read::GzDecoder::new(&*packed), len),
                "zstd" => read_up_to(
                    ruzstd::decoding::StreamingDecoder::new(&*packed)
                        .map_err(|cause| damaged(&cause))?,
                    len,
                ),
                other => {
                    return Err(
                        data.error(format_args!("the compression \"{other:.20}\" is unknown"))
                    );
                }
            };
            Ok(bytes
                .map_err(|cause| damaged(&cause))?
                .as_chunks()
                .0
                .iter()
                .map(|&word| u32::from_le_bytes(word))
                .collect())
        }
        Some(other) => Err(data.error(format_args!("the encoding \"{other:.20}\" is unknown"))),
    }
}
