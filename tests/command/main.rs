//! The `palbatch` command, run as a user runs it.

mod art;
#[path = "../formats/aseprite_file.rs"]
mod aseprite_file;
mod bench;
mod demo;
#[cfg(all(feature = "sound", feature = "gamepad"))]
mod limits;
#[path = "../engine/night.rs"]
#[expect(dead_code, reason = "the browser draws the scene")]
mod night;
mod programs;
mod support;
