//! A Tiled map under a camera: arrows pan, the wheel zooms, Q and E turn, a click plants a bush,
//! and P puts a palette pass over the whole screen.

#![deny(unsafe_code)]

use palbatch::*;

const BUSH: u32 = 21;

fn main() -> palbatch::Result<()> {
    palbatch::run(Window::new("Camera").size(640, 360), |gfx| {
        let mut map = gfx.tile_map(Map::load("assets/brawl/island.tmx")?)?;
        let own = map.art[0].image().palette()?;
        let night = own.fade(Color::hex(0x201860), 0.6);
        let pass = Material::palette_pass(&gfx.palette(own)?, &gfx.palette(&night)?);
        let props = map.find_layer("props")?;
        let mut camera = Camera::new(map.bounds[1] / 2.0);
        Ok(move |frame: &mut Frame, app: &mut App| {
            if app.input.keys.pressed(Key::P) {
                app.screen = app.screen.is_none().then(|| pass.clone());
            }
            let input = &app.input;
            camera.center += input.direction() * 300.0 * app.delta / camera.zoom;
            camera.zoom *= 1.25f32.powf(input.wheel.y);
            camera.rotation += (f32::from(input.keys.held(Key::E))
                - f32::from(input.keys.held(Key::Q)))
                * app.delta;
            let cell = map.cell_at(camera.to_world(input.pointer, frame.size()));
            if let Some(tiles) = map.layers_mut()[props]
                .tiles_mut()
                .filter(|_| input.mouse.pressed(MouseButton::Left))
            {
                tiles.set(cell, Some(Tile::new(BUSH)));
            }
            frame.with_camera(&camera, |frame| frame.draw(&map));
            frame.draw(Text::new(&format!("cell {cell}")).at(8.0, 8.0));
        })
    })
}
