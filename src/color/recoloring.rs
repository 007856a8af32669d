//! What a live palette is made from, and how it recolours a sheet.

use std::borrow::Cow;
use std::rc::Rc;
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::swap::replacement;
use super::{Color, Palette, Swap};

/// What [`Graphics::palette`](crate::Graphics::palette) takes.
///
/// | Given | It recolours a sheet |
/// | --- | --- |
/// | a [`Swap`] | by colour |
/// | a [`Palette`] that was made from some art's own | by colour, and that art entry for entry |
/// | any other palette, or a slice, array or vector of [`Color`] | entry for entry |
pub trait Recoloring {
    #[doc(hidden)]
    fn recipe(&self) -> Recipe<'_>;
}

/// New colours, and the old ones that they replace if those are known.
pub struct Recipe<'a> {
    pub(crate) colors: Cow<'a, [Color]>,
    pub(crate) originals: Option<Arc<Originals>>,
}

/// The colours of some art, or those that a swap replaces.
#[derive(Debug)]
pub(crate) struct Originals {
    pub colors: Vec<Color>,
    /// The first entry of each colour.
    entries: OnceLock<FxHashMap<Color, usize>>,
}

impl Originals {
    pub fn new(colors: Vec<Color>) -> Arc<Self> {
        Arc::new(Self { colors, entries: OnceLock::new() })
    }

    /// What `new`, which replaces these colours entry for entry, makes of each of a sheet's own.
    pub fn recolor<'a>(
        &'a self,
        new: &'a [Color],
        sheet: &'a [Color],
    ) -> impl Iterator<Item = Color> + 'a {
        let entries = self
            .entries
            .get_or_init(|| self.colors.iter().copied().zip(0..self.colors.len()).rev().collect());
        sheet.iter().enumerate().map(move |(entry, &own)| {
            // Files that share an indexed palette keep its twin entries apart.
            let same_entry = new.get(entry).filter(|_| self.colors.get(entry) == Some(&own));
            same_entry.copied().unwrap_or_else(|| {
                replacement(own, |color| new.get(*entries.get(&color)?).copied())
            })
        })
    }
}

impl PartialEq for Originals {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other) || self.colors == other.colors
    }
}

impl Recoloring for Swap {
    fn recipe(&self) -> Recipe<'_> {
        let winners: FxHashMap<Color, Color> = self.pairs().iter().copied().collect();
        let (old, new) =
            self.pairs().iter().map(|&(old, _)| (old, winners[&old])).unzip::<_, _, _, Vec<_>>();
        Recipe { colors: new.into(), originals: Some(Originals::new(old)) }
    }
}

impl Recoloring for Palette {
    fn recipe(&self) -> Recipe<'_> {
        Recipe { colors: Cow::Borrowed(self), originals: self.originals().cloned() }
    }
}

impl Recoloring for [Color] {
    fn recipe(&self) -> Recipe<'_> {
        Recipe { colors: self.into(), originals: None }
    }
}

impl<const N: usize> Recoloring for [Color; N] {
    fn recipe(&self) -> Recipe<'_> {
        self[..].recipe()
    }
}

impl Recoloring for Vec<Color> {
    fn recipe(&self) -> Recipe<'_> {
        self[..].recipe()
    }
}

macro_rules! recolor_through {
    ($($pointer:ty),*) => {$(
        impl<T: Recoloring + ?Sized> Recoloring for $pointer {
            fn recipe(&self) -> Recipe<'_> {
                (**self).recipe()
            }
        }
    )*};
}

recolor_through!(&T, &mut T, Box<T>, Rc<T>, Arc<T>);
