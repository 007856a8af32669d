//! The documented picture, worked out on the CPU in f64. It shares no code with the engine: it maps
//! each pixel back to its texel, where the engine maps corners forwards.

use glam::{DAffine2, DVec2, DVec3, DVec4, Vec4Swizzles};
use palbatch::{ArtFrame, Color, Image};

use crate::support::gap;

#[derive(Clone)]
pub enum Paint {
    Tint,
    Mask([u8; 3]),
    Indexed(Vec<Color>),
}

#[derive(Clone)]
pub struct Figure<'a> {
    pub image: &'a Image,
    pub frame: &'a ArtFrame,
    pub position: DVec2,
    /// Negative where flipped.
    pub scale: DVec2,
    pub rotation: f64,
    pub pivot: DVec2,
    pub paint: Paint,
    pub tint: Color,
    pub flash: Color,
    pub opacity: f64,
}

#[derive(Clone, Copy)]
struct Pixel {
    color: DVec3,
    /// How many levels the GPU's rounding may have added up to.
    slack: f64,
    /// It lies on a texel's edge, where either neighbour is right.
    doubtful: bool,
}

pub struct Canvas {
    width: u32,
    pixels: Vec<Pixel>,
}

fn unit(color: Color) -> DVec4 {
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

impl Figure<'_> {
    /// Straight alpha.
    fn shade(&self, x: u32, y: u32) -> DVec4 {
        let texel = unit(self.image[(x, y)]);
        let color = match &self.paint {
            Paint::Tint => texel,
            Paint::Mask(codes) => {
                let sum: DVec3 = (0..3).map(|i| texel[i] * expand_332(codes[i])).sum();
                sum.min(DVec3::ONE).extend(texel.w)
            }
            Paint::Indexed(_) if texel.w == 0.0 => DVec4::ZERO,
            Paint::Indexed(palette) => {
                let index = self.image.indices().unwrap()[(y * self.image.size().x + x) as usize];
                unit(palette[usize::from(index)])
            }
        } * unit(self.tint);
        let flash = unit(self.flash);
        color.xyz().lerp(flash.xyz(), flash.w).extend(color.w * self.opacity)
    }
}

impl Canvas {
    pub fn new(width: u32, height: u32) -> Self {
        let black = Pixel { color: DVec3::ZERO, slack: 0.0, doubtful: false };
        Self { width, pixels: vec![black; (width * height) as usize] }
    }

    pub fn draw(&mut self, figure: &Figure, node: DAffine2) {
        let size = figure.frame.region.size.as_dvec2();
        let mut to_screen =
            node * DAffine2::from_scale_angle_translation(
                figure.scale,
                figure.rotation,
                figure.position,
            ) * DAffine2::from_translation(figure.frame.offset.as_dvec2() - figure.pivot);
        let upright = to_screen.x_axis.abs().min_element() < 1e-5;
        if upright {
            // Its corners go to the nearest pixel corners.
            let snapped = |texel| (to_screen.transform_point2(texel) + 0.501).floor();
            let origin = snapped(DVec2::ZERO);
            let across = (snapped(size * DVec2::X) - origin) / size.x;
            to_screen =
                DAffine2::from_cols(across, (snapped(size * DVec2::Y) - origin) / size.y, origin);
        }
        if to_screen.matrix2.determinant() == 0.0 {
            return;
        }
        let to_texel = to_screen.inverse();
        for (pixel, i) in self.pixels.iter_mut().zip(0..) {
            let center = DVec2::new(f64::from(i % self.width), f64::from(i / self.width)) + 0.5;
            // Between two texels, an upright sprite takes the later.
            let at = to_texel.transform_point2(center) + if upright { 1e-9 } else { 0.0 };
            let near = at.cmpgt(DVec2::splat(-0.03)).all() && at.cmplt(size + 0.03).all();
            let doubtful = near && !upright && (at - at.round()).abs().min_element() < 0.03;
            pixel.doubtful |= doubtful;
            if at.cmplt(DVec2::ZERO).any() || at.cmpge(size).any() {
                continue;
            }
            let texel = figure.frame.region.corner + at.as_uvec2();
            let color = figure.shade(texel.x, texel.y);
            if color.w == 1.0 {
                let whole = (color * 255.0 - (color * 255.0).round()).abs().max_element() < 1e-6;
                *pixel =
                    Pixel { color: color.xyz(), slack: if whole { 0.0 } else { 1.0 }, doubtful };
            } else if color.w > 0.0 {
                pixel.color = pixel.color.lerp(color.xyz(), color.w);
                pixel.slack = pixel.slack * (1.0 - color.w) + 2.0;
            }
        }
    }

    #[track_caller]
    pub fn assert_matches(&self, found: &Image) {
        let sure = self.pixels.iter().filter(|pixel| !pixel.doubtful).count();
        assert!(sure * 2 > self.pixels.len(), "too few pixels can be checked");
        for (i, (pixel, &found)) in (0..).zip(self.pixels.iter().zip(found.pixels())) {
            let expected = to_color(pixel.color);
            assert!(
                pixel.doubtful || f64::from(gap(found, expected)) <= pixel.slack.ceil(),
                "at {}, {}: found {found}, expected {expected}",
                i % self.width,
                i / self.width
            );
        }
    }
}
