//! How cameras and batches place things on the surface, and the one rule that snaps to pixels.

use std::f64::consts::FRAC_PI_2;

use glam::{DAffine2, DMat2, DVec2, UVec2};
use palbatch::Camera;

pub fn snap(pixels: DVec2) -> DVec2 {
    (pixels + 0.5039).floor()
}

/// Scales and then turns clockwise. A quarter turn is exact.
pub fn axes(scale: DVec2, rotation: f32) -> DMat2 {
    let quarters = f64::from(rotation) / FRAC_PI_2;
    let mut direction = DVec2::from_angle(rotation.into());
    if (quarters - quarters.round()).abs() < 1e-5 {
        direction = direction.round();
    }
    DMat2::from_cols(direction * scale.x, direction.perp() * scale.y)
}

/// Whether upright rectangles stay upright.
pub fn is_aligned(axes: DMat2) -> bool {
    axes.x_axis.element_product() == 0.0 && axes.y_axis.element_product() == 0.0
}

/// From the world to the pixels of a surface of this size.
pub fn camera_view(camera: Option<Camera>, size: UVec2) -> DAffine2 {
    let Some(camera) = camera else { return DAffine2::IDENTITY };
    let axes = axes(DVec2::splat(camera.zoom.into()), -camera.rotation);
    let shift = (size / 2).as_dvec2() - snap(axes * camera.center.as_dvec2());
    DAffine2::from_mat2_translation(axes, shift)
}

pub fn batch_view(camera_view: DAffine2, batch: DAffine2) -> DAffine2 {
    let mut view = camera_view * batch;
    if is_aligned(view.matrix2) {
        view.translation = snap(view.translation);
    }
    view
}

/// Where a sprite at `position` is drawn. One that the camera is centred on holds still.
pub fn steadied(position: DVec2, camera: Option<Camera>) -> DVec2 {
    let Some(camera) = camera else { return position };
    let zoom = f64::from(camera.zoom);
    let followed = position == camera.center.as_dvec2();
    if followed && zoom.fract() == 0.0 && camera.rotation == 0.0 {
        snap(position * zoom) / zoom
    } else {
        position
    }
}
