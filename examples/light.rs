//! A lamp circles at night. Its table is worked out from the art's own colours and a few dark ones.

#![deny(unsafe_code)]

use palbatch::*;

const DARKS: [u32; 6] = [0x0e1028, 0x161e44, 0x1e2e60, 0x163440, 0x34385c, 0x484c70];
const FLAMES: [Color; 2] = [Color::hex(0xfff0a0), Color::hex(0xff9030)];

fn main() -> Result<()> {
    run(Window::new("Light").pixels(320, 180), |gfx| {
        let island = gfx.tile_map(Map::load("assets/brawl/island.tmx")?)?;
        let colors = [island.art[0].image().palette()?, &DARKS.map(Color::hex)[..]].concat();
        let table = LightTable::derive(&colors, 6, &[Color::hex(0x242860)])?.glow(&FLAMES);
        let night = gfx.lighting(&table)?.dither(1.0);

        Ok(move |frame: &mut Frame, app: &mut App| {
            let camera = Camera::new(vec2(430.0, 220.0));
            let lamp = camera.center + 40.0 * Vec2::from_angle(0.5 * app.time as f32 - 1.0);
            frame.with_camera(&camera, |frame| {
                frame.draw_lights(&night, |frame| {
                    frame.draw(Circle::new(lamp, 110.0).gradient(Color::WHITE, Color::TRANSPARENT));
                });
                frame.with_lighting(&night, |frame| frame.draw(&island));
            });
            frame.draw(Text::new("This is not lit").font(Font::tiny()).at(4.0, 4.0));
        })
    })
}
