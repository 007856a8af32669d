//! PNG. The `png` crate reads it, since `image` drops the indices.

use std::io::Cursor;

use png::{ColorType, Transformations};

use crate::{Color, Error, Image, Palette, Result};

pub(super) const SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";

pub(super) fn decode(bytes: &[u8]) -> Result<Image> {
    if !bytes.starts_with(SIGNATURE) {
        return Err(Error::invalid("this is not a PNG image"));
    }
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let header = decoder.read_header_info().map_err(damaged)?;
    let (width, height) = header.size();
    Image::check_size(width.into(), height.into())?;
    let indexed = header.color_type == ColorType::Indexed;
    if !indexed {
        decoder.set_transformations(Transformations::ALPHA | Transformations::STRIP_16);
    }
    let mut reader = decoder.read_info().map_err(damaged)?;
    if reader.output_color_type().0 == ColorType::Rgba {
        let mut pixels: Vec<Color> = bytemuck::zeroed_vec(width as usize * height as usize);
        reader.next_frame(bytemuck::cast_slice_mut(&mut pixels)).map_err(damaged)?;
        return Image::new(width, height, pixels);
    }
    let mut samples = vec![0; reader.output_buffer_size().unwrap_or(0)];
    let frame = reader.next_frame(&mut samples).map_err(damaged)?;
    if indexed {
        let indices = unpack(samples, frame.line_size, width as usize, frame.bit_depth as usize);
        return Image::from_indices(width, height, indices, palette(reader.info()));
    }
    let greys = samples.as_chunks().0.iter().map(|&[grey, a]| Color::rgba(grey, grey, grey, a));
    Image::new(width, height, greys.collect())
}

pub(super) fn encode(image: &Image) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, image.size().x, image.size().y);
    encoder.set_compression(png::Compression::Fast);
    let samples = if image.keeps_indices() {
        let palette = image.palette()?;
        encoder.set_color(ColorType::Indexed);
        encoder.set_palette(Vec::from_iter(palette.iter().flat_map(|own| [own.r, own.g, own.b])));
        encoder.set_trns(Vec::from_iter(palette.iter().map(|color| color.a)));
        image.indices()?
    } else {
        encoder.set_color(ColorType::Rgba);
        encoder.set_filter(png::Filter::Adaptive);
        bytemuck::cast_slice(image.pixels())
    };
    let mut writer = encoder.write_header().map_err(Error::invalid)?;
    writer.write_image_data(samples).map_err(Error::invalid)?;
    writer.finish().map_err(Error::invalid)?;
    Ok(bytes)
}

/// One byte an index, from rows that hold several in a byte, leftmost highest.
fn unpack(rows: Vec<u8>, row_bytes: usize, width: usize, depth: usize) -> Vec<u8> {
    if depth == 8 {
        return rows;
    }
    let mut indices = Vec::with_capacity(rows.len() / row_bytes * width);
    for row in rows.chunks_exact(row_bytes) {
        indices.extend((0..width).map(|x| row[x * depth / 8] << (x * depth % 8) >> (8 - depth)));
    }
    indices
}

fn palette(info: &png::Info) -> Palette {
    let colors = info.palette.as_deref().unwrap_or_default().as_chunks().0;
    let alphas = info.trns.as_deref().unwrap_or_default().iter().chain(std::iter::repeat(&255));
    colors.iter().zip(alphas).map(|(&[r, g, b], &a)| Color::rgba(r, g, b, a)).collect()
}

fn damaged(cause: png::DecodingError) -> Error {
    Error::Invalid(format!("the PNG is damaged or incomplete: {cause}"))
}
