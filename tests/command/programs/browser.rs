//! Headless Chromium, driven over its DevTools pipe.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use base64::Engine;
use palbatch::{Color, Image};
use serde_json::{Value, json};

use super::Stage;
use crate::support::eventually;

const FLAGS: &str = "--headless --remote-debugging-pipe --use-angle=swiftshader --enable-unsafe-swiftshader \
    --disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync \
    --no-proxy-server --force-color-profile=srgb --mute-audio";

pub struct Browser {
    process: Child,
    replies: BufReader<ChildStdout>,
    session: Option<String>,
    calls: u64,
    /// Whatever reached the console.
    pub console: Vec<String>,
    _profile: tempfile::TempDir,
}

impl Browser {
    /// `script` runs before the page's own.
    pub fn open(url: &str, (width, height, ratio): (u32, u32, f32), script: &str) -> Self {
        let profile = tempfile::tempdir().unwrap();
        // The pipe is descriptors 3 and 4. As root, Chromium does not start with its sandbox.
        let start = format!(
            r#"[ "$(id -u)" = 0 ] && root=--no-sandbox
            exec chromium {FLAGS} $root --user-data-dir="$0" about:blank 3<&0 4>&1 >/dev/null 2>&1"#
        );
        let mut command = Command::new("sh");
        command
            .args(["-c", &start])
            .arg(profile.path())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped());
        let mut process = command.spawn().unwrap();
        let replies = BufReader::new(process.stdout.take().unwrap());
        let mut browser = Self {
            process,
            replies,
            session: None,
            calls: 0,
            console: Vec::new(),
            _profile: profile,
        };
        let page = browser.call("Target.createTarget", json!({ "url": "about:blank" }));
        let attached = browser.call(
            "Target.attachToTarget",
            json!({ "targetId": page["targetId"], "flatten": true }),
        );
        browser.session = attached["sessionId"].as_str().map(String::from);
        for domain in ["Runtime", "Log", "Page"] {
            browser.call(&format!("{domain}.enable"), json!({}));
        }
        let metrics = json!({ "width": width, "height": height, "deviceScaleFactor": ratio, "mobile": false });
        browser.call("Emulation.setDeviceMetricsOverride", metrics);
        browser.call("Emulation.setFocusEmulationEnabled", json!({ "enabled": true }));
        browser.call("Page.addScriptToEvaluateOnNewDocument", json!({ "source": script }));
        browser.call("Page.navigate", json!({ "url": url }));
        let loaded = "location.protocol == 'http:' && document.readyState == 'complete'";
        eventually("the page", || (browser.evaluate(loaded) == true).then_some(()));
        browser
    }

    pub fn call(&mut self, method: &str, params: Value) -> Value {
        self.calls += 1;
        let mut request = json!({ "id": self.calls, "method": method, "params": params });
        self.session.iter().for_each(|session| request["sessionId"] = json!(session));
        self.process.stdin.as_ref().unwrap().write_all(format!("{request}\0").as_bytes()).unwrap();
        loop {
            let mut bytes = Vec::new();
            self.replies.read_until(0, &mut bytes).unwrap();
            assert_eq!(bytes.pop(), Some(0), "Chromium, which scripts/test installs, has stopped");
            let mut message: Value = serde_json::from_slice(&bytes).unwrap();
            if message["id"] == self.calls {
                assert!(message["error"].is_null(), "{message}");
                return message["result"].take();
            }
            let noise = ["Runtime.consoleAPICalled", "Runtime.exceptionThrown", "Log.entryAdded"];
            if noise.iter().any(|name| message["method"] == *name) {
                self.console.push(message["params"].to_string());
            }
        }
    }

    pub fn evaluate(&mut self, expression: &str) -> Value {
        self.call("Runtime.evaluate", json!({ "expression": expression }))["result"]["value"].take()
    }

    pub fn screenshot(&mut self) -> Image {
        let shot = self.call("Page.captureScreenshot", json!({ "optimizeForSpeed": true }));
        Image::decode(
            &base64::prelude::BASE64_STANDARD.decode(shot["data"].as_str().unwrap()).unwrap(),
        )
        .unwrap()
    }
}

impl Stage for Browser {
    fn pixels(&mut self) -> Vec<Color> {
        let picture = self.screenshot();
        assert_eq!(self.console, [""; 0]);
        picture.pixels().to_vec()
    }

    fn tap(&mut self, key: &str) {
        let (code, name, number) =
            if key == "Space" { (key, " ", 32) } else { ("ArrowRight", "ArrowRight", 39) };
        for kind in ["keyDown", "keyUp"] {
            let event =
                json!({ "type": kind, "code": code, "key": name, "windowsVirtualKeyCode": number });
            self.call("Input.dispatchKeyEvent", event);
        }
    }
}

impl Drop for Browser {
    /// Chromium ends when its pipe does.
    fn drop(&mut self) {
        drop(self.process.stdin.take());
        let _ = self.process.wait();
    }
}
