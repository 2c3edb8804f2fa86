//! What a user does in the real window.

use crate::program::{number, vector};
use crate::screen::{KillOnDrop, VirtualDesktop, distance_moved, has_notice, player_speed, tabs};
use crate::sound::{assert_avenue_and_park_differ, measure_levels};
use serde_json::{Value, json};
use std::io::Read;
use std::process::{Command, Stdio};
use std::time::Duration;

#[test]
fn a_user_walks_meets_a_wall_drives_cycles_flies_and_turns_the_iso_view() {
    let desktop = VirtualDesktop::new();
    let mut explorer = desktop.open("");
    let start = explorer.send_until("click 1", |frame| frame["captured"] == true);
    explorer.send_until("keydown w", |frame| distance_moved(&start, frame) > 5.0);
    explorer.send_until("keyup w", |frame| player_speed(frame) < 0.01);

    let yaw = |frame: &Value| number(&frame["camera"]["yaw"]);
    let turned = |frame: &Value| (yaw(&start) - yaw(frame)).rem_euclid(std::f64::consts::TAU);
    explorer.send_until("mousemove_relative 200 0", |frame| {
        (0.2..3.0).contains(&turned(frame))
    });
    let at_wall = explorer.send_until("keydown shift keydown w keydown d", |frame| {
        frame["at_wall"] == true
    });
    let pushing = explorer.send_until("keyup shift", |frame| {
        number(&frame["seconds"]) > number(&at_wall["seconds"]) + 1.0
    });
    assert_eq!(pushing["at_wall"], true, "{pushing}");
    explorer.send_until("keyup w keyup d key Escape", |frame| {
        frame["captured"] == false
    });

    let parked = explorer.send_until("key 2", |frame| frame["player"]["travel"] == "Drive");
    assert!(distance_moved(&pushing, &parked) < 60.0);
    explorer.send_until("keydown w", |frame| {
        distance_moved(&parked, frame) > 15.0 && player_speed(frame) > 5.0
    });
    explorer.send_until("keyup w key v", |frame| {
        vector(&frame["camera"]["position"]).distance(vector(&frame["focus"])) < 2.0
    });
    explorer.send_until("key 3 keydown w", |frame| {
        frame["player"]["travel"] == "Cycle" && player_speed(frame) > 1.0
    });
    let hovering = explorer.send_until("keyup w key 4", |frame| frame["player"]["travel"] == "Fly");
    explorer.send_until("keydown space", |frame| {
        vector(&frame["focus"]).z > vector(&hovering["focus"]).z + 20.0
    });
    explorer.send_until("keyup space key t", |frame| {
        frame["player"]["is_touring"] == true && player_speed(frame) > 10.0
    });

    let iso = explorer.send_until("key 6", |frame| frame["mode"] == "iso");
    let quarter = explorer.send_until("key r", |frame| {
        frame["azimuth"] == 1 && frame["flying"] == false
    });
    assert!((yaw(&iso) - yaw(&quarter) - std::f64::consts::FRAC_PI_2).abs() < 1e-4);
    explorer.send_until("key shift+r", |frame| frame["azimuth"] == 0);
    explorer.send_until("windowsize WINDOW 1 1", |frame| {
        frame["size"] == json!([1, 1])
    });
    explorer.send_until("windowsize WINDOW 640 400", |frame| {
        frame["size"] == json!([640, 400])
    });
    explorer.send_until("key 1", |frame| frame["player"]["travel"] == "Walk");
    let is_about_sound = |notice: &&String| notice.starts_with("No sound device");
    assert_eq!(explorer.notices.iter().filter(is_about_sound).count(), 1);
}

#[test]
fn every_panel_works_by_keyboard_and_settings_are_kept() {
    let desktop = VirtualDesktop::new();
    let mut explorer = desktop.open("--time 09:00 --scale 0.08");

    explorer.send_until("key F1", |frame| frame["panel"] == "help");
    explorer.send_until("key F3 Tab Right Right Right Right", |frame| {
        number(&frame["hour"]) > 9.3
    });
    explorer.send_until(&format!("key {}Return", tabs(5)), |frame| {
        frame["weather"]["weather"] == "Rain"
    });
    explorer.send_until("key F5 Tab Right Right", |frame| {
        number(&frame["driving"]["acceleration"]) > 1.41
    });
    explorer.send_until("key F4", |frame| number(&frame["checks"]) >= 15.0);
    explorer.send_until("key F6 Tab Tab space", |frame| {
        frame["settings"]["invert"] == true
    });
    explorer.send_until(&format!("key {}Return", tabs(3)), |frame| {
        frame["quality"] == "medium"
    });
    explorer.send_until("key shift+Tab Return", |frame| frame["quality"] == "low");
    explorer.send_until(&format!("key {}Return i", tabs(32)), |frame| {
        frame["settings"]["keys"]["forward"] == "KeyI"
    });
    let kept = explorer.send_until("key Escape", |frame| frame["panel"].is_null());
    drop(explorer);

    let mut explorer = desktop.open("--scale 0.08");
    assert_eq!(explorer.last_frame["settings"], kept["settings"]);
    explorer.send_until("keydown i", |frame| player_speed(frame) > 1.0);
}

