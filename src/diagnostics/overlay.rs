use std::fmt::{self, Write};

use super::frozen::Frozen;
use super::{FrameTimes, Overdraw, OverdrawMeter};
use crate::{Color, DrawCall, Frame, FrameStats, Graphics, Result, Sprite, Text};

const HISTORY: usize = 120;
/// The figures average this many frames, so that they can be read.
const AVERAGED: usize = 30;
const MARGIN: f32 = 8.0;
const BAR_WIDTH: f32 = 2.0;
const GRAPH_HEIGHT: f32 = 40.0;
/// The graph's line, and half its height.
const BUDGET_MS: f32 = 1000.0 / 60.0;

const CALLS_LISTED: usize = 14;

/// A page of the [`Overlay`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum OverlayPage {
    /// Draws, sprites, frame time and FPS.
    #[default]
    Summary,
    /// State changes, bytes, CPU and GPU time, and percentiles.
    Report,
    /// Each draw call, and why it could not join the last.
    Draws,
    /// A heat map of overdraw.
    Overdraw,
}

impl OverlayPage {
    pub(crate) fn next(self) -> Self {
        [Self::Report, Self::Draws, Self::Overdraw, Self::Summary][self as usize]
    }
}

/// A panel of what frames cost, with a graph of their times.
///
/// Under [`run`](crate::run), set [`App::overlay`](crate::App::overlay) instead of making one.
///
/// ```
/// # use palbatch::*;
/// let (mut headless, mut overlay) = (Headless::new(320, 180)?, Overlay::new());
/// headless.draw(|frame| overlay.draw(frame, 1.0 / 60.0));
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug, Default)]
pub struct Overlay {
    /// The page that it shows.
    pub page: OverlayPage,
    times: FrameTimes,
    text: String,
    meter: Option<Result<OverdrawMeter>>,
    overdraw: Option<Overdraw>,
    freezing: bool,
    frozen: Option<Frozen>,
}

impl Overlay {
    /// An overlay that has seen no frames.
    pub fn new() -> Self {
        Self::default()
    }

    /// Runs `draw`, and on the overdraw page measures it. On other pages it does nothing more.
    pub fn watch(&mut self, frame: &mut Frame, draw: impl FnOnce(&mut Frame)) {
        let kept = self.meter.take();
        self.meter = (self.page == OverlayPage::Overdraw)
            .then(|| kept.unwrap_or_else(|| OverdrawMeter::new(frame)));
        let Some(Ok(meter)) = &mut self.meter else { return draw(frame) };
        meter.count(frame, draw);
        self.overdraw = Some(meter.read(frame));
    }

    /// Freezes the next frame, to [`step`](Self::step) through, or goes back to the live picture.
    /// Call it between frames.
    pub fn toggle_freeze(&mut self, gfx: &mut Graphics) {
        self.freezing = self.frozen.take().is_none();
        if self.freezing {
            gfx.capture_next_frame();
        }
    }

    /// Whether a frame is frozen, or the next one is about to be.
    pub fn is_frozen(&self) -> bool {
        self.freezing || self.frozen.is_some()
    }

    /// Moves through a frozen frame by so many draws.
    pub fn step(&mut self, by: isize) {
        self.frozen.iter_mut().for_each(|frozen| frozen.step(by));
    }

    /// Draws it in the top left corner. Call it last, with the time that the previous frame took.
    /// Its own draws are left out of the counts.
    pub fn draw(&mut self, frame: &mut Frame, seconds: f32) {
        self.times.push(seconds * 1000.0);
        // A draw has its picture only once it has reached the GPU.
        frame.flush();
        let stats = frame.stats();
        if self.page == OverlayPage::Report {
            frame.time_gpu();
        }
        if std::mem::take(&mut self.freezing) {
            self.frozen = Some(Frozen::new(frame.draw_calls()));
        }
        self.text.clear();
        // Writing to a string cannot fail.
        let _ = self.write(&stats, frame.draw_calls());
        frame.uncounted(|frame| {
            match (&mut self.frozen, &self.meter) {
                (Some(frozen), _) => frozen.draw(frame),
                (None, Some(Ok(meter))) => meter.draw_heat_map(frame),
                _ => {}
            }
            self.paint(frame);
        });
    }

