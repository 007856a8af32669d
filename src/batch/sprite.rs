use glam::Vec2;

use super::{Coloring, FrameId};
use crate::{Color, Pivot, Rect};

/// One frame, placed and coloured. It is a small plain value: build one and draw it, or keep it
/// in a [`SpriteBatch`](crate::SpriteBatch) and edit its fields.
///
/// ```
/// # use palbatch::*;
/// # fn draw(frame: &mut Frame, knight: &Sheet, red: &LivePalette) {
/// frame.draw(knight.sprite(0).at(220.0, 90.0).flip_x(true).palette(red));
/// # }
/// ```
///
/// Colour is worked out in this order: the [`Coloring`], the tint, the flash, then opacity.
///
/// A builder such as [`flip_x`](Self::flip_x) returns a changed copy. To change a sprite that a
/// batch holds, assign to its field:
///
/// ```
/// #![deny(unused_must_use)]
/// # use palbatch::*;
/// fn turn(army: &mut SpriteBatch, id: SpriteId) {
///     army[id].flip_x = true;
/// }
/// ```
///
/// Calling the builder there would do nothing, so the compiler warns of it:
///
/// ```compile_fail
/// #![deny(unused_must_use)]
/// # use palbatch::*;
/// fn turn(army: &mut SpriteBatch, id: SpriteId) {
///     army[id].flip_x(true);
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Sprite {
    /// Where the pivot is drawn, in pixels. The origin is top left, and y points down.
    pub position: Vec2,
    /// How much the frame is enlarged on each axis. At 1, a texel covers one pixel.
    pub scale: Vec2,
    /// The rotation about the pivot, in radians clockwise.
    pub rotation: f32,
    /// The point of the frame that `position` places, and that it scales, turns and flips about.
    pub pivot: Pivot,
    /// The picture, from [`Sheet::frame`](crate::Sheet::frame).
    pub frame: FrameId,
    /// How the frame's texels become colours: as they are, as masks, or through a palette.
    pub coloring: Coloring,
    /// Multiplies the colours, alpha too. On a mask, the products are rounded to 3:3:2 again.
    pub tint: Color,
    /// A colour painted over the sprite's visible pixels. Its alpha is the strength: 0 is no flash.
    pub flash: Color,
    /// Higher layers are painted later. Drawn on its own, a sprite adds this to the layer of
    /// [`Frame::with_layer`](crate::Frame::with_layer). In a batch it counts only within that
    /// batch, and only if the batch's [`Order`](crate::Order) asks for it.
    pub layer: i16,
    /// Mirrors left and right about the pivot.
    pub flip_x: bool,
    /// Mirrors top and bottom about the pivot.
    pub flip_y: bool,
    /// Whether the sprite is drawn. A hidden sprite keeps its place in its batch.
    pub visible: bool,
    pub(crate) opacity: u8,
    pub(crate) param: u16,
}

impl Sprite {
    /// `frame` at the origin, in its own colours. [`Sheet::sprite`](crate::Sheet::sprite) calls this.
    #[inline]
    #[must_use]
    pub const fn new(frame: FrameId) -> Self {
        Self {
            position: Vec2::ZERO,
            scale: Vec2::ONE,
            rotation: 0.0,
            pivot: Pivot::OF_ART,
            frame,
            coloring: Coloring::TINT,
            tint: Color::WHITE,
            flash: Color::TRANSPARENT,
            layer: 0,
            flip_x: false,
            flip_y: false,
            visible: true,
            opacity: 255,
            param: 0,
        }
    }

    /// A white rectangle whose top left corner is `x`, `y`. Give it a [`tint`](Self::tint).
    /// It is one stretched pixel, so setting its scale replaces its size.
    #[inline]
    #[must_use]
    pub const fn rect(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self::new(FrameId::WHITE).at(x, y).stretch(width, height).pivot(Pivot::TOP_LEFT)
    }

    /// A white line between two points, `width` pixels thick. Give it a [`tint`](Self::tint).
    #[must_use]
    pub fn line(from: Vec2, to: Vec2, width: f32) -> Self {
        let along = Self::rect(from.x, from.y, from.distance(to), width);
        along.pivot(Pivot::LEFT).rotation((to - from).to_angle())
    }

    /// Sets where the pivot is drawn, in pixels.
    #[inline]
    #[must_use = "this returns a changed copy; to edit in place, assign to the `position` field"]
    pub const fn at(self, x: f32, y: f32) -> Self {
        self.position(Vec2::new(x, y))
    }

    /// Like [`at`](Self::at), from a vector.
    #[inline]
    #[must_use = "this returns a changed copy; to edit in place, assign to the `position` field"]
    pub const fn position(self, position: Vec2) -> Self {
        Self { position, ..self }
    }

    /// Sets the same scale on both axes.
    #[inline]
    #[must_use = "this returns a changed copy; to edit in place, assign to the `scale` field"]
    pub const fn scale(self, scale: f32) -> Self {
        self.stretch(scale, scale)
    }

    /// Sets a scale for each axis.
    #[inline]
    #[must_use = "this returns a changed copy; to edit in place, assign to the `scale` field"]
    pub const fn stretch(self, x: f32, y: f32) -> Self {
        Self { scale: Vec2::new(x, y), ..self }
    }

    /// Sets the rotation, in radians clockwise.
    #[inline]
    #[must_use = "this returns a changed copy; to edit in place, assign to the `rotation` field"]
    pub const fn rotation(self, rotation: f32) -> Self {
        Self { rotation, ..self }
    }

