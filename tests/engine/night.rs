//! A night scene, and what each of its pixels should be. The browser's test plays it too.

use palbatch::*;

pub const SIZE: UVec2 = uvec2(96, 64);
pub const HUD: Color = Color::hex(0x123456);

/// The first glows. The last two are one level apart.
pub const COLORS: [u32; 12] = [
    0xff9030, 0xfff0a0, 0xe8d098, 0x78c45c, 0x4c9644, 0x22502f, 0x4a9ae0, 0x2a62b0, 0x29366f,
    0x1a1c2c, 0x8c90a0, 0x8c90a1,
];
const LEVELS: usize = 6;
const AMBIENT: u8 = 40;
/// The side of the ground and of the lamp, which both start at the world's origin.
const SIDE: i32 = 128;
const SHADOW: Region = Region::new(50, 40, 9, 14);
const BAYER: [[i32; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];

pub struct Night {
    pub lighting: Lighting,
    ground: Sheet,
    lamp: Sheet,
}

pub fn table() -> LightTable {
    let colors = COLORS.map(Color::hex);
    LightTable::derive(&colors, LEVELS, &[Color::hex(0x181848)]).unwrap().glow(&colors[..1])
}

fn ground(at: IVec2) -> usize {
    (at.x / 5 + at.y / 3 * 7) as usize % COLORS.len()
}

/// None where it is transparent.
fn lamp(at: IVec2) -> Option<u8> {
    u8::try_from(255 - (at - 48).length_squared() / 3).ok().filter(|&light| light > AMBIENT)
}

fn grey(level: u8) -> Color {
    Color::rgb(level, level, level)
}

impl Night {
    pub fn new(gfx: &mut Graphics) -> Self {
        let mut sheet = |paint: &dyn Fn(IVec2) -> Color| {
            let image =
                Image::from_fn(SIDE as u32, SIDE as u32, |x, y| paint(uvec2(x, y).as_ivec2()));
            gfx.sheet(&image.into()).unwrap()
        };
        Self {
            ground: sheet(&|at| Color::hex(COLORS[ground(at)])),
            lamp: sheet(&|at| lamp(at).map_or(Color::TRANSPARENT, grey)),
            lighting: gfx.lighting(&table()).unwrap().dither(1.0),
        }
    }

    pub fn draw(&self, frame: &mut Frame, center: IVec2, zoom: i32) {
        let camera = Camera { zoom: zoom as f32, ..Camera::new(center.as_vec2()) };
        frame.with_camera(&camera, |frame| {
            frame.draw_lights(&self.lighting, |frame| {
                let (at, size) = (SHADOW.corner.as_vec2(), SHADOW.size.as_vec2());
                frame.clear(grey(AMBIENT));
                frame.draw(self.lamp.sprite(0).pivot(Pivot::TOP_LEFT));
                frame.draw(Sprite::rect(at.x, at.y, size.x, size.y).tint(Color::BLACK));
            });
            frame.with_lighting(&self.lighting, |frame| {
                frame.draw(self.ground.sprite(0).pivot(Pivot::TOP_LEFT));
            });
        });
        frame.draw(Sprite::rect(0.0, 0.0, 8.0, 2.0).tint(HUD));
    }
}

/// The picture, in whole numbers and from the world's coordinates alone. The camera must see only
/// the ground.
pub fn expected(size: UVec2, center: IVec2, zoom: i32, dithered: bool) -> Image {
    let table = table();
    Image::from_fn(size.x, size.y, |x, y| {
        if x < 8 && y < 2 {
            return HUD;
        }
        let at =
            center + (uvec2(x, y).as_ivec2() - size.as_ivec2() / 2).div_euclid(IVec2::splat(zoom));
        let within = at - SHADOW.corner.as_ivec2();
        let is_shadow = within.min_element() >= 0 && within.cmplt(SHADOW.size.as_ivec2()).all();
        let light = if is_shadow { 0 } else { lamp(at).unwrap_or(AMBIENT) };
        let in_32nds =
            if dithered { 2 * BAYER[at.y as usize % 4][at.x as usize % 4] + 1 } else { 16 };
        let level = (i32::from(light) * (LEVELS as i32 - 1) * 32 + in_32nds * 255) / (255 * 32);
        table.rows()[LEVELS - 1 - level as usize][ground(at)]
    })
}
