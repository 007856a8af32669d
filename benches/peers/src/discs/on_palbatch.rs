use std::time::{Duration, Instant};

use palbatch::{App, Color, Coloring, Frame, Graphics, Headless, Order, Result, Sheet, Sprite};
use palbatch::{SpriteBatch, Text, Vec2, Window};

use super::races::{Entrant, Play, Race};
use super::stopwatch::Stopwatch;
use super::world::{BAR, Body, FRAMES, LABEL_SIZE, Pose};
use crate::crowd::Wardrobe;
use crate::figures::median;
use crate::scene::{SCREEN, bounce};

pub fn run(race: Race, entrant: Entrant) -> Result<()> {
    palbatch::run(Window::new("palbatch").vsync(false), move |gfx| {
        let mut discs = Discs::new(gfx, race, entrant)?;
        let mut stopwatch = Stopwatch::new();
        Ok(move |frame: &mut Frame, _: &mut App| {
            stopwatch.time(|| discs.draw(frame));
            if stopwatch.is_done() {
                stopwatch.finish(frame.screenshot());
            }
        })
    })
}

/// The time to move the discs and hand one frame to an idle GPU. A window's loop finishes the
/// frame after the game's code has returned, where no stopwatch sees it, so this draws offscreen.
pub fn cpu_ms(race: Race, entrant: Entrant) -> Result<f64> {
    const DURATION: Duration = Duration::from_millis(350);
    const LEAST_FRAMES: usize = 4;
    let mut headless = Headless::new(SCREEN.x as u32, SCREEN.y as u32)?;
    let mut discs = Discs::new(headless.graphics(), race, entrant)?;
    headless.draw(|frame| discs.draw(frame));
    let mut times = Vec::new();
    let since = Instant::now();
    while since.elapsed() < DURATION || times.len() < LEAST_FRAMES {
        headless.wait_for_gpu();
        let start = Instant::now();
        let mut frame = headless.frame();
        frame.clear(Color::BLACK);
        discs.draw(&mut frame);
        frame.finish();
        times.push(start.elapsed().as_secs_f64() * 1000.0);
    }
    // The first half is for warming up.
    Ok(median(times[times.len() / 2..].iter().copied()))
}

/// The discs are in `batch`, or in `bodies` if they are drawn one by one.
struct Discs {
    play: Play,
    wardrobe: Wardrobe,
    batch: SpriteBatch,
    velocities: Vec<Vec2>,
    bodies: Vec<(Body, Coloring)>,
    text: String,
}

impl Discs {
    fn new(gfx: &mut Graphics, race: Race, entrant: Entrant) -> Result<Self> {
        let method = entrant.method().expect("the entrant is palbatch");
        let wardrobe = race.scene().wardrobe(gfx, method, FRAMES)?;
        let (mut batch, mut velocities, mut bodies) = (SpriteBatch::new(), Vec::new(), Vec::new());
        batch.order = if race.play == Play::Sort { Order::LayerThenY } else { Order::Added };
        for (i, body) in Body::all(race).into_iter().enumerate() {
            for sprite in wardrobe.sprites(i) {
                if entrant == Entrant::Immediate {
                    bodies.push((body, sprite.coloring));
                } else {
                    batch.add(sprite.at(body.position.x, body.position.y));
                    velocities.push(body.velocity);
                }
            }
        }
        Ok(Self { play: race.play, wardrobe, batch, velocities, bodies, text: String::new() })
    }

    fn draw(&mut self, frame: &mut Frame) {
        let (sheet, play) = (self.wardrobe.sheet(0, 0), self.play);
        self.batch.update_with(&mut self.velocities, |sprite, velocity| {
            bounce(&mut sprite.position, velocity);
            pose(sprite, sheet, play);
        });
        frame.draw(&mut self.batch);
        match play {
            Play::Bounce => draw_each(frame, &mut self.bodies, sheet, |_, _, _| {}),
            _ => draw_each(frame, &mut self.bodies, sheet, |frame, sprite, body| {
                pose(sprite, sheet, play);
                if play == Play::Label {
                    draw_label(frame, body, &mut self.text);
                }
            }),
        }
    }
}

fn draw_each(
    frame: &mut Frame,
    bodies: &mut [(Body, Coloring)],
    sheet: &Sheet,
    mut dress: impl FnMut(&mut Frame, &mut Sprite, &Body),
) {
    let plain = sheet.sprite(0);
    for (body, coloring) in bodies {
        body.step();
        let mut sprite = plain.at(body.position.x, body.position.y).palette(*coloring);
        dress(frame, &mut sprite, body);
        frame.draw(sprite);
    }
}

#[inline]
pub fn pose(sprite: &mut Sprite, sheet: &Sheet, play: Play) {
    if play == Play::Spin {
        let Pose { rotation, scale, frame } = Pose::at(sprite.position, play);
        (sprite.rotation, sprite.scale) = (rotation, Vec2::splat(scale));
        sprite.frame = sheet.frame(frame as usize);
    }
}

#[inline]
pub fn bar(body: &Body) -> Sprite {
    let (Vec2 { x, y }, width) = (body.position - 8.0, BAR.x * body.health() as f32 / 1000.0);
    Sprite::rect(x, y - 4.0, width, BAR.y).tint(Color::GREEN)
}

pub fn draw_label(frame: &mut Frame, body: &Body, text: &mut String) {
    let Vec2 { x, y } = body.position - 8.0;
    frame.draw(bar(body));
    frame.draw(Text::new(body.label(text)).size(LABEL_SIZE.into()).at(x, y - 17.0));
}
