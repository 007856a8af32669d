//! Layered characters, solid and faded.

use std::time::Instant;

use palbatch::*;

use crate::stage::{SCREEN, Stage};
use crate::timing::Cost;

/// Fading any number of figures should take one more draw.
pub fn crowd() -> Result<()> {
    const LOOKS: [(&str, f32, Option<Color>); 4] = [
        ("solid", 1.0, None),
        ("outlined", 1.0, Some(Color::WHITE)),
        ("faded", 0.5, None),
        ("outlined and faded", 0.5, Some(Color::WHITE)),
    ];
    println!("figures: 100 of three parts, each 32×32, until the picture is finished");
    for (label, opacity, outline) in LOOKS {
        let mut stage = Stage::with(SCREEN, 32)?;
        let heroes = Vec::from_iter((0..100).map(|_| hero(&mut stage)));
        // The cost of fading is in filling pixels, so this waits for the picture.
        let cost = Cost::measure(|_| {
            let start = Instant::now();
            let stats = stage.headless.draw(|frame| {
                frame.clear(Color::BLACK);
                heroes.iter().for_each(|hero| frame.draw(hero.opacity(opacity).outline(outline)));
            });
            stage.headless.wait_for_gpu();
            (start.elapsed().as_secs_f64() * 1000.0, stats)
        });
        cost.print(label);
    }
    Ok(())
}

fn hero(stage: &mut Stage) -> Figure<[Sprite; 3]> {
    let parts = [(); 3].map(|()| stage.sprite());
    Figure::new(parts.map(|part| part.at(0.0, 0.0))).position(parts[0].position)
}
