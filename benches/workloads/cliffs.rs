//! Small changes to a scene that could cost far more than they are worth. Each scene is timed
//! without its change and with it.

use palbatch::*;

use crate::stage::{SCREEN, Stage};
use crate::timing::Cost;

pub struct Cliff {
    pub name: &'static str,
    about: &'static str,
    /// What is timed before the change, and after it.
    labels: [&'static str; 2],
    /// It is told whether to make the change.
    scene: fn(bool) -> Result<Cost>,
}

impl Cliff {
    pub fn run(&self) -> Result<()> {
        println!("{}: {}", self.name, self.about);
        (self.scene)(false)?.print(self.labels[0]);
        (self.scene)(true)?.print(self.labels[1]);
        Ok(())
    }
}

pub const ALL: [Cliff; 10] = [
    Cliff {
        name: "circle",
        about: "40,000 sprites drawn one by one",
        labels: ["alone", "with one circle among them"],
        scene: circle,
    },
    Cliff {
        name: "minimap",
        about: "a still batch of 90,000",
        labels: ["drawn once", "also as a minimap"],
        scene: |changed| drawn_again(changed, as_minimap),
    },
    Cliff {
        name: "shadow",
        about: "a still batch of 90,000",
        labels: ["drawn once", "also as a shadow"],
        scene: |changed| drawn_again(changed, as_shadow),
    },
    Cliff {
        name: "opacity",
        about: "a still batch of 90,000",
        labels: ["drawn once", "also at half opacity"],
        scene: |changed| drawn_again(changed, at_half_opacity),
    },
    Cliff {
        name: "strips",
        about: "5,000 sprites from nine strips",
        labels: ["of 2016×48", "of 2064×48"],
        scene: strips,
    },
    Cliff {
        name: "cycle",
        about: "a still batch of 60,000, and a palette that it does not use",
        labels: ["cycling opaque entries", "cycling a transparent one"],
        scene: cycle,
    },
    Cliff {
        name: "flip",
        about: "one flip_x a frame in a batch of 200,000",
        labels: ["in the order of adding", "sorted by y"],
        scene: flip,
    },
    Cliff {
        name: "add",
        about: "one add a frame to a batch of 200,000",
        labels: ["in the order of adding", "sorted by y"],
        scene: add,
    },
    Cliff {
        name: "palettes",
        about: "20,000 dropped palettes held by 1,000 batches, of which one is drawn",
        labels: ["alone", "a temporary palette a frame"],
        scene: palettes,
    },
    Cliff {
        name: "glyphs",
        about: "two texts of 13 letters take turns",
        labels: ["at size 200", "at size 400"],
        scene: glyphs,
    },
];

const COLORS: [Color; 3] = [Color::RED, Color::GREEN, Color::BLUE];

fn circle(with_circle: bool) -> Result<Cost> {
    let mut stage = Stage::new()?;
    let sprites = Vec::from_iter((0..40_000).map(|_| stage.sprite()));
    let (below, above) = sprites.split_at(sprites.len() / 2);
    Ok(stage.cost(|frame, _| {
        below.iter().for_each(|&sprite| frame.draw(sprite));
        if with_circle {
            frame.draw(Circle::new(SCREEN / 2.0, 20.0));
        }
        above.iter().for_each(|&sprite| frame.draw(sprite));
    }))
}

/// The sprites are ten layers deep, so that the first draw takes the depth path.
fn drawn_again(again: bool, draw_again: fn(&mut Frame, &mut SpriteBatch)) -> Result<Cost> {
    let mut stage = Stage::with(SCREEN, 10)?;
    let mut batch = stage.crowd(90_000);
    Ok(stage.cost(|frame, _| {
        frame.draw(&mut batch);
        if again {
            draw_again(frame, &mut batch);
        }
    }))
}

fn as_minimap(frame: &mut Frame, batch: &mut SpriteBatch) {
    batch.scale = Vec2::splat(0.1);
    frame.draw(&mut *batch);
    batch.scale = Vec2::ONE;
}

fn as_shadow(frame: &mut Frame, batch: &mut SpriteBatch) {
    batch.position = Vec2::splat(3.0);
    frame.with_material(Blend::Multiply, |frame| frame.draw(&mut *batch));
    batch.position = Vec2::ZERO;
}

fn at_half_opacity(frame: &mut Frame, batch: &mut SpriteBatch) {
    batch.opacity = 0.5;
    frame.draw(&mut *batch);
    batch.opacity = 1.0;
}

/// The wider strips are just over 2048 pixels, which an atlas may take as too large to share.
fn strips(wider: bool) -> Result<Cost> {
    const SIDE: u32 = 48;
    let frames = if wider { 43 } else { 42 };
    let mut stage = Stage::new()?;
    let mut sheets = Vec::new();
    for strip in 0..9 {
        let paint = |x, y| COLORS[((x + y) / (strip + 1)) as usize % COLORS.len()];
        let art = Art::from(Image::from_fn(frames * SIDE, SIDE, paint));
        sheets.push(stage.headless.graphics().sheet(&art.cut(Grid::new(SIDE, SIDE))?)?);
    }
    let mut sprites = Vec::from_iter((0..5000).map(|_| stage.sprite()));
    for sprite in &mut sprites {
        let sheet = &sheets[stage.random.usize(..sheets.len())];
        sprite.frame = sheet.frame(stage.random.usize(..frames as usize));
    }
    Ok(stage.cost(|frame, _| sprites.iter().for_each(|&sprite| frame.draw(sprite))))
}

fn cycle(transparent: bool) -> Result<Cost> {
    let mut stage = Stage::new()?;
    let mut colors = COLORS;
    if transparent {
        colors[0] = Color::TRANSPARENT;
    }
    let used = stage.headless.graphics().palette(&COLORS)?;
    let unused = stage.headless.graphics().palette(&colors)?;
    let mut batch: SpriteBatch = (0..60_000).map(|_| stage.sprite().palette(&used)).collect();
    Ok(stage.cost(|frame, _| {
        colors.rotate_left(1);
        frame.set_palette(&unused, &colors).expect("the palette is this renderer's");
        frame.draw(&mut batch);
    }))
}

fn large_batch(stage: &mut Stage, sorted: bool) -> SpriteBatch {
    let mut batch = stage.crowd(200_000);
    batch.order = if sorted { Order::LayerThenY } else { Order::Added };
    batch
}

fn flip(sorted: bool) -> Result<Cost> {
    let mut stage = Stage::new()?;
    let mut batch = large_batch(&mut stage, sorted);
    let ids = Vec::from_iter(batch.iter().map(|(id, _)| id));
    Ok(stage.cost(|frame, step| {
        batch[ids[step * 1000]].flip_x = true;
        frame.draw(&mut batch);
    }))
}

fn add(sorted: bool) -> Result<Cost> {
    let mut stage = Stage::new()?;
    let mut batch = large_batch(&mut stage, sorted);
    let fresh = Vec::from_iter((0..100).map(|_| stage.sprite()));
    Ok(stage.cost(|frame, step| {
        batch.add(fresh[step % fresh.len()]);
        frame.draw(&mut batch);
    }))
}

fn palettes(with_temporary: bool) -> Result<Cost> {
    let mut stage = Stage::new()?;
    let mut palettes = Vec::new();
    for _ in 0..20_000 {
        palettes.push(stage.headless.graphics().palette(&COLORS)?);
    }
    let mut batches: Vec<SpriteBatch> = Vec::new();
    for own in palettes.chunks(20) {
        batches.push(own.iter().map(|palette| stage.sprite().palette(palette)).collect());
    }
    stage.headless.draw(|frame| batches.iter_mut().for_each(|batch| frame.draw(batch)));
    drop(palettes);
    let sprite = stage.sprite();
    Ok(stage.cost(|frame, _| {
        frame.draw(&mut batches[0]);
        if with_temporary {
            let temporary = frame.palette(&COLORS).expect("there is room for one more");
            frame.draw(sprite.palette(&temporary));
        }
    }))
}

fn glyphs(larger: bool) -> Result<Cost> {
    let size = if larger { 400.0 } else { 200.0 };
    Ok(Stage::new()?.cost(|frame, step| {
        frame.draw(Text::new(["ABCDEFGHIJKLM", "NOPQRSTUVWXYZ"][step % 2]).size(size));
    }))
}
