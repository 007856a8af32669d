use std::ops::Add;

use glam::{Vec2, Vec3Swizzles};

use super::{Color, Perceived};

/// A list of colours and their replacements. It works on any art that has those colours, and
/// [`Graphics::palette`](crate::Graphics::palette) makes it live.
///
/// Swaps combine with `+`. All replacements happen at once, so one part's new colour is never
/// mistaken for another part's old one.
///
/// ```
/// use palbatch::{Color, Palette, Swap};
/// let (skin, cloth) = ([0xffc8a0, 0xc2987a].map(Color::hex), [0x4678ff, 0x355bc2].map(Color::hex));
/// let art = Palette::from([skin, cloth].concat());
/// let goblin = art.apply(&(Swap::dye(&skin, Color::GREEN) + Swap::rehue(&cloth, Color::RED)));
/// assert_eq!(goblin[0], Color::GREEN);
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Swap(Vec<(Color, Color)>);

impl Swap {
    /// Replaces each colour of `from` with the one at the same place along `to`, which may be
    /// longer or shorter.
    #[must_use]
    pub fn ramp(from: &[Color], to: &[Color]) -> Self {
        let stride = to.len().saturating_sub(1) as f64 / from.len().saturating_sub(1).max(1) as f64;
        let pair = |(i, &from): (usize, &Color)| {
            Some((from, *to.get((i as f64 * stride).round() as usize)?))
        };
        from.iter().enumerate().filter_map(pair).collect()
    }

    /// Makes the middle shade of `ramp` exactly `color`, and the others as much lighter, darker
    /// and off its hue as they were.
    #[must_use]
    pub fn dye(ramp: &[Color], color: Color) -> Self {
        Self::move_ramp(ramp, |_| color.into())
    }

    /// Turns `ramp` to the hue of `color`. Every shade keeps its lightness.
    #[must_use]
    pub fn rehue(ramp: &[Color], color: Color) -> Self {
        let hue = Perceived::from(color).0.yz();
        Self::move_ramp(ramp, |Perceived(middle)| {
            let chroma = middle.yz().length();
            let tone =
                if chroma < GREY || hue.length() < GREY { hue } else { hue.normalize() * chroma };
            Perceived((middle.x, tone.x, tone.y).into())
        })
    }

    /// What `color` becomes. A translucent shade of a solid colour that is listed swaps with it.
    pub fn get(&self, color: Color) -> Color {
        replacement(color, |wanted| {
            self.0.iter().rev().find(|pair| pair.0 == wanted).map(|pair| pair.1)
        })
    }

    /// Each old colour with its replacement. Of two pairs for the same colour, the later wins.
    pub fn pairs(&self) -> &[(Color, Color)] {
        &self.0
    }

    fn move_ramp(ramp: &[Color], target: impl FnOnce(Perceived) -> Perceived) -> Self {
        let mut shades: Vec<_> = ramp.iter().map(|&color| Perceived::from(color)).collect();
        shades.sort_by(|a, b| a.0.x.total_cmp(&b.0.x));
        let Some(&Perceived(from)) = shades.get(shades.len() / 2) else { return Self::default() };
        let Perceived(to) = target(Perceived(from));
        let [black, white] = [Color::BLACK, Color::WHITE].map(|color| Perceived::from(color).0.x);
        // Steps in lightness shrink only where they would run past black or white.
        let squeeze = |end: f32, limit: f32| ((limit - to.x) / (end - from.x)).abs().min(1.0);
        let (darker, lighter) =
            (squeeze(shades[0].0.x, black), squeeze(shades[shades.len() - 1].0.x, white));
        // As complex numbers, one product turns the hue and scales the chroma.
        let factor = to.yz().rotate(from.yz() * Vec2::new(1.0, -1.0)) / from.yz().length_squared();
        let moved = |&color: &Color| {
            let Perceived(own) = color.into();
            let step = own.x - from.x;
            let lightness = to.x + step * if step < 0.0 { darker } else { lighter };
            let tone = if from.yz().length() < GREY { to.yz() } else { factor.rotate(own.yz()) };
            (color, Perceived((lightness, tone.x, tone.y).into()).color().with_alpha(color.a))
        };
        ramp.iter().map(moved).collect()
    }
}

/// What `color` becomes, where `find` gives the replacement of each colour that is listed.
pub(super) fn replacement(color: Color, find: impl Fn(Color) -> Option<Color>) -> Color {
    let softened = || Some(find(color.with_alpha(255))?.multiply(Color::WHITE.with_alpha(color.a)));
    if color.a == 0 { color } else { find(color).or_else(softened).unwrap_or(color) }
}

/// Below this Oklab chroma, a colour counts as grey and its hue is ignored.
const GREY: f32 = 0.02;

/// Collects pairs of an old colour and its replacement. Of two for one colour, the later wins.
impl FromIterator<(Color, Color)> for Swap {
    fn from_iter<I: IntoIterator<Item = (Color, Color)>>(pairs: I) -> Self {
        Self(pairs.into_iter().collect())
    }
}

impl Add for Swap {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        self.0.into_iter().chain(other.0).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Palette;

    const BLUES: [Color; 3] = [Color::hex(0x243e85), Color::hex(0x355bc2), Color::hex(0x4678ff)];

    fn lightness(color: Color) -> f32 {
        Perceived::from(color).0.x
    }

    #[test]
    fn added_swaps_do_not_feed_each_other() {
        let both =
            Swap::ramp(&[Color::RED], &[Color::BLUE]) + Swap::ramp(&[Color::BLUE], &[Color::GREEN]);
        assert_eq!(
            *Palette::from([Color::RED, Color::BLUE]).apply(&both),
            [Color::BLUE, Color::GREEN]
        );
        assert_eq!(both.get(Color::RED.with_alpha(99)), Color::BLUE.with_alpha(99));
    }

    #[test]
    fn ramps_of_other_lengths_meet_at_their_ends() {
        let swap = Swap::ramp(&[Color::BLACK, Color::WHITE], &BLUES);
        assert_eq!([swap.get(Color::BLACK), swap.get(Color::WHITE)], [BLUES[0], BLUES[2]]);
    }

    #[test]
    fn a_new_hue_keeps_each_lightness() {
        for ramp in [BLUES, [40, 120, 200].map(|v| Color::rgb(v, v, v))] {
            let swap = Swap::rehue(&ramp, Color::RED);
            for old in ramp {
                let new = swap.get(old);
                assert!(new.r > new.g && new.r > new.b, "{new}");
                assert!((lightness(new) - lightness(old)).abs() < 0.005, "{old} to {new}");
            }
        }
    }

    #[test]
    fn a_dyed_ramp_hits_its_colour_and_keeps_its_order() {
        for dye in [0xffd000, 0x301008, 0xe0e0e0, 0x20c060].map(Color::hex) {
            let [dark, middle, light] = BLUES.map(|blue| Swap::dye(&BLUES, dye).get(blue));
            assert_eq!(middle, dye);
            assert!(lightness(dark) < lightness(middle) && lightness(middle) < lightness(light));
        }
    }

    #[test]
    fn fitting_takes_the_nearest_visible_colour_and_keeps_alpha() {
        let foreign =
            Palette::from([Color::TRANSPARENT, Color::hex(0x202030), Color::hex(0xe04040)]);
        let art = Palette::from([Color::BLACK, Color::RED.with_alpha(9), Color::TRANSPARENT]);
        assert_eq!(
            *art.fit_to(&foreign),
            [foreign[1], foreign[2].with_alpha(9), Color::TRANSPARENT]
        );
    }
}
