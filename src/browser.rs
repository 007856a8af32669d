//! What `assets/web/palbatch.js` gives the wasm build.

#![allow(unsafe_code)]

use std::path::Path;

#[link(wasm_import_module = "env")]
unsafe extern "C" {
    /// Copies a file to `out` if `room` is enough, and returns its length, or -1.
    fn palbatch_file(name: *const u8, name_len: usize, out: *mut u8, room: usize) -> isize;
    fn palbatch_fail(text: *const u8, len: usize);
    fn palbatch_warn(text: *const u8, len: usize);
    #[cfg(feature = "sound")]
    fn palbatch_sound_new(bytes: *const u8, len: usize) -> u32;
    #[cfg(feature = "sound")]
    pub safe fn palbatch_sound_free(sound: u32);
    /// With `music` set, it loops in place of the last music. Sound 0 is silence.
    #[cfg(feature = "sound")]
    pub safe fn palbatch_sound_play(sound: u32, volume: f32, music: bool);
    #[cfg(feature = "sound")]
    pub safe fn palbatch_sound_volume(volume: f32);
    /// Whether a button of the standard layout is down on any gamepad.
    #[cfg(feature = "gamepad")]
    pub safe fn palbatch_pad_button(button: usize) -> bool;
    #[cfg(feature = "gamepad")]
    pub safe fn palbatch_pad_axis(axis: usize) -> f32;
}

/// A file of the assets folder, all of which the page fetched before it started the program.
pub fn file(path: &Path) -> Option<Vec<u8>> {
    let name = path.to_string_lossy();
    // SAFETY: the page reads just `name`, and writes no more than `out` holds.
    let copy = |out: &mut [u8]| unsafe {
        palbatch_file(name.as_ptr(), name.len(), out.as_mut_ptr(), out.len())
    };
    let mut bytes = vec![0; copy(&mut []).try_into().ok()?];
    copy(&mut bytes);
    Some(bytes)
}

/// Shows on the page why the program cannot go on.
pub fn fail(text: &str) {
    // SAFETY: the page reads just `text`.
    unsafe { palbatch_fail(text.as_ptr(), text.len()) }
}

/// Writes a warning to the browser's console.
pub fn warn(text: &str) {
    // SAFETY: the page reads just `text`.
    unsafe { palbatch_warn(text.as_ptr(), text.len()) }
}

#[cfg(feature = "sound")]
pub fn new_sound(bytes: &[u8]) -> u32 {
    // SAFETY: the page reads just `bytes`.
    unsafe { palbatch_sound_new(bytes.as_ptr(), bytes.len()) }
}
