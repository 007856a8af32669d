//! Saves what `view` shows as a GIF that loops.

use std::path::Path;
use std::time::Duration;

use image::codecs::gif::{GifEncoder, Repeat};
use image::{Delay, ImageError, RgbaImage};
use palbatch::{Clip, Error, Font, Headless, Image, Result, Text, Vec2, write_file};

use super::exhibit::{BACKGROUND, Exhibit, Layout, Subject};
use super::timing;
use crate::art::progress_bar;

/// Small art is enlarged to at most this many pixels a side, unless a scale is given.
const FIGURE_SIDE: f32 = 128.0;
/// Figures go on to another row rather than make the picture wider than this.
const ROW_WIDTH: f32 = 960.0;
/// The pixels around a figure and its label.
const PADDING: f32 = 8.0;
/// For a frame of more than 256 colours: the encoder's balance of speed and quality, from 1 to 30.
const QUANTIZER_SPEED: i32 = 10;

pub fn save(subject: &Subject, clip: &Clip, scale: Option<u32>, path: &Path) -> Result<()> {
    if !path.extension().is_some_and(|end| end.eq_ignore_ascii_case("gif")) {
        return Err(Error::Invalid("an animation can be saved only as .gif".into()).in_file(path));
    }
    let (bytes, exact) = encode(subject, clip, scale).map_err(|error| error.in_file(path))?;
    write_file(path, &bytes)?;
    if !exact {
        eprintln!(
            "{}: a GIF's frame holds 256 colours and this needs more, so they are approximate",
            path.display()
        );
    }
    Ok(())
}

/// The file's bytes, and whether all colours are exact.
fn encode(subject: &Subject, clip: &Clip, scale: Option<u32>) -> Result<(Vec<u8>, bool)> {
    let (layout, size) = lay_out(subject, scale);
    let pixels = size.as_u64vec2().element_product();
    if pixels > Image::MAX_PIXELS {
        let what = "the picture's number of pixels";
        return Err(Error::Limit { what, found: pixels, limit: Image::MAX_PIXELS });
    }
    let mut headless = Headless::new(size.x as u32, size.y as u32)?;
    let exhibit = Exhibit::new(headless.graphics(), subject)?;
    let delays = timing::delays(clip);
    let progress = progress_bar(delays.len(), "frames");

    let (mut bytes, mut exact) = (Vec::new(), true);
    let mut encoder = GifEncoder::new_with_speed(&mut bytes, QUANTIZER_SPEED);
    encoder.set_repeat(Repeat::Infinite).map_err(encoding_error)?;
    for (number, hundredths) in delays {
        headless.draw(|frame| {
            frame.clear(BACKGROUND);
            exhibit.draw_figures(frame, number, &layout, label(""));
        });
        let picture = headless.screenshot()?;
        // The encoder keeps a frame's own colours whenever they fit in a palette.
        exact = exact && picture.palette().is_ok();
        encoder.encode_frame(gif_frame(&picture, hundredths)).map_err(encoding_error)?;
        progress.inc(1);
    }
    // This writes the end of the file.
    drop(encoder);
    Ok((bytes, exact))
}

/// The smallest grid that holds every figure and label, and the size of its picture.
fn lay_out(subject: &Subject, scale: Option<u32>) -> (Layout, Vec2) {
    let fitting = (FIGURE_SIDE / subject.figure_size().max_element()).floor().max(1.0);
    let scale = scale.map_or(fitting, |scale| scale as f32);
    let figure = subject.figure_size() * scale;
    let text = subject.labels().map(|text| label(text).measure()).fold(Vec2::ZERO, Vec2::max);
    let cell = Vec2::new(figure.x.max(text.x), figure.y + text.y) + 2.0 * PADDING;

    let count = subject.labels().count();
    let rows = count.div_ceil(((ROW_WIDTH / cell.x) as usize).max(1));
    // Very many figures make a square, as a long strip would pass the GPU's limit sooner.
    let rows = rows.min((count as f32 * cell.x / cell.y).sqrt().ceil() as usize);
    let columns = count.div_ceil(rows);
    let size = cell * Vec2::new(columns as f32, count.div_ceil(columns) as f32);
    // Each figure moves up from the middle of its cell, to make room for its label.
    (Layout { columns, cell, top: -(text.y / 2.0).floor(), scale }, size)
}

/// The pixel font has hard edges, so labels take just one of a frame's 256 colours.
fn label(text: &str) -> Text<'_> {
    Text::new(text).font(Font::tiny()).size(16.0)
}

fn gif_frame(picture: &Image, hundredths: u64) -> image::Frame {
    let bytes = bytemuck::cast_slice(picture.pixels()).to_vec();
    let buffer = RgbaImage::from_raw(picture.size().x, picture.size().y, bytes)
        .expect("there are four bytes for each pixel");
    let delay = Duration::from_millis(hundredths.saturating_mul(10));
    image::Frame::from_parts(buffer, 0, 0, Delay::from_saturating_duration(delay))
}

fn encoding_error(error: ImageError) -> Error {
    Error::Invalid(error.to_string())
}
