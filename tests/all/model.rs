//! The glTF, in Khronos's validator and against the other exports.

use crate::labels::building_footprints;
use crate::program::{Bench, array, number, vector};
use glam::{Quat, Vec2, Vec3};
use gltf::Gltf;
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};

/// A script for Node that prints the validator's issues with `city.glb`.
const VALIDATE: &str = "\
    require('gltf-validator').validateBytes(\
        new Uint8Array(require('fs').readFileSync('city.glb')), \
        { maxIssues: 50, ignoredIssues: ['UNUSED_OBJECT'] }\
    ).then(report => console.log(JSON.stringify(report.issues)))";

/// Reads `city.glb`, and asserts that the validator passes it and that its triangles are sound.
pub fn read_valid_glb(bench: &Bench) -> Gltf {
    let issues: Value = serde_json::from_str(&bench.run_tool(&["node", "-e", VALIDATE])).unwrap();
    assert!(
        issues["numErrors"] == 0 && issues["numWarnings"] == 0,
        "{issues}"
    );
    assert_eq!(issues["truncated"], false, "{issues}");
    let file = Gltf::from_slice(&bench.bytes("city.glb")).unwrap();
    for mesh in file.meshes() {
        for primitive in mesh.primitives() {
            assert_triangles_are_sound(&file, &primitive, mesh.name());
        }
    }
    file
}

/// Asserts that each triangle has an area, and winds the way that its vertices' normals say.
fn assert_triangles_are_sound(file: &Gltf, primitive: &gltf::Primitive, mesh_name: Option<&str>) {
    let reader = primitive.reader(|_| file.blob.as_deref());
    let positions: Vec<Vec3> = reader.read_positions().unwrap().map(Vec3::from).collect();
    let normals: Vec<Vec3> = reader
        .read_normals()
        .into_iter()
        .flatten()
        .map(Vec3::from)
        .collect();
    let indices: Vec<u32> = reader.read_indices().unwrap().into_u32().collect();
    for triangle in indices.chunks(3) {
        let [a, b, c] = [0, 1, 2].map(|vertex| positions[triangle[vertex] as usize]);
        let face_normal = (b - a).cross(c - a);
        let agrees = |&index: &u32| {
            let vertex_normal = normals.get(index as usize);
            vertex_normal.is_none_or(|normal| normal.dot(face_normal) > 0.0)
        };
        assert!(
            face_normal.length() > 1e-6 && triangle.iter().all(agrees),
            "{mesh_name:?}: {a} {b} {c}"
        );
    }
}

/// Reads the JSON chunk of `city.glb`.
pub fn read_glb_json(bench: &Bench) -> Value {
    let bytes = bench.bytes("city.glb");
    let glb = gltf::Glb::from_slice(&bytes).unwrap();
    serde_json::from_slice(&glb.json).unwrap()
}

/// Asserts that a building's first child is its collider, with a vertex over each point of its
/// footprint.
fn assert_collider_fits(file: &Gltf, id: u64, node: &Value, footprint: &[Vec2]) {
    let collider = file
        .nodes()
        .nth(number(&node["children"][0]) as usize)
        .unwrap();
    let building_name = node["extras"]["name"].as_str().unwrap();
    assert_eq!(
        collider.name().unwrap(),
        format!("{building_name} #{id}-colonly")
    );
    let origin = vector(&node["translation"]);
    let primitive = collider.mesh().unwrap().primitives().next().unwrap();
    let positions = primitive
        .reader(|_| file.blob.as_deref())
        .read_positions()
        .unwrap();
    let east_and_north: Vec<Vec2> = positions
        .map(|position| origin + Vec3::from(position))
        .map(|vertex| Vec2::new(vertex.x, -vertex.z))
        .collect();
    for &point in footprint {
        assert!(
            east_and_north
                .iter()
                .any(|vertex| vertex.distance(point) < 0.1),
            "{id}"
        );
    }
}

