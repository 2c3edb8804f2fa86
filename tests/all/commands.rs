//! Each command's result.

use crate::program::{errors, isolario, json, number, refusal};
use std::collections::{BTreeMap, BTreeSet};

#[test]
fn the_default_city_is_large_and_busy() {
    let info = json(&["info"]);
    assert!(number(&info["buildings"]) >= 10_000.0, "{info}");
    assert_eq!(
        (number(&info["vehicles"]), number(&info["people"])),
        (6000.0, 30_000.0)
    );
    assert!(
        number(&info["junctions"]) > 700.0 && number(&info["lane_km"]) > 400.0,
        "{info}"
    );
    assert!((9.0..15.0).contains(&number(&info["land_km2"])), "{info}");
}

/// `CITIES=20 scripts/test every_check` tries more; each takes about half a minute.
#[test]
fn every_check_passes_on_whole_cities() {
    for seed in 1..=std::env::var("CITIES").map_or(2, |count| count.parse().unwrap()) {
        let result = json(&["check", "--seed", &seed.to_string()]);
        let checks = result["checks"].as_array().unwrap();
        assert!(
            checks.len() >= 10 && checks.iter().all(|check| check["status"] == "pass"),
            "seed {seed}: {result}"
        );
    }
}

#[test]
fn check_draws_its_plots() {
    let folder = tempfile::tempdir().unwrap();
    json(&[
        "check",
        "--scale",
        "0.2",
        "--plots",
        folder.path().to_str().unwrap(),
    ]);
    for name in ["height-slope.svg", "fundamental-diagram.svg"] {
        assert!(
            std::fs::read_to_string(folder.path().join(name))
                .unwrap()
                .contains("<circle"),
            "{name}"
        );
    }
}

/// The table is NREL's Solar Position Algorithm as computed by pvlib 0.16.
#[test]
fn the_sun_matches_the_reference_table() {
    let rows: Vec<Vec<&str>> = include_str!("../data/sun_reference.csv")
        .lines()
        .skip(1)
        .map(|row| row.split(',').collect())
        .collect();
    assert_eq!(rows.len(), 60);
    for row in rows {
        let sun = json(&[
            "sun",
            "--latitude",
            row[0],
            "--longitude",
            row[1],
            "--utc",
            row[2],
        ]);
        for (name, expected) in [("altitude_deg", row[3]), ("azimuth_deg", row[4])] {
            let error = (number(&sun[name]) - expected.parse::<f64>().unwrap() + 180.0)
                .rem_euclid(360.0)
                - 180.0;
            assert!(error.abs() < 0.02, "{row:?}: {sun}");
        }
    }
}

#[test]
fn the_digest_is_equal_across_runs_and_threads_and_differs_across_seeds() {
    // Enough vehicles for the tick to be shared between threads.
    let digest = |seed: &str, threads: &str| {
        let result = json(&[
            "simulate",
            "--seconds",
            "5",
            "--cars",
            "18000",
            "--seed",
            seed,
            "--threads",
            threads,
        ]);
        assert_eq!(
            (number(&result["tick"]), number(&result["vehicle_updates"])),
            (50.0, 900_000.0)
        );
        result["world_hash"].to_string()
    };
    assert_eq!(
        BTreeSet::from(["1", "1", "2", "7"].map(|threads| digest("same", threads))).len(),
        1
    );
    assert_eq!(
        BTreeSet::from(["same", "other", "東京"].map(|seed| digest(seed, "2"))).len(),
        3
    );
}

#[test]
fn a_printed_recipe_gives_the_same_city_however_it_is_saved() {
    let flags = [
        "--seed",
        "<b>&\"=1+1 Zürich/東京",
        "--scale",
        "0.1",
        "--set",
        "heights.beta=1.1",
    ];
    let text =
        String::from_utf8(isolario(&["config"]).args(flags).output().unwrap().stdout).unwrap();
    let expected = json(&[&["info"], &flags[..]].concat());
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes(), windows.as_bytes(), &utf16] {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, bytes).unwrap();
        let config = file.path().to_str().unwrap();
        assert_eq!(json(&["info", "--config", config]), expected);
        assert_ne!(
            json(&["info", "--config", config, "--set", "heights.beta=1.2"])["city_hash"],
            expected["city_hash"]
        );
    }
}

