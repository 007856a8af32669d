//! Numbers and states that make no sense harm nothing else.

use std::panic::{AssertUnwindSafe, catch_unwind};

use palbatch::*;

use crate::support::*;

const ODD: [f32; 9] =
    [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, f32::MIN, 1e20, -3e9, 1e-42, 0.0];

/// Whatever `odd` draws, a sprite and a label that are drawn over it come out as they would alone.
fn assert_harmless(headless: &mut Headless, mut odd: impl FnMut(&mut Frame, f32)) {
    let mut over = |odd: &mut dyn FnMut(&mut Frame)| {
        let draw = |frame: &mut Frame| {
            odd(frame);
            frame.draw(Sprite::rect(0.0, 0.0, 32.0, 24.0).tint(Color::BLUE));
            frame.draw(Sprite::rect(3.0, 5.0, 1.0, 2.0));
            frame.draw(Text::new("ok").at(9.0, 2.0));
        };
        picture(headless, draw).0
    };
    let alone = over(&mut |_| {});
    for number in ODD {
        println!("with {number}");
        assert_same(&over(&mut |frame| odd(frame, number)), &alone);
    }
}

#[test]
fn odd_sprites_shapes_and_text() {
    in_every_mode(32, 24, |headless| {
        let art = sheet(headless, letter_f());
        let panel =
            headless.graphics().nine_slice(&letter_f().into(), 0, Some(Region::new(1, 1, 1, 1)));
        let (sprite, panel) = (art.sprite(0), panel.unwrap());
        assert_harmless(headless, |frame, odd| {
            let sprites = [
                sprite.at(odd, 3.0),
                sprite.at(odd, -odd).stretch(odd, 2.0),
                sprite.rotation(odd).pivot(Pivot::at(odd, odd)),
                sprite.opacity(odd).flash(Color::RED, odd).param(odd),
                Sprite::line(Vec2::ONE, Vec2::splat(odd), odd),
            ];
            sprites
                .into_iter()
                .chain(panel.sprites(odd, 0.0, odd, -4.0))
                .for_each(|own| frame.draw(own));
            let mut batch = SpriteBatch::from_iter(sprites);
            batch.order = Order::LayerThenY;
            frame.draw(&mut batch);
            (batch.position.x, batch.scale.y, batch.opacity) = (odd, odd, odd);
            frame.draw(&mut batch);
            frame.with_material(Blend::Add, |frame| {
                frame.draw(Quad::rect(odd, 0.0, 9.0, odd));
                frame.draw(Circle::new(Vec2::ONE, odd).outline(odd));
            });
            frame.draw(
                Text::new("a b\0\n\u{10ffff}").size(odd).wrap(odd).at(odd, 0.0).align(Align::Right),
            );
            frame.draw(Text::new("a b").size(odd));
        });
    });
}

#[test]
fn odd_cameras_and_times_over_a_map_whose_tiles_lie_far_apart() {
    let mut headless = Headless::new(32, 24).unwrap();
    let (mut map, mut tiles) = (Map::new(solid(1, 1, Color::RED).into()), Tiles::default());
    for cell in [IVec2::MIN, IVec2::ZERO, IVec2::MAX] {
        tiles.set(cell, Some(Tile::new(0)));
    }
    map.kinds[0].animation = Some(Clip::new("", [(0, 0.1), (0, f32::INFINITY)]));
    map.layers.push(Layer::new("", LayerContent::Tiles(tiles)));
    let map = headless.graphics().tile_map(map).unwrap();
    for change in 0..3 {
        assert_harmless(&mut headless, |frame, odd| {
            let mut camera = Camera::new(Vec2::ZERO);
            *[&mut camera.center.x, &mut camera.zoom, &mut camera.rotation][change] = odd;
            frame.set_time(odd.into());
            frame.with_camera(&camera, |frame| frame.draw(&map));
        });
    }
    let wide = Camera { zoom: 0.01, ..Camera::new(Vec2::ZERO) };
    assert_eq!(
        headless.draw(|frame| frame.with_camera(&wide, |frame| frame.draw(&map))).sprites,
        1
    );
}

#[test]
fn a_camera_recovers_from_an_odd_step_or_target() {
    for odd in ODD {
        let mut camera = Camera::new(Vec2::ZERO);
        camera.follow(Vec2::ONE, 0.2, odd);
        camera.follow(Vec2::ONE, odd, 0.1);
        camera.follow(Vec2::splat(odd), 0.2, 0.1);
        camera.follow(Vec2::ONE, 0.2, 1000.0);
        assert_eq!(camera.center, Vec2::ONE, "with {odd}");
    }
}

#[test]
fn a_surface_of_no_size_takes_any_drawing() {
    let mut headless = Headless::new(4, 4).unwrap();
    let (ctx, _) = headless.miniquad();
    let params = miniquad::TextureParams { width: 0, height: 0, ..Default::default() };
    let texture = ctx.new_render_texture(params);
    let pass = ctx.new_render_pass(texture, None);
    let (surface, mut gfx) = (Surface::pass(ctx, pass).lend_depth(), Graphics::new(ctx).unwrap());
    let mut frame = gfx.frame(ctx, surface);
    frame.clear(Color::RED);
    frame.with_camera(&Camera::new(Vec2::ZERO), |frame| frame.draw(Text::new("hidden")));
    Overlay::new().draw(&mut frame, 0.0);
    assert!(frame.target(0, 9).is_err() && frame.screenshot().pixels().is_empty());
    assert_eq!(frame.finish().draws, 0);
    headless.screenshot().expect("GL saw nothing wrong");
}

