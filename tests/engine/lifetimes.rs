//! A dropped sheet, palette or target keeps working while anything holds it or draws it.

use palbatch::*;

use crate::support::*;

/// Makes enough frames, pages and palettes for a new renderer to free every orphan that it may.
/// They are magenta, so they show if they take the place of something that is still drawn.
fn demand_room(gfx: &mut Graphics) {
    let many_frames = Art::from(solid(70, 70, MAGENTA)).cut(Grid::new(1, 1)).unwrap();
    gfx.sheet(&many_frames).unwrap();
    gfx.sheet_apart(&solid(1, 1, MAGENTA).into()).unwrap();
    for _ in 0..300 {
        gfx.palette(&[MAGENTA]).unwrap();
    }
}

/// Draws nothing for a while, as under a pause menu, and then demands room.
fn pause_and_load(headless: &mut Headless) {
    for _ in 0..3 {
        headless.draw(|_| {});
    }
    demand_room(headless.graphics());
    headless.draw(|_| {});
}

fn dot_sheet(headless: &mut Headless, color: Color) -> Sheet {
    sheet(headless, solid(1, 1, color))
}

fn dot(sheet: &Sheet, x: u32) -> Sprite {
    corner_at(sheet.sprite(0), x, 0)
}

/// Asserts that a frame shows these pixels, and that nothing has ever been left out.
#[track_caller]
fn assert_draws(headless: &mut Headless, expected: &[Color], draw: impl FnOnce(&mut Frame)) {
    let (found, stats) = picture(headless, draw);
    assert_eq!((found.pixels(), stats.stale_sprites), (expected, 0));
    assert!(headless.graphics().warnings().is_empty());
}

/// Draws for ten frames, with a glow first in the earliest, which reorders the frame's draws.
fn assert_stays_red_after_a_glow(headless: &mut Headless, draw: impl Fn(&mut Frame)) {
    for number in 0..10 {
        if number == 6 {
            demand_room(headless.graphics());
        }
        assert_draws(headless, &[Color::RED], |frame| {
            if number < 3 {
                let glow = Sprite::rect(0.0, 0.0, 1.0, 1.0);
                frame.with_material(Blend::Add, |frame| frame.draw(glow));
            }
            draw(frame);
        });
    }
}

/// A map of one red tile, whose colour comes from the palette.
fn map_with_palette(headless: &mut Headless) -> (TileMap, LivePalette) {
    let mut map = Map::new(solid(1, 1, Color::BLUE).into());
    map.layers.push(filled(1, |_, _| 0));
    let mut map = headless.graphics().tile_map(map).unwrap();
    let red = headless.graphics().palette(&[Color::RED]).unwrap();
    map.set_coloring(0, &red);
    (map, red)
}

#[test]
fn a_dropped_sheet_stays_while_each_frame_draws_it() {
    let mut headless = Headless::new(1, 1).unwrap();
    let sprite = dot(&dot_sheet(&mut headless, Color::RED), 0);
    assert_stays_red_after_a_glow(&mut headless, |frame| frame.draw(sprite));
}

#[test]
fn a_maps_dropped_palette_stays_while_each_frame_draws_it() {
    let mut headless = Headless::new(1, 1).unwrap();
    let (map, palette) = map_with_palette(&mut headless);
    drop(palette);
    assert_stays_red_after_a_glow(&mut headless, |frame| frame.draw(&map));
}

#[test]
fn a_map_keeps_its_palette_through_a_pause() {
    let mut headless = Headless::new(1, 1).unwrap();
    let (map, palette) = map_with_palette(&mut headless);
    headless.draw(|frame| frame.draw(&map));
    drop(palette);
    pause_and_load(&mut headless);
    assert_draws(&mut headless, &[Color::RED], |frame| frame.draw(&map));
}

#[test]
fn a_batch_keeps_its_sheet_and_palette_through_a_pause() {
    let mut headless = Headless::new(1, 1).unwrap();
    let art = dot_sheet(&mut headless, Color::BLUE);
    let red = headless.graphics().palette(&[Color::RED]).unwrap();
    let mut batch = SpriteBatch::from_iter([dot(&art, 0).palette(&red)]);
    headless.draw(|frame| frame.draw(&mut batch));
    drop((art, red));
    pause_and_load(&mut headless);
    assert_draws(&mut headless, &[Color::RED], |frame| frame.draw(&mut batch));
}

