//! One live palette on sheets that number their colours differently.

use palbatch::*;
use proptest::collection::vec;
use proptest::prelude::*;

use crate::seeded::for_seeded;
use crate::support::*;

const SKIN: Color = Color::hex(0xffc8a0);
const CLOTH: Color = Color::hex(0x4678ff);
const HAIR: Color = Color::hex(0x553311);

fn strip(colors: &[Color]) -> Image {
    Image::new(colors.len() as u32, 1, colors.to_vec()).unwrap()
}

/// Each sheet in a row of its own.
fn rows<'a>(sheets: &'a [Sheet], palette: &'a LivePalette) -> impl Iterator<Item = Sprite> + Clone {
    sheets.iter().zip(0..).map(move |(sheet, y)| corner_at(sheet.sprite(0), 0, y).palette(palette))
}

#[test]
fn a_sheets_palette_recolours_sheets_from_before_and_after_by_colour() {
    in_every_mode(3, 3, |headless| {
        let before = sheet(headless, strip(&[CLOTH, HAIR, SKIN]));
        let own = sheet(headless, strip(&[SKIN, CLOTH, CLOTH]));
        let red =
            headless.graphics().palette(&own.palette().unwrap().swap(CLOTH, Color::RED)).unwrap();
        let sheets = [before, own, sheet(headless, strip(&[HAIR, SKIN, CLOTH]))];
        let mut batch: SpriteBatch = rows(&sheets, &red).collect();
        for cloth in [Color::RED, Color::GREEN] {
            headless
                .graphics()
                .set_palette(&red, &sheets[1].palette().unwrap().swap(CLOTH, cloth))
                .unwrap();
            let (found, stats) = picture(headless, |frame| frame.draw(&mut batch));
            assert_eq!(found.pixels(), [cloth, HAIR, SKIN, SKIN, cloth, cloth, HAIR, SKIN, cloth]);
            assert_eq!(stats.draws, 1);
        }
    });
}

#[test]
fn a_bare_list_goes_entry_for_entry_until_it_is_given_a_swap() {
    let mut headless = Headless::new(2, 2).unwrap();
    let sheets = [[SKIN, CLOTH], [CLOTH, SKIN]].map(|colors| sheet(&mut headless, strip(&colors)));
    let list = sheets[0].palette().unwrap().swap(CLOTH, Color::RED);
    let live = headless.graphics().palette(&list[..]).unwrap();
    let mut batch: SpriteBatch = rows(&sheets, &live).collect();
    let mut draw = |headless: &mut Headless| picture(headless, |frame| frame.draw(&mut batch)).0;
    assert_eq!(draw(&mut headless).pixels(), [SKIN, Color::RED, SKIN, Color::RED]);
    headless.graphics().set_palette(&live, &Swap::ramp(&[CLOTH], &[Color::RED])).unwrap();
    assert_eq!(draw(&mut headless).pixels(), [SKIN, Color::RED, Color::RED, SKIN]);
    headless.graphics().set_palette(&live, &[HAIR, SKIN]).unwrap();
    assert_eq!(draw(&mut headless).pixels(), [HAIR, SKIN, HAIR, SKIN]);
}

#[test]
fn a_palette_that_is_loaded_from_art_is_a_bare_list() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("night.png");
    Image::from_fn(2, 2, |x, y| [Color::RED, Color::BLUE][(x ^ y) as usize]).save(&path).unwrap();
    let mut headless = Headless::new(2, 1).unwrap();
    let sheets = [sheet(&mut headless, strip(&[SKIN, CLOTH]))];
    let live = headless.graphics().palette(&Palette::load(&path).unwrap()).unwrap();
    let (found, _) =
        picture(&mut headless, |frame| rows(&sheets, &live).for_each(|own| frame.draw(own)));
    assert_eq!(found.pixels(), [Color::RED, Color::BLUE]);
}

