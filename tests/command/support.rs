use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Output, Stdio};

/// The command, in `folder`, with no display.
pub fn palbatch(folder: impl AsRef<Path>, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_palbatch"));
    command.current_dir(folder).args(arguments.split_whitespace());
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

/// Returns what it printed to stdout and to stderr.
#[track_caller]
pub fn succeeded(output: std::io::Result<Output>) -> (String, String) {
    let Output { status, stdout, stderr } = output.unwrap();
    let [stdout, stderr] = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(status.success(), "{stderr}");
    (stdout, stderr)
}

#[track_caller]
pub fn json(output: std::io::Result<Output>) -> serde_json::Value {
    serde_json::from_str(&succeeded(output).0).unwrap()
}

/// It must fail with status 1 and one line that holds all of `words`.
#[track_caller]
pub fn assert_refused(command: &mut Command, words: &[&str]) {
    let output = command.output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!((output.status.code(), message.lines().count()), (Some(1), 1), "{message}");
    assert!(words.iter().all(|word| message.contains(word)), "{message}");
}

/// Asks until the answer is there, however slow the machine.
#[track_caller]
pub fn eventually<T>(what: &str, mut ask: impl FnMut() -> Option<T>) -> T {
    let deadline = std::time::Instant::now() + std::time::Duration::from_secs(60);
    loop {
        match ask() {
            Some(answer) => return answer,
            None => assert!(std::time::Instant::now() < deadline, "{what} never came"),
        }
        std::thread::sleep(std::time::Duration::from_millis(50));
    }
}

/// A virtual X server of our own.
pub struct Display {
    server: Child,
    pub name: String,
    /// Holds the file that the server draws in.
    folder: tempfile::TempDir,
}

impl Display {
    pub fn start() -> Self {
        let arguments = "-displayfd 1 -screen 0 1280x720x24 -nolisten tcp -noreset".split(' ');
        let folder = tempfile::tempdir().unwrap();
        let server = Command::new("Xvfb")
            .args(arguments)
            .arg("-fbdir")
            .arg(folder.path())
            .stdout(Stdio::piped())
            .spawn();
        let mut server = server.expect("Xvfb, which scripts/test installs");
        let mut number = String::new();
        BufReader::new(server.stdout.take().unwrap()).read_line(&mut number).unwrap();
        Self { server, name: format!(":{}", number.trim()), folder }
    }

    /// What is on the screen, in reading order.
    pub fn pixels(&self) -> Vec<palbatch::Color> {
        let dump = std::fs::read(self.folder.path().join("Xvfb_screen0")).unwrap();
        let pixels = dump[dump.len() - 1280 * 720 * 4..].as_chunks().0;
        pixels.iter().map(|&[b, g, r, _]| palbatch::Color::rgb(r, g, b)).collect()
    }

    pub fn xdotool(&self, arguments: &str) {
        let mut command = Command::new("timeout");
        command.args(["60", "xdotool"]).args(arguments.split(' ')).env("DISPLAY", &self.name);
        succeeded(command.output());
    }

    /// Waits for a window with this title, and gives it the keyboard.
    pub fn focus(&self, title: &str) {
        self.xdotool(&format!("search --sync --onlyvisible --name {title} windowfocus --sync"));
    }
}

impl Drop for Display {
    fn drop(&mut self) {
        // Asked politely, it removes its socket.
        let _ = Command::new("sh").arg("-c").arg(format!("kill {}", self.server.id())).status();
        let _ = self.server.wait();
    }
}
