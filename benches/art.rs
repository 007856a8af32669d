//! `cargo bench --bench art`: palette work, beside the PNG coding or the frame that it is part of.

use std::hint::black_box;
use std::time::Instant;

use image::ImageEncoder;
use palbatch::*;

const SIDE: u32 = 4096;

/// The best of several runs, in milliseconds.
fn time<T>(runs: u32, mut work: impl FnMut() -> T) -> f64 {
    let run = |_| {
        let start = Instant::now();
        black_box(work());
        start.elapsed().as_secs_f64() * 1000.0
    };
    (0..runs).map(run).fold(f64::MAX, f64::min)
}

/// With the `image` crate alone.
fn encode(image: &Image) -> Vec<u8> {
    let mut bytes = Vec::new();
    let encoder = image::codecs::png::PngEncoder::new(&mut bytes);
    let (pixels, size) = (bytemuck::cast_slice(image.pixels()), image.size());
    encoder
        .write_image(pixels, size.x, size.y, image::ExtendedColorType::Rgba8)
        .expect("in memory");
    bytes
}

fn sheets(name: &str, art: &Image) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let [a, b, out] = ["a.png", "b.png", "out.png"].map(|name| folder.path().join(name));
    std::fs::write(&a, encode(art))?;
    std::fs::write(&b, encode(&art.map(|c| Color::rgba(c.b, c.r, c.g, c.a))))?;
    let decoding = time(5, || image::open(&a).map(|image| image.into_rgba8()));
    let encoding = time(5, || std::fs::write(&out, encode(art)));
    let swap = Swap::dye(art.palette()?, Color::GREEN);
    let load = || Art::load(&a)?.image().palette().cloned();
    let derive = || SwapTable::derive(&Image::load(&a)?, &[&Image::load(&b)?]);
    let recolor = || Image::load(&a)?.apply(&swap).save(&out);
    let rows = [
        ("load and index", time(5, || load().expect("loads")), decoding),
        ("derive", time(5, || derive().expect("derives")), 2.0 * decoding),
        ("recolour", time(5, || recolor().expect("recolours")), decoding + encoding),
    ];
    for (work, ms, coding) in rows {
        println!(
            "{name:9}{work:16}{ms:7.1} ms, {:.2}× its PNG coding ({coding:.1} ms)",
            ms / coding
        );
    }
    Ok(())
}

fn palettes(len: u32) -> Result<()> {
    let mut headless = Headless::new(64, 64)?;
    let day: Palette = (0..len).map(|i| Color::hsv(i as f32, 0.7, 0.9)).collect();
    let night = day.fade(Color::hex(0x101040), 0.7);
    let live = (0..1000).map(|_| headless.graphics().palette(&day)).collect::<Result<Vec<_>>>()?;
    let cycles = [Cycle { range: 2..8, speed: 6.0 }, Cycle { range: 8..14, speed: -3.0 }];
    let mut seconds = 0.0;
    let ms = time(200, || {
        seconds += 1.0 / 60.0;
        headless.draw(|frame| {
            for palette in &live {
                let colors = day.blend(&night, seconds as f32 / 4.0).cycle(&cycles, seconds);
                frame.set_palette(palette, &colors).expect("it is live");
            }
        });
        headless.wait_for_gpu();
    });
    let share = ms * 6.0;
    println!(
        "1,000 palettes of {len} blended, cycled and uploaded: {ms:.3} ms, {share:.1}% of a 60 Hz frame"
    );
    Ok(())
}

fn main() -> Result<()> {
    let heroes = Image::decode(include_bytes!("../assets/heroes.png"))?;
    let size = heroes.size();
    sheets("figures", &Image::from_fn(SIDE, SIDE, |x, y| heroes[(x % size.x, y % size.y)]))?;
    sheets("noise", &Image::from_fn(SIDE, SIDE, |_, _| Color::hex(fastrand::u32(..200) * 83_003)))?;
    palettes(16)?;
    palettes(256)?;

    let colors: Vec<_> = (0..3_000_000).map(|_| Color::hex(fastrand::u32(..))).collect();
    for (name, distinct) in [("all different", colors.len()), ("from 1,000", 1000)] {
        let nearest = |i| Rgb332::nearest(colors[i % distinct]).0;
        let ms = time(3, || (0..colors.len()).map(nearest).fold(0, u8::wrapping_add));
        println!("3:3:2 colours for 1,000,000 masks, {name}: {ms:.0} ms");
    }
    Ok(())
}
