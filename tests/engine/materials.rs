use palbatch::*;

use crate::support::*;

const BEHIND: Color = Color::rgb(70, 70, 90);

#[test]
fn blend_modes_follow_their_formulas() {
    in_every_mode(1, 1, |headless| {
        let cases = [
            (Blend::Normal, [135, 85, 45]),
            (Blend::Add, [170, 120, 90]),
            (Blend::Multiply, [62, 49, 45]),
            (Blend::Screen, [143, 106, 90]),
        ];
        for (blend, [r, g, b]) in cases {
            let (found, _) = picture(headless, |frame| {
                frame.clear(BEHIND);
                let half_orange =
                    Sprite::rect(0.0, 0.0, 1.0, 1.0).tint(Color::rgba(200, 100, 0, 128));
                frame.with_material(blend, |frame| frame.draw(half_orange));
            });
            assert_near(found[(0, 0)], Color::rgb(r, g, b));
        }
    });
}

#[test]
fn clips_nest_and_end() {
    in_every_mode(8, 8, |headless| {
        let (found, _) = picture(headless, |frame| {
            frame.with_scissor(Region::new(1, 2, 99, 3), |frame| {
                frame.clear(Color::BLUE);
                frame.with_scissor(Region::new(0, 3, 4, u32::MAX), |frame| {
                    frame.draw(Sprite::rect(0.0, 0.0, 8.0, 8.0))
                });
            });
            frame.draw(Sprite::rect(0.0, 7.0, 8.0, 1.0).tint(Color::RED));
        });
        assert_pixels(&found, |x, y| match (x, y) {
            (1..4, 3..5) => Color::WHITE,
            (1.., 2..5) => Color::BLUE,
            (_, 7) => Color::RED,
            _ => Color::BLACK,
        });
    });
}

#[test]
fn pictures_stay_upright_and_blend_alike_through_targets() {
    in_every_mode(5, 6, |headless| {
        let letter = sheet(headless, letter_f());
        let scene = |frame: &mut Frame| {
            frame.draw(corner_at(letter.sprite(0), 0, 0));
            frame.draw(Sprite::rect(4.0, 5.0, 1.0, 1.0).tint(Color::WHITE.with_alpha(128)));
        };
        for depth in 0..3 {
            let (found, _) = picture(headless, |frame| {
                frame.clear(BEHIND);
                let mut last: Option<Target> = None;
                let show = |frame: &mut Frame, last: &Option<Target>| match last {
                    Some(target) => frame.draw(corner_at(target.sprite(), 0, 0)),
                    None => scene(frame),
                };
                for _ in 0..depth {
                    let target = frame.target(5, 6).unwrap();
                    frame.draw_into(&target, |frame| {
                        show(frame, &last);
                        frame.draw(target.sprite().tint(MAGENTA));
                        assert_eq!(frame.screenshot()[(3, 0)], letter_f()[(3, 0)]);
                    });
                    last = Some(target);
                }
                show(frame, &last);
            });
            assert_near(found[(4, 5)], Color::rgb(163, 163, 173));
            let inked = letter_f().map(|pixel| if pixel.a == 0 { BEHIND } else { pixel });
            assert_eq!(found.pixels()[..29], inked.pixels()[..29]);
        }
        assert!(
            headless.frame().target(0, 4).is_err() && headless.frame().target(99_999, 4).is_err()
        );
    });
}

#[test]
fn an_effect_sees_the_palette_and_each_sprites_parameter_in_one_draw() {
    in_every_mode(3, 3, |headless| {
        let art = Art::from(Image::from_fn(9, 1, |x, _| numbered(x))).cut(Grid::new(3, 1)).unwrap();
        let art = sheet(headless, art);
        let colors = art.palette().unwrap().swap(numbered(4), Color::rgb(200, 100, 50));
        let palette = headless.graphics().palette(&colors).unwrap();
        let source = "vec4 effect(vec4 color, Fragment at) {
            if (at.pixel.y > 2.0) return vec4(color.gbr, 1.0);
            return color_at(at.uv + vec2(floor(at.param * 2.0 + 0.5), 0.0) / at.size);
        }";
        let shift = headless.frame().effect(source).unwrap();
        let (found, stats) = picture(headless, |frame| {
            frame.with_material(&shift, |frame| {
                let sprite = |y| corner_at(art.sprite(1), 0, y).palette(&palette);
                frame.draw(sprite(0).param(0.5));
                frame.draw(sprite(1).param(1.0));
                frame.draw(sprite(2).tint(Color::RED));
            });
        });
        assert_eq!(stats.draws, 1);
        let black = Color::BLACK;
        assert_eq!(found.pixels()[..6], [colors[4], colors[5], black, colors[5], black, black]);
        assert_eq!(found[(1, 2)], Color::rgb(100, 0, 0));
    });
}