#[test]
fn shot_draws_each_mode_and_the_same_picture_twice() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("Zürich & co.PNG");
    let shot = |mode: &str| {
        let view = [
            "--scale",
            "0.1",
            "--size",
            "320x180",
            "--quality",
            "low",
            "--mode",
            mode,
        ];
        json(&[&["shot", "-o", path.to_str().unwrap()], &view[..]].concat());
        let picture = image::open(&path).unwrap().into_rgb8();
        assert_eq!(picture.dimensions(), (320, 180));
        assert!(
            picture
                .pixels()
                .map(|pixel| pixel.0)
                .collect::<BTreeSet<_>>()
                .len()
                > 2000,
            "{mode} is too plain"
        );
        picture.into_raw()
    };
    assert_eq!(
        BTreeSet::from(["walk", "drive", "heli", "orbit", "iso", "WALK"].map(shot)).len(),
        5
    );
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn the_gallery_draws_every_view_even_of_a_tiny_polar_city() {
    let folder = tempfile::tempdir().unwrap();
    let city = [
        "--scale",
        "0.05",
        "--set",
        "site.latitude_deg=-85",
        "--size",
        "96x54",
        "--quality",
        "low",
    ];
    let result = json(
        &[
            &["gallery", "-o", folder.path().to_str().unwrap()],
            &city[..],
        ]
        .concat(),
    );
    let files = result["views"]
        .as_array()
        .unwrap()
        .iter()
        .map(|view| view["file"].as_str().unwrap());
    assert_eq!(
        files
            .map(|file| image::open(file).unwrap().into_bytes())
            .collect::<BTreeSet<_>>()
            .len(),
        13
    );
    assert_eq!(
        image::open(result["contact_sheet"].as_str().unwrap())
            .unwrap()
            .width(),
        1920
    );
}

#[test]
fn export_writes_geojson_whose_buildings_are_the_citys() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("city.GeoJSON");
    let city = ["--scale", "0.1", "--seed"];
    let seed = "<b>&\"=1+1 Zürich/東京";
    let buildings = |crop: &[&str]| {
        json(
            &[
                &["export", "-o", path.to_str().unwrap()],
                &city[..],
                &[seed],
                crop,
            ]
            .concat(),
        );
        let file: serde_json::Value =
            serde_json::from_slice(&std::fs::read(&path).unwrap()).unwrap();
        assert_eq!(
            isolario::Recipe::from_toml(file["isolario"]["recipe"].as_str().unwrap())
                .unwrap()
                .seed(),
            seed
        );
        let all = file["features"]
            .as_array()
            .unwrap()
            .iter()
            .map(|feature| feature["properties"].clone());
        all.filter(|properties| properties["kind"] == "building")
            .collect::<Vec<_>>()
    };
    let whole = buildings(&[]);
    assert_eq!(
        json(&[&["info"], &city[..], &[seed]].concat())["buildings"],
        whole.len()
    );
    for field in [
        "id",
        "name",
        "use",
        "floors",
        "height_m",
        "park_side",
        "bid_rent",
    ] {
        assert!(
            whole.iter().all(|building| !building[field].is_null()),
            "{field}"
        );
    }
    let near = buildings(&["--at", "Midtown", "--radius", "150"]);
    assert!(
        (5..whole.len() / 4).contains(&near.len())
            && near.iter().all(|building| whole.contains(building))
    );
}

