use std::io::{BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Stdio};

use palbatch::{Color, Image, Swap};
use serde_json::json;

use super::Stage;
use super::browser::Browser;
use super::desktop::Desktop;
use crate::night;
use crate::support::*;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// `palbatch web --serve`, running.
struct Site {
    server: Child,
    folder: PathBuf,
    url: String,
}

impl Site {
    fn build(project: impl AsRef<Path>, arguments: &str) -> Self {
        let mut command = palbatch(project, &format!("web --serve --port 0 {arguments}"));
        // `scripts/test` sets this where the usual Rust has no wasm target.
        if let Ok(rust) = std::env::var("PALBATCH_CROSS_RUST") {
            command
                .env("PATH", format!("{rust}:{}", std::env::var("PATH").unwrap()))
                .env_remove("RUSTC");
        }
        command
            .env("CARGO_TARGET_DIR", Path::new(ROOT).join("target/cross"))
            .stderr(Stdio::inherit());
        let mut server = command.spawn().unwrap();
        let mut lines = BufReader::new(server.stdout.take().unwrap()).lines().map(Result::unwrap);
        Self { folder: lines.next().expect("it builds").into(), url: lines.next().unwrap(), server }
    }

    fn status_of(&self, path: &str) -> String {
        let address = self.url.trim_start_matches("http://").trim_end_matches('/');
        let mut stream = std::net::TcpStream::connect(address).unwrap();
        write!(stream, "GET {path} HTTP/1.0\r\nHost: {address}\r\n\r\n").unwrap();
        let mut head = [0; 12];
        stream.read_exact(&mut head).unwrap();
        String::from_utf8_lossy(&head[9..]).into()
    }
}

impl Drop for Site {
    fn drop(&mut self) {
        let _ = self.server.kill();
        let _ = self.server.wait();
    }
}

/// Listens to what goes to the speakers, and plugs in a gamepad that the test can press.
const INSTRUMENTS: &str = "
    let loudest = 0;
    const connect = AudioNode.prototype.connect;
    AudioNode.prototype.connect = function (to) {
        if (to instanceof AudioDestinationNode) {
            const ear = new AnalyserNode(this.context), samples = new Float32Array(ear.fftSize);
            connect.call(this, ear);
            setInterval(() => (ear.getFloatTimeDomainData(samples), loudest = Math.max(loudest, ...samples)), 40);
        }
        return connect.call(this, to);
    };
    const pad = { buttons: [{ pressed: false }], axes: [0, 0, 0, 0] };
    navigator.getGamepads = () => [null, pad];";

#[test]
fn the_game_plays_in_a_browser_with_sound_and_a_clean_console() {
    let site = Site::build(ROOT, "--example brawl");
    let bytes = site.folder.join("game.wasm").metadata().unwrap().len();
    assert!(bytes < 1_700_000, "{bytes}");
    let mut browser = Browser::open(&site.url, (1280, 720, 1.0), INSTRUMENTS);
    browser.play_from_title_to_game_over();
    assert!(browser.evaluate("loudest").as_f64().unwrap() > 0.1);
    eventually("the title, by gamepad", || {
        browser.evaluate("pad.buttons[0].pressed = !pad.buttons[0].pressed");
        (!browser.pixels().contains(&Color::hex(0xff7a4a))).then_some(())
    });

    browser.evaluate("gl.getExtension('WEBGL_lose_context').loseContext()");
    eventually("the explanation", || {
        browser
            .evaluate("document.body.innerText")
            .as_str()?
            .contains("Reload the page")
            .then_some(())
    });
}

#[test]
fn a_fixed_scene_has_the_same_pixels_in_a_window_and_a_browser() {
    let site = Site::build(ROOT, "--example materials");
    let (mut window, mut browser) =
        (Desktop::silent("materials"), Browser::open(&site.url, (1280, 720, 1.0), ""));
    window.wait_for(0xc05030);
    browser.wait_for(0xc05030);
    let levels = |pixels: Vec<Color>| pixels.into_iter().flat_map(<[u8; 4]>::from);
    let gaps = levels(window.pixels()).zip(levels(browser.pixels())).map(|(a, b)| a.abs_diff(b));
    assert!(gaps.max() <= Some(1));
}

/// A crate of its own, with none of the engine's features.
fn new_project(name: &str, source: &str) -> tempfile::TempDir {
    let project = tempfile::tempdir().unwrap();
    let path = |name| project.path().join(name);
    let manifest = format!(
        "[package]\nname = '{name}'\nedition = '2024'\n[dependencies]\npalbatch = {{ path = '{ROOT}', default-features = false }}"
    );
    std::fs::create_dir(path("src")).unwrap();
    std::fs::write(path("Cargo.toml"), manifest).unwrap();
    std::fs::write(path("src/main.rs"), source).unwrap();
    std::fs::copy(Path::new(ROOT).join("Cargo.lock"), path("Cargo.lock")).unwrap();
    project
}

/// Below the water line, each colour shows as the next one.
const NIGHT_GAME: &str = r#"
#[allow(dead_code)]
mod night;
use palbatch::*;

fn main() -> Result<()> {
    run(Window::new("Night").pixels(night::SIZE.x, night::SIZE.y), |gfx| {
        let night = night::Night::new(gfx);
        let mut colors = Vec::from(night::COLORS.map(Color::hex));
        colors.push(night::HUD);
        let own = gfx.palette(&colors)?;
        colors.rotate_left(1);
        let water = gfx.palette(&colors)?;
        Ok(move |frame: &mut Frame, app: &mut App| {
            night.draw(frame, ivec2(55, 50), 1);
            if app.input.keys.pressed(Key::Space) {
                app.screen = Some(Material::scanline_pass(&own, [(40.0, &water)]));
            }
        })
    })
}"#;

