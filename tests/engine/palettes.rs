use palbatch::*;

use crate::reference::{expand_332, to_color};
use crate::support::*;

fn indexed(indices: &[u8], palette: impl Into<Palette>) -> Image {
    Image::from_indices(indices.len() as u32, 1, indices.to_vec(), palette.into()).unwrap()
}

fn all_indices() -> Image {
    indexed(&Vec::from_iter(0..=255), Vec::from_iter((0..256).map(numbered)))
}

#[test]
fn every_index_is_exact_under_any_number_of_palettes() {
    for count in [3, 255, 257, 5000, 16_384] {
        let rows = u32::min(count, 4096);
        in_every_mode(256 * count.div_ceil(rows), rows, |headless| {
            let strip = sheet(headless, all_indices());
            let entry = |palette, index| numbered(palette * 256 + index);
            let colors = |palette| Vec::from_iter((0..256).map(|index| entry(palette, index)));
            let palettes = Vec::from_iter(
                (0..count).map(|i| headless.graphics().palette(&colors(i)).unwrap()),
            );
            let (found, stats) = picture(headless, |frame| {
                for (palette, i) in palettes.iter().zip(0..) {
                    frame.draw(
                        corner_at(strip.sprite(0), i / rows * 256, i % rows).palette(palette),
                    );
                }
            });
            assert_eq!(stats.draws, 1);
            assert_pixels(&found, |x, y| match x / 256 * rows + y {
                palette if palette < count => entry(palette, x % 256),
                _ => Color::BLACK,
            });
        });
    }
}

#[test]
fn every_332_value_is_exact_in_each_mask_channel() {
    in_every_mode(3, 256, |headless| {
        let masks = sheet(headless, indexed(&[0, 1, 2], [Color::RED, Color::GREEN, Color::BLUE]));
        let codes = |y: u32| [y, 255 - y, y * 7].map(|code| code as u8);
        let (found, stats) = picture(headless, |frame| {
            for y in 0..256 {
                frame.draw(
                    corner_at(masks.sprite(0), 0, y)
                        .mask(codes(y).map(|c| to_color(expand_332(c)))),
                );
            }
        });
        assert_eq!(stats.draws, 1);
        assert_pixels(&found, |x, y| to_color(expand_332(codes(y)[x as usize])));
    });
}

#[test]
fn callers_can_ask_what_a_mask_will_show() {
    let mut headless = Headless::new(3, 2).unwrap();
    let masks = sheet(&mut headless, indexed(&[0, 1, 2], [Color::RED, Color::GREEN, Color::BLUE]));
    let sprite =
        corner_at(masks.sprite(0), 0, 0).mask([0xf0c090, 0x3050c0, 0xffffff].map(Color::hex));
    let promised = sprite.coloring.mask_colors().unwrap();
    let (found, _) = picture(&mut headless, |frame| {
        frame.draw(sprite);
        frame.draw(sprite.at(0.0, 1.0).tint(Color::RED));
    });
    assert_eq!(found.pixels()[..3], promised);
    assert_eq!(found[(2, 1)], Color::RED);
}

#[test]
fn the_far_corner_of_a_large_atlas_is_exact_on_a_tall_target() {
    let texel = |x, y| if x < 4080 || y < 4080 { MAGENTA } else { numbered((x * 16 + y) % 200) };
    let art = Art::new(
        Image::from_fn(4096, 4096, texel),
        vec![ArtFrame::new(Region::new(4080, 4080, 16, 16))],
    )
    .unwrap();
    in_every_mode(1080, 2424, |headless| {
        let far = headless.graphics().sheet(&art).unwrap();
        let own = headless.graphics().palette(far.palette().unwrap()).unwrap();
        let (found, stats) = picture(headless, |frame| {
            frame.draw(corner_at(far.sprite(0), 1048, 2408));
            frame.draw(corner_at(far.sprite(0), 1064, 2408).palette(&own));
        });
        assert_eq!(stats.draws, 1);
        assert_pixels(&found, |x, y| match (x, y) {
            (1048.., 2408..) => texel(4080 + (x - 1048) % 16, 4080 + y - 2408),
            _ => Color::BLACK,
        });
    });
}

fn recolored(headless: &mut Headless, art: &Sheet, colors: &[Color], behind: Color) -> Vec<Color> {
    let palette = headless.graphics().palette(colors).unwrap();
    let (found, _) = picture(headless, |frame| {
        frame.clear(behind);
        frame.draw(corner_at(art.sprite(0), 0, 0).palette(&palette));
    });
    found.pixels().to_vec()
}

#[test]
fn one_of_two_equal_blacks_can_be_recoloured() {
    in_every_mode(2, 1, |headless| {
        let art = sheet(headless, indexed(&[0, 1], [Color::BLACK; 2]));
        let colors = art.palette().unwrap().swap_index(1, Color::RED);
        assert_eq!(recolored(headless, &art, &colors, MAGENTA), [Color::BLACK, Color::RED]);
    });
}

