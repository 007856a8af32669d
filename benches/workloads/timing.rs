//! Takes samples, and prints them.

use palbatch::FrameStats;

/// The first frames compile shaders and size buffers.
const WARM_UP: usize = 5;

/// In rising order, without the first few.
pub fn samples(count: usize, sample: impl FnMut(usize) -> f64) -> Vec<f64> {
    let mut times = Vec::from_iter((0..count + WARM_UP).map(sample)).split_off(WARM_UP);
    times.sort_by(f64::total_cmp);
    times
}

pub fn median(count: usize, sample: impl FnMut(usize) -> f64) -> f64 {
    samples(count, sample)[count / 2]
}

pub fn report(work: &str, ms: f64, other: &str, other_ms: f64) {
    println!("{work:44}{ms:8.3} ms, {:6.3}× {other} ({other_ms:.3} ms)", ms / other_ms);
}

/// What a frame costs.
pub struct Cost {
    /// The median time on the calling thread, from the frame's start until it is handed over. It
    /// counts what the engine's own `cpu_ms` might miss.
    wall_ms: f64,
    /// The stats of that same frame.
    stats: FrameStats,
    /// A mean, so that an upload in only some frames still shows.
    bytes: u64,
}

impl Cost {
    /// `frame` returns its milliseconds and its stats.
    pub fn measure(frame: impl FnMut(usize) -> (f64, FrameStats)) -> Self {
        const FRAMES: usize = 24;
        let mut frames = Vec::from_iter((0..WARM_UP + FRAMES).map(frame)).split_off(WARM_UP);
        frames.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (wall_ms, stats) = frames[FRAMES / 2];
        let bytes: u64 = frames.iter().map(|(_, stats)| stats.uploaded_bytes).sum();
        Self { wall_ms, stats, bytes: bytes / FRAMES as u64 }
    }

    pub fn print(&self, label: &str) {
        let Self { wall_ms, stats: FrameStats { cpu_ms, upload_ms, draws, .. }, bytes } = self;
        println!(
            "  {label:30}{wall_ms:9.3} ms, cpu_ms{cpu_ms:9.3}, upload_ms{upload_ms:7.3},\
             {bytes:9} B sent,{draws:4} draws"
        );
    }
}
