//! Depth, ids, classes and boxes, against each other and the GeoJSON; and films of them.

use crate::program::{
    Bench, EXIT_BAD_INPUT, array, number, run_successfully, run_to_failure, stderr_text, vector,
};
use glam::{DVec2, Mat4, UVec2, Vec2, Vec3};
use image::Rgba;
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};

const WIDTH: u32 = 320;
const HEIGHT: u32 = 200;

// These are the colours of classes in a class picture.
const SKY: [u8; 3] = [70, 130, 180];
const ROAD: [u8; 3] = [128, 64, 128];
const WATER: [u8; 3] = [81, 0, 81];
const BUILDING: [u8; 3] = [70, 70, 70];
const CAR: [u8; 3] = [0, 0, 142];
const PERSON: [u8; 3] = [220, 20, 60];
const DYNAMIC: [u8; 3] = [111, 74, 0];

struct Quality {
    name: &'static str,
    /// Where pixels are larger than this, buildings are drawn merged.
    merged_pixel_m: f32,
}

const LOW: Quality = Quality {
    name: "low",
    merged_pixel_m: 1.9,
};
const MEDIUM: Quality = Quality {
    name: "medium",
    merged_pixel_m: 5.3,
};

/// Returns the outline of each building of a GeoJSON file by its id, in metres east and north of
/// the default site.
pub fn building_footprints(map: &Value) -> BTreeMap<u64, Vec<Vec2>> {
    const SITE_DEG: DVec2 = DVec2::new(-45.0, 40.7);
    const METRES_PER_DEG: DVec2 = DVec2::new(84_518.0, 111_048.0);
    let to_metres = |degrees: DVec2| ((degrees - SITE_DEG) * METRES_PER_DEG).as_vec2();
    let mut footprints = BTreeMap::new();
    for feature in array(&map["features"]) {
        if feature["properties"]["kind"] == "building" {
            let id = feature["properties"]["id"].as_u64().unwrap();
            let outer_ring = feature["geometry"]["coordinates"][0].clone();
            let ring_deg: Vec<DVec2> = serde_json::from_value(outer_ring).unwrap();
            footprints.insert(id, ring_deg.into_iter().map(to_metres).collect());
        }
    }
    footprints
}

/// Returns how far a point is outside a closed ring, or 0 if it is inside.
fn distance_outside_ring(ring: &[Vec2], point: Vec2) -> f32 {
    let edges = ring.windows(2).map(|edge| (edge[0], edge[1]));
    // The edges subtend a whole turn from inside, and nothing from outside.
    let winding_rad: f32 = edges
        .clone()
        .map(|(start, end)| (start - point).angle_to(end - point))
        .sum();
    if winding_rad.abs() > 3.0 {
        return 0.0;
    }
    let distance_to_edge = |(start, end): (Vec2, Vec2)| {
        let along = end - start;
        let share = ((point - start).dot(along) / along.length_squared()).clamp(0.0, 1.0);
        point.distance(start + along * share)
    };
    edges.map(distance_to_edge).fold(f32::MAX, f32::min)
}

/// Returns the point that a pixel shows at a depth, by a label file's camera alone.
pub fn unproject(camera: &Value, pixel: Vec2, depth_m: f32) -> Vec3 {
    let float = |key: &str| number(&camera[key]) as f32;
    let principal_point = Vec2::new(float("cx"), float("cy"));
    let focal_length = Vec2::new(float("fx"), float("fy"));
    let scale = if camera["projection"] == "perspective" {
        depth_m
    } else {
        1.0
    };
    let in_camera = ((pixel - principal_point) / focal_length * scale).extend(depth_m);
    let rows = serde_json::from_value(camera["camera_to_world"].clone()).unwrap();
    let camera_to_world = Mat4::from_cols_array_2d(&rows).transpose();
    camera_to_world.transform_point3(in_camera)
}

/// Returns how far a point is outside a labelled object's box, which is negative inside it.
fn distance_outside_box_m(object: &Value, point: Vec3) -> f32 {
    let box_3d = &object["box_3d"];
    let offset = point - vector(&box_3d["centre_m"]);
    let to_box_axes = Vec2::from_angle((number(&box_3d["heading_deg"]) as f32 - 90.0).to_radians());
    let local = to_box_axes.rotate(offset.truncate()).extend(offset.z);
    (local.abs() - vector(&box_3d["size_m"]) / 2.0).max_element()
}

fn objects_by_id(labels: &Value) -> BTreeMap<u32, &Value> {
    let objects = array(&labels["objects"]).iter();
    objects
        .map(|object| (number(&object["id"]) as u32, object))
        .collect()
}

fn rgb(&Rgba([red, green, blue, _]): &Rgba<u8>) -> [u8; 3] {
    [red, green, blue]
}

/// All that the label files of one picture say of one pixel.
struct LabelledPixel {
    position: UVec2,
    id: u32,
    depth_m: f32,
    class_color: [u8; 3],
}

