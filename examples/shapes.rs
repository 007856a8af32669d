//! Gradients, rectangles, lines and circles, in one draw.

#![deny(unsafe_code)]

use palbatch::{App, Circle, Color, Frame, Quad, Sprite, Vec2, Window, vec2};

fn main() -> palbatch::Result<()> {
    palbatch::run(Window::new("Shapes").size(640, 360), |_| {
        Ok(|frame: &mut Frame, app: &mut App| {
            let (sun, gold) = (vec2(320.0, 170.0), Color::hex(0xffd488));
            frame.draw(
                Quad::rect(0.0, 0.0, 640.0, 360.0)
                    .gradient(Color::hex(0x1b1740), Color::hex(0xf27d62)),
            );
            for ray in 0..16 {
                let way = Vec2::from_angle(
                    ray as f32 * std::f32::consts::TAU / 16.0 + app.time as f32 * 0.2,
                );
                frame.draw(Sprite::line(sun + way * 95.0, sun + way * 140.0, 4.0).tint(gold));
            }
            frame.draw(Circle::new(sun, 70.0).gradient(Color::WHITE, gold));
            frame.draw(Circle::new(sun, 84.0).outline(3.0).color(gold));
            for i in 0..16 {
                let height = 30.0 + (i * 37 % 70) as f32;
                frame.draw(
                    Sprite::rect(i as f32 * 40.0, 360.0 - height, 38.0, height)
                        .tint(Color::hex(0x2a2550)),
                );
            }
        })
    })
}
