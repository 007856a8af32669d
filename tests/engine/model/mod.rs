//! Plays random programs on the engine and on the reference together, and compares the pictures.

mod art;
mod assets;
mod batches;
mod level;
mod player;
pub mod program;
mod sprites;
pub mod strategies;
mod world;

use palbatch::*;

pub use self::player::{Report, Stage, play};
use crate::reference::Ties;
use crate::seeded::for_seeded;

/// One side is odd, so that the surface's middle is not on a pixel's corner.
pub const SIZE: UVec2 = uvec2(48, 41);

#[test]
fn random_programs_match_the_reference_in_any_mode() {
    let mut stage = Stage::new(Headless::new(SIZE.x, SIZE.y).unwrap(), Ties::Unchecked);
    let mut reports = Vec::new();
    for_seeded(150, (strategies::mode(), strategies::program()), |(mode, program)| {
        mode.apply(stage.headless.graphics());
        reports.extend(play(&mut stage, &program)?);
        Ok(())
    });
    assert_mostly_checked(&reports);
    assert!(reports.iter().any(|report| report.stats.depth_draws > 0));
    assert!(reports.iter().any(|report| report.stats.culled_sprites > 0));
}

/// The reference leaves out pixels that could show either of two texels, which must be few.
#[track_caller]
pub fn assert_mostly_checked(reports: &[Report]) {
    let share = reports.iter().map(|report| report.sure_share).sum::<f64>() / reports.len() as f64;
    assert!(share > 0.8, "only {share} of the pixels could be checked");
}
