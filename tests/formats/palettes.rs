use palbatch::*;

use crate::{as_people_save_it, assert_error};

const COLORS: [Color; 3] = [Color::hex(0x1a2b3c), Color::hex(0xff8000), Color::hex(0x1a2b3c)];

pub const TEXTS: [&str; 5] = [
    "GIMP Palette\nName: Three\nColumns: 3\n# a comment\n 26  43  60\tnight: dark\n255 128 0\n26 43 60 7\n",
    "JASC-PAL\n0100\n3\n26 43 60\n255 128 0\n26 43 60\n",
    "1a2b3c\nff8000\n1a2b3c\n",
    "# my colours\n#1a2b3c\n# ff8000 ; orange\n#1a2b3cff\n",
    ";paint.net Palette File\n;Colors: 3\nFF1a2b3c\nFFff8000\nFF1a2b3c\n",
];

#[test]
fn text_palettes_read_however_they_were_saved() {
    for text in TEXTS {
        for cased in [text.to_uppercase(), text.to_lowercase()] {
            for bytes in as_people_save_it(&cased) {
                assert_eq!(*Palette::decode(&bytes).unwrap(), COLORS, "{text}");
            }
        }
    }
}

#[test]
fn mistakes_are_named_with_their_line() {
    assert_error(Palette::decode(b"GIMP Palette\n1 2 3\n\n1 256 3\n"), "line 4");
    assert_error(Palette::decode(b"JASC-PAL\n0100\n2\n1 2 3\n"), "the count is 2, but 1");
    assert_error(Palette::decode(b"112233\n#11223g\n"), "line 2");
    assert_error(Palette::decode(b"80112233\n"), ".hex");
    assert_error(Palette::decode(b" \n"), "no colours");
}

#[test]
fn saved_palettes_read_back_with_repeats_and_alpha() {
    let folder = tempfile::tempdir().unwrap();
    let translucent = vec![Color::RED.with_alpha(128), Color::TRANSPARENT, COLORS[0], COLORS[0]];
    for palette in [Palette::from(COLORS), translucent.into()] {
        for name in ["a.gpl", "a.HEX", "a.png"] {
            palette.save(folder.path().join(name)).unwrap();
            assert_eq!(Palette::load(folder.path().join(name)).unwrap(), palette, "{name}");
        }
    }
    assert_error(Palette::from(COLORS).save(folder.path().join("a.act")), ".gpl");
}

#[test]
fn pictures_read_at_any_enlargement() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.png");
    for (x, y) in [(1, 1), (8, 8), (5, 1), (3, 40)] {
        Image::from_fn(3 * x, y, |at, _| COLORS[(at / x) as usize]).save(&path).unwrap();
        assert_eq!(*Palette::load(&path).unwrap(), COLORS);
        Image::from_fn(y, 3 * x, |_, at| COLORS[(at / x) as usize]).save(&path).unwrap();
        assert_eq!(*Palette::load(&path).unwrap(), COLORS);
    }
    let rows =
        [[Color::RED, Color::GREEN], [Color::BLUE, Color::WHITE], [Color::BLUE, Color::WHITE]];
    Image::from_fn(12, 18, |x, y| rows[y as usize / 6][x as usize / 6]).save(&path).unwrap();
    assert_eq!(*Palette::load(&path).unwrap(), rows[..2].concat());
    assert!(
        SwapTable::load(&path)
            .unwrap()
            .variants()
            .eq([0; 2].map(|_| Swap::ramp(&rows[0], &rows[1])))
    );
}

pub fn adobe_swatches() -> Vec<u8> {
    let block = |kind: u16, model: &str, values: &[f32]| {
        let values: Vec<u8> = values.iter().flat_map(|value| value.to_be_bytes()).collect();
        let body = [&[0, 2, 0, b'x', 0, 0], model.as_bytes(), &values, &[0, 2]].concat();
        [&kind.to_be_bytes()[..], &(body.len() as u32).to_be_bytes(), &body].concat()
    };
    let blocks = [
        b"ASEF\0\x01\0\0\0\0\0\x05".to_vec(),
        block(0xc001, "", &[]),
        block(1, "RGB ", &[1.0, 0.5, 0.0]),
        block(1, "CMYK", &[1.0, 0.0, 0.0, 0.5]),
        block(1, "Gray", &[0.2]),
        block(1, "LAB ", &[0.5429, 80.81, 69.89]),
    ];
    blocks.concat()
}

pub const RIFF: &[u8] =
    b"RIFF\0\0\0\0PAL note\x01\0\0\0x\0data\x08\0\0\0\0\x03\x01\0\x01\x02\x03\x04";

#[test]
fn the_content_decides_between_formats_of_one_extension() {
    let folder = tempfile::tempdir().unwrap();
    let load = |name: &str, bytes: &[u8]| {
        std::fs::write(folder.path().join(name), bytes).unwrap();
        Palette::load(folder.path().join(name)).unwrap()
    };
    assert_eq!(
        *load("a.ase", &adobe_swatches()),
        [0xff8000, 0x008080, 0x333333, 0xff0000].map(Color::hex)
    );
    assert_eq!(load("a.ase", &crate::aseprite::tile_map())[1], Color::RED);
    assert_eq!(*load("a.pal", RIFF), [Color::rgb(1, 2, 3)]);
    assert_eq!(*load("a.pal", TEXTS[1].as_bytes()), COLORS);
    assert_eq!(*load("a.txt", b"80112233"), [Color::rgba(0x11, 0x22, 0x33, 0x80)]);
    assert_eq!(*load("a.hex", b"80112233"), [Color::rgba(0x80, 0x11, 0x22, 0x33)]);
}
