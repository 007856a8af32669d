use std::collections::VecDeque;
use std::fmt::Write;

use crate::{Color, Frame, Sprite, Text};

const HISTORY: usize = 120;
/// The figures average this many frames, so that they can be read.
const AVERAGED: usize = 30;
const MARGIN: f32 = 8.0;
const BAR_WIDTH: f32 = 2.0;
const GRAPH_HEIGHT: f32 = 40.0;
/// The graph's line, and half its height.
const BUDGET_SECONDS: f32 = 1.0 / 60.0;

/// A panel of draw count, sprites, frame time and FPS, with a graph of recent frame times.
///
/// Under [`run`](crate::run), set [`App::overlay`](crate::App::overlay) instead of making one.
#[derive(Debug)]
pub struct Overlay {
    frame_seconds: VecDeque<f32>,
    text: String,
}

impl Overlay {
    /// An overlay that has seen no frames.
    pub fn new() -> Self {
        Self { frame_seconds: VecDeque::with_capacity(HISTORY), text: String::with_capacity(256) }
    }

    /// Draws it in the top left corner. Call it last, with the time that the previous frame took.
    /// Its own draw is left out of the counts.
    pub fn draw(&mut self, frame: &mut Frame, seconds: f32) {
        self.frame_seconds.truncate(HISTORY - 1);
        self.frame_seconds.push_front(seconds);
        let recent = self.frame_seconds.iter().take(AVERAGED);
        let mean = (recent.clone().sum::<f32>() / recent.len() as f32).max(1e-6);
        let stats = frame.stats();
        self.text.clear();
        // Writing to a string cannot fail.
        let _ = write!(
            self.text,
            "draws   {}\nsprites {}\nframe   {:.2} ms, {:.0} FPS",
            stats.draws,
            stats.sprites,
            mean * 1000.0,
            1.0 / mean
        );
        if stats.stale_sprites > 0 {
            let _ = write!(self.text, "\nstale   {} (art was freed)", stats.stale_sprites);
        }
        frame.uncounted(|frame| self.paint(frame));
    }

    fn paint(&self, frame: &mut Frame) {
        let (left, width) = (2.0 * MARGIN, HISTORY as f32 * BAR_WIDTH);
        let text = Text::new(&self.text).size(15.0).at(left, left);
        let floor = left + text.measure().y + MARGIN + GRAPH_HEIGHT;
        let panel = Sprite::rect(MARGIN, MARGIN, width + 2.0 * MARGIN, floor);
        frame.draw(panel.tint(Color::rgba(12, 12, 24, 215)));
        frame.draw(text);
        for (age, &seconds) in self.frame_seconds.iter().enumerate() {
            let budgets = seconds / BUDGET_SECONDS;
            let height = (budgets * GRAPH_HEIGHT / 2.0).clamp(1.0, GRAPH_HEIGHT).round();
            let color = match budgets {
                ..1.1 => 0x63c74d,
                1.1..2.0 => 0xfeae34,
                _ => 0xe43b44,
            };
            let x = left + width - (age + 1) as f32 * BAR_WIDTH;
            frame.draw(Sprite::rect(x, floor - height, BAR_WIDTH, height).tint(Color::hex(color)));
        }
        frame.draw(Sprite::rect(left, floor - GRAPH_HEIGHT / 2.0, width, 1.0).opacity(0.5));
    }
}

impl Default for Overlay {
    fn default() -> Self {
        Self::new()
    }
}
