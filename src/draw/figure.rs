//! Several sprites that are placed, faded and outlined as one.

use glam::Vec2;

use super::{Draw, Frame};
use crate::record::Shading;
use crate::resources::ResourceTable;
use crate::warnings::Warnings;
use crate::{Color, Pivot, Rect, Sprite};

/// The outline is the figure's silhouette, painted this far to each side.
const OUTLINE_STEPS: [Vec2; 4] = [Vec2::NEG_X, Vec2::X, Vec2::NEG_Y, Vec2::Y];
/// A figure is flattened at more than one pixel to a texel only up to this many pixels a side.
const LARGEST_DETAILED_SIDE: f32 = 1024.0;

/// Several sprites that are drawn as one, such as a body, its clothes and its hair.
///
/// ```
/// # use palbatch::*;
/// # fn draw(frame: &mut Frame, [body, hair]: &[Sheet; 2], blond: &LivePalette, step: usize) {
/// let hero = Figure::new([body.sprite(step), hair.sprite(step).palette(blond)]);
/// frame.draw(hero.at(100.0, 90.0).flip_x(true).opacity(0.5).outline(Color::WHITE));
/// # }
/// ```
///
/// A solid figure is just its sprites, in the current draw call. One that is faded, or drawn with a
/// [`Material`](crate::Material), is first flattened to a single picture, so that no part shows
/// through another. That takes one more draw call for all such figures together.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[must_use = "a `Figure` shows only through `Frame::draw`, and its builders return a changed copy"]
pub struct Figure<Parts> {
    /// An array, slice or `Vec` of sprites, from back to front. Their positions are in texels from
    /// the figure's, and their layers order them only among themselves.
    pub parts: Parts,
    /// Where the figure is drawn, in pixels. It scales, turns and flips about this point.
    pub position: Vec2,
    /// How much the figure is enlarged on each axis.
    pub scale: Vec2,
    /// The rotation, in radians clockwise.
    pub rotation: f32,
    /// Mirrors left and right.
    pub flip_x: bool,
    /// Mirrors top and bottom.
    pub flip_y: bool,
    /// The layer of the whole figure, as for [`Sprite::layer`](Sprite#structfield.layer).
    pub layer: i16,
    /// Multiplies the parts' colours, but not the outline's. Its alpha multiplies the opacity.
    pub tint: Color,
    /// A colour painted over each part that has no stronger flash. Its alpha is the strength.
    pub flash: Color,
    /// The opacity of the whole figure and its outline, from 0 to 1.
    pub opacity: f32,
    /// The colour of a line, one texel wide, around the whole silhouette. Its alpha is ignored.
    /// A part that is faded by itself, such as a shadow, is not outlined.
    pub outline: Option<Color>,
    /// The number, from 0 to 1, that an [`Effect`](crate::Effect) sees for this figure.
    pub param: f32,
}

impl<Parts: AsRef<[Sprite]>> Figure<Parts> {
    /// A figure of these [`parts`](#structfield.parts), at the origin.
    pub fn new(parts: Parts) -> Self {
        Self {
            parts,
            position: Vec2::ZERO,
            scale: Vec2::ONE,
            rotation: 0.0,
            flip_x: false,
            flip_y: false,
            layer: 0,
            tint: Color::WHITE,
            flash: Color::TRANSPARENT,
            opacity: 1.0,
            outline: None,
            param: 0.0,
        }
    }

    /// Sets where the figure is drawn, in pixels.
    pub fn at(self, x: f32, y: f32) -> Self {
        self.position(Vec2::new(x, y))
    }

    /// Like [`at`](Self::at), from a vector.
    pub fn position(self, position: Vec2) -> Self {
        Self { position, ..self }
    }

    /// Sets the same scale on both axes.
    pub fn scale(self, scale: f32) -> Self {
        self.stretch(scale, scale)
    }

    /// Sets a scale for each axis.
    pub fn stretch(self, x: f32, y: f32) -> Self {
        Self { scale: Vec2::new(x, y), ..self }
    }

    /// Sets the rotation, in radians clockwise.
    pub fn rotation(self, rotation: f32) -> Self {
        Self { rotation, ..self }
    }

