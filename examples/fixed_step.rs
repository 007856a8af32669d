//! Ten steps a second, drawn as they come and drawn between them.

#![deny(unsafe_code)]

use palbatch::{App, Circle, Color, Frame, Game, Text, Window, vec2};

struct Ball {
    before: f32,
    now: f32,
    speed: f32,
}

impl Game for Ball {
    fn update(&mut self, app: &mut App) {
        self.before = self.now;
        self.now += self.speed * app.delta;
        if !(40.0..600.0).contains(&self.now) {
            self.speed = -self.speed;
        }
    }

    fn draw(&mut self, frame: &mut Frame, app: &mut App) {
        frame.clear(Color::hex(0x1b1740));
        let smooth = self.before + (self.now - self.before) * app.progress;
        for (label, x, y) in [("each step", self.now, 120.0), ("interpolated", smooth, 260.0)] {
            frame.draw(Text::new(label).at(16.0, y - 60.0));
            frame.draw(Circle::new(vec2(x, y), 24.0).color(Color::hex(0xffab66)));
        }
    }
}

fn main() -> palbatch::Result<()> {
    let window = Window::new("Fixed step").size(640, 360).steps_per_second(10);
    palbatch::run(window, |_| Ok(Ball { before: 50.0, now: 50.0, speed: 200.0 }))
}
