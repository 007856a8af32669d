//! Several sprites that are placed, faded and outlined as one.

use std::f32::consts::FRAC_PI_2;

use palbatch::*;

use crate::support::*;

/// A body and two parts that overlap it and stick out, in frames of three sizes.
fn parts(headless: &mut Headless) -> [Sprite; 3] {
    let images = [solid(4, 8, Color::RED), letter_f(), solid(2, 2, Color::BLUE)];
    let [body, clothes, hat] = images.map(|image| sheet(headless, image).sprite(0));
    [body.pivot(Pivot::BOTTOM), clothes.pivot(Pivot::TOP_LEFT).at(-1.0, -7.0), hat.at(-2.0, -8.0)]
}

fn on_black(headless: &mut Headless, draw: impl FnOnce(&mut Frame)) -> (Image, FrameStats) {
    picture(headless, |frame| {
        frame.clear(Color::BLACK);
        draw(frame);
    })
}

/// How many pixels of `faded` are not half of those of `solid`.
fn not_halved(faded: &Image, solid: &Image) -> usize {
    let pairs = faded.pixels().iter().zip(solid.pixels());
    pairs.filter(|&(&faded, &solid)| gap(faded, solid.lerp(Color::BLACK, 0.5)) > 1).count()
}

fn painted(image: &Image) -> usize {
    image.pixels().len() - count(image, Color::BLACK)
}

#[test]
fn a_figure_is_placed_like_one_sprite_of_its_picture_and_fades_as_one() {
    in_every_mode(96, 96, |headless| {
        let figure = Figure::new(parts(headless)).outline(Color::GREEN);
        let (whole, _) = picture(headless, |frame| {
            frame.clear(Color::TRANSPARENT);
            frame.draw(figure.at(48.0, 48.0));
        });
        let whole = sheet(headless, whole).sprite(0);
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..60 {
            let [x, y, zoom] = [(); 3].map(|()| random.u8(1..3) as f32);
            let [flip_x, flip_y, followed] = [(); 3].map(|()| random.bool());
            let [turn, rotation] = [(); 2].map(|()| random.u8(..4) as f32 * FRAC_PI_2);
            let at = vec2(5000.0 + random.u8(..8) as f32 * 0.2, -70.3);
            let center = if followed { at } else { vec2(5003.0, -72.0) };
            let camera = Camera { center, zoom, rotation };
            let sprite = whole.position(at).stretch(x, y).flip_x(flip_x).flip_y(flip_y);
            let figure = figure.position(at).stretch(x, y).flip_x(flip_x).flip_y(flip_y);
            let (sprite, figure) = (sprite.rotation(turn), figure.rotation(turn));

            let mut show = |draw: &dyn Fn(&mut Frame)| {
                on_black(headless, |frame| frame.with_camera(&camera, |frame| draw(frame)))
            };
            let (expected, _) = show(&|frame| frame.draw(sprite));
            let (solid, solid_stats) = show(&|frame| frame.draw(figure));
            let (faded, faded_stats) = show(&|frame| frame.draw(figure.opacity(0.5)));
            assert!(painted(&expected) > 40);
            assert_same(&solid, &expected);
            assert_eq!(not_halved(&faded, &expected), 0, "{figure:?} {camera:?}");
            assert_eq!((solid_stats.draws, faded_stats.draws), (1, 2));
        }
    });
}

#[test]
fn the_outline_goes_round_the_whole_silhouette_only() {
    let mut headless = Headless::new(24, 24).unwrap();
    let figure = Figure::new(parts(&mut headless)).at(12.0, 18.0).tint(Color::hex(0xffff80));
    let (plain, _) = on_black(&mut headless, |frame| frame.draw(figure));
    let (found, _) = on_black(&mut headless, |frame| frame.draw(figure.outline(MAGENTA)));
    assert_pixels(&found, |x, y| {
        let sides = [(x.max(1) - 1, y), (x.min(22) + 1, y), (x, y.max(1) - 1), (x, y.min(22) + 1)];
        let touches = sides.into_iter().any(|side| plain[side] != Color::BLACK);
        if plain[(x, y)] == Color::BLACK && touches { MAGENTA } else { plain[(x, y)] }
    });
    assert_eq!(plain[(9, 9)], Color::hex(0x000080));
}

