//! The W3C blend modes, rounded as Aseprite rounds them, so that frames equal its exports.

use glam::DVec3;

use crate::Color;

/// `mode` is the file's number for it.
#[inline]
pub(super) fn blend(below: Color, above: Color, opacity: u8, mode: u16) -> Color {
    let normal = over(below, above, opacity);
    if mode == 0 || below.a == 0 {
        return normal;
    }
    let [r, g, b] = match mode {
        12..=15 => {
            whole_color(mode, unit(below), unit(above)).to_array().map(|c| (c * 255.0) as u8)
        }
        _ => [(below.r, above.r), (below.g, above.g), (below.b, above.b)]
            .map(|(b, s)| channel(mode, b, s)),
    };
    let blended = over(below, Color::rgba(r, g, b, above.a), opacity);
    // The mode counts as far as there is something below to blend with.
    let overlap = Color::multiply_bytes(below.a, Color::multiply_bytes(above.a, opacity));
    towards(towards(normal, blended, below.a), blended, overlap)
}

#[inline]
fn over(below: Color, above: Color, opacity: u8) -> Color {
    let cover = Color::multiply_bytes(above.a, opacity);
    if below.a == 0 || cover == 255 {
        return above.with_alpha(cover);
    }
    let alpha = cover + (below.a - Color::multiply_bytes(below.a, cover));
    shift(below, above, |gap| gap * i32::from(cover) / i32::from(alpha)).with_alpha(alpha)
}

fn towards(from: Color, to: Color, amount: u8) -> Color {
    shift(from, to, |gap| {
        let scaled = gap * i32::from(amount) + 128;
        (scaled + (scaled >> 8)) >> 8
    })
}

/// Moves each channel by a share of the gap.
fn shift(from: Color, to: Color, share: impl Fn(i32) -> i32) -> Color {
    let [from, to] = [from, to].map(|color| <[u8; 4]>::from(color).map(i32::from));
    std::array::from_fn(|i| (from[i] + share(to[i] - from[i])) as u8).into()
}

fn channel(mode: u16, below: u8, above: u8) -> u8 {
    let multiply = Color::multiply_bytes;
    let screen = |a: u8, b: u8| a + (b - multiply(a, b));
    let hard_light =
        |a, b: u8| if b < 128 { multiply(a, 2 * b) } else { screen(a, 2 * (b - 128) + 1) };
    let divide = |a: u8, b: u8| match (u32::from(a), u32::from(b)) {
        (0, _) => 0,
        (a, b) if a >= b => 255,
        (a, b) => ((a * 255 + b / 2) / b) as u8,
    };
    match mode {
        1 => multiply(below, above),
        2 => screen(below, above),
        3 => hard_light(above, below),
        4 => below.min(above),
        5 => below.max(above),
        6 => divide(below, !above),
        7 => !divide(!below, above),
        8 => hard_light(below, above),
        9 => Color::byte(soft_light(f64::from(below) / 255.0, f64::from(above) / 255.0) as f32),
        10 => below.abs_diff(above),
        11 => screen(below, above) - multiply(below, above),
        16 => below.saturating_add(above),
        17 => below.saturating_sub(above),
        18 => divide(below, above),
        _ => above,
    }
}

fn soft_light(below: f64, above: f64) -> f64 {
    let lighter =
        if below <= 0.25 { ((16.0 * below - 12.0) * below + 4.0) * below } else { below.sqrt() };
    below + (2.0 * above - 1.0) * if above <= 0.5 { below * (1.0 - below) } else { lighter - below }
}

/// Hue, saturation, colour and luminosity.
fn whole_color(mode: u16, below: DVec3, above: DVec3) -> DVec3 {
    let saturation = |color: DVec3| color.max_element() - color.min_element();
    match mode {
        12 => with_luminosity(with_saturation(above, saturation(below)), luminosity(below)),
        13 => with_luminosity(with_saturation(below, saturation(above)), luminosity(below)),
        14 => with_luminosity(above, luminosity(below)),
        _ => with_luminosity(below, luminosity(above)),
    }
}

fn unit(color: Color) -> DVec3 {
    DVec3::new(color.r.into(), color.g.into(), color.b.into()) / 255.0
}

fn luminosity(color: DVec3) -> f64 {
    color.dot(DVec3::new(0.3, 0.59, 0.11))
}

fn with_luminosity(color: DVec3, wanted: f64) -> DVec3 {
    let mut color = color + (wanted - luminosity(color));
    let (grey, low, high) = (luminosity(color), color.min_element(), color.max_element());
    if low < 0.0 {
        color = grey + (color - grey) * grey / (grey - low);
    }
    if high > 1.0 {
        color = grey + (color - grey) * (1.0 - grey) / (high - grey);
    }
    color
}

/// Where channels are equal, Aseprite may rank one of them twice and leave another untouched.
/// Artists see that result, so it is kept.
fn with_saturation(mut color: DVec3, saturation: f64) -> DVec3 {
    let DVec3 { x: r, y: g, z: b } = color;
    let low = [1, 0].into_iter().fold(2, |low, i| if color[i] < color[low] { i } else { low });
    let high = [1, 0].into_iter().fold(2, |high, i| if color[i] > color[high] { i } else { high });
    let middle = match (r > g, g > b) {
        (true, false) if r > b => 2,
        (false, true) if b > r => 2,
        (true, false) | (false, true) => 0,
        _ => 1,
    };
    let range = color[high] - color[low];
    color[middle] =
        if range > 0.0 { (color[middle] - color[low]) * saturation / range } else { 0.0 };
    color[high] = if range > 0.0 { saturation } else { 0.0 };
    color[low] = 0.0;
    color
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn soft_light_and_the_whole_colour_modes_give_the_w3c_results() {
        let grey = |level| Color::rgb(level, level, level);
        let cases = [
            (9, grey(102), grey(0), grey(41)),
            (9, grey(102), grey(255), grey(161)),
            (12, Color::rgb(200, 100, 100), Color::BLUE, Color::rgb(119, 119, 219)),
            (14, grey(100), Color::rgb(200, 100, 100), Color::rgb(170, 70, 70)),
            (15, Color::rgb(200, 100, 100), grey(100), Color::rgb(170, 70, 70)),
        ];
        for (mode, below, above, expected) in cases {
            let found = blend(below, above, 255, mode);
            assert!(found.distance(expected) < 0.005, "mode {mode}: {found}");
        }
    }

    #[test]
    fn each_channel_mode_follows_its_formula() {
        let hard_light =
            |b: f64, s: f64| if s < 0.5 { 2.0 * b * s } else { 1.0 - 2.0 * (1.0 - b) * (1.0 - s) };
        for (below, above) in
            (0..=255).step_by(15).flat_map(|b| (0..=255).step_by(17).map(move |s| (b, s)))
        {
            let (b, s) = (f64::from(below) / 255.0, f64::from(above) / 255.0);
            let formulas = [
                (3, hard_light(s, b)),
                (4, b.min(s)),
                (5, b.max(s)),
                (6, if b == 0.0 { 0.0 } else { b / (1.0 - s) }),
                (7, if b == 1.0 { 1.0 } else { 1.0 - (1.0 - b) / s }),
                (8, hard_light(b, s)),
                (11, b + s - 2.0 * b * s),
                (17, b - s),
                (18, if b == 0.0 { 0.0 } else { b / s }),
            ];
            for (mode, exact) in formulas {
                let gap = f64::from(channel(mode, below, above)) - exact.clamp(0.0, 1.0) * 255.0;
                assert!(gap.abs() <= 1.0, "mode {mode}: {below} under {above}");
            }
        }
    }
}
