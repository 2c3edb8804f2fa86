//! Each command's result.

use crate::program::{
    EXIT_FAILURE, arguments, array, isolario, json, number, refusal_message, run_to_failure,
};
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};

/// It holds characters that are special in HTML, XML, CSV or a path, and some beyond ASCII.
const AWKWARD_SEED: &str = "<b>&\"=1+1 Zürich/東京";

#[test]
fn the_default_city_is_large_and_busy() {
    let info = json(&["info"]);
    assert!(number(&info["buildings"]) >= 10_000.0, "{info}");
    assert_eq!(number(&info["vehicles"]), 6000.0);
    assert_eq!(number(&info["people"]), 30_000.0);
    assert!(number(&info["junctions"]) > 700.0, "{info}");
    assert!(number(&info["lane_km"]) > 400.0, "{info}");
    assert!((9.0..15.0).contains(&number(&info["land_km2"])), "{info}");
}

/// `CITIES=20 scripts/test every_check` tries more; each takes about half a minute.
#[test]
fn every_check_passes_on_whole_cities() {
    let city_count = std::env::var("CITIES").map_or(2, |count| count.parse().unwrap());
    for seed in 1..=city_count {
        let result = json(&["check", "--seed", &seed.to_string()]);
        let checks = array(&result["checks"]);
        assert!(
            checks.len() >= 10 && checks.iter().all(|check| check["status"] == "pass"),
            "seed {seed}: {result}"
        );
    }
}

#[test]
fn check_draws_its_plots() {
    let folder = tempfile::tempdir().unwrap();
    let plots = folder.path().to_str().unwrap();
    json(&arguments("check --scale 0.2 --plots", &[plots]));
    for name in ["height-slope.svg", "fundamental-diagram.svg"] {
        let plot = std::fs::read_to_string(folder.path().join(name)).unwrap();
        assert!(plot.contains("<circle"), "{name}");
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
        let [latitude, longitude, utc, altitude, azimuth, ..] = row[..] else {
            panic!("{row:?} is too short")
        };
        let sun = json(&[
            "sun",
            "--latitude",
            latitude,
            "--longitude",
            longitude,
            "--utc",
            utc,
        ]);
        for (name, expected) in [("altitude_deg", altitude), ("azimuth_deg", azimuth)] {
            let difference = number(&sun[name]) - expected.parse::<f64>().unwrap();
            let error = (difference + 180.0).rem_euclid(360.0) - 180.0;
            assert!(error.abs() < 0.02, "{row:?}: {sun}");
        }
    }
}

#[test]
fn the_digest_is_equal_across_runs_and_threads_and_differs_across_seeds() {
    // These are enough vehicles for the tick to be shared between threads.
    let digest = |seed: &str, threads: &str| {
        let line = "simulate --seconds 5 --cars 18000";
        let result = json(&arguments(line, &["--seed", seed, "--threads", threads]));
        assert_eq!(number(&result["tick"]), 50.0);
        assert_eq!(number(&result["vehicle_updates"]), 900_000.0);
        result["world_hash"].to_string()
    };
    let by_threads = ["1", "1", "2", "7"].map(|threads| digest("same", threads));
    assert_eq!(BTreeSet::from(by_threads).len(), 1);
    let by_seed = ["same", "other", "東京"].map(|seed| digest(seed, "2"));
    assert_eq!(BTreeSet::from(by_seed).len(), 3);
}

