use std::cell::Cell;
use std::rc::Rc;

use glam::UVec2;
use miniquad::EventHandler;
use miniquad::conf::{Conf, Platform, WebGLVersion};

use super::running::Running;
use super::{Game, launch};
use crate::{Frame, Result};

/// How [`run`] opens its window.
///
/// ```
/// # use palbatch::*;
/// let window = Window::new("Duel").size(960, 540).pixels(320, 180).overlay(true);
/// ```
#[derive(Clone, Debug)]
#[must_use = "a `Window` opens only when it is given to `run`, and its builders return a changed copy"]
#[non_exhaustive]
pub struct Window {
    /// The text in the title bar.
    pub title: String,
    /// The width and height that the window opens at, in pixels.
    pub size: UVec2,
    /// Whether the [`Overlay`](crate::Overlay) shows at the start.
    pub overlay: bool,
    /// Whether frames wait for the screen's refresh.
    pub vsync: bool,
    /// Whether frames are measured in a dense screen's physical pixels.
    pub high_dpi: bool,
    /// The fixed size of every frame in pixels, or `None` to follow the window's size. Set it with
    /// [`pixels`](Self::pixels()), which also turns on `high_dpi`.
    pub pixels: Option<UVec2>,
    /// How many times a second [`Game::update`] runs.
    pub steps_per_second: u32,
}

impl Window {
    pub(super) const STEPS_PER_SECOND: u32 = 60;

    /// A resizable window of 1280×720 pixels.
    pub fn new(title: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            size: UVec2::new(1280, 720),
            overlay: false,
            vsync: true,
            high_dpi: false,
            pixels: None,
            steps_per_second: Self::STEPS_PER_SECOND,
        }
    }

    /// Sets the size that the window opens at, in pixels.
    pub fn size(self, width: u32, height: u32) -> Self {
        Self { size: UVec2::new(width, height), ..self }
    }

    /// Sets whether the [`Overlay`](crate::Overlay) shows at the start.
    pub fn overlay(self, overlay: bool) -> Self {
        Self { overlay, ..self }
    }

    /// Gives every frame this size. It is shown enlarged by the greatest whole number of the
    /// screen's own pixels that fits, with black bars around it.
    pub fn pixels(self, width: u32, height: u32) -> Self {
        Self { pixels: Some(UVec2::new(width, height)), high_dpi: true, ..self }
    }

    /// Sets whether frames are measured in a dense screen's own pixels, which makes them sharper
    /// and their contents smaller.
    pub fn high_dpi(self, high_dpi: bool) -> Self {
        Self { high_dpi, ..self }
    }

    /// Sets how many times a second [`Game::update`] runs. The default is 60.
    pub fn steps_per_second(self, steps_per_second: u32) -> Self {
        Self { steps_per_second, ..self }
    }

    /// Sets whether frames wait for the screen's refresh. On macOS and the web they always do.
    pub fn vsync(self, vsync: bool) -> Self {
        Self { vsync, ..self }
    }
}

/// Opens a window and runs until it closes. `set_up` loads what is needed and returns a
/// [`Game`], or just a closure that draws. A process can do this once. In a browser it returns at
/// once, and the page shows any error.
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
pub fn run<S, G>(window: Window, set_up: S) -> Result<()>
where
    S: FnOnce(&mut Frame) -> Result<G> + 'static,
    G: Game + 'static,
{
    let conf = Conf {
        window_title: window.title.replace('\0', ""),
        window_width: window.size.x.clamp(1, 16_384) as i32,
        window_height: window.size.y.clamp(1, 16_384) as i32,
        high_dpi: window.high_dpi,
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
            #[cfg(target_arch = "wasm32")]
            crate::browser::fail(&error.to_string());
            report.set(Some(error));
            Box::new(Closing)
        }
    })?;
    failure.take().map_or(Ok(()), Err)
}

/// Closes the window after a failed set-up, since miniquad needs some event handler.
struct Closing;

impl EventHandler for Closing {
    fn update(&mut self) {
        miniquad::window::order_quit();
    }

    fn draw(&mut self) {}
}