    /// Sets whether left and right are mirrored.
    pub fn flip_x(self, flip_x: bool) -> Self {
        Self { flip_x, ..self }
    }

    /// Sets whether top and bottom are mirrored.
    pub fn flip_y(self, flip_y: bool) -> Self {
        Self { flip_y, ..self }
    }

    /// Sets the layer. Higher layers are painted later.
    pub fn layer(self, layer: i16) -> Self {
        Self { layer, ..self }
    }

    /// Sets the colour that the parts' colours are multiplied by.
    pub fn tint(self, tint: Color) -> Self {
        Self { tint, ..self }
    }

    /// Paints `color` over the parts, as when it is hit. `amount` is the strength, from 0 to 1.
    pub fn flash(self, color: Color, amount: f32) -> Self {
        Self { flash: color.with_alpha(Color::byte(amount)), ..self }
    }

    /// Fades the figure as one. The opacity is from 0 to 1.
    pub fn opacity(self, opacity: f32) -> Self {
        Self { opacity, ..self }
    }

    /// Sets the [outline](#structfield.outline) to a colour, or to `None`.
    pub fn outline(self, color: impl Into<Option<Color>>) -> Self {
        Self { outline: color.into(), ..self }
    }

    /// Sets the number, from 0 to 1, that an [`Effect`](crate::Effect) sees for this figure.
    pub fn param(self, param: f32) -> Self {
        Self { param, ..self }
    }

    /// The scale, negative where mirrored.
    fn signed_scale(&self) -> Vec2 {
        self.scale * flip_signs(self.flip_x, self.flip_y)
    }

    fn total_opacity(&self) -> f32 {
        self.opacity.clamp(0.0, 1.0) * f32::from(self.tint.a) / 255.0
    }

    /// Lists all that is painted, from back to front, in the figure's own texels.
    fn list_sprites(&self, sprites: &mut Vec<Sprite>) {
        let parts = self.parts.as_ref().iter().filter(|part| {
            let is_finite = (part.position + part.scale + part.rotation).is_finite();
            part.visible && is_finite
        });
        sprites.clear();
        sprites.extend(parts.clone().map(|part| Sprite {
            tint: part.tint.multiply(self.tint.with_alpha(255)),
            flash: if self.flash.a > part.flash.a { self.flash } else { part.flash },
            ..*part
        }));
        sprites.sort_by_key(|part| part.layer);
        if let Some(color) = self.outline {
            let part_count = sprites.len();
            for part in parts.filter(|part| part.opacity == 255 && part.tint.a == 255) {
                let silhouette = part.flash(color, 1.0);
                sprites.extend(OUTLINE_STEPS.map(|step| silhouette.position(part.position + step)));
            }
            sprites.rotate_left(part_count);
        }
        sprites.iter_mut().for_each(|sprite| sprite.layer = 0);
    }

    /// Takes a point from the figure's texels to the world.
    fn to_world(&self, point: Vec2) -> Vec2 {
        self.position + Vec2::from_angle(self.rotation).rotate(point * self.signed_scale())
    }

    /// Takes a sprite from the figure's texels to the world.
    fn place(&self, sprite: Sprite) -> Sprite {
        let scale = self.signed_scale();
        let placed = Sprite {
            position: self.to_world(sprite.position),
            scale: sprite.scale * scale,
            // In a mirror, things turn the other way.
            rotation: self.rotation + sprite.rotation * scale.element_product().signum(),
            layer: self.layer,
            ..sprite
        };
        placed.opacity(sprite.get_opacity() * self.total_opacity()).param(self.param)
    }

    /// Whether drawing its sprites one by one would give another picture.
    fn must_flatten(&self, sprites: &[Sprite], frame: &Frame) -> bool {
        // Stretching a turned part skews it, which a sprite cannot show.
        let skews = self.scale.x.abs() != self.scale.y.abs()
            && sprites.iter().any(|sprite| sprite.rotation != 0.0);
        skews || self.total_opacity() < 1.0 || frame.scope().shading != Shading::default()
    }

