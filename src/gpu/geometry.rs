//! The vertex data that is the same for every batch.

use miniquad::{BufferId, BufferSource, BufferType, BufferUsage};

use super::Context;
use super::buffer::VertexBuffer;

const QUAD_INDICES: [u32; 6] = [0, 1, 2, 0, 2, 3];

pub(super) struct Geometry {
    /// The four corners that each compact record is drawn with.
    pub sides: VertexBuffer,
    /// 0, 1, 2 and so on: each record's rank, as this GLSL has no `gl_InstanceID`.
    pub ranks: VertexBuffer,
    pub indices: BufferId,
    indexed_quads: usize,
}

impl Geometry {
    pub fn new(ctx: &mut Context) -> Self {
        let sides = [0.0, 0.0, 1.0, 0.0, 1.0, 1.0, 0.0, 1.0];
        Self {
            sides: floats(ctx, sides.len(), |i| sides[i]),
            ranks: floats(ctx, 1, |_| 0.0),
            indices: indices(ctx, 1),
            indexed_quads: 1,
        }
    }

    pub fn reserve_ranks(&mut self, ctx: &Context, count: usize) {
        if count > self.ranks.words() {
            let ranks = floats(ctx, count.next_power_of_two(), |rank| rank as f32);
            std::mem::replace(&mut self.ranks, ranks).delete(ctx);
        }
    }

    pub fn reserve_indices(&mut self, ctx: &mut Context, quads: usize) {
        if quads > self.indexed_quads {
            self.indexed_quads = quads.next_power_of_two();
            ctx.delete_buffer(self.indices);
            self.indices = indices(ctx, self.indexed_quads);
        }
    }

    pub fn delete(self, ctx: &mut Context) {
        self.sides.delete(ctx);
        self.ranks.delete(ctx);
        ctx.delete_buffer(self.indices);
    }
}

fn floats(ctx: &Context, count: usize, value: impl Fn(usize) -> f32) -> VertexBuffer {
    let words: Vec<u32> = (0..count).map(|i| value(i).to_bits()).collect();
    let buffer = VertexBuffer::new(ctx, count);
    buffer.set(ctx, 0, &words);
    buffer
}

fn indices(ctx: &mut Context, quads: usize) -> BufferId {
    let indices: Vec<u32> =
        (0..quads as u32).flat_map(|quad| QUAD_INDICES.map(|index| 4 * quad + index)).collect();
    ctx.new_buffer(BufferType::IndexBuffer, BufferUsage::Immutable, BufferSource::slice(&indices))
}