#[test]
fn a_printed_recipe_gives_the_same_city_however_it_is_saved() {
    let flags = arguments("--scale 0.1 --set heights.beta=1.1 --seed", &[AWKWARD_SEED]);
    let printed = isolario(&["config"]).args(&flags).output().unwrap();
    let text = String::from_utf8(printed.stdout).unwrap();
    let expected = json(&arguments("info", &flags));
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
        let line = "shot --scale 0.1 --size 320x180 --quality low";
        json(&arguments(
            line,
            &["--mode", mode, "-o", path.to_str().unwrap()],
        ));
        let picture = image::open(&path).unwrap().into_rgb8();
        assert_eq!(picture.dimensions(), (320, 180));
        let colors: BTreeSet<[u8; 3]> = picture.pixels().map(|pixel| pixel.0).collect();
        assert!(colors.len() > 2000, "{mode} is too plain");
        picture.into_raw()
    };
    let pictures = ["walk", "drive", "heli", "orbit", "iso", "WALK"].map(shot);
    assert_eq!(BTreeSet::from(pictures).len(), 5);
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn the_gallery_draws_every_view_even_of_a_tiny_polar_city() {
    let folder = tempfile::tempdir().unwrap();
    let line = "gallery --scale 0.05 --set site.latitude_deg=-85 --size 96x54 --quality low -o";
    let result = json(&arguments(line, &[folder.path().to_str().unwrap()]));
    let open = |path: &Value| image::open(path.as_str().unwrap()).unwrap();
    let distinct_pictures: BTreeSet<Vec<u8>> = array(&result["views"])
        .iter()
        .map(|view| open(&view["file"]).into_bytes())
        .collect();
    assert_eq!(distinct_pictures.len(), 24);
    assert_eq!(open(&result["contact_sheet"]).width(), 1920);
}

#[test]
fn export_writes_geojson_whose_buildings_are_the_citys() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("city.GeoJSON");
    let city = ["--scale", "0.1", "--seed", AWKWARD_SEED];
    let exported_buildings = |crop: &[&str]| -> Vec<Value> {
        json(&[&["export", "-o", path.to_str().unwrap()], &city[..], crop].concat());
        let file: Value = serde_json::from_slice(&std::fs::read(&path).unwrap()).unwrap();
        let recipe = isolario::Recipe::from_toml(file["isolario"]["recipe"].as_str().unwrap());
        assert_eq!(recipe.unwrap().seed(), AWKWARD_SEED);
        array(&file["features"])
            .iter()
            .map(|feature| feature["properties"].clone())
            .filter(|properties| properties["kind"] == "building")
            .collect()
    };
    let whole = exported_buildings(&[]);
    assert_eq!(json(&arguments("info", &city))["buildings"], whole.len());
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
    let near = exported_buildings(&["--at", "Midtown", "--radius", "150"]);
    assert!((5..whole.len() / 4).contains(&near.len()));
    assert!(near.iter().all(|building| whole.contains(building)));
}

#[test]
fn bench_reports_each_view_beside_the_baseline() {
    let line = "bench --scale 0.1 --size 160x90 --frames 2 --quality low";
    let result = json(&arguments(line, &[]));
    let views = array(&result["views"]);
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
    let message = run_to_failure(&mut isolario(&["--scale", "0.05"]), EXIT_FAILURE);
    assert!(message.contains("isolario shot"), "{message}");
    let folder = tempfile::tempdir().unwrap();
    // An empty list of vendors leaves the EGL loader with no driver.
    let mut shot = isolario(&["shot", "-o", "city.png", "--scale", "0.05"]);
    shot.current_dir(&folder)
        .env("__EGL_VENDOR_LIBRARY_FILENAMES", "none.json");
    let message = run_to_failure(&mut shot, EXIT_FAILURE);
    assert!(message.contains("apt install"), "{message}");
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

/// One row of a file of trajectories.
#[derive(Clone, Copy, Debug)]
struct TrajectoryRow<'a> {
    time_s: f64,
    id: &'a str,
    kind: &'a str,
    east_m: f64,
    north_m: f64,
    heading_deg: f64,
    speed_mps: f64,
}

impl<'a> TrajectoryRow<'a> {
    fn parse(line: &'a str) -> Self {
        let columns: Vec<&str> = line.split(',').collect();
        let float = |column: usize| columns[column].parse().unwrap();
        Self {
            time_s: float(0),
            id: columns[1],
            kind: columns[2],
            east_m: float(3),
            north_m: float(4),
            heading_deg: float(6),
            speed_mps: float(7),
        }
    }

    /// Returns how far it has come since an earlier row, along its present heading.
    fn progress_since_m(self, earlier: Self) -> f64 {
        let (sine, cosine) = libm::sincos(self.heading_deg.to_radians());
        (self.east_m - earlier.east_m) * sine + (self.north_m - earlier.north_m) * cosine
    }
}

