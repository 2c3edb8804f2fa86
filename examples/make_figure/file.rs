//! Packs meshes, skeleton and clips as binary glTF.

use crate::motion::{Clip, Pose};
use crate::skeleton::{HIPS, JOINTS, Joint};
use crate::surface::{MATERIALS, Material, MeshesByMaterial, SkinnedMesh, Weights};
use anyhow::Result;
use glam::{Mat4, Quat, Vec3};
use gltf::binary::{Glb, Header};
use gltf::json::accessor::ComponentType;
use gltf::json::buffer::{ARRAY_BUFFER, ELEMENT_ARRAY_BUFFER};
use serde_json::{Value, json};

/// How many poses are stored for one cycle of a clip.
const KEYS_PER_CYCLE: usize = 24;

/// The file's binary chunk, with the JSON that describes what is in it.
#[derive(Default)]
struct BinaryChunk {
    bytes: Vec<u8>,
    buffer_views: Vec<Value>,
    accessors: Vec<Value>,
}

/// One animated property of one joint.
struct Track {
    joint: usize,
    /// glTF's name for the property.
    property: &'static str,
    values_accessor: usize,
}

impl BinaryChunk {
    /// Appends items with a buffer view and an accessor of their own, and returns the accessor's
    /// index. `item_type` is glTF's name, such as `VEC3`, and `target` is the kind of GPU buffer.
    fn add_accessor<T: bytemuck::Pod>(
        &mut self,
        items: &[T],
        component_type: ComponentType,
        item_type: &str,
        target: Option<u32>,
    ) -> usize {
        let mut view = json!({
            "buffer": 0,
            "byteOffset": self.bytes.len(),
            "byteLength": size_of_val(items),
        });
        if let Some(target) = target {
            view["target"] = target.into();
        }
        self.bytes.extend(bytemuck::cast_slice::<T, u8>(items));
        self.bytes.resize(self.bytes.len().next_multiple_of(4), 0);
        self.accessors.push(json!({
            "bufferView": self.buffer_views.len(),
            "componentType": component_type.as_gl_enum(),
            "type": item_type,
            "count": items.len(),
        }));
        self.buffer_views.push(view);
        self.accessors.len() - 1
    }

    /// Appends vectors, turned to glTF's axes, and returns their accessor's index.
    fn add_vectors(&mut self, vectors: &[Vec3], target: Option<u32>) -> usize {
        let turned: Vec<[f32; 3]> = vectors.iter().copied().map(to_gltf_axes).collect();
        self.add_accessor(&turned, ComponentType::F32, "VEC3", target)
    }

    /// Appends one level of detail, and returns its glTF mesh, with a primitive for each material
    /// that it uses.
    fn add_mesh(&mut self, meshes: &MeshesByMaterial) -> Value {
        let mut primitives = Vec::new();
        for (material, mesh) in meshes.iter().enumerate() {
            if !mesh.indices.is_empty() {
                primitives.push(self.add_primitive(material, mesh));
            }
        }
        json!({ "primitives": primitives })
    }

    /// Appends a mesh's vertices and indices, and returns its glTF primitive. A mesh with baked
    /// occlusion has that as its colours, and is so fine that a reader can work out its normals.
    fn add_primitive(&mut self, material: usize, mesh: &SkinnedMesh) -> Value {
        let target = Some(ARRAY_BUFFER);
        let points: Vec<Vec3> = mesh.vertices.iter().map(|vertex| vertex.position).collect();
        let positions = self.add_vectors(&points, target);
        let min = points.iter().copied().reduce(Vec3::min);
        let max = points.iter().copied().reduce(Vec3::max);
        self.accessors[positions]["min"] = json!(min.map(to_gltf_axes));
        self.accessors[positions]["max"] = json!(max.map(to_gltf_axes));

        let weights = mesh.vertices.iter().map(|vertex| vertex.weights);
        let (joints, weights): (Vec<[u8; 4]>, Vec<[f32; 4]>) =
            weights.map(joints_and_weights).unzip();
        let indices = self.add_accessor(
            &mesh.indices,
            ComponentType::U16,
            "SCALAR",
            Some(ELEMENT_ARRAY_BUFFER),
        );
        let mut attributes = json!({
            "POSITION": positions,
            "JOINTS_0": self.add_accessor(&joints, ComponentType::U8, "VEC4", target),
            "WEIGHTS_0": self.add_accessor(&weights, ComponentType::F32, "VEC4", target),
        });
        if mesh.openness.is_empty() {
            let normals = Vec::from_iter(mesh.area_normals().into_iter().map(Vec3::normalize));
            attributes["NORMAL"] = self.add_vectors(&normals, target).into();
        } else {
            attributes["COLOR_0"] = self.add_greys(&mesh.openness).into();
        }
        json!({ "material": material, "indices": indices, "attributes": attributes })
    }

