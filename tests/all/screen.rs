//! The real window on a virtual X server, driven by xdotool. It waits for states, never for times,
//! and only for states that last: one that passes by itself may fall between two frames.
//!
//! A *frame* here is the line of JSON that the explorer prints for each frame under `--report`.

use crate::program::{arguments, array, isolario, vector};
use serde_json::Value;
use std::cell::RefCell;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};
use tempfile::TempDir;

/// Only a test that is failing waits this long.
const TIMEOUT: Duration = Duration::from_secs(180);

/// A process that ends with the test, whether that passes or not.
pub struct KillOnDrop(pub Child);

impl Drop for KillOnDrop {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

/// Starts a command, and returns it with a channel of the lines that it prints.
fn spawn_with_lines(command: &mut Command) -> (KillOnDrop, Receiver<String>) {
    let mut process = KillOnDrop(
        command
            .stdout(Stdio::piped())
            .spawn()
            .expect("scripts/test installs what is missing"),
    );
    let lines = BufReader::new(process.0.stdout.take().unwrap()).lines();
    let (sender, receiver) = channel();
    std::thread::spawn(move || {
        lines
            .map_while(Result::ok)
            .try_for_each(|line| sender.send(line))
    });
    (process, receiver)
}

/// A display and a home folder of its own.
pub struct VirtualDesktop {
    pub home: TempDir,
    display: String,
    _server: KillOnDrop,
}

/// The running program, with its window.
pub struct Explorer<'a> {
    desktop: &'a VirtualDesktop,
    frames: Receiver<String>,
    /// The X id of its window.
    pub window: String,
    pub last_frame: Value,
    /// Every notice so far.
    pub notices: Vec<String>,
    program: KillOnDrop,
}

impl VirtualDesktop {
    pub fn new() -> Self {
        let flags = "-displayfd 1 -screen 0 1100x800x24 -nolisten tcp -noreset";
        let (server, lines) = spawn_with_lines(Command::new("Xvfb").args(arguments(flags, &[])));
        Self {
            home: TempDir::new().unwrap(),
            display: format!(":{}", lines.recv().unwrap()),
            _server: server,
        }
    }

    pub fn settings_path(&self) -> PathBuf {
        self.home.path().join("isolario/settings.toml")
    }

    /// Makes a command run on this desktop, with nothing of the user's own in reach: no settings,
    /// no pictures folder and no sound server.
    pub fn isolate<'c>(&self, command: &'c mut Command) -> &'c mut Command {
        let home = self.home.path();
        command
            .current_dir(home)
            .env("DISPLAY", &self.display)
            .env_remove("PULSE_SERVER")
            .env_remove("PULSE_RUNTIME_PATH");
        command.envs(
            [
                "HOME",
                "XDG_CONFIG_HOME",
                "XDG_DATA_HOME",
                "XDG_RUNTIME_DIR",
            ]
            .map(|name| (name, home)),
        )
    }

    /// Runs another program on this desktop, and returns what it printed.
    pub fn run(&self, line: &str) -> String {
        let mut words = line.split(' ');
        let output = self
            .isolate(Command::new(words.next().unwrap()).args(words))
            .output()
            .unwrap();
        assert!(output.status.success(), "{line}: {output:?}");
        String::from_utf8(output.stdout).unwrap().trim().into()
    }

    /// Opens the explorer. Whatever the flags leave unsaid is small and quick.
    pub fn open(&self, flags: &str) -> Explorer<'_> {
        self.open_at_scale(flags, "1")
    }

    /// Does what [`Self::open`] does, on a display with this scale factor.
    pub fn open_at_scale(&self, flags: &str, scale_factor: &str) -> Explorer<'_> {
        let defaults = [
            ("--size", "520x340"),
            ("--cars", "40"),
            ("--scale", "0.15"),
            ("--quality", "low"),
        ];
        let mut all_flags = Vec::new();
        for (flag, value) in defaults {
            if !flags.contains(flag) {
                all_flags.extend([flag, value]);
            }
        }
        all_flags.extend(flags.split_whitespace());
        self.open_with_exact_flags(&all_flags, scale_factor)
    }

    /// Opens the explorer, waits for its first frame, and gives its window the focus.
    pub fn open_with_exact_flags(&self, flags: &[&str], scale_factor: &str) -> Explorer<'_> {
        let (program, frames) = spawn_with_lines(
            self.isolate(isolario(flags).arg("--report"))
                .env("WINIT_X11_SCALE_FACTOR", scale_factor),
        );
        let mut explorer = Explorer {
            desktop: self,
            frames,
            window: String::new(),
            last_frame: Value::Null,
            notices: Vec::new(),
            program,
        };
        explorer.next_frame();
        explorer.window = self.run("xdotool search --name ^Isolario");
        explorer.send_and_settle("windowfocus --sync WINDOW mousemove 200 160");
        explorer
    }
}