    fn draw_one_by_one(&self, sprites: &[Sprite], frame: &mut Frame) {
        sprites.iter().for_each(|&sprite| frame.draw(self.place(sprite)));
    }

    fn draw_flattened(&self, sprites: &[Sprite], frame: &mut Frame) {
        let table = &frame.gfx.renderer.resources.table;
        let corners = sprites.iter().filter_map(|sprite| corners(sprite, table));
        let bounds = Rect::around(corners.flatten());
        if bounds.is_empty() {
            // The parts may be stale, which drawing them reports.
            return self.draw_one_by_one(sprites, frame);
        }
        let scope = frame.scope();
        let in_view = scope.view.visible(Rect::from(scope.scissor).grow(Vec2::ONE));
        if !Rect::around(bounds.corners().map(|corner| self.to_world(corner))).overlaps(in_view) {
            return;
        }

        // A part that is turned, scaled or between texels needs as many pixels as it will cover.
        let mut detail = 1.0;
        if !sprites.iter().all(|sprite| is_on_grid(sprite, bounds.min, table)) {
            let on_screen = (self.scale.abs().max_element() * scope.view.zoom()).ceil();
            let most = (LARGEST_DETAILED_SIDE / bounds.size().max_element()).floor();
            detail = on_screen.min(most).max(1.0);
        }
        let in_cell = sprites.iter().map(|sprite| Sprite {
            position: (sprite.position - bounds.min) * detail,
            scale: sprite.scale * detail,
            ..*sprite
        });
        match frame.flatten(in_cell, (bounds.size() * detail).ceil().as_uvec2()) {
            Some(picture) => {
                let whole = Sprite::new(picture).pivot(Pivot::TOP_LEFT).position(bounds.min);
                frame.draw(self.place(whole.scale(1.0 / detail)));
            }
            None => {
                frame.gfx.renderer.warnings.report(Warnings::NO_ROOM_FOR_FIGURE);
                self.draw_one_by_one(sprites, frame);
            }
        }
    }
}

impl<Parts: AsRef<[Sprite]>> Draw for Figure<Parts> {
    fn draw(mut self, frame: &mut Frame) {
        let is_finite =
            (self.position + self.scale + self.rotation + self.total_opacity()).is_finite();
        if !is_finite || self.total_opacity() == 0.0 {
            return;
        }
        let focus = frame.scope().focus;
        if focus.holds(self.position) {
            self.position = focus.snapped;
        }
        let mut sprites = std::mem::take(&mut frame.gfx.scratch.parts);
        self.list_sprites(&mut sprites);
        if self.must_flatten(&sprites, frame) {
            self.draw_flattened(&sprites, frame);
        } else {
            self.draw_one_by_one(&sprites, frame);
        }
        frame.gfx.scratch.parts = sprites;
    }
}

/// The corners of a sprite's untrimmed frame, which hold still as it animates. None if it is stale.
fn corners(sprite: &Sprite, table: &ResourceTable) -> Option<[Vec2; 4]> {
    let frame = table.frame(sprite.frame)?;
    let pivot = sprite.pivot.within(frame.pivot, frame.whole_size);
    let scale = sprite.scale * flip_signs(sprite.flip_x, sprite.flip_y);
    let direction = Vec2::from_angle(sprite.rotation);
    let around_pivot = Rect { min: -pivot, max: frame.whole_size - pivot };
    Some(around_pivot.corners().map(|corner| sprite.position + direction.rotate(corner * scale)))
}

/// Whether each of a sprite's texels fills whole squares of the grid that starts at `origin`.
fn is_on_grid(sprite: &Sprite, origin: Vec2, table: &ResourceTable) -> bool {
    let is_whole = |value: Vec2| value == value.round();
    sprite.rotation == 0.0
        && is_whole(sprite.scale)
        && corners(sprite, table).is_none_or(|[first, ..]| is_whole(first - origin))
}

fn flip_signs(flip_x: bool, flip_y: bool) -> Vec2 {
    Vec2::from([flip_x, flip_y].map(|flipped| if flipped { -1.0 } else { 1.0 }))
}
