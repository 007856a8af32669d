use std::path::Path;
use std::process::Command;

use image::AnimationDecoder;
use image::codecs::gif::GifDecoder;
use palbatch::*;

use crate::{EXACT, assert_alike, corpus, table};

#[test]
#[ignore = "needs PALBATCH_CORPUS"]
fn derived_swaps_are_as_exact_as_the_table_says() {
    for row in table("Recolourings") {
        let [folder, a, b, _, colors, result, ..] = &row[..] else { panic!("{row:?}") };
        let [a, b] =
            [a, b].map(|name| Image::load(corpus("characters").join(folder).join(name)).unwrap());
        let [(there, missed_there), (back, missed_back)] =
            [(&a, &b), (&b, &a)].map(|(from, to)| {
                let (table, reports) = SwapTable::derive(from, &[to]).unwrap();
                let missed: usize = reports[0].iter().map(|mismatch| mismatch.pixels).sum();
                let swapped = from.apply(&table.variants().next().unwrap());
                let differ = |(a, b): &(&Color, &Color)| a != b && (a.a, b.a) != (0, 0);
                assert_eq!(
                    swapped.pixels().iter().zip(to.pixels()).filter(differ).count(),
                    missed,
                    "{folder}"
                );
                (table, missed)
            });
        assert_eq!(
            &format!("{}, {}", there.colors().len(), back.colors().len()),
            colors,
            "{folder}"
        );
        let found = match (missed_there, missed_back) {
            (0, 0) => "exact, one to one".into(),
            (0, _) => "exact A to B only (colours merge)".into(),
            (x, y) => format!("not exact: best map leaves {x} px (A to B), {y} px (B to A)"),
        };
        assert_eq!(&found, result, "{folder}");

        let swap = there.variants().next().unwrap();
        let mut headless = Headless::new(a.size().x, a.size().y).unwrap();
        let sheet = headless.graphics().sheet(&a.clone().into()).unwrap();
        let palette = headless.graphics().palette(&sheet.palette().unwrap().apply(&swap)).unwrap();
        headless.draw(|frame| {
            frame.clear(Color::TRANSPARENT);
            frame.draw(sheet.sprite(0).pivot(Pivot::TOP_LEFT).palette(&palette));
        });
        assert_alike(&headless.screenshot().unwrap(), &a.apply(&swap), EXACT, folder);
    }
}

/// Runs the command among the characters. It must succeed, with nothing to report.
#[track_caller]
fn run(arguments: &str, paths: &[(&str, &Path)]) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_palbatch"));
    command.current_dir(corpus("characters")).args(arguments.split(' '));
    for (option, path) in paths {
        command.args(option.split_whitespace()).arg(path);
    }
    let output = command.output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    assert!(output.status.success());
}

#[test]
#[ignore = "needs PALBATCH_CORPUS"]
fn one_table_from_two_pairs_recolours_both_sheets() {
    let folder = tempfile::tempdir().unwrap();
    let [table, out] = ["skin.png", "out"].map(|name| folder.path().join(name));
    run(
        "derive lpc-walk/Ivory.png lpc-walk/Bronze.png --and lpc-slash/Ivory.png lpc-slash/Bronze.png",
        &[("-o", &table)],
    );
    run("recolor lpc-walk/Ivory.png lpc-slash/Ivory.png", &[("--swap", &table), ("-o", &out)]);
    for sheet in ["lpc-walk", "lpc-slash"] {
        let found = Image::load(out.join(format!("{sheet}-Ivory-1.png"))).unwrap();
        let bronze = Image::load(corpus("characters").join(sheet).join("Bronze.png")).unwrap();
        assert_alike(&found, &bronze, EXACT, sheet);
    }
}

