//! Where sprites and quads land.

use std::f32::consts::TAU;

use glam::Vec2;

use super::list::Item;
use super::summary::Traits;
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
    pub traits: Traits,
}

impl Placed {
    /// None if it is not drawn.
    #[inline(always)]
    pub fn new(sprite: &Sprite, frame: &FrameInfo, focus: &Focus) -> Option<Self> {
        let mut traits = Traits::SPRITE | Traits::when(sprite.flash.a != 0, Traits::FLASHED);
        let mut position = sprite.position;
        if focus.holds(position) {
            position = focus.snapped;
            traits |= Traits::FOCUSED;
        }
        let offset = frame.center - sprite.pivot.within(frame.pivot, frame.whole_size);
        let mut placed = Self {
            center: position + offset,
            scale: Vec2::ONE,
            turn: 0,
            tint: sprite.tint.bits(),
            traits,
        };
        if !is_plain(sprite) {
            placed.transform(sprite, position, offset)?;
        }
        (placed.tint >> 24 != 0 && placed.center.element_sum().is_finite()).then_some(placed)
    }

    /// The work that plain sprites are spared.
    #[inline(always)]
    fn transform(&mut self, sprite: &Sprite, position: Vec2, offset: Vec2) -> Option<()> {
        if !sprite.visible || !(sprite.scale.element_sum() + sprite.rotation).is_finite() {
            return None;
        }
        if sprite.opacity != 255 {
            let alpha = Color::multiply_bytes(sprite.tint.a, sprite.opacity);
            self.tint = self.tint & 0xff_ffff | u32::from(alpha) << 24;
        }
        let signed =
            |flipped: bool, scale: f32| f32::from_bits(scale.to_bits() ^ u32::from(flipped) << 31);
        self.scale =
            Vec2::new(signed(sprite.flip_x, sprite.scale.x), signed(sprite.flip_y, sprite.scale.y));
        self.traits |= Traits::when(self.scale != Vec2::ONE, Traits::SCALED);
        let mut offset = offset * self.scale;
        if sprite.rotation != 0.0 {
            let steps = sprite.rotation * (TURN / TAU) + 0.5f32.copysign(sprite.rotation);
            self.turn = steps as i64 as u16;
            if offset != Vec2::ZERO {
                offset = direction(self.turn).rotate(offset);
            }
            self.traits |= Traits::TURNED | Traits::when(is_slanted(self.turn), Traits::SLANTED);
        }
        self.center = position + offset;
        Some(())
    }

    fn corners(&self, frame: &FrameInfo) -> [Vec2; 4] {
        let (half, along) = (frame.size * self.scale / 2.0, direction(self.turn));
        Rect { min: -half, max: half }.corners().map(|corner| self.center + along.rotate(corner))
    }
}

/// Whether it is visible, and neither scaled, turned, mirrored nor faded, as most sprites are.
#[inline(always)]
fn is_plain(sprite: &Sprite) -> bool {
    const PLAIN_FLAGS: u32 = u32::from_le_bytes([0, 0, 1, 255]);
    let flags = [sprite.flip_x.into(), sprite.flip_y.into(), sprite.visible.into(), sprite.opacity];
    u32::from_le_bytes(flags) == PLAIN_FLAGS
        && bytemuck::cast::<_, u64>(sprite.scale) == bytemuck::cast::<_, u64>(Vec2::ONE)
        && sprite.rotation.to_bits() == 0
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

/// None if it is not drawn.
pub(super) fn corners(item: Item, table: &ResourceTable) -> Option<[Vec2; 4]> {
    match item {
        Item::Sprite(sprite) => {
            let frame = table.frame(sprite.frame)?;
            Some(Placed::new(sprite, frame, &Focus::NONE)?.corners(frame))
        }
        Item::Quad(quad) => quad_area(quad).map(|_| quad.corners),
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
