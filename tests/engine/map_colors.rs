//! Palettes for a whole map and for single cells, whether its tiles are streamed or resident.

use palbatch::*;

use crate::support::*;

const SIDE: u32 = 128;

/// It fills the surface with green tiles of one pixel. They come from two tilesets that number
/// their colours differently, and some are animated.
fn meadow(resident_tiles: When) -> (Headless, TileMap) {
    let mut headless = Headless::new(SIDE, SIDE).unwrap();
    let mut optimizations = headless.graphics().optimizations();
    optimizations.resident_tiles = resident_tiles;
    headless.graphics().set_optimizations(optimizations);
    let tileset = |colors: [Color; 2]| {
        Art::from(Image::new(2, 1, colors.into()).unwrap()).cut(Grid::new(1, 1)).unwrap()
    };
    let mut map = Map::new(tileset([Color::GREEN, Color::WHITE]));
    map.add_art(tileset([Color::WHITE, Color::GREEN]));
    map.kinds[1].animation = Some(Clip::new("", [(0, 1.0), (3, 1.0)]));
    map.layers.push(filled(SIDE as i32, |x, _| [0, 3, 1, 0][x.rem_euclid(4) as usize]));
    let map = headless.graphics().tile_map(map).unwrap();
    (headless, map)
}

fn green_to(headless: &mut Headless, color: Color) -> LivePalette {
    headless.graphics().palette(&Swap::ramp(&[Color::GREEN], &[color])).unwrap()
}

fn ground(map: &mut TileMap) -> &mut Tiles {
    map.layers_mut().last_mut().unwrap().tiles_mut().unwrap()
}

#[test]
fn one_swap_colours_every_tileset_and_cells_can_have_their_own() {
    for resident in [When::Never, When::Always] {
        let (mut headless, mut map) = meadow(resident);
        let [red, blue, magenta] =
            [Color::RED, Color::BLUE, MAGENTA].map(|color| green_to(&mut headless, color));
        let mut check = |map: &TileMap, cells: Color, rest: Color| {
            for time in [0.5, 1.5] {
                headless.graphics().set_time(time);
                let (found, stats) = picture(&mut headless, |frame| frame.draw(map));
                assert_pixels(&found, |x, y| if x == y { cells } else { rest });
                assert_eq!(stats.draws, 1);
            }
        };
        let number_diagonal = |map: &mut TileMap, number| {
            (0..SIDE as i32).for_each(|i| ground(map).set_palette(IVec2::splat(i), number));
        };
        check(&map, Color::GREEN, Color::GREEN);
        number_diagonal(&mut map, Some(700));
        map.recolor(&red);
        check(&map, Color::RED, Color::RED);
        map.set_palette(700, &blue);
        check(&map, Color::BLUE, Color::RED);

        // The numbers stay with their cells and their layer.
        ground(&mut map).set(IVec2::ONE, Some(Tile::new(0)));
        map.layers_mut().insert(0, Layer::new("", LayerContent::Tiles(Tiles::default())));
        map.set_palette(700, &magenta);
        map.recolor(Coloring::TINT);
        check(&map, MAGENTA, Color::GREEN);
        assert_eq!(ground(&mut map).palette(IVec2::ONE), Some(700));
        assert_eq!([map.palette(700), map.palette(0)], [Some((&magenta).into()), None]);

        number_diagonal(&mut map, None);
        check(&map, Color::GREEN, Color::GREEN);
    }
}

#[test]
fn recolouring_one_cell_uploads_next_to_nothing() {
    let (mut headless, mut map) = meadow(When::Auto);
    let palettes = [Color::RED, Color::BLUE].map(|color| green_to(&mut headless, color));
    settle(&mut headless, |frame| frame.draw(&map));
    for number in 0..20 {
        map.set_palette(number, &palettes[usize::from(number % 2)]);
        ground(&mut map).set_palette(IVec2::splat(5 * i32::from(number)), Some(number));
        let (found, stats) = picture(&mut headless, |frame| frame.draw(&map));
        assert_eq!(found.pixels().len() - count(&found, Color::GREEN), usize::from(number) + 1);
        // A palette that is new to a tileset also sends its colours.
        assert!(stats.uploaded_bytes <= if number < 8 { 16 << 10 } else { 1024 }, "{stats:?}");
    }
}

#[test]
fn a_map_keeps_the_palettes_of_cells_that_it_has_not_drawn_yet() {
    let (mut headless, mut map) = meadow(When::Never);
    map.recolor(&green_to(&mut headless, Color::RED));
    map.set_palette(0, &green_to(&mut headless, Color::BLUE));
    ground(&mut map).set_palette(IVec2::ZERO, Some(0));
    let unheld = sheet(&mut headless, solid(1, 1, Color::GREEN)).sprite(0);
    let unheld = unheld.palette(&green_to(&mut headless, Color::WHITE));
    // Palettes that have never been drawn are the last to be freed, so this takes many.
    for _ in 0..12 {
        headless.draw(|frame| (0..1000).for_each(|_| drop(frame.palette(&[MAGENTA]).unwrap())));
    }
    assert_eq!(headless.draw(|frame| frame.draw(unheld)).stale_sprites, 1);
    let (found, _) = picture(&mut headless, |frame| frame.draw(&map));
    assert_pixels(&found, |x, y| if x + y == 0 { Color::BLUE } else { Color::RED });
}
