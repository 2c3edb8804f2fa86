//! The real window in Weston, with no screen.

use crate::program::{arguments, isolario};
use crate::screen::KillOnDrop;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

/// Only a test that is failing waits this long.
const TIMEOUT: Duration = Duration::from_secs(60);
const SOCKET: &str = "isolario-test";

/// Asks ten times a second, and returns whether a condition came to hold before the timeout.
fn eventually(mut holds: impl FnMut() -> bool) -> bool {
    let start = Instant::now();
    while start.elapsed() < TIMEOUT {
        if holds() {
            return true;
        }
        std::thread::sleep(Duration::from_millis(100));
    }
    false
}

/// The ivi shell shows only the windows that its controller places, so this one stays hidden and
/// gets no frame callbacks.
#[test]
fn a_hidden_window_waits_for_events_and_not_in_the_swap() {
    let home = tempfile::tempdir().unwrap();
    let folders = [
        "HOME",
        "XDG_CONFIG_HOME",
        "XDG_DATA_HOME",
        "XDG_RUNTIME_DIR",
    ]
    .map(|name| (name, home.path()));
    let mut weston = Command::new("weston");
    weston.args([
        "--no-config",
        "--backend=headless-backend.so",
        "--shell=ivi-shell.so",
        "--socket",
        SOCKET,
    ]);
    let _weston = KillOnDrop(
        weston
            .envs(folders)
            .stderr(Stdio::null())
            .spawn()
            .expect("scripts/test installs it"),
    );
    assert!(eventually(|| home.path().join(SOCKET).exists()));

    let flags = "--scale 0.05 --cars 0 --people 0 --size 160x120 --report";
    let mut command = isolario(&arguments(flags, &[]));
    command
        .envs(folders)
        .env("WAYLAND_DISPLAY", SOCKET)
        .env_remove("PULSE_SERVER")
        .env_remove("PULSE_RUNTIME_PATH");
    let mut explorer = KillOnDrop(command.stdout(Stdio::piped()).spawn().unwrap());
    let mut frames = BufReader::new(explorer.0.stdout.take().unwrap()).lines();
    frames.next().expect("the first frame is drawn").unwrap();

    // winit waits in `epoll`, and a swap in `poll`. The city is running, so the explorer has not
    // merely gone to sleep.
    let kernel_wait_function =
        || std::fs::read_to_string(format!("/proc/{}/wchan", explorer.0.id())).unwrap();
    let mut checks_in_event_loop = 0;
    let has_settled = eventually(|| {
        let is_in_event_loop = kernel_wait_function().replace('_', "").contains("epoll");
        checks_in_event_loop = if is_in_event_loop {
            checks_in_event_loop + 1
        } else {
            0
        };
        checks_in_event_loop == 10
    });
    assert!(has_settled, "it waits in {}", kernel_wait_function());
}
