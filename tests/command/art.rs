mod derive;
mod gif;
mod recolor;

use std::path::Path;

use palbatch::{Color, Image, SwapTable};
use tempfile::{TempDir, tempdir};

use crate::support::*;

const CLEAR: Color = Color::TRANSPARENT;
const DARK_RED: Color = Color::hex(0x800000);

fn save(folder: &TempDir, name: &str, pixels: &[Color]) {
    Image::new(pixels.len() as u32, 1, pixels.to_vec())
        .unwrap()
        .save(folder.path().join(name))
        .unwrap();
}

fn pixels(folder: &TempDir, name: impl AsRef<Path>) -> Vec<Color> {
    Image::load(folder.path().join(name)).unwrap().pixels().to_vec()
}

/// A folder with `a.png`, two rows of a small figure.
fn studio() -> TempDir {
    let folder = tempdir().unwrap();
    let figure = vec![CLEAR, Color::RED, DARK_RED, Color::BLUE, Color::RED, Color::RED];
    Image::new(3, 2, figure).unwrap().save(folder.path().join("a.png")).unwrap();
    folder
}

/// With no GL to be had.
fn run(folder: &TempDir, arguments: &str) -> (String, String) {
    succeeded(
        palbatch(folder, arguments).env("__EGL_VENDOR_LIBRARY_FILENAMES", "/nowhere").output(),
    )
}

#[test]
fn listed_colours_can_be_edited_and_put_back() {
    let folder = studio();
    let (list, _) = run(&folder, "colors a.png");
    assert_eq!(list, "ff0000ff\n800000ff\n0000ffff\n00000000\n");
    std::fs::write(
        folder.path().join("new.hex"),
        list.replace("ff0000ff", "00ff00ff").replace("00000000", "ffffff"),
    )
    .unwrap();
    run(&folder, "recolor a.png --palette new.hex -o b.png");
    assert_eq!(
        pixels(&folder, "b.png"),
        [CLEAR, Color::GREEN, DARK_RED, Color::BLUE, Color::GREEN, Color::GREEN]
    );
    run(&folder, "colors a.png -o a.gpl");
    assert_eq!(run(&folder, "colors a.gpl").0, list);
}

#[test]
fn frames_are_cut_and_numbered() {
    let folder = studio();
    run(&folder, "frames a.png --cell 1x2 --spacing 1 -o out/deep");
    assert_eq!(pixels(&folder, "out/deep/0001.png"), [DARK_RED, Color::RED]);
    let count = |name| folder.path().join(name).read_dir().unwrap().count();
    assert_eq!([count("."), count("out/deep")], [2, 2]);
}

#[test]
fn a_derived_table_recolours_and_reports_what_it_cannot() {
    let folder = tempdir().unwrap();
    save(&folder, "a.png", &[Color::RED, Color::RED, Color::RED, Color::BLUE]);
    save(&folder, "b.png", &[Color::GREEN, Color::GREEN, Color::GREEN, Color::RED]);
    save(&folder, "c.png", &[Color::WHITE, Color::BLACK, Color::WHITE, Color::BLUE]);
    let (_, report) = run(&folder, "derive a.png b.png c.png -o swap.png");
    assert!(report.starts_with("c.png: 1 pixels") && report.contains("at 1,0"), "{report}");
    assert_eq!(SwapTable::load(folder.path().join("swap.png")).unwrap().variants().len(), 2);
    run(&folder, "recolor a.png --swap swap.png -o out.png");
    assert_eq!(pixels(&folder, "out.png"), pixels(&folder, "b.png"));
    run(&folder, "recolor a.png --swap swap.png --variant 2 -o out.png");
    assert_eq!(pixels(&folder, "out.png"), [Color::WHITE, Color::WHITE, Color::WHITE, Color::BLUE]);
    assert_refused(
        &mut palbatch(&folder, "recolor a.png --swap swap.png --variant 3 -o x.png"),
        &["swap.png", "1 to 2"],
    );

    save(&folder, "slip.png", &[Color::RED, Color::rgb(253, 0, 0)]);
    let (_, report) = run(&folder, "recolor slip.png --swap swap.png -o out.png");
    assert!(report.contains("fd0000ff for ff0000ff, first at 1,0"), "{report}");
}

#[test]
fn a_mask_keeps_shading() {
    let folder = studio();
    run(&folder, "mask a.png --colors #00f,FF0000 -o mask.png");
    assert_eq!(
        pixels(&folder, "mask.png")[..4],
        [CLEAR, Color::GREEN, Color::hex(0x008000), Color::RED]
    );
    assert!(run(&folder, "mask a.png -o mask.png").0.starts_with("ff0000ff,0000ffff"));
}

