//! The game scenes on raylib's vertex layer, which is its fastest way to draw sprites.

use palbatch::{Art, ArtFrame, Blend, UVec2, Vec2};
use raylib_sys::*;

use super::bursts::{self, Player};
use super::scenes::{SCREEN, Scene};
use super::world::{self, Pose, World};
use crate::turn::Report;
use crate::{gl, raylib};

pub fn run(scene: Scene, art: &Art) -> Report {
    // The window only provides the context.
    let texture = raylib::open(UVec2::splat(64), art.image());
    // SAFETY: the window is open.
    let target = unsafe {
        raylib::use_three_buffers();
        LoadRenderTexture(SCREEN.x as i32, SCREEN.y as i32)
    };
    let blend = match scene.blend() {
        Blend::Add => BlendMode::BLEND_ADDITIVE,
        _ => BlendMode::BLEND_ALPHA,
    };
    let corners = |frame| Corners::new(frame, art.image().size(), scene.sprite_scale());
    bursts::time(&mut Raylib {
        world: World::new(scene, art),
        frames: art.frames().iter().map(corners).collect(),
        tints: world::tints(),
        blend: blend as i32,
        texture,
        target,
    })
}

/// A frame's four corners, worked out once.
struct Corners {
    /// From the pivot, in pixels.
    offsets: [Vec2; 4],
    uvs: [Vec2; 4],
}

impl Corners {
    fn new(frame: &ArtFrame, sheet_size: UVec2, scale: f32) -> Self {
        let within = [UVec2::ZERO, UVec2::Y, UVec2::ONE, UVec2::X].map(|at| at * frame.region.size);
        Self {
            offsets: within.map(|at| ((frame.offset + at).as_vec2() - frame.pivot) * scale),
            uvs: within.map(|at| (frame.region.corner + at).as_vec2() / sheet_size.as_vec2()),
        }
    }
}

/// It exists only while the window is open.
struct Raylib {
    world: World,
    frames: Vec<Corners>,
    tints: [palbatch::Color; 256],
    blend: i32,
    texture: Texture,
    target: RenderTexture,
}

impl Player for Raylib {
    fn frame(&mut self) {
        self.world.stage.tick += 1;
        let camera = self.world.stage.camera();
        let shift = camera.map_or(Vec2::ZERO, |center| SCREEN.as_vec2() / 2.0 - center);
        // SAFETY: the window is open.
        unsafe {
            BeginTextureMode(self.target);
            ClearBackground(raylib::BLACK);
            BeginBlendMode(self.blend);
            rlSetTexture(self.texture.id);
            rlBegin(RL_QUADS as i32);
            self.world.play(|Pose { position, rotation, frame, palette, alpha }| {
                let Corners { mut offsets, uvs } = self.frames[frame];
                if rotation != 0.0 {
                    let direction = Vec2::from_angle(rotation);
                    offsets = offsets.map(|offset| direction.rotate(offset));
                }
                let tint = self.tints[usize::from(palette)];
                rlColor4ub(tint.r, tint.g, tint.b, alpha);
                for (offset, uv) in offsets.into_iter().zip(uvs) {
                    let at = position + shift + offset;
                    rlTexCoord2f(uv.x, uv.y);
                    rlVertex2f(at.x, at.y);
                }
            });
            rlEnd();
            EndTextureMode();
        }
        gl::start_gpu();
    }

    fn wait_for_gpu(&mut self) {
        gl::wait_for_gpu();
    }

    fn screenshot(&mut self) -> palbatch::Image {
        // SAFETY: the window is open.
        unsafe { BeginTextureMode(self.target) };
        gl::screenshot(SCREEN)
    }

    fn renderer(&mut self) -> String {
        gl::renderer()
    }
}
