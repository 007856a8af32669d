//! Where sprites and quads land, for either layout.

use std::f32::consts::TAU;

use glam::{U16Vec2, Vec2};

use super::look::Look;
use super::{Catalog, Item, Quad, Sprite, Summary, Traits};
use crate::Color;

/// A rotation is kept in 65,536ths of a turn, so quarter turns are exact.
const TURN: f32 = 65536.0;
pub(super) const QUARTER_TURN: u16 = 16384;

pub(super) const CORNERS: [U16Vec2; 4] = [U16Vec2::ZERO, U16Vec2::X, U16Vec2::ONE, U16Vec2::Y];

/// A sprite with its pivot, trimming and flips folded away.
pub(super) struct Placed<'a> {
    pub look: Look<'a>,
    pub center: Vec2,
    /// Negative where mirrored.
    pub scale: Vec2,
    pub turn: u16,
    pub color: u32,
}

impl<'a> Placed<'a> {
    #[inline(always)]
    pub fn new(sprite: &Sprite, catalog: &'a Catalog, summary: &mut Summary) -> Option<Self> {
        // Most sprites are of this kind, and the compiler folds half the work away for them.
        let plain = Sprite {
            scale: Vec2::ONE,
            rotation: 0.0,
            flip_x: false,
            flip_y: false,
            visible: true,
            opacity: 255,
            ..*sprite
        };
        let shape = |s: &Sprite| {
            let flags =
                u32::from_le_bytes([s.flip_x.into(), s.flip_y.into(), s.visible.into(), s.opacity]);
            (bytemuck::cast::<_, u64>(s.scale), s.rotation.to_bits(), flags)
        };
        match shape(sprite) == shape(&plain) {
            true => Self::of_any(&plain, catalog, summary),
            false => Self::of_any(sprite, catalog, summary),
        }
    }

    #[inline(always)]
    fn of_any(sprite: &Sprite, catalog: &'a Catalog, summary: &mut Summary) -> Option<Self> {
        let mut tint = sprite.tint.bits();
        if sprite.opacity != 255 {
            let alpha = Color::multiply_bytes(sprite.tint.a, sprite.opacity);
            tint = tint & 0xff_ffff | u32::from(alpha) << 24;
        }
        let finite = ((sprite.position + sprite.scale).element_sum() + sprite.rotation).is_finite();
        if !sprite.visible || tint >> 24 == 0 || !finite {
            return None;
        }
        let look = Look::new(sprite.frame, sprite.coloring, catalog, summary)?;
        let sign =
            |flipped: bool, scale: f32| f32::from_bits(scale.to_bits() ^ u32::from(flipped) << 31);
        let scale =
            Vec2::new(sign(sprite.flip_x, sprite.scale.x), sign(sprite.flip_y, sprite.scale.y));
        let mut offset = (look.frame.center - sprite.pivot.within(look.frame)) * scale;
        let mut turn = 0;
        if sprite.rotation != 0.0 {
            turn =
                (sprite.rotation * (TURN / TAU) + 0.5f32.copysign(sprite.rotation)) as i64 as u16;
            if offset != Vec2::ZERO {
                offset = direction(turn).rotate(offset);
            }
            summary.traits |= Traits::TURNED;
        }
        summary.traits |= Traits::SPRITE
            | Traits::when(scale != Vec2::ONE, Traits::SCALED)
            | Traits::when(sprite.flash.a != 0, Traits::FLASHED);
        summary.area += (look.frame.size * scale).element_product().abs();
        let color = look.vertex_color(tint, summary);
        Some(Self { look, center: sprite.position + offset, scale, turn, color })
    }
}

/// An item as four corners.
pub(super) struct Outline<'a> {
    pub look: Look<'a>,
    pub corners: [Vec2; 4],
    pub colors: [u32; 4],
    /// The scale, rounded up, of a sprite that snaps to pixels. 0 for anything else.
    pub upright_scale: u16,
    pub flash: Color,
    pub param: u16,
}

impl<'a> Outline<'a> {
    #[inline(always)]
    pub fn of(item: Item, catalog: &'a Catalog, summary: &mut Summary) -> Option<Self> {
        match item {
            Item::Sprite(sprite) => Self::of_sprite(sprite, catalog, summary),
            Item::Quad(quad) => Self::of_quad(quad, catalog, summary),
        }
    }

    #[inline(always)]
    fn of_sprite(sprite: &Sprite, catalog: &'a Catalog, summary: &mut Summary) -> Option<Self> {
        let Placed { look, center, scale, turn, color } = Placed::of_any(sprite, catalog, summary)?;
        let (size, direction) = (look.frame.size * scale, direction(turn));
        let upright = turn % QUARTER_TURN == 0;
        Some(Self {
            look,
            corners: CORNERS.map(|c| center + direction.rotate((c.as_vec2() - 0.5) * size)),
            colors: [color; 4],
            upright_scale: if upright { scale.abs().max_element().ceil() as u16 } else { 0 },
            flash: sprite.flash,
            param: sprite.param,
        })
    }

    #[inline(always)]
    fn of_quad(quad: &Quad, catalog: &'a Catalog, summary: &mut Summary) -> Option<Self> {
        let [a, b, c, d] = quad.corners;
        let area = (c - a).perp_dot(d - b).abs() / 2.0;
        if !quad.visible || !area.is_finite() {
            return None;
        }
        let look = Look::new(quad.frame, quad.coloring, catalog, summary)?;
        summary.traits |= Traits::QUAD;
        summary.area += area;
        // The usual corners are all tints, which go as they are.
        let colors = if look.is_mask() {
            quad.colors.map(|color| look.vertex_color(color.bits(), summary))
        } else {
            let darkest = quad.colors.iter().fold(u32::MAX, |all, color| all & color.bits());
            look.vertex_color(darkest, summary);
            quad.colors.map(Color::bits)
        };
        Some(Self {
            look,
            corners: quad.corners,
            colors,
            upright_scale: 0,
            flash: Color::TRANSPARENT,
            param: 0,
        })
    }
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
