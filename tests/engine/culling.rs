use fastrand::Rng;
use palbatch::*;

use crate::support::*;

const SIZE: Vec2 = vec2(150.0, 70.0);

fn renderer(size: UVec2, optimized: bool) -> Headless {
    let mut headless = Headless::new(size.x, size.y).unwrap();
    if !optimized {
        headless.graphics().set_depth_path(DepthPath::Never);
        headless.graphics().set_optimizations(Optimizations::NONE);
    }
    headless
}

/// Two renderers that are told the same, of which only the first may leave sprites out.
struct Twins(Vec<Twin>);

struct Twin {
    headless: Headless,
    batch: SpriteBatch,
    palettes: [LivePalette; 2],
    _sheet: Sheet,
}

impl Twins {
    /// The crowd thins out towards the right, so that gaps of every size stay open.
    fn new(seed: u64) -> Self {
        let twin = |optimized| {
            let random = &mut Rng::with_seed(seed);
            let mut headless = renderer(SIZE.as_uvec2(), optimized);
            headless.graphics().set_layout([Layout::Compact, Layout::Merged][seed as usize % 2]);
            let paint = |x: u32, y: u32| {
                let hole = (x % 7 + 2 * y + x / 7).is_multiple_of(11) || x % 7 + y < x / 7;
                if hole { Color::TRANSPARENT } else { numbered((x + y) % 3) }
            };
            let art = Art::from(Image::from_fn(28, 6, paint)).cut(Grid::new(7, 6)).unwrap();
            let sheet = sheet(&mut headless, art);
            let palettes = [Color::GREEN, Color::TRANSPARENT].map(|second| {
                headless.graphics().palette(&[Color::RED, second, Color::BLUE]).unwrap()
            });
            let sprite = |i| {
                let at = vec2(random.f32().powi(9) * 0.1 + random.f32().powi(900), random.f32());
                let steps = random.choice([4.0, 97.0]).unwrap();
                let Vec2 { x, y } = (at * SIZE * steps).round() / steps - 3.0;
                let mut scale = || random.choice([1.0, 1.0, 0.4, 1.5, 3.0, -2.0]).unwrap();
                let sprite = match i % 9 {
                    0 => Sprite::rect(x, y, 3.0 * scale(), 3.0 * scale()).tint(numbered(i)),
                    _ => sheet.sprite(i as usize).at(x, y).stretch(scale(), scale()),
                };
                let sprite = match random.u8(..6) {
                    0 => sprite.palette(&palettes[random.usize(..2)]),
                    1 => sprite.mask([numbered(i); 3]),
                    2 if seed.is_multiple_of(3) => sprite.opacity(0.99),
                    _ => sprite.tint(numbered(i)),
                };
                sprite.rotation([0.0, 1.0, random.f32()][random.usize(..3)] * 90f32.to_radians())
            };
            Twin { batch: (0..70_000).map(sprite).collect(), headless, palettes, _sheet: sheet }
        };
        Self([true, false].map(twin).into())
    }

    /// Returns the first one's stats.
    #[track_caller]
    fn draw(&mut self, edit: impl Fn(&mut Twin)) -> FrameStats {
        let frames = Vec::from_iter(self.0.iter_mut().map(|twin| {
            edit(twin);
            picture(&mut twin.headless, |frame| frame.draw(&mut twin.batch))
        }));
        assert_same(&frames[0].0, &frames[1].0);
        let (own, whole) = (frames[0].1, frames[1].1);
        assert!((own.sprites - own.culled_sprites..=own.sprites).contains(&whole.sprites));
        assert_eq!(whole.culled_sprites, 0);
        own
    }
}

fn drift(twin: &mut Twin) {
    twin.batch.update(|sprite| sprite.position.y += 0.25);
}

#[test]
fn leaving_out_covered_sprites_changes_no_pixel() {
    for seed in 0..6 {
        let mut twins = Twins::new(seed);
        twins.draw(|twin| {
            twin.batch.rotation = [0.0, 0.0, 0.2][seed as usize % 3];
            twin.batch.scale = [Vec2::ONE, vec2(1.37, 0.9)][seed as usize / 3];
            twin.batch.order = [Order::Added, Order::LayerThenY][usize::from(seed == 4)];
        });
        let stats = twins.draw(drift);
        assert!(stats.culled_sprites > 0 && stats.draws == 1, "seed {seed}: {stats:?}");
    }
}

#[test]
fn what_was_covered_comes_back_when_it_can_be_seen() {
    // More cores leave more in, as each starts out knowing nothing of the others.
    rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap().install(uncover_in_three_ways);
}

fn uncover_in_three_ways() {
    let uncover: [fn(&mut Twin); 3] = [
        |twin| twin.batch.position.x += 20.0,
        |twin| {
            let front = Vec::from_iter(twin.batch.iter().map(|(id, _)| id)).split_off(69_700);
            front.into_iter().for_each(|id| twin.batch[id].visible ^= true);
        },
        |twin| twin.headless.graphics().set_palette(&twin.palettes[0], &[]).unwrap(),
    ];
    for edit in uncover {
        let mut twins = Twins::new(1);
        twins.draw(drift);
        assert!(twins.draw(drift).culled_sprites > 35_000);
        assert_eq!(twins.draw(|_| {}).uploaded_bytes, 0);
        twins.draw(edit);
        twins.draw(drift);
    }
}

