//! Keeps the tiles of large layers on the GPU.
//!
//! Such a layer is a batch that holds the chunks of cells in view. When a chunk scrolls out, its
//! sprites are hidden and used again for one that scrolls in, so only those are uploaded.

use glam::{IVec2, Vec2};
use rustc_hash::FxHashMap;

use super::TileMap;
use crate::art::ChunkCells;
use crate::{Color, Frame, FrameId, Layer, Sprite, SpriteBatch, SpriteId, Tile, Tiles};

/// How many frames a layer is kept without being drawn.
const FRAMES_TO_KEEP: u64 = 120;
/// A pool grows by this many sprites, which is how many an edit uploads.
const POOL_STEP: usize = 32;
const HIDDEN: Sprite = Sprite { visible: false, ..Sprite::new(FrameId::WHITE) };

/// There is one for each time that a layer is drawn in a frame, as on a split screen.
#[derive(Debug, Default)]
pub(super) struct ResidentLayers(Vec<ResidentLayer>);

impl ResidentLayers {
    /// Draws the given cells of the layer at `index`, and some around them.
    pub fn draw(
        &mut self,
        frame: &mut Frame,
        map: &TileMap,
        (index, tiles): (usize, &Tiles),
        cells: [IVec2; 2],
    ) {
        let now = frame.gfx.renderer.resources.collector.frame;
        self.0.retain(|resident| now.abs_diff(resident.drawn_in) <= FRAMES_TO_KEEP);
        let unused =
            self.0.iter().position(|resident| resident.index == index && resident.drawn_in != now);
        let place = unused.unwrap_or_else(|| {
            self.0.push(ResidentLayer { index, ..ResidentLayer::default() });
            self.0.len() - 1
        });
        let resident = &mut self.0[place];
        let source = Source { map, layer: &map.layers[index], tiles, time: frame.time() };
        resident.drawn_in = now;
        resident.animate(&source);
        resident
            .scroll_to(cells.map(|cell| cell.div_euclid(IVec2::splat(Tiles::CHUNK_SIDE))), &source);
        frame.draw(&mut resident.batch);
    }

    /// Call this when the tiles' sprites are no longer right.
    pub fn forget_tiles(&mut self) {
        self.0.iter_mut().for_each(ResidentLayer::clear);
    }
}

/// What a layer's sprites are made from.
struct Source<'a> {
    map: &'a TileMap,
    layer: &'a Layer,
    tiles: &'a Tiles,
    time: f64,
}

impl Source<'_> {
    fn sprite(&self, cell: IVec2, tile: Tile) -> Sprite {
        self.map.cell_sprite(self.layer, cell, tile, self.time).unwrap_or(HIDDEN)
    }

    /// Tiles that overlap must be painted in the map's order, so their sprites cannot be reused.
    fn overlaps(&self) -> bool {
        self.map.overhang > 0.0
    }
}

#[derive(Debug, Default)]
struct Chunk {
    /// What it held when its sprites were made.
    cells: Option<Box<ChunkCells>>,
    still: Vec<SpriteId>,
    animated: Vec<(SpriteId, IVec2, Tile)>,
}

#[derive(Debug, Default)]
struct ResidentLayer {
    index: usize,
    drawn_in: u64,
    batch: SpriteBatch,
    chunks: FxHashMap<IVec2, Chunk>,
    /// The first and last chunk, the map's count of edits, and the layer's offset and tint, as of
    /// the last draw.
    window: Option<[IVec2; 2]>,
    edits: u64,
    look: (Vec2, Color),
    /// Hidden sprites for still tiles, and for animated ones. Keeping the two apart means that a
    /// step of an animation uploads no still tile.
    pools: [Vec<SpriteId>; 2],
    /// The frame that each animated kind of tile among its chunks shows.
    steps: FxHashMap<u32, Step>,
}

#[derive(Debug)]
struct Step {
    frame: usize,
    is_new: bool,
}

