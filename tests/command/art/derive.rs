//! `derive` with several drawings.

use super::*;

const RED: Color = Color::RED;
const GREEN: Color = Color::GREEN;
const BLUE: Color = Color::BLUE;

/// A walk and a longer slash, each in three colourings. Only the slash has blue.
fn character() -> TempDir {
    let folder = tempdir().unwrap();
    save(&folder, "walk.png", &[RED]);
    save(&folder, "walk1.png", &[GREEN]);
    save(&folder, "walk2.png", &[Color::BLACK]);
    save(&folder, "slash.png", &[BLUE, RED, RED]);
    save(&folder, "slash1.png", &[RED, GREEN, GREEN]);
    save(&folder, "slash2.png", &[BLUE, Color::WHITE, Color::WHITE]);
    folder
}

#[test]
fn several_drawings_make_one_table_and_the_odd_file_is_named() {
    let folder = character();
    let (_, report) = run(
        &folder,
        "derive walk.png walk1.png walk2.png --and slash.png slash1.png slash2.png -o swap.png",
    );
    assert_eq!(pixels(&folder, "swap.png"), [RED, BLUE, GREEN, RED, Color::WHITE, BLUE]);
    assert!(report.starts_with("walk2.png: 1 pixels") && report.lines().count() == 2, "{report}");
}

#[test]
fn drawings_that_do_not_match_are_named() {
    let folder = character();
    let cases: [(&str, &[&str]); 4] = [
        ("--and slash.png slash1.png slash2.png -o x.png", &["slash.png", "has 2", "has 1"]),
        ("--and slash.png walk2.png -o x.png", &["walk2.png: it is 1×1", "slash.png is 3×1"]),
        ("--and slash.png gone.png -o x.png", &["gone.png"]),
        ("--and slash.png slash1.png -o slash1.png", &["slash1.png", "input"]),
    ];
    for (rest, words) in cases {
        assert_refused(&mut palbatch(&folder, &format!("derive walk.png walk1.png {rest}")), words);
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 6);
    assert_eq!(pixels(&folder, "slash1.png"), [RED, GREEN, GREEN]);
}
