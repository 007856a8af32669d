use std::sync::Arc;

use crate::{Result, browser};

#[derive(Debug)]
pub(super) struct Handle(u32);

impl Drop for Handle {
    fn drop(&mut self) {
        browser::palbatch_sound_free(self.0);
    }
}

pub(super) type Samples = Arc<Handle>;

/// The browser decodes it in the background, and says on its console if it cannot.
pub(super) fn decode(bytes: &[u8]) -> Result<Samples> {
    Ok(Arc::new(Handle(browser::new_sound(bytes))))
}

#[derive(Default)]
pub(super) struct Output;

impl Output {
    pub fn play(&mut self, samples: &Samples, volume: f32) {
        browser::palbatch_sound_play(samples.0, volume, false);
    }

    pub fn set_music(&mut self, samples: Option<&Samples>, volume: f32) {
        browser::palbatch_sound_play(samples.map_or(0, |samples| samples.0), volume, true);
    }

    pub fn set_volume(&mut self, volume: f32) {
        browser::palbatch_sound_volume(volume);
    }
}
