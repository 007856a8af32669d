//! Sets raylib up in the same way for both suites.

use palbatch::UVec2;
use raylib_sys::*;

use crate::gl;

pub const BLACK: Color = Color { r: 0, g: 0, b: 0, a: 255 };

/// Opens the window, and returns `art` as a texture.
pub fn open(size: UVec2, art: &palbatch::Image) -> Texture {
    let mut texels = gl::bytes(art);
    let image = Image {
        data: texels.as_mut_ptr().cast(),
        width: art.size().x as i32,
        height: art.size().y as i32,
        mipmaps: 1,
        format: PixelFormat::PIXELFORMAT_UNCOMPRESSED_R8G8B8A8 as i32,
    };
    // SAFETY: raylib is called from one thread, and copies the texels before they are dropped.
    unsafe {
        SetTraceLogLevel(TraceLogLevel::LOG_NONE as i32);
        InitWindow(size.x as i32, size.y as i32, c"raylib".as_ptr());
        assert!(IsWindowReady(), "raylib cannot open a window; is DISPLAY set?");
        LoadTextureFromImage(image)
    }
}

/// Replaces raylib's one vertex buffer with three larger ones, so that it seldom waits for the GPU.
///
/// # Safety
///
/// The window must be open.
pub unsafe fn use_three_buffers() {
    // SAFETY: raylib keeps the pointer, so the batch is leaked.
    unsafe { rlSetRenderBatchActive(Box::leak(Box::new(rlLoadRenderBatch(3, 16_384)))) }
}
