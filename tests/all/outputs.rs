//! What becomes of links, pipes, inputs and older files when a command writes.

use crate::program::{Bench, EXIT_BAD_INPUT, run_successfully, run_to_failure, stderr_text};
use crate::screen::KillOnDrop;
use std::fs::{self, Permissions};
use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};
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

fn small_city_bench() -> Bench {
    Bench::new("outputs", "--scale 0.05 --cars 30 --people 100")
}

/// Returns the names of all that is in the bench's folder, in order.
fn file_names(bench: &Bench) -> Vec<String> {
    let entries = bench.folder.path().read_dir().unwrap();
    let mut names: Vec<String> = entries
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect();
    names.sort();
    names
}

/// Asserts that the program refuses a command line, and returns its message.
fn refusal_message(bench: &Bench, line: &str) -> String {
    run_to_failure(&mut bench.command(line), EXIT_BAD_INPUT)
}

/// Returns how many bytes a running process has written so far.
fn bytes_written_by(process: &KillOnDrop) -> u64 {
    let counts = fs::read_to_string(format!("/proc/{}/io", process.0.id())).unwrap();
    let written = counts.lines().find_map(|line| line.strip_prefix("wchar: "));
    written.unwrap().parse().unwrap()
}

#[test]
fn a_link_is_written_through_a_pipe_into_and_a_replaced_file_keeps_its_mode() {
    for (command, name) in WRITERS {
        let bench = small_city_bench();
        let line = format!("{command} {name}");
        bench.write("target", "old");
        fs::set_permissions(bench.path("target"), Permissions::from_mode(0o640)).unwrap();
        symlink("target", bench.path(name)).unwrap();
        bench.run(&line);
        let written = bench.bytes("target");
        assert!(
            bench.path(name).is_symlink() && written.len() > 100,
            "{line}"
        );
        let mode = bench
            .path("target")
            .metadata()
            .unwrap()
            .permissions()
            .mode();
        assert_eq!(mode & 0o777, 0o640, "{line}");

        fs::remove_file(bench.path(name)).unwrap();
        run_successfully(Command::new("mkfifo").arg(bench.path(name)));
        let pipe = bench.path(name);
        let reader = std::thread::spawn(|| fs::read(pipe).unwrap());
        bench.run(&line);
        assert!(
            bench.path(name).metadata().unwrap().file_type().is_fifo(),
            "{line}"
        );
        assert!(reader.join().unwrap() == written, "{line}");
        assert_eq!(file_names(&bench), [name, "target"]);
    }
}

#[test]
fn a_file_that_goes_to_standard_output_has_that_to_itself() {
    let bench = small_city_bench();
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
        run_successfully(redirected.stdout(fs::File::create(bench.path(name)).unwrap()));
        assert!(piped.stdout == bench.bytes(name), "{command}");
    }
}

#[test]
fn an_input_is_never_written_over_whatever_it_is_called() {
    let bench = small_city_bench();
    bench.write("script.csv", "1 close bridge");
    bench.write("recipe.svg", "weather = \"fog\"");
    symlink("script.csv", bench.path("alias")).unwrap();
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
            refusal_message(&bench, line).contains(&format!("it is the file that {flag} reads")),
            "{line}"
        );
    }
    let mut piped = bench.command("simulate --seconds 2 --commands - --save script.csv");
    let piped = piped
        .stdin(fs::File::open(bench.path("script.csv")).unwrap())
        .output()
        .unwrap();
    assert!(stderr_text(&piped).contains("it is the file that --commands reads"));
    bench.write("recipe.toml", "# Mine");
    assert!(
        refusal_message(&bench, "export --format sumo --config recipe.toml -o .")
            .contains("--config reads")
    );
    assert_eq!(
        [bench.text("script.csv"), bench.text("recipe.svg")],
        ["1 close bridge", "weather = \"fog\""]
    );
}

#[test]
fn a_target_that_cannot_be_written_is_refused_before_any_work() {
    let bench = small_city_bench();
    bench.write("file", "mine");
    fs::create_dir(bench.path("folder")).unwrap();
    symlink("nowhere/a", bench.path("dangling")).unwrap();
    for (target, cause) in [
        ("nodir/", "the name of a folder"),
        ("nodir/.", "the name of a folder"),
        ("nodir/a", "its folder does not exist"),
        ("dangling", "its folder does not exist"),
        ("folder", "it is a folder"),
        ("file/a", "Not a directory"),
    ] {
        let message = refusal_message(&bench, &format!("{ENDLESS} --save {target}"));
        assert!(message.contains(cause), "{target}: {message}");
    }
    for command in [
        "film --seconds 3600 -o",
        "gallery -o",
        "check --plots",
        "export --format sumo -o",
    ] {
        assert!(
            refusal_message(&bench, &format!("{command} file")).contains("it is a file"),
            "{command}"
        );
    }
    assert_eq!(file_names(&bench), ["dangling", "file", "folder"]);
}

#[test]
fn an_interrupted_command_leaves_nothing_behind_and_the_older_file_whole() {
    let bench = small_city_bench();
    bench.write("tracks.csv", "old");
    for signal in ["INT", "TERM", "KILL"] {
        let line = format!("{ENDLESS} --trajectories tracks.csv --every 0.1");
        // Tests that a shell has started in the background would pass on its deafness to Ctrl-C.
        let program = bench.command(&line);
        let mut command = Command::new("env");
        command
            .arg("--default-signal=INT")
            .arg(program.get_program())
            .args(program.get_args());
        let mut run = KillOnDrop(command.current_dir(&bench.folder).spawn().unwrap());
        while bytes_written_by(&run) < 100_000 {
            std::thread::sleep(std::time::Duration::from_millis(20));
        }
        run_successfully(
            Command::new("sh").args(["-c", &format!("kill -{signal} {}", run.0.id())]),
        );
        assert!(!run.0.wait().unwrap().success());
        assert_eq!(file_names(&bench), ["tracks.csv"], "{signal}");
        assert_eq!(bench.text("tracks.csv"), "old", "{signal}");
    }
}

#[test]
fn of_different_films_begun_at_once_in_one_folder_only_one_is_drawn() {
    let bench = small_city_bench();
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
            .all(|(_, output)| stderr_text(output).contains("holds a film with another")),
        "{outputs:?}"
    );

    let (drawn_time, _) = drawn[0];
    run_successfully(&mut film("alone", drawn_time));
    for frame in ["frame-000000.png", "frame-000001.png"] {
        assert!(bench.bytes(&format!("both/{frame}")) == bench.bytes(&format!("alone/{frame}")));
    }
}
