use std::io::Read;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use palbatch::Color;

use super::Stage;
use crate::support::*;

/// An example in a window, on a machine with no sound device unless it is given one.
pub struct Desktop {
    program: Child,
    display: Display,
}

impl Desktop {
    pub fn start(example: &str, alsa_config: &Path) -> Self {
        let display = Display::start();
        let path =
            Path::new(env!("CARGO_BIN_EXE_palbatch")).with_file_name("examples").join(example);
        let mut command = Command::new(path);
        command
            .env("DISPLAY", &display.name)
            .env("ALSA_CONFIG_PATH", alsa_config)
            .stdout(Stdio::piped());
        let program =
            command.spawn().expect("`cargo test` builds the examples, unless it is given --test");
        display.focus("[A-Za-z]");
        Self { program, display }
    }

    pub fn silent(example: &str) -> Self {
        Self::start(example, Path::new("/dev/null"))
    }
}

impl Stage for Desktop {
    fn pixels(&mut self) -> Vec<Color> {
        assert_eq!(self.program.try_wait().unwrap(), None, "it has stopped");
        self.display.pixels()
    }

    fn tap(&mut self, key: &str) {
        self.display.xdotool(&format!("key {}", key.replace("Space", "space")));
    }
}

impl Drop for Desktop {
    fn drop(&mut self) {
        let _ = self.program.kill();
        let _ = self.program.wait();
    }
}

#[test]
fn the_game_plays_to_its_end_in_few_draws() {
    let mut game = Desktop::silent("brawl");
    game.play_from_title_to_game_over();
    game.tap("Escape");
    let mut farewell = String::new();
    game.program.stdout.take().unwrap().read_to_string(&mut farewell).unwrap();
    let numbers: Vec<u32> =
        farewell.split([' ', ',']).filter_map(|word| word.parse().ok()).collect();
    assert!(matches!(numbers[..], [(1..), 1..=5]), "{farewell}");
}

#[test]
fn every_example_draws_something() {
    for entry in Path::new("examples").read_dir().unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap();
        let mut example = Desktop::silent(name);
        eventually(name, || {
            let colors: std::collections::HashSet<_> = example.pixels().into_iter().collect();
            (colors.len() > 4).then_some(())
        });
        example.tap("Space");
        example.pixels();
        assert!(
            Path::new(&format!("docs/pictures/{name}.png")).exists(),
            "{name} is not in the gallery"
        );
    }
}

#[test]
fn the_wheel_mouse_and_keys_reach_a_program_and_lost_focus_releases_them() {
    let mut camera = Desktop::silent("camera");
    let settled = |camera: &mut Desktop| {
        eventually("a still picture", || {
            // The left of the map has nothing that is animated.
            let left = |camera: &mut Desktop| {
                let pixels = camera.pixels();
                Vec::from_iter((30..360).flat_map(|y| &pixels[y * 1280..][..200]).copied())
            };
            let before = left(camera);
            std::thread::sleep(std::time::Duration::from_millis(400));
            (before == left(camera) && before.iter().any(|&pixel| pixel != Color::BLACK))
                .then_some(before)
        })
    };
    let mut last = settled(&mut camera);
    for events in
        ["mousemove 150 160 click 1", "click 5", "key p", "keydown Down sleep 0.2 windowfocus 0"]
    {
        camera.display.xdotool(events);
        last = eventually(events, || Some(settled(&mut camera)).filter(|now| *now != last));
    }
}

/// ALSA writes what it would play into a pipe, which is read at about the speed of sound.
#[test]
fn effects_music_and_volume_reach_the_output() {
    let folder = tempfile::tempdir().unwrap();
    let [config, pipe] = ["alsa.conf", "sound"].map(|name| folder.path().join(name));
    succeeded(Command::new("mkfifo").arg(&pipe).output());
    let device =
        format!("pcm.default {{ type file slave.pcm {{ type null }} file {pipe:?} format raw }}");
    std::fs::write(&config, device).unwrap();
    let mut example = Desktop::start("sound", &config);
    example.wait_for(0xffffff);
    example.tap("Space");
    let mut output = std::fs::File::open(pipe).unwrap();
    // The loudest of the next so many stereo seconds.
    let mut peak = |seconds: f32| {
        let mut bytes = vec![0; (seconds * 48_000.0) as usize * 8];
        output.read_exact(&mut bytes).unwrap();
        bytes
            .as_chunks()
            .0
            .iter()
            .map(|&sample| f32::from_le_bytes(sample).abs())
            .fold(0.0, f32::max)
    };
    eventually("the hit", || (peak(0.1) > 0.3).then_some(()));
    eventually("silence", || (peak(0.2) == 0.0).then_some(()));
    example.tap("m");
    eventually("the music", || (peak(0.1) > 0.1).then_some(()));
    let loud = peak(13.0);
    assert!(peak(13.0) > 0.9 * loud, "the tune is 12.8 s long, and loops");
    example.tap("q");
    eventually("a quarter of the volume", || (peak(0.4) < 0.3 * loud).then_some(()));
    assert!((peak(13.0) / loud - 0.25).abs() < 0.02);
}
