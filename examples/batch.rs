//! Twenty thousand sprites in one batch node, each with its own three mask colours.

#![deny(unsafe_code)]

use palbatch::{App, Art, Color, Frame, Grid, SpriteBatch, Vec2, Window};

fn main() -> palbatch::Result<()> {
    palbatch::run(Window::new("Batch").overlay(true), |gfx| {
        let art = Art::decode(include_bytes!("../assets/heroes.png"))?.cut(Grid::new(20, 26))?;
        let [skin, cloth, trim] = [0xffc8a0, 0x4678ff, 0xffdc46].map(Color::hex);
        let masks = gfx.sheet(&art.with_image(art.image().to_mask([skin, cloth, trim]))?)?;

        let mut army = SpriteBatch::new();
        let mut velocities = Vec::new();
        for i in 0..20_000 {
            let cloth = Color::hsv(fastrand::f32() * 360.0, 0.8, 1.0);
            let (x, y) = (fastrand::f32() * 1280.0, fastrand::f32() * 720.0);
            army.add(masks.sprite(i).at(x, y).mask([skin, cloth, trim]));
            velocities.push(Vec2::from_angle(i as f32) * 40.0);
        }

        Ok(move |frame: &mut Frame, app: &mut App| {
            let (seconds, screen) = (app.delta, frame.size());
            army.update_with(&mut velocities, |sprite, velocity| {
                sprite.position = (sprite.position + *velocity * seconds).rem_euclid(screen);
            });
            frame.draw(&mut army);
        })
    })
}
