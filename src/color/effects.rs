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

    /// Like [`cycle`](Self::cycle), but each entry blends into its next colour between steps, so
    /// that a slow cycle flows. At each whole step, the two give the same palette.
    ///
    /// ```
    /// use palbatch::{Color, Cycle, Palette};
    /// let lava = Palette::from([Color::rgb(200, 0, 0), Color::rgb(100, 0, 0), Color::BLACK]);
    /// let half_a_step = lava.cycle_smooth(&[Cycle { range: 0..3, speed: 2.0 }], 0.25);
    /// assert_eq!(half_a_step[1], Color::rgb(150, 0, 0));
    /// ```
    #[must_use = "this returns a new palette and leaves the original as it was"]
    pub fn cycle_smooth(&self, cycles: &[Cycle], seconds: f64) -> Self {
        self.cycle_blended(cycles, |speed, _| seconds * speed)
    }

    /// Like [`cycle_smooth`](Self::cycle_smooth), but back and forth, as a tide does. The colours
    /// move until the first has reached the other end of its range, and then move back.
    ///
    /// ```
    /// use palbatch::{Color, Cycle, Palette};
    /// let tide = Palette::from([Color::WHITE, Color::BLUE, Color::BLUE]);
    /// let foam = |seconds| {
    ///     let moved = tide.cycle_ping_pong(&[Cycle { range: 0..3, speed: 1.0 }], seconds);
    ///     moved.iter().position(|&color| color == Color::WHITE)
    /// };
    /// assert_eq!([0.0, 1.0, 2.0, 3.0, 4.0].map(foam), [0, 1, 2, 1, 0].map(Some));
    /// ```
    #[must_use = "this returns a new palette and leaves the original as it was"]
    pub fn cycle_ping_pong(&self, cycles: &[Cycle], seconds: f64) -> Self {
        self.cycle_blended(cycles, |speed, entries| {
            let farthest = (entries - 1) as f64;
            let along = (seconds * speed.abs()).rem_euclid(2.0 * farthest);
            along.min(2.0 * farthest - along).copysign(speed)
        })
    }

    /// Moves each range along by `offset(speed, visible entries)`, which need not be whole.
    fn cycle_blended(&self, cycles: &[Cycle], offset: impl Fn(f64, usize) -> f64) -> Self {
        let mut cycled = self.clone();
        let mut colors = Vec::new();
        for Cycle { range, speed } in cycles {
            let entries =
                cycled.get_mut(range.start..range.end.min(self.len())).unwrap_or_default();
            colors.clear();
            colors.extend(entries.iter().copied().filter(|color| color.a != 0));
            let count = colors.len();
            if count < 2 {
                continue;
            }
            let offset = offset(f64::from(*speed), count);
            colors.rotate_right(offset.floor().rem_euclid(count as f64) as usize);
            let fraction = (offset - offset.floor()) as f32;
            // The next step brings each entry the colour of the one before it.
            let mut next = colors[count - 1];
            for (entry, &color) in entries.iter_mut().filter(|color| color.a != 0).zip(&colors) {
                *entry = color.lerp(next, fraction);
                next = color;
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

    /// Four shades of red, with a transparent entry among them.
    fn embers() -> Palette {
        let [a, b, c, d] = [0, 40, 80, 120].map(|red| Color::rgb(red, 0, 0));
        Palette::from([a, b, Color::rgba(7, 0, 0, 0), c, d])
    }

    fn reds(palette: Palette) -> Vec<u8> {
        palette.iter().map(|color| color.r).collect()
    }

    #[test]
    fn a_smooth_cycle_meets_each_step_and_blends_between_them() {
        for speed in [2.0, -2.0] {
            let cycles = [Cycle { range: 0..99, speed }];
            for seconds in [-1.5, 0.0, 0.5, 1.0, 3.5, 1e9] {
                let [now, next] = [seconds, seconds + 0.5].map(|at| embers().cycle(&cycles, at));
                assert_eq!(embers().cycle_smooth(&cycles, seconds), now);
                assert_eq!(embers().cycle_smooth(&cycles, seconds + 0.125), now.blend(&next, 0.25));
            }
        }
    }

    #[test]
    fn a_ping_pong_turns_at_the_end_and_retraces_its_way() {
        let at =
            |speed, seconds| embers().cycle_ping_pong(&[Cycle { range: 0..5, speed }], seconds);
        assert_eq!(reds(at(1.0, 0.5)), [60, 20, 7, 60, 100]);
        assert_eq!(reds(at(1.0, 3.0)), [40, 80, 7, 120, 0]);
        assert_eq!(reds(at(-1.0, 3.0)), [120, 0, 7, 40, 80]);
        for speed in [1.0, -1.0] {
            for seconds in [0.0, 0.25, 1.5, 2.75] {
                let out = embers().cycle_smooth(&[Cycle { range: 0..5, speed }], seconds);
                for same in [seconds, 6.0 - seconds, 6.0 + seconds, -seconds] {
                    assert_eq!(at(speed, same), out, "{same} s at {speed}");
                }
            }
        }
    }

    #[test]
    fn odd_cycles_and_times_leave_the_palette_as_it_is() {
        let odd = [(2..3, 1.0), (1..3, 1.0), (50..60, 1.0), (0..5, 0.0), (0..5, f32::NAN)];
        let odd = odd.map(|(range, speed)| Cycle { range, speed });
        let plain = [Cycle { range: 0..5, speed: 1.0 }];
        for (cycles, seconds) in [(&odd[..], 0.3), (&plain, f64::NAN), (&plain, f64::INFINITY)] {
            assert_eq!(embers().cycle_smooth(cycles, seconds), embers());
            assert_eq!(embers().cycle_ping_pong(cycles, seconds), embers());
        }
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
