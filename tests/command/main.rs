//! The `palbatch` command, run as a user runs it.

mod art;
mod bench;
mod demo;
#[cfg(all(feature = "sound", feature = "gamepad"))]
mod programs;
mod support;
