//! What a user does in the real window.

use crate::program::number;
use crate::screen::{Desk, Process, has_notice, moved, speed, vector};
use serde_json::{Value, json};
use std::process::{Command, Stdio};
use std::time::Duration;

#[test]
fn a_user_walks_meets_a_wall_drives_cycles_flies_and_turns_the_iso_view() {
    let desk = Desk::new();
    let mut explorer = desk.open("");
    let start = explorer.after("click 1", |frame| frame["captured"] == true);
    explorer.after("keydown w", |frame| moved(&start, frame) > 5.0);
    explorer.after("keyup w", |frame| speed(frame) < 0.01);

    let yaw = |frame: &Value| number(&frame["camera"]["yaw"]);
    let turned = |frame: &Value| (yaw(&start) - yaw(frame)).rem_euclid(std::f64::consts::TAU);
    explorer.after("mousemove_relative 200 0", |frame| {
        (0.2..3.0).contains(&turned(frame))
    });
    let at_wall = explorer.after("keydown shift keydown w keydown d", |frame| {
        frame["at_wall"] == true
    });
    let pushing = explorer.after("keyup shift", |frame| {
        number(&frame["seconds"]) > number(&at_wall["seconds"]) + 1.0
    });
    assert_eq!(pushing["at_wall"], true, "{pushing}");
    explorer.after("keyup w keyup d key Escape", |frame| {
        frame["captured"] == false
    });

    let parked = explorer.after("key 2", |frame| frame["player"]["travel"] == "Drive");
    assert!(moved(&pushing, &parked) < 60.0);
    explorer.after("keydown w", |frame| {
        moved(&parked, frame) > 15.0 && speed(frame) > 5.0
    });
    explorer.after("keyup w key v", |frame| {
        vector(&frame["camera"]["position"]).distance(vector(&frame["focus"])) < 2.0
    });
    explorer.after("key 3 keydown w", |frame| {
        frame["player"]["travel"] == "Cycle" && speed(frame) > 1.0
    });
    let hovering = explorer.after("keyup w key 4", |frame| frame["player"]["travel"] == "Fly");
    explorer.after("keydown space", |frame| {
        vector(&frame["focus"]).z > vector(&hovering["focus"]).z + 20.0
    });
    explorer.after("keyup space key t", |frame| {
        frame["player"]["is_touring"] == true && speed(frame) > 10.0
    });

    let iso = explorer.after("key 6", |frame| frame["mode"] == "iso");
    let quarter = explorer.after("key r", |frame| {
        frame["azimuth"] == 1 && frame["flying"] == false
    });
    assert!((yaw(&iso) - yaw(&quarter) - std::f64::consts::FRAC_PI_2).abs() < 1e-4);
    explorer.after("key shift+r", |frame| frame["azimuth"] == 0);
    explorer.after("windowsize WINDOW 1 1", |frame| {
        frame["size"] == json!([1, 1])
    });
    explorer.after("windowsize WINDOW 640 400", |frame| {
        frame["size"] == json!([640, 400])
    });
    explorer.after("key 1", |frame| frame["player"]["travel"] == "Walk");
    assert_eq!(
        explorer
            .notices
            .iter()
            .filter(|notice| notice.starts_with("No sound device"))
            .count(),
        1
    );
}

#[test]
fn every_panel_works_by_keyboard_and_settings_are_kept() {
    let desk = Desk::new();
    let mut explorer = desk.open("--time 09:00 --scale 0.08");
    let tabs = |count: usize| "Tab ".repeat(count);
    explorer.after("key F1", |frame| frame["panel"] == "help");
    explorer.after("key F3 Tab Right Right Right Right", |frame| {
        number(&frame["hour"]) > 9.3
    });
    explorer.after(&format!("key {}Return", tabs(5)), |frame| {
        frame["weather"]["weather"] == "Rain"
    });
    explorer.after("key F5 Tab Right Right", |frame| {
        number(&frame["driving"]["acceleration"]) > 1.41
    });
    explorer.after("key F4", |frame| number(&frame["checks"]) >= 15.0);
    explorer.after("key F6 Tab Tab space", |frame| {
        frame["settings"]["invert"] == true
    });
    explorer.after(&format!("key {}Return", tabs(3)), |frame| {
        frame["quality"] == "medium"
    });
    explorer.after("key shift+Tab Return", |frame| frame["quality"] == "low");
    explorer.after(&format!("key {}Return i", tabs(18)), |frame| {
        frame["settings"]["keys"]["forward"] == "KeyI"
    });
    let kept = explorer.after("key Escape", |frame| frame["panel"].is_null());
    drop(explorer);

    let mut explorer = desk.open("--scale 0.08");
    assert_eq!(explorer.last["settings"], kept["settings"]);
    explorer.after("keydown i", |frame| speed(frame) > 1.0);
}

