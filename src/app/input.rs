use glam::Vec2;
/// A key of the keyboard.
pub use miniquad::KeyCode as Key;
/// A button of the mouse.
pub use miniquad::MouseButton;

/// The keyboard, mouse, fingers and gamepads.
///
/// ```
/// # use palbatch::*;
/// # fn update(app: &App, position: &mut Vec2) {
/// *position += app.input.direction() * 60.0 * app.delta;
/// let jump = app.input.keys.pressed(Key::Space);
/// # }
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Input {
    /// The keyboard.
    pub keys: Buttons<Key>,
    /// The mouse's buttons. The first finger on a touch screen counts as the left one.
    pub mouse: Buttons<MouseButton>,
    /// Where the mouse or the first finger is, in the frame's pixels.
    pub pointer: Vec2,
    /// How far the wheel has turned, in notches. Away from the user is positive y.
    pub wheel: Vec2,
    /// The fingers on a touch screen, as buttons. Each has an id that lasts while it is down.
    pub touches: Buttons<u64>,
    /// The id and position, in the frame's pixels, of each finger that is down or has just lifted.
    pub fingers: Vec<(u64, Vec2)>,
    /// The buttons of all gamepads together.
    #[cfg(feature = "gamepad")]
    pub pad: Buttons<super::PadButton>,
    /// The left and right sticks, from −1 to 1 with y down. They need the `gamepad` feature.
    pub sticks: [Vec2; 2],
}

impl Input {
    /// The direction that the arrow keys, WASD, a gamepad's D-pad or its left stick point in, with
    /// y down. Its length is at most 1.
    pub fn direction(&self) -> Vec2 {
        let keys =
            [[Key::Right, Key::D], [Key::Left, Key::A], [Key::Down, Key::S], [Key::Up, Key::W]];
        let held = keys.map(|keys| keys.iter().any(|&key| self.keys.held(key)));
        #[cfg(feature = "gamepad")]
        let held: [bool; 4] = std::array::from_fn(|i| {
            use super::PadButton::{Down, Left, Right, Up};
            held[i] || self.pad.held([Right, Left, Down, Up][i])
        });
        let [right, left, down, up] = held.map(f32::from);
        (Vec2::new(right - left, down - up) + self.sticks[0]).clamp_length_max(1.0)
    }

    pub(super) fn touch(&mut self, finger: u64, position: Vec2, down: bool) {
        self.fingers.retain(|known| known.0 != finger);
        self.fingers.push((finger, position));
        if self.touches.held.first().is_none_or(|&first| first == finger) {
            self.pointer = position;
            self.mouse.set(MouseButton::Left, down);
        }
        self.touches.set(finger, down);
    }

    /// Call this when the window loses focus, since it will not be told of releases after that.
    pub(super) fn release_all(&mut self) {
        self.keys.release_all();
        self.mouse.release_all();
        self.touches.release_all();
    }

    pub(super) fn forget_changes(&mut self) {
        self.keys.forget_changes();
        self.mouse.forget_changes();
        self.touches.forget_changes();
        #[cfg(feature = "gamepad")]
        self.pad.forget_changes();
        self.fingers.retain(|finger| self.touches.held(finger.0));
        self.wheel = Vec2::ZERO;
    }
}

/// The state of a set of keys or buttons.
#[derive(Clone, Debug)]
pub struct Buttons<B> {
    held: Vec<B>,
    pressed: Vec<B>,
    released: Vec<B>,
}

impl<B: Copy + PartialEq> Buttons<B> {
    /// Whether `button` is down now.
    pub fn held(&self, button: B) -> bool {
        self.held.contains(&button)
    }

    /// Whether `button` went down since the last step or frame, even if it is up again already.
    pub fn pressed(&self, button: B) -> bool {
        self.pressed.contains(&button)
    }

    /// Whether `button` went up since the last step or frame.
    pub fn released(&self, button: B) -> bool {
        self.released.contains(&button)
    }

    /// Presses or releases `button`, to simulate input in a test.
    pub fn set(&mut self, button: B, down: bool) {
        if !down {
            self.released.extend(self.held.extract_if(.., |held| *held == button));
        } else if !self.held(button) {
            self.held.push(button);
            self.pressed.push(button);
        }
    }

    fn release_all(&mut self) {
        self.released.append(&mut self.held);
    }

    fn forget_changes(&mut self) {
        self.pressed.clear();
        self.released.clear();
    }
}

impl<B> Default for Buttons<B> {
    fn default() -> Self {
        Self { held: Vec::new(), pressed: Vec::new(), released: Vec::new() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tap_between_steps_is_seen_once_and_nothing_sticks() {
        let mut input = Input::default();
        [true, false].into_iter().for_each(|down| input.keys.set(Key::A, down));
        assert!(
            input.keys.pressed(Key::A) && input.keys.released(Key::A) && !input.keys.held(Key::A)
        );
        input.forget_changes();
        input.keys.set(Key::Left, true);
        assert_eq!((input.keys.pressed(Key::A), input.direction()), (false, Vec2::NEG_X));
        input.release_all();
        assert_eq!((input.keys.released(Key::Left), input.direction()), (true, Vec2::ZERO));
    }

    #[test]
    fn only_the_first_finger_is_the_mouse() {
        let mut input = Input::default();
        input.touch(7, Vec2::ONE, true);
        input.touch(8, Vec2::X, true);
        input.touch(8, Vec2::Y, false);
        assert_eq!((input.pointer, input.mouse.held(MouseButton::Left)), (Vec2::ONE, true));
        input.forget_changes();
        assert_eq!(input.fingers, [(7, Vec2::ONE)]);
    }
}
