//! Light within the palette.

use palbatch::*;

use crate::night::{self, Night, SIZE};
use crate::support::*;

const CENTER: IVec2 = ivec2(55, 50);

/// White is red in half light, and blue in the dark.
fn three_levels(gfx: &mut Graphics) -> Lighting {
    let rows = [Color::WHITE, Color::RED, Color::BLUE].map(|color| Palette::from([color]));
    gfx.lighting(&LightTable::new(rows.into()).unwrap()).unwrap()
}

fn dot(x: u32) -> Sprite {
    Sprite::rect(x as f32, 0.0, 1.0, 1.0)
}

#[test]
fn a_night_scene_matches_the_reference_on_gl_and_gles_wherever_the_camera_is() {
    for api in [GlApi::Desktop, GlApi::Es] {
        let mut headless = Headless::with_api(SIZE.x, SIZE.y, api).unwrap();
        let mut night = Night::new(headless.graphics());
        for (step, zoom) in (0..6).zip([1, 1, 1, 2, 3, 1]) {
            let (center, dithered) = (CENTER + ivec2(step, -step), step < 5);
            night.lighting = night.lighting.dither(f32::from(dithered));
            let (found, stats) = picture(&mut headless, |frame| night.draw(frame, center, zoom));
            assert_same(&found, &night::expected(SIZE, center, zoom, dithered));
            assert_eq!(stats.draws, 4);
        }
        assert!(headless.graphics().warnings().is_empty());
    }
}

#[test]
fn soft_lights_and_translucent_sprites_give_only_the_palettes_colours() {
    in_every_mode(64, 64, |headless| {
        let night = headless.graphics().lighting(&night::table()).unwrap().dither(0.6);
        let camera = Camera { zoom: 1.37, rotation: 0.3, ..Camera::new(Vec2::ZERO) };
        let (found, _) = picture(headless, |frame| {
            frame.with_camera(&camera, |frame| {
                let disc = Circle::new(Vec2::ZERO, 30.0);
                frame.draw_lights(&night, |frame| {
                    frame.draw(disc.gradient(Color::WHITE, Color::TRANSPARENT));
                });
                frame.with_lighting(&night, |frame| {
                    frame.clear(Color::hex(0x4080c0));
                    frame.draw(disc.gradient(Color::hex(0xffe090), Color::GREEN.with_alpha(60)));
                });
            });
        });
        let counts = night::COLORS.map(|color| count(&found, Color::hex(color)));
        assert_eq!(counts.iter().sum::<usize>(), 64 * 64);
        assert!(counts.iter().filter(|&&count| count > 0).count() > 5, "{counts:?}");
    });
}

#[test]
fn lighting_follows_the_frames_size_without_piling_up_targets() {
    let mut headless = Headless::new(1, 1).unwrap();
    let night = Night::new(headless.graphics());
    let mut bytes = Vec::new();
    for step in 0..40 {
        let size = SIZE - uvec2(step % 9, step % 5);
        let mut frame = headless.frame();
        let window = frame.target(size.x, size.y).unwrap();
        frame.draw_into(&window, |frame| {
            night.draw(frame, CENTER, 1);
            assert_same(&frame.screenshot(), &night::expected(size, CENTER, 1, true));
        });
        frame.draw(window.sprite());
        bytes.push(frame.finish().texture_bytes);
    }
    assert!(bytes[39] < bytes[9] + 100_000, "{bytes:?}");
}

#[test]
fn new_lights_reach_later_scenes_only_and_stay_until_they_are_drawn_again() {
    let mut headless = Headless::new(4, 1).unwrap();
    let lighting = three_levels(headless.graphics());
    let (found, _) = picture(&mut headless, |frame| {
        frame.draw_lights(&lighting, |frame| frame.clear(Color::WHITE));
        frame.with_lighting(&lighting, |frame| frame.draw(dot(0)));
        frame.draw_lights(&lighting, |_| {});
        frame.with_lighting(&lighting, |frame| frame.draw(dot(1)));
        frame.draw_lights(&lighting, |frame| frame.clear(Color::rgb(0, 10, 128)));
        frame.with_lighting(&lighting, |frame| frame.draw(dot(2)));
    });
    assert_eq!(found.pixels(), [Color::WHITE, Color::BLUE, Color::RED, Color::BLACK]);
    let (found, _) =
        picture(&mut headless, |frame| frame.with_lighting(&lighting, |frame| frame.draw(dot(3))));
    assert_eq!(found.pixels(), [Color::BLACK, Color::BLACK, Color::BLACK, Color::RED]);
}

