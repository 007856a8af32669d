//! Generates programs. Each choice lists its plainest value first, which is what it shrinks to.
//!
//! Positions are whole quarters of a pixel, and scales and zooms are whole quarters. An upright
//! corner is then exact in an f32 even far out, and never on the threshold at which it snaps.

use std::f32::consts::{FRAC_PI_2, PI};
use std::ops::Range;

use palbatch::*;
use proptest::array::uniform;
use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::sample::select;

use super::program::*;
use crate::support::*;

/// Enough to pick any sheet or palette of a program.
const ASSETS: Range<usize> = 0..16;
const SPRITES: Range<usize> = 0..200;
const LAYERS: Range<i16> = -2..3;
const BATCHES: Range<usize> = 0..BATCH_ORDERS.len();

pub fn mode() -> impl Strategy<Value = Mode> {
    let layout = select(&[Layout::Compact, Layout::Merged]);
    let depth_path = select(&[DepthPath::Never, DepthPath::Auto, DepthPath::Always]);
    (layout, depth_path, optimizations()).prop_map(|(layout, depth_path, optimizations)| Mode {
        layout,
        depth_path,
        optimizations,
    })
}

pub fn optimizations() -> impl Strategy<Value = Optimizations> {
    let when = select(&[When::Never, When::Auto, When::Always, When::Always]);
    uniform(when).prop_map(|whens: [When; 6]| {
        let mut chosen = Optimizations::NONE;
        [
            chosen.trimming,
            chosen.joining,
            chosen.view_culling,
            chosen.occlusion_culling,
            chosen.partial_uploads,
            chosen.resident_tiles,
        ] = whens;
        chosen
    })
}

/// It starts by loading some art and filling batches, so that later steps have something to show.
pub fn program() -> impl Strategy<Value = Program> {
    let loading = vec(prop_oneof![load_sheet(), palette().prop_map(Edit::MakePalette)], 0..10);
    let add = |(batch, sprites)| Edit::Batch(batch, BatchEdit::Add(sprites));
    let filling = vec((BATCHES, vec(sprite(), 0..70)).prop_map(add), 0..6);
    (loading, filling, vec(shot(), 1..6)).prop_map(|(loading, filling, mut shots)| {
        shots[0].steps.splice(..0, loading.into_iter().chain(filling).map(Step::Edit));
        Program(shots)
    })
}

fn shot() -> impl Strategy<Value = Shot> {
    let place = prop_oneof![Just(Vec2::ZERO), select(&PLACES)];
    let repeats = select(&[0, 0, 1, 4]);
    (place, repeats, vec(step(3), 0..10)).prop_map(|(place, repeats, steps)| Shot {
        place,
        repeats,
        steps,
    })
}

/// Its scopes nest at most `depth` deep.
fn step(depth: u32) -> BoxedStrategy<Step> {
    let quad = (sprite(), point(1..20)).prop_map(|(sprite, size)| Step::Quad(sprite, size));
    let batch = (BATCHES, option::of(placement())).prop_map(|(index, at)| Step::Batch(index, at));
    let interruption = prop_oneof![
        3 => Just(Step::Stats),
        1 => Just(Step::Flush),
        1 => Just(Step::Screenshot),
        1 => opaque_color().prop_map(Step::Clear),
        3 => select(&[0.25, 1.5, 2.75, 3.25]).prop_map(Step::SetTime),
    ];
    let simple = prop_oneof![
        5 => vec(sprite(), 1..12).prop_map(Step::Sprites),
        1 => sprite().prop_map(Step::Hero),
        2 => quad,
        6 => batch,
        1 => Just(Step::Map),
        9 => edit().prop_map(Step::Edit),
        2 => interruption,
    ];
    if depth == 0 {
        return simple.boxed();
    }
    let with = |(scope, steps)| Step::With(scope, steps);
    prop_oneof![3 => simple, depth => (scope(), vec(step(depth - 1), 1..5)).prop_map(with)].boxed()
}

fn scope() -> impl Strategy<Value = Scope> {
    let zoom = select(&[1.0, 1.0, 2.0, 3.0, 1.25, 0.75]);
    let rotation = prop_oneof![5 => Just(0.0), 1 => select(&[FRAC_PI_2, PI, 0.001, -0.4])];
    let camera = (point(16..32), zoom, rotation);
    let blend = select(&[Blend::Normal, Blend::Add, Blend::Add, Blend::Multiply, Blend::Screen]);
    let scissor = (0..30u32, 0..30u32, 0..50u32, 0..50u32);
    prop_oneof![
        3 => LAYERS.prop_map(Scope::Layer),
        5 => camera.prop_map(|(center, zoom, rotation)| {
            Scope::Camera(Camera { center, zoom, rotation })
        }),
        2 => (blend, prop::bool::weighted(0.3)).prop_map(|(blend, effect)| {
            Scope::Material { blend, effect }
        }),
        1 => scissor.prop_map(|(x, y, w, h)| Scope::Scissor(Region::new(x, y, w, h))),
    ]
}

