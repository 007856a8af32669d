use std::f32::consts::FRAC_PI_2;

use palbatch::*;

use crate::support::*;

#[test]
fn tiles_have_no_seams_at_an_odd_zoom() {
    in_every_mode(200, 150, |headless| {
        let tiles = sheet(headless, green_among_red(16));
        let mut map: SpriteBatch =
            (0..400).map(|i| corner_at(tiles.sprite(4), i % 20 * 16, i / 20 * 16)).collect();
        map.scale = Vec2::splat(1.37);
        for step in 0..120 {
            map.position = vec2(-100.0, -80.0) - step as f32 * 0.01;
            map.rotation = if step % 10 == 9 { 0.05 } else { 0.0 };
            let (found, _) = picture(headless, |frame| {
                frame.clear(MAGENTA);
                frame.draw(&mut map);
            });
            assert_pixels(&found, |_, _| Color::GREEN);
        }
    });
}

#[test]
fn neighbouring_frames_never_bleed() {
    in_every_mode(400, 400, |headless| {
        let art = sheet(headless, green_among_red(7));
        for i in 0..4 * 4 * 6 {
            let scale = [1.0, 1.37, 0.4, 3.0, 50.0, 700.0][i / 16];
            let rotation = [0.0, FRAC_PI_2, 0.7, 1e-3][i / 4 % 4];
            let sprite =
                art.sprite(4).flip_x(i & 1 == 1).flip_y(i & 2 == 2).scale(scale).rotation(rotation);
            let (found, _) = picture(headless, |frame| {
                for j in 0..8 {
                    let pivot = [Pivot::CENTER, Pivot::TOP_LEFT, Pivot::BOTTOM_RIGHT][j % 3];
                    frame.draw(
                        sprite.pivot(pivot).at(20.5 + 45.25 * j as f32, 370.5 - 45.5 * j as f32),
                    );
                }
            });
            assert!(count(&found, Color::GREEN) > 0);
            assert_eq!(count(&found, Color::RED), 0, "{sprite:?}");
        }
    });
}

#[test]
fn a_centred_odd_checker_has_equal_texels() {
    in_every_mode(801, 601, |headless| {
        let checker = sheet(headless, Image::from_fn(11, 9, |x, y| numbered(y * 11 + x)));
        let (found, _) =
            picture(headless, |frame| frame.draw(checker.sprite(0).at(400.5, 300.5).scale(6.0)));
        assert_pixels(&found, |x, y| match (x, y) {
            (368..434, 274..328) => numbered((y - 274) / 6 * 11 + (x - 368) / 6),
            _ => Color::BLACK,
        });
    });
}

#[test]
fn a_trimmed_frame_equals_its_untrimmed_original() {
    in_every_mode(64, 64, |headless| {
        let letter = letter_f();
        let padded = |x, y| match (x, y) {
            (4..9, 1..7) => letter[(x - 4, y - 1)],
            _ => Color::TRANSPARENT,
        };
        let whole = sheet(headless, Image::from_fn(11, 12, padded));
        let frame =
            ArtFrame::trimmed(Region::new(0, 0, 5, 6), UVec2::new(4, 1), UVec2::new(11, 12));
        let trimmed = sheet(headless, Art::new(letter, vec![frame]).unwrap());
        for i in 0..32 {
            let pivot = if i < 16 { Pivot::at(2.0, 9.0) } else { Pivot::OF_ART };
            let mut draw = |sheet: &Sheet| {
                let sprite = sheet
                    .sprite(0)
                    .at(32.0, 32.0)
                    .pivot(pivot)
                    .flip_x(i & 1 == 1)
                    .flip_y(i & 2 == 2);
                picture(headless, |frame| {
                    frame.draw(sprite.scale(3.0).rotation((i / 4) as f32 * FRAC_PI_2))
                })
                .0
            };
            let expected = draw(&whole);
            assert_eq!(count(&expected, numbered(0)), 9);
            assert_same(&draw(&trimmed), &expected);
        }
    });
}

#[test]
fn screenshots_are_upright_with_straight_alpha() {
    let mut headless = Headless::new(5, 6).unwrap();
    let letter = sheet(&mut headless, letter_f());
    let (found, _) = picture(&mut headless, |frame| {
        frame.clear(Color::TRANSPARENT);
        frame.draw(corner_at(letter.sprite(0), 0, 0));
        assert_same(&frame.screenshot(), &letter_f());
        frame.draw(Sprite::rect(4.0, 5.0, 1.0, 1.0).opacity(0.5));
    });
    assert_eq!(found[(4, 5)], Color::WHITE.with_alpha(128));
}

#[test]
fn whole_sizes_are_exact_however_large() {
    in_every_mode(4001, 3, |headless| {
        let (found, _) = picture(headless, |frame| frame.draw(Sprite::rect(1.0, 1.0, 3999.0, 1.0)));
        assert_pixels(&found, |x, y| {
            if (1..4000).contains(&x) && y == 1 { Color::WHITE } else { Color::BLACK }
        });
    });
}

#[test]
fn a_sprite_that_is_not_a_number_harms_no_other() {
    in_every_mode(8, 8, |headless| {
        let good = Sprite::rect(2.0, 2.0, 4.0, 4.0);
        let (found, stats) = picture(headless, |frame| {
            frame.draw(good);
            for bad in [f32::NAN, f32::INFINITY] {
                for sprite in [good.at(bad, 0.0), good.scale(bad), good.rotation(bad)] {
                    frame.draw(sprite.tint(Color::RED));
                }
                frame.draw(Quad::rect(0.0, 0.0, bad, 8.0));
            }
        });
        assert_eq!(
            (count(&found, Color::WHITE), count(&found, Color::BLACK), stats.sprites),
            (16, 48, 1)
        );
    });
}

#[test]
fn a_small_turned_sprite_never_shows_its_neighbour() {
    in_every_mode(400, 400, |headless| {
        let art = sheet(headless, green_among_red(16));
        for scale in [0.25, 0.1, 0.5] {
            let (found, _) = picture(headless, |frame| {
                for i in 0..10_000 {
                    let at = uvec2(i % 100, i / 100).as_vec2() * vec2(4.013, 4.037);
                    frame.draw(art.sprite(4).position(at).scale(scale).rotation(1.1));
                }
            });
            assert!(count(&found, Color::GREEN) > 10_000);
            assert_eq!(count(&found, Color::RED), 0, "at scale {scale}");
        }
    });
}

#[test]
fn texels_are_even_at_huge_scales() {
    in_every_mode(4000, 2, |headless| {
        let row = sheet(headless, Image::from_fn(4, 1, |x, _| numbered(x)));
        for scale in [64, 65, 255, 256, 300, 1000] {
            let sprite = corner_at(row.sprite(0), 0, 0).scale(scale as f32);
            let (found, _) = picture(headless, |frame| frame.draw(sprite));
            let widths = [0, 1, 2, 3].map(|x| count(&found, numbered(x)) / 2);
            assert_eq!(widths, [scale; 4]);
        }
    });
}
