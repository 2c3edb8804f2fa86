//! Bad input is refused with exit code 2 and a message that names the value and what is allowed.

use crate::program::{Bench, arguments, json, number, refusal_message};

#[test]
fn each_limit_names_the_value_and_the_range() {
    let long_seed_line = format!("info --seed {}", "x".repeat(1001));
    let cases: &[(&str, &[&str])] = &[
        ("info --scale 25.1", &["25.1", "0.05 to 25"]),
        ("info --scale 0.049", &["0.049", "0.05 to 25"]),
        ("info --scale NaN", &["NaN", "0.05 to 25"]),
        ("info --people 2000001", &["2000001", "2,000,000"]),
        ("info --cars -1", &["-1", "from 0"]),
        (&long_seed_line, &["1001", "1,000"]),
        ("info --set heights.lamda_m=3", &["heights.lambda_m"]),
        ("info --set heights.beta", &["KEY=VALUE"]),
        ("--set heights.beta=1 info --set scale=1", &["one side"]),
        ("--set=heights.beta=1 info --set scale=1", &["one side"]),
        ("info --date 01/02/2026", &["year first"]),
        ("info --weather hail", &["hail", "overcast"]),
        ("info --config absent.toml", &["absent.toml"]),
        ("simulate --seconds inf", &["inf", "from 0"]),
        ("sun --latitude 91", &["91", "-90 to 90"]),
        ("sun --utc 2026-04-27T12:00:00", &["zone"]),
        ("shot -o a.png --size 16385x2", &["16385", "16384"]),
        ("shot -o a.png --pose 1,2,3", &["five"]),
        ("shot -o a.png --scale 0.05 --at nowhere", &["nowhere"]),
        ("shot -o absent/a.png", &["folder does not exist"]),
        ("export -o a.geojson --scale 0.05 --radius 9", &["--at"]),
        ("shot -o a.jpg", &[".png"]),
        ("shot -o a.png --transparent", &["iso"]),
        ("shot -o a.png --classes ./a.png", &["two outputs"]),
        ("export -o a.obj", &[".glb", ".svg"]),
        ("export -o a.svg --collision", &[".glb"]),
        ("film -o a --fps 0", &["0.01", "240"]),
        ("film -o a.MP4", &["folder"]),
    ];
    for (line, words) in cases {
        let message = refusal_message(&arguments(line, &[]));
        assert!(
            words.iter().all(|word| message.contains(word)),
            "{line}: {message}"
        );
    }
}

#[test]
fn the_roads_hold_exactly_as_many_cars_as_the_refusal_says() {
    let info = "info --scale 0.05 --cars";
    let message = refusal_message(&arguments(info, &["4000000000"]));
    let after_minimum = message.split("0 to ").nth(1).unwrap();
    let capacity: u32 = after_minimum.split(',').next().unwrap().parse().unwrap();
    refusal_message(&arguments(info, &[&(capacity + 1).to_string()]));
    let simulate = "simulate --seconds 2 --scale 0.05 --cars";
    let full = json(&arguments(simulate, &[&capacity.to_string()]));
    assert_eq!(number(&full["vehicles"]), f64::from(capacity));
    assert_eq!(number(&full["overlaps"]), 0.0);
}

/// `scripts/limits` tries those that take minutes or gigabytes.
#[test]
fn the_longest_seed_and_the_longest_side_work_and_a_larger_figure_does_not() {
    let bench = Bench::new(
        &"é".repeat(1000),
        "--scale 0.05 --cars 0 --people 0 --quality low",
    );
    bench.run("shot -o strip.png --size 16384x8");
    assert_eq!(bench.picture("strip.png").dimensions(), (16_384, 8));
    for (bytes, is_too_large) in [(256 << 20, false), ((256 << 20) + 1, true)] {
        let file = tempfile::NamedTempFile::new().unwrap();
        file.as_file().set_len(bytes).unwrap();
        let message = refusal_message(&["info", "--person", file.path().to_str().unwrap()]);
        assert_eq!(message.contains("256 MiB"), is_too_large);
    }
}

#[test]
fn the_smallest_and_emptiest_city_runs() {
    let line = "simulate --seconds 1 --scale 0.05 --cars 0 --people 0";
    let result = json(&arguments(line, &[]));
    assert_eq!(
        [&result["tick"], &result["vehicles"], &result["people"]].map(number),
        [10.0, 0.0, 0.0]
    );
}

#[test]
fn a_recipe_file_may_be_one_mebibyte_and_no_more() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let config = ["config", "--config", file.path().to_str().unwrap()];
    std::fs::write(&file, "#".repeat(1 << 20)).unwrap();
    assert_eq!(json(&config)["seed"], "isolario");
    std::fs::write(&file, "#".repeat((1 << 20) + 1)).unwrap();
    assert!(refusal_message(&config).contains("1 MiB"));
}
