//! A table of every colour's nearest entry in a palette, so that a shader need not search.
//!
//! The colour cube is cut into 64³ *cells* of 4³ colours, and a cell holds the entry that is
//! nearest to its middle. That would be wrong for an entry which lies in a cell that another has
//! won, so such a cell points to a *brick*, which has an answer for each of its 64 colours.
//! `shaders/nearest.glsl` reads the table.

use glam::{UVec2, UVec3, Vec3};

use super::{Color, Perceived};

/// The cells fill 512 lines, as 8×8 slices of constant blue. The bricks follow, end to end.
pub(crate) const NEAREST_TABLE_SIZE: UVec2 = UVec2::new(WIDTH as u32, WIDTH as u32 + 32);
const WIDTH: usize = 512;

/// The cube has 4³ regions, a region 4³ blocks, a block 4³ cells and a cell 4³ colours.
const PARTS: usize = 64;
const CELLS: usize = PARTS * PARTS * PARTS;

/// Makes tables. It keeps what they all share, which takes longer to work out than a table does.
pub(crate) struct NearestTables {
    /// The middle of each cell in Oklab, block after block.
    middles: Vec<Vec3>,
    blocks: Vec<Bounds>,
    regions: Vec<Bounds>,
}

#[derive(Clone, Copy)]
struct Entry {
    index: u8,
    oklab: Vec3,
}

/// A box in Oklab.
#[derive(Clone, Copy)]
struct Bounds {
    min: Vec3,
    max: Vec3,
}

impl NearestTables {
    pub fn new() -> Self {
        let middle = |cell| oklab_of(4 * cell_at(cell / PARTS, cell % PARTS) + 2);
        let middles = Vec::from_iter((0..CELLS).map(middle));
        let bounds = |count| middles.chunks(count).map(Bounds::around).collect();
        Self { blocks: bounds(PARTS), regions: bounds(PARTS * PARTS), middles }
    }

    /// Whole lines of the table for up to 256 colours. A texel has an entry's index in R, or a
    /// brick's if G is set.
    pub fn make(&self, palette: &[Color]) -> Vec<Color> {
        let visible = || (0..=u8::MAX).zip(palette).filter(|(_, color)| color.a != 0);
        let entry = |(index, &color)| Entry { index, oklab: Perceived::from(color).0 };
        let entries = Vec::from_iter(visible().map(entry));
        let mut texels = self.cells(&entries);

        let (mut bricks, mut rivals) = (0, Vec::new());
        for (index, color) in visible() {
            let cell = UVec3::new(color.r.into(), color.g.into(), color.b.into()) / 4;
            let Color { r: winner, g: is_brick, .. } = texels[place_of(cell)];
            let is_own = || palette[usize::from(winner)].with_alpha(0) == color.with_alpha(0);
            if is_brick != 0 || winner == index || is_own() {
                continue;
            }
            texels[place_of(cell)] = Color::rgb(bricks, 255, 0);
            bricks = bricks.saturating_add(1);
            let colors: [Vec3; PARTS] = std::array::from_fn(|i| oklab_of(4 * cell + part_at(i)));
            Bounds::around(&colors).find_rivals(&entries, &mut rivals);
            texels.extend(colors.map(|color| texel(nearest(&rivals, color))));
        }
        texels.resize(texels.len().next_multiple_of(WIDTH), texel(None));
        texels
    }

    /// Each region and then each block narrows the search, which leaves a cell two or three
    /// entries to try, or often just one.
    fn cells(&self, entries: &[Entry]) -> Vec<Color> {
        let mut texels = Vec::with_capacity(NEAREST_TABLE_SIZE.element_product() as usize);
        texels.resize(CELLS, texel(None));
        let (mut in_region, mut in_block) = (Vec::new(), Vec::new());
        let offsets: [usize; PARTS] = std::array::from_fn(|i| place_of(part_at(i)));
        for (block, middles) in self.middles.chunks(PARTS).enumerate() {
            if block % PARTS == 0 {
                self.regions[block / PARTS].find_rivals(entries, &mut in_region);
            }
            self.blocks[block].find_rivals(&in_region, &mut in_block);
            let corner = place_of(cell_at(block, 0));
            for (offset, &middle) in offsets.iter().zip(middles) {
                texels[corner + offset] = texel(nearest(&in_block, middle));
            }
        }
        texels
    }
}

impl Bounds {
    fn around(points: &[Vec3]) -> Self {
        let min = points.iter().copied().fold(Vec3::MAX, Vec3::min);
        let max = points.iter().copied().fold(Vec3::MIN, Vec3::max);
        Self { min, max }
    }

    /// Sets `rivals` to those of `entries` that may be the nearest somewhere within. An entry is
    /// out if the centre's nearest beats it even at the corner that favours it most.
    fn find_rivals(&self, entries: &[Entry], rivals: &mut Vec<Entry>) {
        rivals.clear();
        let Some(best) = nearest(entries, self.min.midpoint(self.max)) else { return };
        rivals.extend(entries.iter().filter(|entry| {
            let corner = Vec3::select(entry.oklab.cmpgt(best.oklab), self.max, self.min);
            corner.distance_squared(entry.oklab) <= corner.distance_squared(best.oklab)
        }));
    }
}

/// Of two that are as near, the first.
#[inline]
fn nearest(entries: &[Entry], color: Vec3) -> Option<&Entry> {
    let (mut best, others) = entries.split_first()?;
    let mut least = color.distance_squared(best.oklab);
    for entry in others {
        let distance = color.distance_squared(entry.oklab);
        if distance < least {
            best = entry;
            least = distance;
        }
    }
    Some(best)
}

fn texel(entry: Option<&Entry>) -> Color {
    Color::rgb(entry.map_or(0, |entry| entry.index), 0, 0)
}

fn oklab_of(color: UVec3) -> Vec3 {
    Perceived::from(Color::rgb(color.x as u8, color.y as u8, color.z as u8)).0
}

/// Where one of 4³ parts lies in the whole.
fn part_at(part: usize) -> UVec3 {
    UVec3::new(part as u32 % 4, part as u32 / 4 % 4, part as u32 / 16)
}

fn cell_at(block: usize, cell: usize) -> UVec3 {
    16 * part_at(block / PARTS) + 4 * part_at(block % PARTS) + part_at(cell)
}

/// A cell's texel in the table.
fn place_of(cell: UVec3) -> usize {
    let (x, y) = (cell.x + 64 * (cell.z % 8), cell.y + 64 * (cell.z / 8));
    y as usize * WIDTH + x as usize
}
