use std::path::{Path, PathBuf};
use std::process::Command;

use palbatch::*;

use crate::{corpus, table};

#[test]
#[ignore = "needs PALBATCH_CORPUS"]
fn every_map_has_the_listed_cells_or_says_that_it_comes_later() {
    for row in table("Maps") {
        let [name, _, _, layers, filled, flipped, ..] = &row[..] else { panic!("{row:?}") };
        let map = Map::load(corpus("tiled").join(name));
        if name.ends_with(".tmj") {
            assert!(map.unwrap_err().to_string().contains("not supported yet"));
            continue;
        }
        let map = map.unwrap();
        let grids: Vec<_> = map.layers.iter().filter_map(Layer::tiles).collect();
        let mut tiles = Vec::new();
        for (grid, [min, max]) in grids.iter().filter_map(|grid| Some((grid, grid.reach()?))) {
            let cells =
                (min.y..=max.y).flat_map(|y| (min.x..=max.x).map(move |x| IVec2::new(x, y)));
            tiles.extend(cells.filter_map(|cell| grid.get(cell)));
        }
        let turned = tiles.iter().filter(|&&tile| tile != Tile::new(tile.kind)).count();
        assert_eq!(
            [grids.len(), tiles.len(), turned].map(|n| n.to_string()),
            [layers, filled, flipped].map(String::clone),
            "{name}"
        );
    }
}

/// A copy of what both can draw. tmxrasterizer outlines shapes, which a game does not show, and it
/// reads neither templates nor a colour without `#`.
fn common_ground(path: &Path, folder: &Path) -> PathBuf {
    let text = std::fs::read_to_string(path).unwrap();
    let (document, mut kept) = (roxmltree::Document::parse(&text).unwrap(), text.clone());
    let objects = document.descendants().rev().filter(|node| node.has_tag_name("object"));
    for node in objects.filter(|node| !node.has_attribute("gid")) {
        kept.replace_range(node.range(), "");
    }
    let kept =
        kept.replace("source=\"", &format!("source=\"{}/", path.parent().unwrap().display()));
    std::fs::write(
        folder.join("map.tmx"),
        kept.replace("color=\"", "color=\"#").replace("##", "#"),
    )
    .unwrap();
    folder.join("map.tmx")
}

#[test]
#[ignore = "needs PALBATCH_CORPUS"]
fn an_object_takes_from_its_template_what_it_lacks() {
    let map = Map::load(corpus("tiled/rs-tiled/tiled_object_template.tmx")).unwrap();
    for (id, width) in [(1, 32.0), (3, 64.0)] {
        let object = map.objects().find(|object| object.id == id).unwrap();
        assert_eq!((object.size, object.properties.get("property")), (vec2(width, 32.0), Some(1)));
        assert!(
            matches!(object.shape, Shape::Tile(tile) if map.kinds[tile.kind as usize].frame == 44)
        );
    }
}

#[test]
#[ignore = "needs PALBATCH_CORPUS"]
fn maps_render_as_tmxrasterizer_renders_them() {
    let folder = tempfile::tempdir().unwrap();
    let [ours, theirs] = ["ours.png", "theirs.png"].map(|name| folder.path().join(name));
    let mut faults = Vec::new();
    for row in table("Maps").iter().filter(|row| row[0].ends_with(".tmx")) {
        let path = common_ground(&corpus("tiled").join(&row[0]), folder.path());
        let mut palbatch = Command::new(env!("CARGO_BIN_EXE_palbatch"));
        assert!(palbatch.arg("map").arg(&path).arg("-o").arg(&ours).status().unwrap().success());
        let mut tiled = Command::new("tmxrasterizer");
        tiled.env("QT_QPA_PLATFORM", "offscreen").arg("--no-smoothing").arg(&path);
        assert!(tiled.arg(&theirs).output().unwrap().status.success(), "{}", row[0]);
        let [ours, theirs] = [&ours, &theirs].map(|path| Image::load(path).unwrap());
        let weighted =
            |c: &Color| [c.r, c.g, c.b, 255].map(|level| i32::from(level) * i32::from(c.a) / 255);
        let differ = |(a, b): &(&Color, &Color)| {
            weighted(a).iter().zip(weighted(b)).any(|(a, b)| (a - b).abs() > 2)
        };
        let different = ours.pixels().iter().zip(theirs.pixels()).filter(differ).count();
        println!("{}: {different} of {} pixels differ", row[0], ours.pixels().len());
        // Scaled and turned objects may round a few pixels the other way.
        let has_objects = Map::load(&path).unwrap().objects().next().is_some();
        let allowed = if has_objects { ours.pixels().len() / 10_000 } else { 0 };
        if ours.size() != theirs.size() || different > allowed {
            faults.push((row[0].clone(), ours.size(), theirs.size(), different));
        }
    }
    assert_eq!(faults, []);
}
