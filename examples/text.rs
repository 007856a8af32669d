//! An outline font and a pixel font, wrapped and aligned, on a nine-slice panel.

#![deny(unsafe_code)]

use palbatch::{Align, App, Art, Color, Font, Frame, Grid, Pivot, Region, Text, Window};

const TALE: &str =
    "The tide went out at dusk, and what came up the sand was not the fishing fleet.";

fn main() -> palbatch::Result<()> {
    palbatch::run(Window::new("Text").size(640, 360), |gfx| {
        let pixel = Font::load("assets/pixel.fnt")?;
        let ui = Art::load("assets/brawl/ui.png")?.cut(Grid::new(12, 12))?;
        let panel = gfx.nine_slice(&ui, 1, Some(Region::new(4, 4, 4, 4)))?;
        Ok(move |frame: &mut Frame, _: &mut App| {
            frame.clear(Color::hex(0x47286e));
            frame.draw(Text::new("Chapter One").size(44.0).pivot(Pivot::TOP).at(320.0, 24.0));
            for (i, align) in [Align::Left, Align::Center, Align::Right].into_iter().enumerate() {
                let x = 16.0 + 206.0 * i as f32;
                let text = Text::new(TALE).font(&pixel).size(16.0).wrap(172.0).align(align);
                panel
                    .sprites(x, 110.0, 196.0, text.measure().y + 24.0)
                    .for_each(|part| frame.draw(part));
                frame.draw(text.at(x + 12.0, 122.0).color(Color::hex(0xffd488)));
                frame.draw(Text::new(TALE).size(14.0).wrap(196.0).align(align).at(x, 260.0));
            }
        })
    })
}
