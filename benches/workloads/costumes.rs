//! Many costumes on a character that is several sheets.

use std::time::Instant;

use fastrand::Rng;
use palbatch::*;

use crate::timing::{report, samples};

const WALKERS: usize = 50_000;
const COSTUMES: usize = 1000;
const SHEETS: usize = 8;
const COLORS: u32 = 16;
const FRAMES: usize = 4;
const SCREEN: Vec2 = vec2(1920.0, 1080.0);

/// Whole frames, with the wait for the GPU. The two crowds take turns.
pub fn run() -> Result<()> {
    let mut headless = Headless::new(SCREEN.x as u32, SCREEN.y as u32)?;
    let gfx = headless.graphics();
    let sheets: Vec<_> =
        (0..SHEETS).map(|number| gfx.sheet(&art(number as u32)?)).collect::<Result<_>>()?;
    let own = sheets[0].palette()?;
    let dye = |number: usize| Swap::dye(&own[..4], Color::hsv(number as f32, 0.8, 0.9));
    let costumes: Vec<_> =
        (0..COSTUMES).map(|number| gfx.palette(&own.apply(&dye(number)))).collect::<Result<_>>()?;

    let mut crowds = [&sheets[..1], &sheets[..]].map(|sheets| crowd(sheets, &costumes));
    let mut times = [Vec::new(), Vec::new()];
    for _ in 0..3 {
        for (crowd, times) in crowds.iter_mut().zip(&mut times) {
            times.extend(samples(8, |_| {
                let start = Instant::now();
                crowd.update_each(|walker, velocity| {
                    walker.position = (walker.position + *velocity).rem_euclid(SCREEN)
                });
                headless.draw(|frame| frame.draw(&mut *crowd));
                headless.wait_for_gpu();
                start.elapsed().as_secs_f64() * 1000.0
            }));
        }
    }
    let [one, many] = times.map(|mut times| {
        times.sort_by(f64::total_cmp);
        times[times.len() / 2]
    });
    report("50,000 in 1,000 costumes, on 8 sheets", many, "on one", one);
    Ok(())
}

/// Each sheet has the same figures and colours, and meets the colours in another order.
fn art(number: u32) -> Result<Art> {
    let paint = |x: u32, y: u32| {
        let inside = ((uvec2(x % 64, y).as_vec2() - 31.5) / vec2(11.0, 20.0)).length() < 1.0;
        let color = Color::hsv(((y / 2 + number) % COLORS) as f32 * 20.0, 0.6, 0.8);
        if inside { color } else { Color::TRANSPARENT }
    };
    Art::from(Image::from_fn(64 * FRAMES as u32, 64, paint)).cut(Grid::new(64, 64))
}

fn crowd(sheets: &[Sheet], costumes: &[LivePalette]) -> Batch<Sprite, Vec2> {
    let (mut crowd, mut random) = (Batch::with_data(), Rng::with_seed(1));
    crowd.order = Order::LayerThenY;
    for _ in 0..WALKERS {
        let walker = sheets[random.usize(..SHEETS) % sheets.len()].sprite(random.usize(..FRAMES));
        let walker = walker.position(vec2(random.f32(), random.f32()) * SCREEN);
        crowd.add_with(
            walker.palette(&costumes[random.usize(..COSTUMES)]),
            vec2(random.f32(), random.f32()) * 4.0 - 2.0,
        );
    }
    crowd
}
