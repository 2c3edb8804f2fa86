//! Depth, ids, classes and boxes, against each other and the GeoJSON; and films of them.

use crate::program::{Bench, errors, isolario, number, succeed};
use glam::{DVec2, Mat4, UVec2, Vec2, Vec3};
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};

const SIZE: [u32; 2] = [320, 200];
/// Each quality, with the size of pixel beyond which it draws buildings merged.
const LOW: Quality = Quality {
    name: "low",
    merged_pixel_m: 1.9,
};
const MEDIUM: Quality = Quality {
    name: "medium",
    merged_pixel_m: 5.3,
};

struct Quality {
    name: &'static str,
    merged_pixel_m: f32,
}

pub fn vector(value: &Value) -> Vec3 {
    serde_json::from_value(value.clone()).unwrap()
}

/// By building, in metres east and north of the default site, where a degree is 84,518 m and 111,048 m.
pub fn footprints(map: &Value) -> BTreeMap<u64, Vec<Vec2>> {
    let buildings = map["features"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|feature| feature["properties"]["kind"] == "building");
    let metres = |degrees: DVec2| {
        ((degrees - DVec2::new(-45.0, 40.7)) * DVec2::new(84_518.0, 111_048.0)).as_vec2()
    };
    let ring = |feature: &Value| {
        serde_json::from_value::<Vec<DVec2>>(feature["geometry"]["coordinates"][0].clone())
            .unwrap()
            .into_iter()
            .map(metres)
            .collect()
    };
    buildings
        .map(|feature| (feature["properties"]["id"].as_u64().unwrap(), ring(feature)))
        .collect()
}

/// 0 inside it.
fn distance(ring: &[Vec2], point: Vec2) -> f32 {
    let winding: f32 = ring
        .windows(2)
        .map(|edge| (edge[0] - point).angle_to(edge[1] - point))
        .sum();
    let to_edge = |edge: &[Vec2]| {
        let span = edge[1] - edge[0];
        point.distance(
            edge[0] + span * ((point - edge[0]).dot(span) / span.length_squared()).clamp(0.0, 1.0),
        )
    };
    if winding.abs() > 3.0 {
        0.0
    } else {
        ring.windows(2).map(to_edge).fold(f32::MAX, f32::min)
    }
}

/// The point that a pixel shows, by the recorded camera alone.
pub fn unproject(camera: &Value, pixel: Vec2, depth_m: f32) -> Vec3 {
    let pair = |x: &str, y: &str| Vec2::new(number(&camera[x]) as f32, number(&camera[y]) as f32);
    let offset = (pixel - pair("cx", "cy")) / pair("fx", "fy")
        * if camera["projection"] == "perspective" {
            depth_m
        } else {
            1.0
        };
    Mat4::from_cols_array_2d(&serde_json::from_value(camera["camera_to_world"].clone()).unwrap())
        .transpose()
        .transform_point3(offset.extend(depth_m))
}

/// Negative inside it.
fn outside_box_m(object: &Value, point: Vec3) -> f32 {
    let offset = point - vector(&object["box_3d"]["centre_m"]);
    let turn =
        Vec2::from_angle((number(&object["box_3d"]["heading_deg"]) as f32 - 90.0).to_radians());
    let local = turn.rotate(offset.truncate()).extend(offset.z);
    (local.abs() - vector(&object["box_3d"]["size_m"]) / 2.0).max_element()
}

/// Writes a picture with all its labels, and asserts that each object's pixels are in its box. Returns their classes.
fn shoot_and_check_boxes(bench: &Bench, quality: Quality, view: &str) -> BTreeSet<String> {
    let files = "-o a.png --depth d.npy --ids i.npy --classes c.png --labels l.json";
    let line = format!(
        "shot {files} --size {}x{} --quality {} {view}",
        SIZE[0], SIZE[1], quality.name
    );
    // A save brings its own city.
    let mut command = if view.contains("--load") {
        isolario(&Vec::from_iter(line.split(' ')))
    } else {
        bench.command(&line)
    };
    succeed(command.current_dir(&bench.folder));
    let labels = bench.json("l.json");
    let camera = &labels["camera"];
    let objects: BTreeMap<u32, &Value> = labels["objects"]
        .as_array()
        .unwrap()
        .iter()
        .map(|object| (number(&object["id"]) as u32, object))
        .collect();
    let depths = bench.layer::<f32>("d.npy", "<f4", SIZE);
    let mut edge_on_pixels = 0;
    for ((id, depth_m), index) in bench
        .layer::<u32>("i.npy", "<u4", SIZE)
        .into_iter()
        .zip(depths)
        .zip(0..)
    {
        let Some(object) = objects.get(&id) else {
            continue;
        };
        let pixel = UVec2::new(index % SIZE[0], index / SIZE[0]).as_vec2();
        let point = unproject(camera, pixel, depth_m);
        let pixel_m = point.distance(unproject(camera, pixel + Vec2::X, depth_m));
        // Boxes are written to the millimetre, and the rasteriser moves a vertex by a small part of a pixel.
        let allowed_m = 0.003 + 0.01 * pixel_m;
        let is_merged = object["class"] == "building" && pixel_m > quality.merged_pixel_m;
        if is_merged || outside_box_m(object, point) < allowed_m {
            continue;
        }
        edge_on_pixels += 1;
        // On a surface seen edge on, the rasteriser's rounding moves the depth much further than it moves a vertex.
        let depths_m = (-50..=50).map(|step| depth_m + pixel_m * step as f32 / 50.0);
        let outside_m =
            depths_m.map(|depth_m| outside_box_m(object, unproject(camera, pixel, depth_m)));
        let outside_m = outside_m.fold(f32::MAX, f32::min);
        assert!(
            outside_m < allowed_m,
            "{view}: {outside_m} m outside {object}"
        );
    }
    assert!(edge_on_pixels <= 10, "{view}: {edge_on_pixels}");
    objects
        .values()
        .map(|object| object["class"].as_str().unwrap().into())
        .collect()
}

