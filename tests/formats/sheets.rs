use palbatch::*;

use crate::{as_people_save_it, assert_error, loader, texel};

/// Each describes one frame, stored 2×3 at 1,0: upright it is 3×2, at 1,1 within 6×3.
pub const TEXTS: [&str; 6] = [
    r#"{"textures": [{"image": "C:\\art\\page.png", "frames": [{"filename": "a", "rotated": true,
"frame": {"x":1.0,"y":0,"w":3.0,"h":2}, "spriteSourceSize": {"x":1,"y":1}, "sourceSize": {"w":6,"h":3}}]}]}"#,
    r#"<?xml version="1.0"?>
<TextureAtlas imagePath="page.png">
<SubTexture name="a" x="1" y="0" width="2" height="3" rotated="true" frameX="-1" frameY="-1" frameWidth="6" frameHeight="3"/>
</TextureAtlas>"#,
    "<plist><dict><key>frames</key><dict><key>a</key><dict>
<key>textureRect</key><string>{{1, 0}, {3, 2}}</string><key>textureRotated</key><true/>
<key>spriteOffset</key><string>{-0.5,-0.5}</string><key>spriteSourceSize</key><string>{6,3}</string>
</dict></dict><key>metadata</key><dict><key>textureFileName</key><string>page.pvr</string></dict></dict></plist>",
    "page.png\nsize: 3,3\na\n  rotate: 270\n  xy: 1, 0\n  size: 3, 2\n  orig: 6, 3\n  offset: 1, 0\n  index: -1\n",
    "page.png\nSize:3,3\na\nBounds:1,0,3,2\nOffsets:1,0,6,3\nRotate:270\n",
    "unused.png\nsize:9,9\n\npage.png\nsize:3,3\na\nbounds:1,0,3,2\noffsets:1,0,6,3\nrotate:270\n",
];

#[test]
fn every_format_gives_the_same_frame_however_it_was_saved() {
    let load = loader(|path| Art::load(path));
    let inside = |x, y| (1..4).contains(&x) && (1..3).contains(&y);
    let expected =
        Image::from_fn(
            6,
            3,
            |x, y| if inside(x, y) { texel(3 - y, x - 1) } else { Color::TRANSPARENT },
        );
    for text in TEXTS {
        for bytes in as_people_save_it(text) {
            let art = load(&bytes).unwrap();
            assert_eq!(art.frames()[0].name, "a");
            assert_eq!(art.frame_images().next().unwrap().pixels(), expected.pixels(), "{text}");
        }
    }
}

#[test]
fn numbered_frames_make_clips_that_sheets_can_name() {
    let frame = |name| format!("{name}\nbounds:0,0,1,1\n");
    let text =
        "page.png\n".to_owned() + &["run_10.png", "idle.png", "run_9.png"].map(frame).concat();
    let sheet = Headless::new(1, 1)
        .unwrap()
        .graphics()
        .sheet(&loader(|path| Art::load(path))(text.as_bytes()).unwrap())
        .unwrap();
    assert_eq!(Vec::from_iter(sheet.clip("run").unwrap().frames()), [2, 0]);
    assert_eq!(sheet.find("idle").unwrap(), 1);
    assert_error(sheet.clip("walk"), "\"run\"");
}

#[test]
fn mistakes_name_their_place() {
    let load = loader(|path| Art::load(path));
    assert_error(load(b"{\"frames\": [\n{\"frame\": {\"x\": -1}}]}"), "line 2");
    assert_error(
        load(b"<TextureAtlas>\n<SubTexture x=\"0\"/></TextureAtlas>"),
        "line 2: width is missing",
    );
    assert_error(load(b"page.png\na\nbounds: 0,0,x,1"), "line 3");
    assert_error(load(b"page.png\na\nbounds: 2,2,2,2"), "frame \"a\" lies outside");
    assert_error(load(b"gone.png\na\nbounds: 0,0,1,1"), "gone.png");
    assert_error(load(b"page.png\na\nbounds: 0,0,1,1\noffsets: 0,0,99999,99999"), "limit");
    assert_error(load(b"Dear diary"), "known format");
    assert_error(load(b""), "empty");
}
