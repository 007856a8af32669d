//! Everything that talks to OpenGL. miniquad owns shaders, textures and passes; vertex buffers
//! are raw GL, since miniquad can neither map one, update a range nor draw from an offset.

mod blend;
mod buffer;
mod device;
mod extensions;
mod geometry;
mod home;
mod offscreen;
mod pipelines;
mod renderer;
mod report;
mod stream;
mod surface;
mod table;
mod textures;
mod timer;
mod upload;
mod variant;
#[cfg(not(target_arch = "wasm32"))]
mod windowless;

pub use blend::Blend;
pub(crate) use device::Context;
pub use device::Device;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) use device::{finish, flush, take_error};
pub(crate) use miniquad::date::now;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) use offscreen::Offscreen;
pub(crate) use pipelines::Pipelines;
pub(crate) use renderer::{Renderer, Shading};
pub use report::{Break, DrawCall, FrameStats};
pub(crate) use stream::Stream;
pub use surface::Surface;
pub(crate) use table::Floats;
pub(crate) use textures::Textures;
pub(crate) use timer::GpuTimer;
#[cfg(not(target_arch = "wasm32"))]
pub use windowless::GlApi;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) use windowless::Windowless;

/// Joins rising numbers into ranges, so that neighbours are uploaded with one call.
fn spans(numbers: impl Iterator<Item = usize>) -> impl Iterator<Item = std::ops::Range<usize>> {
    let mut numbers = numbers.peekable();
    std::iter::from_fn(move || {
        let start = numbers.next()?;
        let end = (start + 1..).find(|end| numbers.next_if_eq(end).is_none())?;
        Some(start..end)
    })
}
