//! Passes over the whole screen. Unlike the other workloads, these wait for the GPU.

use std::time::Instant;

use palbatch::*;

use crate::stage::Stage;
use crate::timing::{median, report};

const FULL_HD: UVec2 = uvec2(1920, 1080);
/// The side of a patch of one colour in the picture.
const PATCH: u32 = 4;

/// A pass should cost the same for any number of colours, and at most twice a copy.
pub fn whole_screen() -> Result<()> {
    let mut stage = Stage::with(FULL_HD.as_vec2(), 2)?;
    let colors = Palette::from_iter((0..256).map(|_| Color::hex(stage.random.u32(..))));
    let patches = FULL_HD / PATCH;
    let image = Image::from_fn(patches.x, patches.y, |_, _| colors[stage.random.usize(..256)]);
    let headless = &mut stage.headless;
    let art = headless.graphics().sheet(&image.into())?;
    let scene = art.sprite(0).pivot(Pivot::TOP_LEFT).scale(PATCH as f32);
    let target = headless.frame().target(FULL_HD.x, FULL_HD.y)?;
    headless.frame().draw_into(&target, |frame| frame.draw(scene));
    let picture = target.sprite().pivot(Pivot::TOP_LEFT);

    println!("passes: whole frames at 1920×1080, with the wait for the GPU");
    let copy = time(headless, |frame, _| frame.draw(picture));
    for len in [4, 256] {
        let own = &colors[..len];
        let (from, to) = (headless.graphics().palette(own)?, headless.graphics().palette(own)?);
        let pass = Material::palette_pass(&from, &to);
        for (work, edited) in
            [("", None), (", `to` edited", Some(&to)), (", `from` edited", Some(&from))]
        {
            let ms = time(headless, |frame, step| {
                if let Some(palette) = edited {
                    let changed = [&[Color::hex(step as u32)], &own[1..]].concat();
                    frame.set_palette(palette, &changed).expect("it is as long as it was");
                }
                frame.with_material(pass.clone(), |frame| frame.draw(picture));
            });
            report(&format!("a pass of {len} colours{work}"), ms, "a copy", copy);
        }
    }

    let all = headless.graphics().palette(&colors)?;
    let bands = Material::scanline_pass(&all, (0..FULL_HD.y).map(|line| (line as f32, &all)));
    let ms =
        time(headless, |frame, _| frame.with_material(bands.clone(), |frame| frame.draw(picture)));
    report("a palette for each line", ms, "a copy", copy);

    let table = LightTable::derive(&colors, 16, &[Color::BLACK])?;
    let night = headless.graphics().lighting(&table)?.dither(1.0);
    let ms = time(headless, |frame, _| {
        frame.draw_lights(&night, |frame| {
            for i in 0..8 {
                let lamp = Circle::new(vec2(120.0 + 240.0 * i as f32, 540.0), 200.0);
                frame.draw(lamp.gradient(Color::WHITE, Color::TRANSPARENT));
            }
        });
        frame.with_lighting(&night, |frame| frame.draw(picture));
    });
    report("a lit scene of 256 colours and 8 lights", ms, "a copy", copy);
    Ok(())
}

/// The median milliseconds from a frame's start until the GPU has drawn it.
fn time(headless: &mut Headless, mut draw: impl FnMut(&mut Frame, usize)) -> f64 {
    median(60, |step| {
        let start = Instant::now();
        headless.draw(|frame| draw(frame, step));
        headless.wait_for_gpu();
        start.elapsed().as_secs_f64() * 1000.0
    })
}
