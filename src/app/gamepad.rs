use glam::Vec2;

use super::Input;

/// A gamepad's button, named by position: `South` is A on an Xbox pad and the cross on a
/// PlayStation's. The variants are in the order of the W3C's standard layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum PadButton {
    South,
    East,
    West,
    North,
    LeftBumper,
    RightBumper,
    LeftTrigger,
    RightTrigger,
    Select,
    Start,
    LeftStick,
    RightStick,
    Up,
    Down,
    Left,
    Right,
}

const BUTTONS: [PadButton; 16] = {
    use PadButton::*;
    [
        South,
        East,
        West,
        North,
        LeftBumper,
        RightBumper,
        LeftTrigger,
        RightTrigger,
        Select,
        Start,
        LeftStick,
        RightStick,
        Up,
        Down,
        Left,
        Right,
    ]
};
/// A stick that is tilted less than this, out of 1, counts as centred.
const DEAD_ZONE: f32 = 0.2;

pub(super) struct Pads {
    /// None where the system gives no access to gamepads.
    #[cfg(not(target_arch = "wasm32"))]
    gilrs: Option<gilrs::Gilrs>,
}

impl Pads {
    pub fn new() -> Self {
        Self {
            #[cfg(not(target_arch = "wasm32"))]
            gilrs: gilrs::Gilrs::new().ok(),
        }
    }

    pub fn poll(&mut self, mut inputs: [&mut Input; 2]) {
        // The state is read after each event, so that a short tap is not missed.
        loop {
            let down = BUTTONS.map(|button| (button, self.is_down(button)));
            let sticks = [0, 2].map(|x| Vec2::new(self.axis(x), self.axis(x + 1)));
            let sticks =
                sticks.map(|stick| if stick.length() < DEAD_ZONE { Vec2::ZERO } else { stick });
            for input in &mut inputs {
                down.iter().for_each(|&(button, down)| input.pad.set(button, down));
                input.sticks = sticks;
            }
            if !self.next_event() {
                return;
            }
        }
    }
}

#[cfg(not(target_arch = "wasm32"))]
impl Pads {
    fn next_event(&mut self) -> bool {
        self.gilrs.as_mut().and_then(gilrs::Gilrs::next_event).is_some()
    }

    fn connected(&self) -> impl Iterator<Item = gilrs::Gamepad<'_>> {
        self.gilrs.iter().flat_map(|gilrs| gilrs.gamepads()).map(|(_, pad)| pad)
    }

    fn is_down(&self, button: PadButton) -> bool {
        use gilrs::Button::*;
        let same = [
            South,
            East,
            West,
            North,
            LeftTrigger,
            RightTrigger,
            LeftTrigger2,
            RightTrigger2,
            Select,
            Start,
            LeftThumb,
            RightThumb,
            DPadUp,
            DPadDown,
            DPadLeft,
            DPadRight,
        ];
        self.connected().any(|pad| pad.is_pressed(same[button as usize]))
    }

    fn axis(&self, axis: usize) -> f32 {
        use gilrs::Axis::*;
        let (axis, sign) =
            [(LeftStickX, 1.0), (LeftStickY, -1.0), (RightStickX, 1.0), (RightStickY, -1.0)][axis];
        self.connected().map(|pad| sign * pad.value(axis)).sum::<f32>().clamp(-1.0, 1.0)
    }
}

#[cfg(target_arch = "wasm32")]
impl Pads {
    fn next_event(&mut self) -> bool {
        false
    }

    fn is_down(&self, button: PadButton) -> bool {
        crate::browser::palbatch_pad_button(button as usize)
    }

    fn axis(&self, axis: usize) -> f32 {
        crate::browser::palbatch_pad_axis(axis)
    }
}
