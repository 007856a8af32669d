//! The renderer inside a miniquad program that has its own loop and passes.

#![deny(unsafe_code)]

use miniquad::{EventHandler, PassAction, RenderingBackend, conf::Conf, window};
use palbatch::{Art, Graphics, Grid, Sheet, Surface, Text};

struct Stage {
    ctx: Box<dyn RenderingBackend>,
    gfx: Graphics,
    heroes: Sheet,
}

impl Stage {
    fn new() -> palbatch::Result<Self> {
        let mut ctx = window::new_rendering_backend();
        let mut gfx = Graphics::new(&mut *ctx)?;
        let art = Art::decode(include_bytes!("../assets/heroes.png"))?.cut(Grid::new(20, 26))?;
        Ok(Self { heroes: gfx.sheet(&art)?, ctx, gfx })
    }
}

impl EventHandler for Stage {
    fn update(&mut self) {}

    fn draw(&mut self) {
        self.ctx.begin_default_pass(PassAction::clear_color(0.16, 0.12, 0.35, 1.0));
        // Your own draws go here.
        self.ctx.end_render_pass();

        let mut frame = self.gfx.frame(&mut *self.ctx, Surface::window());
        frame.draw(self.heroes.sprite(4).at(320.0, 180.0).scale(8.0));
        frame.draw(Text::new("Drawn over miniquad's own pass").at(16.0, 16.0));
        frame.finish();
        self.ctx.commit_frame();
    }
}

fn main() {
    let conf = Conf {
        window_title: "In miniquad".into(),
        window_width: 640,
        window_height: 360,
        ..Conf::default()
    };
    miniquad::start(conf, || Box::new(Stage::new().expect("the renderer starts")));
}