#[test]
fn boxes_hold_the_landmarks_another_figure_and_whatever_the_player_rides() {
    let bench = Bench::new("labels", "--scale 0.05 --people 8000");
    let folder = bench.folder.path();
    std::fs::copy("assets/figure.glb", folder.join("person.glb")).unwrap();
    for travel in ["bike", "heli"] {
        let script = format!("0 enter {travel} avenue\n0 steer 1,1,1,0\n");
        std::fs::write(folder.join(format!("{travel}.txt")), script).unwrap();
        bench.run(&format!(
            "simulate --seconds 2 --commands {travel}.txt --save {travel}.isolario"
        ));
    }
    for (quality, view, class) in [
        (MEDIUM, "--at overview --mode iso --span 1200", "building"),
        (LOW, "--at avenue --person person.glb", "person"),
        (LOW, "--load bike.isolario --camera third", "bicycle"),
        (LOW, "--load heli.isolario --camera third", "dynamic"),
    ] {
        assert!(
            shoot_and_check_boxes(&bench, quality, view).contains(class),
            "{view}"
        );
    }
}

#[test]
fn an_umbrella_is_no_part_of_whoever_holds_it() {
    const PERSON: [u8; 3] = [220, 20, 60];
    const DYNAMIC: [u8; 3] = [111, 74, 0];
    const FIRST_PERSON: u32 = 1 << 31;
    let bench = Bench::new("labels", "--scale 0.05 --people 8000 --weather rain");
    shoot_and_check_boxes(&bench, MEDIUM, "--at avenue");
    let labels = bench.json("l.json");
    let people = labels["objects"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|object| object["class"] == "person");
    let heights_m: Vec<f64> = people
        .map(|person| number(&person["box_3d"]["size_m"][2]))
        .collect();
    assert!(
        heights_m.len() > 10
            && heights_m
                .iter()
                .all(|height_m| (1.45..2.0).contains(height_m)),
        "{heights_m:?}"
    );
    let mut umbrella_pixels = 0;
    for (color, id) in bench
        .picture("c.png")
        .pixels()
        .zip(bench.layer::<u32>("i.npy", "<u4", SIZE))
    {
        assert_eq!(color.0[..3] == PERSON, id >= FIRST_PERSON);
        umbrella_pixels += u32::from(color.0[..3] == DYNAMIC && id == 0);
    }
    assert!(umbrella_pixels > 100, "{umbrella_pixels}");
}

