use palbatch::*;

use crate::support::*;

fn columns(image: &Image, color: Color) -> Vec<u32> {
    (0..image.size().x).filter(|&x| (0..image.size().y).any(|y| image[(x, y)] == color)).collect()
}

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
