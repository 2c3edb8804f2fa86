//! Every released command and flag is still taken, and every JSON field is still there with its
//! type.

use super::data;
use crate::program::{Bench, isolario, json};
use serde_json::Value;
use std::collections::BTreeSet;

const CITY: &str = "--scale 0.06 --cars 60 --people 300 --size 96x64 --quality low";
/// Between them they have every flag, but for those of `CITY`, `--load` and the ones in `CHOICES`.
const LINES: [&str; 16] = [
    "info --config recipe.toml --set land.hills=1.2 --date 2026-06-01 --time 09:30 --weather rain --threads 2",
    "config --link seed=lisbon&v=1",
    "check --plots plots",
    "simulate --seconds 2 --commands script.txt --trajectories tracks.csv --every 0.5 --save kept.isolario",
    "simulate --seconds 1 --no-audit",
    "sun --latitude 38.7 --longitude -9.1 --utc 2026-04-27T12:00:00Z",
    "shot -o a.png --at avenue --fov 60 --depth d.npy --ids i.npy --classes c.png --labels labels.json",
    "shot --output b.png --mode iso --azimuth 1 --span 200 --transparent --labels iso.json",
    "film -o film --seconds 0.5 --fps 2 --depth --ids --classes --pose 0,0,200,10,-30 --person figure.glb",
    "gallery -o gallery",
    "export -o city.geojson",
    "export -o street.glb --at street --radius 30 --detail low --collision",
    "export -o sumo --format sumo --seconds 5",
    "chart -o chart.svg --overlay value",
    "listen -o street.wav --seconds 0.2 --music lounge",
    "bench --at park --frames 1",
];
const JSON_FILES: [&str; 4] = [
    "labels.json",
    "iso.json",
    "film/frame-000000.json",
    "city.geojson",
];
/// The words that a flag takes, with a command that has it.
const CHOICES: [(&str, &str); 7] = [
    ("config --mode", "walk drive bike heli orbit iso"),
    ("config --camera", "first third"),
    ("config --quality", "auto low medium high"),
    ("chart --overlay", "lots value use traffic power water"),
    ("listen --music", "drift nocturne lounge carousel off"),
    ("export --format", "glb gltf svg geojson sumo"),
    ("export --detail", "low medium high"),
];

/// Adds a line of its path and its type for everything in a value but nulls.
fn list_fields(path: &str, value: &Value, fields: &mut BTreeSet<String>) {
    let kind = match value {
        Value::Null => return,
        Value::Bool(_) => "boolean",
        Value::Number(number) if number.is_f64() => "number",
        Value::Number(_) => "integer",
        Value::String(_) => "string",
        Value::Array(items) => {
            for item in items {
                // Each kind of GeoJSON feature has properties of its own.
                let kind = item["properties"]["kind"].as_str().unwrap_or_default();
                list_fields(&format!("{path}[{kind}]"), item, fields);
            }
            return;
        }
        Value::Object(members) => {
            members
                .iter()
                .for_each(|(key, member)| list_fields(&format!("{path}.{key}"), member, fields));
            return;
        }
    };
    fields.insert(format!("{path} {kind}"));
}

#[test]
fn released_command_lines_run_and_give_the_released_fields() {
    let bench = Bench::new("harbour", CITY);
    let path = |name: &str| bench.folder.path().join(name);
    std::fs::write(path("script.txt"), "1 close bridge").unwrap();
    std::fs::copy(data("recipe.toml"), path("recipe.toml")).unwrap();
    std::fs::copy(
        concat!(env!("CARGO_MANIFEST_DIR"), "/assets/figure.glb"),
        path("figure.glb"),
    )
    .unwrap();

    let mut fields = BTreeSet::new();
    for line in LINES {
        list_fields(
            line.split(' ').next().unwrap(),
            &bench.run(line),
            &mut fields,
        );
    }
    for name in JSON_FILES {
        list_fields(&format!("{name}:"), &bench.json(name), &mut fields);
    }
    let table = bench.text("tracks.csv");
    let columns = table.lines().next().unwrap().split(',').enumerate();
    fields.extend(columns.map(|(index, name)| format!("tracks.csv:{index} {name}")));

    let pinned = std::fs::read_to_string(data("fields.txt")).unwrap();
    let lost: Vec<&str> = pinned
        .lines()
        .filter(|field| !fields.contains(*field))
        .collect();
    assert!(lost.is_empty(), "programs rely on {lost:#?}");
    // At a release, the new fields become promises too.
    if std::env::var_os("RELEASE").is_some() {
        std::fs::write(
            data("fields.txt"),
            fields
                .into_iter()
                .map(|field| field + "\n")
                .collect::<String>(),
        )
        .unwrap();
    }
}

#[test]
fn released_words_are_still_taken() {
    let is_taken = |flag: &str, word: &str| {
        // A wrong word is refused before --help is reached.
        let line: Vec<&str> = flag.split(' ').chain([word, "--help"]).collect();
        isolario(&line).output().unwrap().status.success()
    };
    for (flag, words) in CHOICES {
        assert!(
            words.split(' ').all(|word| is_taken(flag, word)) && !is_taken(flag, "nonsense"),
            "{flag}"
        );
    }
    for weather in ["clear", "overcast", "fog", "rain", "snow"] {
        assert_eq!(json(&["config", "--weather", weather])["weather"], weather);
    }
}
