//! One knight in eight costumes, in one draw. The palette guide explains it.

#![deny(unsafe_code)]

use palbatch::{App, Art, Color, Frame, Grid, Swap, Window};

/// Skin, cloth and armour.
const COSTUMES: [[u32; 3]; 8] = [
    [0xc2987a, 0x355bc2, 0xc2a735],
    [0xc2987a, 0xc22f3a, 0xb4bccc],
    [0x8a5a3c, 0x2f9e5a, 0xc07840],
    [0xe0b090, 0xe8e8f0, 0x6aa8d8],
    [0x6fa04a, 0x6a4028, 0x70747c],
    [0x9a88c0, 0x30204a, 0x8040b0],
    [0x6a4430, 0xf09020, 0x404858],
    [0xd8a088, 0xe060a0, 0xe8e0d0],
];

fn main() -> palbatch::Result<()> {
    palbatch::run(Window::new("Costumes").size(880, 180), |gfx| {
        let knight = gfx.sheet(&Art::load("assets/heroes.png")?.cut(Grid::new(20, 26))?)?;
        let own = knight.palette()?;
        let ramps = [&own[2..5], &own[5..8], &own[8..11]];
        let mut costumes = Vec::new();
        for colors in COSTUMES {
            let [skin, cloth, armour] =
                [0, 1, 2].map(|i| Swap::dye(ramps[i], Color::hex(colors[i])));
            costumes.push(gfx.palette(&own.apply(&(skin + cloth + armour)))?);
        }
        Ok(move |frame: &mut Frame, app: &mut App| {
            frame.clear(Color::hex(0x356a4e));
            let walking = knight.sprite((app.time * 7.0) as usize % 4).scale(5.0);
            for (i, costume) in costumes.iter().enumerate() {
                frame.draw(walking.at(55.0 + 110.0 * i as f32, 90.0).palette(costume));
            }
        })
    })
}
