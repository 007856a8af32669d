//! Scrolling tile maps.

use palbatch::*;

use crate::stage::{SCREEN, Stage, art};
use crate::timing::{median, report};

/// A map should cost only what is in view.
pub fn large() -> Result<()> {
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

/// Four layers of small tiles, which should stay on the GPU while the camera moves.
pub fn tiles() -> Result<()> {
    const FULL_HD: Vec2 = vec2(1920.0, 1080.0);
    const SIDE: u32 = 8;
    const CELLS: IVec2 = ivec2(512, 256);
    const ANIMATED: u32 = 3;
    /// The share of each layer's cells that hold a tile.
    const FILLED: [f32; 4] = [1.0, 0.5, 0.25, 0.25];

    let mut stage = Stage::with(FULL_HD, SIDE)?;
    let mut map = Map::new(art(SIDE)?);
    let ripple = Clip::new("ripple", (0..4).map(|kind| (kind, 0.1)));
    map.kinds[ANIMATED as usize].animation = Some(ripple);
    for share in FILLED {
        let mut tiles = Tiles::default();
        for cell in (0..CELLS.y).flat_map(|y| (0..CELLS.x).map(move |x| ivec2(x, y))) {
            let animated = stage.random.f32() < 0.05;
            let kind = if animated { ANIMATED } else { stage.random.u32(..ANIMATED) };
            tiles.set(cell, (stage.random.f32() < share).then_some(Tile::new(kind)));
        }
        map.layers.push(Layer::new("tiles", LayerContent::Tiles(tiles)));
    }
    let map = stage.headless.graphics().tile_map(map)?;

    println!("tiles: four layers of 8 px tiles at 1920×1080, one tile in twenty animated");
    let cost = stage.cost(|frame, step| {
        frame.set_time(step as f64 / 60.0);
        let camera = Camera::new(FULL_HD / 2.0 + vec2(7.0, 3.0) * step as f32);
        frame.with_camera(&camera, |frame| frame.draw(&map));
    });
    cost.print("scrolling");
    Ok(())
}
