use std::fmt;
use std::str::FromStr;

use bytemuck::{Pod, Zeroable};

use crate::Error;

/// An sRGB colour with straight (not premultiplied) alpha, a byte a channel.
///
/// It prints as `rrggbbaa`, and parses from 3, 6 or 8 hex digits, with or without `#`.
///
/// ```
/// use palbatch::Color;
/// assert_eq!("#FF8000".parse::<Color>()?, Color::hex(0xff8000));
/// # Ok::<(), palbatch::Error>(())
/// ```
#[repr(C)]
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
pub struct Color {
    /// Red.
    pub r: u8,
    /// Green.
    pub g: u8,
    /// Blue.
    pub b: u8,
    /// Alpha: 0 is invisible and 255 is solid.
    pub a: u8,
}

impl Color {
    /// Fully transparent black.
    pub const TRANSPARENT: Self = Self::rgba(0, 0, 0, 0);
    /// Solid black.
    pub const BLACK: Self = Self::hex(0x000000);
    /// Solid white. As a tint, it changes nothing.
    pub const WHITE: Self = Self::hex(0xffffff);
    /// Pure red.
    pub const RED: Self = Self::hex(0xff0000);
    /// Pure green.
    pub const GREEN: Self = Self::hex(0x00ff00);
    /// Pure blue.
    pub const BLUE: Self = Self::hex(0x0000ff);

    /// A solid colour.
    #[must_use]
    pub const fn rgb(r: u8, g: u8, b: u8) -> Self {
        Self::rgba(r, g, b, 255)
    }

    /// A colour with alpha.
    #[must_use]
    pub const fn rgba(r: u8, g: u8, b: u8, a: u8) -> Self {
        Self { r, g, b, a }
    }