    fn write(&mut self, stats: &FrameStats, calls: &[DrawCall]) -> fmt::Result {
        let (text, recent) = (&mut self.text, self.times.latest_first().take(AVERAGED));
        if let Some(Frozen { calls, current, .. }) = &self.frozen {
            writeln!(text, "frozen  [F3] back  [F4] on  [F2] resume")?;
            return calls.get(*current).map_or(Ok(()), |call| write_call(text, *current, call));
        }
        let mean = (recent.clone().sum::<f32>() / recent.len() as f32).max(1e-3);
        writeln!(text, "draws   {}\nsprites {}", stats.draws, stats.sprites)?;
        writeln!(text, "frame   {mean:.2} ms, {:.0} FPS", 1000.0 / mean)?;
        if stats.stale_sprites > 0 {
            writeln!(text, "stale   {} (art was freed)", stats.stale_sprites)?;
        }
        match (self.page, &self.meter, &self.overdraw) {
            (OverlayPage::Report, ..) => write_report(text, stats, &self.times),
            (OverlayPage::Draws, ..) => {
                calls
                    .iter()
                    .take(CALLS_LISTED)
                    .enumerate()
                    .try_for_each(|(i, call)| write_call(text, i, call))?;
                writeln!(text, "[F2] freezes a frame")
            }
            (OverlayPage::Overdraw, Some(Err(error)), _) => writeln!(text, "{error}"),
            (OverlayPage::Overdraw, _, Some(Overdraw { percent, max, .. })) => {
                writeln!(text, "painted {percent:.0}%, at most {max:.0}×")
            }
            _ => Ok(()),
        }
    }

    fn paint(&self, frame: &mut Frame) {
        let (left, width) = (2.0 * MARGIN, HISTORY as f32 * BAR_WIDTH);
        let text = Text::new(&self.text).size(15.0).at(left, left);
        let floor = left + text.measure().y + MARGIN + GRAPH_HEIGHT;
        let panel = Sprite::rect(MARGIN, MARGIN, width.max(text.measure().x) + 2.0 * MARGIN, floor);
        frame.draw(panel.tint(Color::rgba(12, 12, 24, 215)));
        frame.draw(text);
        for (age, ms) in self.times.latest_first().take(HISTORY).enumerate() {
            let budgets = ms / BUDGET_MS;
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

fn write_report(text: &mut String, stats: &FrameStats, times: &FrameTimes) -> fmt::Result {
    let FrameStats { pipeline_changes, texture_changes, uniform_changes, .. } = stats;
    let super::Percentiles { p50, p95, p99, max } = times.percentiles();
    writeln!(text, "        p50 {p50:.1}, p95 {p95:.1}, p99 {p99:.1}, max {max:.1}")?;
    writeln!(
        text,
        "changes {pipeline_changes} pipeline, {texture_changes} texture, {uniform_changes} uniform"
    )?;
    writeln!(text, "sent    {:.1} KiB", stats.uploaded_bytes as f32 / 1024.0)?;
    writeln!(text, "art     {:.1} MiB", stats.texture_bytes as f32 / 1_048_576.0)?;
    writeln!(text, "CPU     {:.2} ms", stats.cpu_ms)?;
    stats.gpu_ms.map_or(Ok(()), |ms| writeln!(text, "GPU     {ms:.2} ms"))
}

fn write_call(text: &mut String, index: usize, call: &DrawCall) -> fmt::Result {
    let DrawCall { sprites, colorings, reason, .. } = call;
    writeln!(text, "{:2}: {sprites:7} {colorings:8} {reason:?}: {}", index + 1, reason.advice())
}
