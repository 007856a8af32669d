//! Runs a program: in a window, in a browser, or with neither.

mod game;
#[cfg(feature = "gamepad")]
mod gamepad;
#[cfg(not(target_arch = "wasm32"))]
mod headless;
mod hot;
mod input;
mod launch;
mod running;
mod screen;
#[cfg(feature = "sound")]
mod sound;
mod watcher;
mod window;

pub use game::{App, Game};
#[cfg(feature = "gamepad")]
pub use gamepad::PadButton;
#[cfg(not(target_arch = "wasm32"))]
pub use headless::Headless;
pub use hot::Hot;
pub use input::{Buttons, Input, Key, MouseButton};
#[cfg(feature = "sound")]
pub use sound::{Audio, Sound};
pub use window::{Window, run};
