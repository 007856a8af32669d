//! `cargo bench --bench workloads`: the CPU time of frames in which sprites rest, come and go.

use std::time::Instant;

use fastrand::Rng;
use palbatch::*;

const SCREEN: Vec2 = vec2(1280.0, 720.0);

struct Stage {
    headless: Headless,
    sheet: Sheet,
    random: Rng,
}

impl Stage {
    fn new() -> Result<Self> {
        let mut headless = Headless::new(SCREEN.x as u32, SCREEN.y as u32)?;
        let sheet = headless.graphics().sheet(&art(2)?)?;
        Ok(Self { headless, sheet, random: Rng::with_seed(1) })
    }

    fn sprite(&mut self) -> Sprite {
        let Vec2 { x, y } = vec2(self.random.f32(), self.random.f32()) * SCREEN;
        let codes = [0; 3].map(|_| Rgb332(self.random.u8(..)));
        self.sheet.sprite(self.random.usize(..4)).at(x, y).palette(codes)
    }

    fn crowd(&mut self, count: usize) -> SpriteBatch {
        (0..count).map(|_| self.sprite()).collect()
    }

    /// The milliseconds to edit, draw and hand over one frame, on an idle GPU.
    fn frame(&mut self, draw: impl FnOnce(&mut Frame)) -> (f64, FrameStats) {
        self.headless.wait_for_gpu();
        let mut frame = self.headless.frame();
        let start = Instant::now();
        draw(&mut frame);
        let stats = frame.finish();
        // A software renderer draws within the call, which is not the engine's time.
        let in_driver = f64::from(stats.cpu_ms - stats.upload_ms);
        (start.elapsed().as_secs_f64() * 1000.0 - in_driver, stats)
    }

    fn moving(&mut self, batch: &mut SpriteBatch) -> f64 {
        self.frame(|frame| drift(frame, batch)).0
    }
}

fn art(side: u32) -> Result<Art> {
    let paint = |x, y| [Color::RED, Color::GREEN, Color::BLUE][(x + y) as usize % 3];
    Art::from(Image::from_fn(4 * side, side, paint)).cut(Grid::new(side, side))
}

fn drift(frame: &mut Frame, batch: &mut SpriteBatch) {
    batch.update(|sprite| {
        sprite.position.x = if sprite.position.x < SCREEN.x { sprite.position.x + 1.5 } else { 0.0 }
    });
    frame.draw(batch);
}

/// In rising order, without the first few.
fn samples(count: usize, sample: impl FnMut(usize) -> f64) -> Vec<f64> {
    let mut times = Vec::from_iter((0..count + 5).map(sample)).split_off(5);
    times.sort_by(f64::total_cmp);
    times
}

fn median(count: usize, sample: impl FnMut(usize) -> f64) -> f64 {
    samples(count, sample)[count / 2]
}

fn report(work: &str, ms: f64, other: &str, other_ms: f64) {
    println!("{work:44}{ms:8.3} ms, {:6.3}× {other} ({other_ms:.3} ms)", ms / other_ms);
}

fn rest() -> Result<()> {
    let mut stage = Stage::new()?;
    let mut batch = stage.crowd(1_000_000);
    let ids = Vec::from_iter(batch.iter().map(|(id, _)| id));
    let full = median(15, |_| stage.moving(&mut batch));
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

fn churn() -> Result<()> {
    const COUNT: usize = 100_000;
    let mut stage = Stage::new()?;
    let mut batch = stage.crowd(COUNT);
    let mut ids = Vec::from_iter(batch.iter().map(|(id, _)| id));
    let fresh = Vec::from_iter((0..COUNT / 10).map(|_| stage.sprite()));
    // Means, as a batch tidies up only now and then.
    let mean = |times: Vec<f64>| times.iter().sum::<f64>() / times.len() as f64;
    let steady = mean(samples(100, |_| stage.moving(&mut batch)));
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

fn map() -> Result<()> {
    let time = |size: IVec2| -> Result<f64> {
        let (mut stage, mut tiles, mut map) = (Stage::new()?, Tiles::default(), Map::new(art(16)?));
        for cell in (0..size.y).flat_map(|y| (0..size.x).map(move |x| IVec2::new(x, y))) {
            tiles.set(cell, Some(Tile::new(stage.random.u32(..4))));
        }
        map.layers.push(Layer::new("ground", LayerContent::Tiles(tiles)));
        let map = stage.headless.graphics().tile_map(map)?;
        let room = size.as_vec2() * 16.0 - SCREEN;
        Ok(median(200, |step| {
            let camera = Camera::new(SCREEN / 2.0 + Vec2::splat(step as f32 * 7.0) % room);
            stage.frame(|frame| frame.with_camera(&camera, |frame| frame.draw(&map))).0
        }))
    };
    let (large, small) = (time(IVec2::splat(4096))?, time(IVec2::new(81, 46))?);
    report("a 4096×4096 map, scrolling", large, "one of the screen's size", small);
    Ok(())
}

/// The process's memory. On a software renderer, that includes the GPU's.
fn resident_bytes() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kibibytes = status.split_once("VmRSS:")?.1.split_whitespace().next()?;
    Some(kibibytes.parse::<f64>().ok()? * 1024.0)
}

fn scale() -> Result<()> {
    let mut stage = Stage::new()?;
    let mut small = stage.crowd(400_000);
    let small_ms = median(15, |_| stage.moving(&mut small));
    let before = resident_bytes();
    let mut large = stage.crowd(4_000_000);
    report("4,000,000 moving", median(7, |_| stage.moving(&mut large)), "400,000", small_ms);
    if let Some((after, before)) = resident_bytes().zip(before) {
        println!("  they take {:.0} bytes each of the process's memory", (after - before) / 4e6);
    }
    Ok(())
}

/// The count swings as a scrolling view's does. A steady one shows the machine's own jitter.
fn swing() -> Result<()> {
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

fn main() -> Result<()> {
    type Work = fn() -> Result<()>;
    let all: [(&str, Work); 5] =
        [("scale", scale), ("rest", rest), ("churn", churn), ("map", map), ("swing", swing)];
    let named = Vec::from_iter(std::env::args().skip(1).filter(|word| !word.starts_with('-')));
    println!("{}", Stage::new()?.headless.graphics().device().renderer);
    let mut chosen =
        all.iter().filter(|(name, _)| named.is_empty() || named.iter().any(|own| own == name));
    chosen.try_for_each(|(_, work)| work())
}