#[test]
fn settings_that_cannot_be_read_are_left_as_they_are() {
    let desktop = VirtualDesktop::new();
    std::fs::create_dir(desktop.settings_path().parent().unwrap()).unwrap();
    std::fs::write(desktop.settings_path(), "format = 9").unwrap();
    let mut explorer = desktop.open("--scale 0.05");
    explorer.send_until("key F6 Tab Tab space", |frame| {
        frame["settings"]["invert"] == true
    });
    assert!(explorer.notices[0].contains("format 9"));
    assert_eq!(
        std::fs::read_to_string(desktop.settings_path()).unwrap(),
        "format = 9"
    );
}

#[test]
fn the_cursor_picks_and_zooms_and_the_map_leads_to_places() {
    let desktop = VirtualDesktop::new();
    let mut explorer = desktop.open("--mode iso --at midtown --span 400 --size 760x460");
    explorer.send_and_settle("key k mousemove 300 190");
    let pointing = explorer.send_until("mousemove 301 190", |frame| frame["hovered"].is_u64());
    explorer.send_until("click 1", |frame| {
        frame["chosen"] == json!({ "id": pointing["hovered"], "open": true })
    });
    explorer.send_and_settle("mousemove 300 190 mousemove 301 190");
    let closer = explorer.send_until("click 4", |frame| number(&frame["span_m"]) < 399.0);
    assert!(
        vector(&closer["pointed_at"]).distance(vector(&pointing["pointed_at"])) < 2.0,
        "{closer}"
    );
    let next = explorer.send_until("key Tab", |frame| {
        frame["chosen"]["open"] == false && frame["chosen"]["id"] != pointing["hovered"]
    });
    explorer.send_until("key Return", |frame| {
        frame["chosen"] == json!({ "id": next["chosen"]["id"], "open": true })
    });
    explorer.send_until("key Escape o o", |frame| {
        frame["chosen"].is_null() && frame["overlay"] == "value"
    });

    let marked = explorer.send_until("mousemove 690 400 click 1", |frame| {
        frame["ways"].is_array()
    });
    let [straight, walking, driving] = [0, 1, 2].map(|way| number(&marked["ways"][way]));
    assert!(
        straight > 50.0 && walking > 0.5 * straight && driving > 0.5 * straight,
        "{marked}"
    );
    let map = explorer.send_until("key m mousemove 370 150", |frame| frame["map"].is_number());
    explorer.send_until("click 5", |frame| {
        number(&frame["map"]) < number(&map["map"])
    });
    explorer.send_until("key h a r b o r Return", |frame| {
        frame["flying"] == true && frame["map"].is_null()
    });
    explorer.wait_until(|frame| frame["flying"] == false && distance_moved(&marked, frame) > 100.0);
}

#[test]
fn a_paused_view_draws_nothing_and_a_photo_overwrites_no_other() {
    let desktop = VirtualDesktop::new();
    let mut explorer = desktop.open("--scale 0.05");
    let paused = explorer.send_until("key k", |frame| frame["asleep"] == true);
    assert_eq!(explorer.next_frame_within(Duration::from_secs(2)), None);
    std::fs::write(desktop.home.path().join("isolario-0001.png"), "mine").unwrap();
    let height = |frame: &Value| vector(&frame["camera"]["position"]).z;
    explorer.send_until("key p keydown space", |frame| {
        height(frame) > height(&paused) + 3.0
    });
    let saved = explorer.send_until("keyup space key Return", |frame| has_notice(frame, "Saved"));
    assert_eq!(saved["seconds"], paused["seconds"]);
    assert_eq!(saved["player"], paused["player"]);
    assert_eq!(
        std::fs::read_to_string(desktop.home.path().join("isolario-0001.png")).unwrap(),
        "mine"
    );
    assert_eq!(
        image::image_dimensions(desktop.home.path().join("isolario-0002.png")).unwrap(),
        (1920, 1255)
    );

    explorer.send_until(&format!("key {}Return", tabs(15)), |frame| {
        has_notice(frame, "Copied")
    });
    let link = desktop.run("xclip -out -selection clipboard");
    let seen = explorer.last_frame.clone();
    drop(explorer);
    let reopened = desktop
        .open(&format!("--scale 0.05 --link {link}"))
        .last_frame;
    assert!(
        vector(&reopened["camera"]["position"]).distance(vector(&seen["camera"]["position"])) < 0.1,
        "{link}"
    );
}

