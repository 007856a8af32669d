//! `palbatch bench packing`: free-form quads with a colour at each corner, built every frame.

use std::time::Instant;

use clap::Args;
use palbatch::miniquad::*;
use palbatch::{Blend, Color, Headless, Image, Quad, QuadBatch, Result, Vec2};

use super::check::{Tolerance, Unoptimised};
use super::results::{Output, Results, Row};
use super::scene::{SCREEN, Scene, bounce};
use super::timing::{Contender, Lane, Work, race};

#[derive(Args)]
pub struct Options {
    /// How many quads
    #[arg(long, value_name = "N", default_value_t = 50_000)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    quads: u32,
    /// How many frames to time for each
    #[arg(long, value_name = "N", default_value_t = 60, value_parser = clap::value_parser!(u32).range(1..))]
    frames: u32,
    #[command(flatten)]
    output: Output,
}

const METHODS: [(&str, Tolerance); 3] =
    [("float", Tolerance::Peer), ("bytes", Tolerance::Peer), ("packed", Tolerance::Exact)];

const VERTEX: &str = "#version 100
attribute vec3 position;
attribute vec4 color;
uniform vec3 scale;
varying highp vec4 tint;
void main() {
    gl_Position = vec4(position.xy * scale.xy - 1.0, position.z, 1.0);
    tint = color * scale.z;
}";
const FRAGMENT: &str = "#version 100
varying highp vec4 tint;
void main() { gl_FragColor = tint; }";

/// What each quad is built from.
struct Shard {
    position: Vec2,
    velocity: Vec2,
    colors: [Color; 4],
}

impl Shard {
    fn all(scene: &Scene) -> Vec<Self> {
        let shard = |((position, velocity), [a, b, c]): (_, [Color; 3])| Self {
            position,
            velocity,
            colors: [a, b, c, Color::WHITE],
        };
        scene.motion().zip(scene.costumes(usize::MAX)).map(shard).collect()
    }

    #[inline]
    fn advance(&mut self) -> [Vec2; 4] {
        bounce(&mut self.position, &mut self.velocity);
        self.corners()
    }

    #[inline]
    fn corners(&self) -> [Vec2; 4] {
        [[-3.0, -2.0], [2.0, -3.0], [3.0, 2.0], [-2.0, 3.0]]
            .map(|corner| self.position + Vec2::from(corner))
    }
}

/// A vertex's colour, as four floats or as four bytes.
trait VertexColor: Copy + 'static {
    const FORMAT: VertexFormat;
    const SCALE: f32;
    fn of(color: Color) -> Self;
}

impl VertexColor for [f32; 4] {
    const FORMAT: VertexFormat = VertexFormat::Float4;
    const SCALE: f32 = 1.0;
    fn of(color: Color) -> Self {
        <[u8; 4]>::from(color).map(|channel| f32::from(channel) * (1.0 / 255.0))
    }
}

impl VertexColor for Color {
    const FORMAT: VertexFormat = VertexFormat::Byte4;
    const SCALE: f32 = 1.0 / 255.0;
    fn of(color: Color) -> Self {
        color
    }
}

#[repr(C)]
#[derive(Clone, Copy)]
struct Vertex<C>([f32; 3], C);

/// Written directly on miniquad, on one thread.
struct Direct<C> {
    shards: Vec<Shard>,
    vertices: Vec<[Vertex<C>; 4]>,
    pipeline: Pipeline,
    bindings: [Bindings; 3],
}

impl<C: VertexColor> Direct<C> {
    fn new(headless: &mut Headless, scene: &Scene) -> Result<Self> {
        let ((ctx, _), quads) = (headless.miniquad(), scene.sprites as u32);
        let shader = super::baseline::shader(ctx, [VERTEX, FRAGMENT], Vec::new())?;
        let attributes = [
            VertexAttribute::new("position", VertexFormat::Float3),
            VertexAttribute::new("color", C::FORMAT),
        ];
        let pipeline = ctx.new_pipeline(
            &[BufferLayout::default()],
            &attributes,
            shader,
            PipelineParams::default(),
        );
        let indices: Vec<u32> =
            (0..quads).flat_map(|quad| [0, 1, 2, 0, 2, 3].map(|i| 4 * quad + i)).collect();
        let index_buffer = ctx.new_buffer(
            BufferType::IndexBuffer,
            BufferUsage::Immutable,
            BufferSource::slice(&indices),
        );
        let bindings = std::array::from_fn(|_| {
            let room = BufferSource::empty::<[Vertex<C>; 4]>(quads as usize);
            let vertex_buffers =
                vec![ctx.new_buffer(BufferType::VertexBuffer, BufferUsage::Stream, room)];
            Bindings { vertex_buffers, index_buffer, images: Vec::new() }
        });
        Ok(Self { shards: Shard::all(scene), vertices: Vec::new(), pipeline, bindings })
    }
}

