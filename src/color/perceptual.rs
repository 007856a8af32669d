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
