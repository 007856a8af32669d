use glam::UVec2;
use miniquad::{RenderPass, RenderingBackend};

use super::screen::Screen;
use super::{App, Game, Window};
use crate::gpu::{Offscreen, Windowless};
use crate::{Color, Error, Frame, FrameStats, GlApi, Graphics, Image, Result};

/// Draws with real GL and no window, through EGL: for picture tests, benchmarks and servers.
///
/// ```
/// use palbatch::{Color, Headless, Sprite};
/// let mut headless = Headless::new(64, 64)?;
/// let stats = headless.draw(|frame| {
///     frame.draw(Sprite::rect(8.0, 8.0, 16.0, 16.0).tint(Color::RED));
/// });
/// assert_eq!(stats.draws, 1);
/// assert_eq!(headless.screenshot()?[(10, 10)], Color::RED);
/// # Ok::<(), palbatch::Error>(())
/// ```
pub struct Headless {
    /// Only once a game is played.
    screen: Option<Screen>,
    gfx: Graphics,
    target: Offscreen,
    egl: Windowless,
}

impl Headless {
    /// A picture of this size, on desktop GL if there is any and otherwise on GLES.
    pub fn new(width: u32, height: u32) -> Result<Self> {
        let egl = Windowless::new(GlApi::Desktop).or_else(|_| Windowless::new(GlApi::Es))?;
        Self::on(egl, UVec2::new(width, height))
    }

    /// A picture of this size, on one family of GL.
    pub fn with_api(width: u32, height: u32, api: GlApi) -> Result<Self> {
        Self::on(Windowless::new(api)?, UVec2::new(width, height))
    }

    fn on(mut egl: Windowless, size: UVec2) -> Result<Self> {
        let gfx = Graphics::new(egl.context())?;
        let (side, most) = (size.max_element().into(), gfx.device().max_texture_side.into());
        Error::check_limit("the picture's side on this GPU", side, most)?;
        let mut target = Offscreen::new(&mut egl.gl());
        target.resize(&mut egl.gl(), size, None)?;
        Ok(Self { screen: None, gfx, target, egl })
    }

    /// The renderer, to load art with.
    pub fn graphics(&mut self) -> &mut Graphics {
        &mut self.gfx
    }

    /// A frame over the last picture, for what needs one, such as making an effect or a target.
    pub fn frame(&mut self) -> Frame<'_> {
        self.gfx.frame(self.egl.context(), self.target.surface())
    }

    /// Draws one frame, which starts black. It does not wait for the GPU.
    pub fn draw(&mut self, draw: impl FnOnce(&mut Frame)) -> FrameStats {
        let mut frame = self.frame();
        frame.clear(Color::BLACK);
        draw(&mut frame);
        let stats = frame.finish();
        self.start_gpu();
        stats
    }

    /// Plays one step of 1/60 s and one frame, as a window with these
    /// [`pixels`](crate::Window::pixels) would, for a test of a game.
    pub fn play(&mut self, game: &mut impl Game, app: &mut App) -> Result<FrameStats> {
        let mut frame = self.gfx.frame(self.egl.context(), self.target.surface());
        let size = frame.size().as_uvec2();
        let screen = match &mut self.screen {
            Some(screen) => screen,
            none => none.insert(Screen::new(&mut frame, Some(size))?),
        };
        app.delta = 1.0 / Window::STEPS_PER_SECOND as f32;
        app.time += f64::from(app.delta);
        game.update(app);
        frame.set_time(app.time);
        screen.show(&mut frame, true, |frame| {
            game.draw(frame, app);
            app.screen.clone()
        });
        app.input.forget_changes();
        Ok(frame.finish())
    }

    /// The last frame. It fails if GL has reported an error since the last screenshot.
    pub fn screenshot(&mut self) -> Result<Image> {
        let gl = &mut self.egl.gl();
        let image = self.target.surface().screenshot(gl);
        gl.take_error()?;
        Ok(image)
    }

    /// Sets the GPU going on what it has been given, as [`draw`](Self::draw) does.
    pub fn start_gpu(&mut self) {
        self.egl.gl().flush();
    }

    /// Waits until the GPU has drawn everything, as a timing must.
    pub fn wait_for_gpu(&mut self) {
        self.egl.gl().finish();
    }

    /// The context and the picture's pass, to draw with miniquad directly. In this pass, the
    /// picture's top row is at y = −1.
    pub fn miniquad(&mut self) -> (&mut (dyn RenderingBackend + 'static), RenderPass) {
        (self.egl.context(), self.target.pass)
    }
}
