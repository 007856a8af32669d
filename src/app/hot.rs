use std::ops::{Deref, DerefMut};

use super::watcher::Watcher;
use crate::color::Recipe;
use crate::formats::reads;
use crate::{Error, Frame, Recoloring, Result};

/// A value that is loaded again whenever a file that it came from is saved: art, palettes,
/// effects, maps, or a struct of them all. It dereferences to that value.
///
/// ```
/// # use palbatch::*;
/// # fn play(frame: &mut Frame) -> Result<()> {
/// let mut hero = Hot::load(frame, |gfx| gfx.sheet(&Art::load("assets/hero.aseprite")?))?;
/// // In each frame:
/// hero.reload(frame);
/// frame.draw(hero.sprite(0));
/// # Ok(()) }
/// ```
pub struct Hot<T> {
    value: T,
    load: Loader<T>,
    watcher: Watcher,
    failure: Option<Error>,
}

type Loader<T> = Box<dyn FnMut(&mut Frame) -> Result<T>>;

impl<T> Hot<T> {
    /// Runs `load`, and watches each file that it reads through this crate. A save counts from
    /// the moment that its file was read, even if `load` is still running.
    pub fn load(
        frame: &mut Frame,
        mut load: impl FnMut(&mut Frame) -> Result<T> + 'static,
    ) -> Result<Self> {
        let (value, read) = reads::record(|| load(frame));
        let mut watcher = Watcher::default();
        watcher.watch(read);
        Ok(Self { value: value?, load: Box::new(load), watcher, failure: None })
    }

    /// Loads the value again if a watched file has been saved, and returns whether it was replaced.
    /// Call it in every frame. Sprites that a batch already holds still show the old art. If
    /// loading fails, as on a half-written file, the old value stays.
    pub fn reload(&mut self, frame: &mut Frame) -> bool {
        if !self.watcher.saved() {
            return false;
        }
        let (value, read) = reads::record(|| (self.load)(frame));
        self.watcher.watch(read);
        self.failure = value.map(|value| self.value = value).err();
        self.failure.iter().for_each(|error| eprintln!("Not reloaded: {error}"));
        self.failure.is_none()
    }

    /// The error from the latest reload, or `None` if it succeeded or there has been none.
    pub fn failure(&self) -> Option<&Error> {
        self.failure.as_ref()
    }
}

impl<T> Deref for Hot<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T> DerefMut for Hot<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.value
    }
}

impl<T: Recoloring> Recoloring for Hot<T> {
    fn recipe(&self) -> Recipe<'_> {
        self.value.recipe()
    }
}