    /// Appends opaque greys from 0 to 1, and returns their accessor's index.
    fn add_greys(&mut self, greys: &[f32]) -> usize {
        let opaque = |grey: &f32| {
            let level = (grey * 255.0) as u8;
            [level, level, level, u8::MAX]
        };
        let colors: Vec<[u8; 4]> = greys.iter().map(opaque).collect();
        let accessor = self.add_accessor(&colors, ComponentType::U8, "VEC4", Some(ARRAY_BUFFER));
        self.accessors[accessor]["normalized"] = true.into();
        accessor
    }

    /// Appends one cycle of a clip, whose last key repeats its first, and returns its glTF
    /// animation.
    fn add_animation(&mut self, clip: &Clip) -> Value {
        let phase_of = |key: usize| key as f32 / KEYS_PER_CYCLE as f32;
        let keys = 0..=KEYS_PER_CYCLE;
        let times_s: Vec<f32> = keys
            .clone()
            .map(|key| phase_of(key) * clip.duration_s)
            .collect();
        let poses: Vec<Pose> = keys
            .map(|key| (clip.pose_at)(phase_of(key % KEYS_PER_CYCLE)))
            .collect();
        let times_accessor = self.add_accessor(&times_s, ComponentType::F32, "SCALAR", None);
        self.accessors[times_accessor]["min"] = json!([0.0]);
        self.accessors[times_accessor]["max"] = json!([clip.duration_s]);

        let mut samplers = Vec::new();
        let mut channels = Vec::new();
        for (index, track) in self.add_tracks(&poses).into_iter().enumerate() {
            let target = json!({ "node": track.joint, "path": track.property });
            samplers.push(json!({ "input": times_accessor, "output": track.values_accessor }));
            channels.push(json!({ "sampler": index, "target": target }));
        }
        json!({ "name": clip.name, "samplers": samplers, "channels": channels })
    }

    /// Appends the hips' position and each joint's rotation, through a run of poses.
    fn add_tracks(&mut self, poses: &[Pose]) -> Vec<Track> {
        let hip_positions: Vec<Vec3> = poses.iter().map(|pose| pose.hips).collect();
        let mut tracks = vec![Track {
            joint: HIPS,
            property: "translation",
            values_accessor: self.add_vectors(&hip_positions, None),
        }];
        for joint in 0..JOINTS.len() {
            let rotations: Vec<[f32; 4]> = poses
                .iter()
                .map(|pose| rotation_to_gltf_axes(pose.rotations[joint]))
                .collect();
            tracks.push(Track {
                joint,
                property: "rotation",
                values_accessor: self.add_accessor(&rotations, ComponentType::F32, "VEC4", None),
            });
        }
        tracks
    }
}

/// Turns a vector to glTF's axes, in which figures face z with y up.
fn to_gltf_axes(vector: Vec3) -> [f32; 3] {
    [vector.y, vector.z, vector.x]
}

fn rotation_to_gltf_axes(rotation: Quat) -> [f32; 4] {
    [rotation.y, rotation.z, rotation.x, rotation.w]
}

