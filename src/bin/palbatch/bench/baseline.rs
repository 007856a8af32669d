//! What an expert would write directly on miniquad: one 16-byte instance a sprite, one thread,
//! `buffer_update` into three rotating buffers, and one blended, tinted draw.

use palbatch::miniquad::*;
use palbatch::{Color, Result, Vec2};

use super::scene::{SCREEN, Scene, bounce};

const VERTEX: &str = "#version 100
attribute vec2 corner;
attribute vec3 position;
attribute vec4 color;
uniform vec3 scale; // pixels to clip space, and a sprite's side
varying highp vec2 uv;
varying highp vec4 tint;
void main() {
    vec2 pixel = position.xy + (corner - 0.5) * scale.z;
    gl_Position = vec4(pixel * scale.xy - sign(scale.xy), position.z, 1.0);
    uv = corner;
    tint = color / 255.0;
}";

const FRAGMENT: &str = "
uniform highp sampler2D art;
varying highp vec2 uv;
varying highp vec4 tint;
void main() {
    gl_FragColor = texture2D(art, uv) * tint;
#if FLOOR
    if (gl_FragColor.a < 0.5) discard;
#endif
}";

#[repr(C)]
struct Instance {
    position: Vec2,
    depth: f32,
    color: Color,
}

pub struct Baseline {
    instances: Vec<Instance>,
    velocities: Vec<Vec2>,
    size: f32,
    floor: bool,
    pipeline: Pipeline,
    bindings: [Bindings; 3],
}

impl Baseline {
    /// The `floor` is the least that the GPU needs for hard sprites: they are drawn front to back
    /// with a depth test, and after the first frame nothing moves or is uploaded.
    pub fn new(ctx: &mut dyn RenderingBackend, scene: &Scene, floor: bool) -> Result<Self> {
        let step = if floor { 0.99 / scene.sprites as f32 } else { 0.0 };
        let instance = |(i, ((position, velocity), costume)): (usize, (_, [Color; 3]))| {
            (Instance { position, depth: i as f32 * step, color: costume[1] }, velocity)
        };
        let (instances, velocities): (Vec<_>, _) =
            scene.motion().zip(scene.costumes(usize::MAX)).enumerate().map(instance).unzip();

        let white = |pixel: &Color| [pixel.a; 4];
        let texels: Vec<u8> = scene.discs(1).pixels().iter().flat_map(white).collect();
        let texture = ctx.new_texture_from_rgba8(scene.size as u16, scene.size as u16, &texels);
        ctx.texture_set_filter(texture, FilterMode::Nearest, MipmapFilterMode::None);
        let mut constant = |kind, data| ctx.new_buffer(kind, BufferUsage::Immutable, data);
        let corners = BufferSource::slice(&[0f32, 0.0, 1.0, 0.0, 1.0, 1.0, 0.0, 1.0]);
        let corners = constant(BufferType::VertexBuffer, corners);
        let index_buffer =
            constant(BufferType::IndexBuffer, BufferSource::slice(&[0u16, 1, 2, 0, 2, 3]));
        let bindings = std::array::from_fn(|_| {
            let room = BufferSource::empty::<Instance>(instances.len());
            let usage = if floor { BufferUsage::Dynamic } else { BufferUsage::Stream };
            let stream = ctx.new_buffer(BufferType::VertexBuffer, usage, room);
            Bindings { vertex_buffers: vec![corners, stream], index_buffer, images: vec![texture] }
        });
        let (size, pipeline) = (scene.size as f32, pipeline(ctx, floor)?);
        Ok(Self { instances, velocities, size, floor, pipeline, bindings })
    }

    /// Returns how many bytes it uploaded.
    pub fn draw(&mut self, ctx: &mut dyn RenderingBackend, pass: Option<RenderPass>) -> usize {
        let moving = &mut self.instances[..self.velocities.len()];
        if !moving.is_empty() {
            for (instance, velocity) in moving.iter_mut().zip(&mut self.velocities) {
                bounce(&mut instance.position, velocity);
            }
            self.bindings.rotate_left(1);
            ctx.buffer_update(self.bindings[0].vertex_buffers[1], BufferSource::slice(moving));
        }
        let uploaded = size_of_val(moving);
        if self.floor {
            self.velocities.clear();
        }
        let (color, depth) = (Some((0.0, 0.0, 0.0, 1.0)), self.floor.then_some(1.0));
        ctx.begin_pass(pass, PassAction::Clear { color, depth, stencil: None });
        ctx.apply_pipeline(&self.pipeline);
        ctx.apply_bindings(&self.bindings[0]);
        let down = Vec2::new(1.0, if pass.is_some() { 1.0 } else { -1.0 });
        ctx.apply_uniforms(UniformsSource::table(&(2.0 * down / SCREEN).extend(self.size)));
        ctx.draw(0, 6, self.instances.len() as i32);
        ctx.end_render_pass();
        ctx.commit_frame();
        uploaded
    }
}

/// A shader with one uniform, `vec3 scale`.
pub fn shader(
    ctx: &mut dyn RenderingBackend,
    [vertex, fragment]: [&str; 2],
    images: Vec<String>,
) -> Result<ShaderId> {
    let uniforms =
        UniformBlockLayout { uniforms: vec![UniformDesc::new("scale", UniformType::Float3)] };
    ctx.new_shader(ShaderSource::Glsl { vertex, fragment }, ShaderMeta { images, uniforms })
        .map_err(|error| palbatch::Error::Gl(error.to_string()))
}

fn pipeline(ctx: &mut dyn RenderingBackend, floor: bool) -> Result<Pipeline> {
    let fragment = format!("#version 100\n#define FLOOR {}{FRAGMENT}", u8::from(floor));
    let shader = shader(ctx, [VERTEX, &fragment], vec!["art".into()])?;
    let per_instance = BufferLayout { step_func: VertexStep::PerInstance, ..Default::default() };
    let attributes = [
        VertexAttribute::with_buffer("corner", VertexFormat::Float2, 0),
        VertexAttribute::with_buffer("position", VertexFormat::Float3, 1),
        VertexAttribute::with_buffer("color", VertexFormat::Byte4, 1),
    ];
    let over = BlendFactor::OneMinusValue(BlendValue::SourceAlpha);
    let params = if floor {
        PipelineParams { depth_test: Comparison::Less, depth_write: true, ..Default::default() }
    } else {
        let color_blend = Some(BlendState::new(Equation::Add, BlendFactor::One, over));
        PipelineParams { color_blend, ..Default::default() }
    };
    Ok(ctx.new_pipeline(&[BufferLayout::default(), per_instance], &attributes, shader, params))
}
