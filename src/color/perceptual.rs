use glam::Vec3;
use oklab::{LinearRgb, Oklab};

use super::Color;

/// Light that a screen adds to every colour. Oklab alone stretches the darkest colours so far
/// apart that a near-black outline would be "nearest" to dark red.
const FLARE: f32 = 0.01;

/// A colour in Oklab, where distance follows how different two colours look.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Perceived(pub Vec3);

impl Perceived {
    pub fn distance(self, other: Self) -> f32 {
        self.0.distance(other.0)
    }

    /// The colour of this lightness and hue, with as much of its chroma as a screen can show.
    pub fn color(self) -> Color {
        let linear = |share: f32| {
            let Vec3 { x: l, y: a, z: b } = self.0 * Vec3::new(1.0, share, share);
            let LinearRgb { r, g, b } = Oklab { l, a, b }.to_linear_rgb();
            [r, g, b].map(|channel| channel - FLARE)
        };
        let mut tries = (0..=64).rev().map(|share| linear(share as f32 / 64.0));
        let shown = tries.find(|channels| channels.iter().all(|c| (-1e-4..1.001).contains(c)));
        let [r, g, b] = shown.unwrap_or_else(|| linear(0.0)).map(fast_srgb8::f32_to_srgb8);
        Color::rgb(r, g, b)
    }
}

impl From<Color> for Perceived {
    fn from(color: Color) -> Self {
        let [r, g, b] = [color.r, color.g, color.b].map(|c| fast_srgb8::srgb8_to_f32(c) + FLARE);
        let Oklab { l, a, b } = Oklab::from_linear_rgb(LinearRgb { r, g, b });
        Self(Vec3::new(l, a, b))
    }
}

impl Color {
    /// How different two colours look, ignoring alpha: 0 is the same, and black to white is 0.79.
    pub fn distance(self, other: Self) -> f32 {
        Perceived::from(self).distance(other.into())
    }
}
