//! What becomes of links, pipes, inputs and older files when a command writes.

use crate::program::{Bench, errors, succeed};
use crate::screen::Process;
use std::fs::{self, Permissions};
use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};
use std::path::PathBuf;
use std::process::{Command, Stdio};

/// One command for each way of writing a file, with the name that it is given.
const WRITERS: [(&str, &str); 6] = [
    ("simulate --seconds 1 --save", "out.isolario"),
    ("simulate --seconds 1 --trajectories", "out.csv"),
    ("chart --size 60x60 -o", "out.png"),
    ("shot --size 32x24 --quality low -o", "out.png"),
    ("export -o", "out.geojson"),
    ("listen --seconds 0.2 -o", "out.wav"),
];
/// It would take far longer than a test may.
const ENDLESS: &str = "simulate --seconds 2000000";

fn bench() -> Bench {
    Bench::new("outputs", "--scale 0.05 --cars 30 --people 100")
}

fn path(bench: &Bench, name: &str) -> PathBuf {
    bench.folder.path().join(name)
}

fn names(bench: &Bench) -> Vec<String> {
    let entries = bench.folder.path().read_dir().unwrap();
    let mut names: Vec<String> = entries
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect();
    names.sort();
    names
}

fn refusal(bench: &Bench, line: &str) -> String {
    let output = bench.command(line).output().unwrap();
    assert_eq!(output.status.code(), Some(2), "{line}: {output:?}");
    errors(&output)
}

#[test]
fn a_link_is_written_through_a_pipe_into_and_a_replaced_file_keeps_its_mode() {
    for (command, name) in WRITERS {
        let bench = bench();
        let line = format!("{command} {name}");
        fs::write(path(&bench, "target"), "old").unwrap();
        fs::set_permissions(path(&bench, "target"), Permissions::from_mode(0o640)).unwrap();
        symlink("target", path(&bench, name)).unwrap();
        bench.run(&line);
        let written = bench.bytes("target");
        assert!(
            path(&bench, name).is_symlink() && written.len() > 100,
            "{line}"
        );
        assert_eq!(
            path(&bench, "target")
                .metadata()
                .unwrap()
                .permissions()
                .mode()
                & 0o777,
            0o640,
            "{line}"
        );

        fs::remove_file(path(&bench, name)).unwrap();
        succeed(Command::new("mkfifo").arg(path(&bench, name)));
        let pipe = path(&bench, name);
        let reader = std::thread::spawn(|| fs::read(pipe).unwrap());
        bench.run(&line);
        assert!(
            path(&bench, name).metadata().unwrap().file_type().is_fifo(),
            "{line}"
        );
        assert!(reader.join().unwrap() == written, "{line}");
        assert_eq!(names(&bench), [name, "target"]);
    }
}

#[test]
fn a_file_that_goes_to_standard_output_has_that_to_itself() {
    let bench = bench();
    for (command, name) in [WRITERS[0], WRITERS[1], WRITERS[3]] {
        bench.run(&format!("{command} {name}"));
        let piped = bench
            .command(&format!("{command} /dev/stdout"))
            .output()
            .unwrap();
        assert!(
            piped.stdout == bench.bytes(name) && !piped.stderr.is_empty(),
            "{command}"
        );

        let mut redirected = bench.command(&format!("{command} /dev/stdout"));
        succeed(redirected.stdout(fs::File::create(path(&bench, name)).unwrap()));
        assert!(piped.stdout == bench.bytes(name), "{command}");
    }
}

#[test]
fn an_input_is_never_written_over_whatever_it_is_called() {
    let bench = bench();
    fs::write(path(&bench, "script.csv"), "1 close bridge").unwrap();
    fs::write(path(&bench, "recipe.svg"), "weather = \"fog\"").unwrap();
    symlink("script.csv", path(&bench, "alias")).unwrap();
    for (line, flag) in [
        (
            "simulate --seconds 2 --commands script.csv --save script.csv",
            "--commands",
        ),
        (
            "simulate --seconds 2 --commands script.csv --trajectories ./script.csv",
            "--commands",
        ),
        (
            "simulate --seconds 2 --commands script.csv --save alias",
            "--commands",
        ),
        ("chart --config recipe.svg -o recipe.svg", "--config"),
    ] {
        assert!(
            refusal(&bench, line).contains(&format!("it is the file that {flag} reads")),
            "{line}"
        );
    }
    let mut piped = bench.command("simulate --seconds 2 --commands - --save script.csv");
    let piped = piped
        .stdin(fs::File::open(path(&bench, "script.csv")).unwrap())
        .output()
        .unwrap();
    assert!(errors(&piped).contains("it is the file that --commands reads"));
    fs::write(path(&bench, "recipe.toml"), "# Mine").unwrap();
    assert!(
        refusal(&bench, "export --format sumo --config recipe.toml -o .")
            .contains("--config reads")
    );
    assert_eq!(
        [bench.text("script.csv"), bench.text("recipe.svg")],
        ["1 close bridge", "weather = \"fog\""]
    );
}