#[test]
fn a_mistake_in_an_effect_has_its_own_line_number() {
    for api in [GlApi::Desktop, GlApi::Es] {
        let mut headless = Headless::with_api(1, 1, api).unwrap();
        let mut error = |source| headless.frame().effect(source).unwrap_err().to_string();
        let message =
            error("// one\nvec4 effect(vec4 color, Fragment at) {\n    return colour;\n}");
        assert!(message.starts_with("line 3: ") && message.contains("colour"), "{message}");
        assert!(error("float other() { return 1.0; }").contains("must define"));
    }
}

#[test]
fn a_palette_pass_maps_each_pixel_by_its_nearest_colour() {
    in_every_mode(4, 1, |headless| {
        let row = [Color::RED, Color::rgb(10, 10, 240), Color::BLACK, Color::TRANSPARENT];
        let art = sheet(headless, Image::new(4, 1, row.to_vec()).unwrap());
        let from = headless
            .graphics()
            .palette(&[Color::TRANSPARENT, Color::BLUE, Color::RED, Color::BLACK])
            .unwrap();
        let to = headless.graphics().palette(&[0, 1, 2, 3].map(numbered)).unwrap();
        let (found, _) = picture(headless, |frame| {
            frame.with_material(Material::palette_pass(&from, &to), |frame| {
                frame.draw(corner_at(art.sprite(0), 0, 0))
            });
        });
        assert_eq!(found.pixels(), [numbered(2), numbered(1), numbered(3), Color::BLACK]);
    });
}

#[test]
fn effects_and_palettes_reload_on_save_and_survive_a_bad_one() {
    let folder = tempfile::tempdir().unwrap();
    let [shader, colors] = ["a.glsl", "a.hex"].map(|name| folder.path().join(name));
    let write_shader = |swizzle| {
        std::fs::write(
            &shader,
            format!("vec4 effect(vec4 c, Fragment at) {{ return c.{swizzle}; }}"),
        )
    };
    write_shader("rgba").and(std::fs::write(&colors, "ff0000")).unwrap();
    let mut headless = Headless::new(1, 1).unwrap();
    let dot = sheet(&mut headless, solid(1, 1, Color::WHITE));
    let paths = (shader.clone(), colors.clone());
    let load = move |gfx: &mut Frame| {
        Ok((gfx.load_effect(&paths.0)?, gfx.palette(&Palette::load(&paths.1)?)?))
    };
    let mut hot = Hot::load(&mut headless.frame(), load).unwrap();
    let mut wait_for = |expected: (Color, bool)| {
        let seen = (0..2000).any(|_| {
            std::thread::sleep(std::time::Duration::from_millis(10));
            let (found, _) = picture(&mut headless, |frame| {
                hot.reload(frame);
                frame.with_material(&hot.0, |frame| {
                    frame.draw(corner_at(dot.sprite(0), 0, 0).palette(&hot.1))
                });
            });
            (found[(0, 0)], hot.failure().is_some()) == expected
        });
        assert!(seen, "{expected:?}");
    };
    write_shader("oops!").unwrap();
    wait_for((Color::RED, true));
    write_shader("grba").unwrap();
    wait_for((Color::GREEN, false));
    std::fs::write(&colors, "#0000ff").unwrap();
    wait_for((Color::BLUE, false));
}

