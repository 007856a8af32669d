//! GL functions that miniquad does not load.

use std::ffi::{CStr, c_void};

use crate::Device;

pub(super) type Fence = *mut c_void;

/// Buffers that stay mapped, and the fences and copies that go with them: core in GL 4.4.
#[derive(Clone, Copy)]
pub(super) struct Storage {
    pub allocate: unsafe extern "system" fn(u32, isize, *const c_void, u32),
    pub map: unsafe extern "system" fn(u32, isize, isize, u32) -> *mut c_void,
    pub copy: unsafe extern "system" fn(u32, u32, isize, isize, isize),
    pub fence: unsafe extern "system" fn(u32, u32) -> Fence,
    pub wait: unsafe extern "system" fn(Fence, u32, u64) -> u32,
    pub delete_fence: unsafe extern "system" fn(Fence),
}

impl Storage {
    pub fn load(device: &Device) -> Option<Self> {
        // A loader hands out addresses even for functions that the context lacks.
        if !device.has_desktop_gl("4.4") {
            return None;
        }
        // SAFETY: the types are those of the GL 4.4 specification.
        unsafe {
            Some(Self {
                allocate: function(c"glBufferStorage")?,
                map: function(c"glMapBufferRange")?,
                copy: function(c"glCopyBufferSubData")?,
                fence: function(c"glFenceSync")?,
                wait: function(c"glClientWaitSync")?,
                delete_fence: function(c"glDeleteSync")?,
            })
        }
    }
}

/// # Safety
/// `F` must be the function's pointer type.
#[cfg(not(target_arch = "wasm32"))]
unsafe fn function<F: Copy>(name: &CStr) -> Option<F> {
    use std::sync::OnceLock;
    type Finder = unsafe extern "system" fn(*const std::ffi::c_char) -> *const c_void;
    const FINDERS: &[(&str, &[u8])] = if cfg!(windows) {
        &[("opengl32.dll", b"wglGetProcAddress")]
    } else {
        // Either one's functions serve a context made by the other.
        &[("libEGL.so.1", b"eglGetProcAddress"), ("libGL.so.1", b"glXGetProcAddressARB")]
    };
    static FINDER: OnceLock<Option<(Finder, libloading::Library)>> = OnceLock::new();
    // SAFETY: these are the system's GL loaders, they stay loaded, and the type is theirs.
    let load = |&(file, symbol): &(&str, &[u8])| unsafe {
        let library = libloading::Library::new(file).ok()?;
        Some((*library.get::<Finder>(symbol).ok()?, library))
    };
    let (find, _) = FINDER.get_or_init(|| FINDERS.iter().find_map(load)).as_ref()?;
    // SAFETY: the name ends in a NUL, and the caller vouches for the type.
    unsafe {
        let address = find(name.as_ptr());
        (!address.is_null()).then(|| std::mem::transmute_copy(&address))
    }
}

#[cfg(target_arch = "wasm32")]
unsafe fn function<F>(_: &CStr) -> Option<F> {
    None
}
