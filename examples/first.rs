//! Two knights from one sheet, one of them in another colour, in one draw.

#![deny(unsafe_code)]

use palbatch::{App, Art, Color, Frame, Grid, Window};

fn main() -> palbatch::Result<()> {
    palbatch::run(Window::new("Duel").size(640, 360), |gfx| {
        let art = Art::decode(palbatch::SAMPLE_HEROES)?;
        let knight = gfx.sheet(&art.cut(Grid::new(20, 26))?)?;
        let red = gfx.palette(&knight.palette()?.swap(Color::hex(0x4678ff), Color::RED))?;
        Ok(move |frame: &mut Frame, app: &mut App| {
            let walking = knight.sprite((app.time * 7.0) as usize % 4).scale(6.0);
            frame.clear(Color::hex(0x356a4e));
            frame.draw(walking.at(220.0, 180.0));
            frame.draw(walking.at(420.0, 180.0).flip_x(true).palette(&red));
        })
    })
}
