//! The real window on a virtual X server, driven by xdotool. It waits for states, never for times, and only
//! for states that last: one that passes by itself may fall between two frames.

use crate::program::isolario;
use serde_json::Value;
use std::cell::RefCell;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};
use tempfile::TempDir;

/// Only a test that is failing waits this long.
const PATIENCE: Duration = Duration::from_secs(180);

/// Ends with the test, whether that passes or not.
pub struct Process(pub Child);

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

fn start(command: &mut Command) -> (Process, Receiver<String>) {
    let mut process = Process(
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
pub struct Desk {
    pub home: TempDir,
    display: String,
    _server: Process,
}

pub struct Explorer<'a> {
    desk: &'a Desk,
    frames: Receiver<String>,
    pub window: String,
    /// The latest frame, and every notice so far.
    pub last: Value,
    pub notices: Vec<String>,
    program: Process,
}

impl Desk {
    pub fn new() -> Self {
        let (server, lines) = start(Command::new("Xvfb").args([
            "-displayfd",
            "1",
            "-screen",
            "0",
            "1100x800x24",
            "-nolisten",
            "tcp",
            "-noreset",
        ]));
        Self {
            home: TempDir::new().unwrap(),
            display: format!(":{}", lines.recv().unwrap()),
            _server: server,
        }
    }

    pub fn settings(&self) -> PathBuf {
        self.home.path().join("isolario/settings.toml")
    }

    /// With nothing of the user's own in reach: no settings, no pictures folder and no sound server.
    pub fn command<'c>(&self, command: &'c mut Command) -> &'c mut Command {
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

    pub fn run(&self, line: &str) -> String {
        let mut words = line.split(' ');
        let output = self
            .command(Command::new(words.next().unwrap()).args(words))
            .output()
            .unwrap();
        assert!(output.status.success(), "{line}: {output:?}");
        String::from_utf8(output.stdout).unwrap().trim().into()
    }

    pub fn open(&self, flags: &str) -> Explorer<'_> {
        self.open_at_scale(flags, "1")
    }

    pub fn open_at_scale(&self, flags: &str, factor: &str) -> Explorer<'_> {
        let usual = [
            ("--size", "520x340"),
            ("--cars", "40"),
            ("--scale", "0.15"),
            ("--quality", "low"),
        ]
        .into_iter()
        .filter(|(flag, _)| !flags.contains(flag));
        self.open_as_told(
            &usual
                .flat_map(<[&str; 2]>::from)
                .chain(flags.split_whitespace())
                .collect::<Vec<&str>>(),
            factor,
        )
    }

    pub fn open_as_told(&self, flags: &[&str], factor: &str) -> Explorer<'_> {
        let (program, frames) = start(
            self.command(isolario(flags).arg("--report"))
                .env("WINIT_X11_SCALE_FACTOR", factor),
        );
        let mut explorer = Explorer {
            desk: self,
            frames,
            window: String::new(),
            last: Value::Null,
            notices: Vec::new(),
            program,
        };
        explorer.frame();
        explorer.window = self.run("xdotool search --name ^Isolario");
        explorer.settle("windowfocus --sync WINDOW mousemove 200 160");
        explorer
    }
}

impl Explorer<'_> {
    pub fn xdotool(&self, words: &str) {
        self.desk.run(&format!(
            "xdotool {}",
            words.replace("WINDOW", &self.window)
        ));
    }

    pub fn signal(&self, name: &str) {
        let status = Command::new("sh")
            .args(["-c", &format!("kill -{name} {}", self.program.0.id())])
            .status();
        assert!(status.unwrap().success());
    }

    /// The next frame, if one comes within a time.
    pub fn frame_within(&mut self, time: Duration) -> Option<Value> {
        self.last = serde_json::from_str(&self.frames.recv_timeout(time).ok()?).unwrap();
        assert_eq!(self.last["in_building"], false, "{}", self.last);
        self.notices.extend(
            self.last["notices"]
                .as_array()
                .unwrap()
                .iter()
                .map(|notice| notice.as_str().unwrap().to_owned()),
        );
        Some(self.last.clone())
    }

    #[track_caller]
    pub fn frame(&mut self) -> Value {
        let Some(frame) = self.frame_within(PATIENCE) else {
            panic!("no frame after {}", self.last)
        };
        frame
    }

    /// Sends input whose effect is not reported, and lets a few frames take it in.
    #[track_caller]
    pub fn settle(&mut self, words: &str) -> Value {
        self.send(words);
        (0..7).map(|_| self.frame()).last().unwrap()
    }

    fn send(&mut self, words: &str) {
        while self.frame_within(Duration::ZERO).is_some() {}
        self.xdotool(words);
    }

    /// Sends input, and returns the first frame that shows its effect.
    #[track_caller]
    pub fn after(&mut self, words: &str, effect: impl Fn(&Value) -> bool) -> Value {
        self.send(words);
        self.until(effect)
    }

    /// Moves the cursor onto the first of the interface's texts that is `text`, once that has come to rest.
    #[track_caller]
    pub fn point_at(&mut self, text: &str) {
        self.point_at_next(text, text);
    }

    /// The same, for the first that comes after the text `heading`.
    #[track_caller]
    pub fn point_at_next(&mut self, heading: &str, text: &str) {
        let place = |frame: &Value| {
            let words = frame["words"].as_array().unwrap().iter();
            words
                .skip_while(|word| word[0] != heading)
                .find(|word| word[0] == text)
                .map(|word| word[1].clone())
        };
        let last = RefCell::new(None);
        self.until(|frame| place(frame).is_some() && last.replace(place(frame)) == place(frame));
        let [x, y]: [f32; 2] = serde_json::from_value(last.take().unwrap()).unwrap();
        self.xdotool(&format!("mousemove --window WINDOW {x:.0} {y:.0}"));
    }

    /// Clicks on a text, and returns the first frame that shows the effect.
    #[track_caller]
    pub fn click(&mut self, text: &str, effect: impl Fn(&Value) -> bool) -> Value {
        self.point_at(text);
        self.after("click 1", effect)
    }

    #[track_caller]
    pub fn until(&mut self, effect: impl Fn(&Value) -> bool) -> Value {
        let start = Instant::now();
        while !effect(&self.frame()) {
            assert!(start.elapsed() < PATIENCE, "no effect: {}", self.last);
        }
        self.last.clone()
    }
}

/// Whether any text of the interface holds these words.
pub fn shows(frame: &Value, words: &str) -> bool {
    frame["words"]
        .as_array()
        .unwrap()
        .iter()
        .any(|word| word[0].as_str().unwrap().contains(words))
}

pub fn has_notice(frame: &Value, start: &str) -> bool {
    frame["notices"]
        .as_array()
        .unwrap()
        .iter()
        .any(|notice| notice.as_str().unwrap().starts_with(start))
}

pub fn vector(value: &Value) -> glam::Vec3 {
    serde_json::from_value(value.clone()).unwrap()
}

pub fn speed(frame: &Value) -> f32 {
    vector(&frame["player"]["velocity"]).length()
}

/// How far the player, or what the camera circles, has gone.
pub fn moved(from: &Value, to: &Value) -> f32 {
    vector(&from["focus"]).distance(vector(&to["focus"]))
}
