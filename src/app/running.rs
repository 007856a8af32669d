//! The loop: miniquad's events in, steps and frames out.

use glam::Vec2;
use miniquad::{EventHandler, KeyMods, RenderingBackend, TouchPhase, window};

use super::game::Clock;
use super::screen::Screen;
use super::{App, Game, Input, Key, MouseButton, Window};
use crate::{Frame, Graphics, Overlay, Result, Surface};

/// What miniquad reports for one notch of the wheel.
const NOTCH: f32 = if cfg!(windows) {
    120.0
} else if cfg!(target_arch = "wasm32") {
    100.0
} else if cfg!(target_os = "macos") {
    10.0
} else {
    1.0
};

pub(super) struct Running<G> {
    game: G,
    app: App,
    /// Steps and frames come at different times, so each has its own record of what is new.
    /// The frames' is in `app`.
    step_input: Input,
    #[cfg(feature = "gamepad")]
    pads: super::gamepad::Pads,
    clock: Clock,
    screen: Screen,
    fullscreen: bool,
    overlay: Overlay,
    gfx: Graphics,
    ctx: Box<dyn RenderingBackend>,
}

impl<G: Game> Running<G> {
    pub fn new(window: &Window, set_up: impl FnOnce(&mut Frame) -> Result<G>) -> Result<Self> {
        let mut ctx = window::new_rendering_backend();
        let mut gfx = Graphics::new(&mut *ctx)?;
        let mut frame = gfx.frame(&mut *ctx, Surface::window().lend_depth());
        let screen = Screen::new(&mut frame, window.pixels)?;
        let game = set_up(&mut frame)?;
        frame.keep_dropped();
        frame.finish();
        Ok(Self {
            game,
            app: App { overlay: window.overlay, ..App::default() },
            step_input: Input::default(),
            #[cfg(feature = "gamepad")]
            pads: super::gamepad::Pads::new(),
            clock: Clock::new(window.steps_per_second),
            screen,
            fullscreen: false,
            overlay: Overlay::new(),
            gfx,
            ctx,
        })
    }

    fn record(&mut self, event: impl Fn(&mut Input)) {
        event(&mut self.app.input);
        event(&mut self.step_input);
    }

    fn run_steps(&mut self, steps: u32) {
        std::mem::swap(&mut self.app.input, &mut self.step_input);
        self.app.delta = self.clock.step as f32;
        for _ in 0..steps {
            self.game.update(&mut self.app);
            self.app.input.forget_changes();
        }
        std::mem::swap(&mut self.app.input, &mut self.step_input);
    }
}

impl<G: Game> EventHandler for Running<G> {
    fn update(&mut self) {
        #[cfg(feature = "gamepad")]
        self.pads.poll([&mut self.app.input, &mut self.step_input]);
    }

    fn draw(&mut self) {
        let (delta, steps) = self.clock.tick(miniquad::date::now());
        self.app.time += delta;
        self.run_steps(steps);
        let Self { game, app, .. } = self;
        (app.delta, app.progress) = (delta as f32, self.clock.progress());
        self.gfx.set_time(app.time);
        if app.overlay {
            let pressed = |key| app.input.keys.pressed(key);
            app.overlay_page =
                if pressed(Key::F1) { app.overlay_page.next() } else { app.overlay_page };
            self.overlay.page = app.overlay_page;
            if pressed(Key::F2) {
                self.overlay.toggle_freeze(&mut self.gfx);
            }
            self.overlay.step(isize::from(pressed(Key::F4)) - isize::from(pressed(Key::F3)));
        }
        let mut frame = self.gfx.frame(&mut *self.ctx, Surface::window().lend_depth());
        self.screen.show(&mut frame, app.screen.is_some(), |frame| {
            match app.overlay {
                true => self.overlay.watch(frame, |frame| game.draw(frame, app)),
                false => game.draw(frame, app),
            }
            app.screen.clone()
        });
        if app.overlay {
            self.overlay.draw(&mut frame, app.delta);
        }
        frame.finish();
        self.screen.learn_from(&self.gfx);
        self.ctx.commit_frame();
        app.input.forget_changes();
        if std::mem::replace(&mut self.fullscreen, app.fullscreen) != app.fullscreen {
            window::set_fullscreen(app.fullscreen);
        }
        if app.closing {
            window::order_quit();
        }
    }

    /// The program gets one more frame, in which it can see that it is closing.
    fn quit_requested_event(&mut self) {
        if !std::mem::replace(&mut self.app.closing, true) {
            window::cancel_quit();
        }
    }

    fn key_down_event(&mut self, key: Key, _: KeyMods, _: bool) {
        self.record(|input| input.keys.set(key, true));
    }

    fn key_up_event(&mut self, key: Key, _: KeyMods) {
        self.record(|input| input.keys.set(key, false));
    }

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        let pointer = self.screen.to_picture(x, y);
        self.record(|input| input.pointer = pointer);
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.mouse_motion_event(x, y);
        self.record(|input| input.mouse.set(button, true));
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.mouse_motion_event(x, y);
        self.record(|input| input.mouse.set(button, false));
    }

    fn mouse_wheel_event(&mut self, x: f32, y: f32) {
        self.record(|input| input.wheel += Vec2::new(x, y) / NOTCH);
    }

    fn touch_event(&mut self, phase: TouchPhase, finger: u64, x: f32, y: f32) {
        let (position, down) = (
            self.screen.to_picture(x, y),
            matches!(phase, TouchPhase::Started | TouchPhase::Moved),
        );
        self.record(|input| input.touch(finger, position, down));
    }

    /// miniquad also sends this when focus is lost.
    fn window_minimized_event(&mut self) {
        self.record(Input::release_all);
    }
}
