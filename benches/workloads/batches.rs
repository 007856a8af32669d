//! Frames in which sprites rest, come and go.

use palbatch::*;

use crate::stage::{SCREEN, Stage};
use crate::timing::{median, report, samples};

fn moving(stage: &mut Stage, batch: &mut SpriteBatch) -> f64 {
    stage.frame(|frame| drift(frame, batch)).0
}

fn drift(frame: &mut Frame, batch: &mut SpriteBatch) {
    batch.update(|sprite| {
        sprite.position.x = if sprite.position.x < SCREEN.x { sprite.position.x + 1.5 } else { 0.0 }
    });
    frame.draw(batch);
}

pub fn rest() -> Result<()> {
    let mut stage = Stage::new()?;
    let mut batch = stage.crowd(1_000_000);
    let ids = Vec::from_iter(batch.iter().map(|(id, _)| id));
    let full = median(15, |_| moving(&mut stage, &mut batch));
    for edits in [0, 100] {
        let mut sent = 0;
        let ms = median(15, |_| {
            let (ms, stats) = stage.frame(|frame| {
                (0..edits).for_each(|_| batch[ids[fastrand::usize(..ids.len())]].position.y += 1.0);
                frame.draw(&mut batch);
            });
            sent = stats.uploaded_bytes;
            ms
        });
        report(&format!("1,000,000 still, {edits} changed, {sent} B sent"), ms, "all moving", full);
    }
    Ok(())
}

pub fn churn() -> Result<()> {
    const COUNT: usize = 100_000;
    let mut stage = Stage::new()?;
    let mut batch = stage.crowd(COUNT);
    let mut ids = Vec::from_iter(batch.iter().map(|(id, _)| id));
    let fresh = Vec::from_iter((0..COUNT / 10).map(|_| stage.sprite()));
    // Means, as a batch tidies up only now and then.
    let mean = |times: Vec<f64>| times.iter().sum::<f64>() / times.len() as f64;
    let steady = mean(samples(100, |_| moving(&mut stage, &mut batch)));
    let churning = samples(100, |_| {
        stage.random.shuffle(&mut ids);
        let replace = |frame: &mut Frame| {
            for (id, &sprite) in ids.iter_mut().zip(&fresh) {
                batch.remove(*id);
                *id = batch.add(sprite);
            }
            drift(frame, &mut batch);
        };
        stage.frame(replace).0
    });
    report("100,000 moving, a random 10% replaced", mean(churning), "none replaced", steady);
    Ok(())
}

/// The process's memory. On a software renderer, that includes the GPU's.
fn resident_bytes() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kibibytes = status.split_once("VmRSS:")?.1.split_whitespace().next()?;
    Some(kibibytes.parse::<f64>().ok()? * 1024.0)
}

pub fn scale() -> Result<()> {
    let mut stage = Stage::new()?;
    let mut small = stage.crowd(400_000);
    let small_ms = median(15, |_| moving(&mut stage, &mut small));
    let before = resident_bytes();
    let mut large = stage.crowd(4_000_000);
    report("4,000,000 moving", median(7, |_| moving(&mut stage, &mut large)), "400,000", small_ms);
    if let Some((after, before)) = resident_bytes().zip(before) {
        println!("  they take {:.0} bytes each of the process's memory", (after - before) / 4e6);
    }
    Ok(())
}

/// The count swings as a scrolling view's does. A steady one shows the machine's own jitter.
pub fn swing() -> Result<()> {
    let mut stage = Stage::new()?;
    let sprites = Vec::from_iter((0..30_000).map(|_| stage.sprite()));
    for (work, swing) in [("20,000 to 30,000, the slowest 1%", 5000.0), ("  a steady 25,000", 0.0)]
    {
        let times = samples(1000, |step| {
            let count = (25_000.0 + swing * (step as f32 / 16.0).sin()) as usize;
            stage.frame(|frame| sprites[..count].iter().for_each(|&own| frame.draw(own))).0
        });
        report(work, times[990], "the median", times[500]);
    }
    Ok(())
}
