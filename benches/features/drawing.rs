use std::time::Instant;

use palbatch::*;

use crate::loading::picture;
use crate::{Cost, cost, row};

/// The CPU time of one frame, without what the driver takes to draw.
fn frames<T>(
    set_up: impl FnOnce(&mut Frame) -> Result<T>,
    mut draw: impl FnMut(&mut Frame, &mut T) -> Result<()>,
) -> Result<Cost> {
    let mut headless = Headless::new(1280, 720)?;
    let mut state = set_up(&mut headless.frame())?;
    cost(|| {
        let mut frame = headless.frame();
        draw(&mut frame, &mut state)?;
        let stats = frame.finish();
        let start = Instant::now();
        headless.wait_for_gpu();
        Ok(start.elapsed().as_secs_f64() * 1000.0 + f64::from(stats.driver_ms))
    })
}

/// Draws `count` things, all over the picture.
fn scatter<T>(
    count: u32,
    set_up: impl FnOnce(&mut Frame) -> Result<T>,
    draw: impl Fn(&mut Frame, &T, Vec2),
) -> Result<Cost> {
    frames(set_up, |frame, state| {
        (0..count)
            .for_each(|i| draw(frame, state, UVec2::new(i * 37 % 1280, i * 53 % 719).as_vec2()));
        Ok(())
    })
}

/// Makes `count` things in each frame, and drops them.
fn make<T>(count: u32, make: impl Fn(&mut Frame, u32) -> Result<T>) -> Result<Cost> {
    frames(|_| Ok(()), |frame, ()| (0..count).try_for_each(|i| make(frame, i).map(drop)))
}

fn dot(at: Vec2) -> Sprite {
    Sprite::rect(at.x, at.y, 3.0, 3.0)
}

/// Each step happens once in a process, so this comes first.
pub fn start_up() -> Result<()> {
    let mut last = Instant::now();
    let mut lap = |step| {
        let ms = std::mem::replace(&mut last, Instant::now()).elapsed().as_secs_f64() * 1000.0;
        println!("start-up, {step:32}{ms:9.3}");
    };
    let mut headless = Headless::new(1280, 720)?;
    lap("a context and a renderer");
    headless.draw(|frame| frame.draw(dot(Vec2::ZERO)));
    headless.wait_for_gpu();
    lap("the first sprite");
    headless.draw(|frame| frame.draw(Text::new("Press any key")));
    headless.wait_for_gpu();
    lap("the first text");
    Ok(())
}

fn resources() -> Result<()> {
    let arts = Vec::from_iter((0..97).map(|i| Art::from(picture(8 + i * 7 % 41, 8 + i * 11 % 37))));
    row("atlas, small sheets", 500, |count| {
        make(count, |gfx, i| gfx.sheet(&arts[i as usize % 97]))
    })?;
    row("atlas, one sheet's pixels", 1_000_000, |count| {
        let art = Art::from(picture(2000, count / 2000)).cut(Grid::new(20, 20))?;
        make(1, |gfx, _| gfx.sheet(&art))
    })?;
    row("new palettes", 1000, |count| make(count, |gfx, i| gfx.palette(&[Color::hex(i); 16])))?;
    row("new targets of 64×64", 20, |count| make(count, |gfx, _| gfx.target(64, 64)))?;
    row("new glyphs", 100, |count| {
        frames(
            |_| Ok(12.0),
            |frame, size| {
                for _ in 0..count / 10 {
                    *size += 0.01;
                    frame.draw(Text::new("abcdefghij").size(*size));
                }
                Ok(())
            },
        )
    })
}

fn things() -> Result<()> {
    let nothing = |_: &mut Frame| Ok(());
    row("wrapped, centred characters", 1000, |count| {
        let text = "A knight and a wizard walk into an inn. ".repeat(count as usize / 40);
        let text = Text::new(&text).wrap(900.0).align(Align::Center);
        scatter(1, nothing, |frame, (), _| frame.draw(text))
    })?;
    row("circles", 100, |count| {
        scatter(count, nothing, |frame, (), at| frame.draw(Circle::new(at, 12.0)))
    })?;
    row("nine-slices", 100, |count| {
        let art = Art::from(picture(9, 9));
        let panel = |gfx: &mut Frame| gfx.nine_slice(&art, 0, Some(Region::new(3, 3, 3, 3)));
        scatter(count, panel, |frame, panel, at| {
            panel.sprites(at.x, at.y, 20.0, 20.0).for_each(|sprite| frame.draw(sprite));
        })
    })?;
    row("animated sprites", 1000, |count| {
        let sheet = |gfx: &mut Frame| gfx.sheet(&Art::from(picture(48, 4)).cut(Grid::new(4, 4))?);
        let clip = Clip::new("", (0..12).map(|frame| (frame, 0.1)));
        scatter(count, sheet, |frame, sheet, at| {
            frame.draw(sheet.sprite(clip.frame_at(at.x as f64 / 7.0)).at(at.x, at.y));
        })
    })?;
    row("map cells in view", 4000, |count| {
        let (mut map, mut tiles) = (Map::new(picture(4, 4).into()), Tiles::default());
        (0..count as i32).for_each(|i| tiles.set(IVec2::new(i % 320, i / 320), Some(Tile::new(0))));
        map.layers.push(Layer::new("", LayerContent::Tiles(tiles)));
        scatter(1, |gfx| gfx.tile_map(map), |frame, map, _| frame.draw(map))
    })
}

fn states() -> Result<()> {
    let nothing = |_: &mut Frame| Ok(());
    row("sprites, each with a glow", 500, |count| {
        scatter(count, nothing, |frame, (), at| {
            frame.draw(dot(at));
            frame.with_material(Blend::Add, |frame| frame.draw(dot(at + 1.0)));
        })
    })?;
    row("palette edits between sprites", 200, |count| {
        let palette = |gfx: &mut Frame| Ok((gfx.sheet(&picture(4, 4).into())?, gfx.palette(&[])?));
        scatter(count, palette, |frame, (sheet, live), at| {
            frame.set_palette(live, &[Color::hex(at.x as u32); 16]).expect("it is live");
            frame.draw(sheet.sprite(0).at(at.x, at.y).palette(live));
        })
    })?;
    row("sprites in scissors", 20, |count| {
        scatter(count, nothing, |frame, (), at| {
            frame.with_scissor(Region::new(at.x as u32, 0, 2, 720), |frame| frame.draw(dot(at)));
        })
    })?;
    row("targets drawn into and with", 10, |count| {
        scatter(
            count,
            |gfx| gfx.target(32, 32),
            |frame, target, at| {
                frame.draw_into(target, |frame| frame.draw(dot(Vec2::ONE)));
                frame.draw(target.sprite().at(at.x, at.y));
            },
        )
    })?;
    row("small batches", 50, |count| {
        let batch = |i| SpriteBatch::from_iter([dot(Vec2::splat(i as f32)); 20]);
        frames(
            |_| Ok(Vec::from_iter((0..count).map(batch))),
            |frame, batches| {
                batches.iter_mut().for_each(|batch| frame.draw(batch));
                Ok(())
            },
        )
    })?;
    row("the overlay, over sprites", 100, |count| {
        frames(
            |_| Ok(Overlay::new()),
            |frame, overlay| {
                (0..count).for_each(|i| frame.draw(dot(Vec2::splat(i as f32))));
                overlay.draw(frame, 0.016);
                Ok(())
            },
        )
    })
}

pub fn run() -> Result<()> {
    resources()?;
    things()?;
    states()
}