fn edit() -> impl Strategy<Value = Edit> {
    let cell = uniform(0..CELLS_A_SIDE).prop_map(IVec2::from_array);
    let tile = option::of((0..FRAMES_A_SHEET as u32).prop_map(Tile::new));
    prop_oneof![
        10 => (BATCHES, batch_edit()).prop_map(|(batch, edit)| Edit::Batch(batch, edit)),
        4 => (ASSETS, palette()).prop_map(|(number, colors)| Edit::SetPalette(number, colors)),
        2 => ASSETS.prop_map(Edit::DropSheet),
        1 => ASSETS.prop_map(Edit::DropPalette),
        2 => load_sheet(),
        1 => palette().prop_map(Edit::MakePalette),
        2 => (0..2usize, cell, tile).prop_map(|(layer, cell, tile)| {
            Edit::SetTile { layer, cell, tile }
        }),
        1 => ASSETS.prop_map(|palette| Edit::ColorMap { palette }),
        1 => Just(Edit::Churn),
    ]
}

fn batch_edit() -> impl Strategy<Value = BatchEdit> {
    prop_oneof![
        4 => vec(sprite(), 1..4).prop_map(BatchEdit::Add),
        3 => SPRITES.prop_map(BatchEdit::Remove),
        3 => (SPRITES, point(-20..20)).prop_map(|(number, by)| BatchEdit::Move(number, by)),
        3 => (SPRITES, sprite()).prop_map(|(number, new)| BatchEdit::Replace(number, new)),
        2 => SPRITES.prop_map(BatchEdit::ToggleVisible),
        2 => point(-4..4).prop_map(BatchEdit::MoveAll),
        1 => select(&BATCH_ORDERS).prop_map(BatchEdit::SetOrder),
        1 => Just(BatchEdit::Copy),
        1 => Just(BatchEdit::Clear),
    ]
}

fn load_sheet() -> impl Strategy<Value = Edit> {
    (art(), prop::bool::weighted(0.4)).prop_map(|(art, apart)| Edit::LoadSheet { art, apart })
}

pub fn art() -> impl Strategy<Value = ArtSpec> {
    let frame_size = uniform(1..=10u32).prop_map(UVec2::from_array);
    (any::<u8>(), frame_size, any::<bool>()).prop_map(|(seed, frame_size, soft)| ArtSpec {
        seed,
        frame_size,
        soft,
        trimmed: false,
    })
}

pub fn placement() -> impl Strategy<Value = Placement> {
    let scale =
        select(vec![Vec2::ONE, Vec2::ONE, Vec2::splat(2.0), Vec2::splat(0.75), vec2(1.5, 1.0)]);
    let rotation = select(&[0.0, 0.0, 0.0, FRAC_PI_2, 0.3]);
    let opacity = select(&[1.0, 1.0, 0.8]);
    (point(-8..30), scale, rotation, opacity).prop_map(|(position, scale, rotation, opacity)| {
        Placement { position, scale, rotation, opacity }
    })
}

/// Most are on the surface, and a few far enough off it to be culled.
pub fn sprite() -> impl Strategy<Value = SpriteSpec> {
    let at = prop_oneof![9 => point(-4..52), 1 => point(-300..300)];
    (ASSETS, 0..FRAMES_A_SHEET, at, vec(tweak(), 0..5))
        .prop_map(|(sheet, frame, at, with)| SpriteSpec { sheet, frame, at, with })
}

fn tweak() -> impl Strategy<Value = Tweak> {
    let scale = || select(&[1.0, 2.0, 3.0, 1.5, 0.5, -1.0]);
    let quarter_turns = (-5..6i8).prop_map(|quarters| f32::from(quarters) * FRAC_PI_2);
    let rotation = prop_oneof![3 => quarter_turns, 1 => select(&[1.1, -0.05, 2.5, 4.0])];
    prop_oneof![
        4 => LAYERS.prop_map(Tweak::Layer),
        5 => ASSETS.prop_map(Tweak::Palette),
        3 => color().prop_map(Tweak::Tint),
        3 => any::<(bool, bool)>().prop_map(|(x, y)| Tweak::Flip(x, y)),
        4 => (scale(), scale()).prop_map(|(x, y)| Tweak::Scale(x, y)),
        3 => rotation.prop_map(Tweak::Rotation),
        1 => Just(Tweak::PivotAtFeet),
        1 => select(&[(0.0, 0.0), (-2.0, 3.5)]).prop_map(|(x, y)| Tweak::PivotAt(x, y)),
        1 => (1..20u8, 1..20u8).prop_map(|(x, y)| Tweak::Block(x.into(), y.into())),
        1 => any::<[u8; 3]>().prop_map(Tweak::Mask),
        1 => Just(Tweak::Opacity(0.6)),
        1 => color().prop_map(Tweak::Flash),
        1 => Just(Tweak::Hidden),
    ]
}

pub fn palette() -> impl Strategy<Value = [Color; PALETTE_LEN]> {
    uniform(color())
}

fn color() -> impl Strategy<Value = Color> {
    let alpha = prop_oneof![6 => Just(255), 1 => Just(0), 2 => 1..255u8];
    (opaque_color(), alpha).prop_map(|(color, alpha)| color.with_alpha(alpha))
}

fn opaque_color() -> impl Strategy<Value = Color> {
    (0..1000u32).prop_map(numbered)
}

/// Whole quarters of a pixel, within `pixels` on each axis.
fn point(pixels: Range<i32>) -> impl Strategy<Value = Vec2> {
    uniform(pixels.start * 4..pixels.end * 4)
        .prop_map(|quarters| IVec2::from_array(quarters).as_vec2() / 4.0)
}
