//! A wave and a raster scroll, on the cheap maths that effects can include.

#![deny(unsafe_code)]

use palbatch::{App, Art, Frame, Grid, Window};

fn main() -> palbatch::Result<()> {
    palbatch::run(Window::new("Waves").size(640, 360), |gfx| {
        let scenery = gfx.sheet(&Art::load("assets/scenery.png")?.cut(Grid::new(448, 128))?)?;
        let heroes = gfx.sheet(&Art::load("assets/heroes.png")?.cut(Grid::new(20, 26))?)?;
        let (wave, scroll) =
            (gfx.load_effect("assets/wave.glsl")?, gfx.load_effect("assets/raster_scroll.glsl")?);
        Ok(move |frame: &mut Frame, _: &mut App| {
            frame.with_material(&scroll, |frame| {
                for (layer, strength) in [1.0, 0.4, 0.0].into_iter().enumerate() {
                    frame.draw(scenery.sprite(layer).at(200.0, 168.0).scale(3.0).param(strength));
                }
            });
            frame.with_material(&wave, |frame| {
                frame.draw(heroes.sprite(4).at(110.0, 200.0).scale(8.0).param(1.0))
            });
        })
    })
}
