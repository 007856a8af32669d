use palbatch::*;

use crate::support::*;

#[test]
fn a_translucent_ring_covers_each_pixel_once() {
    let mut headless = Headless::new(100, 100).unwrap();
    let center = vec2(50.0, 50.0);
    let ring = Circle::new(center, 40.0).outline(10.0).color(Color::WHITE.with_alpha(128));
    let (found, _) = picture(&mut headless, |frame| frame.draw(ring));
    assert_pixels(&found, |x, y| match (vec2(x as f32, y as f32) + 0.5).distance(center) {
        30.2..39.8 => Color::rgb(128, 128, 128),
        29.8..30.2 | 39.8..40.2 => found[(x, y)],
        _ => Color::BLACK,
    });
}

#[test]
fn a_line_runs_between_its_ends() {
    let mut headless = Headless::new(9, 9).unwrap();
    let (found, _) = picture(&mut headless, |frame| {
        frame.draw(Sprite::line(vec2(4.0, 8.0), vec2(4.0, 2.0), 2.0))
    });
    assert_pixels(
        &found,
        |x, y| if matches!((x, y), (3..5, 2..8)) { Color::WHITE } else { Color::BLACK },
    );
}

#[test]
fn a_nine_slice_keeps_its_corners() {
    in_every_mode(20, 11, |headless| {
        let art = Art::from(Image::from_fn(4, 4, |x, y| numbered(y * 4 + x)));
        let panel = headless.graphics().nine_slice(&art, 0, Some(Region::new(1, 2, 1, 1))).unwrap();
        let (found, stats) = picture(headless, |frame| {
            panel.sprites(0.0, 0.0, 20.0, 11.0).for_each(|part| frame.draw(part))
        });
        assert_eq!(stats.draws, 1);
        assert_pixels(&found, |x, y| {
            numbered((y.min(2) + y.saturating_sub(9)) * 4 + x.min(1) + x.saturating_sub(17))
        });
        assert!(headless.graphics().nine_slice(&art, 0, None).is_err());
    });
}
