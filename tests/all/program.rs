//! Runs the program as a user would, with no display.

use serde_json::Value;
use std::process::{Command, Output};

pub fn isolario(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_isolario"));
    command.args(arguments).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
    command
}

pub fn errors(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).into()
}

pub fn json(arguments: &[&str]) -> Value {
    let output = isolario(arguments).arg("--json").output().unwrap();
    assert!(output.status.success(), "{arguments:?}: {}{}", errors(&output), String::from_utf8_lossy(&output.stdout));
    serde_json::from_slice(&output.stdout).unwrap()
}

/// The message with which bad input is refused.
pub fn refusal(arguments: &[&str]) -> String {
    let output = isolario(arguments).output().unwrap();
    assert!(output.status.code() == Some(2) && output.stdout.is_empty(), "{arguments:?}: {output:?}");
    errors(&output)
}

pub fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is not a number"))
}
