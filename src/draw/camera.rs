use glam::{Affine2, Vec2};

use crate::batch::View;

/// A view of the world, for [`Frame::with_camera`](crate::Frame::with_camera).
///
/// It moves by whole pixels, so scenery keeps its spacing, and at a whole zoom whatever it is
/// centred on holds still.
///
/// ```
/// # use palbatch::*;
/// # fn draw(frame: &mut Frame, app: &App, camera: &mut Camera, hero: Sprite) {
/// camera.follow(hero.position, 0.2, app.delta);
/// frame.with_camera(camera, |frame| frame.draw(hero));
/// let aim = camera.to_world(app.input.pointer, frame.size());
/// # }
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// The point of the world that is in the middle of the frame.
    pub center: Vec2,
    /// Pixels to a unit of the world.
    pub zoom: f32,
    /// In radians. Turning the camera clockwise turns the world the other way.
    pub rotation: f32,
}

impl Camera {
    /// A camera on `center`, at a zoom of 1.
    pub fn new(center: Vec2) -> Self {
        Self { center, zoom: 1.0, rotation: 0.0 }
    }

    /// Eases towards `target` for `seconds`, at any frame rate alike. It closes about two thirds
    /// of the gap in `lag` seconds, and all of it if `lag` is 0.
    pub fn follow(&mut self, target: Vec2, lag: f32, seconds: f32) {
        let remaining = if lag > 0.0 { (-seconds.max(0.0) / lag).exp() } else { 0.0 };
        let center = target + (self.center - target) * remaining;
        self.center = [center, target].into_iter().find(|at| at.is_finite()).unwrap_or(self.center);
    }

    /// Moves as little as it must for a frame of `frame_size` to show nothing outside a box.
    pub fn keep_within(&mut self, [min, max]: [Vec2; 2], frame_size: Vec2) {
        let half = (frame_size / self.zoom).min(max - min) / 2.0;
        self.center = self.center.max(min + half).min(max - half);
    }

    /// The point of the world under a pixel.
    pub fn to_world(&self, pixel: Vec2, frame_size: Vec2) -> Vec2 {
        self.lens(frame_size).view.transform.inverse().transform_point2(pixel)
    }

    /// The pixel that shows a point of the world.
    pub fn to_screen(&self, point: Vec2, frame_size: Vec2) -> Vec2 {
        self.lens(frame_size).view.transform.transform_point2(point)
    }

    pub(super) fn lens(&self, frame_size: Vec2) -> Lens {
        // A view that cannot be inverted would take the HUD with it.
        let finite = |value: f32, or| if value.is_finite() { value } else { or };
        let zoom = finite(self.zoom, 1.0).clamp(1e-4, 1e4);
        let center = self.center.map(|value| finite(value, 0.0));
        let turned = Affine2::from_scale_angle_translation(
            Vec2::splat(zoom),
            -finite(self.rotation, 0.0),
            Vec2::ZERO,
        );
        let shift = (frame_size / 2.0).floor() - whole(turned.transform_point2(center));
        let view = View::new(Affine2::from_translation(shift) * turned, 1.0);
        Lens {
            view,
            center,
            whole_zoom: (self.rotation == 0.0 && zoom.fract() == 0.0).then_some(zoom),
        }
    }
}

/// A camera on a frame of some size.
#[derive(Clone, Copy)]
pub(super) struct Lens {
    pub view: View,
    pub center: Vec2,
    whole_zoom: Option<f32>,
}

impl Lens {
    /// Whether the world's origin is so far away that a float there misses fractions of a pixel.
    pub fn is_far(&self) -> bool {
        !self.view.transform.translation.abs().cmplt(Vec2::splat(65_536.0)).all()
    }

    /// Rounds a sprite's position just as the camera's own is rounded. Otherwise a sprite of odd
    /// size would cross to the next pixel at another moment than the camera that follows it.
    #[inline]
    pub fn snap(&self, position: Vec2) -> Vec2 {
        self.whole_zoom.map_or(position, |zoom| whole(position * zoom) / zoom)
    }
}

#[inline]
fn whole(pixels: Vec2) -> Vec2 {
    (pixels + 0.5).floor()
}