#[test]
fn a_full_atlas_refuses_more_and_recovers() {
    let mut headless = Headless::new(1, 1).unwrap();
    let (dot, kept) =
        (Art::from(solid(1, 1, MAGENTA)), sheet(&mut headless, solid(1, 1, Color::RED)));
    let many = Art::from(solid(255, 255, MAGENTA)).cut(Grid::new(1, 1)).unwrap();
    let gfx = headless.graphics();
    let mut filling = vec![gfx.sheet(&many).unwrap()];
    filling.extend(std::iter::from_fn(|| gfx.sheet_apart(&dot).ok()));
    assert!(
        gfx.sheet_apart(&dot).unwrap_err().to_string().contains("pages is 1025, over the limit")
    );
    filling.push(gfx.sheet(&many.cut(Grid::new(1, 1).margin(1)).unwrap()).unwrap());
    filling.extend(std::iter::from_fn(|| gfx.sheet(&dot).ok()));
    assert!(gfx.sheet(&dot).unwrap_err().to_string().contains("frames is 131073, over the limit"));
    let draw = |frame: &mut Frame| {
        assert!(frame.target(1, 1).is_err());
        frame.draw(Text::new("A").at(9.0, 9.0));
        frame.draw(corner_at(kept.sprite(0), 0, 0));
    };
    let (found, stats) = picture(&mut headless, draw);
    assert_eq!((found[(0, 0)], stats.sprites), (Color::RED, 1));
    drop(filling);
    headless.draw(|_| {});
    assert_eq!(headless.draw(|frame| frame.draw(Text::new("A"))).sprites, 1);
}

#[test]
fn a_full_batch_refuses_more() {
    let dot = Sprite::rect(0.0, 0.0, 1.0, 1.0);
    let mut batch = SpriteBatch::from_iter(std::iter::repeat_n(dot, SpriteBatch::MAX_LEN - 1));
    let [last, refused] = [0; 2].map(|_| batch.add(dot));
    assert_eq!((batch.get(last), batch.get(refused)), (Some(&dot), None));
    assert_eq!((batch.remove(refused), batch.len()), (None, SpriteBatch::MAX_LEN));
}

#[test]
fn frames_of_two_renderers_can_be_open_at_once() {
    let [mut a, mut b] = [(); 2].map(|()| Headless::new(1, 1).unwrap());
    let (mut first, mut second) = (a.frame(), b.frame());
    first.draw(Sprite::rect(0.0, 0.0, 1.0, 1.0).tint(Color::RED));
    second.draw(Sprite::rect(0.0, 0.0, 1.0, 1.0).tint(Color::BLUE));
    drop(Headless::new(1, 1));
    drop((first, second));
    assert_eq!([a, b].map(|mut own| own.screenshot().unwrap()[(0, 0)]), [Color::RED, Color::BLUE]);
}

#[test]
fn a_renderer_refuses_another_context() {
    let [mut a, mut b] = [(); 2].map(|()| Headless::new(1, 1).unwrap());
    let (mut gfx, (other, pass)) = (Graphics::new(a.miniquad().0).unwrap(), b.miniquad());
    let (_theirs, surface) = (Graphics::new(other).unwrap(), Surface::pass(other, pass));
    let refusal = catch_unwind(AssertUnwindSafe(|| drop(gfx.frame(other, surface)))).unwrap_err();
    assert!(refusal.downcast_ref::<&str>().unwrap().contains("the context that made it"));
}

#[test]
fn another_renderers_effect_and_target_are_left_out() {
    let [mut ours, mut theirs] = [(); 2].map(|()| Headless::new(1, 1).unwrap());
    let source = "vec4 effect(vec4 color, Fragment at) { return vec4(0.0); }";
    let effect = theirs.frame().effect(source).unwrap();
    let target = theirs.frame().target(1, 1).unwrap();
    let (found, stats) = picture(&mut ours, |frame| {
        frame.with_material(&effect, |frame| frame.draw(Sprite::rect(0.0, 0.0, 1.0, 1.0)));
        frame.draw_into(&target, |frame| frame.clear(MAGENTA));
        frame.draw(target.sprite());
    });
    assert_eq!((found[(0, 0)], stats.stale_sprites), (Color::WHITE, 1));
    let warnings = ours.graphics().warnings();
    assert!(warnings.iter().all(|warning| warning.contains("another renderer")), "{warnings:?}");
    assert_eq!(warnings.len(), 3, "one each for the effect, the target and its sprite");
}

#[test]
fn a_frame_goes_on_after_a_target_is_refused() {
    let (found, _) = picture(&mut Headless::new(3, 3).unwrap(), |frame| {
        assert!(frame.target(0, 9).is_err());
        frame.draw(Sprite::rect(0.0, 0.0, 3.0, 3.0));
    });
    assert_eq!(count(&found, Color::WHITE), 9);
}
