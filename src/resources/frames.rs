//! What planning knows about each frame: where it is, and what its texels are like.

use std::sync::Arc;

use glam::{U16Vec2, UVec2, Vec2};

use super::{EntrySet, NumberingId};
use crate::color::Originals;
use crate::{ArtFrame, Color, Image, Rect, Region};

/// Where a frame's top left texel is.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Place {
    pub page: u16,
    pub texel: U16Vec2,
}

/// A frame has three nested boxes: the *whole* frame that the artist drew, the *stored* part that
/// its file kept, and the *visible* part of that, which is all that needs painting.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct FrameInfo {
    /// Of the stored part.
    pub size: Vec2,
    /// Of the stored part, from the whole frame's top left.
    pub center: Vec2,
    pub whole_size: Vec2,
    /// The art's own pivot, from the whole frame's top left.
    pub pivot: Vec2,
    pub colors: Place,
    /// None where the art takes no palette.
    pub indices: Option<Place>,
    pub numbering: NumberingId,
    /// Whether its texels keep a translucent alpha of their own under any palette.
    pub has_soft_indices: bool,
    pub sheet: u32,
    /// In texels from the stored part's top left.
    pub visible: Rect,
    /// How many stored texels lie outside the visible part.
    pub margin_texels: f32,
    /// Whether any texel's alpha is neither 0 nor 255.
    pub has_translucent: bool,
    pub opaque_texels: f32,
    pub opaque_box: OpaqueBox,
    /// The palette entries that its visible texels use.
    pub entries: EntrySet,
}

/// A box of a frame in which every texel is opaque, and so hides what is behind it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct OpaqueBox {
    /// From the centre of the stored part.
    pub center: Vec2,
    pub half_size: Vec2,
    /// The palette entries that its texels may use.
    pub entries: EntrySet,
}

impl FrameInfo {
    /// A frame whose texels may be anything, as a target's are.
    pub fn unknown(frame: &ArtFrame) -> Self {
        let size = frame.region.size.as_vec2();
        Self {
            size,
            center: frame.offset.as_vec2() + size / 2.0,
            whole_size: frame.size.as_vec2(),
            pivot: frame.pivot,
            visible: Rect { min: Vec2::ZERO, max: size },
            has_translucent: true,
            ..Self::default()
        }
    }

    /// Looks at a frame's texels. `palette` is None if the image will take no palette.
    pub fn measure(frame: &ArtFrame, image: &Image, palette: Option<&ImagePalette>) -> Self {
        let region = frame.region;
        let (mut min, mut max) = (region.size, UVec2::ZERO);
        let (mut opaque_texels, mut visible_texels) = (0, 0);
        for (row, y) in image.rows(region).zip(0..) {
            let shows = |texel: &Color| texel.a != 0;
            let Some(first) = row.iter().position(shows) else { continue };
            let end = row.iter().rposition(shows).unwrap_or(first) + 1;
            min = min.min(UVec2::new(first as u32, y));
            max = max.max(UVec2::new(end as u32, y + 1));
            // Sums of their own let the compiler count many texels at a time.
            let alphas = row[first..end].iter().map(|texel| texel.bits() >> 24);
            opaque_texels += alphas.clone().map(|alpha| u32::from(alpha == 255)).sum::<u32>();
            visible_texels += alphas.map(|alpha| u32::from(alpha != 0)).sum::<u32>();
        }
        let visible = Region { corner: min.min(max), size: max.saturating_sub(min) };
        let in_image = Region { corner: region.corner + visible.corner, ..visible };
        let entries = palette.map_or(EntrySet::default(), |own| own.entries_in(image, in_image));

        let opaque =
            if opaque_texels > 0 { image.opaque_middle(in_image) } else { Region::default() };
        let opaque_box = OpaqueBox {
            center: Rect::from(opaque).center() - Rect::from(region).center(),
            half_size: opaque.size.as_vec2() / 2.0,
            entries: palette.map_or(entries, |own| entries.intersection(own.opaque)),
        };
        Self {
            visible: visible.into(),
            margin_texels: (region.size.element_product() - visible.size.element_product()) as f32,
            has_translucent: visible_texels > opaque_texels,
            has_soft_indices: visible_texels > opaque_texels
                && palette.is_some_and(|own| own.alpha_apart),
            opaque_texels: opaque_texels as f32,
            opaque_box,
            entries,
            ..Self::unknown(frame)
        }
    }
}

/// An image's own indices, and what its palette's entries are like.
pub(crate) struct ImagePalette<'a> {
    pub indices: &'a [u8],
    pub colors: &'a Arc<Originals>,
    /// Whether the entries are opaque, and each pixel keeps its own alpha.
    pub alpha_apart: bool,
    opaque: EntrySet,
    visible: EntrySet,
}

impl<'a> ImagePalette<'a> {
    /// None if the image has too many colours to swap.
    pub fn of(image: &'a Image) -> Option<Self> {
        let colors = image.palette().ok()?;
        Some(Self {
            indices: image.indices().ok()?,
            colors: colors.originals()?,
            alpha_apart: image.exact_palette().is_none(),
            opaque: EntrySet::of(colors, |color| color.a == 255),
            visible: EntrySet::of(colors, |color| color.a != 0),
        })
    }

    fn entries_in(&self, image: &Image, Region { corner, size }: Region) -> EntrySet {
        let mut used = [false; 256];
        for y in corner.y..corner.y + size.y {
            let start = y as usize * image.size().x as usize + corner.x as usize;
            for &index in &self.indices[start..start + size.x as usize] {
                used[usize::from(index)] = true;
            }
        }
        EntrySet::of(&used[..self.colors.colors.len()], |&used| used).intersection(self.visible)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stray_texel_of_alpha_one_counts_as_visible() {
        let paint = |x, y| match (x, y) {
            (10..12, 3..6) => Color::RED,
            (14, 1) => Color::BLUE.with_alpha(1),
            _ => Color::TRANSPARENT,
        };
        let image = Image::from_fn(16, 8, paint);
        let info = FrameInfo::measure(&ArtFrame::new(Region::new(8, 0, 8, 8)), &image, None);
        assert_eq!(info.visible, Rect::new(2.0, 1.0, 5.0, 5.0));
        assert!(info.margin_texels == 39.0 && info.has_translucent && info.opaque_texels == 6.0);
    }
}
