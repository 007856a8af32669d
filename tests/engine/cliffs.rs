//! A small change to a scene costs about what it is worth, in bytes and draws.

use palbatch::*;

use crate::support::*;

const A_FEW_KB: u64 = 16 << 10;

#[test]
fn a_circle_leaves_the_sprites_around_it_as_small_as_they_were() {
    let mut headless = Headless::new(200, 200).unwrap();
    let [without, with] = [None, Some(20_000)].map(|circle_at| {
        let mut shift = 0.0;
        settle(&mut headless, |frame| {
            shift += 0.01;
            for (i, dot) in field_of_dots(40_000, 200).enumerate() {
                frame.draw(dot.position(dot.position + shift));
                if circle_at == Some(i) {
                    frame.draw(Circle::new(vec2(100.0, 100.0), 20.0));
                }
            }
        })
    });
    // Each record gains one word, which tells a sprite from a quad.
    assert!(
        with.uploaded_bytes <= without.uploaded_bytes * 5 / 4 + A_FEW_KB,
        "{with:?}\n{without:?}"
    );
    assert_eq!(with.draws, 1);
}

#[test]
fn a_still_batch_uploads_nothing_as_a_minimap_a_shadow_or_a_ghost() {
    let second_views = [
        ("minimap", Vec2::ZERO, 0.0625, 1.0, Blend::Normal),
        ("shadow", vec2(2.0, 2.0), 1.0, 0.4, Blend::Multiply),
        ("ghost", Vec2::ZERO, 1.0, 0.5, Blend::Normal),
    ];
    for (name, position, scale, opacity, blend) in second_views {
        let mut headless = Headless::new(100, 100).unwrap();
        let grown = |dot: Sprite| dot.scale(4.0);
        let mut batch: SpriteBatch = field_of_dots(90_000, 300).map(grown).collect();
        let mut draw = |frame: &mut Frame| {
            (batch.position, batch.scale, batch.opacity) = (Vec2::ZERO, Vec2::ONE, 1.0);
            frame.draw(&mut batch);
            (batch.position, batch.scale, batch.opacity) = (position, Vec2::splat(scale), opacity);
            frame.with_material(blend, |frame| frame.draw(&mut batch));
        };
        settle(&mut headless, &mut draw);
        for _ in 0..3 {
            let stats = headless.draw(&mut draw);
            assert_eq!((stats.uploaded_bytes, stats.draws), (0, 2), "{name}");
        }
    }
}

#[test]
fn strips_that_are_wider_than_the_first_page_are_still_one_draw() {
    for width in [2016, 2064] {
        let mut headless = Headless::new(43, 48).unwrap();
        let strip = |i| Art::from(solid(width, 48, numbered(i))).cut(Grid::new(48, 48)).unwrap();
        let strips = Vec::from_iter((0..9).map(|i| sheet(&mut headless, strip(i))));
        let (found, stats) = picture(&mut headless, |frame| {
            for i in 0..43 * 48 {
                frame.draw(corner_at(strips[i as usize % 9].sprite(i as usize), i % 43, i / 43));
            }
        });
        assert_eq!(stats.draws, 1, "{width} wide");
        assert_pixels(&found, |x, y| numbered((y * 43 + x) % 9));
    }
}

#[test]
fn cycling_a_transparent_entry_of_another_palette_leaves_a_batch_alone() {
    let mut headless = Headless::new(300, 200).unwrap();
    let art = sheet(&mut headless, solid(1, 1, Color::WHITE));
    let mut colors = [Color::RED, Color::TRANSPARENT, Color::BLUE];
    let [own, other] = [(); 2].map(|()| headless.graphics().palette(&colors).unwrap());
    let sprite = |i: u32| corner_at(art.sprite(0), i % 300, i / 300).palette(&own);
    let mut batch: SpriteBatch = (0..60_000).map(sprite).collect();
    settle(&mut headless, |frame| frame.draw(&mut batch));
    for _ in 0..6 {
        colors.rotate_left(1);
        headless.graphics().set_palette(&other, &colors).unwrap();
        let stats = headless.draw(|frame| frame.draw(&mut batch));
        assert!(stats.uploaded_bytes <= A_FEW_KB, "{stats:?}");
    }
}

/// Edits a sorted batch of 200,000 that has been still. The edit gets the id of one in the middle.
#[track_caller]
fn assert_cheap_in_a_sorted_batch(edit: impl Fn(&mut SpriteBatch, SpriteId)) {
    let mut headless = Headless::new(500, 400).unwrap();
    let art = sheet(&mut headless, solid(1, 2, Color::WHITE));
    let sprite = |i| art.sprite(0).at((i % 500) as f32 + 0.5, (i / 500) as f32).tint(numbered(i));
    let mut batch = SpriteBatch::new();
    batch.order = Order::LayerThenY;
    let ids = Vec::from_iter((0..200_000).rev().map(|i| batch.add(sprite(i))));
    // One mirrored sprite gives every record a scale from the start.
    batch[ids[0]].flip_x = true;
    settle(&mut headless, |frame| frame.draw(&mut batch));
    for id in [ids[100_250], ids[150_100], ids[30_400]] {
        edit(&mut batch, id);
        let stats = headless.draw(|frame| frame.draw(&mut batch));
        assert!((1..=A_FEW_KB).contains(&stats.uploaded_bytes), "{stats:?}");
    }
    let found = headless.screenshot().unwrap();
    headless.graphics().set_optimizations(Optimizations::NONE);
    let mut fresh: SpriteBatch = batch.iter().map(|(_, &sprite)| sprite).collect();
    fresh.order = batch.order;
    assert_same(&found, &picture(&mut headless, |frame| frame.draw(&mut fresh)).0);
}

