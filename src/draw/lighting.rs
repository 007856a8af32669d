//! Light within the palette.
//!
//! The scene and the lights each go into a target of the frame's size. The scene's is then drawn
//! with an effect that finds each pixel's entry and light level, and shows what the table has there.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use glam::Vec2;

use super::{Frame, Graphics, LivePalette, Sheet, Target};
use crate::gpu::Replacement;
use crate::record::{Scope, Shading, View};
use crate::warnings::Warnings;
use crate::{Art, Color, FrameId, LightTable, Palette, Pivot, Result};

/// The side of the dither's pattern, in cells.
const DITHER_PERIOD: f64 = 4.0;

/// A [`LightTable`] on the GPU, with the lights that were last drawn for it. Clones share both.
///
/// ```
/// # use palbatch::*;
/// # fn draw(frame: &mut Frame, colors: &Palette, knight: Sprite) -> Result<()> {
/// let night = frame.lighting(&LightTable::derive(colors, 6, &[Color::BLACK])?)?.dither(1.0);
/// frame.draw_lights(&night, |frame| {
///     frame.draw(Circle::new(knight.position, 60.0).gradient(Color::WHITE, Color::TRANSPARENT));
/// });
/// frame.with_lighting(&night, |frame| frame.draw(knight));
/// # Ok(()) }
/// ```
#[derive(Clone, Debug)]
#[must_use = "a `Lighting` acts only through `Frame::with_lighting`, and its builders return a changed copy"]
pub struct Lighting {
    shared: Arc<Shared>,
    dither: f32,
}

#[derive(Debug)]
struct Shared {
    table: LightTable,
    colors: LivePalette,
    rows: Sheet,
    targets: Mutex<Targets>,
}

/// Each is made when it is first needed, and again if the frame's size changes.
#[derive(Debug, Default)]
struct Targets {
    scene: Option<Target>,
    lights: Option<Target>,
}

impl Lighting {
    /// Sets how much of the step between two levels is a 4×4 ordered dither: from 0, which gives
    /// hard bands and is the default, to 1, which is all of it.
    pub fn dither(self, amount: f32) -> Self {
        Self { dither: if amount.is_nan() { 0.0 } else { amount.clamp(0.0, 1.0) }, ..self }
    }

    /// How much of the step between two levels is dithered.
    pub fn get_dither(&self) -> f32 {
        self.dither
    }

    /// The table that it was made from.
    pub fn table(&self) -> &LightTable {
        &self.shared.table
    }

    fn targets(&self) -> MutexGuard<'_, Targets> {
        self.shared.targets.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Graphics {
    /// Makes a [`Lighting`].
    pub fn lighting(&mut self, table: &LightTable) -> Result<Lighting> {
        let shared = Shared {
            table: table.clone(),
            colors: self.palette(table.colors())?,
            rows: self.sheet_apart(&Art::from(table.to_image(Palette::MAX_LEN)))?,
            targets: Mutex::default(),
        };
        Ok(Lighting { shared: Arc::new(shared), dither: 0.0 })
    }
}

impl Frame<'_> {
    /// Draws the lights that later calls of [`with_lighting`](Self::with_lighting) shade by,
    /// through the current camera and scissor.
    ///
    /// They start black, which is the table's darkest row, and white is its first. Of a coloured
    /// pixel, the brightest channel counts. [`clear`](Self::clear) to a grey for ambient light, draw
    /// in white for a light, and in black for a shadow.
    pub fn draw_lights(&mut self, lighting: &Lighting, draw: impl FnOnce(&mut Self)) {
        let kept = lighting.targets().lights.clone();
        let Some(lights) = self.target_for(lighting, kept) else { return };
        lighting.targets().lights = Some(lights.clone());
        let scope = Scope { shading: Shading::default(), layer: 0, ..*self.scope() };
        self.draw_into(&lights, |frame| {
            frame.with_scope(scope, |frame| {
                frame.clear(Color::BLACK);
                draw(frame);
            });
        });
    }

