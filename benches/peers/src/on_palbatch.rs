use palbatch::{App, Color, Coloring, Frame, Order, Result, Sheet, Sprite, SpriteBatch};
use palbatch::{Text, Vec2, Window};

use crate::crowd::Method;
use crate::races::{Entrant, Play, Race};
use crate::scene::bounce;
use crate::stopwatch::Stopwatch;
use crate::world::{BAR, Body, FRAMES, LABEL_SIZE, Pose};

pub fn run(race: Race, entrant: Entrant, mut stopwatch: Stopwatch) -> Result<()> {
    let method = match entrant {
        Entrant::Tint => Method::Tint,
        Entrant::Layers => Method::Layers,
        Entrant::Indexed => Method::Indexed,
        _ => Method::Mask,
    };
    palbatch::run(Window::new("palbatch").vsync(false), move |gfx| {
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
        let mut text = String::new();
        Ok(move |frame: &mut Frame, _: &mut App| {
            let sheet = wardrobe.sheet(0, 0);
            stopwatch.frame(|| {
                batch.update_with(&mut velocities, |sprite, velocity| {
                    bounce(&mut sprite.position, velocity);
                    pose(sprite, sheet, race.play);
                });
                frame.draw(&mut batch);
                match race.play {
                    Play::Bounce => draw_each(frame, &mut bodies, sheet, |_, _, _| {}),
                    play => draw_each(frame, &mut bodies, sheet, |frame, sprite, body| {
                        pose(sprite, sheet, play);
                        if play == Play::Label {
                            draw_label(frame, body, &mut text);
                        }
                    }),
                }
                frame.stats();
            });
        })
    })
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
fn pose(sprite: &mut Sprite, sheet: &Sheet, play: Play) {
    if play == Play::Spin {
        let Pose { rotation, scale, frame } = Pose::at(sprite.position, play);
        (sprite.rotation, sprite.scale) = (rotation, Vec2::splat(scale));
        sprite.frame = sheet.frame(frame as usize);
    }
}

fn draw_label(frame: &mut Frame, body: &Body, text: &mut String) {
    let (Vec2 { x, y }, width) = (body.position - 8.0, BAR.x * body.health() as f32 / 1000.0);
    frame.draw(Sprite::rect(x, y - 4.0, width, BAR.y).tint(Color::GREEN));
    frame.draw(Text::new(body.label(text)).size(LABEL_SIZE.into()).at(x, y - 17.0));
}