/// Returns the greatest share of bright texels in any image whose name holds `name_part`.
fn max_bright_share(file: &Gltf, name_part: &str) -> f32 {
    let bright_share = |image: gltf::Image| {
        let gltf::image::Source::View { view, .. } = image.source() else {
            panic!("it is not in the file")
        };
        let bytes = &file.blob.as_ref().unwrap()[view.offset()..][..view.length()];
        let picture = image::load_from_memory(bytes).unwrap().into_luma8();
        let bright_count = picture.iter().filter(|&&level| level > 110).count();
        bright_count as f32 / picture.len() as f32
    };
    file.images()
        .filter(|image| image.name().unwrap().contains(name_part))
        .map(bright_share)
        .fold(0.0, f32::max)
}

#[test]
fn a_crop_is_valid_and_holds_the_buildings_of_the_geojson_where_that_has_them() {
    let bench = Bench::new("model", "--scale 0.1 --time 21:00 --at avenue --radius 45");
    bench.run("export -o city.glb --collision");
    bench.run("export -o city.geojson");
    let file = read_valid_glb(&bench);
    let json = read_glb_json(&bench);
    let map = bench.json("city.geojson");
    assert_eq!(
        json["extensionsUsed"],
        serde_json::json!(["KHR_lights_punctual"])
    );

    let buildings: BTreeMap<u64, &Value> = array(&json["nodes"])
        .iter()
        .filter(|node| node["extras"]["kind"] == "building")
        .map(|node| (node["extras"]["id"].as_u64().unwrap(), node))
        .collect();
    let footprints = building_footprints(&map);
    assert!(buildings.len() > 3 && buildings.keys().eq(footprints.keys()));
    for (id, node) in buildings {
        let mut features = array(&map["features"]).iter();
        assert!(features.any(|feature| feature["properties"] == node["extras"]));
        assert_collider_fits(&file, id, node, &footprints[&id]);
    }

    // Lamps share their meshes.
    let lamp_meshes: Vec<usize> = file
        .nodes()
        .filter(|node| node.name().unwrap().ends_with("Lamp"))
        .map(|node| node.mesh().unwrap().index())
        .collect();
    assert!(lamp_meshes.len() > 2 * BTreeSet::from_iter(&lamp_meshes).len());

    // At night some windows are lit, and a road has its paint.
    assert!((0.02..0.6).contains(&max_bright_share(&file, "Upper glow")));
    assert!((0.02..0.3).contains(&max_bright_share(&file, "Road")));
}

#[test]
fn a_whole_city_is_valid_at_low_detail_and_its_sun_is_the_renderers() {
    let bench = Bench::new("whole", "--scale 0.05 --date 2026-11-02");
    bench.run("export -o city.glb --detail LOW");
    let file = read_valid_glb(&bench);
    let building_nodes = file
        .nodes()
        .filter(|node| node.name().unwrap().contains(" #"));
    assert_eq!(
        building_nodes.count() as f64,
        number(&bench.run("info")["buildings"])
    );

    let sun = bench.run("sun");
    let (_, rotation, _) = file.nodes().next().unwrap().transform().decomposed();
    let to_sun = Quat::from_array(rotation) * Vec3::Z;
    let north_and_east = Vec2::new(-to_sun.z, to_sun.x);
    let azimuth_deg = f64::from(north_and_east.to_angle().to_degrees().rem_euclid(360.0));
    let altitude_deg = libm::asin(to_sun.y.into()).to_degrees();
    assert!((azimuth_deg - number(&sun["azimuth_deg"])).abs() < 0.01);
    assert!((altitude_deg - number(&sun["altitude_deg"])).abs() < 0.01);
}

#[test]
fn a_crop_of_open_water_is_valid() {
    let bench = Bench::new("sea", "--scale 0.05 --pose 0,-9000,50,0,0 --radius 30");
    for flags in ["--detail high", "--detail low --collision"] {
        bench.run(&format!("export -o city.glb {flags}"));
        let file = read_valid_glb(&bench);
        let mesh_names: Vec<&str> = file.meshes().filter_map(|mesh| mesh.name()).collect();
        assert_eq!(mesh_names, ["Sea"]);
    }
}
