use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use super::{Color, Originals, Perceived, Swap};

/// A list of colours. Entry `i` paints the pixels of index `i`.
///
/// It reads and edits as a slice of [`Color`]. To draw with one, make it live with
/// [`Graphics::palette`](crate::Graphics::palette).
///
/// Some art's own palette, and any that is made from it, remembers which colour each entry replaces.
/// It then recolours other art by colour too. `&palette[..]` is a bare list, which goes entry for
/// entry on any art. Palettes are equal when their colours are.
///
/// ```
/// use palbatch::{Color, Palette};
/// let art = Palette::from([Color::BLACK, Color::BLUE, Color::TRANSPARENT]);
/// let red = art.swap(Color::BLUE, Color::RED);
/// assert_eq!(red[1], Color::RED);
/// ```
#[derive(Clone, Default)]
pub struct Palette {
    colors: Vec<Color>,
    originals: Option<Arc<Originals>>,
}

impl Palette {
    /// The most entries that art can use and that a live palette can hold.
    pub const MAX_LEN: usize = 256;

    /// A copy in which every entry of the colour `from` is changed to `to`.
    #[must_use = "this returns a new palette and leaves the original as it was"]
    pub fn swap(&self, from: Color, to: Color) -> Self {
        self.map(|color| if color == from { to } else { color })
    }

    /// A copy in which entry `index` is changed to `to`. Other entries of the same colour are kept.
    #[must_use = "this returns a new palette and leaves the original as it was"]
    pub fn swap_index(&self, index: usize, to: Color) -> Self {
        self.map_indexed(|i, color| if i == index { to } else { color })
    }

    /// A copy with each colour that `swap` lists replaced.
    #[must_use = "this returns a new palette and leaves the original as it was"]
    pub fn apply(&self, swap: &Swap) -> Self {
        self.map(|color| swap.get(color))
    }

    /// A copy with `colors` in place of its own, entry for entry. Transparent entries stay so, and
    /// entries past the end of `colors` keep their colour.
    #[must_use = "this returns a new palette and leaves the original as it was"]
    pub fn replace(&self, colors: &[Color]) -> Self {
        self.map_indexed(|i, own| colors.get(i).copied().unwrap_or(own))
    }

    /// A copy in which each entry is the colour of `foreign` that looks most like it. Alpha is kept.
    #[must_use = "this returns a new palette and leaves the original as it was"]
    pub fn fit_to(&self, foreign: &Self) -> Self {
        let entries = Vec::from_iter(foreign.visible_entries());
        let nearest = |own| nearest_of(entries.iter().copied(), own);
        self.map(|own| nearest(own).map_or(own, |i| foreign[i].with_alpha(own.a)))
    }

    /// The index of the entry that looks most like `color`, by [`Color::distance`]. Transparent
    /// entries are skipped, and it is `None` if there are no others.
    pub fn nearest(&self, color: Color) -> Option<usize> {
        nearest_of(self.visible_entries(), color)
    }

    /// A copy with every entry passed through `change`. Transparent entries stay as they are.
    #[must_use = "this returns a new palette and leaves the original as it was"]
    pub fn map(&self, mut change: impl FnMut(Color) -> Color) -> Self {
        self.map_indexed(|_, color| change(color))
    }

    /// The same colours, as some art's own.
    pub(crate) fn of_art(self) -> Self {
        Self { originals: Some(Originals::new(self.colors.clone())), ..self }
    }

    /// The same colours, as a bare list.
    pub(crate) fn bare(self) -> Self {
        self.colors.into()
    }

    pub(crate) fn originals(&self) -> Option<&Arc<Originals>> {
        self.originals.as_ref()
    }

    fn visible_entries(&self) -> impl Iterator<Item = (usize, Perceived)> {
        self.iter()
            .enumerate()
            .filter(|(_, entry)| entry.a != 0)
            .map(|(i, &entry)| (i, entry.into()))
    }

    pub(super) fn map_indexed(&self, mut change: impl FnMut(usize, Color) -> Color) -> Self {
        let entries = self.iter().enumerate();
        let colors = entries.map(|(i, &color)| if color.a == 0 { color } else { change(i, color) });
        Self { colors: colors.collect(), originals: self.originals.clone() }
    }
}

fn nearest_of(entries: impl Iterator<Item = (usize, Perceived)>, color: Color) -> Option<usize> {
    let wanted = Perceived::from(color);
    let distances = entries.map(|(i, entry)| (wanted.distance(entry), i));
    distances.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, i)| i)
}

impl PartialEq for Palette {
    fn eq(&self, other: &Self) -> bool {
        self.colors == other.colors
    }
}

impl Eq for Palette {}

impl Hash for Palette {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.colors.hash(state);
    }
}

impl fmt::Debug for Palette {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Palette").field(&self.colors).finish()
    }
}

impl Deref for Palette {
    type Target = [Color];

    fn deref(&self) -> &[Color] {
        &self.colors
    }
}

impl DerefMut for Palette {
    fn deref_mut(&mut self) -> &mut [Color] {
        &mut self.colors
    }
}

impl From<Vec<Color>> for Palette {
    fn from(colors: Vec<Color>) -> Self {
        Self { colors, originals: None }
    }
}

impl<const N: usize> From<[Color; N]> for Palette {
    fn from(colors: [Color; N]) -> Self {
        Vec::from(colors).into()
    }
}

impl FromIterator<Color> for Palette {
    fn from_iter<I: IntoIterator<Item = Color>>(colors: I) -> Self {
        Vec::from_iter(colors).into()
    }
}
