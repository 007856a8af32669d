//! One frame of some art, placed and coloured: a sprite, a quad or a tile.

use std::rc::Rc;

use glam::{DAffine2, DMat2, DVec2};
use palbatch::{Art, ArtFrame, Color};

use super::Paint;
use super::view::{is_aligned, snap};

#[derive(Clone)]
pub struct Figure {
    pub art: Rc<Art>,
    pub frame: usize,
    pub position: DVec2,
    /// Its scale, flips and rotation.
    pub axes: DMat2,
    /// In texels of the untrimmed frame.
    pub pivot: DVec2,
    pub paint: Paint,
    pub tint: Color,
    pub flash: Color,
    pub opacity: f64,
    pub layer: i16,
    /// A quad's corners never snap to pixels.
    pub is_quad: bool,
}

impl Figure {
    /// Centred on the origin, in its own colours.
    pub fn new(art: &Rc<Art>, frame: usize) -> Self {
        Self {
            art: art.clone(),
            frame,
            position: DVec2::ZERO,
            axes: DMat2::IDENTITY,
            pivot: art.frames()[frame].size.as_dvec2() / 2.0,
            paint: Paint::Tint,
            tint: Color::WHITE,
            flash: Color::TRANSPARENT,
            opacity: 1.0,
            layer: 0,
            is_quad: false,
        }
    }

    /// Makes it a quad that fills an upright rectangle.
    pub fn into_quad(self, corner: DVec2, size: DVec2) -> Self {
        let axes = DMat2::from_diagonal(size / self.size());
        let pivot = self.art_frame().offset.as_dvec2();
        Self { position: corner, axes, pivot, is_quad: true, ..self }
    }

    pub(super) fn art_frame(&self) -> &ArtFrame {
        &self.art.frames()[self.frame]
    }

    /// In texels.
    pub(super) fn size(&self) -> DVec2 {
        self.art_frame().region.size.as_dvec2()
    }

    pub(super) fn snaps(&self, view: DAffine2) -> bool {
        !self.is_quad && is_aligned(self.axes) && is_aligned(view.matrix2)
    }

    /// From its texels to the surface's pixels.
    pub(super) fn placement(&self, view: DAffine2) -> DAffine2 {
        let exact = view
            * DAffine2::from_mat2_translation(self.axes, self.position)
            * DAffine2::from_translation(self.art_frame().offset.as_dvec2() - self.pivot);
        if !self.snaps(view) {
            return exact;
        }
        let size = self.size();
        let corner = |side: DVec2| snap(exact.transform_point2(side * size));
        let origin = corner(DVec2::ZERO);
        let across = (corner(DVec2::X) - origin) / size.x;
        let down = (corner(DVec2::Y) - origin) / size.y;
        DAffine2::from_cols(across, down, origin)
    }
}
