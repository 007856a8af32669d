use palbatch::*;

pub const MAGENTA: Color = Color::hex(0xff00ff);

/// Runs `test` in both layouts, with the depth path on and off.
pub fn in_every_mode(width: u32, height: u32, mut test: impl FnMut(&mut Headless)) {
    for layout in [Layout::Compact, Layout::Merged] {
        for depth_path in [DepthPath::Never, DepthPath::Always] {
            println!("{layout:?}, depth path {depth_path:?}");
            let mut headless = Headless::new(width, height).unwrap();
            headless.graphics().set_layout(layout);
            headless.graphics().set_depth_path(depth_path);
            test(&mut headless);
        }
    }
}

pub fn sheet(headless: &mut Headless, art: impl Into<Art>) -> Sheet {
    headless.graphics().sheet(&art.into()).unwrap()
}

pub fn solid(width: u32, height: u32, color: Color) -> Image {
    Image::from_fn(width, height, |_, _| color)
}

pub fn picture(headless: &mut Headless, draw: impl FnOnce(&mut Frame)) -> (Image, FrameStats) {
    let stats = headless.draw(draw);
    (headless.screenshot().unwrap(), stats)
}

/// The sprite with its top left on this pixel.
pub fn corner_at(sprite: Sprite, x: u32, y: u32) -> Sprite {
    sprite.pivot(Pivot::TOP_LEFT).at(x as f32, y as f32)
}

pub fn gap(a: Color, b: Color) -> u8 {
    [a.r.abs_diff(b.r), a.g.abs_diff(b.g), a.b.abs_diff(b.b), a.a.abs_diff(b.a)]
        .into_iter()
        .max()
        .unwrap()
}

#[track_caller]
pub fn assert_near(found: Color, expected: Color) {
    assert!(gap(found, expected) <= 1, "found {found}, expected {expected}");
}

#[track_caller]
pub fn assert_pixels(found: &Image, expected: impl Fn(u32, u32) -> Color) {
    for y in 0..found.size().y {
        for x in 0..found.size().x {
            assert_eq!(found[(x, y)], expected(x, y), "at {x}, {y}");
        }
    }
}

#[track_caller]
pub fn assert_same(found: &Image, expected: &Image) {
    assert_pixels(found, |x, y| expected[(x, y)]);
}

pub fn count(image: &Image, color: Color) -> usize {
    image.pixels().iter().filter(|&&pixel| pixel == color).count()
}

/// A different solid colour for every number below 2²⁴, never black.
pub fn numbered(number: u32) -> Color {
    Color::hex((number + 1).wrapping_mul(0x9e_3779))
}

/// An "F", which looks different under every flip and turn.
pub fn letter_f() -> Image {
    let rows = ["####.", "#....", "###..", "#....", "#....", "#...."];
    let inked = |x: u32, y: u32| rows[y as usize].as_bytes()[x as usize] == b'#';
    Image::from_fn(5, 6, |x, y| if inked(x, y) { numbered(y * 5 + x) } else { Color::TRANSPARENT })
}

/// The columns in which `color` appears.
pub fn columns(image: &Image, color: Color) -> Vec<u32> {
    (0..image.size().x).filter(|&x| (0..image.size().y).any(|y| image[(x, y)] == color)).collect()
}

/// One-pixel sprites of different colours, in rows of `width`.
pub fn field_of_dots(count: u32, width: u32) -> impl Iterator<Item = Sprite> {
    let dot = move |i| Sprite::rect((i % width) as f32, (i / width) as f32, 1.0, 1.0);
    (0..count).map(move |i| dot(i).tint(numbered(i)))
}

/// A square of tiles that reaches `side` cells each way from the origin.
pub fn filled(side: i32, kind: impl Fn(i32, i32) -> u32) -> Layer {
    let mut tiles = Tiles::default();
    for (x, y) in (-side..side).flat_map(|y| (-side..side).map(move |x| (x, y))) {
        tiles.set(IVec2::new(x, y), Some(Tile::new(kind(x, y))));
    }
    Layer::new("", LayerContent::Tiles(tiles))
}

/// Draws the same frame until the engine has had time to see what stays still, and returns the
/// last one's stats.
pub fn settle(headless: &mut Headless, mut draw: impl FnMut(&mut Frame)) -> FrameStats {
    for _ in 0..8 {
        headless.draw(&mut draw);
    }
    headless.draw(draw)
}

/// Asserts that the renderer has given one warning, which has these words.
#[track_caller]
pub fn assert_warned_once(headless: &mut Headless, words: &str) {
    let warnings = headless.graphics().warnings();
    assert!(matches!(warnings, [only] if only.contains(words)), "{warnings:?}");
}

/// Frame 4 is green, in the middle of eight red ones with no padding.
pub fn green_among_red(side: u32) -> Art {
    let texel = |x, y| if (x / side, y / side) == (1, 1) { Color::GREEN } else { Color::RED };
    Art::from(Image::from_fn(3 * side, 3 * side, texel)).cut(Grid::new(side, side)).unwrap()
}
