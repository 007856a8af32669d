//! A custom effect with a parameter for each sprite, in one draw. Edit `assets/dissolve.glsl` or
//! the art while it runs.

#![deny(unsafe_code)]

use palbatch::{App, Art, Color, Frame, Grid, Hot, Window};

fn main() -> palbatch::Result<()> {
    palbatch::run(Window::new("Effect").size(640, 360), |gfx| {
        let mut assets = Hot::load(gfx, |gfx| {
            let heroes = gfx.sheet(&Art::load("assets/heroes.png")?.cut(Grid::new(20, 26))?)?;
            Ok((heroes, gfx.load_effect("assets/dissolve.glsl")?))
        })?;
        Ok(move |frame: &mut Frame, app: &mut App| {
            assets.reload(frame);
            let (heroes, dissolve) = &*assets;
            frame.clear(Color::hex(0x2a1f5a));
            frame.with_material(dissolve, |frame| {
                for i in 0..5 {
                    let burnt = (i as f32 * 0.2 + app.time as f32 * 0.2).fract();
                    frame.draw(
                        heroes
                            .sprite(4 * i)
                            .scale(6.0)
                            .at(80.0 + 120.0 * i as f32, 180.0)
                            .param(burnt),
                    );
                }
            });
        })
    })
}
