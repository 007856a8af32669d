//! Checks a benchmark's picture against an unoptimised drawing of the same frame.
//!
//! The frame to check is the last one timed. A first frame would prove little, as the engine
//! chooses its fast paths from the frames before.

use palbatch::{Blend, Color, DepthPath, Error, Frame, Graphics, Headless, Image, Layout};
use palbatch::{Result, UVec2};

/// Unoptimised vertices are large, so millions of sprites are drawn a part at a time.
const THINGS_A_FRAME: usize = 50_000;

/// In an expected picture, this colour marks pixels that a peer may paint as it likes.
pub const UNCHECKED: Color = Color::hex(0x010203);

/// A renderer with every optimisation off. It shares no buffer or atlas with the one being timed.
pub struct Unoptimised(Headless);

impl Unoptimised {
    pub fn new(size: UVec2) -> Result<Self> {
        let mut headless = Headless::new(size.x, size.y)?;
        let gfx = headless.graphics();
        gfx.set_depth_path(DepthPath::Never);
        gfx.set_layout(Layout::Merged);
        gfx.set_optimizations(palbatch::Optimizations::NONE);
        Ok(Self(headless))
    }

    pub fn graphics(&mut self) -> &mut Graphics {
        self.0.graphics()
    }

    /// Draws `things` over black, one by one and in the order given.
    pub fn paint<T>(
        &mut self,
        things: &[T],
        blend: Blend,
        mut draw: impl FnMut(&mut Frame, &T),
    ) -> Result<Image> {
        self.0.draw(|frame| frame.clear(Color::BLACK));
        for part in things.chunks(THINGS_A_FRAME) {
            let mut frame = self.0.frame();
            frame.with_material(blend, |frame| part.iter().for_each(|thing| draw(frame, thing)));
        }
        self.0.screenshot()
    }
}

/// How far a picture may be from the expected one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tolerance {
    /// Every pixel is the same.
    Exact,
    /// For the engine's turned sprites. Their corners are not snapped to pixels, and the CPU and
    /// the GPU round them differently.
    #[allow(dead_code, reason = "only the peers' benchmark, which shares this file, turns sprites")]
    Turned,
    /// For another renderer. It may place a sprite a pixel away, and it rounds as it blends.
    Peer,
}

impl Tolerance {
    /// By how many of the 255 levels a channel may differ in a pixel that counts as right.
    fn levels(self) -> u8 {
        match self {
            Self::Exact => 0,
            Self::Turned => 4,
            Self::Peer => 8,
        }
    }

    /// How many in ten thousand painted pixels may be wrong.
    fn wrong_in_ten_thousand(self) -> usize {
        match self {
            Self::Exact => 0,
            Self::Turned => 5,
            Self::Peer => 100,
        }
    }

    fn is_wrong(self, picture: &Image, expected: &Image, (x, y): (u32, u32)) -> bool {
        let (got, wanted) = (picture[(x, y)], expected[(x, y)]);
        if self.alike(got, wanted) {
            return false;
        }
        if self != Self::Peer {
            return true;
        }
        if wanted == UNCHECKED {
            return false;
        }
        // Each picture's colour must be nearby in the other, or a small sprite could go missing.
        let found_in = |image, color| around(image, x, y).any(|other| self.alike(color, other));
        !(found_in(expected, got) && found_in(picture, wanted))
    }

    fn alike(self, a: Color, b: Color) -> bool {
        let gaps = [a.r.abs_diff(b.r), a.g.abs_diff(b.g), a.b.abs_diff(b.b)];
        gaps.iter().all(|&gap| gap <= self.levels())
    }
}

/// A pixel and its neighbours.
fn around(image: &Image, x: u32, y: u32) -> impl Iterator<Item = Color> {
    let first = UVec2::new(x, y).saturating_sub(UVec2::ONE);
    let last = (UVec2::new(x, y) + 1).min(image.size() - 1);
    (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| image[(x, y)]))
}

/// Fails if too many pixels are wrong. The allowance is a share of the painted pixels, so that
/// an empty background cannot excuse missing sprites.
pub fn compare(picture: &Image, expected: &Image, tolerance: Tolerance) -> Result<()> {
    let size = expected.size();
    if picture.size() != size {
        return Err(Error::Invalid(format!("the picture is {}, not {size}", picture.size())));
    }
    let places = (0..size.y).flat_map(|y| (0..size.x).map(move |x| (x, y)));
    let wrong = places.filter(|&place| tolerance.is_wrong(picture, expected, place)).count();
    let is_painted = |pixel: &&Color| ![Color::BLACK, UNCHECKED].contains(pixel);
    let painted = expected.pixels().iter().filter(is_painted).count();
    let allowed = painted * tolerance.wrong_in_ten_thousand() / 10_000;
    if wrong > allowed {
        return Err(Error::Invalid(format!(
            "{wrong} pixels differ from an unoptimised drawing that paints {painted}; \
             at most {allowed} may"
        )));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    const ALL: [Tolerance; 3] = [Tolerance::Exact, Tolerance::Turned, Tolerance::Peer];

    /// A hundred dots of 2×2 pixels, far apart, of which the first `missing` are left out.
    fn dots(missing: u32, shift: u32) -> Image {
        Image::from_fn(400, 400, |x, y| {
            let on_dot = (9 + shift..11 + shift).contains(&(x % 40)) && y % 40 < 2;
            if on_dot && y / 40 * 10 + x / 40 >= missing { Color::RED } else { Color::BLACK }
        })
    }

    #[test]
    fn two_missing_sprites_in_a_hundred_fail_at_any_tolerance() {
        for tolerance in ALL {
            assert!(compare(&dots(0, 0), &dots(0, 0), tolerance).is_ok());
            assert!(compare(&dots(2, 0), &dots(0, 0), tolerance).is_err(), "{tolerance:?}");
        }
    }

    #[test]
    fn only_a_peer_may_be_a_pixel_off() {
        for tolerance in ALL {
            let passes = |shift| compare(&dots(0, shift), &dots(0, 0), tolerance).is_ok();
            assert_eq!(passes(1), tolerance == Tolerance::Peer);
            assert!(!passes(2));
        }
    }
}
