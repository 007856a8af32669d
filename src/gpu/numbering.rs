//! The vertex data that is the same for every draw.

use miniquad::{BufferId, BufferSource, BufferType, BufferUsage};

use super::gl::{Gl, VertexBuffer};

const QUAD_INDICES: [u32; 6] = [0, 1, 2, 0, 2, 3];

pub(super) struct Numbering {
    /// 0, 1, 2 and so on, for numbering vertices or instances.
    pub numbers: VertexBuffer,
    /// Two triangles for each four vertices.
    pub indices: BufferId,
    indexed_quads: usize,
}

impl Numbering {
    pub fn new(gl: &mut Gl) -> Self {
        Self { numbers: numbers(gl, 4), indices: indices(gl, 1), indexed_quads: 1 }
    }

    /// Makes both long enough for so many quads and instances.
    pub fn reserve(&mut self, gl: &mut Gl, quads: usize, instances: usize) {
        let count = instances.max(4 * quads);
        if count > self.numbers.words() {
            std::mem::replace(&mut self.numbers, numbers(gl, count.next_power_of_two())).delete(gl);
        }
        if quads > self.indexed_quads {
            self.indexed_quads = quads.next_power_of_two();
            gl.delete_buffer(self.indices);
            self.indices = indices(gl, self.indexed_quads);
        }
    }

    pub fn delete(self, gl: &mut Gl) {
        self.numbers.delete(gl);
        gl.delete_buffer(self.indices);
    }
}

fn numbers(gl: &Gl, count: usize) -> VertexBuffer {
    let buffer = VertexBuffer::new(gl, count);
    buffer.set(gl, 0, &Vec::from_iter(0..count as u32));
    buffer
}

fn indices(gl: &mut Gl, quads: usize) -> BufferId {
    let indices: Vec<u32> =
        (0..quads as u32).flat_map(|quad| QUAD_INDICES.map(|index| 4 * quad + index)).collect();
    gl.new_buffer(BufferType::IndexBuffer, BufferUsage::Immutable, BufferSource::slice(&indices))
}