#[test]
fn one_flip_in_a_sorted_batch_uploads_little() {
    assert_cheap_in_a_sorted_batch(|batch, id| batch[id].flip_x = true);
}

#[test]
fn one_sprite_that_changes_its_place_in_a_sorted_batch_uploads_little() {
    assert_cheap_in_a_sorted_batch(|batch, id| batch[id].position.y += 50.0);
}

#[test]
fn one_add_to_a_sorted_batch_uploads_little() {
    assert_cheap_in_a_sorted_batch(|batch, id| {
        batch.add(batch[id].tint(Color::RED));
    });
}

#[test]
fn a_temporary_palette_leaves_batches_of_dropped_palettes_alone() {
    let mut headless = Headless::new(200, 101).unwrap();
    let art = sheet(&mut headless, solid(1, 1, Color::WHITE));
    let dot = |gfx: &mut Graphics, i: u32| {
        corner_at(art.sprite(0), i % 200, i / 200).palette(&gfx.palette(&[numbered(i)]).unwrap())
    };
    let mut batches = Vec::new();
    for first in (0..20_000).step_by(20) {
        // Each is drawn in the frame that makes it, so that it holds its palettes from then on.
        headless.draw(|frame| {
            let mut batch: SpriteBatch = (first..first + 20).map(|i| dot(frame, i)).collect();
            frame.draw(&mut batch);
            batches.push(batch);
        });
    }
    let mut draw = |frame: &mut Frame| {
        batches.iter_mut().for_each(|batch| frame.draw(batch));
        let temporary = dot(frame, 20_000);
        frame.draw(temporary);
    };
    settle(&mut headless, &mut draw);
    for _ in 0..3 {
        let (found, stats) = picture(&mut headless, &mut draw);
        assert!(stats.uploaded_bytes <= A_FEW_KB && stats.buffer_allocations == 0, "{stats:?}");
        assert!((0..=20_000).all(|i| found.pixels()[i as usize] == numbered(i)));
    }
}

#[test]
fn large_texts_that_take_turns_are_rasterised_once() {
    let mut headless = Headless::new(1200, 1600).unwrap();
    let texts = ["ABCD\nEFGH\nIJKLM", "NOPQ\nRSTU\nVWXYZ"];
    for size in [200.0, 400.0] {
        let uploads = [0, 1, 0, 1, 0, 1].map(|turn| {
            headless.draw(|frame| frame.draw(Text::new(texts[turn]).size(size))).uploaded_bytes
        });
        let (first_turns, later_turns) = uploads.split_at(2);
        assert!(first_turns.iter().all(|&bytes| bytes > A_FEW_KB), "{uploads:?}");
        assert!(later_turns.iter().all(|&bytes| bytes <= A_FEW_KB), "{uploads:?}");
    }
}

#[test]
fn tile_layers_upload_next_to_nothing_as_they_scroll() {
    let [resident, streamed] = [Optimizations::AUTO, Optimizations::NONE].map(|optimizations| {
        let mut headless = Headless::new(800, 450).unwrap();
        headless.graphics().set_optimizations(optimizations);
        let texel = |x, y| if (x + y) % 3 == 0 { numbered(x) } else { Color::TRANSPARENT };
        let mut map =
            Map::new(Art::from(Image::from_fn(64, 8, texel)).cut(Grid::new(8, 8)).unwrap());
        map.kinds[7].animation = Some(Clip::new("", [(7, 0.1), (0, 0.1)]));
        for layer in 0..4 {
            map.layers.push(filled(100, |x, y| (x * y + x + layer).rem_euclid(8) as u32));
        }
        let map = headless.graphics().tile_map(map).unwrap();
        let uploads = Vec::from_iter((0..48).map(|number| {
            let camera = Camera::new(vec2(2.5, 1.0) * number as f32);
            headless.graphics().set_time(f64::from(number) / 60.0);
            let draw = |frame: &mut Frame| frame.with_camera(&camera, |frame| frame.draw(&map));
            headless.draw(draw).uploaded_bytes
        }));
        (uploads[8..].iter().sum::<u64>(), headless.screenshot().unwrap())
    });
    assert_same(&resident.1, &streamed.1);
    assert!(resident.0 < streamed.0 / 10, "{} bytes against {}", resident.0, streamed.0);
}
