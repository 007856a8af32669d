//! A steady frame allocates nothing.

mod counting;

use counting::ALLOCATIONS;
use palbatch::{Art, Color, Figure, Headless, Image, Order, Overlay, Quad, SpriteBatch, Text};

#[test]
fn a_steady_frame_allocates_nothing() {
    let mut headless = Headless::new(64, 64).unwrap();
    let art = Art::from(Image::from_fn(2, 2, |_, _| Color::RED));
    let sheet = headless.graphics().sheet(&art).unwrap();
    let palette = headless.graphics().palette(&[Color::BLUE]).unwrap();
    let mut batch: SpriteBatch = (0..2000).map(|i| sheet.sprite(0).at(i as f32, 0.0)).collect();
    batch.order = Order::LayerThenY;
    let mut overlay = Overlay::new();
    let mut counts = Vec::with_capacity(160);
    for step in 0..160 {
        let before = ALLOCATIONS.get();
        batch.update(|sprite| sprite.position.y = (sprite.position.x * step as f32) % 61.0);
        headless.draw(|frame| {
            frame.draw(&mut batch);
            for i in 0..500 {
                frame.draw(sheet.sprite(0).at(i as f32, step as f32).palette(&palette));
            }
            frame.set_palette(&palette, &[Color::rgb(step, 0, 0)]).unwrap();
            frame.draw(sheet.sprite(0).palette(&palette));
            frame.draw(Figure::new([sheet.sprite(0); 3]).outline(Color::RED).opacity(0.5));
            frame.draw(Quad::rect(0.0, 0.0, 9.0, 9.0));
            frame.draw(Text::new("0123456789"));
            overlay.draw(frame, 0.01);
        });
        counts.push(ALLOCATIONS.get() - before);
    }
    // By then the overlay's graph is full.
    assert_eq!(counts[130..], [0; 30]);
}
