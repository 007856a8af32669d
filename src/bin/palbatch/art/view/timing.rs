//! Fits a clip to a GIF's clock, which counts hundredths of a second.

use palbatch::{Clip, Direction};

/// Browsers show a frame with a shorter delay for a tenth of a second instead.
const SHORTEST_DELAY: u64 = 2;

/// The frames of one lap, each with its delay in hundredths of a second.
///
/// It is the end of each frame that is rounded, so that errors do not add up. A frame that is too
/// short to show gives its time to the next.
pub fn delays(clip: &Clip) -> Vec<(usize, u64)> {
    let mut shown = Vec::new();
    let (mut seconds, mut start, mut end) = (0.0, 0, 0);
    for (frame, duration) in lap(clip) {
        seconds += f64::from(duration);
        end = (seconds * 100.0).round() as u64;
        if end - start >= SHORTEST_DELAY {
            shown.push((frame, end - start));
            start = end;
        }
    }
    match shown.last_mut() {
        Some((_, delay)) => *delay += end - start,
        None => shown.push((clip.frame_at(0.0), SHORTEST_DELAY)),
    }
    shown
}

/// The clip's steps in the order that they play, up to where it repeats.
fn lap(clip: &Clip) -> Vec<(usize, f32)> {
    let mut steps = clip.steps().to_vec();
    if matches!(clip.direction, Direction::Reverse | Direction::PingPongReverse) {
        steps.reverse();
    }
    if matches!(clip.direction, Direction::PingPong | Direction::PingPongReverse) {
        for between_ends in (1..steps.len().saturating_sub(1)).rev() {
            steps.push(steps[between_ends]);
        }
    }
    steps
}

#[cfg(test)]
mod tests {
    use super::*;

    fn even(frames: usize, seconds: f32) -> Clip {
        Clip::new("", (0..frames).map(|frame| (frame, seconds)))
    }

    #[test]
    fn a_lap_shows_what_the_clip_plays_in_each_direction() {
        use Direction::*;
        for (direction, count) in [(Forward, 4), (Reverse, 4), (PingPong, 6), (PingPongReverse, 6)]
        {
            let clip = even(4, 0.25).direction(direction);
            let played = (0..count).map(|step| (clip.frame_at(f64::from(step) * 0.25), 25));
            assert_eq!(delays(&clip), Vec::from_iter(played));
        }
    }

    #[test]
    fn a_second_of_any_frame_rate_lasts_a_second() {
        for rate in [1, 8, 12, 24, 30, 50, 60, 144] {
            let delays = delays(&even(rate, 1.0 / rate as f32));
            assert_eq!(delays.iter().map(|&(_, delay)| delay).sum::<u64>(), 100, "{rate}");
            assert!(delays.iter().all(|&(_, delay)| delay >= SHORTEST_DELAY), "{rate}");
            assert!(rate > 50 || delays.len() == rate, "{rate}");
        }
    }

    #[test]
    fn a_clip_too_short_to_play_still_has_a_picture() {
        assert_eq!(delays(&even(3, 0.001)), [(0, SHORTEST_DELAY)]);
    }
}