#[test]
fn a_lit_scene_keeps_to_its_layer_and_scissor_and_shows_what_is_behind_it() {
    let mut headless = Headless::new(4, 1).unwrap();
    let lighting = three_levels(headless.graphics());
    let (found, _) = picture(&mut headless, |frame| {
        frame.draw_lights(&lighting, |_| {});
        frame.with_layer(1, |frame| frame.draw(dot(0).tint(MAGENTA)));
        let answer = frame.with_scissor(Region::new(0, 0, 3, 1), |frame| {
            frame.with_lighting(&lighting, |frame| {
                [0, 1, 3].into_iter().for_each(|x| frame.draw(dot(x)));
                42
            })
        });
        assert_eq!(answer, 42);
        frame.with_layer(-1, |frame| frame.draw(dot(2).scale(9.0).tint(Color::GREEN)));
    });
    assert_eq!(found.pixels(), [MAGENTA, Color::BLUE, Color::GREEN, Color::GREEN]);
}

#[test]
fn a_scene_that_cannot_be_lit_is_drawn_unlit_with_a_warning() {
    let mut other = Headless::new(1, 1).unwrap();
    let foreign = three_levels(other.graphics());
    for words in ["another renderer", "draw_lights"] {
        let mut headless = Headless::new(1, 1).unwrap();
        let own = three_levels(headless.graphics());
        let lighting = if words == "draw_lights" { &own } else { &foreign };
        let (found, _) = picture(&mut headless, |frame| {
            frame.with_lighting(lighting, |frame| frame.draw(dot(0)))
        });
        assert_eq!(found.pixels(), [Color::WHITE]);
        assert_warned_once(&mut headless, words);
    }
}

#[test]
fn a_derived_table_darkens_within_the_palette_and_leans_to_its_hue() {
    let [white, warm, cool, black] = [0xffffff, 0x906050, 0x506090, 0x000000].map(Color::hex);
    let colors = [white, warm, cool, black, Color::TRANSPARENT];
    let column = |fade: &[Color], index: usize| {
        let table = LightTable::derive(&colors, 3, fade).unwrap();
        Vec::from_iter(table.rows().iter().map(|row| row[index]))
    };
    assert_eq!(column(&[Color::hex(0x405080)], 0)[2], cool);
    assert_eq!(column(&[Color::hex(0x805040), black], 0), [white, warm, black]);
    assert_eq!(column(&[black, white], 0), [white, black, black], "it never gets lighter");
    assert_eq!(column(&[black], 4), [Color::TRANSPARENT; 3]);
    assert!(night::table().rows().iter().all(|row| row[0] == Color::hex(night::COLORS[0])));
}

#[test]
fn a_table_loads_as_it_was_saved_even_enlarged() {
    let (folder, table) = (tempfile::tempdir().unwrap(), night::table());
    let path = folder.path().join("light.png");
    table.save(&path).unwrap();
    assert_eq!(LightTable::load(&path).unwrap(), table);
    let small = Image::load(&path).unwrap();
    let size = small.size() * 8;
    Image::from_fn(size.x, size.y, |x, y| small[(x / 8, y / 8)]).save(&path).unwrap();
    assert_eq!(LightTable::load(&path).unwrap(), table);

    Image::from_fn(3, 1, |x, _| numbered(x)).save(&path).unwrap();
    let error = LightTable::load(&path).unwrap_err().to_string();
    assert!(error.contains("light.png") && error.contains("two rows"), "{error}");
}

#[test]
fn an_impossible_table_is_refused_with_the_reason() {
    let (one, black) = ([Color::RED], [Color::BLACK]);
    let cases = [
        (LightTable::derive(&one, 1, &black), "two rows"),
        (LightTable::derive(&one, usize::MAX, &black), "number of levels"),
        (LightTable::derive(&[], 4, &black), "has none"),
        (LightTable::derive(&[Color::RED; 257], 4, &black), "number of colours"),
        (LightTable::derive(&one, 4, &[]), "fade to"),
        (LightTable::new(Vec::new()), "two rows"),
        (LightTable::new(vec![one.into(), Palette::default()]), "as long as"),
    ];
    for (table, words) in cases {
        let error = table.unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}
