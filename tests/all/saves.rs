//! Saves and scripts on the command line.

use crate::program::{Bench, errors, isolario, succeed};
use serde_json::Value;
use std::process::{Command, Stdio};

const CITY: &str = "--scale 0.06 --cars 60 --people 200 --time 21:30";
const SCRIPT: &str = "# A bad night\r\n0 enter drive avenue\r\n1  STEER 0.6,0,0,30\r\n4 close bridge\r\n6 Cut Power midtown\r\n\
    12 mend power midtown\r\n15 storm 1\r\n";

/// With none of the bench's flags for a city.
fn bare(bench: &Bench, line: &str) -> Command {
    let mut command = isolario(&line.split(' ').collect::<Vec<&str>>());
    command.current_dir(&bench.folder);
    command
}

fn run(bench: &Bench, line: &str) -> Value {
    serde_json::from_str(&succeed(bare(bench, line).arg("--json"))).unwrap()
}

fn refusal(bench: &Bench, line: &str) -> String {
    let output = bare(bench, line).output().unwrap();
    assert_eq!(output.status.code(), Some(2), "{line}: {output:?}");
    errors(&output)
}

/// With `half.isolario`, which is ten seconds into the script.
fn bench() -> Bench {
    let bench = Bench::new("saves", CITY);
    std::fs::write(bench.folder.path().join("night.txt"), SCRIPT).unwrap();
    bench.run("simulate --seconds 10 --commands night.txt --save half.isolario");
    bench
}

#[test]
fn a_run_in_two_halves_ends_where_a_whole_one_does() {
    let bench = bench();
    let whole = bench.run("simulate --seconds 20 --commands night.txt");
    for flags in [
        "",
        " --commands night.txt",
        " --threads 1 --save half.isolario",
    ] {
        let resumed = run(
            &bench,
            &format!("simulate --seconds 10 --load half.isolario{flags}"),
        );
        assert_eq!(
            (&resumed["tick"], &resumed["world_hash"]),
            (&whole["tick"], &whole["world_hash"]),
            "{flags}"
        );
    }
    assert_ne!(
        bench.run("simulate --seconds 20")["world_hash"],
        whole["world_hash"]
    );
}

#[test]
fn every_command_takes_a_save() {
    let bench = bench();
    let load = |line: &str| {
        run(
            &bench,
            &format!("{line} --load half.isolario --size 96x64 --quality low"),
        )
    };
    assert_eq!(load("info")["city_hash"], bench.run("info")["city_hash"]);
    assert_eq!(
        (&load("config")["seed"], &load("config --time 6:00")["time"]),
        (&"saves".into(), &"06:00".into())
    );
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
    assert!(
        bench
            .command("film -o ride --seconds 2 --fps 1 --size 96x64 --quality low")
            .output()
            .unwrap()
            .status
            .code()
            == Some(2)
    );
}

#[test]
fn a_bad_save_or_script_is_refused_with_the_cause() {
    let bench = bench();
    let save = bench.bytes("half.isolario");
    let path = |name: &str| bench.folder.path().join(name);
    let changed = |index: usize| [&save[..index], &[save[index] ^ 1], &save[index + 1..]].concat();
    for (bytes, cause) in [
        (save[..save.len() / 2].to_vec(), "cut short"),
        (changed(save.len() / 2), "checksum"),
        (changed(8), "format 3"),
        (SCRIPT.into(), "not an Isolario save"),
    ] {
        std::fs::write(path("bad"), bytes).unwrap();
        assert!(
            refusal(&bench, "info --load bad").contains(cause),
            "{cause}"
        );
    }
    std::fs::File::create(path("huge"))
        .unwrap()
        .set_len((2 << 30) + 1)
        .unwrap();
    std::fs::write(path("late.txt"), "\n3 close park").unwrap();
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
        assert!(refusal(&bench, line).contains(cause), "{line}");
    }
}

/// A limit on the size of files has the system kill the program in the very middle of its write.
#[cfg(target_os = "linux")]
#[test]
fn a_kill_during_a_save_leaves_the_previous_one_whole() {
    use std::os::unix::process::ExitStatusExt;
    let bench = bench();
    let before = bench.bytes("half.isolario");
    for blocks in [1, before.len() / 1024] {
        let line = format!(
            "ulimit -c 0; ulimit -f {blocks}; exec \"$0\" simulate --seconds 1 --load half.isolario --save half.isolario"
        );
        let mut shell = Command::new("sh");
        shell
            .args(["-c", &line, env!("CARGO_BIN_EXE_isolario")])
            .current_dir(&bench.folder)
            .stdout(Stdio::null());
        assert!(shell.status().unwrap().signal().is_some());
        assert!(bench.bytes("half.isolario") == before);
    }
    assert_eq!(
        run(&bench, "simulate --seconds 0 --load half.isolario")["tick"],
        100
    );
}

#[test]
fn a_script_says_what_each_line_took_or_why_it_changed_nothing() {
    let bench = Bench::new("saves", CITY);
    let script = "0 close “Harbor”\r0 close harbour\r1 retime 30,12 avenue\r1 mend water street\r9 storm 1\r";
    std::fs::write(bench.folder.path().join("old-mac.txt"), script).unwrap();
    let output = bench
        .command("simulate --seconds 2 --commands old-mac.txt")
        .output()
        .unwrap();
    let said = errors(&output);
    let beginnings = [
        "script: line 1 closes ",
        "script: line 2 changes nothing: ",
        "script: line 3 retimes the signal at ",
        "script: line 4 changes nothing: the water main under ",
        "script: line 5 changes nothing yet",
    ];
    assert!(
        output.status.success() && said.lines().count() == beginnings.len(),
        "{said}"
    );
    assert!(
        said.lines()
            .zip(beginnings)
            .all(|(line, beginning)| line.starts_with(beginning)),
        "{said}"
    );
}