#[test]
fn an_effect_with_an_engines_name_in_it_works_for_every_sprite_or_is_refused() {
    let mut headless = Headless::new(3, 1).unwrap();
    let art = sheet(&mut headless, solid(1, 1, Color::RED));
    let apart = headless.graphics().sheet_apart(&solid(1, 1, Color::RED).into()).unwrap();
    let red = headless.graphics().palette(&[Color::RED]).unwrap();
    let sprites = [
        corner_at(apart.sprite(0), 0, 0),
        corner_at(art.sprite(0), 1, 0).palette(&red),
        corner_at(art.sprite(0), 2, 0).mask([Color::RED; 3]).flash(Color::GREEN, 1.0),
    ];
    for name in ["look_up", "paint_masks", "split_332", "v_palette", "v_flash", "v_slot", "mine"] {
        let source = format!(
            "vec4 {name}(vec4 color) {{ return color.grba; }}
            vec4 effect(vec4 color, Fragment at) {{ return {name}(color); }}"
        );
        let loaded = headless.frame().effect(&source);
        match loaded {
            Ok(effect) => {
                let (found, _) = picture(&mut headless, |frame| {
                    frame.with_material(&effect, |frame| sprites.map(|own| frame.draw(own)));
                });
                assert_eq!(found.pixels(), [Color::GREEN; 3], "{name}");
            }
            Err(error) => assert!(name != "mine" && error.to_string().contains(name), "{error}"),
        }
    }
}

#[test]
fn a_palette_edit_within_a_palette_pass_changes_later_draws_only() {
    let mut headless = Headless::new(3, 1).unwrap();
    let from = headless.graphics().palette(&[Color::WHITE, Color::BLACK]).unwrap();
    let to = headless.graphics().palette(&[Color::RED, Color::RED]).unwrap();
    let dot = |x| Sprite::rect(x, 0.0, 1.0, 1.0);
    let (found, _) = picture(&mut headless, |frame| {
        frame.with_material(Material::palette_pass(&from, &to), |frame| {
            frame.draw(dot(0.0));
            frame.set_palette(&to, &[Color::GREEN, Color::BLUE]).unwrap();
            frame.draw(dot(1.0));
            frame.set_palette(&from, &[Color::BLACK, Color::WHITE]).unwrap();
            frame.draw(dot(2.0));
        });
    });
    assert_eq!(found.pixels(), [Color::RED, Color::GREEN, Color::BLUE]);
}

/// The red that a GLSL expression gives at each of these times.
fn reds_at_times(expression: &str, times: &[f64]) -> Vec<u8> {
    let mut headless = Headless::new(1, 1).unwrap();
    let source =
        format!("vec4 effect(vec4 c, Fragment at) {{ return vec4({expression}, 0.0, 0.0, 1.0); }}");
    let effect = headless.frame().effect(&source).unwrap();
    let mut reds = Vec::new();
    for &time in times {
        headless.graphics().set_time(time);
        let (found, _) = picture(&mut headless, |frame| {
            frame.with_material(&effect, |frame| frame.draw(Sprite::rect(0.0, 0.0, 1.0, 1.0)));
        });
        reds.push(found[(0, 0)].r);
    }
    reds
}

#[test]
fn a_change_of_time_changes_later_draws_only() {
    let mut headless = Headless::new(2, 1).unwrap();
    let source = "vec4 effect(vec4 c, Fragment at) { return vec4(at.time, 0.0, 0.0, 1.0); }";
    let effect = headless.frame().effect(source).unwrap();
    let (found, _) = picture(&mut headless, |frame| {
        frame.with_material(&effect, |frame| {
            for (x, time) in [(0.0, 0.2), (1.0, 0.8)] {
                frame.set_time(time);
                frame.draw(Sprite::rect(x, 0.0, 1.0, 1.0));
            }
        });
    });
    assert_eq!(found.pixels(), [Color::rgb(51, 0, 0), Color::rgb(204, 0, 0)]);
}

#[test]
fn an_effects_time_is_smooth_after_a_week() {
    const WEEK: f64 = 7.0 * 24.0 * 3600.0;
    let levels = Vec::from_iter((0..=250).step_by(5));
    let times = Vec::from_iter(levels.iter().map(|&level| WEEK + f64::from(level) / 255.0));
    assert_eq!(reds_at_times("fract(at.time)", &times), levels);
}

#[test]
fn an_effects_time_wraps_at_7100_seconds() {
    assert_eq!(reds_at_times("at.time", &[7099.0, 7100.2, 14_200.8]), [255, 51, 204]);
}
