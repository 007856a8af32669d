//! The few GL calls that time any entrant and read its picture. Each needs a current context.

use std::ffi::{CStr, c_char};

use palbatch::{Color, Image, UVec2};

const RENDERER: u32 = 0x1F01;
const RGBA: u32 = 0x1908;
const UNSIGNED_BYTE: u32 = 0x1401;

#[link(name = "GL")]
unsafe extern "C" {
    safe fn glFlush();
    safe fn glFinish();
    safe fn glGetString(name: u32) -> *const c_char;
    fn glReadPixels(x: i32, y: i32, w: i32, h: i32, format: u32, kind: u32, out: *mut Color);
}

/// Sets the GPU going on what it has been given, as showing a frame would.
pub fn start_gpu() {
    glFlush();
}

pub fn wait_for_gpu() {
    glFinish();
}

/// The driver's name for the GPU.
pub fn renderer() -> String {
    let name = glGetString(RENDERER);
    assert!(!name.is_null(), "no GL context is current");
    // SAFETY: GL's strings end in a NUL.
    unsafe { CStr::from_ptr(name) }.to_string_lossy().into_owned()
}

/// The current framebuffer, upright and opaque.
pub fn screenshot(size: UVec2) -> Image {
    let mut rows = vec![Color::BLACK; size.element_product() as usize];
    let (width, height) = size.as_ivec2().into();
    // SAFETY: `rows` has room for exactly these pixels.
    unsafe { glReadPixels(0, 0, width, height, RGBA, UNSIGNED_BYTE, rows.as_mut_ptr()) };
    let upright = |x, y| rows[((size.y - 1 - y) * size.x + x) as usize].with_alpha(255);
    Image::from_fn(size.x, size.y, upright)
}

/// The pixels as GL takes them.
pub fn bytes(image: &Image) -> Vec<u8> {
    image.pixels().iter().flat_map(|&pixel| <[u8; 4]>::from(pixel)).collect()
}
