//! Whole programs, driven by real events in a window and in a browser.

mod browser;
mod desktop;
mod web;

use palbatch::Color;

use crate::support::eventually;

/// A place where a program runs.
trait Stage {
    fn pixels(&mut self) -> Vec<Color>;
    /// `key` is `Space` or `Right`.
    fn tap(&mut self, key: &str);

    fn wait_for(&mut self, color: u32) {
        eventually(&format!("{color:06x}"), || {
            self.pixels().contains(&Color::hex(color)).then_some(())
        });
    }

    /// Each screen has a heading, or hearts, in a colour of its own.
    fn play_from_title_to_game_over(&mut self) {
        self.wait_for(0xffd25e);
        self.tap("Space");
        self.wait_for(0x9be8ff);
        self.tap("Right");
        self.tap("Space");
        self.wait_for(0xff3355);
        // Swings for a while, which scores, and then stands still until the end.
        for _ in 0..20 {
            self.tap("Space");
            std::thread::sleep(std::time::Duration::from_millis(250));
        }
        self.wait_for(0xff7a4a);
    }
}
