use macroquad::prelude::*;

use super::races::{Play, Race};
use super::stopwatch::Stopwatch;
use super::world::{self, BAR, Body, LABEL_SIZE, Pose};
use crate::gl;

pub fn run(race: Race) {
    // Its indices have 16 bits.
    let conf = macroquad::conf::Conf {
        miniquad_conf: super::on_miniquad::conf("macroquad"),
        draw_call_vertex_capacity: 65_000,
        draw_call_index_capacity: 97_500,
        ..Default::default()
    };
    macroquad::Window::from_config(conf, async move {
        let (mut bodies, art) = (Body::all(race), world::white_discs(race));
        let size = art.size().as_u16vec2();
        let texture = Texture2D::from_rgba8(size.x, size.y, &gl::bytes(&art));
        texture.set_filter(FilterMode::Nearest);
        let mut stopwatch = Stopwatch::new();
        loop {
            stopwatch.frame(|| {
                clear_background(BLACK);
                draw(race, &mut bodies, &texture);
                // SAFETY: nothing else holds macroquad's context.
                unsafe { get_internal_gl() }.flush();
            });
            next_frame().await;
        }
    });
}

fn draw(race: Race, bodies: &mut [Body], texture: &Texture2D) {
    bodies.iter_mut().for_each(Body::step);
    if race.play == Play::Sort {
        bodies.sort_by(|a, b| a.position.y.total_cmp(&b.position.y));
    }
    let (size, mut text) = (race.size as f32, String::new());
    for body in bodies {
        let Pose { rotation, scale, frame } = Pose::at(body.position, race.play);
        let corner = body.position - size * scale / 2.0;
        let params = DrawTextureParams {
            dest_size: Some(Vec2::splat(size * scale)),
            source: Some(Rect::new(frame as f32 * size, 0.0, size, size)),
            rotation,
            ..Default::default()
        };
        if race.play == Play::Label {
            let width = BAR.x * body.health() as f32 / 1000.0;
            draw_rectangle(corner.x, corner.y - 4.0, width, BAR.y, Color::from_hex(0x00ff00));
            draw_text(body.label(&mut text), corner.x, corner.y - 6.0, LABEL_SIZE.into(), WHITE);
        }
        draw_texture_ex(texture, corner.x, corner.y, <[u8; 4]>::from(body.color).into(), params);
    }
}
