//! `palbatch bench overdraw`.

use std::time::Instant;

use palbatch::{Color, Error, Headless, OverdrawMeter, Result, Sprite};

use super::results::{Output, Results, Row};
use super::timing::Timing;
use crate::figures::median;

pub fn run(output: &Output) -> Result<()> {
    let method =
        "A 1920×1080 frame is summed by reading back its bytes, and by the meter. Medians of 31.";
    let mut results = Results::new("Summing overdraw".into(), method, "pixels");
    let mut headless = Headless::new(1920, 1080)?;
    let mut meter = OverdrawMeter::new(&mut headless.frame())?;
    let one_level = Sprite::rect(0.0, 0.0, 960.0, 1080.0).tint(Color::rgb(1, 0, 0));
    headless.draw(|frame| meter.count(frame, |frame| frame.draw(one_level)));
    let (mut bytes, mut times) = (vec![0; 1920 * 1080 * 4], [Vec::new(), Vec::new()]);
    for _ in 0..31 {
        let start = Instant::now();
        let (ctx, pass) = headless.miniquad();
        ctx.texture_read_pixels(ctx.render_pass_texture(pass), &mut bytes);
        let on_cpu: u32 =
            bytes.as_chunks().0.iter().map(|&pixel| u32::from_le_bytes(pixel) & 0xff).sum();
        let middle = Instant::now();
        let on_gpu = meter.read(&mut headless.frame()).percent;
        times[1].push(middle.elapsed().as_secs_f64() * 1000.0);
        times[0].push((middle - start).as_secs_f64() * 1000.0);
        if f64::from(on_cpu) / 20_736.0 != on_gpu {
            return Err(Error::Gl(format!("the sums differ: {on_cpu} pixels and {on_gpu}%")));
        }
    }
    for (name, times) in ["read-back", "gpu-sum"].into_iter().zip(times) {
        let ms = median(times.into_iter());
        results.rows.push(Row::new(
            name,
            1920 * 1080,
            Timing { frame_ms: ms, cpu_ms: ms, ..Timing::default() },
        ));
    }
    results.renderer.clone_from(&headless.graphics().device().renderer);
    results.publish(output)
}
