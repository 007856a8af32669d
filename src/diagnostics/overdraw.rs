use glam::{UVec2, Vec2};

use crate::gpu::Floats;
use crate::{Color, Effect, Error, Frame, Pivot, Result, Sprite, Target, Text};

const GRID: u32 = 32;
/// What `shaders/overdraw_count.glsl` writes for one layer.
const LAYER: f64 = 1.0 / (1 << 30) as f64;

/// How many times pixels were painted.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Overdraw {
    /// The mean: 100 is each pixel painted once.
    pub percent: f64,
    /// The most layers on any pixel.
    pub max: f64,
    /// The mean of each of 32×32 regions, as a percentage, in reading order.
    pub grid: Vec<f32>,
}

impl Overdraw {
    /// Fails if the mean is over `budget`, a percentage.
    pub fn check(&self, budget: f64) -> Result<()> {
        let over = || {
            Error::Invalid(format!(
                "overdraw is {:.1}%, over the budget of {budget}%",
                self.percent
            ))
        };
        if self.percent <= budget { Ok(()) } else { Err(over()) }
    }
}

/// Counts the area that is submitted, transparent texels included. It needs desktop GL.
///
/// ```
/// # use palbatch::*;
/// let mut headless = Headless::new(100, 50)?;
/// let mut frame = headless.frame();
/// let mut meter = OverdrawMeter::new(&mut frame)?;
/// meter.count(&mut frame, |frame| frame.draw(Sprite::rect(0.0, 0.0, 50.0, 50.0)));
/// assert_eq!(meter.read(&mut frame).percent, 50.0);
/// meter.read(&mut frame).check(200.0)?;
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug)]
pub struct OverdrawMeter {
    /// Each pixel's layers, then those folded down, then also across.
    stages: [Target; 3],
    sum: Effect,
    heat: Effect,
}

impl OverdrawMeter {
    /// It fails where the GL is not a desktop's.
    pub fn new(frame: &mut Frame) -> Result<Self> {
        if !frame.device().has_desktop_gl("3") {
            return Err(Error::Gl("measuring overdraw needs desktop OpenGL 3".into()));
        }
        Ok(Self {
            stages: stages(frame)?,
            sum: frame.effect(include_str!("../../shaders/overdraw_sum.glsl"))?,
            heat: frame.effect(include_str!("../../shaders/overdraw_heat.glsl"))?,
        })
    }

    /// Runs `draw`, and counts what it draws on this frame, but not into targets, from zero.
    /// It follows the frame's size, and counts nothing on a frame that has none.
    pub fn count(&mut self, frame: &mut Frame, draw: impl FnOnce(&mut Frame)) {
        if self.size() != frame.size().as_uvec2() {
            let Ok(stages) = stages(frame) else { return draw(frame) };
            self.stages = stages;
        }
        frame.draw_into(&self.stages[0], |frame| frame.clear(Color::BLACK));
        frame.counting_into(&self.stages[0], draw);
    }

    /// Sums the last count on the GPU, and waits for just the grid.
    pub fn read(&self, frame: &mut Frame) -> Overdraw {
        let mut cells = Vec::new();
        frame.uncounted(|frame| {
            for (axis, pair) in self.stages.windows(2).enumerate() {
                frame.draw_into(&pair[1], |frame| {
                    let source = stretched(&pair[0], frame.size()).param(axis as f32);
                    frame.with_material(&self.sum, |frame| frame.draw(source));
                    cells = if axis == 1 { frame.read_floats() } else { Vec::new() };
                });
            }
        });
        let size = self.size();
        let layers = |value: f32| f64::from(value) / LAYER;
        let mean = |(cell, i): (&[f32; 4], u32)| {
            let place = UVec2::new(i % GRID, i / GRID);
            let pixels = ((place + 1) * size / GRID - place * size / GRID).element_product();
            (100.0 * layers(cell[0]) / f64::from(pixels.max(1))) as f32
        };
        Overdraw {
            percent: 100.0 * cells.iter().map(|cell| layers(cell[0])).sum::<f64>()
                / f64::from(size.element_product()),
            max: cells.iter().map(|cell| layers(cell[1])).fold(0.0, f64::max),
            grid: cells.iter().zip(0..).map(mean).collect(),
        }
    }

    /// Covers the frame with the last count as a heat map, with a legend.
    pub fn draw_heat_map(&self, frame: &mut Frame) {
        frame.uncounted(|frame| {
            let (size, labels) = (frame.size(), ["1", "2", "4", "8", "16+"]);
            let left = |i: usize| size.x - 8.0 - 40.0 * (labels.len() - i) as f32;
            frame.with_material(&self.heat, |frame| frame.draw(stretched(&self.stages[0], size)));
            frame.draw(Sprite::rect(left(0) - 66.0, 4.0, 270.0, 42.0).tint(Color::BLACK));
            frame.draw(Text::new("layers").size(14.0).at(left(0) - 60.0, 16.0));
            for (i, label) in labels.into_iter().enumerate() {
                let swatch = Sprite::rect(left(i), 8.0, 40.0, 16.0).param((i + 1) as f32 / 5.0);
                frame.with_material(&self.heat, |frame| frame.draw(swatch));
                frame.draw(Text::new(label).size(14.0).pivot(Pivot::TOP).at(left(i) + 20.0, 26.0));
            }
        });
    }

    fn size(&self) -> UVec2 {
        self.stages[0].size()
    }
}

fn stages(frame: &mut Frame) -> Result<[Target; 3]> {
    let size = frame.size().as_uvec2();
    let pixels = frame.new_target(size, Some(Floats::One))?;
    let [rows, grid] = [size.with_y(GRID), UVec2::splat(GRID)]
        .map(|size| frame.new_target(size, Some(Floats::Four)));
    Ok([pixels, rows?, grid?])
}

fn stretched(target: &Target, size: Vec2) -> Sprite {
    let scale = size / target.size().as_vec2();
    target.sprite().pivot(Pivot::TOP_LEFT).stretch(scale.x, scale.y)
}
