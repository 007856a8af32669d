//! A batch behaves as a plain list would, however it is edited.

use palbatch::*;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::seeded::for_seeded;
use crate::support::*;

const SIDE: u32 = 24;

#[derive(Clone, Copy, Debug)]
enum Action {
    Add,
    Replace,
    Remove,
    SetOrder(Order),
    ToggleAll,
    Retain,
    RetainWith,
}

/// An action is done `times` times, on the sprites and indices that follow from `first`.
#[derive(Clone, Copy, Debug)]
struct Step {
    action: Action,
    times: u32,
    first: u32,
}

fn step() -> impl Strategy<Value = Step> {
    let action = prop_oneof![
        8 => Just(Action::Add),
        4 => Just(Action::Replace),
        5 => Just(Action::Remove),
        1 => select(&[Order::Added, Order::Layer, Order::LayerThenY]).prop_map(Action::SetOrder),
        2 => select(&[Action::ToggleAll, Action::Retain, Action::RetainWith]),
    ];
    let step = |(action, times, first)| Step { action, times, first };
    (action, select(&[1, 1, 3, 300]), 0..100_000u32).prop_map(step)
}

/// Its place, colour and layer are scattered by its number. A few are larger.
fn dot(number: u32) -> Sprite {
    let color = numbered(number);
    let [x, y] = [color.r, color.g].map(|byte| (u32::from(byte) % SIDE) as f32);
    let side = if color.b == 0 { 2.0 } else { 1.0 };
    Sprite::rect(x, y, side, side).tint(color).layer(i16::from(color.b % 3) - 1)
}

fn act(batch: &mut SpriteBatch, list: &mut Vec<(SpriteId, Sprite)>, action: Action, number: u32) {
    let new = dot(number);
    let pick = (number as usize * 7919).checked_rem(list.len());
    match (action, pick) {
        (Action::Add, _) | (_, None) => list.push((batch.add(new), new)),
        (Action::Replace, Some(pick)) => {
            batch[list[pick].0] = new;
            list[pick].1 = new;
        }
        (Action::Remove, Some(pick)) => {
            let (id, old) = list.remove(pick);
            assert_eq!((batch.remove(id), batch.remove(id)), (Some(old), None));
        }
        (Action::SetOrder(order), _) => batch.order = order,
        (Action::ToggleAll, _) => batch.update_with(list, |sprite, (_, listed)| {
            sprite.visible ^= true;
            listed.visible ^= true;
        }),
        (Action::Retain, _) => {
            batch.retain(|sprite| sprite.tint.r != 7);
            list.retain(|(_, sprite)| sprite.tint.r != 7);
        }
        (Action::RetainWith, _) => batch.retain_with(list, |sprite, _| sprite.tint.g != 7),
    }
}

fn draw_one_by_one(frame: &mut Frame, list: &[(SpriteId, Sprite)], order: Order) {
    let mut sprites = Vec::from_iter(list.iter().map(|&(_, sprite)| sprite));
    if order == Order::LayerThenY {
        sprites.sort_by_key(|sprite| sprite.position.y as i32);
    }
    if order != Order::Added {
        sprites.sort_by_key(|sprite| sprite.layer);
    }
    sprites.into_iter().for_each(|sprite| frame.draw(sprite.layer(0)));
}

#[test]
fn random_edits_draw_as_a_plain_list_would() {
    let mut plain = Headless::new(SIDE, SIDE).unwrap();
    in_every_mode(SIDE, SIDE, |headless| {
        let optimizations = select(&[Optimizations::AUTO, Optimizations::ALWAYS]);
        for_seeded(12, (optimizations, vec(step(), 0..100)), |(optimizations, steps)| {
            headless.graphics().set_optimizations(optimizations);
            let (mut batch, mut list) = (SpriteBatch::new(), Vec::new());
            for Step { action, times, first } in steps {
                (first..first + times)
                    .for_each(|number| act(&mut batch, &mut list, action, number));
                prop_assert!(batch.iter().map(|(id, &own)| (id, own)).eq(list.iter().copied()));
                let (found, _) = picture(headless, |frame| frame.draw(&mut batch));
                let draw_list = |frame: &mut Frame| draw_one_by_one(frame, &list, batch.order);
                assert_same(&found, &picture(&mut plain, draw_list).0);
            }
            Ok(())
        });
        assert!(headless.graphics().warnings().is_empty());
    });
}

#[test]
fn data_stays_with_its_sprite_through_removals() {
    let mut batch = Batch::<Sprite, u32>::with_data();
    let ids = Vec::from_iter((0..100).map(|i| batch.add_with(Sprite::rect(0.0, 0.0, 1.0, 1.0), i)));
    batch.remove(ids[3]);
    batch.update_each(|sprite, number| sprite.position.x = *number as f32);
    batch.retain_each(|_, number| *number % 10 != 5);
    for (id, number) in ids.into_iter().zip(0..) {
        let expected = (number != 3 && number % 10 != 5).then_some(number);
        assert_eq!(batch.data(id).copied(), expected);
        assert_eq!(batch.get(id).map(|sprite| sprite.position.x as u32), expected);
    }
}

#[test]
fn data_of_another_length_is_reported_once() {
    let pairings: [fn(&mut SpriteBatch, &mut Vec<u8>); 2] = [
        |batch, data| batch.update_with(data, |_, _| {}),
        |batch, data| batch.retain_with(data, |_, _| true),
    ];
    for pair in pairings {
        let mut headless = Headless::new(1, 1).unwrap();
        let (mut batch, mut data) = (SpriteBatch::new(), vec![0; 3]);
        let ids = [0, 1, 2].map(|number| batch.add(dot(number)));
        batch.remove(ids[0]);
        for _ in 0..2 {
            pair(&mut batch, &mut data);
            headless.draw(|frame| frame.draw(&mut batch));
        }
        assert_warned_once(&mut headless, "data of another length");
    }
}
