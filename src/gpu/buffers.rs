//! The vertex buffers that planning packs into.

use std::ops::Range;

use slab::Slab;

use super::gl::{Gl, Uploader, VertexBuffer};
use super::{Device, FrameStats};
use crate::plan::{BufferId, VertexStore};

pub(super) struct Buffers {
    buffers: Slab<VertexBuffer>,
    released: Vec<BufferId>,
    uploader: Uploader,
}

impl Buffers {
    pub fn new(device: &Device) -> Self {
        Self { buffers: Slab::new(), released: Vec::new(), uploader: Uploader::new(device) }
    }

    pub fn get(&self, buffer: BufferId) -> &VertexBuffer {
        &self.buffers[buffer.0]
    }

    pub fn bytes(&self) -> u64 {
        self.buffers.iter().map(|(_, buffer)| 4 * buffer.words() as u64).sum()
    }

    pub fn end_frame(&mut self, gl: &Gl) {
        self.uploader.end_frame();
        for buffer in self.released.drain(..) {
            self.buffers.remove(buffer.0).delete(gl);
        }
    }

    pub fn delete(self, gl: &Gl) {
        self.buffers.into_iter().for_each(|(_, buffer)| buffer.delete(gl));
        self.uploader.delete(gl);
    }
}

/// The buffers, while their context is current.
pub(super) struct LentBuffers<'a> {
    pub gl: &'a Gl<'a>,
    pub buffers: &'a mut Buffers,
    pub costs: &'a mut FrameStats,
}

impl VertexStore for LentBuffers<'_> {
    fn allocate(&mut self, words: usize) -> BufferId {
        self.costs.buffer_allocations += 1;
        BufferId(self.buffers.buffers.insert(VertexBuffer::new(self.gl, words)))
    }

    fn release(&mut self, buffer: BufferId) {
        self.buffers.released.push(buffer);
    }

    fn write(&mut self, buffer: BufferId, words: Range<usize>, fill: &mut dyn FnMut(&mut [u32])) {
        self.costs.uploaded_bytes += 4 * words.len() as u64;
        let Buffers { buffers, uploader, .. } = self.buffers;
        uploader.write(self.gl, &buffers[buffer.0], words, fill);
    }
}