impl<C: VertexColor> Contender for Direct<C> {
    fn frame(&mut self, headless: &mut Headless) -> Work {
        let ((ctx, pass), start) = (headless.miniquad(), Instant::now());
        self.vertices.clear();
        self.vertices.extend(self.shards.iter_mut().map(|shard| {
            let corners = shard.advance();
            std::array::from_fn(|i| {
                Vertex([corners[i].x, corners[i].y, 0.0], C::of(shard.colors[i]))
            })
        }));
        self.bindings.rotate_left(1);
        ctx.buffer_update(self.bindings[0].vertex_buffers[0], BufferSource::slice(&self.vertices));
        let cpu_ms = Some(start.elapsed().as_secs_f64() * 1000.0);
        ctx.begin_pass(Some(pass), PassAction::clear_color(0.0, 0.0, 0.0, 1.0));
        ctx.apply_pipeline(&self.pipeline);
        ctx.apply_bindings(&self.bindings[0]);
        ctx.apply_uniforms(UniformsSource::table(&(2.0 / SCREEN).extend(C::SCALE)));
        ctx.draw(0, 6 * self.vertices.len() as i32, 1);
        ctx.end_render_pass();
        headless.start_gpu();
        let uploaded_bytes = size_of_val(self.vertices.as_slice()) as u64;
        Work { draws: 1, uploaded_bytes, cpu_ms, ..Work::default() }
    }
}

struct Packed(Vec<Shard>, QuadBatch);

impl Contender for Packed {
    fn frame(&mut self, headless: &mut Headless) -> Work {
        let start = Instant::now();
        self.1.update_with(&mut self.0, |quad, shard| {
            (quad.corners, quad.colors) = (shard.advance(), shard.colors)
        });
        let building = start.elapsed().as_secs_f64() * 1000.0;
        let stats = headless.draw(|frame| frame.draw(&mut self.1));
        Work { cpu_ms: Some(building + f64::from(stats.upload_ms)), ..stats.into() }
    }
}

/// What every method should show after so many frames.
fn expected(scene: &Scene, frames: u32) -> Result<Image> {
    let mut shards = Shard::all(scene);
    for (shard, position) in shards.iter_mut().zip(scene.positions_after(frames)) {
        shard.position = position;
    }
    Unoptimised::new(SCREEN.as_uvec2())?.paint(&shards, Blend::Normal, |frame, shard| {
        let mut quad = Quad::new(shard.corners());
        quad.colors = shard.colors;
        frame.draw(quad);
    })
}

pub fn run(options: &Options) -> Result<()> {
    let method = "Every frame builds and uploads all quads, and cpu_ms is the time for that alone. float has \
                  112 bytes a quad; bytes is the same code with byte colours, 64 bytes; packed is the engine.";
    let (mut results, quads) =
        (Results::new("Vertex packing".into(), method, "quads"), options.quads);
    let scene = &Scene { sprites: quads as usize, size: 0, soft: false };
    let packed = |_: &mut Headless| {
        Ok(Packed(Shard::all(scene), (0..quads).map(|_| Quad::new([Vec2::ZERO; 4])).collect()))
    };
    let mut lanes = [
        Lane::new(|headless| Direct::<[f32; 4]>::new(headless, scene))?,
        Lane::new(|headless| Direct::<Color>::new(headless, scene))?,
        Lane::new(packed)?,
    ];
    let timings = race(&mut lanes, options.frames, &results.progress);
    for (lane, (name, tolerance)) in lanes.iter_mut().zip(METHODS) {
        lane.check(name, tolerance, |frames| expected(scene, frames))?;
    }
    let gain = |i: usize| timings[0].cpu_ms / timings[i].cpu_ms;
    results.notes.push(format!(
        "In cpu ms, packing alone gains {:.2}×, and the engine's path {:.2}×.",
        gain(1),
        gain(2)
    ));
    for ((name, _), timing) in METHODS.into_iter().zip(timings) {
        results.rows.push(Row::new(name, quads, timing));
    }
    results.renderer = lanes[0].renderer();
    results.publish(&options.output)
}
