//! A sky, a raster bar and a water line, each by changing the palette between lines.

#![deny(unsafe_code)]

use palbatch::*;

const SKY: Color = Color::hex(0x60a8f0);

fn main() -> Result<()> {
    run(Window::new("Scanlines").pixels(320, 180), |gfx| {
        let heroes = gfx.sheet(&Art::load("assets/heroes.png")?.cut(Grid::new(20, 26))?)?;
        let colors = Palette::from([heroes.palette()?, &[SKY][..]].concat());
        let own = gfx.palette(&colors)?;
        let mut eight = |make: &dyn Fn(f32) -> Palette| {
            (0..8).map(|step| gfx.palette(&make(step as f32 / 7.0))).collect::<Result<Vec<_>>>()
        };
        let sky = eight(&|low| colors.swap(SKY, SKY.lerp(Color::hex(0xffe0b0), low)))?;
        let water = eight(&|deep| colors.fade(Color::hex(0x083878), 0.45 + 0.4 * deep))?;
        let bar = eight(&|across| colors.fade(Color::hex(0xff3070), 1.0 - (across - 0.5).abs()))?;

        Ok(move |frame: &mut Frame, app: &mut App| {
            frame.clear(SKY);
            for i in 0..4 {
                let walking = heroes.sprite(4 * i + (app.time * 7.0) as usize % 4).scale(3.0);
                frame.draw(walking.at(55.0 + 70.0 * i as f32, 105.0));
            }
            let surface = 116.0 + 8.0 * (app.time as f32).sin();
            let sky = sky.iter().zip(0..).map(|(to, i)| (15.0 + 12.0 * i as f32, to));
            let bar = bar.iter().zip(0..).map(|(to, i)| (19.0 + i as f32, to));
            let water = water.iter().zip(0..).map(|(to, i)| (surface + 8.0 * i as f32, to));
            app.screen = Some(Material::scanline_pass(&own, sky.chain(bar).chain(water)));
        })
    })
}
