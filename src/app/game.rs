use super::Input;
use crate::{Frame, Material};

/// What [`run`](crate::run) runs. A closure over `(&mut Frame, &mut App)` is one that only draws.
///
/// ```
/// # use palbatch::*;
/// struct Ball { before: f32, now: f32 }
///
/// impl Game for Ball {
///     fn update(&mut self, app: &mut App) {
///         (self.before, self.now) = (self.now, self.now + 60.0 * app.delta);
///     }
///
///     fn draw(&mut self, frame: &mut Frame, app: &mut App) {
///         let x = self.before + (self.now - self.before) * app.progress;
///         frame.draw(Circle::new(vec2(x, 90.0), 8.0));
///     }
/// }
/// ```
pub trait Game {
    /// Advances the game by one fixed step. A frame may run no steps, or several. Each key or
    /// button press is seen by exactly one step.
    fn update(&mut self, _app: &mut App) {}

    /// Draws one frame, which starts black.
    fn draw(&mut self, frame: &mut Frame, app: &mut App);
}

impl<F: FnMut(&mut Frame, &mut App)> Game for F {
    fn draw(&mut self, frame: &mut Frame, app: &mut App) {
        self(frame, app);
    }
}

/// The clock, the input and the window's settings, as a [`Game`] sees them.
///
/// ```
/// # use palbatch::*;
/// # fn update(app: &mut App) {
/// app.fullscreen ^= app.input.keys.pressed(Key::F11);
/// if app.time > 60.0 {
///     app.quit();
/// }
/// # }
/// ```
#[derive(Default)]
pub struct App {
    /// Seconds since the first frame.
    pub time: f64,
    /// In [`Game::update`], the fixed step in seconds. In [`Game::draw`], the seconds since the
    /// last frame.
    pub delta: f32,
    /// How far the clock is between the last step and the next, from 0 to 1. Draw things that far
    /// between their last two positions, so that motion looks smooth.
    pub progress: f32,
    /// The input devices. Presses count since the last step, or in [`Game::draw`] since the last
    /// frame.
    pub input: Input,
    /// Plays sound effects and music.
    #[cfg(feature = "sound")]
    pub audio: super::Audio,
    /// Whether the [`Overlay`](crate::Overlay) is drawn over each frame.
    pub overlay: bool,
    /// The overlay's page. While the overlay is on, F1 turns the page, F2 freezes a frame, and F3
    /// and F4 step through that frame's draws.
    pub overlay_page: crate::OverlayPage,
    /// Whether the window fills the screen.
    pub fullscreen: bool,
    /// A material for the whole picture, such as a [palette pass](Material::palette_pass).
    /// In a window with no fixed [`pixels`](crate::Window::pixels), it starts a frame later.
    pub screen: Option<Material>,
    pub(super) closing: bool,
}

impl App {
    /// Closes the window after this frame. In a browser, nothing happens.
    pub fn quit(&mut self) {
        self.closing = !cfg!(target_arch = "wasm32");
    }

    /// Whether this is the last frame: the moment to save.
    pub fn closing(&self) -> bool {
        self.closing
    }
}

/// Divides real time into fixed steps.
pub(super) struct Clock {
    pub step: f64,
    last_frame_at: Option<f64>,
    unspent: f64,
}

/// The most seconds that one frame adds to the clock, so that a game does not race after a pause.
const LONGEST_FRAME: f64 = 0.25;

impl Clock {
    pub fn new(steps_per_second: u32) -> Self {
        Self {
            step: 1.0 / f64::from(steps_per_second.clamp(1, 10_000)),
            last_frame_at: None,
            unspent: 0.0,
        }
    }

    /// Returns the seconds since the last call, and how many steps are due.
    pub fn tick(&mut self, now: f64) -> (f64, u32) {
        let delta = (now - self.last_frame_at.replace(now).unwrap_or(now)).max(0.0);
        self.unspent += delta.min(LONGEST_FRAME);
        let steps = (self.unspent / self.step).floor();
        self.unspent -= steps * self.step;
        (delta, steps as u32)
    }

    pub fn progress(&self) -> f32 {
        (self.unspent / self.step) as f32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn steps_follow_real_time_but_skip_long_pauses() {
        let mut clock = Clock::new(16);
        let steps = [0.0, 0.03125, 0.15625, 100.0, 50.0].map(|now| clock.tick(now).1);
        assert_eq!((steps, clock.progress()), ([0, 0, 2, 4, 0], 0.5));
    }
}
