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
fn damaged_outline_fonts_and_swap_tables() {
    let (font, mut headless) = (epaint_default_fonts::HACK_REGULAR, Headless::new(8, 8).unwrap());
    let mut random = fastrand::Rng::with_seed(1);
    // The tables' directory and their headers are near the start.
    assert_some_are_refused((0..120).map(|i| {
        let mut copy =
            font[..if i % 4 == 0 { random.usize(..font.len()) } else { font.len() }].to_vec();
        for _ in 0..8 {
            let at = random.usize(..copy.len().min(1 << (8 + i % 11)));
            copy[at] = random.u8(..);
        }
        let draw = |font| headless.draw(|frame| frame.draw(Text::new("AVé!\"#").font(&font)));
        Font::decode(&copy).map(draw).is_ok()
    }));
    let table = include_bytes!("../../assets/brawl/ui.png");
    assert_some_are_refused(damaged(table).map(|bytes| SwapTable::decode(&bytes).is_ok()));
}

#[test]
#[cfg(feature = "sound")]
fn damaged_sounds() {
    let (wav, ogg) = (include_bytes!("../../assets/brawl/hit.wav"), include_bytes!("hit.ogg"));
    for sample in [&wav[..], ogg] {
        Sound::decode(sample).unwrap();
        let decode = |bytes: Vec<u8>| Sound::decode(&bytes).is_ok();
        assert_some_are_refused(damaged(sample).step_by(7).map(decode));
    }
    let (header, samples) = wav.split_at(44);
    assert_some_are_refused(
        damaged(header).map(|own| Sound::decode(&[&own, samples].concat()).is_ok()),
    );
}

#[test]
fn empty_and_misnamed_files_are_refused_by_every_reader() {
    type Load = fn(&std::path::Path) -> Result<()>;
    let readers: [Load; 6] = [
        |path| Image::load(path).map(drop),
        |path| Art::load(path).map(drop),
        |path| Palette::load(path).map(drop),
        |path| SwapTable::load(path).map(drop),
        |path| Font::load(path).map(drop),
        |path| Map::load(path).map(drop),
    ];
    let strangers: [&[u8]; 5] =
        [b"", b"\xff\xd8\xff\xe0\0\x10JFIF\0", b"PK\x03\x04", b"<html></html>", b"{\"a\": 1}"];
    for load in readers.map(loader) {
        strangers.into_iter().for_each(|bytes| assert_error(load(bytes), "file: "));
    }
    let entities = "<!DOCTYPE map [<!ENTITY a 'aaaa'>]><map>&a;</map>";
    assert_error(loader(readers[5])(entities.as_bytes()), "entities");
}

#[test]
fn a_font_cannot_claim_billions_of_characters() {
    let words = |words: &[u32]| Vec::from_iter(words.iter().flat_map(|word| word.to_be_bytes()));
    let directory = words(&[0x1_0000, 0x1_0000, 0, u32::from_be_bytes(*b"cmap"), 0, 28, 40]);
    let table = words(&[1, 0x3_000a, 12, 12 << 16, 28, 0, 1, 32, u32::MAX - 1, 1]);
    assert_error(Font::decode(&[directory, table].concat()), "number of characters");
    let directory = words(&[0x1_0000, 0x1_0000, 0, u32::from_be_bytes(*b"cmap"), 0, 28, 428]);
    let header = words(&[1, 0x3_0001, 12, 4 << 16, 200, 0]);
    let table = [header, vec![0; 2], vec![255; 200], vec![0; 202]].concat();
    assert_error(Font::decode(&[directory, table].concat()), "number of characters");
}

#[test]
fn a_small_file_cannot_ask_for_a_huge_image() {
    let mut png = include_bytes!("../../assets/heroes.png").to_vec();
    png[16..24].copy_from_slice(&[0, 0, 0x75, 0x30, 0, 0, 0x75, 0x30]);
    let checksum = crc32fast::hash(&png[12..29]);
    png[29..33].copy_from_slice(&checksum.to_be_bytes());
    assert_error(Image::decode(&png), "width is 30000, over the limit");
}
