//! Vertex buffers, and drawing from them.

use miniquad::gl::{self, GL_ARRAY_BUFFER};

use super::Gl;
use crate::plan::{Attribute, Scalar};
use crate::resources::ones;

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

/// A bit for each location. Attributes stay on from draw to draw, which saves a third of the calls.
#[derive(Default)]
pub(crate) struct EnabledAttributes {
    all: u64,
    per_instance: u64,
}

impl Gl<'_> {
    /// Draws `instances` of the first `quads` of the bound index buffer, which has four vertices
    /// for each. It panics if that would read past the end of a buffer.
    pub(crate) fn draw_quads<'a>(
        &mut self,
        enabled: &mut EnabledAttributes,
        feeds: impl Iterator<Item = Feed<'a>>,
        [quads, instances]: [usize; 2],
        has_instancing: bool,
    ) {
        let (mut bound, mut fed) = (None, 0);
        for Feed { location, attribute, buffer, start, stride, per_instance } in feeds {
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
            let bit = 1 << location;
            let is_ready =
                enabled.all & bit != 0 && (enabled.per_instance & bit != 0) == per_instance;
            // SAFETY: the context is current, and with a buffer bound the pointer is an offset.
            unsafe {
                gl::glVertexAttribPointer(location, components, kind, 0, 4 * stride as i32, offset);
                if !is_ready {
                    gl::glEnableVertexAttribArray(location);
                }
                if !is_ready && has_instancing {
                    gl::glVertexAttribDivisor(location, per_instance.into());
                }
            }
            fed |= bit;
            enabled.all |= bit;
            enabled.per_instance = enabled.per_instance & !bit | if per_instance { bit } else { 0 };
        }
        self.disable_attributes(enabled, !fed);
        self.draw(0, 6 * quads as i32, instances as i32);
    }

    /// Turns off those of `locations` that are on. miniquad believes that all are off.
    pub(crate) fn disable_attributes(&self, enabled: &mut EnabledAttributes, locations: u64) {
        for location in ones([enabled.all & locations]) {
            // SAFETY: the context is current.
            unsafe { gl::glDisableVertexAttribArray(location as u32) }
        }
        enabled.all &= !locations;
    }

    /// Leaves no vertex buffer bound, as miniquad believes it to be.
    pub(crate) fn unbind_vertex_buffer(&self) {
        // SAFETY: the context is current.
        unsafe { gl::glBindBuffer(GL_ARRAY_BUFFER, 0) }
    }
}