#[test]
fn transparent_index_five_and_opaque_black_survive_swaps() {
    in_every_mode(3, 1, |headless| {
        let mut own = [Color::BLUE; 6];
        (own[0], own[5]) = (Color::BLACK, Color::TRANSPARENT);
        let art = sheet(headless, indexed(&[0, 5, 2], own));
        let swapped = art.palette().unwrap().swap(Color::BLUE, Color::RED);
        assert_eq!(
            recolored(headless, &art, &swapped, MAGENTA),
            [Color::BLACK, MAGENTA, Color::RED]
        );
        let foreign = [Color::GREEN; 16];
        assert_eq!(
            recolored(headless, &art, &foreign, MAGENTA),
            [Color::GREEN, MAGENTA, Color::GREEN]
        );
    });
}

#[test]
fn entries_blend_as_written() {
    in_every_mode(3, 1, |headless| {
        let art = sheet(headless, indexed(&[0, 1, 2], [Color::RED, Color::GREEN, Color::BLUE]));
        let behind = Color::rgb(70, 70, 90);
        let found =
            recolored(headless, &art, &[0, 128, 255].map(|a| Color::WHITE.with_alpha(a)), behind);
        assert_eq!([found[0], found[2]], [behind, Color::WHITE]);
        assert_near(found[1], Color::rgb(163, 163, 173));
    });
}

#[test]
fn swap_then_tint_then_flash() {
    in_every_mode(2, 3, |headless| {
        let art = sheet(headless, indexed(&[0, 1], [Color::BLUE, Color::TRANSPARENT]));
        let orange = headless.graphics().palette(&[Color::rgb(200, 100, 0)]).unwrap();
        let tinted =
            |y| corner_at(art.sprite(0), 0, y).palette(&orange).tint(Color::rgb(128, 128, 128));
        let (found, stats) = picture(headless, |frame| {
            frame.draw(tinted(0));
            frame.draw(tinted(1).flash(Color::WHITE, 1.0));
            frame.draw(tinted(2).flash(Color::BLUE, 0.5));
        });
        assert_eq!(stats.draws, 1);
        assert_near(found[(0, 0)], Color::rgb(100, 50, 0));
        assert_eq!([found[(0, 1)], found[(1, 1)]], [Color::WHITE, Color::BLACK]);
        assert_near(found[(0, 2)], Color::rgb(50, 25, 128));
    });
}

#[test]
fn an_edit_reaches_only_later_draws_and_keeps_the_batch() {
    in_every_mode(5, 1, |headless| {
        let dot = sheet(headless, solid(1, 1, Color::WHITE));
        let palette = headless.graphics().palette(&[Color::RED]).unwrap();
        let at = |x| corner_at(dot.sprite(0), x, 0).palette(&palette);
        let mut batch = SpriteBatch::from_iter([at(3)]);
        let (found, stats) = picture(headless, |frame| {
            frame.draw(at(0));
            frame.set_palette(&palette, &[MAGENTA]).unwrap();
            frame.set_palette(&palette, &[Color::GREEN]).unwrap();
            frame.draw(at(1));
            frame.set_palette(&palette, &[Color::BLUE]).unwrap();
            frame.draw(at(2));
            frame.set_palette(&palette, &[Color::WHITE]).unwrap();
            frame.draw(&mut batch);
            frame.set_palette(&palette, &[MAGENTA]).unwrap();
            batch.position.x = 1.0;
            frame.draw(&mut batch);
        });
        assert_eq!(found.pixels(), [Color::RED, Color::GREEN, Color::BLUE, Color::WHITE, MAGENTA]);
        assert_eq!(stats.draws, 3);
    });
}

#[test]
fn more_edits_in_a_frame_than_there_are_rows_are_all_kept() {
    let mut headless = Headless::new(200, 200).unwrap();
    let dot = sheet(&mut headless, solid(1, 1, Color::WHITE));
    let palette = headless.graphics().palette(&[Color::RED]).unwrap();
    let (found, stats) = picture(&mut headless, |frame| {
        for i in 0..40_000 {
            frame.set_palette(&palette, &[numbered(i)]).unwrap();
            frame.draw(corner_at(dot.sprite(0), i % 200, i / 200).palette(&palette));
        }
    });
    assert_pixels(&found, |x, y| numbered(y * 200 + x));
    assert_eq!(stats.draws, 2);
}

#[test]
fn an_untouched_batch_leaves_the_depth_path_when_its_palette_turns_translucent() {
    in_every_mode(1, 1, |headless| {
        let dot = sheet(headless, solid(1, 1, Color::WHITE));
        let palette = headless.graphics().palette(&[Color::BLUE]).unwrap();
        let under = corner_at(dot.sprite(0), 0, 0).tint(Color::RED);
        let mut batch = SpriteBatch::from_iter([under, under.tint(Color::WHITE).palette(&palette)]);
        assert_eq!(picture(headless, |frame| frame.draw(&mut batch)).0[(0, 0)], Color::BLUE);
        headless.graphics().set_palette(&palette, &[Color::BLUE.with_alpha(128)]).unwrap();
        assert_near(
            picture(headless, |frame| frame.draw(&mut batch)).0[(0, 0)],
            Color::rgb(127, 0, 128),
        );
    });
}

#[test]
fn art_with_too_many_colours_draws_but_has_no_palette() {
    let mut headless = Headless::new(300, 1).unwrap();
    let art = sheet(&mut headless, Image::from_fn(300, 1, |x, _| numbered(x)));
    assert!(art.palette().unwrap_err().to_string().contains("300 colours"));
    let (found, _) = picture(&mut headless, |frame| frame.draw(corner_at(art.sprite(0), 0, 0)));
    assert_pixels(&found, |x, _| numbered(x));
}
