//! Packs meshes, skeleton and clips as binary glTF.

use crate::body::{MATERIALS, Piece};
use crate::motion::{Clip, Pose};
use crate::skeleton::{HIPS, JOINTS};
use anyhow::Result;
use glam::{Mat4, Quat, Vec3};
use gltf::binary::{Glb, Header};
use gltf::json::accessor::ComponentType;
use gltf::json::buffer::{ARRAY_BUFFER, ELEMENT_ARRAY_BUFFER};
use serde_json::{Value, json};

/// Poses in one cycle of a clip.
const KEYS: usize = 24;

#[derive(Default)]
struct Buffer {
    bytes: Vec<u8>,
    views: Vec<Value>,
    accessors: Vec<Value>,
}

/// glTF figures face z with y up.
fn turned(vector: Vec3) -> [f32; 3] {
    [vector.y, vector.z, vector.x]
}

impl Buffer {
    /// Returns the new accessor's index.
    fn add<T: bytemuck::Pod>(
        &mut self,
        items: &[T],
        component: ComponentType,
        kind: &str,
        target: Option<u32>,
    ) -> usize {
        let mut view = json!({ "buffer": 0, "byteOffset": self.bytes.len(), "byteLength": size_of_val(items) });
        if let Some(target) = target {
            view["target"] = target.into();
        }
        self.bytes.extend(bytemuck::cast_slice::<T, u8>(items));
        self.bytes.resize(self.bytes.len().next_multiple_of(4), 0);
        self.accessors.push(json!({
            "bufferView": self.views.len(), "componentType": component.as_gl_enum(), "type": kind, "count": items.len(),
        }));
        self.views.push(view);
        self.accessors.len() - 1
    }

    fn vectors(&mut self, vectors: impl Iterator<Item = Vec3>, target: Option<u32>) -> usize {
        self.add(
            &vectors.map(turned).collect::<Vec<[f32; 3]>>(),
            ComponentType::F32,
            "VEC3",
            target,
        )
    }

    fn primitive(&mut self, material: usize, piece: &Piece) -> Value {
        let target = Some(ARRAY_BUFFER);
        let positions = self.vectors(piece.positions.iter().copied(), target);
        self.accessors[positions]["min"] = json!(
            piece
                .positions
                .iter()
                .copied()
                .reduce(Vec3::min)
                .map(turned)
        );
        self.accessors[positions]["max"] = json!(
            piece
                .positions
                .iter()
                .copied()
                .reduce(Vec3::max)
                .map(turned)
        );
        let share = |&[a, b]: &[usize; 2]| {
            if a == b {
                ([a as u8, 0, 0, 0], [1.0, 0.0, 0.0, 0.0])
            } else {
                ([a as u8, b as u8, 0, 0], [0.5, 0.5, 0.0, 0.0])
            }
        };
        let (joints, weights): (Vec<[u8; 4]>, Vec<[f32; 4]>) =
            piece.joints.iter().map(share).unzip();
        json!({
            "material": material,
            "indices": self.add(&piece.indices, ComponentType::U16, "SCALAR", Some(ELEMENT_ARRAY_BUFFER)),
            "attributes": {
                "POSITION": positions,
                "NORMAL": self.vectors(piece.normals.iter().copied(), target),
                "JOINTS_0": self.add(&joints, ComponentType::U8, "VEC4", target),
                "WEIGHTS_0": self.add(&weights, ComponentType::F32, "VEC4", target),
            },
        })
    }

    fn animation(&mut self, &(name, seconds, clip): &(&str, f32, Clip)) -> Value {
        let poses: Vec<Pose> = (0..=KEYS)
            .map(|key| clip((key % KEYS) as f32 / KEYS as f32))
            .collect();
        let times: Vec<f32> = (0..=KEYS)
            .map(|key| key as f32 / KEYS as f32 * seconds)
            .collect();
        let input = self.add(&times, ComponentType::F32, "SCALAR", None);
        self.accessors[input]["min"] = json!([0.0]);
        self.accessors[input]["max"] = json!([seconds]);
        let mut tracks = vec![(
            HIPS,
            "translation",
            self.vectors(poses.iter().map(|pose| pose.hips), None),
        )];
        for joint in 0..JOINTS.len() {
            let keys: Vec<[f32; 4]> = poses
                .iter()
                .map(|pose| pose.rotations[joint])
                .map(|q: Quat| [q.y, q.z, q.x, q.w])
                .collect();
            tracks.push((
                joint,
                "rotation",
                self.add(&keys, ComponentType::F32, "VEC4", None),
            ));
        }
        let track = |(sampler, &(node, path, output)): (usize, &(usize, &str, usize))| {
            (
                json!({ "input": input, "output": output }),
                json!({ "sampler": sampler, "target": { "node": node, "path": path } }),
            )
        };
        let (samplers, channels): (Vec<Value>, Vec<Value>) =
            tracks.iter().enumerate().map(track).unzip();
        json!({ "name": name, "samplers": samplers, "channels": channels })
    }
}

fn joint_node(index: usize) -> Value {
    let (name, parent, position) = JOINTS[index];
    let mut node = json!({ "name": name, "translation": turned(position - parent.map_or(Vec3::ZERO, |parent| JOINTS[parent].2)) });
    let children: Vec<usize> = (0..JOINTS.len())
        .filter(|&child| JOINTS[child].1 == Some(index))
        .collect();
    if !children.is_empty() {
        node["children"] = children.into();
    }
    node
}

pub fn glb(levels: &[[Piece; MATERIALS.len()]], clips: &[(&str, f32, Clip)]) -> Result<Vec<u8>> {
    let mut buffer = Buffer::default();
    let mut nodes: Vec<Value> = (0..JOINTS.len()).map(joint_node).collect();
    let mut roots = vec![HIPS];
    let mut meshes = Vec::new();
    for (level, pieces) in levels.iter().enumerate() {
        let used = pieces
            .iter()
            .enumerate()
            .filter(|(_, piece)| !piece.indices.is_empty());
        meshes.push(
            json!({ "primitives": used.map(|(material, piece)| buffer.primitive(material, piece)).collect::<Value>() }),
        );
        roots.push(nodes.len());
        nodes.push(json!({ "name": format!("level {level}"), "mesh": level, "skin": 0 }));
    }
    let binds = JOINTS
        .map(|(_, _, position)| Mat4::from_translation(turned(-position).into()).to_cols_array());
    let material = |(name, [red, green, blue]): (&str, [f32; 3])| {
        let surface = json!({ "baseColorFactor": [red, green, blue, 1.0], "metallicFactor": 0.0 });
        json!({ "name": name, "pbrMetallicRoughness": surface })
    };
    let document = json!({
        "asset": { "version": "2.0", "generator": "Isolario make_figure" },
        "scene": 0,
        "scenes": [{ "nodes": roots }],
        "nodes": nodes,
        "meshes": meshes,
        "materials": MATERIALS.map(material),
        "skins": [{
            "joints": (0..JOINTS.len()).collect::<Value>(),
            "inverseBindMatrices": buffer.add(&binds, ComponentType::F32, "MAT4", None),
        }],
        "animations": clips.iter().map(|clip| buffer.animation(clip)).collect::<Value>(),
        "accessors": buffer.accessors,
        "bufferViews": buffer.views,
        "buffers": [{ "byteLength": buffer.bytes.len() }],
    });
    // The writer works out the length itself.
    let header = Header {
        magic: *b"glTF",
        version: 2,
        length: 0,
    };
    Ok(Glb {
        header,
        json: serde_json::to_vec(&document)?.into(),
        bin: Some(buffer.bytes.into()),
    }
    .to_vec()?)
}
