use std::collections::HashSet;

use palbatch::*;

use crate::{corpus, table};

fn load(name: &str) -> Palette {
    Palette::load(corpus("palettes").join(name)).unwrap()
}

#[test]
#[ignore = "needs PALBATCH_CORPUS"]
fn every_palette_matches_the_table() {
    for row in table("Palettes") {
        let [name, format, entries, distinct, first, last, ..] = &row[..] else {
            panic!("{row:?}")
        };
        let palette = load(name);
        let written = |color: &Color| match color.to_string().split_at(6) {
            (rgb, alpha) if format == "Paint.NET" => format!("{alpha}{rgb}"),
            (rgb, alpha) if format.starts_with("PNG") => format!("{rgb}{alpha}"),
            (rgb, _) => rgb.to_owned(),
        };
        let colors: Vec<_> = palette.iter().map(written).collect();
        let counts =
            [colors.len(), HashSet::<&String>::from_iter(&colors).len()].map(|n| n.to_string());
        assert_eq!(
            [&counts[0], &counts[1], &colors[0], &colors[colors.len() - 1]],
            [entries, distinct, first, last],
            "{name}"
        );
    }
}

#[test]
#[ignore = "needs PALBATCH_CORPUS"]
fn one_palette_is_the_same_in_every_format() {
    let pairs = [
        ("colorpalettecodable/arne-v20-16.act", "colorpalettecodable/arne-v20-16.pal"),
        ("colorpalettecodable/pear36.hex", "colorpalettecodable/pear36-sep-rn.gpl"),
        ("cyotek/db16.pal", "cyotek/db16.gpl"),
        ("cyotek/db16-comments.gpl", "cyotek/db16.gpl"),
        ("cyotek/db32.pal", "cyotek/db32.gpl"),
        ("cyotek/db32.act", "cyotek/db32.gpl"),
    ];
    for (long, short) in pairs {
        assert!(load(long).starts_with(&load(short)), "{long}");
    }
    let grey = |level| Color::rgb(level, level, level);
    assert_eq!(load("act/pal256.act"), (0..=255).map(grey).collect());
    assert_eq!(load("act/pal16.act"), (0..16).map(|i| grey(17 * i)).collect());
    assert_eq!(
        load("act/pal16Trans.act"),
        load("act/pal16.act").swap_index(15, Color::WHITE.with_alpha(0))
    );
}

#[test]
#[ignore = "needs PALBATCH_CORPUS"]
fn swap_tables_recolour_their_sprites() {
    for (art, name) in
        [("GrayscaleOrb", "OrbAnimation"), ("Orb", "OrbRecolor"), ("Orb", "OrbRecolor2")]
    {
        let path = |name| corpus(format!("palettes/swap-table/{name}.png"));
        let (art, rows) = (Image::load(path(art)).unwrap(), Image::load(path(name)).unwrap());
        let table = SwapTable::load(path(name)).unwrap();
        assert_eq!(table.variants().len() as u32, rows.size().y - 1);
        for (swap, row) in table.variants().zip(1..) {
            let column = |pixel| (0..rows.size().x).find(|&x| rows[(x, 0)] == pixel);
            let expected = art.map(|pixel| column(pixel).map_or(pixel, |x| rows[(x, row)]));
            crate::assert_alike(&art.apply(&swap), &expected, crate::EXACT, name);
        }
        assert!(table.variants().any(|swap| art.apply(&swap) != art));
    }
}