#[test]
fn settings_that_cannot_be_read_are_left_as_they_are() {
    let desk = Desk::new();
    std::fs::create_dir(desk.settings().parent().unwrap()).unwrap();
    std::fs::write(desk.settings(), "format = 9").unwrap();
    let mut explorer = desk.open("--scale 0.05");
    explorer.after("key F6 Tab Tab space", |frame| {
        frame["settings"]["invert"] == true
    });
    assert!(explorer.notices[0].contains("format 9"));
    assert_eq!(
        std::fs::read_to_string(desk.settings()).unwrap(),
        "format = 9"
    );
}

#[test]
fn the_cursor_picks_and_zooms_and_the_map_leads_to_places() {
    let desk = Desk::new();
    let mut explorer = desk.open("--mode iso --at midtown --span 400 --size 760x460");
    explorer.settle("key k mousemove 300 190");
    let pointing = explorer.after("mousemove 301 190", |frame| frame["hovered"].is_u64());
    explorer.after("click 1", |frame| {
        frame["chosen"] == json!({ "id": pointing["hovered"], "open": true })
    });
    explorer.settle("mousemove 300 190 mousemove 301 190");
    let closer = explorer.after("click 4", |frame| number(&frame["span_m"]) < 399.0);
    assert!(
        vector(&closer["pointed_at"]).distance(vector(&pointing["pointed_at"])) < 2.0,
        "{closer}"
    );
    let next = explorer.after("key Tab", |frame| {
        frame["chosen"]["open"] == false && frame["chosen"]["id"] != pointing["hovered"]
    });
    explorer.after("key Return", |frame| {
        frame["chosen"] == json!({ "id": next["chosen"]["id"], "open": true })
    });
    explorer.after("key Escape o o", |frame| {
        frame["chosen"].is_null() && frame["overlay"] == "value"
    });

    let marked = explorer.after("mousemove 690 400 click 1", |frame| {
        frame["ways"].is_array()
    });
    let [straight, walking, driving] = [0, 1, 2].map(|way| number(&marked["ways"][way]));
    assert!(
        straight > 50.0 && walking > 0.5 * straight && driving > 0.5 * straight,
        "{marked}"
    );
    let map = explorer.after("key m mousemove 370 150", |frame| frame["map"].is_number());
    explorer.after("click 5", |frame| {
        number(&frame["map"]) < number(&map["map"])
    });
    explorer.after("key h a r b o r Return", |frame| {
        frame["flying"] == true && frame["map"].is_null()
    });
    explorer.until(|frame| frame["flying"] == false && moved(&marked, frame) > 100.0);
}

