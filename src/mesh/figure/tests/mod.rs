mod optimised;

use super::*;
use crate::mesh::Bounds;
use gltf::binary::Glb;
use serde_json::{Value, json};

/// Returns the built-in file with only its finest mesh, after `edit`.
fn edited(edit: impl FnOnce(&mut Value)) -> Vec<u8> {
    let mut glb = Glb::from_slice(BUILT_IN_GLB).unwrap();
    let mut document: Value = serde_json::from_slice(&glb.json).unwrap();
    document["scenes"][0]["nodes"]
        .as_array_mut()
        .unwrap()
        .truncate(2);
    // Not the umbrella, which is no part of a person's height.
    let materials = document["materials"].clone();
    let is_body = |part: &Value| {
        !materials[part["material"].as_u64().unwrap() as usize]["name"]
            .as_str()
            .unwrap()
            .ends_with("umbrella")
    };
    document["meshes"][0]["primitives"]
        .as_array_mut()
        .unwrap()
        .retain(is_body);
    edit(&mut document);
    glb.json = serde_json::to_vec(&document).unwrap().into();
    glb.to_vec().unwrap()
}

/// Asserts that in every frame in which a foot is down, it moves back as fast as the figure moves
/// on.
fn assert_feet_hold(animation: &BakedAnimation, min_planted_frames: usize) {
    let expected_slide = Vec2::NEG_X * animation.cycle_m / FRAMES_PER_CLIP as f32;
    let planted: Vec<Vec2> = animation.levels[0]
        .sole_contacts()
        .filter(|contact| contact.height_m < 0.025)
        .map(|contact| contact.slide)
        .collect();
    assert!(
        planted.len() >= min_planted_frames
            && planted
                .iter()
                .all(|slip| slip.distance(expected_slide) < 0.015),
        "{expected_slide} {planted:?}"
    );
}

#[test]
fn the_figure_is_of_human_size_and_its_planted_foot_does_not_slide() {
    let figure = Figure::built_in();
    let body = &figure.walker.levels[0];
    for frame in 0..2 * FRAMES_PER_CLIP {
        let bare = body
            .positions_in_frame(frame)
            .zip(&body.mesh.normals)
            .filter(|(_, normal)| normal[3] == 0);
        let Bounds { min, max } = Bounds::around(bare.map(|(point, _)| point));
        assert!(
            min.z.abs() < 0.025 && (1.65..1.85).contains(&max.z),
            "frame {frame}: {min} to {max}"
        );
    }
    assert!(
        (1.3..1.6).contains(&figure.walker.cycle_m) && (1.9..2.3).contains(&figure.jogger.cycle_m)
    );
    assert_feet_hold(&figure.walker, FRAMES_PER_CLIP);
    assert_feet_hold(&figure.jogger, FRAMES_PER_CLIP / 2);
}

#[test]
fn units_root_transforms_and_clip_names_do_not_matter() {
    let plain = Figure::from_gltf(&edited(|_| {})).unwrap();
    for (scale, angle) in [(100.0, 0.0), (0.01, 3.1), (2.54, -1.2)] {
        let odd = Figure::from_gltf(&edited(|document| {
            let root = json!({
                "children": document["scenes"][0]["nodes"],
                "scale": [scale, scale, scale],
                "rotation": glam::Quat::from_rotation_y(angle).to_array(),
                "translation": [3.0 * scale, -scale, 0.0],
            });
            let nodes = document["nodes"].as_array_mut().unwrap();
            nodes.push(root);
            document["scenes"][0]["nodes"] = json!([nodes.len() - 1]);
            let clips = document["animations"].as_array_mut().unwrap();
            clips.retain(|clip| {
                ["walk", "idle", "jog"]
                    .iter()
                    .any(|name| clip["name"] == *name)
            });
            clips.reverse();
            clips
                .iter_mut()
                .zip(1..)
                .for_each(|(clip, take)| clip["name"] = json!(format!("Take {take}")));
        }))
        .unwrap();
        assert_feet_hold(&odd.walker, FRAMES_PER_CLIP / 2);
        for (own, theirs) in [(&plain.walker, &odd.walker), (&plain.jogger, &odd.jogger)] {
            assert!(
                (own.cycle_m / theirs.cycle_m - 1.0).abs() < 0.03,
                "{} {}",
                own.cycle_m,
                theirs.cycle_m
            );
            for frame in 0..2 * FRAMES_PER_CLIP {
                let [a, b] = [own, theirs]
                    .map(|animation| Bounds::around(animation.levels[0].positions_in_frame(frame)));
                assert!(
                    a.min.distance(b.min).max(a.max.distance(b.max)) < 0.06,
                    "frame {frame}: {a:?} {b:?}"
                );
            }
            assert!(
                theirs
                    .levels
                    .iter()
                    .rev()
                    .map(|level| level.mesh.indices.len())
                    .is_sorted()
            );
        }
    }
}

