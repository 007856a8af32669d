use palbatch::*;

use crate::support::*;

#[test]
fn only_what_is_in_view_is_drawn_and_it_has_no_seams() {
    in_every_mode(150, 100, |headless| {
        let mut map = Map::new(solid(15, 15, Color::GREEN).into());
        map.layers.push(filled(300, |_, _| 0));
        let map = headless.graphics().tile_map(map).unwrap();
        for step in 0..60 {
            let zoom = [1.0, 1.37, 2.0][step % 3];
            let camera = Camera { zoom, ..Camera::new(vec2(2000.0, -31.0) + step as f32 * 0.01) };
            let (found, stats) = picture(headless, |frame| {
                frame.clear(MAGENTA);
                frame.with_camera(&camera, |frame| frame.draw(&map));
            });
            assert_pixels(&found, |_, _| Color::GREEN);
            assert!(stats.draws == 1 && stats.sprites <= 12 * 9, "{stats:?}");
        }
    });
}

#[test]
fn tiles_animate_take_palettes_and_pass_by_their_parallax() {
    let mut headless = Headless::new(2, 2).unwrap();
    let mut map =
        Map::new(Art::from(Image::from_fn(8, 1, |x, _| numbered(x))).cut(Grid::new(1, 1)).unwrap());
    map.layers.push(filled(8, |x, _| x.rem_euclid(8) as u32));
    map.layers[0].parallax = Vec2::splat(0.5);
    map.kinds[2].animation = Some(Clip::new("", [(2, 1.0), (7, 1.0)]));
    let palette = headless
        .graphics()
        .palette(&map.art[0].image().palette().unwrap().swap_index(3, MAGENTA))
        .unwrap();
    let mut map = headless.graphics().tile_map(map).unwrap();
    map.set_coloring(0, &palette);
    for (time, animated) in [(0.5, 2), (1.5, 7)] {
        headless.graphics().set_time(time);
        let camera = Camera::new(vec2(6.0, 0.0));
        let (found, _) =
            picture(&mut headless, |frame| frame.with_camera(&camera, |frame| frame.draw(&map)));
        assert_eq!(found.pixels()[..2], [numbered(animated), MAGENTA]);
    }
}

/// The column of a parallax layer's left edge in each frame of a pan by 0.1 pixels a frame.
fn edges_in_a_pan(parallax: f32, zoom: f32) -> Vec<u32> {
    let mut headless = Headless::new(81, 4).unwrap();
    let mut map = Map::new(solid(3, 3, Color::GREEN).into());
    map.layers.push(filled(1, |_, _| 0));
    map.layers[0].parallax = Vec2::splat(parallax);
    let map = headless.graphics().tile_map(map).unwrap();
    let edge = |step: i32| {
        let camera = Camera { zoom, ..Camera::new(vec2(step as f32 * 0.1 / zoom, 0.0)) };
        let (found, _) =
            picture(&mut headless, |frame| frame.with_camera(&camera, |frame| frame.draw(&map)));
        columns(&found, Color::GREEN)[0]
    };
    (-100..=100).map(edge).collect()
}

#[test]
fn a_parallax_layer_moves_one_way_a_pixel_at_a_time() {
    for zoom in [1.0, 4.0] {
        for (parallax, pixels) in [(0.3, 6), (0.5, 10), (1.5, 30)] {
            let mut edges = edges_in_a_pan(parallax, zoom);
            edges.dedup();
            let expected = Vec::from_iter((edges[0] - pixels..=edges[0]).rev());
            assert_eq!(edges, expected, "parallax {parallax}, zoom {zoom}");
        }
    }
}

#[test]
fn a_layer_at_parallax_0_is_still() {
    for zoom in [1.0, 4.0, 1.37] {
        let mut edges = edges_in_a_pan(0.0, zoom);
        edges.dedup();
        assert_eq!(edges.len(), 1, "zoom {zoom}: {edges:?}");
    }
}

#[test]
fn a_turned_map_has_no_pinholes() {
    in_every_mode(320, 240, |headless| {
        let mut map = Map::new(green_among_red(15));
        map.layers.push(filled(200, |_, _| 4));
        let map = headless.graphics().tile_map(map).unwrap();
        for step in 0..40 {
            let zoom = [1.0, 0.25, 1.37, 3.0][step % 4];
            let center = vec2(1500.3, -31.0) + step as f32 * 0.37;
            let camera = Camera { center, zoom, rotation: 0.001 + step as f32 * 0.11 };
            let (found, _) = picture(headless, |frame| {
                frame.clear(MAGENTA);
                frame.with_camera(&camera, |frame| frame.draw(&map));
            });
            assert_eq!([MAGENTA, Color::RED].map(|own| count(&found, own)), [0, 0], "{camera:?}");
        }
    });
}

#[test]
fn a_tiny_repeating_picture_fills_a_wide_view() {
    let mut headless = Headless::new(1200, 4).unwrap();
    let mut map = Map::new(solid(1, 1, Color::GREEN).into());
    map.layers.push(Layer::new("", LayerContent::Image { kind: 0, repeat: [true; 2] }));
    let map = headless.graphics().tile_map(map).unwrap();
    let camera = Camera { zoom: 0.25, ..Camera::new(Vec2::ZERO) };
    let (found, _) =
        picture(&mut headless, |frame| frame.with_camera(&camera, |frame| frame.draw(&map)));
    assert_pixels(&found, |_, _| Color::GREEN);
}