/// Reads the depths, ids and classes that [`shoot_and_check_boxes`] has written.
fn read_labelled_pixels(bench: &Bench) -> Vec<LabelledPixel> {
    let depths_m = bench.npy_array::<f32>("d.npy", "<f4", [WIDTH, HEIGHT]);
    let ids = bench.npy_array::<u32>("i.npy", "<u4", [WIDTH, HEIGHT]);
    let classes = bench.picture("c.png");
    let mut pixels = Vec::new();
    for (index, (id, depth_m)) in (0..).zip(ids.into_iter().zip(depths_m)) {
        let position = UVec2::new(index % WIDTH, index / WIDTH);
        pixels.push(LabelledPixel {
            position,
            id,
            depth_m,
            class_color: rgb(classes.get_pixel(position.x, position.y)),
        });
    }
    pixels
}

/// Writes a picture with all its labels, and asserts that each object's pixels are in its box.
/// Returns the objects' classes.
fn shoot_and_check_boxes(bench: &Bench, quality: Quality, view: &str) -> BTreeSet<String> {
    let files = "-o a.png --depth d.npy --ids i.npy --classes c.png --labels l.json";
    let line = format!(
        "shot {files} --size {WIDTH}x{HEIGHT} --quality {} {view}",
        quality.name
    );
    let mut command = if view.contains("--load") {
        bench.command_without_city(&line)
    } else {
        bench.command(&line)
    };
    run_successfully(&mut command);

    let labels = bench.json("l.json");
    let camera = &labels["camera"];
    let objects = objects_by_id(&labels);
    let mut edge_on_pixels = 0;
    for LabelledPixel {
        position,
        id,
        depth_m,
        ..
    } in read_labelled_pixels(bench)
    {
        let Some(object) = objects.get(&id) else {
            continue;
        };
        let pixel = position.as_vec2();
        let point = unproject(camera, pixel, depth_m);
        let pixel_m = point.distance(unproject(camera, pixel + Vec2::X, depth_m));
        // Boxes are written to the millimetre, and the rasteriser moves a vertex by a small part of
        // a pixel.
        let allowed_m = 0.003 + 0.01 * pixel_m;
        let is_merged = object["class"] == "building" && pixel_m > quality.merged_pixel_m;
        if is_merged || distance_outside_box_m(object, point) < allowed_m {
            continue;
        }
        edge_on_pixels += 1;
        // On a surface seen edge on, the rasteriser's rounding moves the depth much further than it
        // moves a vertex.
        let outside_m = (-50..=50)
            .map(|step| depth_m + pixel_m * step as f32 / 50.0)
            .map(|depth_m| distance_outside_box_m(object, unproject(camera, pixel, depth_m)))
            .fold(f32::MAX, f32::min);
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
    std::fs::copy("assets/figure.glb", bench.path("person.glb")).unwrap();
    for travel in ["bike", "heli"] {
        let script = format!("0 enter {travel} avenue\n0 steer 1,1,1,0\n");
        bench.write(&format!("{travel}.txt"), script);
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
        let classes = shoot_and_check_boxes(&bench, quality, view);
        assert!(classes.contains(class), "{view}");
    }
}

#[test]
fn an_umbrella_is_no_part_of_whoever_holds_it() {
    const FIRST_PERSON_ID: u32 = 1 << 31;
    let bench = Bench::new("labels", "--scale 0.05 --people 8000 --weather rain");
    shoot_and_check_boxes(&bench, MEDIUM, "--at avenue --fov 30");
    let labels = bench.json("l.json");
    let heights_m: Vec<f64> = array(&labels["objects"])
        .iter()
        .filter(|object| object["class"] == "person")
        .map(|person| number(&person["box_3d"]["size_m"][2]))
        .collect();
    // A few are children, or are sitting.
    let is_human = |height_m: &f64| (1.0..2.0).contains(height_m);
    let short_count = heights_m
        .iter()
        .filter(|&&height_m| height_m < 1.45)
        .count();
    assert!(
        heights_m.len() > 10 && short_count < heights_m.len() / 5 && heights_m.iter().all(is_human),
        "{heights_m:?}"
    );
    let mut umbrella_pixels = 0;
    for pixel in read_labelled_pixels(&bench) {
        assert_eq!(pixel.class_color == PERSON, pixel.id >= FIRST_PERSON_ID);
        umbrella_pixels += u32::from(pixel.class_color == DYNAMIC && pixel.id == 0);
    }
    assert!(umbrella_pixels > 100, "{umbrella_pixels}");
}

/// Asserts that a pixel of a labelled object is in its flat box, and has its class's colour.
fn assert_pixel_matches_object(pixel: &LabelledPixel, object: &Value) {
    let [left, top, right, bottom]: [u32; 4] =
        serde_json::from_value(object["box_2d"].clone()).unwrap();
    assert!((left..right).contains(&pixel.position.x));
    assert!((top..bottom).contains(&pixel.position.y));
    assert_eq!(object["class"] == "building", pixel.class_color == BUILDING);
    assert_eq!(object["class"] == "car", pixel.class_color == CAR);
}

/// Asserts that the pixels of buildings, which lie so far outside their footprints, are nearly all
/// on them. Cornices, fire escapes and awnings stand outside a footprint, and porticos further.
fn assert_overhangs_are_small(mut overhangs_m: Vec<f32>, view: &str) {
    let count = overhangs_m.len();
    assert!(count > 5000, "{view}: {count}");
    overhangs_m.sort_by(f32::total_cmp);
    for (rank, limit_m) in [
        (count * 2 / 3, 0.1),
        (count * 99 / 100, 2.0),
        (count - 1, 5.5),
    ] {
        let overhang_m = overhangs_m[rank];
        assert!(
            overhang_m < limit_m,
            "{view}: {overhang_m} m at rank {rank} of {count}"
        );
    }
}

#[test]
fn labelled_pixels_land_on_their_footprints_and_in_their_boxes() {
    let bench = Bench::new("labels", "--scale 0.1");
    bench.run("export -o city.geojson");
    let footprints = building_footprints(&bench.json("city.geojson"));
    for view in ["--at avenue", "--at harbour --mode iso --span 130"] {
        let object_classes = shoot_and_check_boxes(&bench, MEDIUM, view);
        let labels = bench.json("l.json");
        let objects = objects_by_id(&labels);
        let mut pixel_counts = BTreeMap::<u32, u32>::new();
        let mut overhangs_m = Vec::new();
        let mut class_colors = BTreeSet::new();
        for pixel in read_labelled_pixels(&bench) {
            let LabelledPixel {
                id,
                depth_m,
                class_color,
                ..
            } = pixel;
            let point = unproject(&labels["camera"], pixel.position.as_vec2(), depth_m);
            class_colors.insert(class_color);
            assert_eq!(class_color == SKY, depth_m == f32::INFINITY);
            if class_color == ROAD {
                assert!(depth_m > 400.0 || point.z > 2.97, "a road at {point}");
            }
            let Some(object) = objects.get(&id) else {
                assert!(id == 0 || class_color == ROAD, "{id} has no box");
                continue;
            };
            *pixel_counts.entry(id).or_default() += 1;
            assert_pixel_matches_object(&pixel, object);
            if let Some(footprint) = footprints.get(&id.into()) {
                overhangs_m.push(distance_outside_ring(footprint, point.truncate()));
            }
        }
        for (id, object) in &objects {
            assert_eq!(object["pixels"], pixel_counts.get(id).copied().unwrap_or(0));
        }
        if !view.contains("iso") {
            assert!(object_classes.contains("person") && object_classes.contains("car"));
        }
        assert!((6..=22).contains(&class_colors.len()), "{class_colors:?}");
        assert_overhangs_are_small(overhangs_m, view);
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
    assert!(stderr_text(&whole).contains("frame 4 of 4"));
    bench.run("film -o parts --seconds 0.4");
    std::fs::remove_file(bench.path("parts/frame-000001.json")).unwrap();
    assert_eq!(bench.run("film -o parts --seconds 0.6")["drawn"], 2);
    for frame in 0..4 {
        for ending in [".png", "-ids.npy", ".json"] {
            let name = format!("frame-{frame:06}{ending}");
            let read_in = |folder: &str| bench.bytes(&format!("{folder}/{name}"));
            assert!(read_in("whole") == read_in("parts"), "{name}");
        }
    }
    let last_time_s = number(&bench.json("whole/frame-000003.json")["time_s"]);
    assert!((last_time_s - 3.0 / 7.0).abs() < 1e-6);
    let mut other_film = bench.command("film -o parts --weather fog");
    assert!(run_to_failure(&mut other_film, EXIT_BAD_INPUT).contains("another recipe"));
}

#[test]
fn films_of_two_seeds_fly_the_tour_side_by_side() {
    let benches =
        ["one", "two"].map(|seed| Bench::new(seed, "--scale 0.05 --size 48x32 --quality low"));
    let processes = benches.each_ref().map(|bench| {
        bench
            .command("film -o . --seconds 2 --fps 1")
            .spawn()
            .unwrap()
    });
    for (mut process, bench) in processes.into_iter().zip(&benches) {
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
    let mean_opacity = |[red, green, blue]: [u8; 3]| {
        let alphas: Vec<f32> = poster
            .pixels()
            .zip(classes.pixels())
            .filter(|(_, class)| class.0 == [red, green, blue, 255])
            .map(|(&Rgba([.., alpha]), _)| f32::from(alpha) / 255.0)
            .collect();
        alphas.iter().sum::<f32>() / alphas.len() as f32
    };
    assert!(mean_opacity(WATER) < 0.05);
    assert!(mean_opacity(BUILDING) > 0.95);
}
