//! Palette effects. Each returns a new palette, so they stack on a costume and on each other.

use std::ops::Range;

use super::{Color, Palette};

/// A range of entries whose colours move along, as in running water.
#[derive(Clone, Debug, PartialEq)]
pub struct Cycle {
    /// The indices of the palette entries that rotate.
    pub range: Range<usize>,
    /// How many entries a second the colours move towards higher indices. A negative speed runs the
    /// other way.
    pub speed: f32,
}

impl Palette {
    /// The palette `seconds` into the given cycles. Transparent entries stay where they are.
    ///
    /// ```
    /// use palbatch::{Color, Cycle, Palette};
    /// let water = Palette::from([Color::BLUE, Color::GREEN, Color::WHITE]);
    /// let later = water.cycle(&[Cycle { range: 0..3, speed: 4.0 }], 0.25);
    /// assert_eq!(*later, [Color::WHITE, Color::BLUE, Color::GREEN]);
    /// ```
    #[must_use = "this returns a new palette and leaves the original as it was"]
    pub fn cycle(&self, cycles: &[Cycle], seconds: f64) -> Self {
        let mut cycled = self.clone();
        for Cycle { range, speed } in cycles {
            let entries =
                cycled.get_mut(range.start..range.end.min(self.len())).unwrap_or_default();
            let visible = entries.iter().filter(|color| color.a != 0).count();
            let steps = (seconds * f64::from(speed.abs())).floor() * f64::from(speed.signum());
            let steps = steps.rem_euclid(visible as f64) as usize;
            if visible == entries.len() {
                entries.rotate_right(steps);
            } else {
                let mut colors: Vec<_> =
                    entries.iter().copied().filter(|color| color.a != 0).collect();
                colors.rotate_right(steps);
                let places = entries.iter_mut().filter(|color| color.a != 0);
                places.zip(colors).for_each(|(place, color)| *place = color);
            }
        }
        cycled
    }

    /// The palette `amount` of the way, from 0 to 1, towards `other`, entry for entry: from day to
    /// night. Transparent entries, and those that `other` lacks, stay as they are.
    #[must_use = "this returns a new palette and leaves the original as it was"]
    pub fn blend(&self, other: &[Color], amount: f32) -> Self {
        let (mut mixed, weight) = (self.clone(), Color::byte(amount));
        // Mixing every byte lets the loop vectorise. Transparent entries are put back afterwards.
        let channels = bytemuck::cast_slice_mut::<_, u8>(&mut mixed).iter_mut();
        for (own, &other) in channels.zip(bytemuck::cast_slice::<_, u8>(other)) {
            *own = Color::mix_bytes(*own, other, weight);
        }
        for (new, old) in mixed.iter_mut().zip(self.iter()) {
            *new = if old.bits() >> 24 == 0 { old.bits() } else { new.bits() }.to_le_bytes().into();
        }
        mixed
    }

    /// The palette `amount` of the way, from 0 to 1, towards one colour: black for a fade, white for
    /// a flash. Each entry keeps its alpha.
    #[must_use = "this returns a new palette and leaves the original as it was"]
    pub fn fade(&self, color: Color, amount: f32) -> Self {
        self.blend(&Vec::from_iter(self.iter().map(|own| color.with_alpha(own.a))), amount)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranges_cycle_apart_and_around_transparent_entries() {
        let mut palette: Palette = (0..7).map(|i| Color::rgb(i, 0, 0)).collect();
        palette[4].a = 0;
        let cycles = [(0..3, 1.0), (3..99, -2.0), (50..60, 1.0), (1..1, f32::NAN)];
        let cycles = cycles.map(|(range, speed)| Cycle { range, speed });
        let reds =
            |seconds| Vec::from_iter(palette.cycle(&cycles, seconds).iter().map(|color| color.r));
        assert_eq!(reds(0.1), [0, 1, 2, 3, 4, 5, 6]);
        assert_eq!(reds(0.5), [0, 1, 2, 5, 4, 6, 3]);
        assert_eq!(reds(1.0), [2, 0, 1, 6, 4, 3, 5]);
    }

    #[test]
    fn effects_stack_and_reach_their_ends_exactly() {
        let day =
            Palette::from([Color::rgb(200, 100, 0), Color::TRANSPARENT, Color::RED.with_alpha(80)]);
        let night = [Color::rgb(0, 0, 100), Color::WHITE];
        assert_eq!(day.blend(&night, 0.0), day);
        assert_eq!(*day.blend(&night, 1.0), [night[0], day[1], day[2]]);
        assert_eq!(day.blend(&night, 0.5).fade(Color::BLACK, 0.5)[0], Color::rgb(50, 25, 25));
        assert_eq!(
            *day.fade(Color::WHITE, 1.0),
            [Color::WHITE, day[1], Color::WHITE.with_alpha(80)]
        );
    }
}
