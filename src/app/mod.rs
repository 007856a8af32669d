//! Runs a program: in a window, or with none.

#[cfg(not(target_arch = "wasm32"))]
mod headless;
mod input;
mod launch;
mod watcher;
mod window;

#[cfg(not(target_arch = "wasm32"))]
pub use headless::Headless;
pub use input::{Buttons, Key};
pub use watcher::Watcher;
pub use window::{App, Window, run};