#[test]
fn a_turned_part_keeps_its_detail_and_its_side_as_the_figure_fades() {
    let mut headless = Headless::new(160, 160).unwrap();
    let [body, ..] = parts(&mut headless);
    let sword = Sprite::rect(1.0, -4.0, 7.0, 1.0).rotation(-0.6);
    for (flip_x, x) in [(false, 8.0), (true, 8.0), (true, 5.0)] {
        let figure = Figure::new([body, sword]).at(80.0, 100.0).stretch(x, 8.0).flip_x(flip_x);
        let (solid, _) = on_black(&mut headless, |frame| frame.draw(figure));
        let (faded, _) = on_black(&mut headless, |frame| frame.draw(figure.opacity(0.5)));
        assert!(not_halved(&faded, &solid) < painted(&solid) / 50);
        let tip = vec2(1.0, -4.0) + Vec2::from_angle(-0.6).rotate(vec2(6.5, 0.5));
        let tip = vec2(80.0, 100.0) + tip * vec2(if flip_x { -x } else { x }, 8.0);
        assert_eq!(solid[(tip.x as u32, tip.y as u32)], Color::WHITE);
    }
}

#[test]
fn a_faded_figure_keeps_the_call_order_and_the_layers() {
    let mut headless = Headless::new(3, 1).unwrap();
    let bar = Sprite::rect(0.0, 0.0, 3.0, 1.0);
    let dot = |x: f32| Sprite::rect(x, 0.0, 1.0, 1.0).tint(Color::GREEN);
    // A part's layer counts only within the figure.
    let figure = Figure::new([bar.tint(Color::RED).layer(9), bar]).opacity(0.5).layer(1);
    let (found, stats) = on_black(&mut headless, |frame| {
        frame.draw(dot(0.0).layer(2));
        frame.draw(figure);
        frame.draw(dot(1.0).layer(1));
        frame.draw(bar.tint(Color::BLUE));
    });
    assert_eq!((&found.pixels()[..2], stats.draws), (&[Color::GREEN; 2][..], 2));
    assert_near(found[(2, 0)], Color::hex(0x800080));
}

#[test]
fn a_material_sees_one_picture() {
    let mut headless = Headless::new(2, 1).unwrap();
    let bar = Sprite::rect(0.0, 0.0, 2.0, 1.0);
    let figure = Figure::new([bar.tint(Color::RED), bar.tint(Color::BLUE)]).param(0.5);
    let wipe = "vec4 effect(vec4 c, Fragment at) { return at.uv.x < at.param ? vec4(0.0) : c; }";
    let material = Material::from(&headless.frame().effect(wipe).unwrap()).blend(Blend::Add);
    let (found, _) =
        on_black(&mut headless, |frame| frame.with_material(material, |frame| frame.draw(figure)));
    assert_eq!(found.pixels(), [Color::BLACK, Color::BLUE]);
}

#[test]
fn each_figure_has_the_palette_of_its_moment_across_targets_stats_and_flushes() {
    let mut headless = Headless::new(5, 1).unwrap();
    let art = sheet(&mut headless, solid(1, 1, Color::WHITE));
    let palette = headless.graphics().palette(&[Color::WHITE]).unwrap();
    let target = headless.frame().target(5, 1).unwrap();
    let ghost = |frame: &mut Frame, x: u32| {
        frame.set_palette(&palette, &[numbered(x)]).unwrap();
        frame.draw(Figure::new([corner_at(art.sprite(0), x, 0).palette(&palette); 2]).opacity(0.5));
    };
    let (found, _) = on_black(&mut headless, |frame| {
        ghost(frame, 0);
        assert_eq!(frame.stats().sprites, 3);
        ghost(frame, 1);
        assert_eq!(frame.stats().sprites, 6);
        frame.draw_into(&target, |frame| ghost(frame, 2));
        frame.draw(corner_at(target.sprite(), 0, 0));
        ghost(frame, 3);
        frame.flush();
        ghost(frame, 4);
    });
    assert_eq!(not_halved(&found, &Image::from_fn(5, 1, |x, _| numbered(x))), 0);
}

