//! The real window on a virtual X server, driven by xdotool. It waits for states, never for times.

use crate::program::{isolario, number};
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Lines};
use std::process::{Child, ChildStdout, Command, Stdio};

/// How long anything may take, in the world's own seconds.
const PATIENCE_S: f64 = 60.0;

/// Ends with the test, whether that passes or not.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

fn start(command: &mut Command) -> (Process, Lines<BufReader<ChildStdout>>) {
    let mut process = Process(command.stdout(Stdio::piped()).spawn().expect("scripts/test installs what is missing"));
    let lines = BufReader::new(process.0.stdout.take().unwrap()).lines();
    (process, lines)
}

struct Explorer {
    frames: Lines<BufReader<ChildStdout>>,
    display: String,
    window: String,
    _processes: [Process; 2],
}

impl Explorer {
    fn open() -> Self {
        let (server, mut lines) =
            start(Command::new("Xvfb").args(["-displayfd", "1", "-screen", "0", "800x600x24", "-nolisten", "tcp"]));
        let display = format!(":{}", lines.next().unwrap().unwrap());
        let flags = ["--report", "--scale", "0.15", "--cars", "40", "--size", "640x400", "--quality", "low"];
        let (program, frames) = start(isolario(&flags).env("DISPLAY", &display));
        let mut explorer = Self { frames, display, window: String::new(), _processes: [program, server] };
        explorer.frame();
        explorer.window = explorer.xdotool("search --name ^Isolario");
        explorer.xdotool(&format!("windowfocus --sync {} mousemove 500 250", explorer.window));
        explorer
    }

    fn xdotool(&self, words: &str) -> String {
        let output = Command::new("xdotool").args(words.split(' ')).env("DISPLAY", &self.display).output().unwrap();
        assert!(output.status.success(), "xdotool {words}: {output:?}");
        String::from_utf8(output.stdout).unwrap().trim().into()
    }

    /// Sends input whose effect is not reported, and lets a few frames take it in.
    fn settle(&mut self, words: &str) {
        self.xdotool(words);
        for _ in 0..12 {
            self.frame();
        }
    }

    /// Points first, as a hand does.
    fn click(&mut self, [x, y]: [u32; 2], effect: impl Fn(&Value) -> bool) {
        self.settle(&format!("mousemove {x} {y}"));
        self.after("click 1", effect);
    }

    fn frame(&mut self) -> Value {
        let frame: Value = serde_json::from_str(&self.frames.next().expect("the explorer has ended").unwrap()).unwrap();
        assert_eq!(frame["in_building"], false, "{frame}");
        frame
    }

    /// Sends input, and returns the first frame that shows its effect.
    fn after(&mut self, words: &str, effect: impl Fn(&Value) -> bool) -> Value {
        self.xdotool(words);
        let deadline = number(&self.frame()["seconds"]) + PATIENCE_S;
        loop {
            let frame = self.frame();
            if effect(&frame) {
                return frame;
            }
            assert!(number(&frame["seconds"]) < deadline, "no effect from `{words}`: {frame}");
        }
    }
}

fn player(frame: &Value, field: &str) -> glam::Vec3 {
    serde_json::from_value(frame["player"][field].clone()).unwrap()
}

#[test]
fn a_user_walks_meets_a_wall_drives_flies_and_turns_the_iso_view() {
    let mut explorer = Explorer::open();
    let start = explorer.after("click 1", |frame| frame["captured"] == true);
    let moved = |from: &Value, to: &Value| player(from, "position").distance(player(to, "position"));
    explorer.after("keydown w", |frame| moved(&start, frame) > 5.0);
    explorer.after("keyup w", |frame| player(frame, "velocity").length() < 0.01);

    let yaw = |frame: &Value| number(&frame["camera"]["yaw"]);
    let turned = |frame: &Value| (yaw(&start) - yaw(frame)).rem_euclid(std::f64::consts::TAU);
    explorer.after("mousemove_relative 200 0", |frame| (0.2..3.0).contains(&turned(frame)));
    let at_wall = explorer.after("keydown shift keydown w keydown d", |frame| frame["at_wall"] == true);
    let pushing = explorer.after("keyup shift", |frame| number(&frame["seconds"]) > number(&at_wall["seconds"]) + 1.0);
    assert_eq!(pushing["at_wall"], true, "{pushing}");
    explorer.after("keyup w keyup d key Escape", |frame| frame["captured"] == false);

    let parked = explorer.after("key 2", |frame| frame["player"]["travel"] == "Drive");
    explorer.after("keydown w", |frame| moved(&parked, frame) > 15.0 && player(frame, "velocity").length() > 5.0);
    let hovering = explorer.after("keyup w key 3", |frame| frame["player"]["travel"] == "Fly");
    explorer.after("keydown space", |frame| player(frame, "position").z > player(&hovering, "position").z + 20.0);
    explorer.after("keyup space keydown w", |frame| player(frame, "velocity").truncate().length() > 10.0);

    let iso = explorer.after("keyup w key 5", |frame| frame["mode"] == "iso");
    let quarter = explorer.after("key r", |frame| frame["azimuth"] == 1);
    assert!((yaw(&iso) - yaw(&quarter) - std::f64::consts::FRAC_PI_2).abs() < 1e-4);

    let window = explorer.window.clone();
    explorer.after(&format!("windowsize {window} 1 1"), |frame| frame["size"] == json!([1, 1]));
    explorer.after(&format!("windowsize {window} 640 400"), |frame| frame["size"] == json!([640, 400]));
    explorer.after("key 1", |frame| frame["player"]["travel"] == "Walk");
}

#[test]
fn the_panels_run_the_checks_move_the_clock_and_build_another_city() {
    let mut explorer = Explorer::open();
    explorer.after("key k", |frame| number(&frame["checks"]) >= 10.0);
    explorer.settle("key k");
    explorer.click([280, 93], |frame| number(&frame["hour"]) > 18.0);
    explorer.click([217, 145], |frame| number(&frame["weather"]["wetness"]) > 0.05);
    explorer.click([155, 203], |frame| frame["quality"] == "medium");
    explorer.click([97, 203], |frame| frame["quality"] == "low");
    explorer.click([240, 66], |_| true);
    explorer.settle("key End");
    let typed = explorer.after("key 5 w Return", |frame| frame["seed"] == "isolario5w");
    assert_eq!(typed["mode"], "walk", "typing must not change the mode");
}

#[test]
fn the_traffic_panel_changes_how_everyone_drives() {
    let mut explorer = Explorer::open();
    explorer.click([53, 232], |_| true);
    explorer.click([480, 302], |frame| number(&frame["driving"]["acceleration"]) > 2.5);
    explorer.click([480, 352], |frame| number(&frame["driving"]["headways_s"][0]) > 2.0);
}
