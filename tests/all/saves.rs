//! Saves and scripts on the command line.

use crate::program::{Bench, EXIT_BAD_INPUT, run_successfully, run_to_failure, stderr_text};
use serde_json::Value;
use std::process::{Command, Stdio};

const CITY: &str = "--scale 0.06 --cars 60 --people 200 --time 21:30";
const SCRIPT: &str = "\
    # A bad night\r\n\
    0 enter drive avenue\r\n\
    1  STEER 0.6,0,0,30\r\n\
    4 close bridge\r\n\
    6 Cut Power midtown\r\n\
    12 mend power midtown\r\n\
    15 storm 1\r\n";

/// Runs the program with none of the bench's flags for a city, and returns its JSON result.
fn run_without_city(bench: &Bench, line: &str) -> Value {
    let printed = run_successfully(bench.command_without_city(line).arg("--json"));
    serde_json::from_str(&printed).unwrap()
}

/// Asserts that the program refuses a line with no flags for a city, and returns its message.
fn refusal_message(bench: &Bench, line: &str) -> String {
    run_to_failure(&mut bench.command_without_city(line), EXIT_BAD_INPUT)
}

/// Returns a bench with the script in `night.txt`, and a save ten seconds into it in
/// `half.isolario`.
fn bench_with_save() -> Bench {
    let bench = Bench::new("saves", CITY);
    bench.write("night.txt", SCRIPT);
    bench.run("simulate --seconds 10 --commands night.txt --save half.isolario");
    bench
}

#[test]
fn a_run_in_two_halves_ends_where_a_whole_one_does() {
    let bench = bench_with_save();
    let whole = bench.run("simulate --seconds 20 --commands night.txt");
    for flags in [
        "",
        " --commands night.txt",
        " --threads 1 --save half.isolario",
    ] {
        let resumed = run_without_city(
            &bench,
            &format!("simulate --seconds 10 --load half.isolario{flags}"),
        );
        assert_eq!(resumed["tick"], whole["tick"], "{flags}");
        assert_eq!(resumed["world_hash"], whole["world_hash"], "{flags}");
    }
    assert_ne!(
        bench.run("simulate --seconds 20")["world_hash"],
        whole["world_hash"]
    );
}

#[test]
fn every_command_takes_a_save() {
    let bench = bench_with_save();
    let load = |line: &str| {
        run_without_city(
            &bench,
            &format!("{line} --load half.isolario --size 96x64 --quality low"),
        )
    };
    assert_eq!(load("info")["city_hash"], bench.run("info")["city_hash"]);
    assert_eq!(load("config")["seed"], "saves");
    assert_eq!(load("config --time 6:00")["time"], "06:00");
    assert!(load("sun")["altitude_deg"].as_f64() < Some(0.0));
    for line in [
        "chart -o a.svg --overlay power",
        "export -o a.geojson",
        "listen -o a.wav --seconds 1",
        "bench --at park --frames 1",
    ] {
        load(line);
    }

    // The blackout is in the picture, and the film goes where the scripted car does.
    load("shot -o dark.png --at midtown");
    bench.run("shot -o lit.png --at midtown --size 96x64 --quality low");
    assert_ne!(bench.picture("dark.png"), bench.picture("lit.png"));
    load("film -o ride --seconds 2 --fps 1");
    assert_ne!(
        bench.json("ride/frame-000000.json")["camera"],
        bench.json("ride/frame-000001.json")["camera"]
    );
    let other_film = "film -o ride --seconds 2 --fps 1 --size 96x64 --quality low";
    run_to_failure(&mut bench.command(other_film), EXIT_BAD_INPUT);
}

#[test]
fn a_bad_save_or_script_is_refused_with_the_cause() {
    let bench = bench_with_save();
    let save = bench.bytes("half.isolario");

    let with_bit_flipped =
        |index: usize| [&save[..index], &[save[index] ^ 1], &save[index + 1..]].concat();
    for (bytes, cause) in [
        (save[..save.len() / 2].to_vec(), "cut short"),
        (with_bit_flipped(save.len() / 2), "checksum"),
        (with_bit_flipped(8), "format 3"),
        (SCRIPT.into(), "not an Isolario save"),
    ] {
        bench.write("bad", bytes);
        assert!(
            refusal_message(&bench, "info --load bad").contains(cause),
            "{cause}"
        );
    }
    std::fs::File::create(bench.path("huge"))
        .unwrap()
        .set_len((2 << 30) + 1)
        .unwrap();
    bench.write("late.txt", "\n3 close park");
    for (line, cause) in [
        ("info --load huge", "2 GiB"),
        ("info --load absent", "absent"),
        (
            "info --load half.isolario --scale 2",
            "--scale cannot go with --load",
        ),
        (
            "info --load half.isolario --commands late.txt",
            "late.txt: line 2",
        ),
        (
            "simulate --seconds 9999 --save nowhere/a.isolario",
            "folder does not exist",
        ),
        (
            "simulate --seconds 9999 --save a.csv --trajectories a.csv",
            "two outputs",
        ),
    ] {
        assert!(refusal_message(&bench, line).contains(cause), "{line}");
    }
}

/// A limit on the size of files has the system kill the program in the very middle of its write.
#[cfg(target_os = "linux")]
#[test]
fn a_kill_during_a_save_leaves_the_previous_one_whole() {
    use std::os::unix::process::ExitStatusExt;
    let bench = bench_with_save();
    let before = bench.bytes("half.isolario");
    for blocks in [1, before.len() / 1024] {
        let save_again = "simulate --seconds 1 --load half.isolario --save half.isolario";
        let line = format!("ulimit -c 0; ulimit -f {blocks}; exec \"$0\" {save_again}");
        let mut shell = Command::new("sh");
        shell
            .args(["-c", &line, env!("CARGO_BIN_EXE_isolario")])
            .current_dir(&bench.folder)
            .stdout(Stdio::null());
        assert!(shell.status().unwrap().signal().is_some());
        assert!(bench.bytes("half.isolario") == before);
    }
    assert_eq!(
        run_without_city(&bench, "simulate --seconds 0 --load half.isolario")["tick"],
        100
    );
}

#[test]
fn a_script_says_what_each_line_took_or_why_it_changed_nothing() {
    let bench = Bench::new("saves", CITY);
    let script = "\
        0 close “Harbor”\r\
        0 close harbour\r\
        1 retime 30,12 avenue\r\
        1 mend water street\r\
        9 storm 1\r";
    bench.write("old-mac.txt", script);
    let output = bench
        .command("simulate --seconds 2 --commands old-mac.txt")
        .output()
        .unwrap();
    let messages = stderr_text(&output);
    let beginnings = [
        "script: line 1 closes ",
        "script: line 2 changes nothing: ",
        "script: line 3 retimes the signal at ",
        "script: line 4 changes nothing: the water main under ",
        "script: line 5 changes nothing yet",
    ];
    assert!(
        output.status.success() && messages.lines().count() == beginnings.len(),
        "{messages}"
    );
    assert!(
        messages
            .lines()
            .zip(beginnings)
            .all(|(line, beginning)| line.starts_with(beginning)),
        "{messages}"
    );
}
