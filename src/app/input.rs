/// A key of the keyboard.
pub use miniquad::KeyCode as Key;

/// The state of a set of keys or buttons.
#[derive(Clone, Debug)]
pub struct Buttons<B> {
    held: Vec<B>,
    pressed: Vec<B>,
    released: Vec<B>,
}

impl<B: Copy + PartialEq> Buttons<B> {
    /// Whether it is down now.
    pub fn held(&self, button: B) -> bool {
        self.held.contains(&button)
    }

    /// Whether it went down since the last frame, even if it is up again already.
    pub fn pressed(&self, button: B) -> bool {
        self.pressed.contains(&button)
    }

    /// Whether it went up since the last frame.
    pub fn released(&self, button: B) -> bool {
        self.released.contains(&button)
    }

    pub(super) fn press(&mut self, button: B) {
        if !self.held(button) {
            self.held.push(button);
            self.pressed.push(button);
        }
    }

    pub(super) fn release(&mut self, button: B) {
        self.released.extend(self.held.extract_if(.., |held| *held == button));
    }

    pub(super) fn release_all(&mut self) {
        self.released.append(&mut self.held);
    }

    pub(super) fn forget_changes(&mut self) {
        self.pressed.clear();
        self.released.clear();
    }
}

impl<B> Default for Buttons<B> {
    fn default() -> Self {
        Self { held: Vec::new(), pressed: Vec::new(), released: Vec::new() }
    }
}