#[test]
fn twin_entries_stay_apart_on_files_that_share_them() {
    let mut headless = Headless::new(2, 2).unwrap();
    let sheets = [SKIN, HAIR].map(|third| {
        let image = Image::from_indices(2, 1, vec![0, 1], [CLOTH, CLOTH, third].into());
        sheet(&mut headless, image.unwrap())
    });
    let live = headless
        .graphics()
        .palette(&sheets[0].palette().unwrap().swap_index(1, Color::RED))
        .unwrap();
    let (found, _) =
        picture(&mut headless, |frame| rows(&sheets, &live).for_each(|own| frame.draw(own)));
    assert_eq!(found.pixels(), [CLOTH, Color::RED, CLOTH, Color::RED]);
}

#[test]
fn an_edit_between_draws_reaches_the_later_ones_on_every_sheet() {
    in_every_mode(2, 4, |headless| {
        let sheets = [[SKIN, CLOTH], [CLOTH, SKIN]].map(|colors| sheet(headless, strip(&colors)));
        let live = headless.graphics().palette(&Swap::ramp(&[CLOTH], &[Color::RED])).unwrap();
        let (found, stats) = picture(headless, |frame| {
            rows(&sheets, &live).for_each(|own| frame.draw(own));
            frame.set_palette(&live, &Swap::ramp(&[SKIN], &[HAIR])).unwrap();
            rows(&sheets, &live)
                .for_each(|own| frame.draw(own.position(own.position + 2.0 * Vec2::Y)));
        });
        assert_eq!(found.pixels(), [SKIN, Color::RED, Color::RED, SKIN, HAIR, CLOTH, CLOTH, HAIR]);
        assert_eq!(stats.draws, 1);
    });
}

#[test]
fn a_swap_that_turns_translucent_blends_in_a_still_batch() {
    in_every_mode(1, 1, |headless| {
        let sheets = [sheet(headless, strip(&[CLOTH]))];
        let live = headless.graphics().palette(&Swap::default()).unwrap();
        let mut batch =
            SpriteBatch::from_iter([Sprite::rect(0.0, 0.0, 1.0, 1.0).tint(Color::BLUE)]);
        batch.extend(rows(&sheets, &live));
        assert_eq!(picture(headless, |frame| frame.draw(&mut batch)).0[(0, 0)], CLOTH);
        headless
            .graphics()
            .set_palette(&live, &Swap::ramp(&[CLOTH], &[Color::RED.with_alpha(128)]))
            .unwrap();
        assert_near(
            picture(headless, |frame| frame.draw(&mut batch)).0[(0, 0)],
            Color::rgb(128, 0, 127),
        );
    });
}

#[test]
fn art_with_soft_edges_swaps_however_many_alphas_it_has() {
    // The second is a strip that is folded to fit its page, and leaves no entry for transparent.
    for (width, colors) in [(256, 3), (4352, 256)] {
        let paint = |x: u32, y: u32| numbered(x / 256 * 16 + y % colors).with_alpha(x as u8);
        let image = Image::from_fn(width, 16, |x, y| paint(x % (colors * 16).max(256), y));
        let swap = Swap::ramp(&[numbered(1), numbered(2)], &[Color::RED, Color::GREEN]);
        assert_eq!(
            image.palette().unwrap().iter().filter(|color| color.a == 255).count(),
            colors as usize
        );
        let recolored = image.recolored(&image.palette().unwrap().apply(&swap)).unwrap();
        assert_same(
            &recolored,
            &image.map(|pixel| if pixel.a == 0 { Color::TRANSPARENT } else { swap.get(pixel) }),
        );
        in_every_mode(256, 16, |headless| {
            let [soft, baked] = [&image, &recolored].map(|own| {
                sheet(headless, Art::from(own.clone()).cut(Grid::new(256, 16)).unwrap())
            });
            let live =
                headless.graphics().palette(&soft.palette().unwrap().apply(&swap)[..]).unwrap();
            let [found, expected] =
                [soft.sprite(0).palette(&live), baked.sprite(0)].map(|sprite| {
                    picture(headless, |frame| {
                        frame.draw(Sprite::rect(0.0, 0.0, 256.0, 16.0).tint(Color::BLUE));
                        frame.draw(corner_at(sprite, 0, 0));
                    })
                });
            found.0.pixels().iter().zip(expected.0.pixels()).for_each(|(&a, &b)| assert_near(a, b));
        });
    }
}