#[test]
fn a_batch_keeps_the_sheet_of_a_sprite_that_was_added_later() {
    let mut headless = Headless::new(2, 1).unwrap();
    let [first, later] = [Color::RED, Color::BLUE].map(|color| dot_sheet(&mut headless, color));
    let mut batch = SpriteBatch::from_iter([dot(&first, 0); 100]);
    headless.draw(|frame| frame.draw(&mut batch));
    batch.add(dot(&later, 1));
    headless.draw(|frame| frame.draw(&mut batch));
    drop(later);
    pause_and_load(&mut headless);
    assert_draws(&mut headless, &[Color::RED, Color::BLUE], |frame| frame.draw(&mut batch));
}

#[test]
fn a_batch_keeps_the_sheets_of_sprites_that_are_hidden_or_out_of_view() {
    let mut headless = Headless::new(2, 1).unwrap();
    headless.graphics().set_optimizations(Optimizations::ALWAYS);
    let sheets = [Color::RED, Color::BLUE].map(|color| dot_sheet(&mut headless, color));
    let mut batch = SpriteBatch::new();
    let [hidden, away] = [0, 1].map(|x| batch.add(dot(&sheets[x as usize], x)));
    headless.draw(|frame| frame.draw(&mut batch));
    batch[hidden].visible = false;
    batch[away].position.x = 1e5;
    settle(&mut headless, |frame| frame.draw(&mut batch));
    drop(sheets);
    pause_and_load(&mut headless);
    batch[hidden].visible = true;
    batch[away].position.x = 1.0;
    assert_draws(&mut headless, &[Color::RED, Color::BLUE], |frame| frame.draw(&mut batch));
}

#[test]
fn a_sprite_that_was_copied_to_a_second_batch_outlives_the_first() {
    let mut headless = Headless::new(1, 1).unwrap();
    let sprite = dot(&dot_sheet(&mut headless, Color::RED), 0);
    let mut first = SpriteBatch::from_iter([sprite]);
    let mut second = SpriteBatch::from_iter([Sprite::rect(0.0, 0.0, 1.0, 1.0); 100]);
    for copied in [false, true] {
        if copied {
            second.add(sprite);
        }
        settle(&mut headless, |frame| {
            frame.draw(&mut first);
            frame.draw(&mut second);
        });
    }
    drop(first);
    pause_and_load(&mut headless);
    assert_draws(&mut headless, &[Color::RED], |frame| frame.draw(&mut second));
}

/// Draws a batch, adds a sprite whose owner is dropped, and draws again in that frame and later.
fn assert_keeps_a_sprite_added_between_draws(make_red: impl FnOnce(&mut Frame) -> Sprite) {
    let mut headless = Headless::new(2, 1).unwrap();
    let mut batch = SpriteBatch::from_iter([Sprite::rect(0.0, 0.0, 1.0, 1.0); 100]);
    let red = make_red(&mut headless.frame());
    let expected = [Color::WHITE, Color::RED];
    assert_draws(&mut headless, &expected, |frame| {
        frame.draw(&mut batch);
        batch.add(corner_at(red, 1, 0));
        frame.draw(&mut batch);
    });
    for _ in 0..2 {
        assert_draws(&mut headless, &expected, |frame| {
            frame.draw(Text::new("#@W").color(Color::BLACK));
            frame.draw(&mut batch);
        });
        pause_and_load(&mut headless);
    }
}

#[test]
fn a_batch_keeps_a_dropped_target_that_was_added_between_two_draws() {
    assert_keeps_a_sprite_added_between_draws(|frame| {
        let target = frame.target(1, 1).unwrap();
        frame.draw_into(&target, |frame| frame.clear(Color::RED));
        target.sprite()
    });
}

#[test]
fn a_batch_keeps_a_dropped_sheet_that_was_added_between_two_draws() {
    assert_keeps_a_sprite_added_between_draws(|frame| {
        frame.sheet(&solid(1, 1, Color::RED).into()).unwrap().sprite(0)
    });
}

