//! Features that each work alone, used together.

use palbatch::*;

use crate::support::*;

const A_FEW_KB: u64 = 16 << 10;

#[test]
fn a_small_repeating_picture_keeps_its_size() {
    let texel = |x: u32, y: u32| numbered(y % 4 * 4 + x % 4);
    for (repeat, height) in [([true, false], 4), ([true, true], 64)] {
        let mut headless = Headless::new(64, height).unwrap();
        let mut map = Map::new(Image::from_fn(4, 4, texel).into());
        map.layers.push(Layer::new("", LayerContent::Image { kind: 0, repeat }));
        let map = headless.graphics().tile_map(map).unwrap();
        assert_pixels(&picture(&mut headless, |frame| frame.draw(&map)).0, texel);
    }
}

#[test]
fn a_palette_turns_translucent_while_a_batch_names_another_renderers() {
    let mut other = Headless::new(1, 1).unwrap();
    // The last of these has a row that the second renderer's table does not reach.
    let foreign = [(); 8].map(|()| other.graphics().palette(&[Color::BLUE]).unwrap());

    let mut headless = Headless::new(2, 1).unwrap();
    headless.graphics().set_depth_path(DepthPath::Always);
    let dot = sheet(&mut headless, solid(1, 1, Color::RED));
    let fading = headless.graphics().palette(&[Color::GREEN]).unwrap();
    let mut batch = SpriteBatch::new();
    batch.add(corner_at(dot.sprite(0), 0, 0));
    batch.add(corner_at(dot.sprite(0), 1, 0).palette(&foreign[7]));
    headless.draw(|frame| frame.draw(&mut batch));

    headless.graphics().set_palette(&fading, &[Color::GREEN.with_alpha(128)]).unwrap();
    let (found, stats) = picture(&mut headless, |frame| frame.draw(&mut batch));
    assert_eq!(found.pixels(), [Color::RED, Color::BLACK]);
    assert_eq!(stats.stale_sprites, 1);
}

#[test]
fn a_batch_that_waits_for_its_first_draw_keeps_its_palette() {
    let mut headless = Headless::new(1, 1).unwrap();
    let dot = sheet(&mut headless, solid(1, 1, Color::WHITE));
    let red = headless.graphics().palette(&[Color::RED]).unwrap();
    let hero = corner_at(dot.sprite(0), 0, 0).palette(&red);
    // A menu shows the hero, and then hands it to the level.
    headless.draw(|frame| frame.draw(hero));
    let mut level = SpriteBatch::from_iter([hero]);
    drop(red);
    // A loading screen makes the level's other palettes.
    let mut others = Vec::new();
    for _ in 0..10 {
        headless.draw(|frame| {
            others.extend((0..30).map(|i| frame.palette(&[numbered(i)]).unwrap()));
        });
    }
    assert_eq!(picture(&mut headless, |frame| frame.draw(&mut level)).0[(0, 0)], Color::RED);
}

#[test]
fn layers_hold_when_a_batch_no_longer_shows_the_target_that_is_drawn_into() {
    let mut headless = Headless::new(1, 1).unwrap();
    let target = headless.frame().target(1, 1).unwrap();
    let dot = |color| Sprite::rect(0.0, 0.0, 1.0, 1.0).tint(color);
    let mut batch = SpriteBatch::from_iter([dot(Color::BLUE)]);
    let mirror = batch.add(target.sprite());
    headless.draw(|frame| frame.draw(&mut batch));
    batch.remove(mirror);
    let (found, _) = picture(&mut headless, |frame| {
        frame.with_layer(1, |frame| frame.draw(dot(Color::RED)));
        frame.draw(&mut batch);
        frame.draw_into(&target, |frame| frame.clear(Color::WHITE));
        frame.draw(dot(Color::GREEN));
    });
    assert_eq!(found[(0, 0)], Color::RED);
}

#[test]
fn joining_keeps_the_order_of_sprites_far_from_the_origin() {
    let mut headless = Headless::new(64, 8).unwrap();
    let art = sheet(&mut headless, solid(3, 3, Color::WHITE));
    let far = (1 << 23) as f32;
    let camera = Camera { zoom: 8.0, ..Camera::new(vec2(far, 0.0)) };
    // Out here floats are a unit apart, and the last two overlap by less than half of one.
    let dot = |x: f32, scale, color| art.sprite(0).scale(scale).at(far + x, 0.0).tint(color);
    let first = dot(-3.0, 0.3, Color::GREEN);
    let (glow, last) = (dot(1.0, 0.3, Color::BLUE), dot(2.0, 0.65, Color::RED));
    let [joined, apart] = [Optimizations::AUTO, Optimizations::NONE].map(|optimizations| {
        headless.graphics().set_optimizations(optimizations);
        let draw = |frame: &mut Frame| {
            frame.draw(first);
            frame.with_material(Blend::Add, |frame| frame.draw(glow));
            frame.draw(last);
        };
        picture(&mut headless, |frame| frame.with_camera(&camera, draw)).0
    });
    assert_same(&joined, &apart);
}

