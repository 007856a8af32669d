use palbatch::*;
use proptest::collection::vec;
use proptest::prelude::*;

use crate::seeded::for_seeded;
use crate::support::*;

fn dot(x: u32, y: u32, color: Color) -> Sprite {
    Sprite::rect(x as f32, y as f32, 1.0, 1.0).tint(color)
}

#[test]
fn sorted_sprites_of_many_sheets_and_palettes_are_one_draw() {
    in_every_mode(100, 101, |headless| {
        let sheets = Vec::from_iter((0..8).map(|_| sheet(headless, solid(1, 2, Color::WHITE))));
        let palettes =
            Vec::from_iter((0..200).map(|i| headless.graphics().palette(&[numbered(i)]).unwrap()));
        let sprite = |i: u32| {
            let (x, y) = (i as f32 % 100.0 + 0.5, (i / 100) as f32);
            let sprite = sheets[i as usize % 8].sprite(0).at(x, y).pivot(Pivot::TOP);
            sprite.palette(&palettes[i as usize % 200]).flip_x(i.is_multiple_of(3))
        };
        let mut batch: SpriteBatch = (0..10_000).rev().map(sprite).collect();
        batch.order = Order::LayerThenY;
        let (found, stats) = picture(headless, |frame| frame.draw(&mut batch));
        assert_eq!((stats.draws, stats.sprites), (1, 10_000));
        assert_pixels(&found, |x, y| numbered((y.min(99) * 100 + x) % 200));
    });
}

#[test]
fn interleaved_sprites_bars_quads_and_labels_are_one_draw_in_order() {
    let mut headless = Headless::new(320, 240).unwrap();
    let art = sheet(&mut headless, letter_f());
    let unit = |frame: &mut Frame, i: u32| {
        let (x, y) = ((i * 37 % 300) as f32, (i * 53 % 220) as f32);
        frame.draw(art.sprite(0).at(x, y).scale(4.0));
        frame.draw(Sprite::rect(x, y, 20.0, 3.0).tint(numbered(i)));
        frame.draw(Quad::rect(x, y + 3.0, 20.0, 3.0).colors([numbered(i + 1); 4]));
        frame.draw(Text::new(&i.to_string()).at(x, y));
    };
    let (together, stats) = picture(&mut headless, |frame| (0..1000).for_each(|i| unit(frame, i)));
    assert_eq!(stats.draws, 1);
    let (apart, stats) = picture(&mut headless, |frame| {
        for i in 0..1000 {
            unit(frame, i);
            frame.stats();
        }
    });
    assert_eq!(stats.draws, 1000);
    assert_same(&together, &apart);
}

#[test]
fn every_sprite_appears_around_16_bit_limits() {
    in_every_mode(280, 250, |headless| {
        for count in [1, 16_383, 16_385, 70_000] {
            let mut batch: SpriteBatch =
                (0..count).map(|i| dot(i % 280, i / 280, numbered(i))).collect();
            let (found, stats) = picture(headless, |frame| frame.draw(&mut batch));
            assert_eq!(stats.draws, 1);
            assert_pixels(&found, |x, y| {
                if y * 280 + x < count { numbered(y * 280 + x) } else { Color::BLACK }
            });
        }
    });
}

#[test]
fn four_million_sprites_are_one_draw() {
    let mut headless = Headless::new(1000, 500).unwrap();
    let sprite = |i| dot(i % 1000, i / 1000 % 500, numbered(i));
    let mut batch: SpriteBatch = (0..4_000_000).map(sprite).collect();
    let (found, stats) = picture(&mut headless, |frame| frame.draw(&mut batch));
    assert_eq!((stats.draws, stats.depth_draws, stats.uploaded_bytes / 4_000_000), (1, 1, 16));
    assert_pixels(&found, |x, y| numbered(3_500_000 + y * 1000 + x));
}

#[test]
fn hats_stay_on_top_at_equal_y() {
    in_every_mode(500, 16, |headless| {
        let mut batch = SpriteBatch::new();
        batch.order = Order::LayerThenY;
        batch.extend((0..500).flat_map(|x| [dot(x, 0, Color::BLUE), dot(x, 0, Color::RED)]));
        for_seeded(10, vec(0..16u8, 500), |heights| {
            for sprite in batch.iter_mut() {
                sprite.position.y = heights[sprite.position.x as usize].into();
            }
            let (found, _) = picture(headless, |frame| frame.draw(&mut batch));
            prop_assert_eq!((count(&found, Color::RED), count(&found, Color::BLUE)), (500, 0));
            Ok(())
        });
    });
}

#[test]
fn an_id_from_another_batch_finds_nothing() {
    let (mut ours, mut theirs) = (SpriteBatch::new(), SpriteBatch::new());
    ours.add(dot(0, 0, Color::RED));
    assert_eq!(ours.get(theirs.add(dot(0, 0, Color::BLUE))), None);
}

#[test]
fn an_update_on_all_cores_pairs_each_sprite_with_its_data() {
    let mut batch: SpriteBatch = (0..100_000).map(|_| dot(0, 0, Color::RED)).collect();
    batch.update_with(&mut Vec::from_iter(0..100_000), |sprite, &mut i| {
        sprite.position.x = i as f32
    });
    batch.update(|sprite| sprite.position.y = sprite.position.x);
    assert!(batch.iter().zip(0..).all(|((_, sprite), i)| sprite.position == Vec2::splat(i as f32)));
}

#[test]
fn quads_blend_their_corner_colours() {
    in_every_mode(256, 2, |headless| {
        let mask = sheet(headless, solid(1, 1, Color::GREEN));
        let ramp = |y| {
            Quad::rect(0.5, y, 255.0, 1.0).colors([
                Color::BLACK,
                Color::RED,
                Color::RED,
                Color::BLACK,
            ])
        };
        let masked = ramp(1.0).frame(mask.frame(0)).palette(Coloring::mask([Color::WHITE; 3]));
        for quads in [vec![ramp(0.0), ramp(1.0)], vec![ramp(0.0), masked]] {
            let (found, stats) =
                picture(headless, |frame| frame.draw(&mut QuadBatch::from_iter(quads)));
            assert_eq!(stats.draws, 1);
            for x in 1..255 {
                (0..2).for_each(|y| assert_near(found[(x, y)], Color::rgb(x as u8, 0, 0)));
            }
        }
    });
}

#[test]
fn an_update_on_all_cores_steps_over_what_was_removed() {
    let mut batch = SpriteBatch::new();
    let mut ids = Vec::from_iter((0..100_000).map(|_| batch.add(dot(0, 0, Color::RED))));
    let mut random = fastrand::Rng::with_seed(4);
    ids.retain(|&id| random.u8(..) > 30 || batch.remove(id).is_none());
    batch
        .update_with(&mut Vec::from_iter(1..80_001), |sprite, &mut i| sprite.position.x = i as f32);
    let expected = (1..80_001).chain(std::iter::repeat(0));
    assert!(ids.iter().zip(expected).all(|(&id, x)| batch[id].position.x == x as f32));
}