#[test]
fn a_paused_view_draws_nothing_and_a_photo_overwrites_no_other() {
    let desk = Desk::new();
    let mut explorer = desk.open("--scale 0.05");
    let paused = explorer.after("key k", |frame| frame["asleep"] == true);
    assert_eq!(explorer.frame_within(Duration::from_secs(2)), None);
    std::fs::write(desk.home.path().join("isolario-0001.png"), "mine").unwrap();
    let height = |frame: &Value| vector(&frame["camera"]["position"]).z;
    explorer.after("key p keydown space", |frame| {
        height(frame) > height(&paused) + 3.0
    });
    let saved = explorer.after("keyup space key Return", |frame| has_notice(frame, "Saved"));
    assert_eq!(
        (&saved["seconds"], &saved["player"]),
        (&paused["seconds"], &paused["player"])
    );
    assert_eq!(
        std::fs::read_to_string(desk.home.path().join("isolario-0001.png")).unwrap(),
        "mine"
    );
    assert_eq!(
        image::image_dimensions(desk.home.path().join("isolario-0002.png")).unwrap(),
        (1920, 1255)
    );

    explorer.after(&format!("key {}Return", "Tab ".repeat(14)), |frame| {
        has_notice(frame, "Copied")
    });
    let link = desk.run("xclip -out -selection clipboard");
    let seen = explorer.last.clone();
    drop(explorer);
    let reopened = desk.open(&format!("--scale 0.05 --link {link}")).last;
    assert!(
        vector(&reopened["camera"]["position"]).distance(vector(&seen["camera"]["position"])) < 0.1,
        "{link}"
    );
}

#[test]
fn an_export_runs_while_the_picture_goes_on_or_sleeps() {
    let desk = Desk::new();
    let mut explorer = desk.open("--scale 0.05");
    let keys = format!(
        "key F7 Tab Tab Return {}Return Tab Tab Tab Return",
        "Tab ".repeat(11)
    );
    // A small drawing may be done between two frames, so only its end is waited for.
    explorer.after(&keys, |frame| has_notice(frame, "Exported to"));
    assert!(
        std::fs::read_to_string(desk.home.path().join("export-0001/city.svg"))
            .unwrap()
            .contains("building-")
    );

    // A film takes far longer than a paused picture takes to fall asleep.
    let film = format!("key F7 F7 {}Return Tab Tab Return", "Tab ".repeat(7));
    let start = explorer.after(&film, |frame| frame["exporting"].is_number());
    let later = explorer.until(|frame| number(&frame["seconds"]) > number(&start["seconds"]) + 0.5);
    assert!(later["exporting"].is_number(), "{later}");
    explorer.after("key k", |frame| {
        frame["asleep"] == true && frame["exporting"].is_number()
    });
    explorer.after(&format!("key F7 F7 {}Return", "Tab ".repeat(9)), |frame| {
        frame["exporting"].is_null()
    });
}

/// The server has only a null sink, and a socket in the desk's own folder.
#[test]
fn a_real_sound_server_hears_an_avenue_and_a_park_differ() {
    let desk = Desk::new();
    let modules = [
        "-n",
        "--exit-idle-time=-1",
        "--disable-shm",
        "-L",
        "module-null-sink rate=48000",
        "-L",
        "module-native-protocol-unix auth-anonymous=1",
    ];
    let _server = Process(
        desk.command(Command::new("pulseaudio").args(modules))
            .stderr(Stdio::null())
            .spawn()
            .unwrap(),
    );
    let is_up = |_| {
        std::thread::sleep(Duration::from_millis(100));
        desk.home.path().join("pulse/native").exists()
    };
    assert!((0..600).any(is_up));
    std::fs::create_dir(desk.settings().parent().unwrap()).unwrap();
    std::fs::write(desk.settings(), "[sound]\nmusic = 0").unwrap();
    let [avenue, park] = ["avenue", "park"].map(|place| {
        let explorer = desk.open(&format!(
            "--at {place} --time 08:00 --cars 900 --size 200x200"
        ));
        assert!(explorer.notices.is_empty(), "{:?}", explorer.notices);
        let flags = [
            "--device=null.monitor",
            "--format=float32le",
            "--channels=1",
            "--rate=48000",
            "--latency-msec=100",
        ];
        let mut recorder = Process(
            desk.command(Command::new("parec").args(flags))
                .stdout(Stdio::piped())
                .spawn()
                .unwrap(),
        );
        let mut samples = vec![0.0_f32; 8 * 48_000];
        std::io::Read::read_exact(
            recorder.0.stdout.as_mut().unwrap(),
            bytemuck::cast_slice_mut(&mut samples),
        )
        .unwrap();
        crate::sound::measure(&samples)
    });
    crate::sound::compare(avenue, park);
}
