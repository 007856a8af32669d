use palbatch::*;

use crate::support::*;

#[test]
fn a_batch_keeps_its_sheet_and_palette_alive() {
    let mut headless = Headless::new(1, 1).unwrap();
    let art = sheet(&mut headless, solid(1, 1, Color::BLUE));
    let red = headless.graphics().palette(&[Color::RED]).unwrap();
    let mut batch = SpriteBatch::from_iter([corner_at(art.sprite(0), 0, 0).palette(&red)]);
    drop((art, red));
    for _ in 0..3 {
        assert_eq!(picture(&mut headless, |frame| frame.draw(&mut batch)).0[(0, 0)], Color::RED);
        // These would take the freed places.
        sheet(&mut headless, solid(1, 1, MAGENTA));
        headless.graphics().palette(&[MAGENTA]).unwrap();
        headless.draw(|_| {});
    }
}

#[test]
fn a_sprite_of_a_freed_sheet_or_palette_is_left_out_and_counted() {
    let mut headless = Headless::new(1, 1).unwrap();
    let kept = sheet(&mut headless, solid(1, 1, Color::BLUE));
    let of_sheet = sheet(&mut headless, solid(1, 1, Color::BLUE)).sprite(0);
    let of_palette = kept.sprite(0).palette(&headless.graphics().palette(&[Color::RED]).unwrap());
    headless.draw(|_| {});
    let _successors =
        (sheet(&mut headless, solid(1, 1, MAGENTA)), headless.graphics().palette(&[MAGENTA]));
    let (found, stats) = picture(&mut headless, |frame| {
        frame.draw(corner_at(of_sheet, 0, 0));
        frame.draw(corner_at(of_palette, 0, 0));
    });
    assert_eq!((found[(0, 0)], stats.stale_sprites), (Color::BLACK, 2));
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
    let palette = theirs.graphics().palette(&[Color::RED]).unwrap();
    assert!(ours.graphics().set_palette(&palette, &[Color::BLUE]).is_err());
}

#[test]
fn dropped_art_gives_its_memory_back() {
    let mut headless = Headless::new(1, 1).unwrap();
    let large = Art::from(solid(1500, 1500, Color::BLUE));
    let mut sizes = Vec::new();
    for _ in 0..12 {
        let art = headless.graphics().sheet(&large).unwrap();
        let palettes =
            Vec::from_iter((0..20).map(|_| headless.graphics().palette(&[Color::RED]).unwrap()));
        let mut batch: SpriteBatch =
            palettes.iter().map(|palette| art.sprite(0).palette(palette)).collect();
        assert_eq!(picture(&mut headless, |frame| frame.draw(&mut batch)).0[(0, 0)], Color::RED);
        drop((art, palettes, batch));
        headless.draw(|_| {});
        sizes.push(headless.graphics().texture_bytes());
    }
    assert!(sizes.iter().all(|&bytes| bytes == sizes[0] && bytes < 17 << 20), "{sizes:?}");
}