/// Returns glTF's four joints and four weights for a vertex, the heaviest first. The weights are
/// whole steps, and the first makes up their sum.
fn joints_and_weights(weights: Weights) -> ([u8; 4], [f32; 4]) {
    const STEPS: f32 = 64.0;
    let mut by_weight: [usize; JOINTS.len()] = std::array::from_fn(|joint| joint);
    by_weight.sort_by(|&a, &b| weights[b].total_cmp(&weights[a]));
    let mut shares = [0, 1, 2, 3].map(|rank| (weights[by_weight[rank]] * STEPS).round() / STEPS);
    shares[0] += 1.0 - shares.iter().sum::<f32>();
    let joints = [0, 1, 2, 3].map(|rank| by_weight[rank] as u8 * u8::from(shares[rank] > 0.0));
    (joints, shares)
}

/// Returns the glTF node of a joint, placed within its parent.
fn joint_node(index: usize) -> Value {
    let joint = JOINTS[index];
    let parent_position = joint
        .parent
        .map_or(Vec3::ZERO, |parent| JOINTS[parent].position);
    let translation = to_gltf_axes(joint.position - parent_position);
    let mut node = json!({ "name": joint.name, "translation": translation });
    let children: Vec<usize> = (0..JOINTS.len())
        .filter(|&child| JOINTS[child].parent == Some(index))
        .collect();
    if !children.is_empty() {
        node["children"] = children.into();
    }
    node
}

/// Returns the matrix that takes the figure's frame, at rest, to a joint's own.
fn inverse_bind_matrix(joint: Joint) -> [f32; 16] {
    Mat4::from_translation(to_gltf_axes(-joint.position).into()).to_cols_array()
}

fn material_json(material: Material) -> Value {
    let [red, green, blue] = material.linear_color;
    let surface = json!({ "baseColorFactor": [red, green, blue, 1.0], "metallicFactor": 0.0 });
    json!({ "name": material.name, "pbrMetallicRoughness": surface })
}

/// Returns the bytes of a `.glb` file with one skeleton, a mesh for each level of detail, and the
/// clips.
pub fn encode_glb(levels: &[MeshesByMaterial], clips: &[Clip]) -> Result<Vec<u8>> {
    let mut chunk = BinaryChunk::default();
    let mut nodes: Vec<Value> = (0..JOINTS.len()).map(joint_node).collect();
    let mut root_nodes = vec![HIPS];
    let mut meshes = Vec::new();
    for (level, level_meshes) in levels.iter().enumerate() {
        meshes.push(chunk.add_mesh(level_meshes));
        root_nodes.push(nodes.len());
        nodes.push(json!({ "name": format!("level {level}"), "mesh": level, "skin": 0 }));
    }
    let inverse_binds = JOINTS.map(inverse_bind_matrix);
    let inverse_binds_accessor =
        chunk.add_accessor(&inverse_binds, ComponentType::F32, "MAT4", None);
    let animations: Vec<Value> = clips.iter().map(|clip| chunk.add_animation(clip)).collect();
    let mut document = json!({
        "asset": { "version": "2.0", "generator": "Isolario make_figure" },
        "scene": 0,
        "scenes": [{ "nodes": root_nodes }],
        "nodes": nodes,
        "meshes": meshes,
        "materials": MATERIALS.map(material_json),
        "skins": [{
            "joints": (0..JOINTS.len()).collect::<Value>(),
            "inverseBindMatrices": inverse_binds_accessor,
        }],

        "accessors": chunk.accessors,
        "bufferViews": chunk.buffer_views,
        "buffers": [{ "byteLength": chunk.bytes.len() }],
    });
    if !animations.is_empty() {
        document["animations"] = animations.into();
    }
    let glb = Glb {
        // The writer works out the length itself.
        header: Header {
            magic: *b"glTF",
            version: 2,
            length: 0,
        },
        json: serde_json::to_vec(&document)?.into(),
        bin: Some(chunk.bytes.into()),
    };
    Ok(glb.to_vec()?)
}
