use std::sync::Arc;

/// Which way a [`Clip`] runs through its frames.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Direction {
    /// First to last.
    #[default]
    Forward,
    /// Last to first.
    Reverse,
    /// First to last and back, without showing an end twice.
    PingPong,
    /// Last to first and back, without showing an end twice.
    PingPongReverse,
}

/// A named animation. Clones are cheap.
///
/// ```
/// use palbatch::{Clip, Direction};
/// let wave = Clip::new("wave", (4..7).map(|frame| (frame, 0.5))).direction(Direction::PingPong);
/// assert_eq!([0.0, 0.5, 1.0, 1.5, 2.0].map(|time| wave.frame_at(time)), [4, 5, 6, 5, 4]);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Clip {
    name: Arc<str>,
    /// Each frame's number and how long it shows, in seconds.
    steps: Arc<[(usize, f32)]>,
    /// Which way the clip runs through its frames.
    pub direction: Direction,
    /// How many times the clip plays before it holds its last frame; 0 is for ever.
    pub repeats: u32,
}

/// The shortest step, in seconds. A clip of no length could not loop.
const SHORTEST_STEP: f32 = 0.001;

impl Clip {
    /// A clip that loops forwards through `steps`. Each is a frame's number and how long it shows,
    /// in seconds.
    #[must_use]
    pub fn new(name: &str, steps: impl IntoIterator<Item = (usize, f32)>) -> Self {
        let steps = steps.into_iter().map(|(frame, seconds)| (frame, seconds.max(SHORTEST_STEP)));
        Self {
            name: name.into(),
            steps: steps.collect(),
            direction: Direction::Forward,
            repeats: 0,
        }
    }

    /// Limits the frames in all of a file's tags, since a few bytes can span any number of them.
    pub(crate) fn check_total_steps(steps: impl Iterator<Item = usize>) -> crate::Result<()> {
        let total = steps.map(|steps| steps as u64).sum();
        crate::Error::check_limit("the number of frames in all tags", total, 1 << 22)
    }

    /// Sets the direction.
    #[must_use = "this returns a changed copy; to edit in place, assign to the `direction` field"]
    pub fn direction(self, direction: Direction) -> Self {
        Self { direction, ..self }
    }

    /// Sets how many times it plays before it holds its last frame; 0 is for ever. As in Aseprite,
    /// each way of a ping-pong counts as one.
    #[must_use = "this returns a changed copy; to edit in place, assign to the `repeats` field"]
    pub fn repeats(self, repeats: u32) -> Self {
        Self { repeats, ..self }
    }

    /// The clip's name, such as its tag in Aseprite.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The clip's frame numbers, first to last, whatever its direction.
    pub fn frames(&self) -> impl Iterator<Item = usize> {
        self.steps.iter().map(|step| step.0)
    }

    /// Each frame's number and how long it shows, in seconds, in the order given to
    /// [`new`](Self::new).
    pub fn steps(&self) -> &[(usize, f32)] {
        &self.steps
    }

    /// How long the clip plays with all its repeats, in seconds. It is infinite if it loops for
    /// ever.
    pub fn duration(&self) -> f64 {
        let Some(steps) = self.step_count() else { return f64::INFINITY };
        let lap = self.lap_steps() as u64;
        (steps / lap) as f64 * self.seconds_of(lap as usize)
            + self.seconds_of((steps % lap) as usize)
    }

    /// The number of the frame that shows `seconds` after the start.
    pub fn frame_at(&self, seconds: f64) -> usize {
        let lap = self.lap_steps();
        if let Some(steps) = self.step_count().filter(|_| seconds >= self.duration()) {
            return self.step((steps.saturating_sub(1) % lap as u64) as usize).0;
        }
        let mut left = seconds.max(0.0) % self.seconds_of(lap);
        let mut steps = (0..lap).map(|i| self.step(i));
        let current = steps.find(|&(_, seconds)| {
            left -= f64::from(seconds);
            left < 0.0
        });
        current.unwrap_or(self.step(0)).0
    }

    fn bounces(&self) -> bool {
        matches!(self.direction, Direction::PingPong | Direction::PingPongReverse)
            && self.steps.len() > 1
    }

    /// The number of steps in one lap. A ping-pong's lap goes there and back.
    fn lap_steps(&self) -> usize {
        if self.bounces() { 2 * self.steps.len() - 2 } else { self.steps.len().max(1) }
    }

