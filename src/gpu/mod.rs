//! The last stage of drawing: the executor carries out a plan with OpenGL.
//!
//! miniquad owns shaders, textures and passes. What it cannot do, such as mapping a buffer or
//! drawing from an offset, is raw GL, and all of that is in [`gl`].

mod buffers;
mod color_passes;
mod device;
mod executor;
mod gl;
mod nearest;
mod numbering;
mod offscreen;
mod pipelines;
mod report;
mod surface;
mod table;
mod textures;
mod uniforms;
mod variant;

pub(crate) use color_passes::Replacement;
pub use device::Device;
pub(crate) use executor::Executor;
#[cfg(not(target_arch = "wasm32"))]
pub use gl::GlApi;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) use gl::Windowless;
pub(crate) use gl::{Context, Floats, Gl};
pub(crate) use miniquad::date::now;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) use offscreen::Offscreen;
pub(crate) use pipelines::Pipelines;
pub(crate) use report::Log;
pub use report::{DrawCall, FrameStats};
pub use surface::Surface;

/// `start` is from [`now`].
pub(crate) fn ms_since(start: f64) -> f32 {
    ((now() - start) * 1000.0) as f32
}
