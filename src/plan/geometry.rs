//! Where sprites and quads land.

use std::f32::consts::TAU;

use glam::Vec2;

use super::list::Item;
use super::summary::Features;
use crate::record::Focus;
use crate::resources::{FrameInfo, ResourceTable};
use crate::{Color, Quad, Rect, Sprite};

/// A rotation is kept in 65,536ths of a turn, so quarter turns are exact.
const TURN: f32 = 65536.0;
const QUARTER_TURN: u16 = 16384;

/// A sprite with its pivot, flips and opacity folded away.
pub(super) struct Placed {
    /// Of the stored part of its frame.
    pub center: Vec2,
    /// Negative where mirrored.
    pub scale: Vec2,
    pub turn: u16,
    pub tint: u32,
    pub features: Features,
}

impl Placed {
    /// None if it is not drawn.
    #[inline(always)]
    pub fn new(sprite: &Sprite, frame: &FrameInfo, focus: &Focus) -> Option<Self> {
        let mut tint = sprite.tint.bits();
        if sprite.opacity != 255 {
            let alpha = Color::multiply_bytes(sprite.tint.a, sprite.opacity);
            tint = tint & 0xff_ffff | u32::from(alpha) << 24;
        }
        let is_finite =
            ((sprite.position + sprite.scale).element_sum() + sprite.rotation).is_finite();
        if !sprite.visible || tint >> 24 == 0 || !is_finite {
            return None;
        }
        let signed =
            |flipped: bool, scale: f32| f32::from_bits(scale.to_bits() ^ u32::from(flipped) << 31);
        let scale =
            Vec2::new(signed(sprite.flip_x, sprite.scale.x), signed(sprite.flip_y, sprite.scale.y));
        let mut features = Features::SPRITE
            | Features::when(
                bytemuck::cast::<_, u64>(scale) != bytemuck::cast::<_, u64>(Vec2::ONE),
                Features::SCALED,
            )
            | Features::when(sprite.flash.a != 0, Features::FLASHED);

        let mut offset =
            (frame.center - sprite.pivot.within(frame.pivot, frame.whole_size)) * scale;
        let mut turn = 0;
        if sprite.rotation != 0.0 {
            turn =
                (sprite.rotation * (TURN / TAU) + 0.5f32.copysign(sprite.rotation)) as i64 as u16;
            if offset != Vec2::ZERO {
                offset = direction(turn).rotate(offset);
            }
            features |= Features::TURNED | Features::when(is_slanted(turn), Features::SLANTED);
        }
        let mut center = sprite.position + offset;
        if focus.holds(sprite.position) {
            center = focused_center(focus, offset);
            features |= Features::FOCUSED;
        }
        Some(Self { center, scale, turn, tint, features })
    }

    fn corners(&self, frame: &FrameInfo, origin: Vec2) -> [Vec2; 4] {
        let (half, along) = (frame.size * self.scale / 2.0, direction(self.turn));
        Rect { min: -half, max: half }
            .corners()
            .map(|corner| self.center - origin + along.rotate(corner))
    }
}

/// A branch that is hardly ever taken costs less than choosing between two positions.
#[cold]
fn focused_center(focus: &Focus, offset: Vec2) -> Vec2 {
    focus.snapped + offset
}

/// The same sprite, if it is visible and neither scaled, mirrored, turned, flashed nor faded. The
/// compiler then knows those fields.
#[inline(always)]
pub(super) fn as_plain(sprite: &Sprite) -> Option<Sprite> {
    let Sprite { position, pivot, frame, coloring, tint, layer, param, .. } = *sprite;
    let plain = Sprite { position, pivot, coloring, tint, layer, param, ..Sprite::new(frame) };
    let shape = |own: &Sprite| {
        let flags = [own.flip_x.into(), own.flip_y.into(), own.visible.into(), own.opacity];
        let turn_and_flash = own.rotation.to_bits() | own.flash.bits();
        (bytemuck::cast::<_, u64>(own.scale), turn_and_flash, u32::from_le_bytes(flags))
    };
    (shape(sprite) == shape(&plain)).then_some(plain)
}

/// Half the size of a box about the sprite's position that is sure to hold it. This is much
/// quicker than placing it.
#[inline(always)]
pub(super) fn reach(sprite: &Sprite, frame: &FrameInfo) -> Vec2 {
    let offset = frame.center - sprite.pivot.within(frame.pivot, frame.whole_size);
    let upright = (offset.abs() + frame.size / 2.0) * sprite.scale.abs();
    if sprite.rotation == 0.0 { upright } else { Vec2::splat(upright.length()) }
}

/// None if it is not drawn.
#[inline(always)]
pub(super) fn quad_area(quad: &Quad) -> Option<f32> {
    let [a, b, c, d] = quad.corners;
    let area = (c - a).perp_dot(d - b).abs() / 2.0;
    (quad.visible && area.is_finite()).then_some(area)
}

/// From `origin`, which keeps them exact far out. None if it is not drawn.
pub(super) fn corners(item: Item, origin: Vec2, table: &ResourceTable) -> Option<[Vec2; 4]> {
    match item {
        Item::Sprite(sprite) => {
            let frame = table.frame(sprite.frame)?;
            Some(Placed::new(sprite, frame, &Focus::NONE)?.corners(frame, origin))
        }
        Item::Quad(quad) => quad_area(quad).map(|_| quad.corners.map(|corner| corner - origin)),
        Item::Hole => None,
    }
}

#[inline(always)]
pub(super) fn is_slanted(turn: u16) -> bool {
    !turn.is_multiple_of(QUARTER_TURN)
}

/// The cosine and sine of a turn, exact at quarters.
#[inline(always)]
pub(super) fn direction(turn: u16) -> Vec2 {
    let quarter = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y][usize::from(turn / QUARTER_TURN)];
    match turn % QUARTER_TURN {
        0 => quarter,
        rest => quarter.rotate(Vec2::from_angle(f32::from(rest) * (TAU / TURN))),
    }
}
