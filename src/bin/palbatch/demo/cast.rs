//! The art that the crowd is made of.

use std::path::Path;

use palbatch::{Art, Color, Grid, Image, Region, Result, UVec2};

use crate::crowd::Costume;

const HERO_CELL: Grid = Grid::new(20, 26);
/// The lightest skin, cloth and trim in the sample.
const HERO_PARTS: Costume = [Color::hex(0xffc8a0), Color::hex(0x4678ff), Color::hex(0xffdc46)];
const SKINS: [u32; 6] = [0xffdbaa, 0xffb6aa, 0xdb9255, 0xb66d55, 0x926d55, 0x92db55];
const TRIMS: [u32; 7] = [0xffdb55, 0xffffff, 0xb6b6aa, 0xff6d00, 0x924900, 0xdb4955, 0x6ddbff];

/// `baked` needs a texture for each costume, so large sheets get fewer.
const MOST_COSTUMES: usize = 256;
const BAKED_TEXELS: usize = 32 << 20;

pub struct Cast {
    pub art: Art,
    pub parts: Costume,
    pub costumes: Vec<Costume>,
    /// The frames of each walk cycle.
    pub walks: Vec<Vec<usize>>,
    /// The size of a character, without the empty space around it.
    pub figure: UVec2,
}

impl Cast {
    pub fn heroes() -> Result<Self> {
        let pick =
            |random: &mut fastrand::Rng, from: &[u32]| Color::hex(from[random.usize(..from.len())]);
        let costume = |random: &mut _| [pick(random, &SKINS), vivid(random), pick(random, &TRIMS)];
        Ok(Self::new(Art::decode(palbatch::SAMPLE_HEROES)?.cut(HERO_CELL)?, HERO_PARTS, costume))
    }

    pub fn load(path: &Path, cell: Option<(u32, u32)>) -> Result<Self> {
        let mut art = Art::load(path)?;
        if cell.is_some() || (art.frames().len(), art.files().len()) == (1, 1) {
            let (width, height) = cell.unwrap_or_else(|| guess_cell(art.image()));
            art = art.cut(Grid::new(width, height)).map_err(|error| error.in_file(path))?;
        }
        let parts = art.image().mask_colors();
        // Each part keeps its brightness, so that outlines and eyes still read.
        let costume = |random: &mut fastrand::Rng| {
            let (hue, saturation) = (random.f32() * 360.0, 0.35 + 0.45 * random.f32());
            parts.map(|Color { r, g, b, .. }| {
                let value = f32::from(r.max(g).max(b)) / 255.0;
                Color::hsv(hue + random.f32() * 20.0, saturation, value)
            })
        };
        Ok(Self::new(art, parts, costume))
    }

    fn new(art: Art, parts: Costume, costume: impl Fn(&mut fastrand::Rng) -> Costume) -> Self {
        let mut random = fastrand::Rng::with_seed(1);
        let count = (BAKED_TEXELS / art.image().pixels().len().max(1)).clamp(2, MOST_COSTUMES);
        let costumes = (0..count).map(|_| costume(&mut random)).collect();
        let inks: Vec<_> =
            art.frames().iter().map(|frame| ink(art.image(), frame.region)).collect();
        // Without clips, each row of the sheet is a walk, up to its first empty frame.
        let (mut walks, mut start) = (Vec::new(), 0);
        for row in art.frames().chunk_by(|a, b| a.region.corner.y == b.region.corner.y) {
            let drawn = inks[start..start + row.len()].iter().take_while(|ink| ink.x > 0).count();
            walks.extend((drawn > 0).then(|| Vec::from_iter(start..start + drawn)));
            start += row.len();
        }
        let clips: Vec<Vec<_>> = art.clips().iter().map(|clip| clip.frames().collect()).collect();
        if clips.iter().any(|clip| !clip.is_empty()) {
            walks = clips.into_iter().filter(|clip| !clip.is_empty()).collect();
        }
        if walks.is_empty() {
            walks.push(vec![0]);
        }
        let figure = inks.into_iter().fold(UVec2::ONE, UVec2::max);
        Self { art, parts, costumes, walks, figure }
    }
}

fn vivid(random: &mut fastrand::Rng) -> Color {
    Color::hsv(random.f32() * 360.0, 0.55 + 0.4 * random.f32(), 0.75 + 0.25 * random.f32())
}

/// The size of the box around a region's visible pixels.
fn ink(image: &Image, Region { corner, size }: Region) -> UVec2 {
    let pixels = (0..size.y).flat_map(|y| (0..size.x).map(move |x| corner + UVec2::new(x, y)));
    let visible = pixels.filter(|at| image[(at.x, at.y)].a != 0);
    let (min, max) =
        visible.fold((UVec2::MAX, UVec2::ZERO), |(min, max), at| (min.min(at), max.max(at + 1)));
    max.saturating_sub(min)
}

/// On each axis, the smallest even division whose cuts fall between figures and whose cells are
/// mostly filled.
fn guess_cell(image: &Image) -> (u32, u32) {
    let UVec2 { x: width, y: height } = image.size();
    let divide = |length: u32, across: u32, visible: &dyn Fn(u32, u32) -> bool| {
        let inked: Vec<bool> = (0..length).map(|at| (0..across).any(|j| visible(at, j))).collect();
        let crosses = |at: u32| (0..across).any(|j| visible(at - 1, j) && visible(at, j));
        let fits = |&cell: &u32| {
            length.is_multiple_of(cell)
                && inked.chunks(cell as usize).filter(|cell| cell.contains(&true)).count() as u32
                    * 4
                    > length / cell * 3
                && !(cell..length).step_by(cell as usize).any(crosses)
        };
        (8..length).find(fits).unwrap_or(length)
    };
    (
        divide(width, height, &|x, y| image[(x, y)].a != 0),
        divide(height, width, &|y, x| image[(x, y)].a != 0),
    )
}
