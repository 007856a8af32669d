//! What lies behind the crowd, and the raster lines over it.

use palbatch::{Art, Color, Frame, Graphics, Grid, Pivot, Result, Sheet, Sprite, Vec2};

const SCENERY: &[u8] = include_bytes!("../../../../assets/scenery.png");
const STRIP: Vec2 = Vec2::new(448.0, 128.0);
const ZOOM: f32 = 3.0;
/// How fast the sky, mountains, hills and ground pass, as a share of the ground's speed.
const PARALLAX: [f32; 4] = [0.0, 0.1, 0.35, 1.0];

/// In pixels from the top.
pub const HORIZON: f32 = 300.0;
/// In pixels a second.
pub const SCROLL_SPEED: f32 = 24.0;

pub struct Scenery(Sheet);

impl Scenery {
    pub fn new(gfx: &mut Graphics) -> Result<Self> {
        let strips = Grid::new(STRIP.x as u32, STRIP.y as u32);
        Ok(Self(gfx.sheet(&Art::decode(SCENERY)?.cut(strips)?)?))
    }

    pub fn draw(&self, frame: &mut Frame, time: f64) {
        let (strip, size) = (STRIP * ZOOM, frame.size());
        for (layer, parallax) in PARALLAX.into_iter().enumerate() {
            let scrolled = (time * f64::from(SCROLL_SPEED * parallax) % f64::from(strip.x)) as f32;
            let ground = layer == PARALLAX.len() - 1;
            let (top, bottom) =
                if ground { (HORIZON, size.y) } else { (HORIZON - strip.y, HORIZON) };
            for y in steps(top, bottom, strip.y) {
                for x in steps(-scrolled.round(), size.x, strip.x) {
                    frame.draw(self.0.sprite(layer).at(x, y).pivot(Pivot::TOP_LEFT).scale(ZOOM));
                }
            }
        }
    }
}

/// Dark lines like a tube's, with a bright band rolling down them.
pub fn draw_raster_lines(frame: &mut Frame, time: f64) {
    let size = frame.size();
    let band = (time * 0.15 + 0.6).fract() as f32 * 1.4 * size.y - 0.2 * size.y;
    for y in steps(ZOOM - 1.0, size.y, ZOOM) {
        let glow = (1.0 - (y - band).abs() / 60.0).max(0.0);
        let color = Color::hex(0x100828).lerp(Color::hex(0xffd488), glow);
        frame.draw(Sprite::rect(0.0, y, size.x, 1.0).tint(color).opacity(0.22));
    }
}

fn steps(from: f32, to: f32, step: f32) -> impl Iterator<Item = f32> {
    (0..).map(move |i| from + i as f32 * step).take_while(move |&at| at < to)
}
