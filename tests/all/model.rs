//! The glTF, in Khronos's validator and against the other exports.

use crate::program::{Bench, number};
use glam::{Vec2, Vec3};
use serde_json::Value;
use std::collections::BTreeMap;

const VALIDATE: &str = "require('gltf-validator').validateBytes(new Uint8Array(require('fs').readFileSync('city.glb')), \
    { maxIssues: 50, ignoredIssues: ['UNUSED_OBJECT'] }).then(report => console.log(JSON.stringify(report.issues)))";

/// Returns the file, once it has proved valid and its triangles sound.
pub fn proved(bench: &Bench) -> gltf::Gltf {
    let issues: Value = serde_json::from_str(&bench.tool(&["node", "-e", VALIDATE])).unwrap();
    assert!(
        issues["numErrors"] == 0 && issues["numWarnings"] == 0 && issues["truncated"] == false,
        "{issues}"
    );
    let file = gltf::Gltf::from_slice(&bench.bytes("city.glb")).unwrap();
    for (mesh, primitive) in file
        .meshes()
        .flat_map(|mesh| mesh.primitives().map(move |own| (mesh.clone(), own)))
    {
        let reader = primitive.reader(|_| file.blob.as_deref());
        let positions: Vec<Vec3> = reader.read_positions().unwrap().map(Vec3::from).collect();
        let normals: Vec<Vec3> = reader
            .read_normals()
            .into_iter()
            .flatten()
            .map(Vec3::from)
            .collect();
        for triangle in reader
            .read_indices()
            .unwrap()
            .into_u32()
            .collect::<Vec<u32>>()
            .chunks(3)
        {
            let [a, b, c] = [0, 1, 2].map(|corner| positions[triangle[corner] as usize]);
            let facing = (b - a).cross(c - a);
            let agrees = |&index: &u32| {
                normals
                    .get(index as usize)
                    .is_none_or(|normal| normal.dot(facing) > 0.0)
            };
            assert!(
                facing.length() > 1e-6 && triangle.iter().all(agrees),
                "{:?}: {a} {b} {c}",
                mesh.name()
            );
        }
    }
    file
}

pub fn document(bench: &Bench) -> Value {
    serde_json::from_slice(
        &gltf::Glb::from_slice(&bench.bytes("city.glb"))
            .unwrap()
            .json,
    )
    .unwrap()
}

#[test]
fn a_crop_is_valid_and_holds_the_buildings_of_the_geojson_where_that_has_them() {
    let bench = Bench::new("model", "--scale 0.1 --time 21:00 --at avenue --radius 45");
    bench.run("export -o city.glb --collision");
    bench.run("export -o city.geojson");
    let file = proved(&bench);
    let json = document(&bench);
    let map = bench.json("city.geojson");
    assert_eq!(
        json["extensionsUsed"],
        serde_json::json!(["KHR_lights_punctual"])
    );
    let is_building = |node: &&Value| node["extras"]["kind"] == "building";
    let nodes: BTreeMap<u64, &Value> = json["nodes"]
        .as_array()
        .unwrap()
        .iter()
        .filter(is_building)
        .map(|node| (node["extras"]["id"].as_u64().unwrap(), node))
        .collect();
    let footprints = crate::labels::footprints(&map);
    assert!(nodes.len() > 3 && nodes.keys().eq(footprints.keys()));
    for (id, node) in nodes {
        assert!(
            map["features"]
                .as_array()
                .unwrap()
                .iter()
                .any(|feature| feature["properties"] == node["extras"])
        );
        let twin = file
            .nodes()
            .nth(number(&node["children"][0]) as usize)
            .unwrap();
        assert_eq!(
            twin.name().unwrap(),
            format!("{} #{id}-colonly", node["extras"]["name"].as_str().unwrap())
        );
        let origin = crate::labels::vector(&node["translation"]);
        let solid = twin.mesh().unwrap().primitives().next().unwrap();
        let corners: Vec<Vec3> = solid
            .reader(|_| file.blob.as_deref())
            .read_positions()
            .unwrap()
            .map(|own| origin + Vec3::from(own))
            .collect();
        assert!(
            footprints[&id]
                .iter()
                .all(|spot| corners
                    .iter()
                    .any(|corner| Vec2::new(corner.x, -corner.z).distance(*spot) < 0.1)),
            "{id}"
        );
    }
    let lamps: Vec<usize> = file
        .nodes()
        .filter(|node| node.name().unwrap().ends_with("Lamp"))
        .map(|node| node.mesh().unwrap().index())
        .collect();
    assert!(lamps.len() > 2 * std::collections::BTreeSet::from_iter(&lamps).len());

    // At night some windows are lit, and a road has its paint.
    let bright_share = |part: &str| {
        let images = file
            .images()
            .filter(|image| image.name().unwrap().contains(part))
            .map(|image| {
                let gltf::image::Source::View { view, .. } = image.source() else {
                    panic!("it is not in the file")
                };
                let picture = image::load_from_memory(
                    &file.blob.as_ref().unwrap()[view.offset()..][..view.length()],
                )
                .unwrap()
                .into_luma8();
                picture.iter().filter(|&&level| level > 110).count() as f32 / picture.len() as f32
            });
        images.fold(0.0, f32::max)
    };
    assert!(
        (0.02..0.6).contains(&bright_share("Upper glow"))
            && (0.02..0.3).contains(&bright_share("Road"))
    );
}

#[test]
fn a_whole_city_is_valid_at_low_detail_and_its_sun_is_the_renderers() {
    let bench = Bench::new("whole", "--scale 0.05 --date 2026-11-02");
    bench.run("export -o city.glb --detail LOW");
    let file = proved(&bench);
    let sun = bench.run("sun");
    assert_eq!(
        file.nodes()
            .filter(|node| node.name().unwrap().contains(" #"))
            .count() as f64,
        number(&bench.run("info")["buildings"])
    );
    let towards =
        glam::Quat::from_array(file.nodes().next().unwrap().transform().decomposed().1) * Vec3::Z;
    let azimuth_deg = f64::from(
        Vec2::new(-towards.z, towards.x)
            .to_angle()
            .to_degrees()
            .rem_euclid(360.0),
    );
    assert!(
        (azimuth_deg - number(&sun["azimuth_deg"])).abs() < 0.01
            && (libm::asin(towards.y.into()).to_degrees() - number(&sun["altitude_deg"])).abs()
                < 0.01
    );
}

#[test]
fn a_crop_of_open_water_is_valid() {
    let bench = Bench::new("sea", "--scale 0.05 --pose 0,-9000,50,0,0 --radius 30");
    for flags in ["--detail high", "--detail low --collision"] {
        bench.run(&format!("export -o city.glb {flags}"));
        let file = proved(&bench);
        assert_eq!(
            Vec::from_iter(file.meshes().filter_map(|mesh| mesh.name())),
            ["Sea"]
        );
    }
}
