//! The renderer between a caller's own miniquad draws.

use palbatch::miniquad::*;
use palbatch::{Art, Color, DepthPath, Graphics, Headless, Sprite, Surface};

use crate::support::*;

const VERTEX: &str = "#version 100
attribute vec2 corner;
uniform float left;
void main() { gl_Position = vec4(left + corner.x * 0.5, corner.y * 2.0 - 1.0, 0.0, 1.0); }";
const FRAGMENT: &str = "#version 100
uniform sampler2D art;
void main() { gl_FragColor = texture2D(art, vec2(0.5)); }";

#[test]
fn neither_side_disturbs_the_other() {
    let mut headless = Headless::new(4, 2).unwrap();
    let (ctx, pass) = headless.miniquad();
    let uniforms =
        UniformBlockLayout { uniforms: vec![UniformDesc::new("left", UniformType::Float1)] };
    let source = ShaderSource::Glsl { vertex: VERTEX, fragment: FRAGMENT };
    let shader =
        ctx.new_shader(source, ShaderMeta { images: vec!["art".into()], uniforms }).unwrap();
    let attributes = [VertexAttribute::new("corner", VertexFormat::Float2)];
    let params = PipelineParams { color_write: (false, true, false, true), ..Default::default() };
    let pipeline = ctx.new_pipeline(&[BufferLayout::default()], &attributes, shader, params);
    let corners = BufferSource::slice(&[0f32, 0.0, 1.0, 0.0, 1.0, 1.0, 0.0, 1.0]);
    let indices = BufferSource::slice(&[0u16, 1, 2, 0, 2, 3]);
    let bindings = Bindings {
        vertex_buffers: vec![ctx.new_buffer(
            BufferType::VertexBuffer,
            BufferUsage::Immutable,
            corners,
        )],
        index_buffer: ctx.new_buffer(BufferType::IndexBuffer, BufferUsage::Immutable, indices),
        images: vec![ctx.new_texture_from_rgba8(1, 1, &[255; 4])],
    };
    let draw_own = |ctx: &mut dyn RenderingBackend, column: f32| {
        ctx.begin_pass(Some(pass), PassAction::Nothing);
        ctx.apply_pipeline(&pipeline);
        ctx.apply_bindings(&bindings);
        ctx.apply_uniforms(UniformsSource::table(&(column / 2.0 - 1.0)));
        ctx.draw(0, 6, 1);
        ctx.end_render_pass();
    };

    draw_own(ctx, 2.0);
    let mut gfx = Graphics::new(ctx).unwrap();
    gfx.set_depth_path(DepthPath::Always);
    let red = gfx.sheet(&Art::from(solid(1, 1, Color::RED))).unwrap();
    let surface = Surface::pass(ctx, pass);
    gfx.frame(ctx, surface).clear(Color::BLACK);
    draw_own(ctx, 0.0);
    let mut frame = gfx.frame(ctx, surface);
    frame.draw(corner_at(red.sprite(0), 1, 0));
    assert_eq!(frame.finish().depth_draws, 0, "the depth buffer was not lent");
    draw_own(ctx, 2.0);
    let mut frame = gfx.frame(ctx, surface.lend_depth());
    frame.draw(Sprite::rect(3.0, 1.0, 1.0, 1.0));
    let found = frame.screenshot();
    assert_eq!(frame.finish().depth_draws, 1);
    gfx.delete(ctx);

    let [black, green] = [Color::BLACK, Color::GREEN];
    assert_eq!(
        found.pixels(),
        [green, Color::RED, green, black, green, black, green, Color::WHITE]
    );
    headless.screenshot().expect("no GL error");
}
