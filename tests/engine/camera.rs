use palbatch::*;

use crate::support::*;

#[test]
fn a_followed_player_holds_still_and_scenery_keeps_its_spacing() {
    in_every_mode(101, 21, |headless| {
        let (player, post) =
            (sheet(headless, solid(5, 4, Color::RED)), sheet(headless, solid(1, 1, Color::GREEN)));
        for zoom in [1.0, 2.0, 3.0] {
            let mut seen = std::collections::HashSet::new();
            for step in -12..12 {
                let x = step as f32 * 0.3;
                let (found, _) = picture(headless, |frame| {
                    frame.with_camera(&Camera { zoom, ..Camera::new(vec2(x, 0.0)) }, |frame| {
                        frame.draw(post.sprite(0).at(-10.3, 0.0));
                        frame.draw(post.sprite(0).at(9.6, 0.0));
                        frame.draw(player.sprite(0).at(x, 0.0));
                    });
                });
                let posts = columns(&found, Color::GREEN);
                seen.insert((columns(&found, Color::RED), posts[posts.len() - 1] - posts[0]));
            }
            assert_eq!(seen.len(), 1, "zoom {zoom}: {seen:?}");
        }
    });
}

#[test]
fn a_hud_and_its_world_are_one_draw_with_the_pixels_of_two() {
    in_every_mode(120, 90, |headless| {
        let letter = sheet(headless, letter_f());
        for (zoom, rotation) in [(1.0, 0.0), (3.0, 0.0), (1.37, 0.0), (0.5, 0.0), (2.0, 0.4)] {
            let camera = Camera { center: vec2(1000.3, -500.0), zoom, rotation };
            let mut draw = |apart: bool| {
                picture(headless, |frame| {
                    frame.draw(Quad::rect(0.0, 0.0, 120.0, 20.0).colors([Color::BLUE; 4]));
                    apart.then(|| frame.stats());
                    frame.with_camera(&camera, |frame| {
                        frame.draw(letter.sprite(0).at(1002.0, -499.0).scale(4.0))
                    });
                    apart.then(|| frame.stats());
                    frame.draw(Text::new("Score 12").at(3.0, 4.0));
                    frame.draw(corner_at(letter.sprite(0), 100, 70).scale(2.0));
                })
            };
            let (together, apart) = (draw(false), draw(true));
            assert_eq!((together.1.draws, apart.1.draws), (1, 3));
            assert_same(&together.0, &apart.0);
        }
    });
}

#[test]
fn points_go_between_the_world_and_the_screen_as_they_are_drawn() {
    let mut headless = Headless::new(60, 40).unwrap();
    let (size, point) = (vec2(60.0, 40.0), vec2(104.0, 50.0));
    let mut camera =
        Camera { zoom: 3.0, rotation: std::f32::consts::FRAC_PI_2, ..Camera::new(Vec2::ZERO) };
    camera.follow(vec2(100.0, 50.0), 0.0, 0.016);
    assert_eq!(camera.to_screen(point, size), vec2(30.0, 8.0));
    assert!(camera.to_world(vec2(30.0, 8.0), size).distance(point) < 1e-3);
    let mut batch =
        SpriteBatch::from_iter([Sprite::new(FrameId::WHITE).at(point.x, point.y).scale(2.0)]);
    let (found, _) =
        picture(&mut headless, |frame| frame.with_camera(&camera, |frame| frame.draw(&mut batch)));
    assert_eq!((found[(30, 8)], count(&found, Color::WHITE)), (Color::WHITE, 36));
}

#[test]
fn a_hud_never_depends_on_the_camera() {
    in_every_mode(120, 40, |headless| {
        let icon = sheet(headless, Image::from_fn(9, 9, |x, y| numbered(y * 9 + x)));
        let hud = |frame: &mut Frame| {
            (0..8).for_each(|i| frame.draw(icon.sprite(0).at(8.0 + 13.0 * i as f32, 8.0)));
            frame.draw(Text::new("Score 1280").font(Font::tiny()).at(3.0, 20.0));
        };
        let (expected, _) = picture(headless, hud);
        for (zoom, rotation, x) in [(1.0, 0.001, 0.0), (5.0, 0.0, 7000.0), (3.0, 0.4, 1e6)] {
            for step in 0..10 {
                let camera = Camera { center: vec2(x + step as f32 * 0.3, 0.0), zoom, rotation };
                let (found, stats) = picture(headless, |frame| {
                    let ground = Sprite::rect(x, 0.0, 4.0, 4.0).tint(Color::BLACK);
                    frame.with_camera(&camera, |frame| frame.draw(ground));
                    hud(frame);
                });
                assert_same(&found, &expected);
                assert_eq!(stats.draws, 1, "{camera:?}");
            }
        }
    });
}

