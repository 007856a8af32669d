//! What each entrant's last frame should show.

use palbatch::{Art, Image, Result, Vec2};

use super::Entrant;
use super::on_palbatch::Assets;
use super::scenes::{Kind, SCREEN, Scene};
use super::world::{self, Pose, World};
use crate::check::{Tolerance, Unoptimised};

pub fn tolerance(scene: Scene, entrant: Entrant) -> Tolerance {
    if entrant.is_peer() {
        Tolerance::Peer
    } else if scene.kind == Kind::Bullets {
        Tolerance::Turned
    } else {
        Tolerance::Exact
    }
}

/// It uses no view test, no camera and none of the entrants' sorts, so those are checked too.
pub fn picture(scene: Scene, entrant: Entrant, art: &Art, frames: u32) -> Result<Image> {
    let World { mut stage, mut actors, .. } = World::new(scene, art);
    for _ in 0..frames {
        stage.tick += 1;
        actors.iter_mut().for_each(|actor| stage.step(actor));
    }
    if scene.is_sorted() {
        actors.sort_by(|a, b| a.position.y.total_cmp(&b.position.y));
    }
    let shift = stage.camera().map_or(Vec2::ZERO, |center| SCREEN.as_vec2() / 2.0 - center);
    let tints = world::tints();
    let mut renderer = Unoptimised::new(SCREEN)?;
    let assets = Assets::new(renderer.graphics(), scene, art)?;
    renderer.paint(&actors, scene.blend(), |frame, actor| {
        stage.show(actor, |pose| {
            let pose = Pose { position: pose.position + shift, ..pose };
            if entrant.is_peer() {
                let tint = tints[usize::from(pose.palette)].with_alpha(pose.alpha);
                frame.draw(assets.plain_sprite(pose).tint(tint));
            } else {
                frame.draw(assets.sprite(pose));
            }
        });
    })
}
