//! The scene of `assets/pixi.html`, with a palette swap in place of each tint.

use palbatch::*;

const SCREEN: Vec2 = vec2(1280.0, 720.0);

fn main() -> Result<()> {
    run(Window::new("discs"), |gfx| {
        let count = String::from_utf8_lossy(&read_file("assets/count.txt")?).trim().parse::<u32>();
        let inside = |x, y| (UVec2::new(x, y).as_vec2() - 7.5).length() <= 7.17;
        let paint = |x, y| if inside(x, y) { Color::RED } else { Color::TRANSPARENT };
        let disc = gfx.sheet(&Image::from_fn(16, 16, paint).into())?;
        let mut random = fastrand::Rng::with_seed(1);
        let (mut batch, mut velocities) = (SpriteBatch::new(), Vec::new());
        for _ in 0..count.map_err(|_| Error::Invalid("count.txt should hold a number".into()))? {
            let Vec2 { x, y } = vec2(random.f32(), random.f32()) * SCREEN;
            batch.add(disc.sprite(0).at(x, y).palette([0; 3].map(|_| Rgb332(random.u8(..)))));
            velocities.push(vec2(random.f32(), random.f32()) * 8.0 - 4.0);
        }
        Ok(move |frame: &mut Frame, _: &mut App| {
            batch.update_with(&mut velocities, |sprite, velocity| {
                sprite.position += *velocity;
                let outside = sprite.position.cmplt(Vec2::ZERO) | sprite.position.cmpgt(SCREEN);
                *velocity = Vec2::select(outside, -*velocity, *velocity);
            });
            frame.draw(&mut batch);
        })
    })
}