#[test]
fn bad_input_is_named_and_nothing_is_written() {
    let folder = studio();
    let before = std::fs::read(folder.path().join("a.png")).unwrap();
    std::fs::write(folder.path().join("cut.png"), &before[..60]).unwrap();
    std::fs::write(folder.path().join("bad.gpl"), "GIMP Palette\n1 2\n").unwrap();
    std::fs::write(folder.path().join("a.atlas"), "a.png\nframe\nbounds:0,0,1,1\n").unwrap();
    save(&folder, "0000.png", &Vec::from_iter((0..300).map(Color::hex)));
    let cases: [(&str, &[&str]); 10] = [
        ("colors cut.png", &["cut.png", "damaged"]),
        ("colors bad.gpl", &["bad.gpl", "line 2"]),
        ("frames cut.png -o out", &["cut.png"]),
        ("frames 0000.png -o .", &["0000.png", "input"]),
        ("recolor 0000.png --palette a.png -o out.png", &["0000.png", "300 colours", "reduce"]),
        ("recolor a.png --palette bad.gpl -o out.png", &["bad.gpl", "line 2"]),
        ("mask a.atlas -o a.png", &["a.png", "input"]),
        ("mask a.png --colors red -o out.png", &["--colors", "red"]),
        ("derive a.png a.png -o nowhere/out.png", &["nowhere/out.png"]),
        ("view a.png bad.gpl", &["bad.gpl", "line 2"]),
    ];
    for (arguments, words) in cases {
        assert_refused(&mut palbatch(&folder, arguments), words);
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 5);
    assert_eq!(std::fs::read(folder.path().join("a.png")).unwrap(), before);
}

#[test]
fn view_keeps_the_old_art_until_the_new_file_is_whole() {
    let (folder, display) = (tempdir().unwrap(), Display::start());
    save(&folder, "a.png", &[Color::RED]);
    save(&folder, "next.png", &[Color::BLUE]);
    std::fs::write(folder.path().join("green.hex"), "00ff00").unwrap();
    let view =
        palbatch(&folder, "view a.png green.hex").env("DISPLAY", &display.name).spawn().unwrap();
    display.focus("palbatch");
    let wait_for = |colors: &[Color]| {
        eventually(&format!("{colors:?}"), || {
            let screen = display.pixels();
            colors.iter().all(|color| screen.contains(color)).then_some(())
        });
    };
    wait_for(&[Color::RED, Color::GREEN]);
    let next = std::fs::read(folder.path().join("next.png")).unwrap();
    std::fs::write(folder.path().join("a.png"), &next[..40]).unwrap();
    let message = Color::hex(0xffb0a0);
    wait_for(&[Color::RED, Color::GREEN, message]);
    std::fs::write(folder.path().join("a.png"), next).unwrap();
    wait_for(&[Color::BLUE, Color::GREEN]);
    display.xdotool("key Escape");
    succeeded(view.wait_with_output());
}

#[test]
fn a_map_is_rendered_and_other_kinds_are_named() {
    let folder = studio();
    let map = r#"<map orientation="orthogonal" width="2" height="1" tilewidth="3" tileheight="2">
        <tileset firstgid="1" tilewidth="3" tileheight="2"><image source="a.png"/></tileset>
        <layer width="2" height="1"><data encoding="csv">0,2147483649</data></layer></map>"#;
    let write = |name: &str, text: &str| std::fs::write(folder.path().join(name), text).unwrap();
    write("a.tmx", map);
    succeeded(palbatch(&folder, "map a.tmx -o out.png").output());
    assert_eq!(pixels(&folder, "out.png")[..6], [CLEAR, CLEAR, CLEAR, DARK_RED, Color::RED, CLEAR]);
    assert_refused(&mut palbatch(&folder, "map a.tmx -o a.png"), &["input"]);
    let others = [
        (map.replace("orthogonal", "isometric"), "isometric maps are not supported yet"),
        (map.replace("0,2", "0,0,2"), "line 3: there are 3 cells"),
        ("{\"layers\": []}".into(), "Tiled JSON"),
        ("{\"app\": \"LDtk\"}".into(), "LDtk"),
    ];
    for (text, words) in others {
        write("b.tmx", &text);
        assert_refused(&mut palbatch(&folder, "map b.tmx -o x.png"), &["b.tmx", words]);
    }
}
