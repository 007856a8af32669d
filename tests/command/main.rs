//! The `palbatch` command, run as a user runs it.

mod art;
#[path = "../formats/aseprite_file.rs"]
mod aseprite_file;
mod bench;
mod demo;
#[cfg(all(feature = "sound", feature = "gamepad"))]
mod limits;
mod programs;
mod support;
