//! Past a limit, the command names the file and the limit, and needs less than 1 GiB to do so.
//! `--nocapture` shows how long each refusal took.

use std::path::Path;
use std::process::Command;

use palbatch::{Color, Image};

use crate::aseprite_file::*;
use crate::support::*;

struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        for (name, side) in [("dot.png", 1), ("page.png", 256), ("large.png", 2048)] {
            Image::from_fn(side, side, |_, _| Color::RED).save(folder.path().join(name)).unwrap();
        }
        Self(folder)
    }

    #[track_caller]
    fn refuses(&self, tool: &str, bytes: impl AsRef<[u8]>, words: &str) {
        std::fs::write(self.0.path().join("input"), bytes).unwrap();
        self.refuses_input(tool, &[words, "over the limit of"]);
    }

    #[track_caller]
    fn refuses_input(&self, tool: &str, words: &[&str]) {
        let mut capped = Command::new("sh");
        capped.args([
            "-c",
            "ulimit -v 1048576 && exec \"$@\"",
            "sh",
            env!("CARGO_BIN_EXE_palbatch"),
        ]);
        capped.args([tool, "input", "-o", "out.png"]).current_dir(&self.0);
        let start = std::time::Instant::now();
        assert_refused(&mut capped, &[words, &["input"]].concat());
        println!("{:5} ms: {}", start.elapsed().as_millis(), words[0]);
        assert!(!self.0.path().join("out.png").exists());
    }
}

#[test]
fn files_of_any_kind() {
    let folder = Folder::new();
    let input = folder.0.path().join("input");
    for (tool, mebibytes, words) in [
        ("frames", 5000, "the file's size"),
        ("frames", 250, "a sheet description's size"),
        ("map", 129, "the text's size"),
        ("colors", 5, "a palette file's size"),
    ] {
        std::fs::File::create(&input).unwrap().set_len(mebibytes << 20).unwrap();
        folder.refuses_input(tool, &[words, "over the limit of"]);
    }
    std::fs::remove_file(&input).unwrap();
    std::os::unix::fs::symlink(Path::new("/dev/zero"), &input).unwrap();
    folder.refuses_input("frames", &["not an ordinary file"]);
}

#[test]
fn aseprite_files() {
    let folder = Folder::new();
    let refuses = |bytes, words| folder.refuses("frames", bytes, words);
    refuses(sprite(1, 20_000, &[vec![]]), "the image's width");
    refuses(sprite(1, 4096, &vec![vec![]; 5]), "the frames' number of pixels");
    let groups = |depth| Vec::from_iter((0..depth).map(|level| layer(VISIBLE, 1, level, 255)));
    refuses(sprite(3, 2, &[groups(70)]), "the nesting of layer groups");
    refuses(sprite(3, 4096, &[groups(60)]), "the nested groups'");
    refuses(sprite(3, 2, &[vec![layer(VISIBLE, 1, 0, 255); 60_000]]), "all cels and groups");
    let cels =
        (0..100).flat_map(|i| [layer(VISIBLE, 0, 0, 255), cel(i, 0, 2, &words(&[8192, 8192]))]);
    refuses(sprite(1, 2, &[cels.collect()]), "all cels and groups");
    refuses(sprite(1, 2, &vec![vec![sized(0, &[]); 60_000]; 20]), "the number of chunks");
}

#[test]
fn sheet_descriptions() {
    let folder = Folder::new();
    let refuses = |text: String, words| folder.refuses("frames", text, words);
    let json = |frames: usize, side: u32, tags: usize| {
        let frame = format!(
            r#"{{"frame":{{"x":0,"y":0,"w":1,"h":1}},"sourceSize":{{"w":{side},"h":{side}}}}}"#
        );
        let tags = vec![r#"{"name":"a","from":0,"to":99999}"#; tags].join(",");
        let frames = vec![frame; frames].join(",");
        format!(r#"{{"frames":[{frames}],"meta":{{"image":"dot.png","frameTags":[{tags}]}}}}"#)
    };
    refuses(json(400_000, 1, 0), "the number of frames");
    refuses(json(1000, 8192, 0), "untrimmed");
    refuses(json(50_000, 1, 50_000), "frames in all tags");
    refuses("a\nbounds:0,0,1,1\n".repeat(1_500_000), "the number of frames");
    refuses(format!("a\nbounds:0,0,1,1\n{}", "b\n".repeat(15_000_000)), "the number of names");
    refuses("dot.png\na\nbounds:0,0,1,1\n".repeat(2000), "the number of pages");
    refuses("large.png\na\nbounds:0,0,1,1\n".repeat(999), "the pages' number of pixels");
    refuses("<plist>".repeat(1_000_000), "the nesting of XML");
    refuses(
        format!("<!DOCTYPE a [<!ELEMENT a '>]>{}", "<a>".repeat(999_999)),
        "the nesting of XML",
    );
    refuses(format!("<plist>{}", "<a/>".repeat(7_000_000)), "XML tags and attributes");
    refuses(format!("<plist {}/>", "a='' ".repeat(1_000_000)), "number of attributes");
}

#[test]
fn maps() {
    let folder = Folder::new();
    let refuses = |body: String, words| {
        folder.refuses("map", format!("<map tilewidth='1' tileheight='1'>{body}</map>"), words)
    };
    let layer = |width: u32, height: u32| {
        format!("<layer width='{width}' height='{height}'><data encoding='csv'>1</data></layer>")
    };
    refuses(layer(u32::MAX, u32::MAX), "cells in all layers");
    refuses(layer(4096, 4096).repeat(5), "cells in all layers");
    refuses(layer(1, 60_000_000), "cells in all layers");
    refuses("<group>".repeat(99) + &"</group>".repeat(99), "the nesting of layer groups");
    let tileset =
        "<tileset firstgid='1' tilewidth='1' tileheight='1'><image source='page.png'/></tileset>";
    refuses(tileset.repeat(999), "tiles in all tilesets");
    refuses("<imagelayer><image source='large.png'/></imagelayer>".repeat(999), "the map's images");
    let template = format!("<template><object name='{}'/></template>", "a".repeat(1 << 20));
    std::fs::write(folder.0.path().join("t"), template).unwrap();
    let objects = "<object template='t'/>".repeat(9999);
    refuses(format!("<objectgroup>{objects}</objectgroup>"), "the objects' size");
    refuses(format!("<properties><property name='{}'/></properties>", "a".repeat(999)), "name");
}

#[test]
fn a_name_in_a_file_steers_neither_the_output_nor_the_terminal() {
    let folder = Folder::new();
    let path = |name| folder.0.path().join(name);
    std::fs::write(path("input"), "dot.png\n../../evil\nbounds:0,0,1,1\n").unwrap();
    succeeded(palbatch(&folder.0, "frames input -o a/b").output());
    assert!(path("a/b/0000.png").exists() && path("a/b").read_dir().unwrap().count() == 1);
    std::fs::write(path("input"), "\x1b[2Jgone.png\na\nbounds:0,0,1,1\n").unwrap();
    folder.refuses_input("frames", &["\u{fffd}[2Jgone.png"]);
}
