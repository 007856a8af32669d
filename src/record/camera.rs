use glam::{DAffine2, DMat2, DVec2, Vec2};

use super::Focus;
use super::view::{snap, tidy};
use crate::Rect;

/// How much [`Camera::follow`] shrinks the part of its position that does not show, so that up to
/// a pixel of it fits within the half pixel that snapping removes.
const REMAINDER_SCALE: f64 = 0.49;
/// A camera that is this many pixels from its target has arrived.
const ARRIVED: f64 = 1.0 / 16.0;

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
    #[must_use]
    pub fn new(center: Vec2) -> Self {
        Self { center, zoom: 1.0, rotation: 0.0 }
    }

    /// Eases towards `target` for `seconds`, at any frame rate alike. It closes about two thirds
    /// of the gap in `lag` seconds, and all of it if `lag` is 0.
    ///
    /// The gap that shows is a whole number of pixels, so a target that moves at a steady speed
    /// holds still on the screen. To that end `center` may be up to a pixel from the exact curve.
    pub fn follow(&mut self, target: Vec2, lag: f32, seconds: f32) {
        let remaining = if lag > 0.0 { (-seconds.max(0.0) / lag).exp() } else { 0.0 };
        let center = if remaining == 1.0 || self.center == target {
            self.center
        } else if self.rotation == 0.0 {
            self.eased_by_pixels(target, remaining.into())
        } else {
            target + (self.center - target) * remaining
        };
        self.center = [center, target].into_iter().find(|at| at.is_finite()).unwrap_or(self.center);
    }

    /// Moves as little as it must for a frame of `frame_size` to show nothing outside `bounds`. If
    /// the frame shows more than `bounds` holds, they are centred in it.
    pub fn keep_within(&mut self, bounds: impl Into<Rect>, frame_size: Vec2) {
        let bounds = bounds.into();
        let at_origin = Self { center: Vec2::ZERO, ..*self };
        let frame = Rect { min: Vec2::ZERO, max: frame_size };
        let seen = Rect::around(frame.corners().map(|pixel| at_origin.to_world(pixel, frame_size)));
        let (least, greatest) = (bounds.min - seen.min, bounds.max - seen.max);
        let within = self.center.max(least).min(greatest);
        self.center = Vec2::select(least.cmple(greatest), within, bounds.center());
    }

    /// The point of the world under a pixel.
    pub fn to_world(&self, pixel: Vec2, frame_size: Vec2) -> Vec2 {
        self.transform(frame_size).inverse().transform_point2(pixel.as_dvec2()).as_vec2()
    }

    /// The pixel that shows a point of the world.
    pub fn to_screen(&self, point: Vec2, frame_size: Vec2) -> Vec2 {
        self.transform(frame_size).transform_point2(point.as_dvec2()).as_vec2()
    }

    /// The same camera with nothing in it that would spoil its transform.
    pub(crate) fn usable(&self) -> Self {
        let finite = |value: f32, or| if value.is_finite() { value } else { or };
        Self {
            center: self.center.map(|value| finite(value, 0.0)),
            zoom: finite(self.zoom, 1.0).clamp(1e-4, 1e4),
            rotation: finite(self.rotation, 0.0),
        }
    }

    /// From the world to pixels.
    pub(crate) fn transform(&self, frame_size: Vec2) -> DAffine2 {
        let Self { center, zoom, rotation } = self.usable();
        let axes = tidy(DMat2::from_scale_angle(DVec2::splat(zoom.into()), (-rotation).into()));
        let shift = (frame_size / 2.0).floor().as_dvec2() - snap(axes * center.as_dvec2());
        DAffine2::from_mat2_translation(axes, shift)
    }

    pub(crate) fn focus(&self) -> Focus {
        let Self { center, zoom, rotation } = self.usable();
        let exact = snap(center.as_dvec2() * f64::from(zoom)) / f64::from(zoom);
        // Far out, the nearest float may lie below the snapping threshold's margin.
        let at_least = |exact: f64| {
            let nearest = exact as f32;
            if f64::from(nearest) < exact { nearest.next_up() } else { nearest }
        };
        let snapped = Vec2::from(exact.to_array().map(at_least));
        let matters = rotation == 0.0 && zoom.fract() == 0.0 && snapped != center;
        if matters { Focus { center, snapped } } else { Focus::NONE }
    }

    /// If the camera and its target were snapped apart, they would cross to the next pixel at
    /// different moments, and the target would shake. So the gap between them is snapped instead.
    /// Easing needs the exact centre too, which is kept in the fraction of a pixel.
    fn eased_by_pixels(&self, target: Vec2, remaining: f64) -> Vec2 {
        let zoom = f64::from(self.usable().zoom);
        let (stored, goal) = (self.center.as_dvec2() * zoom, target.as_dvec2() * zoom);
        let was_shown = snap(stored);
        let was_exact = was_shown + (stored - was_shown) / REMAINDER_SCALE;
        let gap = (was_exact - goal) * remaining;
        if gap.length() < ARRIVED {
            return target;
        }
        let (exact, shown) = (goal + gap, snap(goal) + gap.round());
        // Scenery must not step back while the camera moves on.
        let steps_back = ((shown - was_shown) * (exact - was_exact)).cmplt(DVec2::ZERO);
        let shown = DVec2::select(steps_back, was_shown, shown);
        let remainder = (exact - shown).clamp(DVec2::NEG_ONE, DVec2::ONE);
        ((shown + remainder * REMAINDER_SCALE) / zoom).as_vec2()
    }
}
