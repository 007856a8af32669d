//! Tells whether a sprite can be seen: it cannot if it is off the surface, or wholly behind the
//! opaque cores of later ones. Every estimate errs towards drawing, so the picture is the same.

use glam::{Affine2, Mat2, Vec2, Vec4, Vec4Swizzles};

use super::coverage::Coverage;
use super::geometry::{Placed, QUARTER_TURN, direction};
use super::{Catalog, Sprite, Summary, View};

/// How far a corner may move, in pixels: on a GPU's grid of 16 steps, and by snapping to a pixel.
const GRID: f32 = 0.07;
const SNAP: f32 = 0.504;
/// With more of the tiles open than this, hardly any sprite is covered.
const MOST_OPEN_TO_TEST: f32 = 0.8;

/// It takes sprites from front to back.
pub(super) struct Sieve<'a> {
    catalog: &'a Catalog,
    transform: Affine2,
    opaque: bool,
    /// Whether the view neither turns nor shears.
    upright: bool,
    /// Takes the half size of an upright box to that of the box around it in pixels.
    stretch: Mat2,
    coverage: &'a mut Coverage,
    tests_closely: bool,
    unused: Summary,
}

impl<'a> Sieve<'a> {
    pub fn new(catalog: &'a Catalog, view: &View, coverage: &'a mut Coverage, open: f32) -> Self {
        Self {
            catalog,
            transform: view.transform,
            opaque: view.opacity == 1.0,
            upright: view.transform.x_axis.y == 0.0 && view.transform.y_axis.x == 0.0,
            stretch: view.transform.matrix2.abs(),
            coverage,
            tests_closely: open <= MOST_OPEN_TO_TEST,
            unused: Summary::default(),
        }
    }

    /// If the sprite may show, this also notes what it is sure to hide.
    #[inline(always)]
    pub fn lets_through(&mut self, sprite: &Sprite) -> bool {
        // Most are settled by a loose box about the pivot, at a fraction of the cost.
        let Some(frame) = self.catalog.frame(sprite.frame) else { return false };
        let offset = (frame.center - sprite.pivot.within(frame)).abs();
        let loose = self.reach((offset + frame.size / 2.0) * sprite.scale, sprite.rotation != 0.0);
        // The most by which the GPU's arithmetic may differ, in pixels.
        let error =
            1e-3 + (self.stretch * sprite.position.abs() * 1e-6 + loose * 1e-3).element_sum();
        let pivot = self.transform.transform_point2(sprite.position);
        !error.is_finite()
            || !self.coverage.surely_covers(pivot, loose + error + GRID + SNAP)
                && self.look_closely(sprite, error)
    }

    #[inline(never)]
    fn look_closely(&mut self, sprite: &Sprite, error: f32) -> bool {
        let Some(placed) = Placed::new(sprite, self.catalog, &mut self.unused) else {
            return false;
        };
        let (&Placed { mut scale, turn, .. }, frame) = (&placed, placed.look.frame);
        let mut center = self.transform.transform_point2(placed.center);
        let half_size = self.reach(frame.size * scale / 2.0, false);
        let snapped = (turn == 0 && self.upright).then(|| snap(center, half_size, error)).flatten();
        let may_shift = snapped.is_none() && turn % QUARTER_TURN == 0;
        let slack = error + GRID + if may_shift { SNAP } else { 0.0 };
        if let Some((at, stretch)) = snapped {
            (center, scale) = (at, scale * stretch);
        }
        if self.tests_closely
            && self.coverage.covers(center, self.reach(frame.size * scale / 2.0, turn != 0) + slack)
        {
            return false;
        }
        let key = sprite.coloring.palette().filter(|_| frame.indices.is_some());
        let ([start, end], palette) =
            (frame.core.entries, key.and_then(|key| self.catalog.palette(key)));
        if self.opaque
            && placed.color >> 24 == 255
            && palette.is_none_or(|palette| palette.opaque[0] <= start && end <= palette.opaque[1])
        {
            let (offset, half_size) =
                (frame.core.center * scale, frame.core.half_size * scale * 0.99);
            let mut axes = self.transform.matrix2;
            if turn != 0 {
                let along = direction(turn);
                axes *= Mat2::from_cols(along, along.perp());
            }
            let within = upright_within(axes.x_axis * half_size.x, axes.y_axis * half_size.y);
            self.coverage.cover(center + axes * offset, within - slack);
        }
        true
    }

    /// The half size in pixels of an upright box around one of this half size.
    #[inline(always)]
    fn reach(&self, half_size: Vec2, turned: bool) -> Vec2 {
        self.stretch * if turned { Vec2::splat(half_size.length()) } else { half_size.abs() }
    }
}

/// An upright box's centre once `shaders/sprite.vert` has snapped it, and how much that stretches
/// it. None where an `error` could send a corner either way.
#[inline(always)]
fn snap(center: Vec2, half_size: Vec2, error: f32) -> Option<(Vec2, Vec2)> {
    let edges = Vec4::from((center - half_size, center + half_size)) + SNAP;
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