#[test]
fn a_loader_that_returns_only_sprites_works_whenever_it_is_called() {
    fn load(gfx: &mut Graphics) -> Vec<Sprite> {
        let art = gfx.sheet(&solid(1, 1, Color::BLUE).into()).unwrap();
        vec![dot(&art, 0), dot(&art, 1).palette(&gfx.palette(&[Color::RED]).unwrap())]
    }
    let moments: [fn(&mut Headless) -> Vec<Sprite>; 3] = [
        |headless| load(headless.graphics()),
        |headless| load(&mut headless.frame()),
        |headless| {
            headless.draw(|_| {});
            load(headless.graphics())
        },
    ];
    for load_at_some_moment in moments {
        let mut headless = Headless::new(2, 1).unwrap();
        let sprites = load_at_some_moment(&mut headless);
        for _ in 0..2 {
            pause_and_load(&mut headless);
            assert_draws(&mut headless, &[Color::BLUE, Color::RED], |frame| {
                sprites.iter().for_each(|&sprite| frame.draw(sprite));
            });
        }
    }
}

#[test]
fn an_orphan_works_until_its_room_is_needed_and_is_then_left_out_with_one_warning() {
    let orphans_after = |wait: fn(&mut Headless)| {
        let mut headless = Headless::new(2, 1).unwrap();
        let [kept, art] = [(); 2].map(|()| dot_sheet(&mut headless, Color::BLUE));
        let red = headless.graphics().palette(&[Color::RED]).unwrap();
        let sprites = [dot(&art, 0), dot(&kept, 1).palette(&red)];
        let draw = |frame: &mut Frame| sprites.iter().for_each(|&sprite| frame.draw(sprite));
        headless.draw(draw);
        drop((art, red));
        wait(&mut headless);
        headless.draw(draw);
        let (found, stats) = picture(&mut headless, draw);
        (headless, (found.pixels().to_vec(), stats.stale_sprites))
    };
    let idle: fn(&mut Headless) = |headless| assert_eq!(settle(headless, |_| {}).draws, 0);
    let load_at_once: fn(&mut Headless) = |headless| demand_room(headless.graphics());
    for wait in [idle, load_at_once] {
        assert_eq!(orphans_after(wait).1, (vec![Color::BLUE, Color::RED], 0));
    }
    let (mut headless, outcome) = orphans_after(|headless| {
        // A few hundred dropped palettes are kept in any case, so newer ones must push it out.
        let art = dot_sheet(headless, Color::BLUE);
        for _ in 0..12 {
            headless.draw(|frame| {
                for _ in 0..100 {
                    let palette = frame.palette(&[Color::GREEN]).unwrap();
                    frame.draw(dot(&art, 0).palette(&palette));
                }
            });
        }
        pause_and_load(headless);
    });
    assert_eq!(outcome, (vec![Color::BLACK; 2], 2));
    assert_warned_once(&mut headless, "a sprite was left out");
}

#[test]
fn another_renderers_resources_are_not_mistaken_for_ours() {
    let [mut ours, mut theirs] = [(); 2].map(|()| Headless::new(2, 1).unwrap());
    let _own = sheet(&mut ours, solid(1, 1, MAGENTA));
    let foreign = sheet(&mut theirs, solid(1, 1, Color::BLUE));
    let mut batch = SpriteBatch::from_iter([
        corner_at(foreign.sprite(0), 0, 0),
        Sprite::rect(1.0, 0.0, 1.0, 1.0),
    ]);
    for _ in 0..2 {
        assert_eq!(
            picture(&mut theirs, |frame| frame.draw(&mut batch)).0.pixels(),
            [Color::BLUE, Color::WHITE]
        );
        assert_eq!(
            picture(&mut ours, |frame| frame.draw(&mut batch)).0.pixels(),
            [Color::BLACK, Color::WHITE]
        );
    }
    assert_warned_once(&mut ours, "another renderer");
    assert!(theirs.graphics().warnings().is_empty());
    let palette = theirs.graphics().palette(&[Color::RED]).unwrap();
    assert!(ours.graphics().set_palette(&palette, &[Color::BLUE]).is_err());
}
