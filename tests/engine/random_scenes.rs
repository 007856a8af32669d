use std::f32::consts::FRAC_PI_2;

use fastrand::Rng;
use glam::{DAffine2, DVec2};
use palbatch::*;

use crate::reference::{Canvas, Figure, Paint};
use crate::support::*;

const SIDE: u32 = 72;

/// Which features a scene may use. Every mix picks other shaders and other records.
#[derive(Clone, Copy, Debug)]
struct Recipe {
    colorings: u8,
    soft: bool,
    tinted: bool,
    /// 0 to 3: plain, scaled, turned, flashed.
    detail: u8,
    /// How many textures, of which 9 or more cannot share a draw.
    apart: usize,
}

fn random_color(random: &mut Rng, soft: bool) -> Color {
    let alpha = if soft && random.bool() { random.u8(..) } else { 255 };
    Color::hex(random.u32(..)).with_alpha(alpha)
}

fn random_art(random: &mut Rng, soft: bool) -> Art {
    let mut palette: Palette = (0..12).map(|_| random_color(random, soft)).collect();
    palette[random.usize(..12)].a = 0;
    let image =
        Image::from_indices(24, 12, (0..24 * 12).map(|_| random.u8(..12)).collect(), palette);
    let frame = |i: u32| {
        let region = Region::new(i * 8, random.u32(..3), random.u32(1..=8), random.u32(1..=9));
        let offset = UVec2::new(random.u32(..3), random.u32(..3));
        ArtFrame::trimmed(region, offset, region.size + offset + random.u32(..3))
    };
    Art::new(image.unwrap(), (0..3).map(frame).collect()).unwrap()
}

fn check_scene(headless: &mut Headless, seed: u64) -> FrameStats {
    let random = &mut Rng::with_seed(seed);
    let recipe = Recipe {
        colorings: random.u8(1..8),
        soft: random.u8(..3) == 0,
        tinted: random.bool(),
        detail: random.u8(..4),
        apart: random.choice([0, 0, 0, 1, 3, 7, 11]).unwrap(),
    };
    println!("seed {seed}: {recipe:?}");
    let gfx = headless.graphics();
    let arts: Vec<Art> = (0..2 + recipe.apart).map(|_| random_art(random, recipe.soft)).collect();
    let load = |(i, art)| if i < 2 { gfx.sheet(art) } else { gfx.sheet_apart(art) };
    let sheets: Vec<Sheet> = arts.iter().enumerate().map(load).map(Result::unwrap).collect();
    let colors: Vec<Vec<Color>> =
        (0..5).map(|_| (0..12).map(|_| random_color(random, recipe.soft)).collect()).collect();
    let palettes: Vec<_> = colors.iter().map(|colors| gfx.palette(colors).unwrap()).collect();

    let mut batch = SpriteBatch::new();
    let immediate = random.bool();
    if !immediate && random.bool() {
        batch.position = vec2(random.u8(..40).into(), random.u8(..9).into());
        batch.scale = Vec2::splat(random.choice([0.75, 1.0, 2.0]).unwrap());
        batch.rotation = random.choice([0.0, 0.3, FRAC_PI_2]).unwrap();
        batch.opacity = if recipe.soft { 0.8 } else { 1.0 };
    }
    let node = DAffine2::from_scale_angle_translation(
        batch.scale.as_dvec2(),
        batch.rotation.into(),
        batch.position.as_dvec2(),
    );

    let mut canvas = Canvas::new(SIDE, SIDE);
    for _ in 0..140 {
        let coloring = random
            .choice((0..3).filter(|bit| recipe.colorings >> bit & 1 == 1).collect::<Vec<_>>());
        let art = random.usize(..if coloring == Some(2) { 2 } else { arts.len() });
        let index = random.usize(..3);
        let frame = &arts[art].frames()[index];
        let mut place = || random.i32(-8..4 * SIDE as i32) as f32 / 4.0;
        let mut sprite = sheets[art].sprite(index).at(place(), place());
        let size = frame.size.as_dvec2();
        let pivots = [
            (Pivot::OF_ART, size / 2.0),
            (Pivot::BOTTOM, size * DVec2::new(0.5, 1.0)),
            (Pivot::at(-2.0, 3.5), DVec2::new(-2.0, 3.5)),
        ];
        let pivot = random.choice(pivots).unwrap();
        sprite.pivot = pivot.0;
        let paint = match coloring {
            Some(0) => Paint::Tint,
            Some(1) => {
                let codes = [random.u8(..), random.u8(..), random.u8(..)];
                sprite = sprite.mask(codes.map(|code| Rgb332(code).color()));
                Paint::Mask(codes)
            }
            _ => {
                let palette = random.usize(..5);
                sprite = sprite.palette(&palettes[palette]);
                Paint::Indexed(colors[palette].clone())
            }
        };
        if recipe.tinted && coloring != Some(1) {
            sprite.tint = random_color(random, recipe.soft);
        }
        let opacity = if recipe.soft && recipe.tinted && random.bool() { 0.6 } else { 1.0 };
        if recipe.detail >= 1 {
            let mut scale = || random.choice([1.0, 1.0, 2.0, 1.5, 0.5, -1.0]).unwrap();
            sprite = sprite.stretch(scale(), scale()).flip_x(random.bool()).flip_y(random.bool());
        }
        if recipe.detail >= 2 {
            let free = random.u8(..4) == 0 || batch.rotation == 0.3;
            sprite.rotation =
                random.i8(-5..6) as f32 * FRAC_PI_2 + if free { 0.1 + random.f32() } else { 0.0 };
        }
        if recipe.detail >= 3 && random.bool() {
            sprite.flash = random_color(random, true);
        }
        sprite.visible = random.u8(..20) > 0;
        batch.add(sprite.opacity(opacity));
        let flip = |flipped| if flipped { -1.0 } else { 1.0 };
        let figure = Figure {
            image: arts[art].image(),
            frame,
            position: sprite.position.as_dvec2(),
            scale: sprite.scale.as_dvec2() * DVec2::new(flip(sprite.flip_x), flip(sprite.flip_y)),
            rotation: sprite.rotation.into(),
            pivot: pivot.1,
            paint,
            tint: sprite.tint,
            flash: sprite.flash,
            opacity: f64::from(opacity * batch.opacity),
        };
        if sprite.visible {
            canvas.draw(&figure, node);
        }
    }

    let (found, stats) = picture(headless, |frame| {
        if immediate {
            batch.iter().for_each(|(_, &sprite)| frame.draw(sprite));
        } else {
            frame.draw(&mut batch);
        }
    });
    canvas.assert_matches(&found);
    assert!(stats.draws == 1 || recipe.apart > 7, "{stats:?}");
    stats
}