#[test]
fn trajectories_list_everyone_at_every_interval_and_agree_with_themselves() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("Tracks.CSV");
    let output = path.to_str().unwrap();
    let line = "simulate --seconds 20 --scale 0.05 --cars 150 --people 200";
    let recorded = json(&arguments(
        line,
        &["--every", "0.5", "--trajectories", output],
    ));
    let unrecorded = json(&arguments(line, &[]));
    assert_eq!(recorded["world_hash"], unrecorded["world_hash"]);

    let text = std::fs::read_to_string(&path).unwrap();
    let (header, rows) = text.split_once('\n').unwrap();
    assert_eq!(
        header,
        "time_s,id,kind,east_m,north_m,up_m,heading_deg,speed_mps,length_m,width_m,road_id,lane"
    );
    let mut latest_by_id = BTreeMap::new();
    let mut kinds = BTreeSet::new();
    let mut rows_by_tick = BTreeMap::new();
    for row in rows.lines().map(TrajectoryRow::parse) {
        kinds.insert(row.kind);
        *rows_by_tick.entry((row.time_s * 10.0) as u32).or_insert(0) += 1;
        let earlier = latest_by_id.insert(row.id, row);
        let is_fast_vehicle = row.kind != "person" && row.speed_mps > 8.0;
        if let Some(earlier) = earlier
            && is_fast_vehicle
        {
            let mean_speed_mps = (row.speed_mps + earlier.speed_mps) / 2.0;
            let error_m = row.progress_since_m(earlier) - 0.5 * mean_speed_mps;
            assert!(error_m.abs() < 0.2, "{row:?}");
        }
    }
    assert!(
        rows_by_tick.keys().copied().eq((0..=200).step_by(5)),
        "{rows_by_tick:?}"
    );
    assert!(
        rows_by_tick.values().all(|&count| count == 350),
        "{rows_by_tick:?}"
    );
    for kind in ["person", "car", "taxi", "van"] {
        assert!(kinds.contains(kind), "{kind}");
    }

    let between_ticks = "simulate --seconds 1 --every 0.25 --trajectories";
    assert!(refusal_message(&arguments(between_ticks, &[output])).contains("--every"));
    assert_eq!(std::fs::read_to_string(&path).unwrap(), text);
}

#[test]
fn another_figure_changes_the_crowd_and_a_file_that_is_none_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let [plain, other, text] = ["plain.png", "other.png", "notes.glb"]
        .map(|name| folder.path().join(name).to_str().unwrap().to_owned());
    let shot = "shot --scale 0.05 --people 5000 --at avenue --size 320x180 --quality low -o";
    let figure = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/figure.glb");
    json(&arguments(shot, &[&plain]));
    json(&arguments(shot, &[&other, "--person", figure]));
    assert_ne!(
        std::fs::read(&plain).unwrap(),
        std::fs::read(&other).unwrap()
    );
    std::fs::write(&text, "not a model").unwrap();
    let message = refusal_message(&arguments(shot, &[&other, "--person", &text]));
    assert!(message.contains("notes.glb"));
}

#[test]
fn chart_writes_a_png_and_an_svg_in_which_the_seed_stays_text() {
    let folder = tempfile::tempdir().unwrap();
    let [png, svg] = ["chart.PNG", "chart.svg"].map(|name| {
        let path = folder.path().join(name);
        let line = "chart --size 400x500 --scale 0.08 --seed <b>&\"é\u{1} -o";
        json(&arguments(line, &[path.to_str().unwrap()]));
        path
    });
    let picture = image::load_from_memory(&std::fs::read(png).unwrap())
        .unwrap()
        .into_rgb8();
    let is_blue = |&&image::Rgb([red, _, blue]): &&image::Rgb<u8>| blue > red.saturating_add(10);
    let water_pixels = picture.pixels().filter(is_blue).count();
    assert_eq!(picture.dimensions(), (400, 500));
    assert!((20_000..150_000).contains(&water_pixels), "{water_pixels}");
    let svg = std::fs::read_to_string(svg).unwrap();
    assert!(svg.contains("&lt;b&gt;&amp;"));
    assert!(!svg.contains("<b>") && !svg.contains('\u{1}'));
    assert!(refusal_message(&["chart", "-o", "chart.pdf"]).contains(".svg or .png"));
}
