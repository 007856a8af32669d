//! Turns ordinary art into three white masks.

use glam::Vec3;
use rustc_hash::FxHashMap;

use super::Image;
use crate::Color;

/// Colours darker than this are outlines: they say little about what a part is made of.
const OUTLINE_BRIGHTNESS: f32 = 56.0;

impl Image {
    /// A mask for [`Sprite::mask`](crate::Sprite::mask). Each pixel goes to the channel whose
    /// colour it is most nearly a shade of, as bright as it is beside that colour. Drawn with
    /// `colors`, the mask looks like the image; drawn with others, it keeps the shading.
    ///
    /// Give each part's lightest colour, since a mask can only darken.
    #[must_use = "this returns a new image and leaves the original as it was"]
    pub fn to_mask(&self, colors: [Color; 3]) -> Self {
        let parts = colors.map(channels);
        self.map(|pixel| {
            let mut mask = [0, 0, 0, pixel.a];
            if pixel.a != 0 {
                let part = best_part(channels(pixel), &parts);
                mask[part] = Color::byte(shade(channels(pixel), parts[part]));
            }
            mask.into()
        })
    }

    /// The three colours that [`to_mask`](Self::to_mask) does best with: the lightest of each of
    /// the image's three main hues, the commonest hue first.
    pub fn mask_colors(&self) -> [Color; 3] {
        let mut colors = self.color_counts();
        if colors.iter().any(|(color, _)| color.max_element() >= OUTLINE_BRIGHTNESS) {
            colors.retain(|(color, _)| color.max_element() >= OUTLINE_BRIGHTNESS);
        }
        let mut parts = [colors.first().map_or(Vec3::ZERO, |commonest| commonest.0); 3];
        // k-means on hue, seeded with whichever colour is served worst so far.
        for next in 1..3 {
            let need = |&(color, count): &(Vec3, f32)| {
                count.sqrt() * hue_gap(color, parts[best_part(color, &parts)])
            };
            let worst = colors.iter().max_by(|a, b| need(a).total_cmp(&need(b)));
            parts[next] = worst.map_or(Vec3::ZERO, |worst| worst.0);
        }
        let mut groups = [Group::default(); 3];
        for _ in 0..8 {
            groups = [Group::default(); 3];
            for &(color, count) in &colors {
                groups[best_part(color, &parts)].add(color, count);
            }
            parts = groups.map(|group| group.sum);
        }
        groups.sort_by(|a, b| b.count.total_cmp(&a.count));
        groups.map(|group| {
            let [r, g, b] = group.lightest.to_array().map(|channel| channel as u8);
            Color::rgb(r, g, b)
        })
    }

    /// The visible colours with their numbers of pixels, commonest first.
    fn color_counts(&self) -> Vec<(Vec3, f32)> {
        let mut counts = FxHashMap::<Color, usize>::default();
        for run in self.pixels().chunk_by(|a, b| a == b).filter(|run| run[0].a != 0) {
            *counts.entry(run[0].with_alpha(255)).or_default() += run.len();
        }
        let mut counts: Vec<_> = counts.into_iter().collect();
        counts.sort_unstable_by_key(|&(color, count)| (std::cmp::Reverse(count), color.bits()));
        counts.into_iter().map(|(color, count)| (channels(color), count as f32)).collect()
    }
}

#[derive(Clone, Copy, Default)]
struct Group {
    sum: Vec3,
    count: f32,
    lightest: Vec3,
}

impl Group {
    fn add(&mut self, color: Vec3, count: f32) {
        self.sum += color * count;
        self.count += count;
        if color.length_squared() > self.lightest.length_squared() {
            self.lightest = color;
        }
    }
}

fn channels(color: Color) -> Vec3 {
    Vec3::new(color.r.into(), color.g.into(), color.b.into())
}

/// 0 where one colour is a plain shade of the other, and up to 1.
fn hue_gap(a: Vec3, b: Vec3) -> f32 {
    1.0 - a.normalize_or_zero().dot(b.normalize_or_zero())
}

fn best_part(color: Vec3, parts: &[Vec3; 3]) -> usize {
    // Between parts of one hue, such as two greys, the nearer brightness wins.
    let misfit = |i: usize| hue_gap(color, parts[i]) + 1e-7 * color.distance(parts[i]).min(442.0);
    (0..3).min_by(|&a, &b| misfit(a).total_cmp(&misfit(b))).unwrap_or(0)
}

/// The multiple of `part` that comes closest to `color`.
fn shade(color: Vec3, part: Vec3) -> f32 {
    color.dot(part) / part.length_squared().max(1.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn three_shaded_parts_are_found_and_kept() {
        let parts = [Color::rgb(240, 200, 160), Color::rgb(40, 80, 240), Color::rgb(200, 20, 20)];
        let shaded = |x: u32, y: u32| {
            let part = parts[[0, 0, 0, 1, 1, 2][x as usize]];
            Color::BLACK.lerp(part, [1.0, 0.5, 0.0][y as usize])
        };
        let art = Image::from_fn(6, 3, shaded);
        assert_eq!(art.mask_colors(), parts);
        let mask = art.to_mask(parts);
        assert_eq!(mask[(0, 0)], Color::RED);
        assert_eq!(mask[(3, 1)], Color::rgb(0, 128, 0));
        assert_eq!(mask[(5, 0)], Color::BLUE);
        assert_eq!(mask[(5, 2)], Color::BLACK);
    }
}