#[test]
#[ignore = "needs PALBATCH_CORPUS"]
fn a_gif_shows_each_frame_as_the_artist_coloured_it() {
    let folder = tempfile::tempdir().unwrap();
    let [table, gif] = ["skin.png", "slash.gif"].map(|name| folder.path().join(name));
    run("derive lpc-walk/Ivory.png lpc-walk/Bronze.png", &[("-o", &table)]);
    run("view --cell 64x64 --scale 1 lpc-slash/Ivory.png", &[("", &table), ("-o", &gif)]);
    let decoder = GifDecoder::new(std::io::Cursor::new(std::fs::read(gif).unwrap())).unwrap();
    let frames = decoder.into_frames().collect_frames().unwrap();
    assert_eq!(frames.len(), 28);
    for (column, name) in [(0, "Ivory.png"), (1, "Bronze.png")] {
        let art = Art::load(corpus("characters/lpc-slash").join(name)).unwrap();
        let art = art.cut(Grid::new(64, 64)).unwrap();
        for (frame, drawn) in frames.iter().zip(art.frame_images()) {
            let picture = Image::from(frame.buffer().clone());
            let cell = picture.size().x / 2;
            let (left, top) = (column * cell + cell / 2 - 32, 8);
            let found = Image::from_fn(64, 64, |x, y| picture[(left + x, top + y)]);
            let background = picture[(0, 0)];
            for (&found, &drawn) in found.pixels().iter().zip(drawn.pixels()) {
                let blended = background.lerp(drawn.with_alpha(255), f32::from(drawn.a) / 255.0);
                // GL rounds the few translucent pixels in its own way.
                let slack = if [0, 255].contains(&drawn.a) { 0.0 } else { 0.01 };
                assert!(found.distance(blended) <= slack, "{name}: {found} for {drawn}");
            }
        }
    }
}

#[test]
#[ignore = "needs PALBATCH_CORPUS"]
fn one_live_swap_dresses_a_characters_walk_and_its_slash() {
    let load = |skin: &str| {
        ["lpc-walk", "lpc-slash"]
            .map(|folder| Image::load(corpus("characters").join(folder).join(skin)).unwrap())
    };
    let (ivory, bronze) = (load("Ivory.png"), load("Bronze.png"));
    let swap = SwapTable::derive(&ivory[0], &[&bronze[0]]).unwrap().0.variants().next().unwrap();
    let (walk, slash) = (ivory[0].size(), ivory[1].size());
    let mut headless = Headless::new(walk.x + slash.x, walk.y.max(slash.y)).unwrap();
    let live = headless.graphics().palette(&swap).unwrap();
    let [found, expected] =
        [(ivory, Coloring::from(&live)), (bronze, Coloring::TINT)].map(|(images, coloring)| {
            let sheets = images.map(|image| headless.graphics().sheet(&image.into()).unwrap());
            let stats = headless.draw(|frame| {
                frame.clear(Color::TRANSPARENT);
                for (sheet, x) in sheets.iter().zip([0.0, walk.x as f32]) {
                    frame.draw(sheet.sprite(0).pivot(Pivot::TOP_LEFT).at(x, 0.0).palette(coloring));
                }
            });
            assert_eq!(stats.draws, 1);
            headless.screenshot().unwrap()
        });
    assert_alike(&found, &expected, EXACT, "Bronze");
}

#[test]
#[ignore = "needs PALBATCH_CORPUS"]
fn a_faded_figure_shows_only_its_top_layer_in_every_animation() {
    let load = |name: &str| Image::load(corpus("characters").join(name)).unwrap();
    let (ivory, bronze) = (load("lpc-walk/Ivory.png"), load("lpc-walk/Bronze.png"));
    let swap = SwapTable::derive(&ivory, &[&bronze]).unwrap().0.variants().next().unwrap();
    let mut headless = Headless::new(64, 64).unwrap();
    let tan = headless.graphics().palette(&swap).unwrap();
    for animation in ["lpc-walk", "lpc-slash"] {
        let [ivory, bronze] = ["Ivory", "Bronze"].map(|name| {
            let art = Art::from(load(&format!("{animation}/{name}.png")));
            art.cut(Grid::new(64, 64)).unwrap().with_pivot(Pivot::BOTTOM)
        });
        let sheet = headless.graphics().sheet(&ivory).unwrap();
        for (step, expected) in bronze.frame_images().enumerate() {
            let parts = [sheet.sprite(step), sheet.sprite(step).palette(&tan)];
            headless.draw(|frame| {
                frame.clear(Color::TRANSPARENT);
                frame.draw(Figure::new(parts).at(32.0, 64.0).opacity(0.5));
            });
            let expected = expected.map(|color| color.with_alpha(color.a.div_ceil(2)));
            // The slash has stray pixels of alpha 1 and 2, which add up in two layers.
            assert_alike(&headless.screenshot().unwrap(), &expected, (1, 1), animation);
        }
    }
}
