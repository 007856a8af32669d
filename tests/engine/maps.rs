use palbatch::*;

use crate::support::*;

fn filled(side: i32, kind: impl Fn(i32, i32) -> u32) -> Layer {
    let mut tiles = Tiles::default();
    for (x, y) in (-side..side).flat_map(|y| (-side..side).map(move |x| (x, y))) {
        tiles.set(IVec2::new(x, y), Some(Tile::new(kind(x, y))));
    }
    Layer::new("", LayerContent::Tiles(tiles))
}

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