#[test]
fn a_lit_scene_and_a_water_line_match_the_reference_in_a_browser() {
    let project = new_project("night", NIGHT_GAME);
    let scene = Path::new(ROOT).join("tests/engine/night.rs");
    std::fs::copy(scene, project.path().join("src/night.rs")).unwrap();
    let site = Site::build(&project, "");
    let size = 3 * night::SIZE;
    let mut browser = Browser::open(&site.url, (size.x, size.y, 1.0), "");
    let lit = night::expected(night::SIZE, palbatch::ivec2(55, 50), 1, true);
    let lit = Image::from_fn(size.x, size.y, |x, y| lit[(x / 3, y / 3)]);
    browser.wait_for(night::COLORS[0]);
    assert!(browser.pixels() == lit.pixels());

    let mut colors = Vec::from(night::COLORS.map(Color::hex));
    colors.push(night::HUD);
    let next = lit.apply(&Swap::ramp(&colors[..colors.len() - 1], &colors[1..]));
    let flooded =
        Image::from_fn(size.x, size.y, |x, y| if y < 3 * 40 { &lit } else { &next }[(x, y)]);
    browser.tap("Space");
    eventually("the water line", || (browser.pixels() == flooded.pixels()).then_some(()));
}

const NEW_GAME: &str = r#"
use palbatch::*;

fn main() -> Result<()> {
    run(Window::new("New").pixels(320, 180), |gfx| {
        let dot = gfx.sheet(&Art::load("assets/a b/../a b/dot#1.png")?)?;
        let mut mark = Vec2::ZERO;
        Ok(move |frame: &mut Frame, app: &mut App| {
            if app.input.mouse.pressed(MouseButton::Left) {
                mark = app.input.pointer.floor();
            }
            frame.clear(Color::BLUE);
            frame.draw(dot.sprite(0).pivot(Pivot::TOP_LEFT).at(mark.x, mark.y));
        })
    })
}"#;

#[test]
fn a_new_project_runs_on_a_dense_screen_and_clicks_land_on_their_pixel() {
    let project = new_project("new-game", NEW_GAME);
    let path = |name| project.path().join(name);
    std::fs::create_dir_all(path("assets/a b")).unwrap();
    Image::from_fn(1, 1, |_, _| Color::RED).save(path("assets/a b/dot#1.png")).unwrap();
    std::fs::write(path("assets/.private"), "").unwrap();
    std::fs::write(path("assets/<b>bold"), "").unwrap();
    let site = Site::build(&project, "");
    assert!(site.url.starts_with("http://127.0.0.1:"));
    std::fs::write(site.folder.with_file_name("outside"), "").unwrap();
    let statuses = ["/", "/assets/.private", "/../outside", "/%2e%2e/outside"]
        .map(|path| site.status_of(path));
    assert_eq!(statuses, ["200", "404", "404", "404"]);

    // 1250×750 device pixels hold 960×540, from 145,105.
    let mut browser = Browser::open(&site.url, (1000, 600, 1.25), "");
    browser.wait_for(0xff0000);
    let css = |x: usize, y: usize| json!({ "x": (146.5 + 3.0 * x as f32) / 1.25, "y": (106.5 + 3.0 * y as f32) / 1.25 });
    let expect_mark = |browser: &mut Browser, x: usize, y: usize| {
        let corner = (105 + 3 * y) * 1250 + 145 + 3 * x;
        let pixels = eventually("the mark", || {
            Some(browser.pixels()).filter(|pixels| pixels[corner] == Color::RED)
        });
        let count = |color| pixels.iter().filter(|&&pixel| pixel == color).count();
        assert_eq!(
            (count(Color::RED), count(Color::BLUE), pixels[corner + 2502]),
            (9, 960 * 540 - 9, Color::RED)
        );
    };
    for kind in ["mousePressed", "mouseReleased"] {
        let mut event = css(200, 77);
        (event["type"], event["button"]) = (json!(kind), json!("left"));
        browser.call("Input.dispatchMouseEvent", event);
    }
    expect_mark(&mut browser, 200, 77);
    browser.call(
        "Input.dispatchTouchEvent",
        json!({ "type": "touchStart", "touchPoints": [css(319, 179)] }),
    );
    expect_mark(&mut browser, 319, 179);

    let wasm = std::fs::read(site.folder.join("game.wasm")).unwrap();
    let holds = |name: &str| wasm.windows(name.len()).any(|bytes| bytes == name.as_bytes());
    assert!(holds("pb_resolve") && !holds("pb_bayer"), "it carries lighting that it does not use");

    // The page names a missing asset, as text.
    drop(browser);
    std::fs::remove_file(site.folder.join("assets/<b>bold")).unwrap();
    let mut browser = Browser::open(&site.url, (320, 180, 1.0), "");
    eventually("the name", || {
        browser.evaluate("document.body.innerText").as_str()?.contains("<b>bold").then_some(())
    });
}

#[test]
fn a_missing_wasm_target_gets_the_command_that_installs_it() {
    let folder = tempfile::tempdir().unwrap();
    // A `rustc` that names a folder of libraries which is not there.
    std::os::unix::fs::symlink("/bin/echo", folder.path().join("rustc")).unwrap();
    assert_refused(
        palbatch(&folder, "web").env("PATH", folder.path()),
        &["rustup target add wasm32-unknown-unknown"],
    );
}
