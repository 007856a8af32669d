use glam::{Affine2, Mat2, Vec2};

/// How a run of sprites is placed on its surface.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct View {
    /// To the surface's pixels.
    pub transform: Affine2,
    /// Whether upright rectangles stay upright, so that they can snap to pixels.
    pub aligned: bool,
    pub opacity: f32,
}

impl View {
    pub const IDENTITY: Self = Self { transform: Affine2::IDENTITY, aligned: true, opacity: 1.0 };

    pub fn new(mut transform: Affine2, opacity: f32) -> Self {
        // The sine of a quarter turn is not quite 0 in floating point.
        let tidy = |axis: Vec2| {
            Vec2::select(axis.abs().cmplt(Vec2::splat(axis.length() * 1e-6)), Vec2::ZERO, axis)
        };
        let (x, y) = (tidy(transform.x_axis), tidy(transform.y_axis));
        transform.matrix2 = Mat2::from_cols(x, y);
        let aligned = x.element_product() == 0.0 && y.element_product() == 0.0;
        if aligned {
            // Whole pixels keep the spacing of everything in the run as it moves.
            transform.translation = (transform.translation + 0.5).floor();
        }
        Self { transform, aligned, opacity: opacity.min(1.0) }
    }

    /// The most pixels that one unit spans.
    pub fn zoom(&self) -> f32 {
        self.transform.x_axis.length().max(self.transform.y_axis.length())
    }
}

/// The least and greatest corners of the box around `points`, once they are transformed.
pub(crate) fn box_around(points: impl IntoIterator<Item = Vec2>, transform: Affine2) -> [Vec2; 2] {
    let points = points.into_iter().map(|point| transform.transform_point2(point));
    points.fold([Vec2::MAX, Vec2::MIN], |[min, max], at| [min.min(at), max.max(at)])
}
