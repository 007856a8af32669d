use glam::{DVec2, IVec2};
use rustc_hash::FxHashMap;

/// What a cell of a map holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tile {
    /// Which tile this is, as an index into [`Map::kinds`](super::Map::kinds).
    pub kind: u32,
    /// Mirrored left and right.
    pub flip_x: bool,
    /// Mirrored top and bottom.
    pub flip_y: bool,
    /// Swaps x and y, before `flip_x` and `flip_y` apply. Together with one of them, it makes a
    /// quarter turn.
    pub transposed: bool,
}

impl Tile {
    /// A tile of this kind, upright.
    #[must_use]
    pub fn new(kind: u32) -> Self {
        Self { kind, ..Self::default() }
    }

    /// From Tiled's form: flips in the top bits, and 0 for none.
    #[inline]
    pub(crate) fn from_bits(bits: u32) -> Option<Self> {
        let [flip_x, flip_y, transposed] = [31, 30, 29].map(|bit| bits >> bit & 1 == 1);
        Some(Self { kind: (bits & KIND_BITS).checked_sub(1)?, flip_x, flip_y, transposed })
    }

    fn bits(self) -> u32 {
        let flips = u32::from(self.flip_x) << 31
            | u32::from(self.flip_y) << 30
            | u32::from(self.transposed) << 29;
        flips | self.kind.saturating_add(1).min(KIND_BITS)
    }
}

const KIND_BITS: u32 = (1 << 28) - 1;
const CHUNK_BITS: i32 = 4;

/// A square of cells, in Tiled's form.
pub(crate) type ChunkCells = [u32; 1 << (2 * CHUNK_BITS)];
/// The palette numbers of a square of cells.
pub(crate) type ChunkPalettes = [Option<u16>; 1 << (2 * CHUNK_BITS)];

/// An unbounded grid of tiles. Only the parts that hold something take memory.
///
/// ```
/// # use palbatch::*;
/// let mut ground = Tiles::default();
/// ground.set(IVec2::new(-3, 900), Some(Tile::new(2)));
/// assert_eq!(ground.get(IVec2::ZERO), None);
/// ```
#[derive(Clone, Debug, Default)]
pub struct Tiles {
    chunks: FxHashMap<IVec2, Box<ChunkCells>>,
    /// Apart from the tiles, since most maps have none.
    palettes: FxHashMap<IVec2, Box<ChunkPalettes>>,
    reach: Option<[IVec2; 2]>,
}

impl Tiles {
    /// Cells are stored in squares of this side.
    pub(crate) const CHUNK_SIDE: i32 = 1 << CHUNK_BITS;

    /// The tile in a cell, given by column and row, or `None` if the cell is empty.
    #[inline]
    pub fn get(&self, cell: IVec2) -> Option<Tile> {
        Tile::from_bits(self.chunks.get(&(cell >> CHUNK_BITS))?[within_chunk(cell)])
    }

    /// Fills or empties a cell.
    pub fn set(&mut self, cell: IVec2, tile: Option<Tile>) {
        if tile.is_some() || self.get(cell).is_some() {
            let chunk = self.chunks.entry(cell >> CHUNK_BITS).or_insert_with(|| Box::new([0; _]));
            chunk[within_chunk(cell)] = tile.map_or(0, Tile::bits);
            self.reach =
                Some(self.reach.map_or([cell; 2], |[min, max]| [min.min(cell), max.max(cell)]));
        }
    }

    /// The number of a cell's own palette, or `None` if it is coloured like the rest of the map.
    #[inline]
    pub fn palette(&self, cell: IVec2) -> Option<u16> {
        self.palettes.get(&(cell >> CHUNK_BITS))?[within_chunk(cell)]
    }

    /// Gives a cell a palette of its own, by a number that
    /// [`TileMap::set_palette`](crate::TileMap::set_palette) gives colours to. The number stays
    /// with the cell when its tile is changed.
    pub fn set_palette(&mut self, cell: IVec2, number: Option<u16>) {
        if number != self.palette(cell) {
            let chunk = self.palettes.entry(cell >> CHUNK_BITS);
            chunk.or_insert_with(|| Box::new([None; _]))[within_chunk(cell)] = number;
        }
    }

    /// The top left and bottom right cells of the box around every cell that has ever been filled,
    /// or `None` if none has.
    pub fn reach(&self) -> Option<[IVec2; 2]> {
        self.reach
    }

    /// None if nothing has ever been put in it.
    pub(crate) fn chunk(&self, chunk: IVec2) -> Option<&ChunkCells> {
        self.chunks.get(&chunk).map(|cells| &**cells)
    }

    /// None if no cell of it has ever had a palette.
    pub(crate) fn chunk_palettes(&self, chunk: IVec2) -> Option<&ChunkPalettes> {
        self.palettes.get(&chunk).map(|numbers| &**numbers)
    }

    /// The part of a range of cells that can hold tiles, and how many cells that is.
    pub(crate) fn clip(&self, [min, max]: [IVec2; 2]) -> ([IVec2; 2], f64) {
        let [least, greatest] = self.reach.unwrap_or([IVec2::MAX, IVec2::MIN]);
        let (min, max) = (min.max(least), max.min(greatest));
        ([min, max], (max.as_dvec2() - min.as_dvec2() + 1.0).max(DVec2::ZERO).element_product())
    }

    /// Calls `visit` for the tiles from cell `min` to cell `max`, row by row. `backwards` says
    /// which axes to walk from their far end.
    pub(crate) fn for_each_in(
        &self,
        range: [IVec2; 2],
        backwards: [bool; 2],
        mut visit: impl FnMut(IVec2, Tile),
    ) {
        let ([min, max], cells) = self.clip(range);
        if cells > (self.chunks.len() << (2 * CHUNK_BITS + 4)) as f64 {
            return self.for_each_of_few([min, max], backwards, visit);
        }
        if cells == 0.0 {
            return;
        }
        let along = |axis: usize| {
            (min[axis]..=max[axis])
                .map(move |i| if backwards[axis] { max[axis] - (i - min[axis]) } else { i })
        };
        for y in along(1) {
            along(0)
                .map(|x| IVec2::new(x, y))
                .for_each(|cell| self.get(cell).into_iter().for_each(|tile| visit(cell, tile)));
        }
    }

    /// Like `for_each_in`, for tiles that lie far apart: it walks the chunks, not every cell.
    fn for_each_of_few(
        &self,
        [min, max]: [IVec2; 2],
        [leftwards, upwards]: [bool; 2],
        mut visit: impl FnMut(IVec2, Tile),
    ) {
        let side = Self::CHUNK_SIDE;
        let cells = self.chunks.keys().flat_map(|&chunk| {
            (0..side * side).map(move |i| chunk * side + IVec2::new(i % side, i / side))
        });
        let within = cells.filter(|cell| (cell.cmpge(min) & cell.cmple(max)).all());
        let mut tiles = Vec::from_iter(within.filter_map(|cell| Some((cell, self.get(cell)?))));
        let directed = |at: i32, backwards| if backwards { !at } else { at };
        tiles.sort_unstable_by_key(|(at, _)| (directed(at.y, upwards), directed(at.x, leftwards)));
        tiles.into_iter().for_each(|(cell, tile)| visit(cell, tile));
    }
}

#[inline]
fn within_chunk(cell: IVec2) -> usize {
    let IVec2 { x, y } = cell & ((1 << CHUNK_BITS) - 1);
    (y << CHUNK_BITS | x) as usize
}
