//! Turns a sprite's description into the engine's sprite and the reference's figure.

use glam::DVec2;
use palbatch::*;

use super::assets::{Assets, Uses};
use super::program::{SpriteSpec, Tweak};
use crate::reference::{Figure, Paint, axes};

/// One sprite in both forms.
#[derive(Clone)]
pub struct Twin {
    pub sprite: Sprite,
    pub uses: Uses,
    /// All but its position and its palette's colours, which can change.
    figure: Figure,
}

impl Twin {
    /// It is a plain rectangle if the program has no sheet.
    pub fn new(spec: &SpriteSpec, position: Vec2, assets: &Assets) -> Self {
        let is_block = spec.with.iter().any(|tweak| matches!(tweak, Tweak::Block(..)));
        let sheet = assets.sheets.pick(spec.sheet).filter(|_| !is_block);
        let facts = sheet.map(|index| &assets.sheets.0[index].facts);
        let (frame, figure) = match facts {
            Some(facts) => (facts.frames[spec.frame], Figure::new(&facts.art, spec.frame)),
            None => (FrameId::WHITE, Figure::new(&assets.white, 0)),
        };
        let sprite = Sprite::new(frame).position(position);
        let mut twin = Self { sprite, uses: Uses { sheet, palette: None }, figure };
        let takes_palettes = facts.is_some_and(|facts| !facts.apart);
        for &tweak in &spec.with {
            if takes_palettes || !matches!(tweak, Tweak::Palette(_)) {
                twin.apply(tweak, assets);
            }
        }
        // Tinting a mask rounds its colours again, which the reference does not model.
        if twin.sprite.coloring.mask_colors().is_some() {
            twin.sprite.tint = Color::WHITE;
        }
        twin
    }

    /// The figure as it would be drawn now, or None if it is hidden.
    pub fn figure(&self, assets: &Assets) -> Option<Figure> {
        let Sprite { position, scale, rotation, flip_x, flip_y, tint, flash, layer, .. } =
            self.sprite;
        let sign = |flipped| if flipped { -1.0 } else { 1.0 };
        let scale = scale.as_dvec2() * DVec2::new(sign(flip_x), sign(flip_y));
        let mut figure = Figure { tint, flash, layer, ..self.figure.clone() };
        figure.position = position.as_dvec2();
        figure.axes = axes(scale, rotation);
        if let Some(index) = self.uses.palette {
            figure.paint = Paint::Indexed(assets.palettes.0[index].facts.colors.clone());
        }
        self.sprite.visible.then_some(figure)
    }

    /// A quad from the sprite's position, and its figure.
    pub fn quad(&self, size: Vec2, assets: &Assets) -> (Quad, Option<Figure>) {
        let Sprite { position, frame, coloring, tint, layer, visible, .. } = self.sprite;
        let mut quad = Quad::rect(position.x, position.y, size.x, size.y);
        quad.layer = layer;
        quad.visible = visible;
        let figure = self.figure(assets).map(|figure| Figure {
            flash: Color::TRANSPARENT,
            opacity: 1.0,
            ..figure.into_quad(position.as_dvec2(), size.as_dvec2())
        });
        (quad.frame(frame).palette(coloring).colors([tint; 4]), figure)
    }

    fn apply(&mut self, tweak: Tweak, assets: &Assets) {
        let Self { sprite, uses, figure } = self;
        match tweak {
            Tweak::Layer(layer) => sprite.layer = layer,
            Tweak::Tint(tint) => sprite.tint = tint,
            Tweak::Flash(flash) => sprite.flash = flash,
            Tweak::Flip(x, y) => *sprite = sprite.flip_x(x).flip_y(y),
            Tweak::Scale(x, y) | Tweak::Block(x, y) => sprite.scale = vec2(x, y),
            Tweak::Rotation(rotation) => sprite.rotation = rotation,
            Tweak::Hidden => sprite.visible = false,
            Tweak::Palette(number) => {
                if let Some(index) = assets.palettes.pick(number) {
                    sprite.coloring = assets.palettes.0[index].facts.coloring;
                    uses.palette = Some(index);
                }
            }
            Tweak::Mask(codes) => {
                sprite.coloring = codes.map(Rgb332).into();
                figure.paint = Paint::Mask(codes);
                uses.palette = None;
            }
            Tweak::Opacity(opacity) => {
                sprite.set_opacity(opacity);
                figure.opacity = opacity.into();
            }
            Tweak::PivotAtFeet => {
                sprite.pivot = Pivot::BOTTOM;
                let size = figure.art.frames()[figure.frame].size;
                figure.pivot = size.as_dvec2() * DVec2::new(0.5, 1.0);
            }
            Tweak::PivotAt(x, y) => {
                sprite.pivot = Pivot::at(x, y);
                figure.pivot = vec2(x, y).as_dvec2();
            }
        }
    }
}
