//! `view -o`, with no display.

use std::time::Duration;

use image::AnimationDecoder;
use image::codecs::gif::GifDecoder;

use super::*;

/// Runs `view`. Returns the GIF's frames, each with its milliseconds, and what was reported.
fn animate(folder: &TempDir, arguments: &str) -> (Vec<(Image, u128)>, String) {
    let (_, report) = succeeded(palbatch(folder, &format!("view {arguments} -o out.gif")).output());
    let bytes = std::fs::read(folder.path().join("out.gif")).unwrap();
    let loop_for_ever = b"NETSCAPE2.0\x03\x01\0\0";
    assert!(bytes.windows(loop_for_ever.len()).any(|window| window == loop_for_ever));
    let frames = GifDecoder::new(std::io::Cursor::new(bytes)).unwrap().into_frames();
    let frames = frames.map(Result::unwrap).map(|frame| {
        let milliseconds = Duration::from(frame.delay()).as_millis();
        (frame.into_buffer().into(), milliseconds)
    });
    (frames.collect(), report)
}

fn count(picture: &Image, color: Color) -> usize {
    picture.pixels().iter().filter(|&&pixel| pixel == color).count()
}

#[test]
fn a_clip_is_saved_in_each_palette_with_its_timing() {
    let folder = tempdir().unwrap();
    let write = |name: &str, text: &str| std::fs::write(folder.path().join(name), text).unwrap();
    let own = [Color::RED, Color::GREEN, Color::BLUE];
    let new = [0x010203, 0x010204, 0x010205].map(Color::hex);
    save(&folder, "a.png", &own);
    write("dark.hex", "010203\n010204\n010205");
    write(
        "a.json",
        r#"{"frames": [
            {"frame": {"x": 0, "y": 0, "w": 1, "h": 1}, "duration": 70},
            {"frame": {"x": 1, "y": 0, "w": 1, "h": 1}, "duration": 125},
            {"frame": {"x": 2, "y": 0, "w": 1, "h": 1}, "duration": 1003}],
        "meta": {"image": "a.png", "frameTags": [
            {"name": "idle", "from": 2, "to": 2},
            {"name": "wave", "from": 0, "to": 2, "direction": "pingpong"}]}}"#,
    );
    let (frames, report) = animate(&folder, "a.json dark.hex --clip wave --scale 3");
    assert_eq!(report, "");
    assert_eq!(Vec::from_iter(frames.iter().map(|frame| frame.1)), [70, 130, 1000, 120]);
    for ((picture, _), shown) in frames.iter().zip([0, 1, 2, 1]) {
        assert_eq!([count(picture, own[shown]), count(picture, new[shown])], [9, 9]);
        // The other two are the background and the labels.
        assert_eq!(picture.palette().unwrap().len(), 4);
    }
    let (frames, _) = animate(&folder, "a.json");
    assert_eq!((frames.len(), count(&frames[0].0, Color::BLUE)), (1, 128 * 128));
}

#[test]
fn colours_are_exact_as_long_as_they_fit() {
    let folder = tempdir().unwrap();
    let colors = Vec::from_iter((0..255).map(|i| Color::hex(0x400000 + i)));
    save(&folder, "fits.png", &colors[..254]);
    let (frames, report) = animate(&folder, "fits.png");
    assert!(colors[..254].iter().all(|&color| count(&frames[0].0, color) == 1));
    assert_eq!(report, "");
    save(&folder, "more.png", &colors);
    let (_, report) = animate(&folder, "more.png");
    assert!(report.starts_with("out.gif") && report.contains("approximate"), "{report}");
}

#[test]
fn a_gif_that_cannot_be_made_is_refused() {
    let folder = studio();
    save(&folder, "named.gif", &[Color::RED]);
    Image::from_fn(200, 200, |_, _| Color::RED).save(folder.path().join("large.png")).unwrap();
    let cases: [(&str, &[&str]); 6] = [
        ("a.png --clip run -o out.gif", &["a.png", "\"run\"", "all frames"]),
        ("a.png -o out.png", &["out.png", ".gif"]),
        ("named.gif -o named.gif", &["named.gif", "input"]),
        ("a.png named.gif -o named.gif", &["named.gif", "input"]),
        ("a.png -o nowhere/out.gif", &["nowhere/out.gif"]),
        ("large.png --scale 64 -o out.gif", &["out.gif", "over the limit"]),
    ];
    for (arguments, words) in cases {
        assert_refused(&mut palbatch(&folder, &format!("view {arguments}")), words);
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 3);
    assert_eq!(pixels(&folder, "named.gif"), [Color::RED]);
}
