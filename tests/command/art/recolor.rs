//! `recolor` with many files, and with many colours.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use super::*;

const RED: Color = Color::RED;
const GREEN: Color = Color::GREEN;
const BLUE: Color = Color::BLUE;

/// Two sheets that number their colours differently, and a table of two variants.
fn wardrobe() -> TempDir {
    let folder = tempdir().unwrap();
    save(&folder, "walk.png", &[RED, BLUE, CLEAR]);
    save(&folder, "slash.png", &[BLUE, DARK_RED, RED]);
    let rows = vec![[GREEN, RED].into(), [Color::WHITE, Color::BLACK].into()];
    let table = SwapTable::new([RED, BLUE].into(), rows).unwrap();
    table.save(folder.path().join("swap.png")).unwrap();
    folder
}

fn names(folder: &TempDir, within: &str) -> Vec<String> {
    let entries = folder.path().join(within).read_dir().unwrap();
    let mut names =
        Vec::from_iter(entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()));
    names.sort();
    names
}

#[test]
fn every_file_is_written_in_every_variant() {
    let folder = wardrobe();
    let (_, report) = run(&folder, "recolor walk.png slash.png --swap swap.png -o out");
    assert_eq!(report, "");
    assert_eq!(names(&folder, "out"), ["slash-1.png", "slash-2.png", "walk-1.png", "walk-2.png"]);
    assert_eq!(pixels(&folder, "out/walk-1.png"), [GREEN, RED, CLEAR]);
    assert_eq!(pixels(&folder, "out/slash-2.png"), [Color::BLACK, DARK_RED, Color::WHITE]);

    run(&folder, "recolor walk.png slash.png --swap swap.png --variant 2 -o second");
    assert_eq!(names(&folder, "second"), ["slash-2.png", "walk-2.png"]);
    assert_eq!(pixels(&folder, "second/slash-2.png"), pixels(&folder, "out/slash-2.png"));
}

#[test]
fn one_file_goes_to_a_folder_only_if_it_is_named_as_one() {
    let folder = wardrobe();
    run(&folder, "recolor walk.png --swap swap.png -o new/");
    assert_eq!(names(&folder, "new"), ["walk-1.png", "walk-2.png"]);
    run(&folder, "recolor slash.png --swap swap.png -o new");
    assert_eq!(names(&folder, "new").len(), 4);
    let (_, report) = run(&folder, "recolor walk.png --swap swap.png -o plain");
    assert_eq!(pixels(&folder, "plain"), [GREEN, RED, CLEAR]);
    assert!(report.contains("-o plain/"), "{report}");
}

#[test]
fn files_of_one_name_are_told_apart_by_their_folders() {
    let folder = wardrobe();
    for (layer, color) in [("art/body", RED), ("art/hair/long", BLUE)] {
        fs::create_dir_all(folder.path().join(layer)).unwrap();
        save(&folder, &format!("{layer}/walk.png"), &[color]);
    }
    run(&folder, "recolor art/body/walk.png ./art/hair/long/walk.png --swap swap.png -o out");
    assert_eq!(pixels(&folder, "out/body-walk-1.png"), [GREEN]);
    assert_eq!(pixels(&folder, "out/hair-long-walk-1.png"), [RED]);
}

#[test]
fn files_that_the_colours_do_not_suit_are_reported() {
    let folder = wardrobe();
    save(&folder, "hat.png", &[Color::WHITE]);
    let (_, report) = run(&folder, "recolor walk.png hat.png --swap swap.png -o out");
    assert!(report.starts_with("hat.png: it has no colour"), "{report}");
    assert_eq!(pixels(&folder, "out/hat-2.png"), [Color::WHITE]);

    fs::write(folder.path().join("lime.hex"), "00ff00").unwrap();
    let (_, report) = run(&folder, "recolor walk.png slash.png --palette lime.hex -o out");
    assert!(report.starts_with("slash.png: its palette differs"), "{report}");
    assert_eq!(pixels(&folder, "out/slash-lime.png"), [GREEN, DARK_RED, RED]);
}

#[test]
fn a_swap_takes_any_number_of_colours() {
    let folder = wardrobe();
    let painting = |ends: [Color; 2]| {
        let others = (0..5000).map(|i| Color::hex(0x408000 + i));
        Vec::from_iter(others.chain(ends).chain([Color::rgb(253, 0, 0)]))
    };
    save(&folder, "painting.png", &painting([RED, BLUE.with_alpha(99)]));
    let (_, report) = run(&folder, "recolor painting.png --swap swap.png -o out.png");
    assert_eq!(pixels(&folder, "out.png"), painting([GREEN, RED.with_alpha(99)]));
    assert!(report.contains("fd0000ff for ff0000ff, first at 5002,0"), "{report}");
}

#[test]
fn a_refused_run_changes_no_file() {
    let folder = wardrobe();
    let path = |name| folder.path().join(name);
    for name in ["walk-1.png", "WALK.ase", "sheet-2.png"] {
        save(&folder, name, &[RED]);
    }
    save(&folder, "hat.png", &[Color::WHITE]);
    save(&folder, "cap.png", &[Color::WHITE]);
    fs::copy(path("swap.png"), path("slash-1.png")).unwrap();
    fs::write(path("sheet.atlas"), "sheet-2.png\nframe\nbounds:0,0,1,1\n").unwrap();
    fs::write(path("cut.png"), &fs::read(path("walk.png")).unwrap()[..40]).unwrap();
    let contents = || -> BTreeMap<PathBuf, Vec<u8>> {
        let paths = folder.path().read_dir().unwrap().map(|entry| entry.unwrap().path());
        paths.map(|path| (path.clone(), fs::read(path).unwrap())).collect()
    };
    let before = contents();
    let cases: [(&str, &[&str]); 12] = [
        ("walk.png walk-1.png --swap swap.png -o .", &["walk-1.png", "input"]),
        ("walk.png walk-1.png --swap swap.png -o new/..", &["new/..", "does not exist"]),
        ("slash.png --swap slash-1.png -o .", &["slash-1.png", "input"]),
        ("sheet.atlas --swap swap.png -o .", &["sheet-2.png", "input"]),
        ("walk.png WALK.ase --swap swap.png -o out", &["WALK.ase", "walk.png", "both"]),
        ("walk.png ./walk.png --swap swap.png -o out", &["./walk.png", "both"]),
        ("walk.png cut.png --swap swap.png -o out", &["cut.png", "damaged"]),
        ("walk.png gone/walk.png --swap swap.png -o out", &["gone/walk.png"]),
        ("walk.png slash.png --swap swap.png -o out.png", &["out.png", "folder"]),
        ("walk.png slash.png --swap swap.png --variant 0 -o out", &["swap.png", "1 to 2"]),
        ("hat.png cap.png --swap swap.png -o out", &["swap.png", "none of the colours"]),
        ("hat.png --swap swap.png -o out.png", &["swap.png", "none of the colours of hat.png"]),
    ];
    for (arguments, words) in cases {
        assert_refused(&mut palbatch(&folder, &format!("recolor {arguments}")), words);
        assert_eq!(contents(), before, "{arguments}");
    }
}