    /// Shades what is drawn by the last [lights](Self::draw_lights). Each pixel becomes the table's
    /// entry for its nearest colour and its light. What is drawn outside this call stays unlit.
    ///
    /// Call it within [`with_camera`](Self::with_camera), so that the dither holds still on the
    /// world. All that it draws goes into the current layer, as one picture.
    pub fn with_lighting<R>(
        &mut self,
        lighting: &Lighting,
        draw: impl FnOnce(&mut Self) -> R,
    ) -> R {
        // It is taken out, so that a call within this one gets a target of its own.
        let kept = lighting.targets().scene.take();
        let Some(scene) = self.target_for(lighting, kept) else { return draw(self) };
        let outer = *self.scope();
        self.begin_target(&scene);
        self.clear(Color::TRANSPARENT);
        let result = self.with_scope(outer, draw);
        self.end_target();

        let lights = lighting.targets().lights.clone();
        self.draw_lit(lighting, &scene, lights.as_ref());
        lighting.targets().scene = Some(scene);
        result
    }

    fn draw_lit(&mut self, lighting: &Lighting, scene: &Target, lights: Option<&Target>) {
        let place_of = |id: FrameId| {
            let info = self.gfx.renderer.resources.table.frame(id)?;
            Some((info.colors.page, info.sheet as usize))
        };
        let table = place_of(lighting.shared.rows.frame(0));
        // The lights cannot be read while they are being drawn.
        let is_whole =
            |own: &(u16, usize)| self.passes.iter().all(|pass| pass.sheet != Some(own.1));
        let lights = lights.and_then(|lights| place_of(lights.id)).filter(is_whole);
        let picture = scene.sprite().pivot(Pivot::TOP_LEFT);
        let Scope { scissor, layer, view, .. } = *self.scope();
        let mut scope = Scope { scissor, layer, ..Scope::new(scene.size()) };
        let Some(((table, table_sheet), (lights, lights_sheet))) = table.zip(lights) else {
            self.gfx.renderer.warnings.report(Warnings::NO_LIGHTS);
            return self.with_scope(scope, |frame| frame.draw(picture));
        };

        let (origin, cell) = dither_grid(&view);
        let to = Replacement::Light { table, lights, origin, cell, dither: lighting.dither };
        let executor = &mut self.gfx.renderer.executor;
        scope.shading.effect = Some(executor.pipelines.lighting());
        scope.shading.color_pass = Some(executor.color_passes.add(lighting.shared.colors.key, to));
        self.with_scope(scope, |frame| frame.draw(picture));

        // No sprite names these two, but the draw must be made before either is changed or freed.
        let usage = &mut self.gfx.passes.current.plan.usage;
        usage.fit(&self.gfx.renderer.resources.table);
        usage.sheets.insert(table_sheet);
        usage.sheets.insert(lights_sheet);
    }

    /// A target of the frame's size: `kept`, if that still fits. None if `lighting` cannot be used.
    fn target_for(&mut self, lighting: &Lighting, kept: Option<Target>) -> Option<Target> {
        let size = self.size().as_uvec2();
        if self.palette_colors(&lighting.shared.colors).is_none() {
            self.gfx.renderer.warnings.report(Warnings::FOREIGN_LIGHTING);
            return None;
        }
        let kept = kept.filter(|target| target.size() == size);
        // A minimised window has no pixels, and so nothing is left out.
        if kept.is_some() || size.min_element() == 0 {
            return kept;
        }
        let target = self.new_target(size, None);
        target.inspect_err(|_| self.gfx.renderer.warnings.report(Warnings::NO_ROOM_FOR_LIGHT)).ok()
    }
}

/// A pixel at which the dither's pattern starts, and the side of its cells in pixels. The pattern
/// is tied to the world's origin, and at a whole zoom each cell is one unit of the world.
fn dither_grid(view: &View) -> (Vec2, f32) {
    let cell = if view.has_whole_zoom() { view.zoom().max(1.0) } else { 1.0 };
    let origin = view.transform.as_daffine2().transform_point2(-view.anchor.as_dvec2()).round();
    let period = DITHER_PERIOD * f64::from(cell);
    (origin.map(|pixel| pixel.rem_euclid(period) - period).as_vec2(), cell)
}
