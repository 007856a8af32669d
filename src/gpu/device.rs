use miniquad::Backend;

use super::gl::{Gl, Integer};
use crate::{Error, Result};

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
        self.renderer.contains("llvmpipe") || self.is_swiftshader()
    }

    /// Chromium's software renderer, which takes several times as long over an instanced draw.
    pub(crate) fn is_swiftshader(&self) -> bool {
        self.renderer.contains("SwiftShader")
    }

    pub(super) fn of(gl: &Gl) -> Result<Self> {
        let info = gl.info();
        if info.backend != Backend::OpenGl {
            return Err(Error::Gl("miniquad was started on Metal; leave it on OpenGL".into()));
        }
        let device = Self {
            renderer: gl.renderer_name(),
            version: info.gl_version_string,
            max_texture_side: gl.integer(Integer::MaxTextureSize).min(crate::Image::MAX_SIDE),
            instancing: info.features.instancing,
        };
        if cfg!(target_os = "linux") && device.is_software() {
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
