//! What can be set on a renderer can be read.

use palbatch::*;

#[test]
fn settings_read_back() {
    let mut headless = Headless::new(1, 1).unwrap();
    let gfx = headless.graphics();
    assert_eq!(gfx.optimizations(), Optimizations::AUTO);
    let mut chosen = Optimizations::NONE;
    chosen.trimming = When::Always;
    gfx.set_optimizations(chosen);
    gfx.set_layout(Layout::Merged);
    gfx.set_depth_path(DepthPath::Never);
    gfx.set_time(604_800.25);
    assert_eq!(gfx.optimizations(), chosen);
    assert_eq!((gfx.layout(), gfx.depth_path()), (Layout::Merged, DepthPath::Never));
    assert_eq!(gfx.time(), 604_800.25);
}

#[test]
fn a_palette_reads_back_as_it_was_last_set() {
    let [mut ours, mut theirs] = [(); 2].map(|()| Headless::new(1, 1).unwrap());
    let palette = ours.graphics().palette(&[Color::RED]).unwrap();
    let colors = [Color::rgba(200, 100, 50, 3), Color::BLUE];
    let mut frame = ours.frame();
    frame.draw(Sprite::rect(0.0, 0.0, 1.0, 1.0));
    frame.set_palette(&palette, &colors).unwrap();
    assert_eq!(frame.palette_colors(&palette), Some(&colors[..]));
    assert_eq!(theirs.graphics().palette_colors(&palette), None);
}