#[test]
fn a_crowd_of_any_sizes_takes_one_more_draw_and_leaves_nothing_behind() {
    let mut headless = Headless::new(400, 400).unwrap();
    let parts = parts(&mut headless);
    let crowd = |frame: &mut Frame, step: usize, opacity: f32| {
        for i in 0..100 {
            let size = (1 + (i + step) % 3) as f32;
            let parts = parts.map(|part| part.position(part.position * size).scale(size));
            let figure = Figure::new(parts).outline(numbered(i as u32)).opacity(opacity);
            frame.draw(figure.at((i % 10 * 40 + 20) as f32, (i / 10 * 40 + 34) as f32));
        }
        // Those out of view take no room.
        (0..20_000).for_each(|_| frame.draw(Figure::new(parts).at(-50.0, 0.0).opacity(0.5)));
    };
    for step in 0..4 {
        let (solid, solid_stats) = on_black(&mut headless, |frame| crowd(frame, step, 1.0));
        let (faded, faded_stats) = on_black(&mut headless, |frame| crowd(frame, step, 0.5));
        assert_eq!((not_halved(&faded, &solid), solid_stats.draws), (0, 1));
        assert!(faded_stats.draws == 2 || step == 0, "{faded_stats:?}");
    }
    assert!(headless.graphics().warnings().is_empty());
}

#[test]
fn figures_stay_right_while_their_texture_grows() {
    let mut headless = Headless::new(12, 1).unwrap();
    for _ in 0..2 {
        let (found, _) = on_black(&mut headless, |frame| {
            for x in 0..12 {
                let wide =
                    Sprite::rect(x as f32 - 199.0, 0.0, 200.0, 200.0).tint(Color::TRANSPARENT);
                let dot = Sprite::rect(x as f32, 0.0, 1.0, 1.0).tint(numbered(x));
                frame.draw(Figure::new([wide, dot, dot]).opacity(0.5));
            }
        });
        assert_eq!(not_halved(&found, &Image::from_fn(12, 1, |x, _| numbered(x))), 0);
    }
}

#[test]
fn odd_figures_harm_nothing_and_one_too_large_is_drawn_with_a_warning() {
    let mut headless = Headless::new(1, 1).unwrap();
    let dot = Sprite::rect(0.0, 0.0, 1.0, 1.0);
    let ghost = Figure::new([dot]).opacity(0.5);
    let (found, _) = on_black(&mut headless, |frame| {
        frame.draw(Figure::new([]).opacity(0.5).outline(Color::RED));
        for odd in [f32::NAN, f32::INFINITY] {
            frame.draw(ghost.at(odd, 0.0));
            frame.draw(ghost.scale(odd));
            frame.draw(ghost.rotation(odd));
            frame.draw(Figure::new([dot.at(odd, 0.0)]).opacity(0.5));
        }
        [f32::NAN, -1.0, 0.0].into_iter().for_each(|odd| frame.draw(ghost.opacity(odd)));
        frame.draw(ghost.scale(0.0));
    });
    assert_eq!(found[(0, 0)], Color::BLACK);
    assert!(headless.graphics().warnings().is_empty());

    for side in [5000.0, 1e30] {
        let huge = Figure::new([dot, dot.at(side, side)]).opacity(0.5);
        let (found, _) = on_black(&mut headless, |frame| frame.draw(huge));
        assert_near(found[(0, 0)], Color::hex(0x808080));
        assert_warned_once(&mut headless, "part by part");
    }
}
