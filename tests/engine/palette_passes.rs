//! Passes that recolour a whole picture.

use fastrand::Rng;
use palbatch::*;

use crate::support::*;

/// The index that a pass from `from` finds for each of `colors`.
fn indices(headless: &mut Headless, from: &[Color], colors: &[Color]) -> Vec<usize> {
    let art = sheet(headless, Image::new(64, 64, colors.to_vec()).unwrap());
    let reds = Vec::from_iter((0..=255).map(|index| Color::rgb(index, 0, 0)));
    let [from, to] = [from, &reds].map(|colors| headless.graphics().palette(colors).unwrap());
    let (found, _) = picture(headless, |frame| {
        frame.with_material(Material::palette_pass(&from, &to), |frame| {
            frame.draw(corner_at(art.sprite(0), 0, 0));
        });
    });
    found.pixels().iter().map(|pixel| pixel.r.into()).collect()
}

fn palettes(random: &mut Rng) -> Vec<Palette> {
    let mut scattered = |len| (0..len).map(|_| Color::hex(random.u32(..))).collect::<Palette>();
    let pairs =
        scattered(128).iter().flat_map(|&own| [own, Color { g: own.g ^ 1, ..own }]).collect();
    let greys = (0..=255).map(|level| Color::rgb(level, level, level)).collect();
    let huddle = (0..=255).map(|i| Color::rgb(250 + i % 6, i / 6 % 7, 126 + i / 42)).collect();
    let twins = [Color::TRANSPARENT, Color::BLACK, Color::RED, Color::BLACK].into();
    vec![scattered(1), scattered(4), scattered(256), pairs, greys, huddle, twins]
}

#[test]
fn a_colour_of_the_palette_gets_its_own_entry_even_one_level_from_another() {
    for api in [GlApi::Desktop, GlApi::Es] {
        let mut headless = Headless::with_api(64, 64, api).unwrap();
        for from in palettes(&mut Rng::with_seed(1)) {
            let visible = from.iter().copied().filter(|color| color.a != 0);
            let colors = Vec::from_iter(visible.cycle().take(64 * 64));
            for (index, color) in indices(&mut headless, &from, &colors).into_iter().zip(colors) {
                assert_eq!(Some(index), from.iter().position(|&own| own == color), "{color}");
            }
        }
    }
}

#[test]
fn any_other_colour_gets_what_fit_to_gives_within_two_levels() {
    let (mut headless, mut random) = (Headless::new(64, 64).unwrap(), Rng::with_seed(2));
    for from in palettes(&mut random) {
        let colors = Vec::from_iter((0..64 * 64).map(|_| Color::hex(random.u32(..))));
        for (index, color) in indices(&mut headless, &from, &colors).into_iter().zip(colors) {
            let rounded = Color::rgb(color.r & !3 | 2, color.g & !3 | 2, color.b & !3 | 2);
            let fitted = Palette::from([color, rounded]).fit_to(&from);
            let is_nearest =
                |own: Color, best| own.distance(from[index]) <= own.distance(best) + 1e-6;
            assert!(is_nearest(color, fitted[0]) || is_nearest(rounded, fitted[1]), "{color}");
        }
    }
}

#[test]
fn only_an_edit_to_the_first_palette_makes_a_table_and_tables_do_not_pile_up() {
    let mut headless = Headless::new(1, 1).unwrap();
    let [from, to] = [0; 2].map(|_| headless.graphics().palette(&[Color::RED; 2]).unwrap());
    let mut edit = |palette: &LivePalette, colors: [Color; 2]| {
        let (found, stats) = picture(&mut headless, |frame| {
            frame.set_palette(palette, &colors).unwrap();
            frame.with_material(Material::palette_pass(&from, &to), |frame| {
                frame.draw(Sprite::rect(0.0, 0.0, 1.0, 1.0));
            });
        });
        (found[(0, 0)], stats)
    };
    edit(&to, [Color::BLUE; 2]);
    let (found, stats) = edit(&to, [Color::GREEN, Color::BLUE]);
    assert!(found == Color::GREEN && stats.uploaded_bytes < 10_000, "{stats:?}");
    for step in 0..20 {
        let mut colors = [Color::WHITE, numbered(step)];
        colors.rotate_left(step as usize % 2);
        let (found, later) = edit(&from, colors);
        assert_eq!(found, [Color::GREEN, Color::BLUE][step as usize % 2]);
        assert!(later.texture_bytes < stats.texture_bytes + (4 << 20));
    }
}

#[test]
fn each_scanline_takes_its_bands_palette_in_one_draw() {
    for api in [GlApi::Desktop, GlApi::Es] {
        let mut headless = Headless::with_api(2, 1200, api).unwrap();
        let art = sheet(&mut headless, solid(1, 600, Color::WHITE));
        let mut live = |color| headless.graphics().palette(&[Color::BLACK, color]).unwrap();
        let (from, to) = (live(Color::WHITE), Vec::from_iter((0..300).map(|i| live(numbered(i)))));
        let mut check = |bands: Vec<(f32, &LivePalette)>, expected: &dyn Fn(u32) -> Color| {
            let (found, stats) = picture(&mut headless, |frame| {
                frame.with_material(Material::scanline_pass(&from, bands), |frame| {
                    frame.draw(corner_at(art.sprite(0).scale(2.0), 0, 0));
                });
            });
            assert_pixels(&found, |_, y| expected(y / 2));
            assert_eq!(stats.draws, 1);
            stats.uploaded_bytes
        };
        let bar = to.iter().zip(0..300).rev().map(|(to, i)| (i as f32 + 9.7, to)).collect();
        check(bar, &|y| if y < 10 { Color::WHITE } else { numbered((y - 10).min(299)) });
        let odd = [-1.0, -5.0, f32::NAN, 7.0, 7.0, f32::INFINITY].into_iter().zip(&to).collect();
        let sent = check(odd, &|y| numbered(if y < 7 { 0 } else { 4 }));
        assert!(sent < 100_000, "{sent} bytes, for a band that is out of sight");
        check(Vec::new(), &|_| Color::WHITE);
    }
}

#[test]
fn an_edit_to_a_bands_palette_reaches_later_draws_only() {
    let mut headless = Headless::new(2, 1).unwrap();
    let [from, to] =
        [Color::WHITE, Color::RED].map(|own| headless.graphics().palette(&[own]).unwrap());
    let (found, _) = picture(&mut headless, |frame| {
        frame.with_material(Material::scanline_pass(&from, [(0.0, &to)]), |frame| {
            frame.draw(Sprite::rect(0.0, 0.0, 1.0, 1.0));
            frame.set_palette(&to, &[Color::GREEN]).unwrap();
            frame.draw(Sprite::rect(1.0, 0.0, 1.0, 1.0));
        });
    });
    assert_eq!(found.pixels(), [Color::RED, Color::GREEN]);
}
