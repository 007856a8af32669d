use std::ffi::CStr;

use miniquad::{Backend, gl};

use crate::{Error, Result};

/// Holding one shows that its GL context is current, which is what raw GL calls need.
pub(crate) type Context = dyn miniquad::RenderingBackend;

const GL_RENDERER: u32 = 0x1F01;

/// What the GPU is and what it can do.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Device {
    /// The driver's name for it, such as "NVIDIA H200/PCIe/SSE2".
    pub renderer: String,
    /// The GL version, as the driver gives it.
    pub version: String,
    /// The longest side of a sheet, in pixels.
    pub max_texture_side: u32,
    /// Without it, every draw takes the merged layout.
    pub instancing: bool,
}

impl Device {
    /// Whether it is desktop GL of at least `version`, such as "3.3". Only there does the driver's
    /// version string begin with the number.
    pub(crate) fn has_desktop_gl(&self, version: &str) -> bool {
        (version.."5").contains(&self.version.as_str())
    }

    pub(crate) fn is_software(&self) -> bool {
        self.renderer.starts_with("llvmpipe")
    }

    pub(super) fn of(ctx: &Context) -> Result<Self> {
        let info = ctx.info();
        if info.backend != Backend::OpenGl {
            return Err(Error::Gl("miniquad was started on Metal; leave it on OpenGL".into()));
        }
        // SAFETY: the context is current, and GL returns a string that ends in a NUL, or null.
        let renderer = unsafe {
            let name = gl::glGetString(GL_RENDERER);
            (!name.is_null()).then(|| CStr::from_ptr(name.cast()).to_string_lossy().into_owned())
        };
        let device = Self {
            renderer: renderer.unwrap_or_default(),
            version: info.gl_version_string,
            max_texture_side: integer(ctx, gl::GL_MAX_TEXTURE_SIZE).min(crate::Image::MAX_SIDE),
            instancing: info.features.instancing,
        };
        if device.is_software() {
            keep_freed_memory();
        }
        Ok(device)
    }
}

/// llvmpipe frees megabytes of triangles after each frame, which glibc hands back to the kernel,
/// and a third of the next frame then goes on page faults. Once glibc has seen one large block
/// freed, it keeps up to twice that much (see `M_MMAP_THRESHOLD` in `man mallopt`).
fn keep_freed_memory() {
    drop(std::hint::black_box(Vec::<u8>::with_capacity(31 << 20)));
}

/// `name` must be a state with a single value.
pub(super) fn integer(_: &Context, name: u32) -> u32 {
    let mut value = 0;
    // SAFETY: the context is current, and GL writes one integer.
    unsafe { gl::glGetIntegerv(name, &mut value) };
    value as u32
}

/// Starts the GPU on what it was given, as showing a window's frame would.
#[cfg(not(target_arch = "wasm32"))]
pub(crate) fn flush(_: &Context) {
    // SAFETY: the context is current.
    unsafe { gl::glFlush() }
}

/// Waits until the GPU has done all that it was given.
#[cfg(not(target_arch = "wasm32"))]
pub(crate) fn finish(_: &Context) {
    // SAFETY: the context is current.
    unsafe { gl::glFinish() }
}

/// Fails if GL has recorded an error since the last call.
#[cfg(not(target_arch = "wasm32"))]
pub(crate) fn take_error(_: &Context) -> Result<()> {
    // SAFETY: the context is current.
    match unsafe { gl::glGetError() } {
        gl::GL_NO_ERROR => Ok(()),
        code => Err(Error::Gl(format!("the driver reported error {code:#06x}"))),
    }
}
