//! A tile layer's data, in each of Tiled's encodings.

use base64::Engine;
use glam::{IVec2, UVec2};
use roxmltree::Node;

use super::element::Element;
use crate::formats::bytes::read_up_to;
use crate::{Error, Result, Tile, Tiles};

/// 8192×8192.
const MAX_CELLS: u64 = 1 << 26;

pub(super) fn read(layer: Node, tile: impl Fn(u32) -> Option<Tile>) -> Result<Tiles> {
    let (mut tiles, mut total) = (Tiles::default(), 0);
    let Some(data) = layer.child("data") else { return Ok(tiles) };
    let has_text = data.text().is_some_and(|text| !text.trim().is_empty());
    let whole = (has_text || data.child("tile").is_some()).then_some((layer, data));
    for (place, content) in whole.into_iter().chain(data.all("chunk").map(|chunk| (chunk, chunk))) {
        let size = UVec2::new(place.need("width")?, place.need("height")?);
        let count = size.as_u64vec2().element_product();
        total = count.saturating_add(total);
        Error::check_limit("a layer's number of cells", total, MAX_CELLS)?;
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