/// Draws a crowd with and without culling, and returns the picture and how many were left out.
#[track_caller]
fn cull_once(size: UVec2, crowd: impl Fn(&mut Headless, &mut Rng) -> SpriteBatch) -> (Image, u64) {
    let [(culled, stats), (whole, _)] = [true, false].map(|optimized| {
        let mut headless = renderer(size, optimized);
        let mut batch = crowd(&mut headless, &mut Rng::with_seed(1));
        headless.draw(|frame| frame.draw(&mut batch));
        batch.update(|_| {});
        picture(&mut headless, |frame| frame.draw(&mut batch))
    });
    assert_same(&culled, &whole);
    (whole, stats.culled_sprites)
}

#[test]
fn a_crowd_that_covers_everything_is_culled_to_the_same_pixels() {
    for turns in [0.0, 7.0] {
        let (_, culled) = cull_once(uvec2(400, 225), |headless, random| {
            let inside = |x, y| (uvec2(x, y).as_vec2() - 5.5).length() < 5.4;
            let paint = |x, y| if inside(x, y) { Color::WHITE } else { Color::TRANSPARENT };
            let disc = sheet(headless, Image::from_fn(12, 12, paint)).sprite(0);
            let place = |i| {
                let sprite = disc.at(random.f32() * 420.0 - 10.0, random.f32() * 245.0 - 10.0);
                sprite.rotation(random.f32() * turns).tint(numbered(i))
            };
            (0..120_000).map(place).collect()
        });
        assert!(culled > 60_000, "{culled}");
    }
}

/// Where a rectangle snaps decides whether one just behind it peeps out.
#[test]
fn a_sliver_behind_a_sprite_is_not_culled() {
    let (found, culled) = cull_once(uvec2(400, 200), |_, random| {
        let mut batch = SpriteBatch::new();
        for i in 0..400 {
            let (mut near, side) = (|| random.f32() * 0.4, 4.0 + i as f32 % 7.0 * 0.3);
            let corner =
                vec2(202.0 + near(), 2.0 + near()) + uvec2(i % 20, i / 20).as_vec2() * 10.0;
            for color in [Color::RED, Color::BLUE] {
                batch.add(
                    Sprite::rect(corner.x + near(), corner.y + near(), side, side).tint(color),
                );
            }
        }
        // A deep crowd on the left turns culling on.
        batch.extend(vec![Sprite::rect(9.0, 9.0, 8.0, 8.0); 66_000]);
        batch.add(Sprite::rect(0.0, 0.0, 200.0, 200.0));
        batch
    });
    assert!(culled > 30_000 && count(&found, Color::RED) > 400, "{culled}");
}

#[test]
fn a_multisampled_surface_is_not_culled() {
    let mut headless = Headless::new(1, 1).unwrap();
    let (ctx, _) = headless.miniquad();
    let culled = [1, 4].map(|sample_count| {
        let params =
            miniquad::TextureParams { width: 4, height: 4, sample_count, ..Default::default() };
        let texture = ctx.new_render_texture(params);
        let pass = ctx.new_render_pass(texture, None);
        let (surface, mut gfx) = (Surface::pass(ctx, pass), Graphics::new(ctx).unwrap());
        let [_, second] = [0; 2].map(|_| {
            let mut frame = gfx.frame(ctx, surface);
            (0..66_000).for_each(|_| frame.draw(Sprite::rect(0.0, 0.0, 4.0, 4.0)));
            frame.finish()
        });
        second.culled_sprites > 0
    });
    assert_eq!(culled, [true, false]);
}

#[test]
fn a_batch_that_holds_a_whole_world_draws_only_what_is_near_the_view() {
    const COUNT: u32 = 200_000;
    let [culled, whole] = [true, false].map(|optimized| {
        let mut headless = renderer(uvec2(64, 48), optimized);
        let spread = |dot: Sprite| dot.position(dot.position * 8.0).scale(10.0);
        let mut world: SpriteBatch = field_of_dots(COUNT, 500).map(spread).collect();
        world.order = Order::LayerThenY;
        [vec2(100.0, 100.0), vec2(103.0, 101.0), vec2(3000.0, 2500.0)].map(|center| {
            world.update(|sprite| sprite.position.x += 0.25);
            picture(&mut headless, |frame| {
                frame.with_camera(&Camera::new(center), |frame| frame.draw(&mut world));
            })
        })
    });
    for ((found, stats), (expected, _)) in culled.iter().zip(&whole) {
        assert_same(found, expected);
        assert_eq!((stats.sprites, stats.draws), (COUNT.into(), 1));
    }
    let (stats, whole_stats) = (culled[2].1, whole[2].1);
    assert!(stats.culled_sprites > u64::from(COUNT) * 9 / 10, "{stats:?}");
    assert!(stats.uploaded_bytes < whole_stats.uploaded_bytes / 10, "{stats:?}");
}
