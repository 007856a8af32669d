//! Vertex buffers, and drawing from them.

use miniquad::gl::{self, GL_ARRAY_BUFFER};

use super::Gl;
use crate::plan::{Attribute, Scalar};

pub(crate) struct VertexBuffer {
    name: u32,
    words: usize,
}

impl VertexBuffer {
    /// A buffer in the GPU's own memory, whose contents are not yet set.
    pub fn new(gl: &Gl, words: usize) -> Self {
        let mut buffer = Self { name: 0, words };
        // SAFETY: the context is current, GL writes one name, and null asks for no data.
        unsafe {
            gl::glGenBuffers(1, &mut buffer.name);
            buffer.bind(gl);
            gl::glBufferData(
                GL_ARRAY_BUFFER,
                (4 * words) as _,
                std::ptr::null(),
                gl::GL_STATIC_DRAW,
            );
        }
        buffer
    }

    /// Its size, in 4-byte words.
    pub fn words(&self) -> usize {
        self.words
    }

    pub fn set(&self, gl: &Gl, start: usize, words: &[u32]) {
        self.bind(gl);
        let (start, bytes) = (4 * start, size_of_val(words));
        // SAFETY: the context is current, and GL reads just `words`.
        unsafe {
            gl::glBufferSubData(GL_ARRAY_BUFFER, start as _, bytes as _, words.as_ptr().cast())
        }
    }

    pub fn delete(self, _: &Gl) {
        // SAFETY: the context is current, and GL reads one name.
        unsafe { gl::glDeleteBuffers(1, &self.name) }
    }

    pub(super) fn bind(&self, _: &Gl) {
        // SAFETY: the context is current.
        unsafe { gl::glBindBuffer(GL_ARRAY_BUFFER, self.name) }
    }
}

/// Where one attribute of the current program gets its values.
pub(crate) struct Feed<'a> {
    pub location: u32,
    pub attribute: &'a Attribute,
    pub buffer: &'a VertexBuffer,
    /// In words.
    pub start: usize,
    pub stride: usize,
    pub per_instance: bool,
}

impl Gl<'_> {
    /// Draws `instances` of the first `quads` of the bound index buffer, which has four vertices
    /// for each. It panics if that would read past the end of a buffer.
    pub(crate) fn draw_quads<'a>(
        &mut self,
        feeds: impl Iterator<Item = Feed<'a>> + Clone,
        [quads, instances]: [usize; 2],
        has_instancing: bool,
    ) {
        let mut bound = None;
        for Feed { location, attribute, buffer, start, stride, per_instance } in feeds.clone() {
            let (kind, bytes) = match attribute.scalar {
                Scalar::Byte => (gl::GL_UNSIGNED_BYTE, 1),
                Scalar::Short => (gl::GL_UNSIGNED_SHORT, 2),
                Scalar::Float => (gl::GL_FLOAT, 4),
            };
            let last = start + stride * (if per_instance { instances } else { 4 * quads } - 1);
            assert!(4 * last + bytes * attribute.components <= 4 * buffer.words);
            if bound.replace(buffer.name) != Some(buffer.name) {
                buffer.bind(self);
            }
            let (components, offset) =
                (attribute.components as i32, std::ptr::without_provenance(4 * start));
            // SAFETY: the context is current, and with a buffer bound the pointer is an offset.
            unsafe {
                gl::glVertexAttribPointer(location, components, kind, 0, 4 * stride as i32, offset);
                gl::glEnableVertexAttribArray(location);
                if has_instancing {
                    gl::glVertexAttribDivisor(location, per_instance.into());
                }
            }
        }
        self.draw(0, 6 * quads as i32, instances as i32);
        for feed in feeds {
            // SAFETY: the context is current. This leaves them off, as miniquad believes them to be.
            unsafe { gl::glDisableVertexAttribArray(feed.location) }
        }
    }

    /// Leaves no vertex buffer bound, as miniquad believes it to be.
    pub(crate) fn unbind_vertex_buffer(&self) {
        // SAFETY: the context is current.
        unsafe { gl::glBindBuffer(GL_ARRAY_BUFFER, 0) }
    }
}