impl ResidentLayer {
    fn animate(&mut self, source: &Source) {
        let mut any_new = false;
        for (&kind, step) in &mut self.steps {
            let frame = frame_of(kind, source).unwrap_or(0);
            *step = Step { frame, is_new: frame != step.frame };
            any_new |= step.is_new;
        }
        if any_new {
            for &(id, cell, tile) in self.chunks.values().flat_map(|chunk| &chunk.animated) {
                if self.steps[&tile.kind].is_new {
                    self.batch[id] = source.sprite(cell, tile);
                }
            }
        }
    }

    fn scroll_to(&mut self, window @ [first, last]: [IVec2; 2], source: &Source) {
        let look = (source.layer.offset, source.layer.tint);
        let was_edited = std::mem::replace(&mut self.edits, source.map.edits) != source.map.edits;
        let has_moved = self.window != Some(window);
        if !has_moved && !was_edited {
            return;
        }
        let is_outdated = |at: &IVec2, chunk: &mut Chunk| {
            let in_view = (at.cmpge(first) & at.cmple(last)).all();
            !in_view || (was_edited && chunk.cells.as_deref() != source.tiles.chunk(*at))
        };
        let mut has_changed = has_moved;
        for (_, chunk) in self.chunks.extract_if(is_outdated) {
            has_changed = true;
            let animated = chunk.animated.iter().map(|&(id, ..)| (id, 1));
            for (id, pool) in chunk.still.iter().map(|&id| (id, 0)).chain(animated).rev() {
                self.batch[id] = HIDDEN;
                self.pools[pool].push(id);
            }
        }
        let is_mostly_hidden =
            4 * (self.pools[0].len() + self.pools[1].len()) > 3 * self.batch.len();
        if look != self.look || (has_changed && (source.overlaps() || is_mostly_hidden)) {
            self.clear();
        }
        self.window = Some(window);
        self.look = look;

        let cells_of = |[first, last]: [IVec2; 2]| {
            [first * Tiles::CHUNK_SIDE, last * Tiles::CHUNK_SIDE + (Tiles::CHUNK_SIDE - 1)]
        };
        let was_empty = self.chunks.is_empty();
        for at in (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| IVec2::new(x, y)))
        {
            if !self.chunks.contains_key(&at) {
                let cells = source.tiles.chunk(at).map(|cells| Box::new(*cells));
                self.chunks.insert(at, Chunk { cells, ..Chunk::default() });
                if !source.overlaps() {
                    self.fill(cells_of([at, at]), source);
                }
            }
        }
        if source.overlaps() && was_empty {
            self.fill(cells_of(window), source);
        }
    }

    /// Makes sprites for some cells, whose chunks must exist.
    fn fill(&mut self, cells: [IVec2; 2], source: &Source) {
        source.tiles.for_each_in(cells, source.map.backwards, |cell, tile| {
            let frame = frame_of(tile.kind, source);
            let pool = &mut self.pools[usize::from(frame.is_some() && !source.overlaps())];
            if pool.is_empty() {
                pool.extend((0..POOL_STEP).map(|_| self.batch.add(HIDDEN)));
                pool.reverse();
            }
            let chunk = self.chunks.get_mut(&cell.div_euclid(IVec2::splat(Tiles::CHUNK_SIDE)));
            let Some((id, chunk)) = pool.pop().zip(chunk) else { return };
            self.batch[id] = source.sprite(cell, tile);
            match frame {
                Some(frame) => {
                    self.steps.insert(tile.kind, Step { frame, is_new: false });
                    chunk.animated.push((id, cell, tile));
                }
                None => chunk.still.push(id),
            }
        });
    }

    fn clear(&mut self) {
        self.batch.clear();
        self.chunks.clear();
        self.window = None;
        self.pools.iter_mut().for_each(Vec::clear);
        self.steps.clear();
    }
}

/// None for a kind that is not animated.
fn frame_of(kind: u32, source: &Source) -> Option<usize> {
    Some(source.map.kinds.get(kind as usize)?.animation.as_ref()?.frame_at(source.time))
}
