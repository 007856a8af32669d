use miniquad::gl::{self, GL_ARRAY_BUFFER};

use super::Context;

pub(super) struct VertexBuffer {
    name: u32,
    words: usize,
}

impl VertexBuffer {
    /// A buffer in the GPU's own memory, whose contents are not yet set.
    pub fn new(ctx: &Context, words: usize) -> Self {
        let mut buffer = Self { name: 0, words };
        // SAFETY: the context is current, GL writes one name, and null asks for no data.
        unsafe {
            gl::glGenBuffers(1, &mut buffer.name);
            buffer.bind(ctx);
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

    pub fn bind(&self, _: &Context) {
        // SAFETY: the context is current.
        unsafe { gl::glBindBuffer(GL_ARRAY_BUFFER, self.name) }
    }

    pub fn set(&self, ctx: &Context, start: usize, words: &[u32]) {
        self.bind(ctx);
        let (start, bytes) = (4 * start, size_of_val(words));
        // SAFETY: the context is current, and GL reads just `words`.
        unsafe {
            gl::glBufferSubData(GL_ARRAY_BUFFER, start as _, bytes as _, words.as_ptr().cast())
        }
    }

    pub fn delete(self, _: &Context) {
        // SAFETY: the context is current, and GL reads one name.
        unsafe { gl::glDeleteBuffers(1, &self.name) }
    }
}

/// Leaves no vertex buffer bound, as miniquad believes it to be.
pub(super) fn unbind(_: &Context) {
    // SAFETY: the context is current.
    unsafe { gl::glBindBuffer(GL_ARRAY_BUFFER, 0) }
}
