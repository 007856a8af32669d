//! A GL context with no window, through EGL.

use std::ffi::c_void;
use std::sync::OnceLock;

use khronos_egl as egl;

use super::Context;
use crate::{Error, Result};

type Egl = egl::DynamicInstance<egl::EGL1_5>;

const PLATFORM_DEVICE: egl::Enum = 0x313F;
const PLATFORM_SURFACELESS: egl::Enum = 0x31DD;

/// A family of GL.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GlApi {
    /// Desktop OpenGL.
    Desktop,
    /// OpenGL ES 3, as on phones.
    Es,
}

pub(crate) struct Windowless {
    egl: &'static Egl,
    display: egl::Display,
    context: egl::Context,
    api: egl::Enum,
    backend: Option<miniquad::GlContext>,
}

impl Windowless {
    /// Takes the first GPU that gives a context. Software renderers are listed last.
    pub fn new(api: GlApi) -> Result<Self> {
        let egl = library()?;
        let mut windowless = displays(egl)
            .find_map(|display| Self::on_display(egl, display, api).ok())
            .ok_or_else(|| missing("EGL found no driver"))?;
        windowless.make_current().map_err(missing)?;
        windowless.backend = Some(miniquad::GlContext::new());
        Ok(windowless)
    }

    /// Makes this the thread's context, as several may take turns.
    pub fn context(&mut self) -> &mut Context {
        if self.egl.get_current_context() != Some(self.context) {
            self.make_current().expect("a context that was current on this thread can be again");
        }
        self.backend.as_mut().expect("it is set on creation")
    }

    fn on_display(
        egl: &'static Egl,
        display: egl::Display,
        api: GlApi,
    ) -> Result<Self, egl::Error> {
        let (api, kind, version): (_, _, &[egl::Int]) = match api {
            GlApi::Desktop => (egl::OPENGL_API, egl::OPENGL_BIT, &[egl::NONE]),
            GlApi::Es => (
                egl::OPENGL_ES_API,
                egl::OPENGL_ES3_BIT,
                &[egl::CONTEXT_MAJOR_VERSION, 3, egl::NONE],
            ),
        };
        egl.initialize(display)?;
        egl.bind_api(api)?;
        let wanted = [egl::SURFACE_TYPE, egl::PBUFFER_BIT, egl::RENDERABLE_TYPE, kind, egl::NONE];
        let config = egl.choose_first_config(display, &wanted)?.ok_or(egl::Error::BadConfig)?;
        let context = egl.create_context(display, config, None, version)?;
        Ok(Self { egl, display, context, api, backend: None })
    }

    fn make_current(&self) -> Result<(), egl::Error> {
        self.egl.bind_api(self.api)?;
        self.egl.make_current(self.display, None, None, Some(self.context))
    }
}

impl Drop for Windowless {
    /// The display stays, since other contexts may be on it.
    fn drop(&mut self) {
        if self.egl.get_current_context() == Some(self.context) {
            let _ = self.egl.make_current(self.display, None, None, None);
        }
        let _ = self.egl.destroy_context(self.display, self.context);
    }
}

/// Loads EGL, and through it miniquad's GL functions, which are one set for the whole process.
fn library() -> Result<&'static Egl> {
    static EGL: OnceLock<Result<Egl, String>> = OnceLock::new();
    let load = || {
        // SAFETY: this is the system's EGL library.
        let egl = unsafe { Egl::load_required() }.map_err(|error| error.to_string())?;
        miniquad::gl::load_gl_funcs(|name| {
            type Function = unsafe extern "C" fn();
            // SAFETY: one function pointer as another; miniquad gives each its real type.
            egl.get_proc_address(name).map(|f| unsafe { std::mem::transmute::<_, Function>(f) })
        });
        Ok(egl)
    };
    EGL.get_or_init(load).as_ref().map_err(missing)
}

fn displays(egl: &Egl) -> impl Iterator<Item = egl::Display> {
    type QueryDevices = unsafe extern "system" fn(egl::Int, *mut *mut c_void, *mut egl::Int) -> u32;
    let (mut devices, mut count) = ([std::ptr::null_mut(); 16], 0);
    if let Some(query) = egl.get_proc_address("eglQueryDevicesEXT") {
        // SAFETY: the type is that of EGL_EXT_device_enumeration, and the length is the array's.
        unsafe {
            let query = std::mem::transmute::<extern "system" fn(), QueryDevices>(query);
            query(devices.len() as egl::Int, devices.as_mut_ptr(), &mut count);
        }
    }
    let devices = devices.into_iter().take(count as usize).map(|device| (PLATFORM_DEVICE, device));
    devices.chain([(PLATFORM_SURFACELESS, egl::DEFAULT_DISPLAY)]).filter_map(
        |(platform, device)| {
            // SAFETY: the device came from EGL itself, or is the default.
            unsafe { egl.get_platform_display(platform, device, &[egl::ATTRIB_NONE]) }.ok()
        },
    )
}

fn missing(cause: impl std::fmt::Display) -> Error {
    Error::Gl(format!(
        "drawing without a window needs EGL and a GL driver ({cause}); on Debian or Ubuntu, \
         install libegl1, libegl-mesa0 and libgl1-mesa-dri"
    ))
}
