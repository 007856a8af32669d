//! The depth path hides what is covered, and changes no pixel.

use palbatch::*;

use crate::support::*;

#[test]
fn the_depth_path_turns_itself_on_where_much_is_covered() {
    let mut headless = Headless::new(32, 32).unwrap();
    let cover = Sprite::rect(0.0, 0.0, 32.0, 32.0);
    let mut depth_draws = |opaque, translucent| {
        let stats = headless.draw(|frame| {
            (0..opaque).for_each(|_| frame.draw(cover));
            (0..translucent).for_each(|_| frame.draw(cover.opacity(0.5)));
        });
        assert_eq!(stats.draws, 1);
        stats.depth_draws
    };
    assert_eq!(depth_draws(1, 0), 0);
    assert_eq!(depth_draws(20, 0), 1);
    assert_eq!(depth_draws(20, 1), 1);
    assert_eq!(depth_draws(0, 20), 0);
    assert_eq!(depth_draws(1, 0), 0);
}

#[test]
fn translucent_sprites_and_texels_take_the_depth_path_in_one_draw() {
    for layout in [Layout::Compact, Layout::Merged] {
        let mut headless = Headless::new(40, 40).unwrap();
        headless.graphics().set_layout(layout);
        let texel = |x: u32, y: u32| {
            let from_edge = x.min(y).min(9 - x).min(9 - y).min(3);
            numbered(x + y).with_alpha([0, 90, 200, 255][from_edge as usize])
        };
        let soft = sheet(&mut headless, Image::from_fn(10, 10, texel));
        let sprite = |i: u32| {
            let opacity = if i.is_multiple_of(5) { 0.5 } else { 1.0 };
            soft.sprite(0).at((i * 7 % 41) as f32, (i * 11 % 37) as f32).opacity(opacity)
        };
        let [plain, deep] = [DepthPath::Never, DepthPath::Always].map(|depth_path| {
            headless.graphics().set_depth_path(depth_path);
            picture(&mut headless, |frame| (0..300).for_each(|i| frame.draw(sprite(i))))
        });
        assert_eq!((deep.1.draws, deep.1.depth_draws), (1, 1));
        assert_same(&deep.0, &plain.0);
    }
}
