//! Damaged files give an error or some result, and never a panic.

use palbatch::*;

use crate::{aseprite, assert_error, loader, maps, palettes, sheets};

/// Every truncation, and seeded overwrites with bytes that tend to be boundaries.
fn damaged(bytes: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    let mut random = fastrand::Rng::with_seed(bytes.len() as u64);
    let overwritten = (0..1500).map(move |_| {
        let mut copy = bytes.to_vec();
        for _ in 0..random.u8(1..4) {
            let any = random.u8(..);
            copy[random.usize(..bytes.len())] =
                random.choice([0, 1, 127, 255, b'-', b'9', b'e', any]).unwrap();
        }
        copy
    });
    (0..bytes.len()).map(|len| bytes[..len].to_vec()).chain(overwritten)
}

fn assert_some_are_refused(results: impl Iterator<Item = bool>) {
    assert!(results.filter(|&ok| !ok).count() > 10);
}

#[test]
fn damaged_art() {
    for sample in [aseprite::tile_map(), include_bytes!("../../assets/heroes.png").to_vec()] {
        assert_some_are_refused(damaged(&sample).map(|bytes| Art::decode(&bytes).is_ok()));
    }
    let load = loader(|path| Art::load(path));
    for text in sheets::TEXTS {
        let unpack =
            |bytes: Vec<u8>| load(&bytes).map(|art| art.frame_images().for_each(drop)).is_ok();
        assert_some_are_refused(damaged(text.as_bytes()).map(unpack));
    }
}

#[test]
fn damaged_maps_and_fonts() {
    let (load_map, load_font) = (loader(|path| Map::load(path)), loader(|path| Font::load(path)));
    assert_some_are_refused(damaged(maps::MAP.as_bytes()).map(|bytes| load_map(&bytes).is_ok()));
    assert_some_are_refused(damaged(maps::FONT.as_bytes()).map(|bytes| load_font(&bytes).is_ok()));
}

#[test]
fn damaged_palettes() {
    let texts = palettes::TEXTS.map(|text| text.as_bytes().to_vec());
    for sample in texts.into_iter().chain([palettes::RIFF.to_vec(), palettes::adobe_swatches()]) {
        assert_some_are_refused(damaged(&sample).map(|bytes| Palette::decode(&bytes).is_ok()));
    }
}

#[test]
fn a_small_file_cannot_ask_for_a_huge_image() {
    let mut png = include_bytes!("../../assets/heroes.png").to_vec();
    png[16..24].copy_from_slice(&[0, 0, 0x75, 0x30, 0, 0, 0x75, 0x30]);
    let checksum = crc32fast::hash(&png[12..29]);
    png[29..33].copy_from_slice(&checksum.to_be_bytes());
    assert_error(Image::decode(&png), "width is 30000, over the limit");
}
