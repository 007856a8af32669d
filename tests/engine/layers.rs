//! Paint order is by layer, and then by the order of the calls.

use palbatch::*;

use crate::support::*;

/// It fills a small frame under any camera that these tests use.
fn cover(color: Color) -> Sprite {
    Sprite::rect(-20_000.0, -8.0, 40_000.0, 16.0).tint(color)
}

/// Draws red in layer 1, calls `between`, draws blue in layer 0, and returns what is on top.
fn top_color(between: impl FnOnce(&mut Frame)) -> Color {
    let (found, _) = picture(&mut Headless::new(2, 2).unwrap(), |frame| {
        frame.with_layer(1, |frame| frame.draw(cover(Color::RED)));
        between(frame);
        frame.draw(cover(Color::BLUE));
    });
    found[(0, 0)]
}

#[test]
fn layers_hold_across_a_far_camera() {
    let camera = Camera { zoom: 4.0, ..Camera::new(vec2(16_400.0, 0.0)) };
    let world = |frame: &mut Frame| frame.draw(cover(Color::GREEN));
    assert_eq!(top_color(|frame| frame.with_camera(&camera, world)), Color::RED);
}

#[test]
fn layers_hold_across_stats() {
    assert_eq!(top_color(|frame| assert_eq!(frame.stats().sprites, 1)), Color::RED);
}

#[test]
fn layers_hold_across_batches_scissors_and_second_cameras() {
    let green = cover(Color::GREEN);
    let top = top_color(|frame| {
        frame.draw(&mut SpriteBatch::from_iter([green]));
        frame.with_scissor(Region::new(0, 0, 1, 1), |frame| frame.draw(green));
        for x in [1.0, 2.0] {
            frame.with_camera(&Camera::new(vec2(x, 0.0)), |frame| frame.draw(green));
        }
    });
    assert_eq!(top, Color::RED);
}

#[test]
fn nothing_goes_beneath_a_clear_a_screenshot_or_a_flush() {
    assert_eq!(top_color(|frame| frame.clear(Color::GREEN)), Color::BLUE);
    assert_eq!(top_color(|frame| assert_eq!(frame.screenshot()[(0, 0)], Color::RED)), Color::BLUE);
    assert_eq!(top_color(|frame| frame.flush()), Color::BLUE);
}

#[test]
fn a_sprite_or_quad_adds_its_own_layer_to_the_innermost_scopes() {
    let mut quad = Quad::rect(0.0, 0.0, 2.0, 2.0).colors([Color::GREEN; 4]);
    for (own, expected) in [(1, Color::RED), (2, Color::GREEN)] {
        let in_scopes = |draw: &dyn Fn(&mut Frame)| {
            top_color(|frame| frame.with_layer(5, |frame| frame.with_layer(-1, draw)))
        };
        quad.layer = own;
        assert_eq!(in_scopes(&|frame| frame.draw(cover(Color::GREEN).layer(own))), expected);
        assert_eq!(in_scopes(&|frame| frame.draw(quad)), expected);
    }
}

#[test]
fn a_batch_is_in_its_scopes_layer_as_a_whole() {
    for (scope, own, expected) in [(0, 9, Color::RED), (2, -9, Color::GREEN)] {
        let mut batch = SpriteBatch::from_iter([cover(Color::GREEN).layer(own)]);
        batch.order = Order::Layer;
        let top = top_color(|frame| frame.with_layer(scope, |frame| frame.draw(&mut batch)));
        assert_eq!(top, expected);
    }
}
