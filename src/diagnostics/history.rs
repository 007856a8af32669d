use std::collections::VecDeque;

/// The latest 1,024 frame times, in milliseconds.
///
/// ```
/// let mut times = palbatch::FrameTimes::default();
/// (1..=100).for_each(|ms| times.push(ms as f32));
/// assert_eq!((times.percentiles().p50, times.percentiles().p99), (50.0, 99.0));
/// ```
#[derive(Clone, Debug)]
pub struct FrameTimes(VecDeque<f32>);

const KEPT: usize = 1024;

/// The times that so many in a hundred frames stayed within, in milliseconds.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[allow(missing_docs)]
pub struct Percentiles {
    pub p50: f32,
    pub p95: f32,
    pub p99: f32,
    pub max: f32,
}

impl FrameTimes {
    /// Adds one.
    pub fn push(&mut self, ms: f32) {
        self.0.truncate(KEPT - 1);
        self.0.push_front(ms);
    }

    /// All zero until there is a frame.
    pub fn percentiles(&self) -> Percentiles {
        let mut all = [0.0; KEPT];
        let sorted = &mut all[..self.0.len().max(1)];
        sorted.iter_mut().zip(&self.0).for_each(|(place, &ms)| *place = ms);
        sorted.sort_unstable_by(f32::total_cmp);
        let [p50, p95, p99, max] =
            [50, 95, 99, 100].map(|share| sorted[(sorted.len() * share).div_ceil(100) - 1]);
        Percentiles { p50, p95, p99, max }
    }

    pub(super) fn latest_first(&self) -> impl ExactSizeIterator<Item = f32> + Clone {
        self.0.iter().copied()
    }
}

impl Default for FrameTimes {
    fn default() -> Self {
        Self(VecDeque::with_capacity(KEPT))
    }
}
