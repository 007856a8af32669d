use std::cell::Cell;
use std::rc::Rc;

use miniquad::conf::{Conf, Platform, WebGLVersion};
use miniquad::{EventHandler, KeyMods, RenderingBackend};

use super::{Buttons, Key, launch};
use crate::{Color, Frame, Graphics, Overlay, Result, Surface};

/// How [`run`] opens its window.
#[derive(Clone, Debug)]
pub struct Window {
    title: String,
    size: (u32, u32),
    overlay: bool,
    vsync: bool,
}

impl Window {
    /// A resizable window of 1280×720.
    pub fn new(title: impl Into<String>) -> Self {
        Self { title: title.into(), size: (1280, 720), overlay: false, vsync: true }
    }

    /// Sets the size that it opens at.
    pub fn size(self, width: u32, height: u32) -> Self {
        Self { size: (width, height), ..self }
    }

    /// Sets whether the [`Overlay`] shows at the start.
    pub fn overlay(self, overlay: bool) -> Self {
        Self { overlay, ..self }
    }

    /// Sets whether frames wait for the screen. macOS and the web always do.
    pub fn vsync(self, vsync: bool) -> Self {
        Self { vsync, ..self }
    }
}

/// The clock, the input and the window's switches, as a frame sees them.
#[derive(Debug, Default)]
pub struct App {
    /// Seconds since the first frame.
    pub time: f64,
    /// Seconds since the last frame.
    pub delta: f32,
    /// The keyboard.
    pub keys: Buttons<Key>,
    /// Whether the [`Overlay`] is drawn over each frame.
    pub overlay: bool,
    closing: bool,
}

impl App {
    /// Closes the window after this frame.
    pub fn quit(&mut self) {
        self.closing = true;
    }

    /// Whether this is the last frame: the moment to save.
    pub fn closing(&self) -> bool {
        self.closing
    }
}

/// Opens a window and runs until it closes. `set_up` loads what is needed and returns the function
/// that draws each frame. A process can do this once.
///
/// ```no_run
/// use palbatch::{App, Art, Frame, Window};
///
/// palbatch::run(Window::new("Duel"), |gfx| {
///     let knight = gfx.sheet(&Art::load("knight.png")?)?;
///     Ok(move |frame: &mut Frame, app: &mut App| {
///         frame.draw(knight.sprite(0).at(100.0 + app.time as f32, 90.0));
///     })
/// })?;
/// # Ok::<(), palbatch::Error>(())
/// ```
pub fn run<S, F>(window: Window, set_up: S) -> Result<()>
where
    S: FnOnce(&mut Graphics) -> Result<F> + 'static,
    F: FnMut(&mut Frame, &mut App) + 'static,
{
    let conf = Conf {
        window_title: window.title.replace('\0', ""),
        window_width: window.size.0.clamp(1, 16_384) as i32,
        window_height: window.size.1.clamp(1, 16_384) as i32,
        icon: None,
        platform: Platform {
            webgl_version: WebGLVersion::WebGL2,
            swap_interval: Some(window.vsync.into()),
            ..Platform::default()
        },
        ..Conf::default()
    };
    let failure = Rc::new(Cell::new(None));
    let report = Rc::clone(&failure);
    launch::start(conf, move || match Running::new(&window, set_up) {
        Ok(running) => Box::new(running),
        Err(error) => {
            report.set(Some(error));
            Box::new(Closing)
        }
    })?;
    failure.take().map_or(Ok(()), Err)
}

struct Running<F> {
    draw: F,
    app: App,
    overlay: Overlay,
    last_frame_at: Option<f64>,
    gfx: Graphics,
    ctx: Box<dyn RenderingBackend>,
}

impl<F> Running<F> {
    fn new(window: &Window, set_up: impl FnOnce(&mut Graphics) -> Result<F>) -> Result<Self> {
        let mut ctx = miniquad::window::new_rendering_backend();
        let mut gfx = Graphics::new(&mut *ctx)?;
        let draw = set_up(&mut gfx)?;
        gfx.keep_dropped();
        let app = App { overlay: window.overlay, ..App::default() };
        Ok(Self { draw, app, overlay: Overlay::new(), last_frame_at: None, gfx, ctx })
    }
}

impl<F: FnMut(&mut Frame, &mut App)> EventHandler for Running<F> {
    fn update(&mut self) {}

    fn draw(&mut self) {
        let now = miniquad::date::now();
        let delta = (now - self.last_frame_at.replace(now).unwrap_or(now)).max(0.0);
        self.app.time += delta;
        self.app.delta = delta as f32;
        let mut frame = self.gfx.frame(&mut *self.ctx, Surface::window().lend_depth());
        frame.clear(Color::BLACK);
        (self.draw)(&mut frame, &mut self.app);
        if self.app.overlay {
            self.overlay.draw(&mut frame, self.app.delta);
        }
        frame.finish();
        self.ctx.commit_frame();
        self.app.keys.forget_changes();
        if self.app.closing {
            miniquad::window::order_quit();
        }
    }

    /// The program gets one more frame, in which it can see that it is closing.
    fn quit_requested_event(&mut self) {
        if !std::mem::replace(&mut self.app.closing, true) {
            miniquad::window::cancel_quit();
        }
    }

    fn key_down_event(&mut self, key: Key, _: KeyMods, _: bool) {
        self.app.keys.press(key);
    }

    fn key_up_event(&mut self, key: Key, _: KeyMods) {
        self.app.keys.release(key);
    }

    /// miniquad also sends this when focus is lost, after which no key-up would come.
    fn window_minimized_event(&mut self) {
        self.app.keys.release_all();
    }
}

/// Stands in after a failed set-up.
struct Closing;

impl EventHandler for Closing {
    fn update(&mut self) {
        miniquad::window::order_quit();
    }

    fn draw(&mut self) {}
}