#[test]
fn a_file_that_lacks_a_skin_or_an_animation_is_told_so() {
    let unskin = |document: &mut Value| {
        document["nodes"]
            .as_array_mut()
            .unwrap()
            .iter_mut()
            .for_each(|node| drop(node.as_object_mut().unwrap().remove("skin")));
    };
    let message = |bytes: &[u8]| Figure::from_gltf(bytes).err().unwrap().to_string();
    assert!(message(&edited(unskin)).starts_with("it has no skin;"));
    assert!(
        message(&edited(|document| document["animations"] = json!([])))
            .starts_with("it has no animation;")
    );
    for broken in [
        &b""[..],
        b"solid cube",
        &BUILT_IN_GLB[..BUILT_IN_GLB.len() / 2],
    ] {
        assert!(message(broken).contains("not a glTF file"));
    }
}

#[test]
fn a_damaged_file_is_refused_without_a_panic() {
    let message = |file: Vec<u8>| Figure::from_gltf(&file).err().unwrap().to_string();
    for (pointer, value, complaint) in [
        (
            "/meshes/0/primitives/0/attributes/POSITION",
            json!(999_999),
            "an accessor that is not there",
        ),
        (
            "/animations/0/channels/0/target/node",
            json!(999_999),
            "a node that is not there",
        ),
        (
            "/animations/0/channels/0/target/path",
            json!("colour"),
            "an unknown property",
        ),
        // Accessor 0 holds positions.
        ("/meshes/0/primitives/0/indices", json!(0), "the wrong type"),
        (
            "/accessors/0/count",
            json!(1_000_000_000),
            "more values than the file",
        ),
    ] {
        let file = edited(|document| *document.pointer_mut(pointer).unwrap() = value);
        assert!(message(file).contains(complaint), "{pointer}");
    }
    assert!(
        message(edited(|document| document["images"] = json!([{}]))).contains("lacks its data")
    );
    let overlong = edited(|document| {
        let views = document["bufferViews"].as_array_mut().unwrap();
        views.push(json!({ "buffer": 0, "byteLength": 1_000_000_000 }));
        document["images"] = json!([{ "bufferView": views.len() - 1, "mimeType": "image/png" }]);
    });
    assert!(message(overlong).contains("past the end"));
}

#[test]
fn an_image_may_be_a_data_uri_but_not_another_file() {
    let mut png = std::io::Cursor::new(Vec::new());
    image::RgbImage::new(2, 2)
        .write_to(&mut png, image::ImageFormat::Png)
        .unwrap();
    let data = base64::Engine::encode(&base64::prelude::BASE64_STANDARD, png.into_inner());
    let opens = |uri: &str| {
        Figure::from_gltf(&edited(|document| {
            document["images"] = json!([{ "uri": uri }])
        }))
        .is_ok()
    };
    assert!(opens(&format!("data:image/png;base64,{data}")));
    assert!(!opens("tests/data/park.png"));
}
