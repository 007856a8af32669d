//! Generates the scenes' art, each picture in a cell of 64×64 pixels. It is pale, to take a tint.

use std::f32::consts::TAU;

use palbatch::{Color, Image, Vec2, vec2};

const CELL: u32 = 64;
const CENTER: Vec2 = Vec2::splat(CELL as f32 / 2.0);
const STEPS: u32 = 8;
/// Half the width of the body, in each of four builds.
const BUILDS: [f32; 4] = [5.0, 6.0, 7.0, 8.0];

const OUTLINE: Color = Color::hex(0x30283c);
const SKIN: Color = Color::hex(0xffe8d0);
const SHIRT: Color = Color::hex(0xffffff);
const SLEEVE: Color = Color::hex(0xd8d8e8);
const TROUSERS: Color = Color::hex(0x9898b8);

/// `paint` is given the centre of each pixel.
fn cell(paint: impl Fn(Vec2) -> Color) -> Image {
    Image::from_fn(CELL, CELL, |x, y| paint(vec2(x as f32, y as f32) + 0.5))
}

/// A line with round ends and an outline.
struct Limb {
    ends: [Vec2; 2],
    radius: f32,
    color: Color,
}

impl Limb {
    fn color_at(&self, point: Vec2) -> Option<Color> {
        let [from, to] = self.ends;
        let along = ((point - from).dot(to - from) / from.distance_squared(to)).clamp(0.0, 1.0);
        let depth = self.radius - point.distance(from.lerp(to, along));
        (depth >= 0.0).then_some(if depth < 1.0 { OUTLINE } else { self.color })
    }
}

/// Hard-edged figures whose visible box is about a fifth of the cell, as is usual in a character
/// sheet that leaves room for weapons.
pub fn walkers() -> Vec<Image> {
    let cycle = |build| (0..STEPS).map(move |step| walker(build, step as f32 / STEPS as f32));
    BUILDS.into_iter().flat_map(cycle).collect()
}

fn walker(build: f32, phase: f32) -> Image {
    let swing = (phase * TAU).sin();
    // Each x is measured from the middle of the cell.
    let limb = |ends: [[f32; 2]; 2], radius, color| Limb {
        ends: ends.map(|[x, y]| vec2(CENTER.x + x, y)),
        radius,
        color,
    };
    let arm = |side: f32| {
        let hand = [side * (build + 3.5), 50.0 + 3.0 * side * swing];
        limb([[side * build, 42.0], hand], 3.2, SLEEVE)
    };
    let leg = |side: f32| {
        let foot = [side * 4.5, 58.0 - 3.0 * (side * swing).max(0.0)];
        limb([[side * 3.0, 51.0], foot], 3.8, TROUSERS)
    };
    let head = limb([[-0.5, 37.0], [0.5, 37.0]], 6.0, SKIN);
    let body = limb([[0.0, 45.0], [0.0, 48.0]], build, SHIRT);
    let front_to_back = [head, body, arm(-1.0), arm(1.0), leg(-1.0), leg(1.0)];
    cell(|point| {
        front_to_back.iter().find_map(|limb| limb.color_at(point)).unwrap_or(Color::TRANSPARENT)
    })
}

/// A translucent ellipse of 28×10, at a walker's feet.
pub fn shadow() -> Image {
    cell(|point| {
        let inside = ((point - vec2(CENTER.x, 59.0)) / vec2(14.0, 5.0)).length() <= 1.0;
        if inside { Color::rgba(40, 40, 64, 110) } else { Color::TRANSPARENT }
    })
}

/// A soft ellipse of 60×24. It is faint, since dozens of bright layers would add up to a white
/// screen, on which no check could tell that sprites were missing.
pub fn glow() -> Image {
    const LEVELS: f32 = 32.0;
    cell(|point| {
        let nearness = 1.0 - ((point - CENTER) / vec2(30.0, 12.0)).length();
        let level = (nearness * nearness * LEVELS).ceil() as u8;
        if nearness > 0.0 { Color::WHITE.with_alpha(2 * level) } else { Color::TRANSPARENT }
    })
}

/// A shaded ball of 60 pixels, opaque but for its anti-aliased rim.
pub fn ball() -> Image {
    const RADIUS: f32 = 29.5;
    const RIM_LEVELS: f32 = 15.0;
    cell(|point| {
        let coverage = (RADIUS + 0.5 - point.distance(CENTER)).clamp(0.0, 1.0);
        let band = (point.distance(CENTER - 10.0) / 6.0) as u8;
        match 17 * (coverage * RIM_LEVELS).round() as u8 {
            0 => Color::TRANSPARENT,
            255 => Color::WHITE.lerp(OUTLINE, f32::from(band) / 10.0),
            alpha => TROUSERS.with_alpha(alpha),
        }
    })
}

#[cfg(test)]
mod tests {
    use palbatch::{Region, UVec2};

    use super::super::sheet::visible_box;
    use super::*;

    fn visible_size(image: &Image) -> UVec2 {
        visible_box(image, Region::new(0, 0, CELL, CELL)).size
    }

    #[test]
    fn the_art_has_its_stated_proportions() {
        let sizes = [shadow(), glow(), ball()].map(|image| visible_size(&image).to_array());
        assert_eq!(sizes, [[28, 10], [60, 24], [60, 60]]);
        let walkers = walkers();
        let area: u32 = walkers.iter().map(|walker| visible_size(walker).element_product()).sum();
        let share = area as f32 / (walkers.len() as u32 * CELL * CELL) as f32;
        assert!((0.19..0.21).contains(&share), "{share}");
    }
}
