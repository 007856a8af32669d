use palbatch::*;

use crate::{EXACT, assert_alike, corpus, table};

#[test]
#[ignore = "needs PALBATCH_CORPUS"]
fn every_file_matches_the_inventory() {
    for row in table("Aseprite inventory") {
        let [name, size, mode, frames, _, tags, features, ..] = &row[..] else { panic!("{row:?}") };
        let art = Art::load(corpus(name)).unwrap();
        let UVec2 { x, y } = art.frames()[0].size;
        assert_eq!(
            (&format!("{x}x{y}"), &art.frames().len().to_string()),
            (size, frames),
            "{name}"
        );
        let number_before = |part: &str| part.split(' ').next().unwrap().parse::<usize>().ok();
        assert_eq!(
            art.clips().len(),
            tags.split(", ").filter_map(number_before).sum::<usize>(),
            "{name}"
        );
        let slices =
            features.split(", ").filter(|part| part.ends_with("slices")).filter_map(number_before);
        assert_eq!(art.slices().len(), slices.sum::<usize>(), "{name}");
        if mode == "indexed" && !features.contains("opacity") {
            let palette = art.image().palette().unwrap();
            assert_eq!(palette, &Palette::load(corpus(name)).unwrap(), "{name}");
            if let Some((_, index)) = features.split_once("transparent index ") {
                assert_eq!(palette[index.parse::<usize>().unwrap()].a, 0, "{name}");
            }
        }
    }
}

#[test]
#[ignore = "needs PALBATCH_CORPUS"]
fn frames_equal_aseprites_own_exports() {
    let mut compared = 0;
    for entry in corpus("aseprite/asefile").read_dir().unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap();
        if path.extension().is_none_or(|extension| extension != "aseprite") {
            continue;
        }
        for (i, frame) in Art::load(&path).unwrap().frame_images().enumerate() {
            let first = (i == 0 && !["layers_and_tags", "tileset"].contains(&name))
                .then(|| name.to_owned());
            for name in first.into_iter().chain([format!("{name}_{:02}", i + 1)]) {
                let reference = path.with_file_name(format!("{name}.png"));
                if reference.exists() {
                    assert_alike(&frame, &Image::load(reference).unwrap(), EXACT, &name);
                    compared += 1;
                }
            }
        }
    }
    assert_eq!(compared, 18);
    let strip = Art::load(corpus("aseprite/asefile/layers_and_tags.aseprite")).unwrap();
    assert_alike(
        strip.image(),
        &Image::load(corpus("aseprite/asefile/layers_and_tags.png")).unwrap(),
        EXACT,
        "strip",
    );
}

#[test]
#[ignore = "needs PALBATCH_CORPUS"]
fn beetles_draw_as_their_source_draws_them() {
    let cases = [
        ("rgba-multi-animation", "rgba"),
        ("indexed-multi-animation", "rgba"),
        ("grayscale-multi-animation", "grayscale"),
        ("hidden-layer", "hidden-layer"),
        ("rgba-multi-layer", "rgba-layers"),
        ("indexed-multi-layer", "index-layers"),
    ];
    for (name, reference) in cases {
        let art = Art::load(corpus(format!("aseprite/beetle/beetle-{name}.aseprite"))).unwrap();
        let expected =
            Image::load(corpus(format!("aseprite/beetle/expected-{reference}.png"))).unwrap();
        let mut headless = Headless::new(expected.size().x, expected.size().y).unwrap();
        let sheet = headless.graphics().sheet(&art).unwrap();
        headless.draw(|frame| {
            frame.clear(Color::hex(0x176baa));
            frame.draw(sheet.sprite(0).pivot(Pivot::TOP_LEFT));
        });
        let slack = (0, name.contains("multi-layer").into());
        assert_alike(&headless.screenshot().unwrap(), &expected, slack, name);
    }
}

#[test]
#[ignore = "needs PALBATCH_CORPUS"]
fn tags_and_slices_carry_their_details() {
    let art = Art::load(corpus("aseprite/aseprite-tests/tags3x123reps.aseprite")).unwrap();
    assert!(art.clips().iter().all(|clip| clip.duration().is_finite()));
    let reverse = art.clips().iter().find(|clip| clip.name() == "reverse").unwrap();
    assert_eq!(reverse.frame_at(0.0), reverse.frames().last().unwrap());

    let art = Art::load(corpus("aseprite/asefile/slice_advanced.aseprite")).unwrap();
    let keys = || art.slices().iter().flat_map(|slice| &slice.keys);
    assert!(keys().any(|key| key.center.is_some()));
    let pivoted = keys().find(|key| key.pivot.is_some()).unwrap();
    assert_eq!(
        art.frames()[pivoted.frame].pivot,
        (pivoted.corner + pivoted.pivot.unwrap()).as_vec2()
    );
    let cut = art.clone().cut_by_slices().unwrap();
    assert!(
        cut.frames()
            .iter()
            .map(|frame| &frame.name)
            .eq(art.slices().iter().map(|slice| &slice.name))
    );
}

#[test]
#[ignore = "needs PALBATCH_CORPUS"]
fn layers_and_tiles_come_out_alone() {
    let path = |name: &str| corpus("aseprite/asefile").join(name);
    let check = |found: &Image, name: &str| {
        assert_alike(found, &Image::load(path(name)).unwrap(), EXACT, name)
    };
    let layer = Art::load_layer(path("layers_and_tags.aseprite"), "Layer 1").unwrap();
    check(&layer.frame_images().nth(2).unwrap(), "single_layer.png");
    let tiles = Art::load_tiles(path("tileset.aseprite"), 0).unwrap();
    check(tiles.image(), "tileset.png");
    check(&tiles.frame_images().nth(1).unwrap(), "tileset_1.png");

    let map = Art::load(path("tilemap_empty_edges.aseprite")).unwrap();
    for y in 0..2 {
        let name = format!("tilemap_empty_edges_0_{y}.png");
        let size = Image::load(path(&name)).unwrap().size();
        check(&Image::from_fn(size.x, size.y, |dx, dy| map.image()[(dx, y * size.y + dy)]), &name);
    }
}
