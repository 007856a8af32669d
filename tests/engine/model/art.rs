//! Paints the art that a program asks for.

use fastrand::Rng;
use palbatch::*;

use super::program::{ArtSpec, FRAMES_A_SHEET, PALETTE_LEN};
use crate::support::numbered;

const CLEAR: u8 = 0;
/// The entries from this one on are translucent in soft art.
const FIRST_SOFT: u8 = 4;
const SOFT_ALPHAS: [u8; 2] = [70, 200];

impl ArtSpec {
    /// A row of frames with no padding. Frame 0 is opaque within transparent margins, 1 is opaque
    /// all over, 2 has any texels within margins, and 3 has any texels all over.
    pub fn paint(self) -> Art {
        let random = &mut Rng::with_seed(self.seed.into());
        let size = self.frame_size;
        let width = size.x * FRAMES_A_SHEET as u32;
        let mut indices = vec![CLEAR; (width * size.y) as usize];
        let mut frames = Vec::new();
        for frame in 0..FRAMES_A_SHEET as u32 {
            let widest_margin = if frame.is_multiple_of(2) { 2 } else { 0 };
            let start = up_to(widest_margin, random);
            let end = size.saturating_sub(up_to(widest_margin, random));
            let entries = if frame < 2 { CLEAR + 1..FIRST_SOFT } else { CLEAR..PALETTE_LEN as u8 };
            for y in start.y..end.y {
                for x in start.x..end.x {
                    indices[(y * width + frame * size.x + x) as usize] = random.u8(entries.clone());
                }
            }
            let region = Region { corner: uvec2(frame * size.x, 0), size };
            let most_trimmed = if self.trimmed { 2 } else { 0 };
            let offset = up_to(most_trimmed, random);
            let untrimmed = offset + size + up_to(most_trimmed, random);
            frames.push(ArtFrame::trimmed(region, offset, untrimmed));
        }
        Art::new(Image::from_indices(width, size.y, indices, self.palette()).unwrap(), frames)
            .unwrap()
    }

    fn palette(self) -> Palette {
        let entry = |index: u8| {
            let color = numbered(u32::from(self.seed) * PALETTE_LEN as u32 + u32::from(index));
            match index {
                CLEAR => color.with_alpha(0),
                FIRST_SOFT.. if self.soft => {
                    color.with_alpha(SOFT_ALPHAS[usize::from(index - FIRST_SOFT)])
                }
                _ => color,
            }
        };
        (0..PALETTE_LEN as u8).map(entry).collect()
    }
}

fn up_to(most: u32, random: &mut Rng) -> UVec2 {
    uvec2(random.u32(..=most), random.u32(..=most))
}
