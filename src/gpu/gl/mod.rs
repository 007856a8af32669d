//! The one owner of raw GL. Each function here checks what it is given, so the rest of the crate
//! needs no `unsafe`.

#![allow(unsafe_code)]

mod context_check;
mod extensions;
mod pixels;
mod staging;
mod timer;
mod vertex_buffer;
#[cfg(not(target_arch = "wasm32"))]
mod windowless;

use std::ffi::CStr;
use std::ops::{Deref, DerefMut};

pub(super) use context_check::ContextCheck;
use miniquad::gl;
pub(crate) use pixels::Floats;
pub(super) use pixels::{DepthBuffer, Texel};
pub(super) use staging::Uploader;
pub(super) use timer::GpuTimer;
pub(super) use vertex_buffer::{EnabledAttributes, Feed, VertexBuffer};
#[cfg(not(target_arch = "wasm32"))]
pub use windowless::GlApi;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) use windowless::Windowless;

pub(crate) type Context = dyn miniquad::RenderingBackend;

/// miniquad's context, while its GL context is the current one. Raw GL calls need that, so each
/// takes one of these.
pub(crate) struct Gl<'a>(&'a mut Context);

/// GL state that is a single number.
#[derive(Clone, Copy)]
pub(super) enum Integer {
    MaxTextureSize = 0x0D33,
    SampleBuffers = 0x80A8,
    CurrentProgram = 0x8B8D,
}

impl<'a> Gl<'a> {
    /// For a context that has just been made, or made current. Later, use a [`ContextCheck`].
    pub fn new(ctx: &'a mut Context) -> Self {
        Self(ctx)
    }

    pub(super) fn integer(&self, name: Integer) -> u32 {
        let mut value = 0;
        // SAFETY: the context is current, and GL writes one integer.
        unsafe { gl::glGetIntegerv(name as u32, &mut value) };
        value as u32
    }

    pub(super) fn renderer_name(&self) -> String {
        const GL_RENDERER: u32 = 0x1F01;
        // SAFETY: the context is current, and GL returns a string that ends in a NUL, or null.
        unsafe {
            let name = gl::glGetString(GL_RENDERER);
            if name.is_null() {
                String::new()
            } else {
                CStr::from_ptr(name.cast()).to_string_lossy().into_owned()
            }
        }
    }

    /// None if the program does not use it.
    pub(super) fn attribute_location(&self, program: u32, name: &CStr) -> Option<u32> {
        // SAFETY: the context is current, and the name ends in a NUL.
        unsafe { gl::glGetAttribLocation(program, name.as_ptr()) }.try_into().ok()
    }
}

#[cfg(not(target_arch = "wasm32"))]
impl Gl<'_> {
    /// Starts the GPU on what it was given, as showing a window's frame would.
    pub fn flush(&self) {
        // SAFETY: the context is current.
        unsafe { gl::glFlush() }
    }

    /// Waits until the GPU has done all that it was given.
    pub fn finish(&self) {
        // SAFETY: the context is current.
        unsafe { gl::glFinish() }
    }

    /// Fails if GL has recorded an error since the last call.
    pub fn take_error(&self) -> crate::Result<()> {
        // SAFETY: the context is current.
        match unsafe { gl::glGetError() } {
            gl::GL_NO_ERROR => Ok(()),
            code => Err(crate::Error::Gl(format!("the driver reported error {code:#06x}"))),
        }
    }
}

impl Deref for Gl<'_> {
    type Target = Context;

    fn deref(&self) -> &Context {
        self.0
    }
}

impl DerefMut for Gl<'_> {
    fn deref_mut(&mut self) -> &mut Context {
        self.0
    }
}
