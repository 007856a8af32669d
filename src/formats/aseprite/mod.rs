//! Aseprite's `.ase` and `.aseprite`, after its `docs/ase-file-specs.md`.
//!
//! The `aseprite-loader` crate misreads tile flips and reference layers and refuses long or
//! partial palettes, and `asefile` drops indices, so the chunks are read here.

mod blend;
mod chunks;
mod flatten;
mod limits;

use glam::UVec2;
use rustc_hash::FxHashMap;

use crate::art::compose::{self, Piece};
use crate::{Art, ArtFrame, Clip, Color, Grid, Image, Palette, Region, Result, Stored};
use chunks::{Depth, File};
use flatten::Flattener;

pub(super) fn matches(bytes: &[u8]) -> bool {
    bytes.get(4..6) == Some(&[0xe0, 0xa5])
}

/// The file's own palette.
pub(super) fn palette(bytes: &[u8]) -> Result<Palette> {
    Ok(File::parse(bytes)?.first_palette())
}

pub(super) fn decode(bytes: &[u8]) -> Result<Art> {
    flattened(&File::parse(bytes)?)
}

pub(super) fn decode_layer(bytes: &[u8], name: &str) -> Result<Art> {
    let mut file = File::parse(bytes)?;
    file.isolate(name)?;
    flattened(&file)
}

pub(super) fn decode_tiles(bytes: &[u8], tileset: u32) -> Result<Art> {
    let file = File::parse(bytes)?;
    let (column, tile) = Flattener::new(&file).tiles(tileset)?;
    Art::from(in_file_order(column, &file.first_palette())).cut(Grid::new(tile.x, tile.y))
}

fn flattened(file: &File) -> Result<Art> {
    let (size, corners) = compose::arrange(file.frames.iter().map(|_| file.size))?;
    limits::check(file)?;
    let palette = file.first_palette();
    let mut flattener = Flattener::new(file);
    let mut flatten = |frame| {
        let image = flattener.frame(frame, &palette);
        image.map_err(|error| error.at(format_args!("frame {}", frame + 1)))
    };
    let images = (0..file.frames.len()).map(&mut flatten).collect::<Result<Vec<_>>>()?;

    let region = Region { corner: UVec2::ZERO, size: file.size };
    let piece = |(image, &to)| Piece { image, region, stored: Stored::Upright, to };
    let pieces: Vec<_> = images.iter().zip(&corners).map(piece).collect();
    let mut image = compose::keeping_given_indices(size, &pieces);
    if !image.keeps_indices() {
        image = in_file_order(image, &palette);
    }

    let frame = |(frame, &corner): (&chunks::Frame, _)| ArtFrame {
        duration: frame.seconds,
        ..ArtFrame::new(Region { corner, ..region })
    };
    let clip = |tag: &chunks::Tag| {
        let frames = file.frames.iter().enumerate().take(tag.last + 1).skip(tag.first);
        let clip = Clip::new(&tag.name, frames.map(|(i, frame)| (i, frame.seconds)));
        clip.direction(tag.direction).repeats(tag.repeats.into())
    };
    let art = Art::new(image, file.frames.iter().zip(&corners).map(frame).collect())?;
    Ok(art.with_clips(file.tags.iter().map(clip))?.with_slices(file.slices.clone()))
}

/// Numbers the colours as the artist's palette does, with any others after it, if all that fits.
fn in_file_order(image: Image, file_palette: &Palette) -> Image {
    let renumbered = || {
        let mut colors = file_palette.to_vec();
        let mut numbers: FxHashMap<Color, usize> =
            colors.iter().enumerate().rev().map(|(i, color)| (color.visible(), i)).collect();
        let mut number = |&color: &Color| {
            *numbers.entry(color).or_insert_with(|| {
                colors.push(color);
                colors.len() - 1
            }) as u8
        };
        let numbers: Vec<u8> = image.exact_palette()?.iter().map(&mut number).collect();
        let indices =
            image.indices().ok()?.iter().map(|&index| numbers[usize::from(index)]).collect();
        Image::from_indices(image.size().x, image.size().y, indices, colors.into()).ok()
    };
    renumbered().unwrap_or(image)
}

impl File<'_> {
    /// In an indexed sprite with no background, the transparent index has no alpha.
    fn first_palette(&self) -> Palette {
        let mut colors = Vec::new();
        self.frames.iter().take(1).for_each(|frame| frame.change_palette(&mut colors));
        if self.depth == Depth::Indexed && !self.has_background() {
            let clear = usize::from(self.transparent_index);
            colors.resize(colors.len().max(clear + 1), Color::BLACK);
            colors[clear].a = 0;
        }
        colors.into()
    }
}
