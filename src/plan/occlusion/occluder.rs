//! Tells whether a sprite can be seen: it cannot if it is off the surface, or wholly behind the
//! opaque boxes of later ones. Every estimate errs towards drawing, so the picture is the same.

use glam::{Mat2, Vec2, Vec4, Vec4Swizzles};

use super::coverage::Coverage;
use crate::Sprite;
use crate::plan::coloring::OPAQUE;
use crate::plan::context::DrawContext;
use crate::plan::geometry::{Placed, direction, is_slanted, reach};
use crate::record::{SNAP, View};
use crate::resources::FrameInfo;

/// How far a corner may move, in pixels: onto a GPU's grid of 16 steps, and by snapping.
const GRID_SHIFT: f32 = 0.08;
const SNAP_SHIFT: f32 = SNAP as f32 + 1e-4;
/// With more of the tiles open than this, hardly any sprite is covered.
const MOST_OPEN_TO_TEST: f32 = 0.8;
/// An opaque box is shrunk to this, to allow for how its edge texels are sampled.
const SURE_SHARE: f32 = 0.99;

/// It takes sprites from front to back.
pub(super) struct Occluder<'a> {
    context: DrawContext<'a>,
    view: View,
    /// Whether the view neither turns nor shears.
    upright: bool,
    /// Takes the half size of an upright box to that of the box around it in pixels.
    abs_axes: Mat2,
    coverage: &'a mut Coverage,
    /// The share of the coverage's tiles that have a pixel which nothing covers.
    open: f32,
}

impl<'a> Occluder<'a> {
    pub fn new(
        context: &DrawContext<'a>,
        view: &View,
        coverage: &'a mut Coverage,
        open: f32,
    ) -> Self {
        let axes = view.transform.matrix2;
        let upright = axes.x_axis.y == 0.0 && axes.y_axis.x == 0.0;
        Self { context: *context, view: *view, upright, abs_axes: axes.abs(), coverage, open }
    }

    /// If the sprite may show, this also notes what it is sure to hide. One whose art is gone
    /// passes, so that packing reports it.
    #[inline(always)]
    pub fn may_show(&mut self, sprite: &Sprite) -> bool {
        let Some(frame) = self.context.table.frame(sprite.frame) else { return true };
        self.context.usage.note_sheet(frame.sheet, sprite.coloring);
        if self.open == 0.0 {
            return false;
        }
        // Most are settled by a loose box about the pivot, at a fraction of the cost.
        let loose = self.abs_axes * reach(sprite, frame);
        // The most by which the GPU's arithmetic may differ, in pixels.
        let error =
            1e-3 + (self.abs_axes * sprite.position.abs() * 1e-6 + loose * 1e-3).element_sum();
        let pivot = self.view.to_pixels(sprite.position);
        !error.is_finite()
            || self.context.focus.holds(sprite.position)
            || !self.coverage.surely_covers(pivot, loose + (error + GRID_SHIFT + SNAP_SHIFT))
                && self.look_closely(sprite, frame, error)
    }

    #[inline(never)]
    fn look_closely(&mut self, sprite: &Sprite, frame: &FrameInfo, error: f32) -> bool {
        let Some(Placed { center, mut scale, turn, tint, .. }) =
            Placed::new(sprite, frame, &self.context.focus)
        else {
            return false;
        };
        let mut center = self.view.to_pixels(center);
        let half_size = self.abs_axes * (frame.size * scale / 2.0).abs();
        let snapped = (turn == 0 && self.upright).then(|| snap(center, half_size, error)).flatten();
        let may_shift = snapped.is_none() && !is_slanted(turn);
        let slack = error + GRID_SHIFT + if may_shift { SNAP_SHIFT } else { 0.0 };
        if let Some((at, stretch)) = snapped {
            center = at;
            scale *= stretch;
        }
        let mut axes = self.view.transform.matrix2;
        if turn != 0 {
            let along = direction(turn);
            axes *= Mat2::from_cols(along, along.perp());
        }

        if self.open <= MOST_OPEN_TO_TEST {
            let middle = center + axes * ((frame.visible.center() - frame.size / 2.0) * scale);
            let around = axes.abs() * (frame.visible.size() * scale / 2.0).abs();
            if self.coverage.covers(middle, around * (2.0 - SURE_SHARE) + slack) {
                return false;
            }
        }
        if tint >= OPAQUE && self.keeps_opaque_box(sprite, frame) {
            let half_size = frame.opaque_box.half_size * scale * SURE_SHARE;
            let within = upright_within(axes.x_axis * half_size.x, axes.y_axis * half_size.y);
            self.coverage.cover(center + axes * (frame.opaque_box.center * scale), within - slack);
        }
        true
    }

    /// Whether the frame's opaque box is still opaque in the sprite's palette.
    #[inline(always)]
    fn keeps_opaque_box(&self, sprite: &Sprite, frame: &FrameInfo) -> bool {
        let palettes = &self.context.table.palettes;
        let key = sprite.coloring.palette().filter(|_| frame.indices.is_some());
        key.is_none_or(|key| palettes.keeps_opaque(key, frame.numbering, &frame.opaque_box.entries))
    }
}

/// An upright box's centre once its corners have snapped, and how much that stretches it. None
/// where an `error` could send a corner either way.
#[inline(always)]
fn snap(center: Vec2, half_size: Vec2, error: f32) -> Option<(Vec2, Vec2)> {
    let edges = Vec4::from((center - half_size, center + half_size)) + SNAP as f32;
    let whole = (edges - error).floor();
    let (min, max) = (whole.xy(), whole.zw());
    (whole == (edges + error).floor() && half_size.min_element() > 0.25)
        .then(|| ((min + max) / 2.0, (max - min) / (2.0 * half_size)))
}

/// The half size of an upright box within the parallelogram that has these half axes.
#[inline(always)]
fn upright_within(a: Vec2, b: Vec2) -> Vec2 {
    let (area, a, b) = (a.perp_dot(b).abs(), a.abs(), b.abs());
    let around = a + b;
    if a.y == 0.0 && b.x == 0.0 {
        return around;
    }
    let widest = (a.y * around.x + a.x * around.y).max(b.y * around.x + b.x * around.y);
    let half_size = around * (area / widest);
    if half_size.is_finite() { half_size } else { Vec2::ZERO }
}
