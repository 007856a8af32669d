use palbatch::*;

use crate::support::*;

fn square(x: u32, y: u32, side: u32) -> Sprite {
    Sprite::rect(x as f32, y as f32, side as f32, side as f32)
}

#[test]
fn each_break_has_its_reason_and_state_changes_are_counted_apart() {
    let mut headless = Headless::new(8, 8).unwrap();
    let art = Art::from(solid(2, 2, Color::RED));
    let apart = Vec::from_iter((0..9).map(|_| headless.graphics().sheet_apart(&art).unwrap()));
    let effect = headless.frame().effect("vec4 effect(vec4 c, Fragment at) { return c; }").unwrap();
    let target = headless.frame().target(8, 8).unwrap();
    let (all, mut batch) = (square(0, 0, 8), SpriteBatch::from_iter([square(0, 0, 8)]));
    headless.draw(|frame| {
        frame.draw_into(&target, |frame| frame.draw(all));
        frame.with_scissor(Region::new(0, 0, 4, 4), |frame| frame.draw(all));
        frame.with_material(&effect, |frame| frame.draw(all));
        frame.with_material(Blend::Add, |frame| frame.draw(all));
        apart.iter().for_each(|sheet| frame.draw(sheet.sprite(0)));
        frame.draw(&mut batch);
        for x in [1.0, 2.0] {
            frame.with_camera(&Camera::new(vec2(x, 0.0)), |frame| frame.draw(all));
        }
        frame.screenshot();
        frame.draw(all);
    });
    let reasons = Vec::from_iter(headless.graphics().draw_calls().iter().map(|call| call.reason));
    use Break as B;
    assert_eq!(
        reasons,
        [
            B::First,
            B::Target,
            B::Scissor,
            B::Material,
            B::Blend,
            B::TextureSlots,
            B::Batch,
            B::Batch,
            B::Camera,
            B::Interrupted
        ]
    );

    let stats = headless.draw(|frame| {
        frame.draw(&mut batch);
        frame.draw(&mut batch);
        batch.position.x = 1.0;
        frame.draw(&mut batch);
        frame.with_material(Blend::Add, |frame| frame.draw(&mut batch));
    });
    assert_eq!(
        [stats.draws, stats.pipeline_changes, stats.texture_changes, stats.uniform_changes],
        [4, 2, 1, 2]
    );
}

#[test]
fn separate_sprites_of_two_materials_take_two_draws_and_overlapping_ones_keep_their_picture() {
    in_every_mode(160, 100, |headless| {
        let scene = |frame: &mut Frame, side: u32, scatter: f32, one_by_one: bool| {
            for i in 0..1000 {
                let sprite = square(i % 40 * 4, i / 40 * 4, side).tint(numbered(i));
                let sprite =
                    sprite.at(sprite.position.x + (i * 7 % 11) as f32 * scatter, sprite.position.y);
                let sprite = sprite.rotation((i % 3) as f32 * scatter);
                frame.with_material([Blend::Normal, Blend::Add][i as usize % 2], |frame| {
                    frame.draw(sprite)
                });
                one_by_one.then(|| frame.stats());
            }
        };
        for (side, scatter) in [(4, 0.0), (5, 0.0), (2, 0.37)] {
            let (joined, stats) = picture(headless, |frame| scene(frame, side, scatter, false));
            assert_eq!(stats.draws == 2, side == 4, "{stats:?}");
            assert_same(&joined, &picture(headless, |frame| scene(frame, side, scatter, true)).0);
        }
    });
}

#[test]
fn layers_group_by_material_on_purpose() {
    let mut headless = Headless::new(1, 1).unwrap();
    let (found, stats) = picture(&mut headless, |frame| {
        for _ in 0..50 {
            let glow = square(0, 0, 1).tint(Color::rgb(2, 0, 0));
            frame.with_layer(1, |frame| frame.with_material(Blend::Add, |frame| frame.draw(glow)));
            frame.draw(square(0, 0, 1).tint(Color::BLUE));
        }
    });
    assert_eq!((stats.draws, found[(0, 0)]), (2, Color::rgb(100, 0, 255)));
}