impl Explorer<'_> {
    /// Runs xdotool, with `WINDOW` standing for this explorer's window.
    pub fn xdotool(&self, words: &str) {
        self.desktop.run(&format!(
            "xdotool {}",
            words.replace("WINDOW", &self.window)
        ));
    }

    /// Sends the program a Unix signal, such as `STOP`.
    pub fn send_signal(&self, name: &str) {
        let status = Command::new("sh")
            .args(["-c", &format!("kill -{name} {}", self.program.0.id())])
            .status();
        assert!(status.unwrap().success());
    }

    /// Returns the next frame, if one comes in time, and asserts that it is not inside a building.
    pub fn next_frame_within(&mut self, time: Duration) -> Option<Value> {
        self.last_frame = serde_json::from_str(&self.frames.recv_timeout(time).ok()?).unwrap();
        assert_eq!(self.last_frame["in_building"], false, "{}", self.last_frame);
        for notice in array(&self.last_frame["notices"]) {
            self.notices.push(notice.as_str().unwrap().to_owned());
        }
        Some(self.last_frame.clone())
    }

    #[track_caller]
    pub fn next_frame(&mut self) -> Value {
        let Some(frame) = self.next_frame_within(TIMEOUT) else {
            panic!("no frame after {}", self.last_frame)
        };
        frame
    }

    /// Sends input whose effect is not reported, and lets a few frames take it in.
    #[track_caller]
    pub fn send_and_settle(&mut self, words: &str) -> Value {
        self.send(words);
        (0..7).map(|_| self.next_frame()).last().unwrap()
    }

    /// Passes over the frames that are waiting, and then sends input through xdotool.
    fn send(&mut self, words: &str) {
        while self.next_frame_within(Duration::ZERO).is_some() {}
        self.xdotool(words);
    }

    /// Sends input, and returns the first frame that shows its effect.
    #[track_caller]
    pub fn send_until(&mut self, words: &str, effect: impl Fn(&Value) -> bool) -> Value {
        self.send(words);
        self.wait_until(effect)
    }

    /// Moves the cursor onto the first of the interface's texts that is `text`, once that has come
    /// to rest.
    #[track_caller]
    pub fn point_at(&mut self, text: &str) {
        self.point_at_after(text, text);
    }

    /// Moves the cursor onto the first `text` from `heading` on, once that has come to rest.
    #[track_caller]
    pub fn point_at_after(&mut self, heading: &str, text: &str) {
        // Each of a frame's "words" is a text and its position.
        let position_in = |frame: &Value| {
            let mut from_heading = array(&frame["words"])
                .iter()
                .skip_while(|word| word[0] != heading);
            from_heading
                .find(|word| word[0] == text)
                .map(|word| word[1].clone())
        };
        let last_position = RefCell::new(None);
        self.wait_until(|frame| {
            let position = position_in(frame);
            position.is_some() && last_position.replace(position.clone()) == position
        });
        let [x, y]: [f32; 2] = serde_json::from_value(last_position.take().unwrap()).unwrap();
        self.xdotool(&format!("mousemove --window WINDOW {x:.0} {y:.0}"));
    }

    /// Clicks on a text, and returns the first frame that shows the effect.
    #[track_caller]
    pub fn click(&mut self, text: &str, effect: impl Fn(&Value) -> bool) -> Value {
        self.point_at(text);
        self.send_until("click 1", effect)
    }

    /// Returns the first of the coming frames that shows an effect.
    #[track_caller]
    pub fn wait_until(&mut self, effect: impl Fn(&Value) -> bool) -> Value {
        let start = Instant::now();
        while !effect(&self.next_frame()) {
            assert!(start.elapsed() < TIMEOUT, "no effect: {}", self.last_frame);
        }
        self.last_frame.clone()
    }
}

/// Returns whether any text of the interface holds these words.
pub fn shows_text(frame: &Value, words: &str) -> bool {
    array(&frame["words"])
        .iter()
        .any(|word| word[0].as_str().unwrap().contains(words))
}

/// Returns whether any of a frame's notices begins with `start`.
pub fn has_notice(frame: &Value, start: &str) -> bool {
    array(&frame["notices"])
        .iter()
        .any(|notice| notice.as_str().unwrap().starts_with(start))
}

/// Returns the xdotool words that press Tab this many times.
pub fn tabs(count: usize) -> String {
    "Tab ".repeat(count)
}

pub fn player_speed(frame: &Value) -> f32 {
    vector(&frame["player"]["velocity"]).length()
}

/// Returns how far the player, or what the camera circles, has gone between two frames.
pub fn distance_moved(from: &Value, to: &Value) -> f32 {
    vector(&from["focus"]).distance(vector(&to["focus"]))
}