    fn step_count(&self) -> Option<u64> {
        let shared = u64::from(self.bounces());
        (self.repeats > 0)
            .then(|| u64::from(self.repeats) * (self.steps.len() as u64 - shared) + shared)
    }

    /// Step `i` of a lap.
    fn step(&self, i: usize) -> (usize, f32) {
        let Some(last) = self.steps.len().checked_sub(1) else { return (0, SHORTEST_STEP) };
        let along = if i > last { 2 * last - i } else { i };
        let backwards = matches!(self.direction, Direction::Reverse | Direction::PingPongReverse);
        self.steps[if backwards { last - along } else { along }]
    }

    fn seconds_of(&self, steps: usize) -> f64 {
        (0..steps).map(|i| f64::from(self.step(i).1)).sum()
    }
}

/// Plays one [`Clip`] at a time.
///
/// ```
/// # use palbatch::*;
/// # fn draw(frame: &mut Frame, app: &App, hero: &Sheet, player: &mut ClipPlayer) -> Result<()> {
/// player.play(&hero.clip("walk")?);
/// player.advance(app.delta);
/// frame.draw(hero.sprite(player.frame()));
/// # Ok(()) }
/// ```
#[derive(Clone, Debug)]
pub struct ClipPlayer {
    clip: Clip,
    seconds: f64,
}

impl ClipPlayer {
    /// A player at the start of `clip`.
    #[must_use]
    pub fn new(clip: &Clip) -> Self {
        Self { clip: clip.clone(), seconds: 0.0 }
    }

    /// Starts `clip`, unless it is the one playing, so this can be called every frame.
    pub fn play(&mut self, clip: &Clip) {
        if self.clip != *clip {
            *self = Self::new(clip);
        }
    }

    /// Goes back to the start of the current clip.
    pub fn restart(&mut self) {
        self.seconds = 0.0;
    }

    /// Plays `seconds` more of the clip. Multiply them to change the speed.
    pub fn advance(&mut self, seconds: f32) {
        if seconds.is_finite() {
            self.seconds += f64::from(seconds);
        }
    }

    /// The clip that is playing.
    pub fn clip(&self) -> &Clip {
        &self.clip
    }

    /// The seconds since the clip started, over all its repeats.
    pub fn seconds(&self) -> f64 {
        self.seconds
    }

    /// The number of the frame to draw now, for [`Sheet::sprite`](crate::Sheet::sprite).
    pub fn frame(&self) -> usize {
        self.clip.frame_at(self.seconds)
    }

    /// Whether the clip has played all its repeats. One that loops for ever never finishes.
    pub fn finished(&self) -> bool {
        self.seconds >= self.clip.duration()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn played(direction: Direction, repeats: u32) -> (String, Option<usize>) {
        let clip =
            Clip::new("", (1..4).map(|frame| (frame, 1.0))).direction(direction).repeats(repeats);
        let mut player = ClipPlayer::new(&clip);
        let (mut frames, mut finished) = (String::new(), None);
        for second in 0..9 {
            player.play(&clip);
            frames += &player.frame().to_string();
            finished = finished.or(player.finished().then_some(second));
            player.advance(1.0);
        }
        player.restart();
        assert_eq!(player.frame().to_string(), frames[..1]);
        (frames, finished)
    }

    #[test]
    fn directions_and_repeats_follow_aseprite() {
        assert_eq!(played(Direction::Forward, 0), ("123123123".into(), None));
        assert_eq!(played(Direction::Reverse, 2), ("321321111".into(), Some(6)));
        assert_eq!(played(Direction::PingPong, 0), ("123212321".into(), None));
        assert_eq!(played(Direction::PingPong, 3), ("123212333".into(), Some(7)));
        assert_eq!(played(Direction::PingPongReverse, 2), ("321233333".into(), Some(5)));
    }

    #[test]
    fn each_frame_has_its_own_duration_and_odd_clips_are_harmless() {
        let clip = Clip::new("", [(7, 1.0), (8, 0.25)]);
        assert_eq!(
            [0.9, 1.1, 1.3, -1.0, f64::NAN].map(|time| clip.frame_at(time)),
            [7, 8, 7, 7, 7]
        );
        assert_eq!(Clip::new("", []).repeats(1).frame_at(3.0), 0);
        assert_eq!(Clip::new("", [(5, 0.0)]).direction(Direction::PingPong).frame_at(3.0), 5);
    }
}
