//! Memory stays flat under churn.

use palbatch::*;

use crate::support::*;

/// The first atlas page, with room for the palettes and the table of frames.
const ONE_PAGE_BYTES: u64 = 18 << 20;

/// Loads and draws twelve levels, whose art would fill three pages, and ends each with `finish`.
fn assert_levels_share_a_page(mut finish: impl FnMut(SpriteBatch)) {
    let mut headless = Headless::new(1, 1).unwrap();
    let large = Art::from(solid(700, 700, Color::BLUE));
    for level in 0..12 {
        let art = headless.graphics().sheet(&large).unwrap();
        let palette = headless.graphics().palette(&[numbered(level)]).unwrap();
        let mut batch = SpriteBatch::from_iter([art.sprite(0).palette(&palette)]);
        let (found, stats) = picture(&mut headless, |frame| frame.draw(&mut batch));
        assert_eq!(found[(0, 0)], numbered(level));
        assert!(stats.texture_bytes < ONE_PAGE_BYTES, "level {level}: {stats:?}");
        finish(batch);
        drop((art, palette));
        settle(&mut headless, |_| {});
    }
}

#[test]
fn the_room_of_dropped_art_is_reused() {
    assert_levels_share_a_page(drop);
}

#[test]
fn a_cleared_batch_lets_go_of_its_art() {
    let mut cleared = Vec::new();
    assert_levels_share_a_page(|mut batch| {
        batch.clear();
        cleared.push(batch);
    });
}

#[test]
fn a_target_and_a_palette_for_each_frame_take_no_more_and_more_memory() {
    let mut headless = Headless::new(1, 1).unwrap();
    let art = sheet(&mut headless, solid(1, 1, Color::WHITE));
    let mut most_bytes = |frames| {
        let draw_one = |number| {
            let (found, stats) = picture(&mut headless, |frame| {
                let target = frame.target(64, 64).unwrap();
                let palette = frame.palette(&[numbered(number)]).unwrap();
                let dot = corner_at(art.sprite(0), 0, 0).palette(&palette);
                frame.draw_into(&target, |frame| frame.draw(dot));
                frame.draw(corner_at(target.sprite(), 0, 0));
            });
            assert_eq!(found[(0, 0)], numbered(number));
            stats.texture_bytes
        };
        (0..frames).map(draw_one).max().unwrap()
    };
    // The last 256 dropped palettes are kept, and the rest are freed each time that doubles.
    let (early, late) = (most_bytes(1000), most_bytes(1500));
    assert!(late <= early, "{early} bytes, and then {late}");
}

#[test]
fn a_large_draw_needs_no_new_buffer_as_the_draws_before_it_come_and_go() {
    let mut headless = Headless::new(200, 150).unwrap();
    let mut draw = |glows: u32| {
        let stats = headless.draw(|frame| {
            for glow in 0..glows {
                let blend = [Blend::Add, Blend::Screen][glow as usize % 2];
                frame.with_material(blend, |frame| frame.draw(Sprite::rect(0.0, 0.0, 9.0, 9.0)));
            }
            field_of_dots(30_000, 200).for_each(|dot| frame.draw(dot));
            frame.draw(Circle::new(vec2(50.0, 50.0), 20.0));
        });
        (stats.buffer_allocations, headless.graphics().buffer_bytes())
    };
    let (_, early_bytes) = [0, 59, 0, 59].map(&mut draw)[3];
    assert!(early_bytes >= 30_000 * 16, "{early_bytes} bytes cannot hold the sprites");
    let later = Vec::from_iter((0..200).map(|number| draw(number % 60)));
    let allocations: u32 = later.iter().map(|&(allocations, _)| allocations).sum();
    let most_bytes = later.iter().map(|&(_, bytes)| bytes).max().unwrap();
    assert!(allocations <= 4, "{allocations} buffers were made or enlarged");
    assert!(most_bytes <= 2 * early_bytes, "{early_bytes} bytes, and then {most_bytes}");
}
