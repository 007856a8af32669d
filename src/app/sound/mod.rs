#[cfg_attr(target_arch = "wasm32", path = "web.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "desktop.rs")]
mod backend;

use std::path::Path;

use crate::formats::files;
use crate::{Error, Result};

/// A sound effect or a piece of music. Clones share it.
///
/// ```
/// # use palbatch::*;
/// # fn play(app: &mut App) -> Result<()> {
/// let hit = Sound::load("assets/hit.ogg")?;
/// app.audio.play(&hit, 0.8);
/// # Ok(()) }
/// ```
#[derive(Clone, Debug)]
pub struct Sound(backend::Samples);

impl Sound {
    /// Reads a WAV or Ogg Vorbis file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        files::read(path.as_ref(), Self::decode)
    }

    /// Like [`load`](Self::load), from a file's bytes.
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        if !bytes.starts_with(b"RIFF") && !bytes.starts_with(b"OggS") {
            return Err(Error::invalid("this is neither a WAV nor an Ogg Vorbis file"));
        }
        backend::decode(bytes).map(Self)
    }
}

/// Plays sounds. With no device, it plays them silently. A browser stays silent until the first
/// key or click. Volumes go from 0 to 1.
///
/// ```
/// # use palbatch::*;
/// # fn update(app: &mut App, hit: &Sound, theme: &Sound) {
/// app.audio.play(hit, 1.0);
/// app.audio.set_music(Some(theme), 0.5);
/// # }
/// ```
pub struct Audio {
    output: backend::Output,
    volume: f32,
    music: Option<(Sound, f32)>,
}

impl Default for Audio {
    fn default() -> Self {
        Self { output: Default::default(), volume: 1.0, music: None }
    }
}

impl Audio {
    /// Plays a sound once, over whatever else is playing.
    pub fn play(&mut self, sound: &Sound, volume: f32) {
        self.output.play(&sound.0, in_range(volume));
    }

    /// Stops the current music, and plays `music` in a loop. `None` only stops it.
    pub fn set_music(&mut self, music: Option<&Sound>, volume: f32) {
        let volume = in_range(volume);
        self.music = music.map(|music| (music.clone(), volume));
        self.output.set_music(music.map(|music| &music.0), volume);
    }

    /// The music and its volume, as last given to [`set_music`](Self::set_music).
    pub fn music(&self) -> Option<(&Sound, f32)> {
        self.music.as_ref().map(|(music, volume)| (music, *volume))
    }

    /// Sets the master volume, from 0 to 1, which scales both effects and music.
    pub fn set_volume(&mut self, volume: f32) {
        self.volume = in_range(volume);
        self.output.set_volume(self.volume);
    }

    /// The master volume, from 0 to 1. It starts at 1.
    pub fn volume(&self) -> f32 {
        self.volume
    }
}

fn in_range(volume: f32) -> f32 {
    if volume > 0.0 { volume.min(1.0) } else { 0.0 }
}