/// Asserts that green sprites make one unbroken rectangle, the same one by one as from a batch.
#[track_caller]
fn assert_seamless(headless: &mut Headless, camera: Camera, sprites: &[Sprite]) {
    let (alone, _) = picture(headless, |frame| {
        frame.with_camera(&camera, |frame| sprites.iter().for_each(|&sprite| frame.draw(sprite)));
    });
    let mut batch = SpriteBatch::from_iter(sprites.iter().copied());
    let (batched, _) =
        picture(headless, |frame| frame.with_camera(&camera, |frame| frame.draw(&mut batch)));
    let inked = columns(&alone, Color::GREEN);
    assert_eq!(inked.len() as u32, inked[inked.len() - 1] - inked[0] + 1, "{inked:?}");
    assert_same(&alone, &batched);
}

#[test]
fn sprites_of_odd_and_even_sizes_meet_under_a_camera() {
    in_every_mode(100, 60, |headless| {
        let [even, odd] = [16, 15].map(|side| sheet(headless, solid(side, side, Color::GREEN)));
        let sprites = [even.sprite(0).at(8.0, 8.0), odd.sprite(0).at(23.5, 7.5)];
        for zoom in [1.0, 2.0, 3.0] {
            assert_seamless(headless, Camera { zoom, ..Camera::new(vec2(16.0, 8.0)) }, &sprites);
        }
    });
}

#[test]
fn a_nine_slice_of_fractional_width_has_no_seam_under_a_camera() {
    in_every_mode(100, 60, |headless| {
        let (art, center) = (solid(9, 9, Color::GREEN).into(), Region::new(3, 3, 3, 3));
        let panel = headless.graphics().nine_slice(&art, 0, Some(center)).unwrap();
        for i in 0..64 {
            let (x, width) = ((i % 8) as f32 / 8.0, 20.0 + (i / 8) as f32 / 8.0);
            let sprites = Vec::from_iter(panel.sprites(x, 0.0, width, 12.0));
            assert_seamless(headless, Camera::new(vec2(16.0, 8.0)), &sprites);
        }
    });
}

#[test]
fn a_hero_at_a_steady_speed_holds_still_at_any_lag() {
    let mut headless = Headless::new(801, 21).unwrap();
    let hero = sheet(&mut headless, solid(5, 4, Color::RED));
    // With lag, the camera's centre is not the hero's, so a pivot within a pixel cannot be helped.
    let pivot = |lag| if lag > 0.0 { Pivot::at(2.0, 2.0) } else { Pivot::CENTER };
    for (speed, zoom) in [(1.5, 1.0), (0.3, 1.0), (-0.7, 1.0), (1.5, 3.0), (0.3, 4.0)] {
        for lag in [0.0, 0.05, 0.2, 1.0] {
            let (mut at, mut camera) = (Vec2::ZERO, Camera { zoom, ..Camera::new(Vec2::ZERO) });
            let mut step = || {
                at.x += speed;
                camera.follow(at, lag, 1.0 / 60.0);
                (at, camera)
            };
            for _ in 0..1000 {
                step();
            }
            let mut seen = Vec::from_iter((0..30).map(|_| {
                let (at, camera) = step();
                assert!(lag > 0.0 || camera.center == at);
                let (found, _) = picture(&mut headless, |frame| {
                    frame.with_camera(&camera, |frame| {
                        frame.draw(hero.sprite(0).position(at).pivot(pivot(lag)))
                    });
                });
                columns(&found, Color::RED)[0]
            }));
            seen.dedup();
            assert_eq!(seen.len(), 1, "speed {speed}, zoom {zoom}, lag {lag}: {seen:?}");
        }
    }
}

#[test]
fn a_camera_that_is_kept_within_a_box_shows_nothing_outside_it() {
    let bounds = [vec2(-30.0, 10.0), vec2(370.0, 310.0)];
    for (width, height) in [(161, 91), (160, 90)] {
        let mut headless = Headless::new(width, height).unwrap();
        for zoom in [1.0, 2.0, 3.0, 1.37] {
            for corner in Rect::new(-999.0, -999.0, 1998.0, 1998.0).corners() {
                let mut camera = Camera { zoom, ..Camera::new(corner) };
                camera.keep_within(bounds, uvec2(width, height).as_vec2());
                let (found, _) = picture(&mut headless, |frame| {
                    frame
                        .with_camera(&camera, |frame| frame.draw(Sprite::from(Rect::from(bounds))));
                });
                assert_eq!(count(&found, Color::BLACK), 0, "{width} by {height}, {camera:?}");
            }
        }
    }
}
