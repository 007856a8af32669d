//! What each entrant's last frame should show.

use palbatch::{Blend, Image, Result, Sprite, Vec2};

use super::on_palbatch::{bar, draw_label, pose};
use super::races::{Entrant, Play, Race};
use super::world::{Body, FRAMES};
use crate::check::{Tolerance, UNCHECKED, Unoptimised};
use crate::crowd::Method;
use crate::scene::SCREEN;

pub fn tolerance(race: Race, entrant: Entrant) -> Tolerance {
    match (entrant.method(), race.play) {
        (None, _) => Tolerance::Peer,
        (Some(_), Play::Spin) => Tolerance::Turned,
        (Some(_), _) => Tolerance::Exact,
    }
}

pub fn picture(race: Race, entrant: Entrant, frames: u32) -> Result<Image> {
    if entrant == Entrant::Floor {
        return race.scene().expected_of_floor();
    }
    let mut bodies = Vec::from_iter(Body::all(race).into_iter().enumerate());
    for ((_, body), position) in bodies.iter_mut().zip(race.scene().positions_after(frames)) {
        body.position = position;
    }
    if race.play == Play::Sort {
        bodies.sort_by(|(_, a), (_, b)| a.position.y.total_cmp(&b.position.y));
    }
    let mut renderer = Unoptimised::new(SCREEN.as_uvec2())?;
    let method = entrant.method().unwrap_or(Method::Tint);
    let wardrobe = race.scene().wardrobe(renderer.graphics(), method, FRAMES)?;
    let mut text = String::new();
    renderer.paint(&bodies, Blend::Normal, |frame, (costume, body)| {
        if race.play == Play::Label && entrant.method().is_some() {
            draw_label(frame, body, &mut text);
        } else if race.play == Play::Label {
            frame.draw(bar(body));
            frame.draw(room_for_number(body));
        }
        for sprite in wardrobe.sprites(*costume) {
            let mut sprite = sprite.at(body.position.x, body.position.y);
            pose(&mut sprite, wardrobe.sheet(0, 0), race.play);
            frame.draw(sprite);
        }
    })
}

/// A peer has a font of its own, so the box around its three digits is left out of the check.
fn room_for_number(body: &Body) -> Sprite {
    let Vec2 { x, y } = body.position;
    Sprite::rect(x - 10.0, y - 23.0, 20.0, 11.0).tint(UNCHECKED)
}
