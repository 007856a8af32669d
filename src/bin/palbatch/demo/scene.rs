//! Puts the demo together: scenery, crowd, raster lines and keys, in three draws.

use std::rc::Rc;

use clap::ValueEnum;
use palbatch::{Buttons, Color, Frame, Graphics, Key, Pivot, Result, Sprite, Text};

use super::cast::Cast;
use super::parade::Parade;
use super::scenery::{self, HORIZON, SCROLL_SPEED, Scenery};
use crate::crowd::{MAX_CHARACTERS, Method};
use crate::figures::mebibytes;

const METHOD_KEYS: [Key; 5] = [Key::Key1, Key::Key2, Key::Key3, Key::Key4, Key::Key5];
const BAR_HEIGHT: f32 = 36.0;
const INK: Color = Color::hex(0xb8b0d8);
const HIGHLIGHT: Color = Color::hex(0xffd488);

pub struct Scene {
    cast: Rc<Cast>,
    scenery: Scenery,
    parade: Parade,
    time: f64,
    /// The words along the bottom. They change only with a key.
    labels: Vec<(String, Color)>,
}

impl Scene {
    pub fn new(
        gfx: &mut Graphics,
        cast: &Rc<Cast>,
        method: Method,
        characters: usize,
    ) -> Result<Self> {
        let parade = Parade::new(gfx, cast, method, characters)?;
        let labels = labels(&parade);
        Ok(Self { cast: Rc::clone(cast), scenery: Scenery::new(gfx)?, parade, time: 0.0, labels })
    }

    pub fn method(&self) -> Method {
        self.parade.method
    }

    pub fn characters(&self) -> usize {
        self.parade.characters
    }

    pub fn art_bytes(&self) -> u64 {
        self.parade.wardrobe.bytes
    }

    pub fn obey(&mut self, gfx: &mut Graphics, keys: &Buttons<Key>) {
        let count = self.characters();
        let more = keys.pressed(Key::Up).then(|| (count * 2).clamp(1, MAX_CHARACTERS as usize));
        if let Some(count) = more.or(keys.pressed(Key::Down).then_some(count.div_ceil(2))) {
            self.parade.populate(count);
            self.labels = labels(&self.parade);
        }
        let mut methods = METHOD_KEYS.into_iter().zip(Method::value_variants());
        if let Some((_, &method)) = methods.find(|&(key, _)| keys.pressed(key)) {
            match Parade::new(gfx, &self.cast, method, self.characters()) {
                Ok(parade) => (self.labels, self.parade) = (labels(&parade), parade),
                Err(error) => eprintln!("palbatch: cannot show {method}: {error}"),
            }
        }
    }

    pub fn draw(&mut self, frame: &mut Frame, seconds: f32) {
        self.time += f64::from(seconds);
        let bar_top = frame.size().y - BAR_HEIGHT;
        self.scenery.draw(frame, self.time);
        self.parade.draw(frame, seconds, SCROLL_SPEED, HORIZON + 30.0..bar_top + 12.0);
        scenery::draw_raster_lines(frame, self.time);

        frame.draw(
            Sprite::rect(0.0, bar_top, frame.size().x, BAR_HEIGHT).tint(Color::hex(0x14102c)),
        );
        let mut x = 16.0;
        for (label, color) in &self.labels {
            let text = Text::new(label).size(15.0).color(*color).pivot(Pivot::LEFT);
            frame.draw(text.at(x, bar_top + BAR_HEIGHT / 2.0));
            x += text.measure().x + 20.0;
        }
    }
}

fn labels(parade: &Parade) -> Vec<(String, Color)> {
    let method = |(&method, key): (&Method, u32)| {
        (format!("[{key}] {method}"), if method == parade.method { HIGHLIGHT } else { INK })
    };
    let others = [
        (format!("[↑↓] {} characters", parade.characters), INK),
        ("[O, F1] overlay".into(), INK),
        ("[Esc] quit".into(), INK),
        (format!("art: {:.2} MiB", mebibytes(parade.wardrobe.bytes)), HIGHLIGHT),
    ];
    Method::value_variants().iter().zip(1..).map(method).chain(others).collect()
}
