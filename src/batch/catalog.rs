//! What packing needs to know about the frames and palettes that sprites name.

use glam::{U16Vec2, UVec2, Vec2};

use super::slots::Slots;
use crate::{ArtFrame, Color, Error, Image, Region, Result};

/// A frame's number and a palette's share one word of a sprite's record.
pub(super) const FRAME_BITS: u32 = 17;
const PALETTE_BITS: u32 = 32 - FRAME_BITS;

type Frames = Slots<FrameInfo, FRAME_BITS>;
type Palettes = Slots<PaletteInfo, PALETTE_BITS>;

/// Names one frame of a [`Sheet`](crate::Sheet).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FrameId(u32);

impl FrameId {
    /// Has no size. Hidden sprites are packed as this.
    pub(crate) const EMPTY: Self = Self(0);
    /// One white pixel, for solid shapes. It is always there.
    pub const WHITE: Self = Self(1);

    #[inline]
    pub(crate) fn index(self) -> usize {
        Frames::index(self.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct PaletteKey(pub(super) u32);

impl PaletteKey {
    /// Its row in the palette table. Rows 0 and 1 stand for tint and mask.
    #[inline]
    pub fn row(self) -> usize {
        Palettes::index(self.0)
    }
}

/// Where a frame's top left texel is.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Place {
    pub page: u16,
    pub texel: U16Vec2,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct FrameInfo {
    /// Of the trimmed pixels.
    pub size: Vec2,
    /// The same, in whole numbers.
    pub texels: U16Vec2,
    /// Of the trimmed pixels, from the untrimmed top left.
    pub center: Vec2,
    pub untrimmed_size: Vec2,
    pub pivot: Vec2,
    pub colors: Place,
    /// None where the art has too many colours to swap.
    pub indices: Option<Place>,
    /// Every alpha is 0 or 255.
    pub hard: bool,
    pub core: Core,
    pub sheet: u32,
}

/// A box of a frame in which every texel is opaque, and so hides what is behind it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Core {
    /// From the centre of the trimmed pixels.
    pub center: Vec2,
    pub half_size: Vec2,
    /// The start and end of the palette entries that it may use.
    pub entries: [u16; 2],
}

impl Core {
    /// `entries` is empty for art that takes no palette.
    pub fn of(image: &Image, region: Region, entries: &[Color]) -> Self {
        let core = image.opaque_middle(region);
        let center = |Region { corner, size }| corner.as_vec2() + size.as_vec2() / 2.0;
        let opaque = |color: &Color| color.a == 255;
        let entries = [
            entries.iter().position(opaque),
            entries.iter().rposition(opaque).map(|last| last + 1),
        ];
        Self {
            center: center(core) - center(region),
            half_size: core.size.as_vec2() / 2.0,
            entries: entries.map(|entry| entry.unwrap_or(0) as u16),
        }
    }
}

impl FrameInfo {
    /// The frame's geometry, at the atlas's very first texel.
    pub fn of(frame: &ArtFrame) -> Self {
        let size = frame.region.size.as_vec2();
        Self {
            size,
            texels: frame.region.size.as_u16vec2(),
            center: frame.offset.as_vec2() + size / 2.0,
            untrimmed_size: frame.size.as_vec2(),
            pivot: frame.pivot,
            ..Self::default()
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct PaletteInfo {
    /// Whether every alpha is 0 or 255.
    pub hard: bool,
    /// The start and end of its first run of opaque entries.
    pub opaque: [u16; 2],
    /// None until it has colours.
    pub len: Option<u16>,
}

pub(crate) struct Catalog {
    frames: Frames,
    palettes: Palettes,
    max_palettes: usize,
    /// How often a palette has changed in what shows through it, which outdates packed lists.
    pub alpha_changes: u64,
}

impl Catalog {
    /// `white` is where the white pixel is, and the GPU has room for `max_palettes` rows.
    pub fn new(renderer: u32, white: Place, max_palettes: usize) -> Self {
        let pixel = ArtFrame::new(Region { corner: UVec2::ZERO, size: UVec2::ONE });
        let core = Core { half_size: Vec2::splat(0.5), ..Core::default() };
        let white = FrameInfo { colors: white, hard: true, core, ..FrameInfo::of(&pixel) };
        Self {
            frames: Frames::new([FrameInfo::default(), white], renderer),
            palettes: Palettes::new([PaletteInfo::default(); 2], renderer),
            max_palettes: max_palettes.min(Palettes::CAPACITY),
            alpha_changes: 0,
        }
    }

    #[inline]
    pub fn frame(&self, id: FrameId) -> Option<&FrameInfo> {
        self.frames.get(id.0)
    }

    pub fn check_room_for_frames(&self, more: usize) -> Result<()> {
        let total = (self.frames.len() + more) as u64;
        Error::check_limit("the number of loaded frames", total, Frames::CAPACITY as u64)
    }

    pub fn add_frame(&mut self, frame: FrameInfo) -> FrameId {
        FrameId(self.frames.insert(frame))
    }

    pub fn remove_frame(&mut self, id: FrameId) {
        self.frames.remove(id.0);
    }

    #[inline]
    pub fn palette(&self, key: PaletteKey) -> Option<&PaletteInfo> {
        self.palettes.get(key.0)
    }

    /// Returns whether the palette exists.
    pub fn describe_palette(&mut self, key: PaletteKey, colors: &[Color]) -> bool {
        let Some(palette) = self.palettes.get_mut(key.0) else { return false };
        let start = colors.iter().take_while(|color| color.a != 255).count();
        let end = start + colors[start..].iter().take_while(|color| color.a == 255).count();
        let (hard, opaque) = (Color::all_hard(colors), [start as u16, end as u16]);
        let changed = palette.len.is_some() && (palette.hard, palette.opaque) != (hard, opaque);
        self.alpha_changes += u64::from(changed);
        *palette = PaletteInfo { hard, opaque, len: Some(colors.len() as u16) };
        true
    }

    pub fn add_palette(&mut self) -> Result<PaletteKey> {
        let total = self.palettes.len() as u64 + 1;
        Error::check_limit("the number of live palettes", total, self.max_palettes as u64)?;
        Ok(PaletteKey(self.palettes.insert(PaletteInfo::default())))
    }

    pub fn remove_palette(&mut self, key: PaletteKey) {
        self.palettes.remove(key.0);
    }
}
