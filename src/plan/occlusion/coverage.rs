//! One bit for each pixel of a surface: whether something opaque is known to cover it.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use glam::{UVec2, Vec2, Vec4};

/// A word holds 8×8 pixels, a byte for each row.
#[derive(Default)]
pub(super) struct Coverage {
    size: Vec2,
    across: usize,
    tiles: Vec<u64>,
    /// For each corner between tiles, how many above and left of it were open, in part or whole,
    /// at the last exchange.
    open_before: Vec<u32>,
}

impl Coverage {
    pub fn words(size: UVec2) -> usize {
        size.x.div_ceil(8) as usize * size.y.div_ceil(8) as usize
    }

    pub fn clear(&mut self, size: UVec2) {
        (self.size, self.across) =
            (size.map(|side| side.next_multiple_of(8)).as_vec2(), size.x.div_ceil(8) as usize);
        self.tiles.clear();
        self.tiles.resize(Self::words(size), 0);
        self.open_before.clear();
        self.open_before.resize((self.across + 1) * (size.y.div_ceil(8) as usize + 1), 0);
        // What lies past the edge needs no covering.
        for axis in [Vec2::X, Vec2::Y] {
            self.cover(size.as_vec2() * axis + self.size * axis, self.size);
        }
    }

    /// Makes both hold what either held, and returns the share of tiles that are still open. Where
    /// two cores write a word at once, the bits that are lost only hide less.
    pub fn exchange(&mut self, shared: &[AtomicU64]) -> f32 {
        let mut corners = self.open_before.chunks_mut(self.across + 1);
        let mut above = corners.next().unwrap_or_default();
        let rows = self.tiles.chunks_mut(self.across).zip(shared.chunks(self.across));
        for ((own, shared), below) in rows.zip(corners) {
            let mut open = 0;
            let sums = above[1..].iter().zip(&mut below[1..]);
            for ((own, shared), (above, below)) in own.iter_mut().zip(shared).zip(sums) {
                let theirs = shared.load(Relaxed);
                *own |= theirs;
                if *own != theirs {
                    shared.store(*own, Relaxed);
                }
                open += u32::from(*own != u64::MAX);
                *below = above + open;
            }
            above = below;
        }
        above[self.across] as f32 / self.tiles.len() as f32
    }

    /// A quick [`covers`](Self::covers) that knows only whole tiles, as of the last exchange.
    #[inline(always)]
    pub fn surely_covers(&self, center: Vec2, half_size: Vec2) -> bool {
        let [left, top, right, bottom] = self.pixels(center, half_size);
        let within = |y: usize| {
            let row = y * (self.across + 1);
            self.open_before[row + right.div_ceil(8)].wrapping_sub(self.open_before[row + left / 8])
        };
        within(bottom.div_ceil(8)) == within(top / 8)
    }

    /// Marks the pixels whose centres lie in a box.
    #[inline(always)]
    pub fn cover(&mut self, center: Vec2, half_size: Vec2) {
        walk(self.pixels(center, half_size), self.across, |tile, bits| self.tiles[tile] |= bits);
    }

    /// Whether every pixel whose centre lies in a box is marked.
    #[inline(always)]
    pub fn covers(&self, center: Vec2, half_size: Vec2) -> bool {
        let mut open = 0;
        walk(self.pixels(center, half_size), self.across, |tile, bits| {
            open |= bits & !self.tiles[tile]
        });
        open == 0
    }

    /// Left, top, right and bottom.
    #[inline(always)]
    fn pixels(&self, center: Vec2, half_size: Vec2) -> [usize; 4] {
        // Adding this leaves the nearest whole number in a float's low bits, four at a time.
        const ROUND: f32 = (1 << 23) as f32;
        let edges = Vec4::from((center - half_size, center + half_size));
        let within = edges.max(Vec4::ZERO).min(Vec4::from((self.size, self.size)));
        bytemuck::cast::<_, [u32; 4]>(within + ROUND).map(|bits| (bits - ROUND.to_bits()) as usize)
    }
}

/// Visits each tile that a box meets, with the box's bits there.
#[inline(always)]
fn walk([left, top, right, bottom]: [usize; 4], across: usize, mut visit: impl FnMut(usize, u64)) {
    const EACH_ROW: u64 = u64::MAX / 255;
    if left >= right || top >= bottom {
        return;
    }
    let (last_x, last_y) = (right - 1, bottom - 1);
    let first_columns = EACH_ROW * u64::from(u8::MAX << (left % 8));
    let last_columns = EACH_ROW * u64::from(u8::MAX >> (7 - last_x % 8));
    let mut rows = u64::MAX << (8 * (top % 8));
    for y in top / 8..last_y / 8 + 1 {
        if y == last_y / 8 {
            rows &= u64::MAX >> (8 * (7 - last_y % 8));
        }
        let mut bits = rows & first_columns;
        for x in left / 8..last_x / 8 {
            visit(y * across + x, std::mem::replace(&mut bits, rows));
        }
        visit(y * across + last_x / 8, bits & last_columns);
        rows = u64::MAX;
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        #[test]
        fn a_box_marks_just_its_pixels(center in [-5f32..35.0, -5f32..35.0], half_size in [0f32..12.0, 0f32..12.0]) {
            let (center, half_size) = (Vec2::from(center), Vec2::from(half_size));
            let mut coverage = Coverage::default();
            coverage.clear(UVec2::new(29, 21));
            coverage.cover(center, half_size);
            for pixel in (0..29 * 21).map(|i| UVec2::new(i % 29, i / 29).as_vec2() + 0.5) {
                let inside = (pixel - center).abs().cmplt(half_size).all();
                prop_assert_eq!(coverage.covers(pixel, Vec2::splat(0.1)), inside);
            }
        }
    }
}
