//! Last Light: hold an island against waves of recoloured enemies while dusk falls.

#![deny(unsafe_code)]

mod arena;
mod assets;
mod hud;
mod light;

use arena::Arena;
use assets::{Assets, COSTUMES};
use palbatch::{App, Frame, Game, Hot, Input, Key, MouseButton, PadButton, Vec2, Window};

const SCREEN: Vec2 = Vec2::new(426.0, 240.0);

#[derive(Clone, Copy, PartialEq)]
enum Screen {
    Title,
    Select,
    Fight,
    Over,
}

struct Brawl {
    assets: Hot<Assets>,
    screen: Screen,
    /// Seconds on this screen.
    age: f32,
    costume: usize,
    arena: Arena,
    best: u32,
    most_draws: u32,
}

fn main() -> palbatch::Result<()> {
    palbatch::run(Window::new("Last Light").pixels(SCREEN.x as u32, SCREEN.y as u32), |gfx| {
        let assets = Hot::load(gfx, Assets::load)?;
        let arena = Arena::new(&assets.island, 0);
        Ok(Brawl {
            assets,
            screen: Screen::Title,
            age: 0.0,
            costume: 0,
            arena,
            best: 0,
            most_draws: 0,
        })
    })
}

/// The one button: it confirms, and it swings.
fn action(input: &Input) -> bool {
    input.keys.pressed(Key::Space)
        || input.keys.pressed(Key::Enter)
        || input.mouse.pressed(MouseButton::Left)
        || input.pad.pressed(PadButton::South)
}

impl Brawl {
    fn go(&mut self, screen: Screen, app: &mut App) {
        (self.screen, self.age) = (screen, 0.0);
        app.audio.set_music((screen == Screen::Fight).then_some(&self.assets.theme), 0.5);
        if screen != Screen::Over {
            self.arena = Arena::new(&self.assets.island, self.costume);
        }
    }

    fn choose_costume(&mut self, input: &Input) {
        let pressed =
            |key, button| usize::from(input.keys.pressed(key) || input.pad.pressed(button));
        let back = pressed(Key::Left, PadButton::Left) * (COSTUMES.len() - 1);
        self.costume =
            (self.costume + back + pressed(Key::Right, PadButton::Right)) % COSTUMES.len();
        if input.mouse.pressed(MouseButton::Left) {
            self.costume = hud::costume_at(input.pointer.x);
        }
    }
}

impl Game for Brawl {
    fn update(&mut self, app: &mut App) {
        self.age += app.delta;
        app.overlay ^= app.input.keys.pressed(Key::O);
        app.fullscreen ^= app.input.keys.pressed(Key::F);
        if app.input.keys.pressed(Key::Escape) {
            app.quit();
        }
        let action = action(&app.input);
        match self.screen {
            Screen::Title if action => self.go(Screen::Select, app),
            Screen::Select => {
                self.choose_costume(&app.input);
                if action {
                    self.go(Screen::Fight, app);
                }
            }
            Screen::Fight => {
                self.arena.update(app, &self.assets, action);
                self.best = self.best.max(self.arena.score);
                if self.arena.hero.health == 0 {
                    self.go(Screen::Over, app);
                }
            }
            // The pause keeps a last wild swing from skipping the score.
            Screen::Over if action && self.age > 1.0 => self.go(Screen::Title, app),
            Screen::Title | Screen::Over => {}
        }
    }

    fn draw(&mut self, frame: &mut Frame, app: &mut App) {
        self.assets.reload(frame);
        let assets = &*self.assets;
        // This cannot fail: the same colours made the palette.
        let _ = assets.move_water(frame, app.time);
        let fighting = self.screen == Screen::Fight;
        self.arena.draw(frame, assets, if fighting { app.progress } else { 1.0 }, fighting);
        match self.screen {
            Screen::Title => hud::title(frame, assets, self.age),
            Screen::Select => hud::select(frame, assets, self.costume, self.age),
            Screen::Fight => hud::fight(frame, assets, &self.arena),
            Screen::Over => hud::over(frame, assets, &self.arena, self.best, self.age),
        }
        // One more puts the picture in the window.
        self.most_draws = self.most_draws.max(frame.stats().draws + 1);
        if app.closing() {
            println!("Best score {}, in at most {} draws a frame", self.best, self.most_draws);
        }
    }
}
