use std::ops::{Deref, DerefMut};

use super::Color;

/// A list of colours. Entry `i` paints the pixels of index `i`.
///
/// It reads and edits as a slice of [`Color`]. To draw with one, make it live with
/// [`Graphics::palette`](crate::Graphics::palette).
///
/// ```
/// use palbatch::{Color, Palette};
/// let art = Palette::from([Color::BLACK, Color::BLUE, Color::TRANSPARENT]);
/// let red = art.swap(Color::BLUE, Color::RED);
/// assert_eq!(red[1], Color::RED);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Palette(Vec<Color>);

impl Palette {
    /// The most entries that art can use and that a live palette can hold.
    pub const MAX_LEN: usize = 256;

    /// A copy in which every entry that is `from` is `to`.
    #[must_use]
    pub fn swap(&self, from: Color, to: Color) -> Self {
        self.map(|color| if color == from { to } else { color })
    }

    /// A copy in which entry `index` is `to`, even if another entry holds the same colour.
    #[must_use]
    pub fn swap_index(&self, index: usize, to: Color) -> Self {
        self.map_indexed(|i, color| if i == index { to } else { color })
    }

    /// A copy with every entry passed through `change`. Transparent entries stay as they are.
    #[must_use]
    pub fn map(&self, mut change: impl FnMut(Color) -> Color) -> Self {
        self.map_indexed(|_, color| change(color))
    }

    pub(super) fn map_indexed(&self, mut change: impl FnMut(usize, Color) -> Color) -> Self {
        let entries = self.iter().enumerate();
        entries.map(|(i, &color)| if color.a == 0 { color } else { change(i, color) }).collect()
    }
}

impl Deref for Palette {
    type Target = [Color];

    fn deref(&self) -> &[Color] {
        &self.0
    }
}

impl DerefMut for Palette {
    fn deref_mut(&mut self) -> &mut [Color] {
        &mut self.0
    }
}

impl From<Vec<Color>> for Palette {
    fn from(colors: Vec<Color>) -> Self {
        Self(colors)
    }
}

impl<const N: usize> From<[Color; N]> for Palette {
    fn from(colors: [Color; N]) -> Self {
        Self(colors.into())
    }
}

impl FromIterator<Color> for Palette {
    fn from_iter<I: IntoIterator<Item = Color>>(colors: I) -> Self {
        Self(colors.into_iter().collect())
    }
}
