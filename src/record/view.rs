//! How units become pixels.

use glam::{Affine2, DAffine2, DMat2, DVec2, Vec2};

use crate::Rect;

/// A position `x` snaps to the pixel boundary `floor(x + SNAP)`. The threshold sits just off the
/// half, where positions often fall and rounding errors would decide. Corners, cameras and batch
/// nodes all snap by this one rule, and the shaders are given it too.
pub(crate) const SNAP: f64 = 0.5039;

pub(super) fn snap(pixels: DVec2) -> DVec2 {
    (pixels + SNAP).floor()
}

/// Places a list of sprites on a surface.
///
/// A position goes to the pixel `transform * (position - anchor)`. The anchor is a whole point
/// near the surface's corner, so the numbers stay small and exact however far out a camera is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct View {
    pub anchor: Vec2,
    pub transform: Affine2,
    /// Multiplies each sprite's opacity.
    pub opacity: f32,
}

impl View {
    /// For what is drawn in the surface's own pixels.
    pub const SCREEN: Self =
        Self { anchor: Vec2::ZERO, transform: Affine2::IDENTITY, opacity: 1.0 };

    pub fn new(to_pixels: DAffine2, opacity: f32) -> Self {
        let mut exact = DAffine2 { matrix2: tidy(to_pixels.matrix2), ..to_pixels };
        if is_aligned(exact.matrix2) {
            // Whole pixels keep the spacing of everything in the list as it moves.
            exact.translation = snap(exact.translation);
        }
        let corner = exact.inverse().translation.round().as_vec2();
        let anchor = if corner.is_finite() { corner } else { Vec2::ZERO };
        let origin = exact.transform_point2(anchor.as_dvec2()).as_vec2();
        let transform = Affine2::from_mat2_translation(exact.matrix2.as_mat2(), origin);
        Self { anchor, transform, opacity: opacity.min(1.0) }
    }

    /// The view of a batch node that lies within this one.
    pub fn of_node(&self, node: DAffine2, opacity: f32) -> Self {
        if node == DAffine2::IDENTITY {
            return Self { opacity: opacity.min(1.0), ..*self };
        }
        let from_anchor = DAffine2::from_translation(-self.anchor.as_dvec2());
        Self::new(self.transform.as_daffine2() * from_anchor * node, opacity)
    }

    #[inline(always)]
    pub fn to_pixels(self, position: Vec2) -> Vec2 {
        self.transform.transform_point2(position - self.anchor)
    }

    /// The box, in units, around all that shows in a box of pixels.
    pub fn visible(&self, pixels: Rect) -> Rect {
        let inverse = self.transform.inverse();
        Rect::around(pixels.corners().map(|corner| inverse.transform_point2(corner) + self.anchor))
    }

    /// Whether upright rectangles stay upright, so that they can snap to pixels.
    pub fn is_aligned(&self) -> bool {
        is_aligned(self.transform.matrix2.as_dmat2())
    }

    /// Whether the view is upright and each unit spans a whole number of pixels.
    pub fn has_whole_zoom(&self) -> bool {
        self.is_aligned() && self.zoom().fract() == 0.0
    }

    /// The most pixels that one unit spans.
    pub fn zoom(&self) -> f32 {
        self.transform.x_axis.length().max(self.transform.y_axis.length())
    }

    /// How many pixels a square unit covers.
    pub fn area_scale(&self) -> f32 {
        self.transform.matrix2.determinant().abs()
    }
}

/// The sine of a quarter turn is not quite 0 in floating point, so this makes it so.
pub(super) fn tidy(axes: DMat2) -> DMat2 {
    let tidy_axis = |axis: DVec2| {
        let negligible = axis.abs().cmplt(DVec2::splat(axis.length() * 1e-6));
        DVec2::select(negligible, DVec2::ZERO, axis)
    };
    DMat2::from_cols(tidy_axis(axes.x_axis), tidy_axis(axes.y_axis))
}

fn is_aligned(axes: DMat2) -> bool {
    axes.x_axis.element_product() == 0.0 && axes.y_axis.element_product() == 0.0
}

/// Holds still the sprite that a camera is centred on.
///
/// A sprite's corners snap, and so does the camera's centre. If the sprite's size is odd, the two
/// cross to the next pixel at different moments, and it would shake. So a sprite that is exactly
/// at the camera's centre is drawn at the snapped centre.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Focus {
    pub center: Vec2,
    pub snapped: Vec2,
}

impl Focus {
    /// Moves nothing.
    pub const NONE: Self = Self { center: Vec2::MAX, snapped: Vec2::MAX };

    #[inline(always)]
    pub fn holds(&self, position: Vec2) -> bool {
        position.x == self.center.x && position.y == self.center.y
    }
}