    /// A solid colour from `0xrrggbb`.
    #[must_use]
    pub const fn hex(rgb: u32) -> Self {
        Self::rgb((rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8)
    }

    /// A solid colour from a hue in degrees, and saturation and value from 0 to 1.
    #[must_use]
    pub fn hsv(hue: f32, saturation: f32, value: f32) -> Self {
        let [r, g, b] = [5.0, 3.0, 1.0].map(|phase| {
            let sector = (phase + hue / 60.0).rem_euclid(6.0);
            Self::byte(value * (1.0 - saturation * sector.min(4.0 - sector).clamp(0.0, 1.0)))
        });
        Self::rgb(r, g, b)
    }

    /// This colour with another alpha.
    #[must_use = "this returns a new colour and leaves the original as it was"]
    pub const fn with_alpha(self, a: u8) -> Self {
        Self { a, ..self }
    }

    /// The colour `amount` of the way, from 0 to 1, towards `other`.
    #[inline]
    #[must_use = "this returns a new colour and leaves the original as it was"]
    pub fn lerp(self, other: Self, amount: f32) -> Self {
        let weight = Self::byte(amount);
        self.zip(other, |a, b| Self::mix_bytes(a, b, weight))
    }

    /// The channels multiplied, as a tint does it.
    #[must_use = "this returns a new colour and leaves the original as it was"]
    pub fn multiply(self, other: Self) -> Self {
        self.zip(other, Self::multiply_bytes)
    }

    #[inline]
    pub(crate) fn premultiplied(self) -> Self {
        self.multiply(Self::rgb(self.a, self.a, self.a))
    }

    pub(crate) fn premultiply_all(colors: &mut [Self]) {
        // Most art is hard-edged, and that case runs several pixels at a time.
        for colors in colors.chunks_mut(256) {
            if Self::all_hard(colors) {
                for color in colors {
                    let kept = color.bits() & (color.bits() as i32 >> 31) as u32;
                    *color = kept.to_le_bytes().into();
                }
            } else {
                colors.iter_mut().for_each(|color| *color = color.premultiplied());
            }
        }
    }

    pub(crate) fn unpremultiplied(self) -> Self {
        let alpha = u32::from(self.a);
        if alpha == 0 || alpha == 255 {
            return self;
        }
        let divide = |c: u8| ((u32::from(c) * 255 + alpha / 2) / alpha).min(255) as u8;
        Self::rgba(divide(self.r), divide(self.g), divide(self.b), self.a)
    }

    /// Whether every alpha is 0 or 255, so that none of the colours needs blending.
    #[inline]
    pub(crate) fn all_hard(colors: &[Self]) -> bool {
        colors.iter().fold(0, |soft, color| soft | ((color.bits() >> 24) + 1) & 0xfe) == 0
    }

    /// Makes every colour of zero alpha `TRANSPARENT`, since editors leave any RGB under it.
    #[inline]
    pub(crate) fn visible(self) -> Self {
        if self.a == 0 { Self::TRANSPARENT } else { self }
    }

    /// The channels as one word, red lowest.
    #[inline]
    pub(crate) fn bits(self) -> u32 {
        u32::from_le_bytes(self.into())
    }

    /// A hash of `bits` bits, to index a cache.
    #[inline]
    pub(crate) fn hash_bits(self, bits: u32) -> usize {
        (self.bits().wrapping_mul(0x9e37_79b1) >> (32 - bits)) as usize
    }

    /// A fraction from 0 to 1 as the nearest byte.
    #[inline]
    pub(crate) fn byte(fraction: f32) -> u8 {
        (fraction * 255.0 + 0.5) as u8
    }

    /// `a × b / 255`, rounded.
    #[inline]
    pub(crate) fn multiply_bytes(a: u8, b: u8) -> u8 {
        Self::mix_bytes(0, a, b)
    }

    /// `weight` 255ths of the way from `a` to `b`, rounded.
    #[inline]
    pub(crate) fn mix_bytes(a: u8, b: u8, weight: u8) -> u8 {
        let sum = u16::from(a) * u16::from(255 - weight) + u16::from(b) * u16::from(weight) + 128;
        ((sum + (sum >> 8)) >> 8) as u8
    }

    #[inline]
    fn zip(self, other: Self, combine: impl Fn(u8, u8) -> u8) -> Self {
        let (a, b): ([u8; 4], [u8; 4]) = (self.into(), other.into());
        std::array::from_fn(|i| combine(a[i], b[i])).into()
    }
}

impl From<[u8; 4]> for Color {
    #[inline]
    fn from(channels: [u8; 4]) -> Self {
        bytemuck::cast(channels)
    }
}

impl From<Color> for [u8; 4] {
    #[inline]
    fn from(color: Color) -> Self {
        bytemuck::cast(color)
    }
}

impl FromStr for Color {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let text = text.trim();
        let digits = text.strip_prefix('#').unwrap_or(text).trim_start();
        let nibbles: Option<Vec<u8>> =
            digits.chars().map(|c| Some(c.to_digit(16)? as u8)).collect();
        match nibbles.as_deref() {
            Some(&[r, g, b]) => Ok(Self::rgb(r * 17, g * 17, b * 17)),
            Some(n) if n.len() == 6 || n.len() == 8 => {
                let channel = |i| n.get(2 * i..2 * i + 2).map_or(255, |n: &[u8]| n[0] << 4 | n[1]);
                Ok(std::array::from_fn(channel).into())
            }
            _ => Err(Error::Invalid(format!(
                "{:?} is not a colour; write it as rrggbb or rrggbbaa in hex",
                text.chars().take(40).collect::<String>()
            ))),
        }
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:08x}", u32::from_be_bytes((*self).into()))
    }
}

impl fmt::Debug for Color {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "#{self}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bytes_multiply_with_exact_rounding() {
        for (a, b) in (0..=255).flat_map(|a| (0..=255).map(move |b| (a, b))) {
            let exact = (f64::from(a) * f64::from(b) / 255.0).round();
            assert_eq!(f64::from(Color::multiply_bytes(a, b)), exact);
        }
    }

    #[test]
    fn colours_parse_as_people_type_them() {
        for text in ["ff8800", " #FF8800 ", "#f80", "ff8800ff"] {
            assert_eq!(text.parse::<Color>().unwrap(), Color::hex(0xff8800));
        }
        for text in ["", "ff880", "+f8800", "gg8800", "ééé"] {
            assert!(text.parse::<Color>().is_err(), "{text}");
        }
    }

    #[test]
    fn hues_reach_the_primaries() {
        let primaries = [0.0, 120.0, -120.0].map(|hue| Color::hsv(hue, 1.0, 1.0));
        assert_eq!(primaries, [Color::RED, Color::GREEN, Color::BLUE]);
    }
}
