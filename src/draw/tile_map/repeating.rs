//! Draws image layers, which may repeat across the whole view.

use glam::{BVec2, UVec2, Vec2};
use rustc_hash::FxHashMap;

use super::{Placement, TileMap};
use crate::{Frame, Layer, Rect, Sheet, Sprite, Tile};

/// When a picture would be drawn more often than this, many copies are joined into one block.
const MOST_SINGLE_COPIES: f32 = 1024.0;
/// A block is at least this many texels long, on each axis that repeats.
const BLOCK_SIDE: u32 = 256;
/// More copies than this are each a few pixels of noise, so they are enlarged to bound the work.
const MOST_COPIES: f32 = 65_536.0;

/// For each frame of some art, and the axes that it repeats along: many copies of it as one frame.
#[derive(Debug, Default)]
pub(super) struct Blocks(FxHashMap<(usize, usize, [bool; 2]), Option<Sheet>>);

impl Blocks {
    pub fn draw(
        &mut self,
        frame: &mut Frame,
        map: &TileMap,
        layer: &Layer,
        (kind, repeat): (u32, [bool; 2]),
        visible: Rect,
    ) {
        let Some((mut sprite, kind)) = map.sprite(Tile::new(kind), frame.time()) else { return };
        let (repeats, mut size) = (BVec2::from(repeat), kind.size);
        let if_repeating = |value: Vec2| Vec2::select(repeats, value, Vec2::ONE);

        let texels = map.art[kind.art].frames()[kind.frame].size.max(UVec2::ONE);
        let copies =
            UVec2::select(repeats, texels.map(|side| BLOCK_SIDE.div_ceil(side)), UVec2::ONE);
        if copies != UVec2::ONE
            && if_repeating(visible.size() / size).element_product() > MOST_SINGLE_COPIES
        {
            let make = || frame.sheet(&map.art[kind.art].tiled(kind.frame, copies)?).ok();
            if let Some(block) = self.0.entry((kind.art, kind.frame, repeat)).or_insert_with(make) {
                sprite = Sprite { frame: block.frame(0), ..sprite };
                size *= copies.as_vec2();
            }
        }
        let excess = if_repeating(visible.size() / size).element_product() / MOST_COPIES;
        let growth = if_repeating(
            Vec2::splat(if repeats.all() { excess.sqrt() } else { excess }).ceil().max(Vec2::ONE),
        );
        if size.min_element() <= 0.0 || !growth.is_finite() {
            return;
        }
        sprite.scale *= growth;
        size *= growth;

        let [first, last] = [visible.min, visible.max]
            .map(|corner| Vec2::select(repeats, (corner / size).floor(), Vec2::ZERO).as_ivec2());
        for y in first.y..=last.y {
            for x in first.x..=last.x {
                frame.draw(
                    Placement::of(layer)
                        .apply(sprite.position((Vec2::new(x as f32, y as f32) + 0.5) * size)),
                );
            }
        }
    }
}
