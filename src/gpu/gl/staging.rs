//! The quickest way into a vertex buffer.
//!
//! Large writes go into mapped memory, which every core can fill, and the GPU copies them over.
//! On NVIDIA, drawing straight from mapped memory takes twice as long, and mapping afresh for
//! each write stalls whenever the driver has to find new memory.

use std::ops::Range;
use std::ptr::{NonNull, null, null_mut};

use miniquad::gl::{self, GL_ARRAY_BUFFER};

use super::extensions::{Fence, Storage};
use super::{Gl, VertexBuffer};
use crate::Device;

const GL_COPY_READ_BUFFER: u32 = 0x8F36;
/// `GL_MAP_WRITE_BIT`, `GL_MAP_PERSISTENT_BIT` and `GL_MAP_COHERENT_BIT`.
const STAY_MAPPED: u32 = 0x2 | 0x40 | 0x80;
const GL_CLIENT_STORAGE_BIT: u32 = 0x200;
const GL_SYNC_GPU_COMMANDS_COMPLETE: u32 = 0x9117;
const GL_SYNC_FLUSH_COMMANDS_BIT: u32 = 1;
const GL_ALREADY_SIGNALED: u32 = 0x911A;
const GL_CONDITION_SATISFIED: u32 = 0x911C;

/// Below this, waiting for a staging buffer could cost more than the copy that it saves.
const LEAST_WORDS_TO_STAGE: usize = 1 << 16;
const STAGING_BUFFERS: usize = 4;

pub(crate) struct Uploader {
    storage: Option<Storage>,
    /// A frame's large writes take turns, so that the CPU fills one while the GPU copies from
    /// another. One write a frame needs only the first, as its copy comes before the frame's draws.
    staging: [Option<Staging>; STAGING_BUFFERS],
    staged_this_frame: usize,
    scratch: Vec<u32>,
}

impl Uploader {
    pub fn new(device: &Device) -> Self {
        Self {
            storage: Storage::load(device),
            staging: Default::default(),
            staged_this_frame: 0,
            scratch: Vec::new(),
        }
    }

    /// Sets `words` of `buffer` to what `fill` writes, which must be every word it is given.
    pub fn write(
        &mut self,
        gl: &Gl,
        buffer: &VertexBuffer,
        words: Range<usize>,
        fill: &mut dyn FnMut(&mut [u32]),
    ) {
        if let Some(staging) = self.idle_staging(gl, words.len()) {
            return staging.write(gl, buffer, words, fill);
        }
        self.scratch.resize(self.scratch.len().max(words.len()), 0);
        fill(&mut self.scratch[..words.len()]);
        buffer.set(gl, words.start, &self.scratch[..words.len()]);
    }

    pub fn end_frame(&mut self) {
        self.staged_this_frame = 0;
    }

    pub fn delete(self, gl: &Gl) {
        self.staging.into_iter().flatten().for_each(|staging| staging.delete(gl));
    }

    /// A staging buffer of at least `words` that the GPU is not reading, if one is worth using.
    fn idle_staging(&mut self, gl: &Gl, words: usize) -> Option<&mut Staging> {
        let storage = self.storage.filter(|_| words >= LEAST_WORDS_TO_STAGE)?;
        let slot = &mut self.staging[self.staged_this_frame % STAGING_BUFFERS];
        self.staged_this_frame += 1;
        let mut spare = words / 8;
        if let Some(useless) = slot.take_if(|staging| staging.words < words || !staging.wait(gl)) {
            useless.delete(gl);
            spare = words / 2;
        }
        if slot.is_none() {
            *slot = Staging::new(gl, storage, words + spare);
        }
        slot.as_mut()
    }
}

struct Staging {
    calls: Storage,
    name: u32,
    memory: NonNull<u32>,
    words: usize,
    /// Passed once the last copy is done. Null when no copy is under way.
    copied: Fence,
}

impl Staging {
    fn new(_: &Gl, calls: Storage, words: usize) -> Option<Self> {
        let (mut name, bytes) = (0, 4 * words as isize);
        // SAFETY: the context is current, GL writes one name, and null asks for no data.
        unsafe {
            gl::glGenBuffers(1, &mut name);
            gl::glBindBuffer(GL_COPY_READ_BUFFER, name);
            (calls.allocate)(
                GL_COPY_READ_BUFFER,
                bytes,
                null(),
                STAY_MAPPED | GL_CLIENT_STORAGE_BIT,
            );
            let memory =
                NonNull::new((calls.map)(GL_COPY_READ_BUFFER, 0, bytes, STAY_MAPPED).cast());
            if memory.is_none() {
                gl::glDeleteBuffers(1, &name);
            }
            Some(Self { calls, name, memory: memory?, words, copied: null_mut() })
        }
    }

    /// Waits for the last copy, and returns whether it is known to be done.
    fn wait(&mut self, _: &Gl) -> bool {
        let copied = std::mem::replace(&mut self.copied, null_mut());
        // SAFETY: the context is current, and the fence is one of its own.
        copied.is_null()
            || unsafe {
                let outcome = (self.calls.wait)(copied, GL_SYNC_FLUSH_COMMANDS_BIT, u64::MAX);
                (self.calls.delete_fence)(copied);
                matches!(outcome, GL_ALREADY_SIGNALED | GL_CONDITION_SATISFIED)
            }
    }

    fn write(
        &mut self,
        gl: &Gl,
        buffer: &VertexBuffer,
        words: Range<usize>,
        fill: &mut dyn FnMut(&mut [u32]),
    ) {
        assert!(self.copied.is_null());
        let (start, bytes) = (4 * words.start as isize, 4 * words.len() as isize);
        // SAFETY: the context is current, so the mapping is alive. It is aligned and `self.words`
        // long, and with no copy under way the GPU does not read it.
        unsafe {
            let memory = std::slice::from_raw_parts_mut(self.memory.as_ptr(), self.words);
            fill(&mut memory[..words.len()]);
            buffer.bind(gl);
            gl::glBindBuffer(GL_COPY_READ_BUFFER, self.name);
            (self.calls.copy)(GL_COPY_READ_BUFFER, GL_ARRAY_BUFFER, 0, start, bytes);
            self.copied = (self.calls.fence)(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
        }
    }

    fn delete(self, _: &Gl) {
        // SAFETY: the context is current. GL ignores a null fence, and unmaps what it deletes.
        unsafe {
            (self.calls.delete_fence)(self.copied);
            gl::glDeleteBuffers(1, &self.name);
        }
    }
}
