use palbatch::*;

use crate::support::*;

fn dots(count: u32) -> impl Iterator<Item = Sprite> {
    (0..count).map(|i| Sprite::rect((i % 64) as f32, (i / 64 % 64) as f32, 1.0, 1.0))
}

#[test]
fn an_untouched_batch_uploads_nothing_and_a_few_edits_little() {
    in_every_mode(64, 64, |headless| {
        for order in [Order::Added, Order::LayerThenY] {
            let mut batch = SpriteBatch::new();
            batch.order = order;
            let ids = Vec::from_iter(dots(100_000).map(|sprite| batch.add(sprite)));
            let mut upload =
                |batch: &mut SpriteBatch| headless.draw(|frame| frame.draw(batch)).uploaded_bytes;
            let all = upload(&mut batch);
            let settling = [(); 8].map(|()| upload(&mut batch));
            assert_eq!(settling.last(), Some(&0));
            batch.position.x = 3.0;
            assert_eq!(upload(&mut batch), 0);
            batch[ids[0]].position.x += 1.0;
            batch[ids[99_999]].position.x += 1.0;
            batch.remove(ids[50_000]);
            batch.add(Sprite::rect(0.0, 70.0, 1.0, 1.0));
            assert!((1..all / 100).contains(&upload(&mut batch)));
        }
    });
}

#[test]
fn a_record_is_only_as_long_as_it_needs_to_be() {
    let mut headless = Headless::new(64, 64).unwrap();
    headless.draw(|_| {});
    let mut bytes = |change: fn(Sprite) -> Sprite| {
        let mut batch: SpriteBatch = dots(100).map(change).collect();
        headless.draw(|frame| frame.draw(&mut batch)).uploaded_bytes / 100
    };
    assert_eq!(bytes(|sprite| sprite.mask([Color::RED; 3]).opacity(0.5)), 16);
    assert_eq!(bytes(|sprite| sprite.scale(2.0).flip_x(true)), 24);
    assert_eq!(bytes(|sprite| sprite.rotation(1.0).flash(Color::WHITE, 1.0)), 32);
}

#[test]
fn a_swinging_count_rebuilds_no_buffer() {
    let mut headless = Headless::new(64, 64).unwrap();
    let mut batch = SpriteBatch::new();
    for (i, count) in [30_000, 10, 20_000, 0, 30_000, 500, 31_000].into_iter().enumerate() {
        batch.clear();
        batch.extend(dots(count));
        let stats = headless.draw(|frame| {
            dots(count).for_each(|sprite| frame.draw(sprite));
            frame.draw(&mut batch);
        });
        assert_eq!(stats.sprites, 2 * u64::from(count));
        assert_eq!(stats.buffer_allocations, if i == 0 { 2 } else { 0 });
    }
}
