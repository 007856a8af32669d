//! One frame's calls, painted by layer and then in the order of the calls.

use glam::{DAffine2, UVec2};
use palbatch::{Blend, Camera, Color, Order, Region};

use super::canvas::Canvas;
use super::view::{batch_view, camera_view, steadied};
use super::{Figure, Ties, TileLayer};

/// What the frame's `with_` methods set. A HUD is whatever has no camera.
#[derive(Clone, Copy, Default)]
pub struct State {
    pub camera: Option<Camera>,
    pub layer: i16,
    pub blend: Blend,
    /// Whether [`EFFECT`](super::EFFECT) is on.
    pub effect: bool,
    /// The least and greatest corners.
    pub scissor: Option<[UVec2; 2]>,
}

impl State {
    pub fn with_scissor(self, region: Region) -> Self {
        let scissor = self.clipped([region.corner, region.corner + region.size]);
        Self { scissor: Some(scissor), ..self }
    }

    /// The part of a box that is within the scissor.
    pub(super) fn clipped(&self, [min, max]: [UVec2; 2]) -> [UVec2; 2] {
        match self.scissor {
            Some([least, most]) => [min.max(least), max.min(most)],
            None => [min, max],
        }
    }
}

/// What a batch adds to its sprites.
pub struct Node {
    pub transform: DAffine2,
    pub opacity: f64,
    pub order: Order,
}

struct Call {
    figure: Figure,
    view: DAffine2,
    state: State,
    time: f64,
}

pub struct Scene {
    pub time: f64,
    canvas: Canvas,
    waiting: Vec<Call>,
}

impl Scene {
    pub fn new(size: UVec2, ties: Ties) -> Self {
        Self { time: 0.0, canvas: Canvas::new(size, ties), waiting: Vec::new() }
    }

    pub fn clear(&mut self, color: Color, state: State) {
        self.flush();
        self.canvas.clear(color, &state);
    }

    /// Draws a sprite or a quad by itself.
    pub fn draw(&mut self, mut figure: Figure, mut state: State) {
        state.layer += figure.layer;
        if !figure.is_quad {
            figure.position = steadied(figure.position, state.camera);
        }
        self.push(figure, camera_view(state.camera, self.canvas.size), state);
    }

    /// `figures` are in the order of adding.
    pub fn draw_batch(&mut self, mut figures: Vec<Figure>, node: Node, state: State) {
        if node.order == Order::LayerThenY {
            figures.sort_by(|a, b| a.position.y.total_cmp(&b.position.y));
        }
        if node.order != Order::Added {
            figures.sort_by_key(|figure| figure.layer);
        }
        let view = batch_view(camera_view(state.camera, self.canvas.size), node.transform);
        for mut figure in figures {
            figure.opacity *= node.opacity;
            if node.transform == DAffine2::IDENTITY {
                figure.position = steadied(figure.position, state.camera);
            }
            self.push(figure, view, state);
        }
    }

    pub fn draw_tiles(&mut self, layer: &TileLayer, state: State) {
        let view = camera_view(state.camera, self.canvas.size);
        for figure in layer.figures(self.time) {
            self.push(figure, view, state);
        }
    }

    /// Paints all that waits, so that no later layer can go beneath it.
    pub fn flush(&mut self) -> &Canvas {
        self.waiting.sort_by_key(|call| call.state.layer);
        for Call { figure, view, state, time } in self.waiting.drain(..) {
            self.canvas.draw(&figure, view, &state, time);
        }
        &self.canvas
    }

    fn push(&mut self, figure: Figure, view: DAffine2, state: State) {
        self.waiting.push(Call { figure, view, state, time: self.time });
    }
}
