//! What an expert would write directly on miniquad: one 16-byte instance a sprite, one thread,
//! `buffer_update` into three rotating buffers, and one blended, tinted draw.

use palbatch::miniquad::*;
use palbatch::{Color, Error, Headless, Result, Vec2};

use super::scene::{SCREEN, Scene, bounce};
use super::timing::{Contender, Work};

const VERTEX: &str = "#version 100
attribute vec2 corner;
attribute vec2 position;
attribute vec2 size;
attribute vec4 color;
uniform vec2 to_clip;
varying highp vec2 uv;
varying highp vec4 tint;
void main() {
    gl_Position = vec4((position + (corner - 0.5) * size) * to_clip - 1.0, 0.0, 1.0);
    uv = corner;
    tint = color / 255.0;
}";

const FRAGMENT: &str = "#version 100
uniform highp sampler2D art;
varying highp vec2 uv;
varying highp vec4 tint;
void main() {
    gl_FragColor = texture2D(art, uv) * tint;
}";

#[repr(C)]
struct Instance {
    position: Vec2,
    size: [u16; 2],
    color: Color,
}

pub struct Baseline {
    instances: Vec<Instance>,
    velocities: Vec<Vec2>,
    pipeline: Pipeline,
    bindings: [Bindings; 3],
}

impl Baseline {
    pub fn new(headless: &mut Headless, scene: &Scene) -> Result<Self> {
        let (ctx, _) = headless.miniquad();
        let size = [scene.size as u16; 2];
        let instance = |((position, velocity), costume): (_, [Color; 3])| {
            (Instance { position, size, color: costume[1] }, velocity)
        };
        let (instances, velocities): (Vec<_>, _) =
            scene.motion().zip(scene.costumes(usize::MAX)).map(instance).unzip();

        let white = |pixel: &Color| [pixel.a; 4];
        let texels: Vec<u8> = scene.disc().image().pixels().iter().flat_map(white).collect();
        let texture = ctx.new_texture_from_rgba8(size[0], size[1], &texels);
        ctx.texture_set_filter(texture, FilterMode::Nearest, MipmapFilterMode::None);
        let mut constant = |kind, data| ctx.new_buffer(kind, BufferUsage::Immutable, data);
        let corners = BufferSource::slice(&[0f32, 0.0, 1.0, 0.0, 1.0, 1.0, 0.0, 1.0]);
        let corners = constant(BufferType::VertexBuffer, corners);
        let index_buffer =
            constant(BufferType::IndexBuffer, BufferSource::slice(&[0u16, 1, 2, 0, 2, 3]));
        let bindings = std::array::from_fn(|_| {
            let room = BufferSource::empty::<Instance>(instances.len());
            let stream = ctx.new_buffer(BufferType::VertexBuffer, BufferUsage::Stream, room);
            Bindings { vertex_buffers: vec![corners, stream], index_buffer, images: vec![texture] }
        });
        Ok(Self { instances, velocities, pipeline: pipeline(ctx)?, bindings })
    }
}

fn pipeline(ctx: &mut dyn RenderingBackend) -> Result<Pipeline> {
    let uniforms =
        UniformBlockLayout { uniforms: vec![UniformDesc::new("to_clip", UniformType::Float2)] };
    let source = ShaderSource::Glsl { vertex: VERTEX, fragment: FRAGMENT };
    let shader = ctx.new_shader(source, ShaderMeta { images: vec!["art".into()], uniforms });
    let shader = shader.map_err(|error| Error::Gl(error.to_string()))?;
    let per_instance = BufferLayout { step_func: VertexStep::PerInstance, ..Default::default() };
    let attributes = [
        VertexAttribute::with_buffer("corner", VertexFormat::Float2, 0),
        VertexAttribute::with_buffer("position", VertexFormat::Float2, 1),
        VertexAttribute::with_buffer("size", VertexFormat::Short2, 1),
        VertexAttribute::with_buffer("color", VertexFormat::Byte4, 1),
    ];
    let over = BlendFactor::OneMinusValue(BlendValue::SourceAlpha);
    let color_blend = Some(BlendState::new(Equation::Add, BlendFactor::One, over));
    let params = PipelineParams { color_blend, ..Default::default() };
    Ok(ctx.new_pipeline(&[BufferLayout::default(), per_instance], &attributes, shader, params))
}

impl Contender for Baseline {
    fn frame(&mut self, headless: &mut Headless) -> Work {
        for (instance, velocity) in self.instances.iter_mut().zip(&mut self.velocities) {
            bounce(&mut instance.position, velocity);
        }
        let (ctx, pass) = headless.miniquad();
        self.bindings.rotate_left(1);
        ctx.buffer_update(self.bindings[0].vertex_buffers[1], BufferSource::slice(&self.instances));
        ctx.begin_pass(
            Some(pass),
            PassAction::Clear { color: Some((0.0, 0.0, 0.0, 1.0)), depth: None, stencil: None },
        );
        ctx.apply_pipeline(&self.pipeline);
        ctx.apply_bindings(&self.bindings[0]);
        ctx.apply_uniforms(UniformsSource::table(&(2.0 / SCREEN)));
        ctx.draw(0, 6, self.instances.len() as i32);
        ctx.end_render_pass();
        ctx.commit_frame();
        headless.start_gpu();
        Work {
            draws: 1,
            uploaded_bytes: size_of_val(self.instances.as_slice()) as u64,
            cpu_ms: None,
        }
    }

    fn positions(&self) -> Vec<Vec2> {
        self.instances.iter().map(|instance| instance.position).collect()
    }
}
