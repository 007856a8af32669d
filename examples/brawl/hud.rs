//! What is drawn over the island.

use palbatch::*;

use crate::SCREEN;
use crate::arena::{Arena, HEARTS};
use crate::assets::{Assets, COSTUMES};

const INK: Color = Color::hex(0x1a1c2c);
const PAPER: Color = Color::hex(0xf4ecd8);
const CARD_WIDTH: f32 = 76.0;
const CARDS_LEFT: f32 = (SCREEN.x - CARD_WIDTH * COSTUMES.len() as f32) / 2.0;

/// Centred on `x`, with a shadow.
fn say(
    frame: &mut Frame,
    assets: &Assets,
    words: &str,
    [x, y]: [f32; 2],
    scale: f32,
    color: Color,
) {
    let text = Text::new(words)
        .font(&assets.font)
        .size(8.0 * scale)
        .pivot(Pivot::TOP)
        .align(Align::Center);
    frame.draw(text.at(x + scale, y + scale).color(INK));
    frame.draw(text.at(x, y).color(color));
}

fn prompt(frame: &mut Frame, assets: &Assets, words: &str, age: f32) {
    if age.fract() < 0.7 {
        say(frame, assets, words, [SCREEN.x / 2.0, 204.0], 1.0, PAPER);
    }
}

fn dim(frame: &mut Frame) {
    let shade = Color::hex(0x241e44);
    frame.draw(
        Quad::rect(0.0, 0.0, SCREEN.x, SCREEN.y)
            .gradient(shade.with_alpha(110), shade.with_alpha(215)),
    );
}

fn hero(assets: &Assets, costume: usize, step: f32) -> Sprite {
    let frame = 4 * COSTUMES[costume].1 + step as usize % 4;
    assets.people.sprite(frame).palette(&assets.heroes[costume]).scale(2.0)
}

pub fn title(frame: &mut Frame, assets: &Assets, age: f32) {
    dim(frame);
    say(frame, assets, "LAST LIGHT", [SCREEN.x / 2.0, 28.0], 5.0, Color::hex(0xffd25e));
    for costume in 0..COSTUMES.len() {
        frame.draw(
            hero(assets, costume, age * 7.0 + costume as f32)
                .at(125.0 + 44.0 * costume as f32, 124.0),
        );
    }
    let help = "Hold the island as night falls.\nArrows move, Space swings, F fills the screen.";
    say(frame, assets, help, [SCREEN.x / 2.0, 168.0], 1.0, PAPER);
    prompt(frame, assets, "Press Space", age);
}

pub fn costume_at(x: f32) -> usize {
    (((x - CARDS_LEFT) / CARD_WIDTH) as usize).min(COSTUMES.len() - 1)
}

pub fn select(frame: &mut Frame, assets: &Assets, chosen: usize, age: f32) {
    dim(frame);
    say(frame, assets, "Who will stand?", [SCREEN.x / 2.0, 30.0], 3.0, Color::hex(0x9be8ff));
    for (i, (name, ..)) in COSTUMES.iter().enumerate() {
        let (top, tint) =
            if i == chosen { (80.0, Color::WHITE) } else { (88.0, Color::hex(0x8884a0)) };
        let left = CARDS_LEFT + CARD_WIDTH * i as f32;
        let middle = left + CARD_WIDTH / 2.0;
        assets
            .panel
            .sprites(left + 3.0, top, CARD_WIDTH - 6.0, 92.0)
            .for_each(|part| frame.draw(part.tint(tint)));
        frame.draw(
            hero(assets, i, if i == chosen { age * 7.0 } else { 0.0 })
                .at(middle, top + 38.0)
                .tint(tint),
        );
        say(frame, assets, name, [middle, top + 72.0], 1.0, PAPER.multiply(tint));
    }
    prompt(frame, assets, "< Space to fight >", age);
}

pub fn fight(frame: &mut Frame, assets: &Assets, arena: &Arena) {
    for heart in 0..HEARTS {
        let lost = f32::from(heart >= arena.hero.health);
        frame.draw(
            assets.heart.sprite(0).at(12.0 + 13.0 * heart as f32, 12.0).flash(INK, 0.8 * lost),
        );
    }
    say(frame, assets, &format!("{:06}", arena.score), [SCREEN.x - 42.0, 4.0], 2.0, PAPER);
    if arena.wave_age < 1.8 {
        say(
            frame,
            assets,
            &format!("Wave {}", arena.wave.max(1)),
            [SCREEN.x / 2.0, 44.0],
            3.0,
            PAPER,
        );
    }
}

pub fn over(frame: &mut Frame, assets: &Assets, arena: &Arena, best: u32, age: f32) {
    dim(frame);
    assets.panel.sprites(103.0, 56.0, 220.0, 124.0).for_each(|part| frame.draw(part));
    say(frame, assets, "GAME OVER", [SCREEN.x / 2.0, 68.0], 3.0, Color::hex(0xff7a4a));
    let result = format!("Wave {}\nScore {}\nBest {best}", arena.wave, arena.score);
    say(frame, assets, &result, [SCREEN.x / 2.0, 108.0], 2.0, PAPER);
    if age > 1.0 {
        prompt(frame, assets, "Press Space", age);
    }
}
