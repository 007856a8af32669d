use palbatch::Vec2;
use raylib_sys::*;

use super::races::{Entrant, Race};
use super::stopwatch::Stopwatch;
use super::world::{self, Body, FRAMES, Pose};
use crate::raylib;
use crate::scene::SCREEN;

pub fn run(race: Race, entrant: Entrant) {
    let mut bodies = Body::all(race);
    let texture = raylib::open(SCREEN.as_uvec2(), &world::white_discs(race));
    let mut stopwatch = Stopwatch::new();
    // SAFETY: raylib is called from one thread, with its window open.
    unsafe {
        if entrant == Entrant::Rlgl {
            raylib::use_three_buffers();
        }
        loop {
            stopwatch.frame(|| {
                BeginDrawing();
                ClearBackground(raylib::BLACK);
                match entrant {
                    Entrant::Rlgl => draw_vertices(race, &mut bodies, texture),
                    _ => draw_textures(race, &mut bodies, texture),
                }
                rlDrawRenderBatchActive();
            });
            EndDrawing();
        }
    }
}

fn draw_textures(race: Race, bodies: &mut [Body], texture: Texture) {
    let size = race.size as f32;
    for body in bodies {
        body.step();
        let Pose { rotation, scale, frame } = Pose::at(body.position, race.play);
        let (Vec2 { x, y }, side, [r, g, b, a]) = (body.position, size * scale, body.color.into());
        let source = Rectangle { x: frame as f32 * size, y: 0.0, width: size, height: size };
        let place = Rectangle { x, y, width: side, height: side };
        let (pivot, tint) = (Vector2 { x: side / 2.0, y: side / 2.0 }, Color { r, g, b, a });
        // SAFETY: the window is open.
        unsafe { DrawTexturePro(texture, source, place, pivot, rotation.to_degrees(), tint) };
    }
}

fn draw_vertices(race: Race, bodies: &mut [Body], texture: Texture) {
    // SAFETY: the window is open.
    unsafe {
        rlSetTexture(texture.id);
        rlBegin(RL_QUADS as i32);
        for body in bodies {
            body.step();
            let Pose { rotation, scale, frame } = Pose::at(body.position, race.play);
            let direction = if rotation == 0.0 { Vec2::X } else { Vec2::from_angle(rotation) };
            let across = direction * scale * race.size as f32;
            rlColor4ub(body.color.r, body.color.g, body.color.b, 255);
            for corner in [Vec2::ZERO, Vec2::Y, Vec2::ONE, Vec2::X] {
                let at = body.position + across.rotate(corner - 0.5);
                rlTexCoord2f((frame as f32 + corner.x) / FRAMES as f32, corner.y);
                rlVertex2f(at.x, at.y);
            }
        }
        rlEnd();
    }
}
