use palbatch::*;

use crate::support::*;

#[test]
fn text_fills_the_box_that_it_measures() {
    let mut headless = Headless::new(200, 100).unwrap();
    let text = Text::new("HIGH\nSCORE").size(30.0).at(100.0, 50.0).pivot(Pivot::CENTER);
    let (found, _) = picture(&mut headless, |frame| frame.draw(text));
    let inked = (0..200 * 100)
        .map(|i| UVec2::new(i % 200, i / 200))
        .filter(|at| found[(at.x, at.y)] != Color::BLACK);
    let reach =
        inked.fold(Vec2::ZERO, |reach, at| reach.max((at.as_vec2() - vec2(100.0, 50.0)).abs()));
    let half = text.measure() / 2.0;
    assert!(reach.cmple(half).all() && reach.cmpge(half - 8.0).all(), "{reach} within {half}");
}

#[test]
fn new_glyphs_leave_earlier_text_unharmed_in_bounded_memory() {
    let mut headless = Headless::new(100, 30).unwrap();
    let first = Text::new("Palette");
    let (expected, _) = picture(&mut headless, |frame| frame.draw(first));
    let mut sizes = Vec::new();
    for round in 0..8 {
        let (found, _) = picture(&mut headless, |frame| {
            frame.draw(first);
            for size in 8..=200 {
                frame.draw(Text::new("Wg@").size(size as f32 + round as f32 / 8.0).at(0.0, 100.0));
            }
        });
        assert_same(&found, &expected);
        sizes.push(headless.graphics().texture_bytes());
    }
    assert!(sizes[7] <= sizes[3] + (1 << 20), "{sizes:?}");
}

#[test]
fn a_pixel_font_wraps_aligns_and_stays_crisp() {
    let font = Font::load("assets/pixel.fnt").unwrap();
    let text = |words| Text::new(words).font(&font).size(17.0);
    assert_eq!(text("HH H").measure(), vec2(42.0, 20.0));
    assert_eq!(text("HH H HHHHH").wrap(40.0).measure(), vec2(40.0, 80.0));
    let mut headless = Headless::new(40, 80).unwrap();
    let (found, _) = picture(&mut headless, |frame| {
        frame.draw(text("HH H HHHHH").wrap(40.0).align(Align::Right))
    });
    let (expected, _) = picture(&mut headless, |frame| {
        for (line, y) in ["HH", "H", "HHH", "HH"].into_iter().zip([0.0, 20.0, 40.0, 60.0]) {
            frame.draw(text(line).at(40.0 - 12.0 * line.len() as f32, y));
        }
    });
    assert_same(&found, &expected);
    assert_eq!(
        (count(&found, Color::WHITE), count(&found, Color::BLACK)),
        (8 * 17 * 4, 3200 - 8 * 17 * 4)
    );
}

#[test]
fn the_overlay_leaves_itself_out_of_the_count() {
    let mut headless = Headless::new(300, 150).unwrap();
    let (found, stats) = picture(&mut headless, |frame| {
        frame.draw(Sprite::rect(290.0, 0.0, 1.0, 1.0));
        Overlay::new().draw(frame, 0.016);
    });
    assert_eq!((stats.draws, stats.sprites), (1, 1));
    assert!(count(&found, Color::BLACK) < 300 * 150 / 2);
}

#[test]
fn the_tiny_font_has_hard_edges() {
    let mut headless = Headless::new(40, 12).unwrap();
    let (found, _) =
        picture(&mut headless, |frame| frame.draw(Text::new("80 ok").font(Font::tiny())));
    let inked = count(&found, Color::WHITE);
    assert!(inked > 30 && inked + count(&found, Color::BLACK) == 40 * 12);
}