#[test]
fn overdraw_is_exact_at_any_size_and_depth() {
    for (width, height) in [(101, 67), (20, 45)] {
        in_every_mode(width, height, |headless| {
            let clear = sheet(headless, solid(10, 10, Color::TRANSPARENT));
            let mut meter = OverdrawMeter::new(&mut headless.frame()).unwrap();
            let scene = |frame: &mut Frame| {
                frame.draw(square(0, 0, 500).tint(Color::BLUE));
                frame.draw(&mut SpriteBatch::from_iter(
                    [corner_at(clear.sprite(0), width - 10, height - 10); 700],
                ));
                frame.with_scissor(Region::new(0, 0, 3, 2), |frame| {
                    frame.with_material(Material::default().weight(2.5), |frame| {
                        frame.draw(square(0, 0, 9).opacity(0.5))
                    });
                });
            };
            let (measured, stats) = picture(headless, |frame| meter.count(frame, scene));
            let overdraw = meter.read(&mut headless.frame());
            let pixels = f64::from(width * height);
            assert_eq!(
                (overdraw.percent, overdraw.max),
                (100.0 * (pixels + 70_000.0 + 15.0) / pixels, 701.0)
            );
            assert_eq!([overdraw.grid[31], overdraw.grid[1023]], [100.0, 70_100.0]);
            assert!(overdraw.check(overdraw.percent).is_ok() && overdraw.check(100.0).is_err());
            let (plain, plain_stats) = picture(headless, scene);
            assert_same(&measured, &plain);
            assert_eq!(stats.draws, plain_stats.draws);
        });
    }
}

#[test]
fn a_frozen_frame_shows_one_draw_at_a_time() {
    let (mut headless, mut overlay) = (Headless::new(900, 200).unwrap(), Overlay::new());
    overlay.toggle_freeze(headless.graphics());
    let shown = [(0, Color::RED), (1, Color::BLUE), (1, Color::BLUE), (-1, Color::BLUE)].map(
        |(step, color)| {
            overlay.step(step);
            let (found, _) = picture(&mut headless, |frame| {
                frame.draw(square(0, 0, 900).tint(color));
                frame.with_material(Blend::Add, |frame| {
                    frame.draw(square(0, 0, 900).tint(Color::GREEN))
                });
                overlay.draw(frame, 0.01);
            });
            found[(899, 199)]
        },
    );
    assert_eq!(shown, [0xff0000, 0xffff00, 0xffff00, 0xff0000].map(Color::hex));
}

#[test]
fn gpu_time_comes_only_when_asked_for() {
    let mut headless = Headless::new(64, 64).unwrap();
    let mut gpu_ms = |asked: bool| {
        asked.then(|| headless.graphics().time_gpu());
        [0; 3].map(|_| {
            (
                headless.draw(|frame| frame.draw(square(0, 0, 64))).gpu_ms,
                headless.screenshot().unwrap(),
            )
        })[2]
            .0
    };
    assert_eq!([gpu_ms(false).is_some(), gpu_ms(true).is_some()], [false, true]);
}

#[test]
fn cheap_maths_has_its_documented_error() {
    let cases = [
        ("fast_sin", "sin", std::f32::consts::PI, 0.057),
        ("fast_cos", "cos", std::f32::consts::PI, 0.057),
        ("fast_sin_any", "sin", 50.0, 0.057),
        ("fast_tan", "tan", 0.785, 0.054),
        ("pade_tan", "tan", 0.785, 0.0003),
        ("pade_tan", "tan", 1.2, 0.02),
    ];
    let mut headless = Headless::new(4096, 1).unwrap();
    for (cheap, exact, reach, bound) in cases {
        let source = format!(
            "#include <math>\nvec4 effect(vec4 color, Fragment at) {{
                float x = (at.uv.x * 2.0 - 1.0) * {reach:?};
                return vec4(abs({cheap}(x) - {exact}(x)) / {bound:?}, 0.0, 0.0, 1.0);
            }}"
        );
        let effect = headless.frame().effect(&source).unwrap();
        let (found, _) = picture(&mut headless, |frame| {
            frame.with_material(&effect, |frame| frame.draw(square(0, 0, 4096)))
        });
        let worst = found.pixels().iter().map(|pixel| pixel.r).max().unwrap();
        assert!((150..255).contains(&worst), "{cheap} reaches {worst}/255 of {bound}");
    }
    let mistake = headless.frame().effect("#include <math>\nfloat x = oops;").unwrap_err();
    assert!(mistake.to_string().starts_with("line 2: "), "{mistake}");
}
