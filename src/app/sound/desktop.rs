use std::io::Cursor;

use kira::sound::static_sound::{StaticSoundData, StaticSoundHandle};
use kira::{AudioManager, AudioManagerSettings, Decibels, Tween};

use crate::formats::files;
use crate::{Error, Result};

pub(super) type Samples = StaticSoundData;

pub(super) fn decode(bytes: &[u8]) -> Result<Samples> {
    let samples = files::guarded(|| {
        let samples = StaticSoundData::from_cursor(Cursor::new(bytes.to_vec()));
        samples.map_err(|cause| Error::Invalid(format!("the sound is damaged: {cause}")))
    })?;
    if samples.frames.is_empty() { Err(Error::invalid("the sound is empty")) } else { Ok(samples) }
}

#[derive(Default)]
pub(super) struct Output {
    /// Opened on first use. The inner None is a machine with no device.
    device: Option<Option<AudioManager>>,
    music: Option<StaticSoundHandle>,
}

impl Output {
    pub fn play(&mut self, samples: &Samples, volume: f32) {
        self.start(samples.volume(decibels(volume)));
    }

    pub fn set_music(&mut self, samples: Option<&Samples>, volume: f32) {
        self.music.take().iter_mut().for_each(|music| music.stop(Tween::default()));
        self.music = samples
            .and_then(|samples| self.start(samples.volume(decibels(volume)).loop_region(..)));
    }

    pub fn set_volume(&mut self, volume: f32) {
        if let Some(device) = self.device() {
            device.main_track().set_volume(decibels(volume), Tween::default());
        }
    }

    /// A sound is dropped when too many are playing already.
    fn start(&mut self, samples: Samples) -> Option<StaticSoundHandle> {
        self.device()?.play(samples).ok()
    }

    fn device(&mut self) -> Option<&mut AudioManager> {
        self.device
            .get_or_insert_with(|| AudioManager::new(AudioManagerSettings::default()).ok())
            .as_mut()
    }
}

fn decibels(volume: f32) -> Decibels {
    Decibels((20.0 * volume.log10()).max(Decibels::SILENCE.0))
}
