//! `palbatch map`.

use std::path::PathBuf;

use clap::Args;
use palbatch::{Camera, Color, Error, Headless, Image, Map, Result, Vec2};

use crate::output::refuse_overwriting;

/// A large map is drawn in squares that any GPU can hold.
const SQUARE: u32 = 1024;

#[derive(Args)]
pub struct Render {
    /// A Tiled .tmx file
    file: PathBuf,
    /// The PNG to write
    #[arg(short, long, value_name = "OUT.png")]
    output: PathBuf,
}

impl Render {
    pub fn run(self) -> Result<()> {
        let mut map = Map::load(&self.file)?;
        refuse_overwriting(&self.output, &map.files)?;
        // As Tiled exports it: without parallax, and with room for the layers' offsets.
        map.layers.iter_mut().for_each(|layer| layer.parallax = Vec2::ONE);
        let offsets = || map.layers.iter().map(|layer| layer.offset);
        let corner = (map.bounds[0] + offsets().fold(Vec2::ZERO, Vec2::min)).floor();
        let size =
            (map.bounds[1] + offsets().fold(Vec2::ZERO, Vec2::max) - corner).ceil().as_uvec2();
        let pixels = size.as_u64vec2().element_product();
        if pixels > Image::MAX_PIXELS {
            let what = "the picture's number of pixels";
            return Err(
                Error::Limit { what, found: pixels, limit: Image::MAX_PIXELS }.in_file(&self.file)
            );
        }

        let mut headless = Headless::new(SQUARE, SQUARE)?;
        let map = headless.graphics().tile_map(map).map_err(|error| error.in_file(&self.file))?;
        let (columns, mut squares) = (size.x.div_ceil(SQUARE), Vec::new());
        for i in 0..columns * size.y.div_ceil(SQUARE) {
            let place = Vec2::new((i % columns) as f32, (i / columns) as f32);
            headless.draw(|frame| {
                frame.clear(Color::TRANSPARENT);
                frame.with_camera(&Camera::new(corner + (place + 0.5) * SQUARE as f32), |frame| {
                    frame.draw(&map)
                });
            });
            squares.push(headless.screenshot()?);
        }
        let pixel =
            |x, y| squares[(y / SQUARE * columns + x / SQUARE) as usize][(x % SQUARE, y % SQUARE)];
        Image::from_fn(size.x, size.y, pixel).save(&self.output)
    }
}
