//! Looping music and an effect. Run it with `--features sound`.

#![deny(unsafe_code)]

use palbatch::{App, Frame, Key, Sound, Text, Window};

fn main() -> palbatch::Result<()> {
    palbatch::run(Window::new("Sound").size(640, 360), |_| {
        let hit = Sound::load("assets/brawl/hit.wav")?;
        let theme = Sound::load("assets/brawl/theme.wav")?;
        let (mut playing, mut quiet) = (false, false);
        Ok(move |frame: &mut Frame, app: &mut App| {
            if app.input.keys.pressed(Key::Space) {
                app.audio.play(&hit, 1.0);
            }
            if app.input.keys.pressed(Key::M) {
                playing ^= true;
                app.audio.set_music(playing.then_some(&theme), 1.0);
            }
            if app.input.keys.pressed(Key::Q) {
                quiet ^= true;
                app.audio.set_volume(if quiet { 0.25 } else { 1.0 });
            }
            let help = format!("Space  a hit\nM      music: {playing}\nQ      quiet: {quiet}");
            frame.draw(Text::new(&help).size(32.0).at(120.0, 120.0));
        })
    })
}