#[test]
fn an_export_runs_while_the_picture_goes_on_or_sleeps() {
    let desktop = VirtualDesktop::new();
    let mut explorer = desktop.open("--scale 0.05");
    let keys = format!(
        "key F7 Tab Tab Return {}Return Tab Tab Tab Return",
        tabs(13)
    );
    // A small drawing may be done between two frames, so only its end is waited for.
    explorer.send_until(&keys, |frame| has_notice(frame, "Exported to"));
    assert!(
        std::fs::read_to_string(desktop.home.path().join("export-0001/city.svg"))
            .unwrap()
            .contains("building-")
    );

    // A film takes far longer than a paused picture takes to fall asleep.
    let film = format!("key F7 F7 {}Return Tab Tab Return", tabs(9));
    let start = explorer.send_until(&film, |frame| frame["exporting"].is_number());
    let later =
        explorer.wait_until(|frame| number(&frame["seconds"]) > number(&start["seconds"]) + 0.5);
    assert!(later["exporting"].is_number(), "{later}");
    explorer.send_until("key k", |frame| {
        frame["asleep"] == true && frame["exporting"].is_number()
    });
    explorer.send_until(&format!("key F7 F7 {}Return", tabs(11)), |frame| {
        frame["exporting"].is_null()
    });
}

#[test]
fn the_export_panel_writes_a_web_page() {
    let desktop = VirtualDesktop::new();
    let mut explorer = desktop.open("--scale 0.05");
    let choose_page = format!("key F7 {}Return", tabs(3));
    let in_low_detail = format!("{}Return", tabs(12));
    let keys = format!("{choose_page} {in_low_detail} {}Return", tabs(3));
    explorer.send_until(&keys, |frame| has_notice(frame, "Exported to"));
    let page = std::fs::read_to_string(desktop.home.path().join("export-0001/city.html")).unwrap();
    assert!(page.starts_with("<!doctype html>") && page.contains("\"Address\""));
}

/// Starts PulseAudio with only a null sink, and a socket in the desktop's own folder.
fn start_sound_server(desktop: &VirtualDesktop) -> KillOnDrop {
    let mut command = Command::new("pulseaudio");
    command
        .args(["-n", "--exit-idle-time=-1", "--disable-shm"])
        .args(["-L", "module-null-sink rate=48000"])
        .args(["-L", "module-native-protocol-unix auth-anonymous=1"])
        .stderr(Stdio::null());
    let server = KillOnDrop(desktop.isolate(&mut command).spawn().unwrap());
    let is_up = |_| {
        std::thread::sleep(Duration::from_millis(100));
        desktop.home.path().join("pulse/native").exists()
    };
    assert!((0..600).any(is_up));
    server
}

/// Records eight seconds of what the desktop's sound server plays, in one channel.
fn record_sound(desktop: &VirtualDesktop) -> Vec<f32> {
    let mut command = Command::new("parec");
    command
        .args([
            "--device=null.monitor",
            "--format=float32le",
            "--channels=1",
        ])
        .args(["--rate=48000", "--latency-msec=100"])
        .stdout(Stdio::piped());
    let mut recorder = KillOnDrop(desktop.isolate(&mut command).spawn().unwrap());
    let mut samples = vec![0.0_f32; 8 * 48_000];
    let output = recorder.0.stdout.as_mut().unwrap();
    output
        .read_exact(bytemuck::cast_slice_mut(&mut samples))
        .unwrap();
    samples
}

#[test]
fn a_real_sound_server_hears_an_avenue_and_a_park_differ() {
    let desktop = VirtualDesktop::new();
    let _server = start_sound_server(&desktop);
    std::fs::create_dir(desktop.settings_path().parent().unwrap()).unwrap();
    std::fs::write(desktop.settings_path(), "[sound]\nmusic = 0").unwrap();
    let [avenue, park] = ["avenue", "park"].map(|place| {
        let explorer = desktop.open(&format!(
            "--at {place} --time 08:00 --cars 900 --size 200x200"
        ));
        assert!(explorer.notices.is_empty(), "{:?}", explorer.notices);
        measure_levels(&record_sound(&desktop))
    });
    assert_avenue_and_park_differ(avenue, park);
}