#[test]
fn many_edits_of_one_palette_leave_room_for_a_new_one() {
    let mut headless = Headless::new(1, 1).unwrap();
    let dot = sheet(&mut headless, solid(1, 1, Color::WHITE));
    let palette = headless.graphics().palette(&[Color::RED]).unwrap();
    headless.draw(|frame| {
        // More edits than the palette table has rows.
        for i in 0..33_000 {
            frame.set_palette(&palette, &[numbered(i)]).unwrap();
            frame.draw(dot.sprite(0).palette(&palette));
        }
        frame.stats();
        frame.palette(&[Color::BLUE]).unwrap();
    });
}

#[test]
fn a_still_batch_uploads_nothing_for_four_players_and_a_minimap() {
    let mut headless = Headless::new(64, 64).unwrap();
    let mut world: SpriteBatch = field_of_dots(90_000, 300).collect();
    world.order = Order::LayerThenY;
    let players = [(40.0, 40.0), (260.0, 40.0), (40.0, 260.0), (260.0, 260.0)];
    let players = players.map(|(x, y)| Camera::new(vec2(x, y)));
    let minimap = Camera { zoom: 0.2, ..Camera::new(vec2(150.0, 150.0)) };
    let stats = settle(&mut headless, |frame| {
        for camera in players.iter().chain([&minimap]) {
            frame.with_camera(camera, |frame| frame.draw(&mut world));
        }
    });
    assert_eq!(stats.uploaded_bytes, 0);
}

#[test]
fn a_still_deep_batch_uploads_nothing_as_it_blinks() {
    let mut headless = Headless::new(100, 100).unwrap();
    let mut batch: SpriteBatch = field_of_dots(10_000, 100).map(|dot| dot.scale(4.0)).collect();
    let mut blink = |frame: &mut Frame| {
        batch.opacity = if batch.opacity == 1.0 { 0.5 } else { 1.0 };
        frame.draw(&mut batch);
    };
    settle(&mut headless, &mut blink);
    assert_eq!([(); 2].map(|()| headless.draw(&mut blink).uploaded_bytes), [0, 0]);
}

/// A map of 8 px tiles, with one layer that is large enough to stay on the GPU.
fn large_map() -> Map {
    let art = Art::from(Image::from_fn(64, 8, |x, _| numbered(x))).cut(Grid::new(8, 8)).unwrap();
    let mut map = Map::new(art);
    map.layers.push(filled(150, |x, y| (x * y + x).rem_euclid(8) as u32));
    map
}

/// The most bytes that one frame uploads, after the first few. `step` gets the frame's number, and
/// gives the camera's centre.
fn worst_upload(map: Map, mut step: impl FnMut(&mut TileMap, f32) -> Vec2) -> u64 {
    let mut headless = Headless::new(1280, 720).unwrap();
    let mut map = headless.graphics().tile_map(map).unwrap();
    let uploads = Vec::from_iter((0..24).map(|number| {
        let camera = Camera::new(step(&mut map, number as f32));
        headless.draw(|frame| frame.with_camera(&camera, |frame| frame.draw(&map))).uploaded_bytes
    }));
    uploads.into_iter().skip(4).max().unwrap()
}

#[test]
fn a_tall_kind_of_tile_costs_nothing_in_a_layer_that_does_not_use_it() {
    let mut with_tree = large_map();
    with_tree.add_art(solid(8, 16, Color::GREEN).into());
    let scroll = |_: &mut TileMap, number| vec2(8.0 * number, 0.0);
    let [without, with] = [large_map(), with_tree].map(|map| worst_upload(map, scroll));
    assert!(with <= without + A_FEW_KB, "{with} bytes against {without}");
}

#[test]
fn a_layer_that_drifts_by_its_offset_uploads_as_little_as_one_that_scrolls() {
    let scrolling = worst_upload(large_map(), |_, number| vec2(8.0 * number, 0.0));
    let drifting = worst_upload(large_map(), |map, number| {
        map.layers_mut()[0].offset.x = -8.0 * number;
        Vec2::ZERO
    });
    assert!(drifting <= scrolling + A_FEW_KB, "{drifting} bytes against {scrolling}");
}

#[test]
fn baking_many_pictures_in_one_frame_leaves_no_large_buffer() {
    let mut headless = Headless::new(100, 100).unwrap();
    let target = headless.frame().target(100, 100).unwrap();
    let dots = |frame: &mut Frame| field_of_dots(10_000, 100).for_each(|dot| frame.draw(dot));
    settle(&mut headless, dots);
    let before = headless.graphics().buffer_bytes();
    headless.draw(|frame| (0..100).for_each(|_| frame.draw_into(&target, dots)));
    for _ in 0..300 {
        headless.draw(|frame| frame.draw(target.sprite()));
    }
    let after = headless.graphics().buffer_bytes();
    assert!(after <= 8 * before, "{after} bytes against {before}");
}

#[test]
fn a_small_batch_takes_a_small_buffer() {
    let mut headless = Headless::new(8, 8).unwrap();
    let mut batches =
        Vec::from_iter((0..2000).map(|_| SpriteBatch::from_iter(field_of_dots(3, 3))));
    headless.draw(|frame| batches.iter_mut().for_each(|batch| frame.draw(batch)));
    let bytes = headless.graphics().buffer_bytes();
    assert!(bytes <= 2000 * 2048, "{bytes} bytes for 6,000 sprites");
}
