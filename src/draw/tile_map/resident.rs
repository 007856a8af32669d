//! Keeps the tiles of large layers on the GPU.
//!
//! Such a layer is a batch that holds the chunks of cells in view. When a chunk scrolls out, its
//! sprites are hidden and used again for one that scrolls in, so only those are uploaded.

use glam::{IVec2, Vec2};
use rustc_hash::FxHashMap;

use super::{Placement, TileMap};
use crate::art::{ChunkCells, ChunkPalettes};
use crate::record::View;
use crate::{Frame, FrameId, Sprite, SpriteBatch, SpriteId, Tile, Tiles};

/// How many frames a layer is kept without being drawn.
const FRAMES_TO_KEEP: u64 = 120;
/// Spare sprites are added this many at a time, which is how many an edit uploads.
const SPARES_AT_A_TIME: usize = 32;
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
        let placement = resident.place_node(Placement::of(&map.layers[index]), &frame.scope().view);
        let source = Source { map, placement, tiles, time: frame.time() };
        resident.drawn_in = now;
        resident.animate(&source);
        let was_edited = std::mem::replace(&mut resident.edits, map.edits) != map.edits;
        resident.scroll_to(
            cells.map(|cell| cell.div_euclid(IVec2::splat(Tiles::CHUNK_SIDE))),
            was_edited,
            &source,
        );
        resident.recolor(was_edited, &source);
        frame.draw(&mut resident.batch);
    }
}

/// What a layer's sprites are made from.
struct Source<'a> {
    map: &'a TileMap,
    placement: Placement,
    tiles: &'a Tiles,
    time: f64,
}

impl Source<'_> {
    fn sprite(&self, cell: IVec2, tile: Tile) -> Sprite {
        self.map
            .cell_sprite(self.tiles, cell, tile, self.time)
            .map_or(HIDDEN, |sprite| self.placement.apply(sprite))
    }
}

#[derive(Debug, Default)]
struct Chunk {
    /// What it held when its sprites were made.
    cells: Option<Box<ChunkCells>>,
    palettes: Option<Box<ChunkPalettes>>,
    still: Vec<(SpriteId, IVec2, Tile)>,
    animated: Vec<(SpriteId, IVec2, Tile)>,
}

#[derive(Debug, Default)]
struct ResidentLayer {
    index: usize,
    drawn_in: u64,
    batch: SpriteBatch,
    chunks: FxHashMap<IVec2, Chunk>,
    /// The first and last chunk, the map's counts of changes, and what its sprites were given, as
    /// of the last draw.
    window: Option<[IVec2; 2]>,
    edits: u64,
    recolorings: u64,
    placement: Placement,
    /// Set once a tile reaches out of its cell. Tiles must then be painted in the map's order, so
    /// their sprites cannot be used again.
    overlaps: bool,
    /// Hidden sprites, ready for use. Keeping the two apart means that a step of an animation
    /// uploads no still tile.
    spare_still: Vec<SpriteId>,
    spare_animated: Vec<SpriteId>,
    /// The frame that each animated kind of tile among its chunks shows.
    steps: FxHashMap<u32, Step>,
}

#[derive(Debug)]
struct Step {
    frame: usize,
    is_new: bool,
}

impl ResidentLayer {
    /// Gives the batch node as much of a layer's placement as it shows exactly, so that drifting or
    /// fading uploads nothing. Returns the rest, which the sprites must carry.
    fn place_node(&mut self, Placement { offset, tint }: Placement, view: &View) -> Placement {
        // A node moves by whole pixels. At a whole zoom, so would each tile's corners.
        self.batch.position = if view.has_whole_zoom() { offset } else { Vec2::ZERO };
        self.batch.opacity = f32::from(tint.a) / 255.0;
        Placement { offset: offset - self.batch.position, tint: tint.with_alpha(255) }
    }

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