#[test]
fn seeded_scenes_match_the_reference_in_every_mode() {
    let mut depth_draws = Vec::new();
    in_every_mode(SIDE, SIDE, |headless| {
        depth_draws.push((0..60).map(|seed| check_scene(headless, seed).depth_draws).sum::<u32>());
    });
    assert!(matches!(depth_draws[..], [0, (30..), 0, (30..)]), "{depth_draws:?}");
}

#[test]
fn seeded_scenes_match_the_reference_on_gles() {
    let mut headless = Headless::with_api(SIDE, SIDE, GlApi::Es).unwrap();
    assert!(headless.graphics().device().version.contains("ES"));
    headless.graphics().set_depth_path(DepthPath::Always);
    for seed in 100..130 {
        headless.graphics().set_layout([Layout::Compact, Layout::Merged][seed as usize % 2]);
        check_scene(&mut headless, seed);
    }
}

/// Mesa reads its version override once a process, so this test runs itself again.
#[test]
fn seeded_scenes_match_the_reference_without_instancing() {
    const OVERRIDE: &str = "MESA_GL_VERSION_OVERRIDE";
    if std::env::var_os(OVERRIDE).is_none() {
        let mut again = std::process::Command::new(std::env::current_exe().unwrap());
        again.env("__EGL_VENDOR_LIBRARY_FILENAMES", "/usr/share/glvnd/egl_vendor.d/50_mesa.json");
        let output = again.arg("without_instancing").env(OVERRIDE, "2.1").output().unwrap();
        let report = String::from_utf8_lossy(&output.stdout);
        return assert!(report.contains("ok. 1 passed"), "{report}");
    }
    let mut headless = Headless::new(SIDE, SIDE).unwrap();
    assert!(!headless.graphics().device().instancing);
    for seed in 200..215 {
        check_scene(&mut headless, seed);
    }
}
