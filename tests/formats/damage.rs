//! Damaged files give an error or some result, and never a panic.

use std::cell::{Cell, RefCell};

use palbatch::*;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{RngSeed, TestRunner};

use crate::{aseprite, assert_error, loader, maps, palettes, sheets};

/// A test that has no more files refused than this is not damaging them.
const TOO_FEW_REFUSED: usize = 10;

/// Counts the seeded cases for which `loads` is false. A case that panics is shrunk and reported.
fn count_refused<S: Strategy>(cases: u32, damage: S, loads: impl Fn(S::Value) -> bool) -> usize {
    let config = ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    };
    let refused = Cell::new(0);
    let outcome = TestRunner::new(config).run(&damage, |case| {
        if !loads(case) {
            refused.set(refused.get() + 1);
        }
        Ok(())
    });
    outcome.unwrap_or_else(|failure| panic!("{failure}"));
    refused.get()
}

fn overwritten(bytes: &[u8], writes: &[(usize, u8)]) -> Vec<u8> {
    let mut copy = bytes.to_vec();
    for &(at, byte) in writes {
        copy[at] = byte;
    }
    copy
}

/// Tries every truncation of `sample`, and overwrites with bytes that tend to be boundaries.
fn assert_survives_damage(sample: &[u8], loads: impl Fn(&[u8]) -> bool) {
    assert_survives_some_damage(sample, 1, loads);
}

/// Like [`assert_survives_damage`], with only one case in `one_in`, for a slow reader.
fn assert_survives_some_damage(sample: &[u8], one_in: usize, loads: impl Fn(&[u8]) -> bool) {
    let lengths = (0..sample.len()).step_by(one_in);
    let mut refused = lengths.filter(|&len| !loads(&sample[..len])).count();
    let byte = prop_oneof![7 => select(&[0, 1, 127, 255, b'-', b'9', b'e']), 1 => any::<u8>()];
    let writes = vec((0..sample.len(), byte), 1..4);
    let cases = 1500 / one_in as u32;
    refused += count_refused(cases, writes, |writes| loads(&overwritten(sample, &writes)));
    assert!(refused > TOO_FEW_REFUSED);
}

#[test]
fn damaged_art() {
    for sample in [&aseprite::tile_map(), SAMPLE_HEROES] {
        assert_survives_damage(sample, |bytes| Art::decode(bytes).is_ok());
    }
    let load = loader(|path| Art::load(path));
    let unpacks = |bytes: &[u8]| load(bytes).map(|art| art.frame_images().for_each(drop)).is_ok();
    for text in sheets::TEXTS {
        assert_survives_damage(text.as_bytes(), unpacks);
    }
}

#[test]
fn damaged_maps_and_fonts() {
    let (load_map, load_font) = (loader(|path| Map::load(path)), loader(|path| Font::load(path)));
    assert_survives_damage(maps::MAP.as_bytes(), |bytes| load_map(bytes).is_ok());
    assert_survives_damage(maps::FONT.as_bytes(), |bytes| load_font(bytes).is_ok());
}

#[test]
fn damaged_palettes() {
    let texts = palettes::TEXTS.map(|text| text.as_bytes().to_vec());
    for sample in texts.into_iter().chain([palettes::RIFF.to_vec(), palettes::adobe_swatches()]) {
        assert_survives_damage(&sample, |bytes| Palette::decode(bytes).is_ok());
    }
}

#[test]
fn damaged_outline_fonts() {
    let font = epaint_default_fonts::HACK_REGULAR;
    let headless = RefCell::new(Headless::new(8, 8).unwrap());
    let len = prop_oneof![3 => Just(font.len()), 1 => 1..font.len()];
    // The tables' directory and their headers are near the start, so most writes go there.
    let damage = (len, 8..19u32, vec(any::<(Index, u8)>(), 8));
    let refused = count_refused(120, damage, |(len, reach_bits, writes)| {
        let reach = len.min(1 << reach_bits);
        let writes = Vec::from_iter(writes.iter().map(|(at, byte)| (at.index(reach), *byte)));
        let Ok(font) = Font::decode(&overwritten(&font[..len], &writes)) else { return false };
        headless.borrow_mut().draw(|frame| frame.draw(Text::new("AVé!\"#").font(&font)));
        true
    });
    assert!(refused > TOO_FEW_REFUSED);
}

#[test]
fn damaged_swap_tables() {
    let table = include_bytes!("../../assets/brawl/ui.png");
    assert_survives_damage(table, |bytes| SwapTable::decode(bytes).is_ok());
}

#[test]
#[cfg(feature = "sound")]
fn damaged_sounds() {
    let (wav, ogg) = (include_bytes!("../../assets/brawl/hit.wav"), include_bytes!("hit.ogg"));
    for sample in [&wav[..], ogg] {
        Sound::decode(sample).unwrap();
        assert_survives_some_damage(sample, 7, |bytes| Sound::decode(bytes).is_ok());
    }
    let (header, samples) = wav.split_at(44);
    assert_survives_damage(header, |header| Sound::decode(&[header, samples].concat()).is_ok());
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