#[test]
fn bench_reports_each_view_beside_the_baseline() {
    let result = json(&[
        "bench",
        "--scale",
        "0.1",
        "--size",
        "160x90",
        "--frames",
        "2",
        "--quality",
        "low",
    ]);
    let views = result["views"].as_array().unwrap();
    assert!(views.len() >= 8 && result["renderer"].is_string());
    for view in views {
        for name in [
            "p50_ms",
            "p99_ms",
            "draw_calls",
            "triangles",
            "baseline_p50_ms",
        ] {
            assert!(number(&view[name]) > 0.0, "{view}");
        }
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_missing_display_or_driver_says_what_to_do() {
    let output = isolario(&["--scale", "0.05"]).output().unwrap();
    assert!(
        output.status.code() == Some(1) && errors(&output).contains("isolario shot"),
        "{output:?}"
    );
    let folder = tempfile::tempdir().unwrap();
    // An empty list of vendors leaves the EGL loader with no driver.
    let mut shot = isolario(&["shot", "-o", "city.png", "--scale", "0.05"]);
    let output = shot
        .current_dir(&folder)
        .env("__EGL_VENDOR_LIBRARY_FILENAMES", "none.json")
        .output()
        .unwrap();
    assert!(
        output.status.code() == Some(1) && errors(&output).contains("apt install"),
        "{output:?}"
    );
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn trajectories_list_everyone_at_every_interval_and_agree_with_themselves() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("Tracks.CSV");
    let city = ["--scale", "0.05", "--cars", "150", "--people", "200"];
    let run = [
        "simulate",
        "--seconds",
        "20",
        "--every",
        "0.5",
        "--trajectories",
        path.to_str().unwrap(),
    ];
    let result = json(&[&run[..], &city].concat());
    assert_eq!(
        result["world_hash"],
        json(&[&run[..3], &city].concat())["world_hash"]
    );

    let text = std::fs::read_to_string(&path).unwrap();
    let (header, rows) = text.split_once('\n').unwrap();
    assert_eq!(
        header,
        "time_s,id,kind,east_m,north_m,up_m,heading_deg,speed_mps,length_m,width_m"
    );
    let mut before = BTreeMap::new();
    let mut kinds = BTreeSet::new();
    let mut counts = BTreeMap::new();
    for row in rows
        .lines()
        .map(|row| row.split(',').collect::<Vec<&str>>())
    {
        let [time_s, east, north, heading, speed] =
            [0, 3, 4, 6, 7].map(|column| row[column].parse::<f64>().unwrap());
        kinds.insert(row[2]);
        *counts.entry((time_s * 10.0) as u32).or_insert(0) += 1;
        let last = before.insert(row[1], [east, north, speed]);
        if let Some([last_east, last_north, last_speed]) =
            last.filter(|_| row[2] != "person" && speed > 8.0)
        {
            let (sine, cosine) = libm::sincos(heading.to_radians());
            let ahead_m = (east - last_east) * sine + (north - last_north) * cosine;
            assert!(
                (ahead_m - (speed + last_speed) / 4.0).abs() < 0.2,
                "{row:?}"
            );
        }
    }
    assert!(
        counts.keys().copied().eq((0..=200).step_by(5))
            && counts.values().all(|&count| count == 350),
        "{counts:?}"
    );
    assert!(
        ["person", "car", "taxi", "van"]
            .iter()
            .all(|kind| kinds.contains(kind))
    );
    assert!(
        refusal(&[
            "simulate",
            "--seconds",
            "1",
            "--every",
            "0.25",
            "--trajectories",
            run[6]
        ])
        .contains("--every")
    );
    assert_eq!(std::fs::read_to_string(&path).unwrap(), text);
}

#[test]
fn another_figure_changes_the_crowd_and_a_file_that_is_none_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let [plain, other, text] = ["plain.png", "other.png", "notes.glb"]
        .map(|name| folder.path().join(name).to_str().unwrap().to_owned());
    let shot = [
        "shot",
        "--scale",
        "0.05",
        "--people",
        "5000",
        "--at",
        "avenue",
        "--size",
        "320x180",
        "--quality",
        "low",
        "-o",
    ];
    json(&[&shot[..], &[&plain]].concat());
    json(
        &[
            &shot[..],
            &[
                &other,
                "--person",
                concat!(env!("CARGO_MANIFEST_DIR"), "/assets/figure.glb"),
            ],
        ]
        .concat(),
    );
    assert_ne!(
        std::fs::read(&plain).unwrap(),
        std::fs::read(&other).unwrap()
    );
    std::fs::write(&text, "not a model").unwrap();
    assert!(refusal(&[&shot[..], &[&other, "--person", &text]].concat()).contains("notes.glb"));
}

#[test]
fn chart_writes_a_png_and_an_svg_in_which_the_seed_stays_text() {
    let folder = tempfile::tempdir().unwrap();
    let [png, svg] = ["chart.PNG", "chart.svg"].map(|name| {
        let path = folder.path().join(name);
        json(&[
            "chart",
            "-o",
            path.to_str().unwrap(),
            "--size",
            "400x500",
            "--scale",
            "0.08",
            "--seed",
            "<b>&\"é\u{1}",
        ]);
        path
    });
    let picture = image::load_from_memory(&std::fs::read(png).unwrap())
        .unwrap()
        .into_rgb8();
    let water = picture
        .pixels()
        .filter(|pixel| pixel[2] > pixel[0].saturating_add(10))
        .count();
    assert!(
        picture.dimensions() == (400, 500) && (20_000..150_000).contains(&water),
        "{water}"
    );
    let svg = std::fs::read_to_string(svg).unwrap();
    assert!(svg.contains("&lt;b&gt;&amp;") && !svg.contains("<b>") && !svg.contains('\u{1}'));
    assert!(crate::program::refusal(&["chart", "-o", "chart.pdf"]).contains(".svg or .png"));
}