#[test]
fn a_palette_on_art_that_cannot_take_it_is_reported_once() {
    let mut headless = Headless::new(1, 1).unwrap();
    let sheets = [sheet(&mut headless, Image::from_fn(300, 1, |x, _| numbered(x + 1)))];
    let live = headless.graphics().palette(&[Color::RED]).unwrap();
    for _ in 0..2 {
        let (found, _) =
            picture(&mut headless, |frame| rows(&sheets, &live).for_each(|own| frame.draw(own)));
        assert_eq!(found[(0, 0)], numbered(1));
    }
    assert!(
        matches!(headless.graphics().warnings(), [only] if only.starts_with("a palette was ignored"))
    );
}

#[test]
fn pairs_of_palette_and_sheet_that_are_no_longer_drawn_give_up_their_rows() {
    let mut headless = Headless::new(1, 1).unwrap();
    let swaps = (0..2000).map(|i| Swap::ramp(&[CLOTH], &[numbered(i)]));
    let palettes = Vec::from_iter(swaps.map(|swap| headless.graphics().palette(&swap).unwrap()));
    let sheets =
        Vec::from_iter((0..40).map(|i| sheet(&mut headless, strip(&[CLOTH, numbered(i)]))));
    let mut still = SpriteBatch::from_iter(rows(&sheets[..1], &palettes[7]));
    for sheet in &sheets {
        let (found, _) = picture(&mut headless, |frame| {
            palettes
                .iter()
                .for_each(|palette| frame.draw(corner_at(sheet.sprite(0), 0, 0).palette(palette)));
        });
        assert_eq!(found[(0, 0)], numbered(1999));
        assert_eq!(picture(&mut headless, |frame| frame.draw(&mut still)).0[(0, 0)], numbered(7));
    }
    assert!(headless.graphics().warnings().is_empty());
}

#[test]
fn a_live_swap_draws_random_sheets_as_their_recoloured_images() {
    const WIDTH: usize = 12;
    let color = || (0..10u32).prop_map(|i| if i == 0 { Color::TRANSPARENT } else { numbered(i) });
    let scene = (
        vec(vec(color(), WIDTH), 1..6),
        vec((color(), (10..99u32).prop_map(numbered)), 0..8),
        any::<bool>(),
    );
    let headless = &mut Headless::new(WIDTH as u32, 5).unwrap();
    for_seeded(200, scene, |(images, pairs, from_first_sheet)| {
        let images = Vec::from_iter(images.iter().map(|colors| strip(colors)));
        let sheets = Vec::from_iter(images.iter().map(|image| sheet(headless, image.clone())));
        let own = sheets[0].palette().unwrap();
        let swap: Swap =
            pairs.into_iter().filter(|(old, _)| !from_first_sheet || own.contains(old)).collect();
        let gfx = headless.graphics();
        let live =
            if from_first_sheet { gfx.palette(&own.apply(&swap)) } else { gfx.palette(&swap) }
                .unwrap();
        let (found, stats) =
            picture(headless, |frame| rows(&sheets, &live).for_each(|own| frame.draw(own)));
        let over_black = |color: &Color| if color.a == 0 { Color::BLACK } else { *color };
        let expected = images
            .iter()
            .flat_map(|image| Vec::from_iter(image.apply(&swap).pixels().iter().map(over_black)));
        prop_assert_eq!(&found.pixels()[..WIDTH * images.len()], Vec::from_iter(expected));
        prop_assert_eq!(stats.draws, 1);
        Ok(())
    });
}