#[test]
fn labelled_pixels_land_on_their_footprints_and_in_their_boxes() {
    let bench = Bench::new("labels", "--scale 0.1");
    bench.run("export -o city.geojson");
    let footprints = footprints(&bench.json("city.geojson"));
    for view in ["--at avenue", "--at harbour --mode iso --span 130"] {
        shoot_and_check_boxes(&bench, MEDIUM, view);
        let depths = bench.layer::<f32>("d.npy", "<f4", SIZE);
        let ids = bench.layer::<u32>("i.npy", "<u4", SIZE);
        let classes = bench.picture("c.png");
        let labels = bench.json("l.json");
        let mut objects: BTreeMap<u32, (&Value, u32)> = labels["objects"]
            .as_array()
            .unwrap()
            .iter()
            .map(|own| (number(&own["id"]) as u32, (own, 0)))
            .collect();
        let mut offsets_m = Vec::new();
        let mut seen = BTreeSet::new();
        for ((x, y, class), (&depth_m, id)) in
            classes.enumerate_pixels().zip(depths.iter().zip(&ids))
        {
            let class = [class[0], class[1], class[2]];
            let point = unproject(&labels["camera"], Vec2::new(x as f32, y as f32), depth_m);
            seen.insert(class);
            assert_eq!(class == [70, 130, 180], depth_m == f32::INFINITY);
            assert!(
                class != [128, 64, 128] || depth_m > 400.0 || point.z > 2.97,
                "a road at {point}"
            );
            let Some((object, pixels)) = objects.get_mut(id) else {
                assert!(*id == 0 || class == [128, 64, 128], "{id} has no box");
                continue;
            };
            *pixels += 1;
            let [left, top, right, bottom]: [u32; 4] =
                serde_json::from_value(object["box_2d"].clone()).unwrap();
            assert!((left..right).contains(&x) && (top..bottom).contains(&y));
            assert_eq!(
                (object["class"] == "building", object["class"] == "car"),
                (class == [70; 3], class == [0, 0, 142])
            );
            offsets_m.extend(
                footprints
                    .get(&(*id).into())
                    .map(|ring| distance(ring, point.truncate())),
            );
        }
        assert!(
            objects
                .values()
                .all(|(object, pixels)| object["pixels"] == *pixels)
        );
        let has = |class: &str| objects.values().any(|own| own.0["class"] == class);
        assert!(
            (view.contains("iso") || has("person") && has("car")) && (6..=22).contains(&seen.len()),
            "{seen:?}"
        );
        // Cornices, fire escapes and awnings stand outside a footprint, and porticos further.
        offsets_m.sort_by(f32::total_cmp);
        assert!(
            offsets_m.len() > 5000
                && offsets_m[offsets_m.len() * 2 / 3] < 0.1
                && offsets_m[offsets_m.len() * 99 / 100] < 2.0
                && offsets_m[offsets_m.len() - 1] < 5.5,
            "{view}: {:?}",
            offsets_m
                .iter()
                .step_by(offsets_m.len() / 12)
                .chain(offsets_m.last())
                .collect::<Vec<_>>()
        );
    }
}

#[test]
fn a_film_resumes_to_the_same_frames_and_refuses_another_films_folder() {
    let bench = Bench::new(
        "film",
        "--scale 0.05 --size 64x40 --quality low --fps 7 --ids --mode drive",
    );
    let whole = bench
        .command("film -o whole --seconds 0.6")
        .output()
        .unwrap();
    let _ = bench.run("film -o parts --seconds 0.4");
    assert!(errors(&whole).contains("frame 4 of 4"));
    std::fs::remove_file(bench.folder.path().join("parts/frame-000001.json")).unwrap();
    assert_eq!(bench.run("film -o parts --seconds 0.6")["drawn"], 2);
    for name in (0..4).flat_map(|frame| {
        [".png", "-ids.npy", ".json"].map(|ending| format!("frame-{frame:06}{ending}"))
    }) {
        assert!(
            bench.bytes(&format!("whole/{name}")) == bench.bytes(&format!("parts/{name}")),
            "{name}"
        );
    }
    assert!((number(&bench.json("whole/frame-000003.json")["time_s"]) - 3.0 / 7.0).abs() < 1e-6);
    let other = bench
        .command("film -o parts --weather fog")
        .output()
        .unwrap();
    assert!(other.status.code() == Some(2) && errors(&other).contains("another recipe"));
}

#[test]
fn films_of_two_seeds_fly_the_tour_side_by_side() {
    let benches =
        ["one", "two"].map(|seed| Bench::new(seed, "--scale 0.05 --size 48x32 --quality low"));
    for (mut process, bench) in benches
        .each_ref()
        .map(|bench| {
            bench
                .command("film -o . --seconds 2 --fps 1")
                .spawn()
                .unwrap()
        })
        .into_iter()
        .zip(&benches)
    {
        assert!(process.wait().unwrap().success());
        let [from, to] = [0, 1].map(|frame| {
            vector(&bench.json(&format!("frame-{frame:06}.json"))["camera"]["position_m"])
        });
        assert!((from.distance(to) - 45.0).abs() < 0.5, "{from} {to}");
    }
}

#[test]
fn a_transparent_poster_has_the_island_and_not_the_sea() {
    let bench = Bench::new(
        "poster",
        "--scale 0.05 --size 240x140 --quality low --mode iso --at overview --span 3000",
    );
    bench.run("shot -o a.png --transparent --classes c.png");
    let poster = bench.picture("a.png");
    let classes = bench.picture("c.png");
    let opacity = |class: [u8; 4]| {
        let alphas: Vec<f32> = poster
            .pixels()
            .zip(classes.pixels())
            .filter(|own| own.1.0 == class)
            .map(|own| f32::from(own.0[3]) / 255.0)
            .collect();
        alphas.iter().sum::<f32>() / alphas.len() as f32
    };
    assert!(opacity([81, 0, 81, 255]) < 0.05 && opacity([70, 70, 70, 255]) > 0.95);
}
