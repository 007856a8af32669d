//! The four blend modes, a scissor, a target and a palette pass. Nothing in it moves.

#![deny(unsafe_code)]

use palbatch::*;

fn main() -> Result<()> {
    run(Window::new("Materials").pixels(320, 180), |gfx| {
        let island = gfx.tile_map(Map::load("assets/brawl/island.tmx")?)?;
        let heroes = gfx.sheet(&Art::load("assets/heroes.png")?.cut(Grid::new(20, 26))?)?;
        let red = gfx.palette(&heroes.palette()?.swap(Color::hex(0x4678ff), Color::RED))?;
        let dissolve = gfx.load_effect("assets/dissolve.glsl")?;
        let greys = gfx.palette(&[0x202020, 0x606060, 0xa0a0a0, 0xe0e0e0].map(Color::hex))?;
        let greens = gfx.palette(&[0x10301c, 0x346a38, 0x88b040, 0xe0f0b0].map(Color::hex))?;

        let postcard = gfx.target(320, 180)?;
        gfx.draw_into(&postcard, |frame| {
            frame.with_camera(&Camera::new(vec2(400.0, 200.0)), |frame| frame.draw(&island));
            frame.draw(heroes.sprite(0).at(60.0, 130.0).scale(2.0).palette(&red));
            frame.draw(heroes.sprite(4).at(260.0, 130.0).scale(2.0).flip_x(true));
        });

        Ok(move |frame: &mut Frame, _: &mut App| {
            let picture = postcard.sprite().pivot(Pivot::TOP_LEFT);
            frame.draw(picture);
            frame.with_scissor(Region::new(200, 90, 120, 90), |frame| {
                frame.with_material(Material::palette_pass(&greys, &greens), |frame| {
                    frame.draw(picture)
                });
            });
            frame.with_material(&dissolve, |frame| {
                frame.draw(heroes.sprite(12).at(140.0, 130.0).scale(2.0).param(0.3))
            });
            for (i, blend) in
                [Blend::Normal, Blend::Add, Blend::Multiply, Blend::Screen].into_iter().enumerate()
            {
                let x = 12.0 + 76.0 * i as f32;
                let swatch = Sprite::rect(x, 12.0, 68.0, 56.0).tint(Color::hex(0xc05030));
                frame.with_material(blend, |frame| frame.draw(swatch));
                frame.draw(Text::new(&format!("{blend:?}")).font(Font::tiny()).at(x + 4.0, 15.0));
            }
        })
    })
}
