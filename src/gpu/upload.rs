//! The quickest way into a vertex buffer.
//!
//! Large writes go into mapped memory, which every core can fill, and the GPU copies them over.
//! On NVIDIA, drawing straight from mapped memory takes twice as long, and mapping afresh for
//! each write stalls whenever the driver has to find new memory.

use std::ops::Range;
use std::ptr::{NonNull, null, null_mut};

use miniquad::gl::{self, GL_ARRAY_BUFFER};

use super::buffer::VertexBuffer;
use super::extensions::{Fence, Storage};
use super::{Context, Device};

const GL_COPY_READ_BUFFER: u32 = 0x8F36;
/// `GL_MAP_WRITE_BIT`, `GL_MAP_PERSISTENT_BIT` and `GL_MAP_COHERENT_BIT`.
const STAY_MAPPED: u32 = 0x2 | 0x40 | 0x80;
const GL_CLIENT_STORAGE_BIT: u32 = 0x200;
const GL_SYNC_GPU_COMMANDS_COMPLETE: u32 = 0x9117;
const GL_SYNC_FLUSH_COMMANDS_BIT: u32 = 1;

/// Below this, waiting for a staging buffer could cost more than the copy that it saves.
const LEAST_WORDS_TO_STAGE: usize = 1 << 16;

pub(super) struct Uploader {
    storage: Option<Storage>,
    /// A frame's large writes take turns, so that the CPU fills one while the GPU copies from the
    /// other. One write a frame needs only the first, as its copy comes before the frame's draws.
    staging: [Option<Staging>; 2],
    pub staged_this_frame: usize,
    scratch: Vec<u32>,
    /// Counted for the frame's stats.
    pub bytes: u64,
    pub allocations: u32,
}

impl Uploader {
    pub fn new(device: &Device) -> Self {
        let storage = Storage::load(device);
        Self {
            storage,
            staging: [None, None],
            staged_this_frame: 0,
            scratch: Vec::new(),
            bytes: 0,
            allocations: 0,
        }
    }

    /// Sets `words` of `buffer` to what `fill` writes, which must be every word it is given.
    pub fn write(
        &mut self,
        ctx: &Context,
        buffer: &VertexBuffer,
        words: Range<usize>,
        fill: impl FnOnce(&mut [u32]),
    ) {
        self.bytes += 4 * words.len() as u64;
        if let Some(storage) = self.storage.filter(|_| words.len() >= LEAST_WORDS_TO_STAGE) {
            let slot = &mut self.staging[self.staged_this_frame % 2];
            self.staged_this_frame += 1;
            if let Some(outgrown) = slot.take_if(|staging| staging.words < words.len()) {
                outgrown.delete(ctx);
            }
            *slot = slot.take().or_else(|| Staging::new(ctx, storage, buffer.words()));
            if let Some(staging) = slot {
                return staging.write(ctx, buffer, words, fill);
            }
        }
        self.scratch.resize(self.scratch.len().max(words.len()), 0);
        fill(&mut self.scratch[..words.len()]);
        buffer.set(ctx, words.start, &self.scratch[..words.len()]);
    }

    pub fn delete(self, ctx: &Context) {
        self.staging.into_iter().flatten().for_each(|staging| staging.delete(ctx));
    }
}

struct Staging {
    gl: Storage,
    name: u32,
    memory: NonNull<u32>,
    words: usize,
    /// Passed once the last copy is done. Null before the first.
    copied: Fence,
}

impl Staging {
    fn new(_: &Context, gl: Storage, words: usize) -> Option<Self> {
        let (mut name, bytes) = (0, 4 * words as isize);
        // SAFETY: the context is current, GL writes one name, and null asks for no data.
        unsafe {
            gl::glGenBuffers(1, &mut name);
            gl::glBindBuffer(GL_COPY_READ_BUFFER, name);
            (gl.allocate)(GL_COPY_READ_BUFFER, bytes, null(), STAY_MAPPED | GL_CLIENT_STORAGE_BIT);
            let memory = NonNull::new((gl.map)(GL_COPY_READ_BUFFER, 0, bytes, STAY_MAPPED).cast());
            if memory.is_none() {
                gl::glDeleteBuffers(1, &name);
            }
            Some(Self { gl, name, memory: memory?, words, copied: null_mut() })
        }
    }

    fn write(
        &mut self,
        ctx: &Context,
        buffer: &VertexBuffer,
        words: Range<usize>,
        fill: impl FnOnce(&mut [u32]),
    ) {
        let (start, bytes) = (4 * words.start as isize, 4 * words.len() as isize);
        // SAFETY: the context is current, so the mapping is alive. It is aligned and `self.words`
        // long, and after the wait the GPU no longer reads it.
        unsafe {
            let copied = std::mem::replace(&mut self.copied, null_mut());
            if !copied.is_null() {
                (self.gl.wait)(copied, GL_SYNC_FLUSH_COMMANDS_BIT, u64::MAX);
                (self.gl.delete_fence)(copied);
            }
            fill(
                &mut std::slice::from_raw_parts_mut(self.memory.as_ptr(), self.words)
                    [..words.len()],
            );
            buffer.bind(ctx);
            gl::glBindBuffer(GL_COPY_READ_BUFFER, self.name);
            (self.gl.copy)(GL_COPY_READ_BUFFER, GL_ARRAY_BUFFER, 0, start, bytes);
            self.copied = (self.gl.fence)(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
        }
    }

    fn delete(self, _: &Context) {
        // SAFETY: the context is current. GL ignores a null fence, and unmaps what it deletes.
        unsafe {
            (self.gl.delete_fence)(self.copied);
            gl::glDeleteBuffers(1, &self.name);
        }
    }
}
