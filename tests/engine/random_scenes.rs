//! Single draws whose sprites use only some features. Every mix picks other shaders and records.

use palbatch::*;
use proptest::array::uniform;
use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use crate::model::program::*;
use crate::model::{SIZE, Stage, assert_mostly_checked, play, strategies};
use crate::reference::Ties;
use crate::seeded::for_seeded;

const SHARED_SHEETS: usize = 2;
/// With the shared page, this many textures fit in one draw.
const MOST_APART_IN_A_DRAW: usize = 7;

#[derive(Clone, Copy, Debug)]
enum Kind {
    Plain,
    Mask,
    Indexed,
}

/// Which features a scene may use.
#[derive(Clone, Debug)]
struct Recipe {
    kinds: Vec<Kind>,
    soft: bool,
    tinted: bool,
    /// 0 to 3: plain, scaled, turned, flashed.
    detail: u8,
    /// How many sheets have a texture of their own.
    apart: usize,
}

impl Recipe {
    fn color(&self, color: Color) -> Color {
        if self.soft { color } else { color.with_alpha(255) }
    }

    /// Keeps the tweaks that are allowed, and gives the sprite one of the allowed colourings.
    fn restrict(&self, mut sprite: SpriteSpec, choice: [u8; 3]) -> SpriteSpec {
        let allowed = |tweak: Tweak| match tweak {
            Tweak::Tint(color) => self.tinted.then(|| Tweak::Tint(self.color(color))),
            Tweak::Opacity(_) => (self.tinted && self.soft).then_some(tweak),
            Tweak::Scale(..) | Tweak::Flip(..) => (self.detail >= 1).then_some(tweak),
            Tweak::Rotation(_) => (self.detail >= 2).then_some(tweak),
            Tweak::Flash(_) => (self.detail >= 3).then_some(tweak),
            Tweak::PivotAtFeet | Tweak::PivotAt(..) | Tweak::Hidden => Some(tweak),
            Tweak::Layer(_) | Tweak::Palette(_) | Tweak::Mask(_) | Tweak::Block(..) => None,
        };
        sprite.with = sprite.with.into_iter().filter_map(allowed).collect();
        match self.kinds[usize::from(choice[0]) % self.kinds.len()] {
            Kind::Plain => {}
            Kind::Mask => sprite.with.push(Tweak::Mask(choice)),
            Kind::Indexed => {
                sprite.sheet %= SHARED_SHEETS;
                sprite.with.push(Tweak::Palette(choice[1].into()));
            }
        }
        sprite
    }

    fn loading(&self, arts: &[ArtSpec], palettes: &[[Color; PALETTE_LEN]]) -> Vec<Step> {
        let sheets = (0..SHARED_SHEETS + self.apart).map(|i| Edit::LoadSheet {
            art: ArtSpec { soft: self.soft, trimmed: true, ..arts[i] },
            apart: i >= SHARED_SHEETS,
        });
        let palette = |colors: &[Color; PALETTE_LEN]| colors.map(|color| self.color(color));
        sheets.chain(palettes.iter().map(palette).map(Edit::MakePalette)).map(Step::Edit).collect()
    }
}

fn recipe() -> impl Strategy<Value = Recipe> {
    let kinds = subsequence(&[Kind::Plain, Kind::Mask, Kind::Indexed], 1..=3);
    let apart = select(&[0, 0, 0, 1, 3, 7, 11]);
    (kinds, prop::bool::weighted(0.3), any::<bool>(), 0..4u8, apart).prop_map(
        |(kinds, soft, tinted, detail, apart)| Recipe { kinds, soft, tinted, detail, apart },
    )
}

/// A program of one frame, which draws its sprites one by one or as a batch.
fn scene() -> impl Strategy<Value = (Recipe, Program)> {
    let assets = (vec(strategies::art(), 13), vec(strategies::palette(), 1..6));
    let sprites = vec((strategies::sprite(), uniform(any::<u8>())), 0..160);
    let batch = option::of(option::of(strategies::placement()));
    (recipe(), assets, sprites, batch).prop_map(|(recipe, (arts, palettes), sprites, batch)| {
        let mut steps = recipe.loading(&arts, &palettes);
        let restrict = |(sprite, choice)| recipe.restrict(sprite, choice);
        let sprites = sprites.into_iter().map(restrict).collect();
        if let Some(placement) = batch {
            steps.push(Step::Edit(Edit::Batch(0, BatchEdit::Add(sprites))));
            steps.push(Step::Batch(0, placement));
        } else {
            steps.push(Step::Sprites(sprites));
        }
        (recipe, Program(vec![Shot { place: Vec2::ZERO, repeats: 0, steps }]))
    })
}

/// Returns how many of the scenes took the depth path.
fn check_scenes(stage: &mut Stage, cases: u32) -> u32 {
    let mut reports = Vec::new();
    for_seeded(cases, (strategies::optimizations(), scene()), |(chosen, (recipe, program))| {
        stage.headless.graphics().set_optimizations(chosen);
        let report = play(stage, &program)?.remove(0);
        let one_draw = report.stats.draws <= 1;
        prop_assert!(one_draw || recipe.apart > MOST_APART_IN_A_DRAW, "{:?}", report.stats);
        reports.push(report);
        Ok(())
    });
    assert_mostly_checked(&reports);
    reports.iter().map(|report| report.stats.depth_draws).sum()
}

#[test]
fn seeded_scenes_match_the_reference_in_every_mode() {
    let mut stage = Stage::new(Headless::new(SIZE.x, SIZE.y).unwrap(), Ties::LaterTexel);
    for layout in [Layout::Compact, Layout::Merged] {
        stage.headless.graphics().set_layout(layout);
        let depth_draws = [DepthPath::Never, DepthPath::Always].map(|depth_path| {
            println!("{layout:?}, depth path {depth_path:?}");
            stage.headless.graphics().set_depth_path(depth_path);
            check_scenes(&mut stage, 60)
        });
        assert!(matches!(depth_draws, [0, (30..)]), "{depth_draws:?}");
    }
}

#[test]
fn seeded_scenes_match_the_reference_on_gles() {
    let headless = Headless::with_api(SIZE.x, SIZE.y, GlApi::Es).unwrap();
    let mut stage = Stage::new(headless, Ties::LaterTexel);
    assert!(stage.headless.graphics().device().version.contains("ES"));
    stage.headless.graphics().set_depth_path(DepthPath::Always);
    for layout in [Layout::Compact, Layout::Merged] {
        stage.headless.graphics().set_layout(layout);
        check_scenes(&mut stage, 15);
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
    let mut stage = Stage::new(Headless::new(SIZE.x, SIZE.y).unwrap(), Ties::LaterTexel);
    assert!(!stage.headless.graphics().device().instancing);
    check_scenes(&mut stage, 15);
}