    fn scroll_to(&mut self, window @ [first, last]: [IVec2; 2], was_edited: bool, source: &Source) {
        if std::mem::replace(&mut self.placement, source.placement) != source.placement {
            self.clear();
        }
        let has_moved = self.window != Some(window);
        if !has_moved && !was_edited {
            return;
        }
        let released = self.release_chunks(|at, chunk| {
            let in_view = (at.cmpge(first) & at.cmple(last)).all();
            !in_view || (was_edited && chunk.cells.as_deref() != source.tiles.chunk(at))
        });
        if !has_moved && !released {
            return;
        }
        let is_mostly_hidden =
            4 * (self.spare_still.len() + self.spare_animated.len()) > 3 * self.batch.len();
        if is_mostly_hidden {
            self.clear();
        }
        let chunks =
            (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| IVec2::new(x, y)));
        for at in chunks.clone() {
            if !self.overlaps && !self.chunks.contains_key(&at) {
                self.add_chunk(at, source);
                self.fill([at, at], source);
            }
        }
        if self.overlaps {
            self.clear();
            chunks.for_each(|at| self.add_chunk(at, source));
            self.fill(window, source);
        }
        self.window = Some(window);
    }

    /// Rewrites only the sprites whose colouring has changed, so that only those are uploaded.
    fn recolor(&mut self, was_edited: bool, source: &Source) {
        let recolorings = source.map.recolorings;
        let was_recolored = std::mem::replace(&mut self.recolorings, recolorings) != recolorings;
        if !was_edited && !was_recolored {
            return;
        }
        for (&at, chunk) in &mut self.chunks {
            let palettes = source.tiles.chunk_palettes(at);
            if chunk.palettes.as_deref() != palettes {
                chunk.palettes = palettes.map(|numbers| Box::new(*numbers));
            } else if !was_recolored {
                continue;
            }
            for &(id, cell, tile) in chunk.still.iter().chain(&chunk.animated) {
                let sprite = source.sprite(cell, tile);
                if self.batch[id].coloring != sprite.coloring {
                    self.batch[id] = sprite;
                }
            }
        }
    }

    /// Hides the sprites of the chunks that are outdated. Returns whether there were any.
    fn release_chunks(&mut self, is_outdated: impl Fn(IVec2, &Chunk) -> bool) -> bool {
        let before = self.chunks.len();
        for (_, chunk) in self.chunks.extract_if(|&at, chunk| is_outdated(at, chunk)) {
            let still = chunk.still.iter().map(|&(id, ..)| id);
            let animated = chunk.animated.iter().map(|&(id, ..)| id);
            still.clone().chain(animated.clone()).for_each(|id| self.batch[id] = HIDDEN);
            self.spare_still.extend(still.rev());
            self.spare_animated.extend(animated.rev());
        }
        self.chunks.len() < before
    }

    fn add_chunk(&mut self, at: IVec2, source: &Source) {
        let cells = source.tiles.chunk(at).map(|cells| Box::new(*cells));
        let palettes = source.tiles.chunk_palettes(at).map(|numbers| Box::new(*numbers));
        self.chunks.insert(at, Chunk { cells, palettes, ..Chunk::default() });
    }

    /// Makes sprites for the cells from one chunk to another. The chunks must have been added.
    fn fill(&mut self, [first, last]: [IVec2; 2], source: &Source) {
        let side = IVec2::splat(Tiles::CHUNK_SIDE);
        source.tiles.for_each_in(
            [first * side, last * side + (side - 1)],
            source.map.backwards,
            |cell, tile| {
                self.overlaps = self.overlaps || source.map.overhangs(tile);
                let frame = frame_of(tile.kind, source);
                let spare = if frame.is_some() && !self.overlaps {
                    &mut self.spare_animated
                } else {
                    &mut self.spare_still
                };
                if spare.is_empty() {
                    spare.extend((0..SPARES_AT_A_TIME).map(|_| self.batch.add(HIDDEN)));
                    spare.reverse();
                }
                let Some((id, chunk)) =
                    spare.pop().zip(self.chunks.get_mut(&cell.div_euclid(side)))
                else {
                    return;
                };
                self.batch[id] = source.sprite(cell, tile);
                match frame {
                    Some(frame) => {
                        self.steps.insert(tile.kind, Step { frame, is_new: false });
                        chunk.animated.push((id, cell, tile));
                    }
                    None => chunk.still.push((id, cell, tile)),
                }
            },
        );
    }

    fn clear(&mut self) {
        self.batch.clear();
        self.chunks.clear();
        self.window = None;
        self.spare_still.clear();
        self.spare_animated.clear();
        self.steps.clear();
    }
}

/// None for a kind that is not animated.
fn frame_of(kind: u32, source: &Source) -> Option<usize> {
    Some(source.map.kinds.get(kind as usize)?.animation.as_ref()?.frame_at(source.time))
}
