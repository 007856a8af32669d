use std::sync::LazyLock;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::{Color, Perceived};

/// One of the 256 colours that a mask channel can take, as the bits `RRRGGGBB`.
///
/// ```
/// use palbatch::{Color, Rgb332};
/// let shown = Rgb332::nearest(Color::hex(0xfa9005)).color();
/// assert_eq!(shown, Color::hex(0xff9200));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rgb332(pub u8);

impl Rgb332 {
    /// The 3:3:2 colour that looks most like `color`, by [`Color::distance`]. Alpha is ignored.
    #[inline]
    pub fn nearest(color: Color) -> Self {
        // Games reuse few colours, so results are cached. A slot holds the colour in its top three
        // bytes and the code in its lowest. A slot of zeros is valid, since black's code is 0.
        static ANSWERS: [AtomicU32; 1 << 14] = [const { AtomicU32::new(0) }; 1 << 14];
        let question = color.bits() << 8;
        let slot = &ANSWERS[(question.wrapping_mul(0x9e37_79b1) >> 18) as usize];
        let remembered = slot.load(Relaxed);
        if remembered & !0xff == question {
            return Self(remembered as u8);
        }
        let answer = NEIGHBORS.search(color);
        slot.store(question | u32::from(answer), Relaxed);
        Self(answer)
    }

    /// The full colour that this is drawn as. Each channel is scaled to the range 0 to 255, so
    /// black and white are exact.
    pub const fn color(self) -> Color {
        const fn expand(level: u8, top: u16) -> u8 {
            ((level as u16 * 255 + top / 2) / top) as u8
        }
        Color::rgb(expand(self.0 >> 5, 7), expand(self.0 >> 2 & 7, 7), expand(self.0 & 3, 3))
    }
}

static NEIGHBORS: LazyLock<Neighbors> = LazyLock::new(Neighbors::new);

struct Neighbors {
    points: [Perceived; 256],
    /// For each code, all codes with their distance from it, nearest first.
    by_distance: Vec<[(f32, u8); 256]>,
}

impl Neighbors {
    fn new() -> Self {
        let points = std::array::from_fn(|code| Perceived::from(Rgb332(code as u8).color()));
        let around = |center: &Perceived| {
            let mut all = std::array::from_fn(|code| (center.distance(points[code]), code as u8));
            all.sort_unstable_by_key(|(distance, _): &(f32, u8)| distance.to_bits());
            all
        };
        Self { by_distance: points.iter().map(around).collect(), points }
    }

    /// Walks outwards from the code that plain rounding gives, until the triangle inequality
    /// rules out the rest.
    fn search(&self, color: Color) -> u8 {
        let level = |channel, top| Color::multiply_bytes(channel, top);
        let rounded = level(color.r, 7) << 5 | level(color.g, 7) << 2 | level(color.b, 3);
        let wanted = Perceived::from(color);
        let start = wanted.distance(self.points[usize::from(rounded)]);
        let mut best = (start, rounded);
        for &(from_rounded, code) in &self.by_distance[usize::from(rounded)][1..] {
            if from_rounded >= start + best.0 {
                break;
            }
            let distance = wanted.distance(self.points[usize::from(code)]);
            if distance < best.0 {
                best = (distance, code);
            }
        }
        best.1
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn every_code_is_nearest_to_its_own_colour() {
        for code in (0..=255).map(Rgb332) {
            assert_eq!(Rgb332::nearest(code.color()), code);
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 20_000,
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn the_search_agrees_with_trying_all_256(r: u8, g: u8, b: u8) {
            let color = Color::rgb(r, g, b);
            let all = (0..=255).map(|code| color.distance(Rgb332(code).color()));
            let found = color.distance(Rgb332::nearest(color).color());
            prop_assert!(found <= all.fold(f32::MAX, f32::min) + 1e-6, "{color}");
        }
    }

    #[test]
    fn near_black_stays_black() {
        assert_eq!(Rgb332::nearest(Color::rgb(12, 12, 12)), Rgb332(0));
    }
}