    /// Sets the point of the frame that the position places.
    #[inline]
    #[must_use = "this returns a changed copy; to edit in place, assign to the `pivot` field"]
    pub const fn pivot(self, pivot: Pivot) -> Self {
        Self { pivot, ..self }
    }

    /// Sets whether left and right are mirrored.
    #[inline]
    #[must_use = "this returns a changed copy; to edit in place, assign to the `flip_x` field"]
    pub const fn flip_x(self, flip_x: bool) -> Self {
        Self { flip_x, ..self }
    }

    /// Sets whether top and bottom are mirrored.
    #[inline]
    #[must_use = "this returns a changed copy; to edit in place, assign to the `flip_y` field"]
    pub const fn flip_y(self, flip_y: bool) -> Self {
        Self { flip_y, ..self }
    }

    /// Sets the [layer](#structfield.layer). Higher layers are painted later.
    #[inline]
    #[must_use = "this returns a changed copy; to edit in place, assign to the `layer` field"]
    pub const fn layer(self, layer: i16) -> Self {
        Self { layer, ..self }
    }

    /// Sets the colour that the sprite's colours are multiplied by.
    #[inline]
    #[must_use = "this returns a changed copy; to edit in place, assign to the `tint` field"]
    pub const fn tint(self, tint: Color) -> Self {
        Self { tint, ..self }
    }

    /// Paints the texture's R, G and B masks with these colours; see [`Coloring::mask`].
    #[inline]
    #[must_use = "this returns a changed copy; to edit in place, assign to the `coloring` field"]
    pub fn mask(self, colors: [Color; 3]) -> Self {
        Self { coloring: Coloring::mask(colors), ..self }
    }

    /// Colours the sprite with a [`LivePalette`](crate::LivePalette), or with any other
    /// [`Coloring`].
    #[inline]
    #[must_use = "this returns a changed copy; to edit in place, assign to the `coloring` field"]
    pub fn palette(self, palette: impl Into<Coloring>) -> Self {
        Self { coloring: palette.into(), ..self }
    }

    /// Paints `color` over the sprite, as when it is hit. `amount` is the strength, from 0 to 1.
    #[inline]
    #[must_use = "this returns a changed copy; to edit in place, assign to the `flash` field"]
    pub fn flash(self, color: Color, amount: f32) -> Self {
        Self { flash: color.with_alpha(Color::byte(amount)), ..self }
    }

    /// Sets the opacity, from 0 to 1.
    #[inline]
    #[must_use = "this returns a changed copy; to edit in place, call `set_opacity`"]
    pub fn opacity(mut self, opacity: f32) -> Self {
        self.set_opacity(opacity);
        self
    }

    /// Sets the number, from 0 to 1, that an [`Effect`](crate::Effect) sees for this sprite.
    #[inline]
    #[must_use = "this returns a changed copy; to edit in place, call `set_param`"]
    pub fn param(mut self, param: f32) -> Self {
        self.set_param(param);
        self
    }

    /// Sets the opacity in place, from 0 to 1. It is kept to the nearest 255th.
    #[inline]
    pub fn set_opacity(&mut self, opacity: f32) {
        self.opacity = Color::byte(opacity);
    }

    /// The opacity, from 0 to 1.
    #[inline]
    #[must_use]
    pub fn get_opacity(&self) -> f32 {
        f32::from(self.opacity) / f32::from(u8::MAX)
    }

    /// Sets the [`param`](Self::param) in place, from 0 to 1. It is kept to the nearest 65,535th.
    #[inline]
    pub fn set_param(&mut self, param: f32) {
        self.param = (param * f32::from(u16::MAX) + 0.5) as u16;
    }

    /// The number, from 0 to 1, that an [`Effect`](crate::Effect) sees for this sprite.
    #[inline]
    #[must_use]
    pub fn get_param(&self) -> f32 {
        f32::from(self.param) / f32::from(u16::MAX)
    }
}

/// A white rectangle, as [`Sprite::rect`] makes.
impl From<Rect> for Sprite {
    #[inline]
    fn from(rect: Rect) -> Self {
        let size = rect.size();
        Self::rect(rect.min.x, rect.min.y, size.x, size.y)
    }
}

// Moving a million sprites is bound by memory traffic.
const _: () = assert!(size_of::<Sprite>() == 48);

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Quad;

    #[test]
    fn opacity_and_param_read_back_and_do_not_drift() {
        let plain = Sprite::new(FrameId::WHITE);
        for level in 0..=u16::MAX {
            let fraction = f32::from(level) / f32::from(u16::MAX);
            let sprite = plain.opacity(fraction).param(fraction);
            assert_eq!(sprite.get_param(), fraction);
            assert!((sprite.get_opacity() - fraction).abs() <= 0.5 / 255.0);
            assert_eq!(sprite.opacity(sprite.get_opacity()), sprite);
        }
    }

    #[test]
    fn a_rect_and_a_vector_give_what_the_numbers_give() {
        let rect = Rect::new(1.0, 2.0, 3.0, 4.0);
        assert_eq!(Sprite::from(rect), Sprite::rect(1.0, 2.0, 3.0, 4.0));
        assert_eq!(Quad::from(rect), Quad::rect(1.0, 2.0, 3.0, 4.0));
        assert_eq!(Sprite::from(rect).position(rect.max), Sprite::rect(4.0, 6.0, 3.0, 4.0));
    }
}
