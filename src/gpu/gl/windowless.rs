//! A GL context with no window, through EGL.

use std::ffi::c_void;
use std::sync::OnceLock;

use khronos_egl as egl;

use super::{Context, Gl};
use crate::{Error, Result};

type Egl = egl::DynamicInstance<egl::EGL1_5>;

const PLATFORM_DEVICE: egl::Enum = 0x313F;
const PLATFORM_SURFACELESS: egl::Enum = 0x31DD;

/// A family of GL.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GlApi {
    /// Desktop OpenGL.
    Desktop,
    /// OpenGL ES 3, as on phones.
    Es,
}

static EGL: OnceLock<Result<Egl, String>> = OnceLock::new();
const BESIDE_A_WINDOW: &str = "`Headless` cannot share a thread with a window; use a `Target`";

/// What it takes to make a context the thread's own again, as several may take turns.
#[derive(Clone, Copy)]
pub(super) struct Binding {
    egl: &'static Egl,
    display: egl::Display,
    context: egl::Context,
    api: egl::Enum,
}

impl Binding {
    /// None if the current context is a window's.
    pub fn current() -> Option<Self> {
        let egl = EGL.get()?.as_ref().ok().filter(|egl| !in_window(egl))?;
        let (display, context) = (egl.get_current_display()?, egl.get_current_context()?);
        Some(Self { egl, display, context, api: egl.query_api() })
    }

    pub fn enter(&self) {
        if self.egl.get_current_context() != Some(self.context) {
            self.make_current().expect(BESIDE_A_WINDOW);
        }
    }

    /// EGL itself refuses where the window is GLX's.
    fn make_current(&self) -> Result<(), egl::Error> {
        if in_window(self.egl) {
            return Err(egl::Error::BadAccess);
        }
        self.egl.bind_api(self.api)?;
        self.egl.make_current(self.display, None, None, Some(self.context))
    }
}

fn in_window(egl: &Egl) -> bool {
    egl.get_current_surface(egl::DRAW).is_some()
}

pub(crate) struct Windowless {
    binding: Binding,
    backend: Option<miniquad::GlContext>,
}

impl Windowless {
    /// Takes the first GPU that gives a context. Software renderers are listed last.
    pub fn new(api: GlApi) -> Result<Self> {
        let egl = library()?;
        let binding = displays(egl).find_map(|display| Self::create(egl, display, api).ok());
        let binding = binding.ok_or_else(|| missing("EGL found no driver"))?;
        let mut windowless = Self { binding, backend: None };
        binding.make_current().map_err(|error| match error {
            egl::Error::BadAccess => Error::invalid(BESIDE_A_WINDOW),
            error => missing(error),
        })?;
        windowless.backend = Some(miniquad::GlContext::new());
        Ok(windowless)
    }

    pub fn context(&mut self) -> &mut Context {
        self.binding.enter();
        self.backend.as_mut().expect("it is set on creation")
    }

    pub fn gl(&mut self) -> Gl<'_> {
        Gl::new(self.context())
    }

    fn create(egl: &'static Egl, display: egl::Display, api: GlApi) -> Result<Binding, egl::Error> {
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
        Ok(Binding { egl, display, context, api })
    }
}

impl Drop for Windowless {
    /// The display stays, since other contexts may be on it.
    fn drop(&mut self) {
        let Binding { egl, display, context, .. } = self.binding;
        if egl.get_current_context() == Some(context) {
            let _ = egl.make_current(display, None, None, None);
        }
        let _ = egl.destroy_context(display, context);
    }
}

/// Loads EGL, and through it miniquad's GL functions, which are one set for the whole process.
fn library() -> Result<&'static Egl> {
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
