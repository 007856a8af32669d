//! The items of one draw, in paint order.

use glam::Vec2;

use crate::{Quad, Sprite};

/// How many views one draw can have: a world, its HUD, and parallax layers.
pub(crate) const MAX_VIEWS: usize = 8;

const SAMPLE_LEN: usize = 96;

/// Names an item of a [`List`], and the view that it is drawn through.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Entry(pub u32);

impl Entry {
    const INDEX_BITS: u32 = 25;
    const CORNER_SHIFT: u32 = Self::INDEX_BITS;
    const VIEW_SHIFT: u32 = Self::CORNER_SHIFT + 2;
    const QUAD: u32 = 1 << 31;
    /// Names nothing. A sorted batch keeps some, so that an insertion moves few others.
    pub const HOLE: Self = Self(u32::MAX);

    #[inline(always)]
    pub fn new(index: usize, is_quad: bool, view: usize) -> Self {
        Self(
            index as u32 | (view as u32) << Self::VIEW_SHIFT | if is_quad { Self::QUAD } else { 0 },
        )
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0 as usize % (1 << Self::INDEX_BITS)
    }

    #[inline(always)]
    pub fn is_quad(self) -> bool {
        self.0 >= Self::QUAD
    }

    #[inline(always)]
    pub fn view(self) -> usize {
        (self.0 >> Self::VIEW_SHIFT) as usize % MAX_VIEWS
    }

    /// Among compact sprites, a quad has an entry for each of its corners.
    pub fn with_corner(self, corner: u32) -> Self {
        Self(self.0 | corner << Self::CORNER_SHIFT)
    }

    #[inline(always)]
    pub fn corner(self) -> usize {
        (self.0 >> Self::CORNER_SHIFT) as usize % 4
    }
}

#[derive(Clone, Copy)]
pub(super) enum Item<'a> {
    Sprite(&'a Sprite),
    Quad(&'a Quad),
    Hole,
}

impl Item<'_> {
    /// What a batch sorts by. A quad stands on its lowest corner.
    #[inline(always)]
    pub fn layer_and_y(self) -> (i16, f32) {
        match self {
            Self::Sprite(sprite) => (sprite.layer, sprite.position.y),
            Self::Quad(quad) => (quad.layer, quad.corners.into_iter().fold(Vec2::MIN, Vec2::max).y),
            Self::Hole => (0, 0.0),
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct List<'a> {
    pub sprites: &'a [Sprite],
    pub quads: &'a [Quad],
    /// None for all the sprites or all the quads as they come, through view 0. The other kind is
    /// then empty.
    pub entries: Option<&'a [Entry]>,
}

impl<'a> List<'a> {
    pub fn whole(sprites: &'a [Sprite], quads: &'a [Quad]) -> Self {
        Self { sprites, quads, entries: None }
    }

    /// Other entries of the same items.
    pub fn with(self, entries: &'a [Entry]) -> Self {
        Self { entries: Some(entries), ..self }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.entries.map_or(self.sprites.len() + self.quads.len(), <[Entry]>::len)
    }

    #[inline(always)]
    pub fn entry(&self, position: usize) -> Entry {
        match self.entries {
            Some(entries) => entries[position],
            None => Entry::new(position, !self.quads.is_empty(), 0),
        }
    }

    #[inline(always)]
    pub fn item(&self, entry: Entry) -> Item<'a> {
        if entry.is_quad() {
            // A hole's index is past the end of any list.
            self.quads.get(entry.index()).map_or(Item::Hole, Item::Quad)
        } else {
            Item::Sprite(&self.sprites[entry.index()])
        }
    }

    /// Whether its [`sample`](Self::sample) is all of it.
    pub fn is_short(&self) -> bool {
        self.len() <= SAMPLE_LEN
    }

    /// Some entries from all over the list.
    pub fn sample(&self) -> impl ExactSizeIterator<Item = Entry> {
        // Even steps could fall in with a pattern, such as a shadow before each walker.
        const GOLDEN_STEP: u32 = 0x9e37_79b9;
        let len = self.len();
        (0..len.min(SAMPLE_LEN)).map(move |i| {
            let scattered = (u64::from((i as u32).wrapping_mul(GOLDEN_STEP)) * len as u64) >> 32;
            self.entry(if self.is_short() { i } else { scattered as usize })
        })
    }
}
