//! The colour of one texel of a figure, and how it joins what is behind it.

use glam::{DVec3, DVec4, UVec2, Vec4Swizzles};
use palbatch::{Blend, Color};

use super::Figure;

/// The one effect that the reference knows. It swaps channels, and fills each transparent texel
/// with its place and the time, so it notices if a margin is trimmed away.
pub const EFFECT: &str = "vec4 effect(vec4 color, Fragment at) {
    if (color.a > 0.0) return color.gbra;
    return vec4(floor(at.uv * at.size) / 16.0, at.time / 4.0, 1.0);
}";

fn effect(color: DVec4, texel: UVec2, time: f64) -> DVec4 {
    if color.w > 0.0 {
        return color.yzxw();
    }
    (texel.as_dvec2() / 16.0).extend(time / 4.0).extend(1.0).min(DVec4::ONE)
}

#[derive(Clone)]
pub enum Paint {
    Tint,
    Mask([u8; 3]),
    Indexed(Vec<Color>),
}

pub fn unit(color: Color) -> DVec4 {
    DVec4::from_array(<[u8; 4]>::from(color).map(f64::from)) / 255.0
}

pub fn expand_332(code: u8) -> DVec3 {
    DVec3::new(
        f64::from(code >> 5) / 7.0,
        f64::from(code >> 2 & 7) / 7.0,
        f64::from(code & 3) / 3.0,
    )
}

pub fn to_color(color: DVec3) -> Color {
    let [r, g, b] = color.to_array().map(|channel| (channel * 255.0).round() as u8);
    Color::rgb(r, g, b)
}

/// With straight alpha. `effect_time` is the time if it is drawn with [`EFFECT`].
pub fn shade(figure: &Figure, texel: UVec2, effect_time: Option<f64>) -> DVec4 {
    let image = figure.art.image();
    let at = figure.art_frame().region.corner + texel;
    let own = unit(image[(at.x, at.y)]);
    let mut color = match &figure.paint {
        Paint::Tint => own,
        Paint::Mask(codes) => {
            let sum: DVec3 = (0..3).map(|i| own[i] * expand_332(codes[i])).sum();
            sum.min(DVec3::ONE).extend(own.w)
        }
        Paint::Indexed(_) if own.w == 0.0 => DVec4::ZERO,
        Paint::Indexed(palette) => {
            let index = image.indices().unwrap()[(at.y * image.size().x + at.x) as usize];
            unit(palette[usize::from(index)])
        }
    };
    if let Some(time) = effect_time {
        color = effect(color, texel, time);
    }
    color *= unit(figure.tint);
    let flash = unit(figure.flash);
    color.xyz().lerp(flash.xyz(), flash.w).extend(color.w * figure.opacity)
}

/// `color` has straight alpha, and what is `behind` it is opaque.
pub fn blend(mode: Blend, color: DVec4, behind: DVec3) -> DVec3 {
    let light = color.xyz() * color.w;
    match mode {
        Blend::Add => (behind + light).min(DVec3::ONE),
        Blend::Multiply => behind * (light + 1.0 - color.w),
        Blend::Screen => light + behind * (1.0 - light),
        _ => light + behind * (1.0 - color.w),
    }
}