#[test]
fn a_target_that_cannot_be_written_is_refused_before_any_work() {
    let bench = bench();
    fs::write(path(&bench, "file"), "mine").unwrap();
    fs::create_dir(path(&bench, "folder")).unwrap();
    symlink("nowhere/a", path(&bench, "dangling")).unwrap();
    for (target, cause) in [
        ("nodir/", "the name of a folder"),
        ("nodir/.", "the name of a folder"),
        ("nodir/a", "its folder does not exist"),
        ("dangling", "its folder does not exist"),
        ("folder", "it is a folder"),
        ("file/a", "Not a directory"),
    ] {
        let refusal = refusal(&bench, &format!("{ENDLESS} --save {target}"));
        assert!(refusal.contains(cause), "{target}: {refusal}");
    }
    for command in [
        "film --seconds 3600 -o",
        "gallery -o",
        "check --plots",
        "export --format sumo -o",
    ] {
        assert!(
            refusal(&bench, &format!("{command} file")).contains("it is a file"),
            "{command}"
        );
    }
    assert_eq!(names(&bench), ["dangling", "file", "folder"]);
}

#[test]
fn an_interrupted_command_leaves_nothing_behind_and_the_older_file_whole() {
    let bench = bench();
    fs::write(path(&bench, "tracks.csv"), "old").unwrap();
    for signal in ["INT", "TERM", "KILL"] {
        let line = format!("{ENDLESS} --trajectories tracks.csv --every 0.1");
        // Tests that a shell has started in the background would pass on its deafness to Ctrl-C.
        let program = bench.command(&line);
        let mut command = Command::new("env");
        command
            .arg("--default-signal=INT")
            .arg(program.get_program())
            .args(program.get_args());
        let mut run = Process(command.current_dir(&bench.folder).spawn().unwrap());
        let written_bytes = || -> u64 {
            let counts = fs::read_to_string(format!("/proc/{}/io", run.0.id())).unwrap();
            counts
                .lines()
                .find_map(|line| line.strip_prefix("wchar: "))
                .unwrap()
                .parse()
                .unwrap()
        };
        while written_bytes() < 100_000 {
            std::thread::sleep(std::time::Duration::from_millis(20));
        }
        succeed(Command::new("sh").args(["-c", &format!("kill -{signal} {}", run.0.id())]));
        assert!(!run.0.wait().unwrap().success());
        assert_eq!(
            (names(&bench), bench.text("tracks.csv")),
            (vec!["tracks.csv".into()], "old".into()),
            "{signal}"
        );
    }
}

#[test]
fn of_different_films_begun_at_once_in_one_folder_only_one_is_drawn() {
    let bench = bench();
    let film = |folder: &str, time: &str| {
        bench.command(&format!(
            "film -o {folder} --seconds 2 --fps 1 --size 32x24 --quality low --time {time}"
        ))
    };
    let times = ["09:00", "12:00", "22:00"];
    let runs = times.map(|time| {
        film("both", time)
            .stdout(Stdio::null())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap()
    });
    let outputs = runs.map(|run| run.wait_with_output().unwrap());
    let (drawn, refused): (Vec<_>, Vec<_>) = times
        .iter()
        .zip(&outputs)
        .partition(|(_, output)| output.status.success());
    assert_eq!(drawn.len(), 1, "{outputs:?}");
    assert!(
        refused
            .iter()
            .all(|(_, output)| errors(output).contains("holds a film with another")),
        "{outputs:?}"
    );

    succeed(&mut film("alone", drawn[0].0));
    for frame in ["frame-000000.png", "frame-000001.png"] {
        assert!(bench.bytes(&format!("both/{frame}")) == bench.bytes(&format!("alone/{frame}")));
    }
}
