//! Palettes and swap tables drawn as pictures.

use glam::UVec2;

use crate::{Error, Image, Palette, Region, Result, SwapTable};

/// A strip's swatches, repeats included. For any other picture of swatches, its colours in reading
/// order. For art, its own palette.
pub(super) fn palette(image: &Image) -> Result<Palette> {
    let small = shrunk(image, cell_size(image));
    if small.size().min_element() == 1
        && small.pixels().len() <= Palette::MAX_LEN
        && evenly_spaced(image, &small)
    {
        return Ok(small.pixels().to_vec().into());
    }
    if image.keeps_indices() && !is_swatches(&small) {
        image.palette().cloned()
    } else {
        small.palette().cloned()
    }
}

/// The rows of a table of colours, which may have been enlarged.
pub(super) fn rows(image: &Image) -> Vec<Palette> {
    let cell = cell_size(image);
    // Equal rows are variants too, so only square cells are an enlargement.
    let small = shrunk(image, UVec2::splat(gcd(cell.x, cell.y)));
    small.pixels().chunks(small.size().x as usize).map(|row| Palette::from(row.to_vec())).collect()
}

pub(super) fn swap_table(image: &Image) -> Result<SwapTable> {
    let mut rows = rows(image).into_iter();
    let colors = rows.next().unwrap_or_default();
    if colors.iter().all(|color| color.a == 0) {
        return Err(Error::invalid(
            "a swap table's top row lists the art's colours, but this one is empty",
        ));
    }
    SwapTable::new(colors, rows.collect())
}

/// Whether a strip's cells are its swatches, and not slivers of swatches of uneven widths.
fn evenly_spaced(image: &Image, strip: &Image) -> bool {
    let cell = image.size() / strip.size();
    cell.x == cell.y || strip.pixels().windows(2).all(|pair| pair[0] != pair[1])
}

/// The largest grid whose cells each have one colour.
fn cell_size(image: &Image) -> UVec2 {
    let (mut cell, mut above) = (image.size(), None);
    for (row, y) in image.rows(Region { corner: UVec2::ZERO, size: image.size() }).zip(0..) {
        if above.replace(row) != Some(row) {
            let across =
                row.chunk_by(|a, b| a == b).fold(cell.x, |cell, run| gcd(cell, run.len() as u32));
            cell = UVec2::new(across, gcd(cell.y, y));
        }
    }
    cell
}

fn shrunk(image: &Image, cell: UVec2) -> Image {
    let size = image.size() / cell;
    Image::from_fn(size.x, size.y, |x, y| image[(x * cell.x, y * cell.y)])
}

/// Whether each colour is one rectangle, with just one pixel at a top left corner.
fn is_swatches(image: &Image) -> bool {
    let places = (0..image.size().y).flat_map(|y| (0..image.size().x).map(move |x| (x, y)));
    let is_corner = |&(x, y): &(u32, u32)| {
        let own = image[(x, y)];
        (x == 0 || image[(x - 1, y)] != own) && (y == 0 || image[(x, y - 1)] != own)
    };
    image.palette().is_ok_and(|palette| places.filter(is_corner).count() == palette.len())
}

fn gcd(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { gcd(b, a % b) }
}
