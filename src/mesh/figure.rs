//! Bakes a rigged glTF figure into the position and normal of every vertex in every frame, so that
//! a crowd needs no skeletons.

use super::builder::Mesh;
use super::models::LEVELS;
use super::paint::Paint;
use anyhow::{Context, Result, ensure};
use glam::{Mat4, Quat, Vec3, Vec4};
use gltf::animation::util::ReadOutputs;
use gltf::{Animation, Gltf, Node};

/// Made by `cargo run --example make_figure assets/figure.glb`.
const FIGURE: &[u8] = include_bytes!("../../assets/figure.glb");
/// In each of the two clips, walk and then idle.
pub const FRAMES: usize = 24;
/// Materials of these names take a person's own colours, in the order of their outfit.
const OUTFIT: [&str; 4] = ["top", "bottom", "skin", "hair"];
/// Materials whose names end like this are shown on only some people, with these odds in fine weather.
pub const EXTRAS: [(&str, f32); 6] =
    [("long", 0.38), ("coat", 0.3), ("pack", 0.2), ("bag", 0.22), ("cap", 0.14), ("umbrella", 0.0)];

pub struct Figure {
    /// From the finest.
    pub levels: Vec<BakedMesh>,
    /// The ground covered in one cycle of the walk.
    pub cycle_m: f32,
}

pub struct BakedMesh {
    /// A vertex's style is 0, or 1 more than its place in the outfit; its flags are its extra's bit.
    pub mesh: Mesh,
    /// For each frame, a row of positions and a row of normals.
    pub rows: Vec<[f32; 4]>,
}

/// A vertex at rest, with its joints and their weights.
struct Skinned {
    position: Vec3,
    normal: Vec3,
    joints: [u16; 4],
    weights: [f32; 4],
}

impl Figure {
    pub fn built_in() -> Self {
        Self::bake(FIGURE).expect("the built-in figure is a rigged glTF")
    }

    fn bake(glb: &[u8]) -> Result<Self> {
        let file = Gltf::from_slice(glb)?;
        let mut poses = Vec::new();
        for name in ["walk", "idle"] {
            let clip = file.animations().find(|clip| clip.name() == Some(name)).context("a clip is missing")?;
            for frame in 0..FRAMES {
                poses.push(pose(&file, &clip, frame as f32 / FRAMES as f32)?);
            }
        }
        let skinned = file.nodes().filter(|node| node.skin().is_some());
        let levels: Vec<BakedMesh> = skinned.map(|node| bake_mesh(&file, &node, &poses)).collect::<Result<_>>()?;
        ensure!(levels.len() == LEVELS, "the figure needs a mesh for each level of detail");
        Ok(Self { cycle_m: levels[0].cycle_m(), levels })
    }
}

/// Every node's transform at a share of a clip's length.
fn pose(file: &Gltf, clip: &Animation, share: f32) -> Result<Vec<Mat4>> {
    let mut locals: Vec<([f32; 3], [f32; 4], [f32; 3])> =
        file.nodes().map(|node| node.transform().decomposed()).collect();
    for channel in clip.channels() {
        let reader = channel.reader(|_| file.blob.as_deref());
        let times: Vec<f32> = reader.read_inputs().context("a channel has no times")?.collect();
        let time = share * times[times.len() - 1];
        let key = times.partition_point(|&earlier| earlier <= time).clamp(1, times.len() - 1) - 1;
        let blend = (time - times[key]) / (times[key + 1] - times[key]);
        let local = &mut locals[channel.target().node().index()];
        match reader.read_outputs().context("a channel has no values")? {
            ReadOutputs::Translations(keys) => {
                let pair: Vec<Vec3> = keys.skip(key).take(2).map(Vec3::from).collect();
                local.0 = pair[0].lerp(pair[1], blend).into();
            }
            ReadOutputs::Rotations(keys) => {
                let pair: Vec<Quat> = keys.into_f32().skip(key).take(2).map(Quat::from_array).collect();
                local.1 = pair[0].slerp(pair[1], blend).into();
            }
            ReadOutputs::Scales(_) | ReadOutputs::MorphTargetWeights(_) => {}
        }
    }
    // glTF figures face z with y up; ours face x with z up.
    let from_gltf = Mat4::from_cols(Vec4::Y, Vec4::Z, Vec4::X, Vec4::W);
    let mut transforms = vec![Mat4::IDENTITY; locals.len()];
    let mut pending: Vec<(Node, Mat4)> =
        file.scenes().flat_map(|scene| scene.nodes()).map(|root| (root, from_gltf)).collect();
    while let Some((node, parent)) = pending.pop() {
        let (translation, rotation, scale) = locals[node.index()];
        let own = parent
            * Mat4::from_scale_rotation_translation(scale.into(), Quat::from_array(rotation), translation.into());
        transforms[node.index()] = own;
        pending.extend(node.children().map(|child| (child, own)));
    }
    Ok(transforms)
}

fn bake_mesh(file: &Gltf, node: &Node, poses: &[Vec<Mat4>]) -> Result<BakedMesh> {
    let (mut mesh, mut vertices) = (Mesh::default(), Vec::new());
    for primitive in node.mesh().context("a skinned node has no mesh")?.primitives() {
        let reader = primitive.reader(|_| file.blob.as_deref());
        let name = primitive.material().name().unwrap_or_default();
        let linear = primitive.material().pbr_metallic_roughness().base_color_factor();
        let paint = Paint {
            color: [0, 1, 2].map(|channel| (crate::base::math::pow(linear[channel], 1.0 / 2.2) * 255.0) as u8),
            style: OUTFIT.iter().position(|slot| name.starts_with(slot)).map_or(0, |slot| slot as u8 + 1),
        };
        mesh.pen.flags = EXTRAS.iter().position(|(extra, _)| name.ends_with(extra)).map_or(0, |bit| 1 << bit);
        let first = vertices.len() as u32;
        mesh.indices.extend(reader.read_indices().context("no indices")?.into_u32().map(|index| first + index));
        let shape = reader.read_positions().context("no positions")?.zip(reader.read_normals().context("no normals")?);
        let joints = reader.read_joints(0).context("no joints")?.into_u16();
        let weights = reader.read_weights(0).context("no weights")?.into_f32();
        for ((position, normal), (joints, weights)) in shape.zip(joints.zip(weights)) {
            mesh.vertex(position.into(), normal.into(), paint, Vec4::ZERO);
            vertices.push(Skinned { position: position.into(), normal: normal.into(), joints, weights });
        }
    }
    let skin = node.skin().context("no skin")?;
    let binds = skin.reader(|_| file.blob.as_deref()).read_inverse_bind_matrices().context("no bind pose")?;
    let binds: Vec<(usize, Mat4)> =
        skin.joints().map(|joint| joint.index()).zip(binds.map(|m| Mat4::from_cols_array_2d(&m))).collect();
    let mut rows = Vec::new();
    for pose in poses {
        let bones: Vec<Mat4> = binds.iter().map(|&(node, bind)| pose[node] * bind).collect();
        let blend = |vertex: &Skinned| -> Mat4 {
            (0..4).map(|i| bones[usize::from(vertex.joints[i])] * vertex.weights[i]).sum()
        };
        rows.extend(vertices.iter().map(|v| blend(v).transform_point3(v.position).extend(0.0).to_array()));
        rows.extend(vertices.iter().map(|v| blend(v).transform_vector3(v.normal).normalize().extend(0.0).to_array()));
    }
    Ok(BakedMesh { mesh, rows })
}

impl BakedMesh {
    pub fn frame(&self, frame: usize) -> impl Iterator<Item = Vec3> + Clone + '_ {
        let count = self.mesh.positions.len();
        self.rows[2 * frame * count..][..count].iter().map(|&position| Vec4::from(position).truncate())
    }

    /// How far the vertex that is lowest in each frame of the walk moves backwards before the next.
    pub fn foot_slips(&self) -> impl Iterator<Item = f32> + '_ {
        (0..FRAMES).filter_map(|frame| {
            let pairs = self.frame(frame).zip(self.frame((frame + 1) % FRAMES));
            pairs.min_by(|a, b| a.0.z.max(a.1.z).total_cmp(&b.0.z.max(b.1.z))).map(|(now, next)| now.x - next.x)
        })
    }

    /// The planted foot moves back under the body exactly as fast as the body should move on.
    fn cycle_m(&self) -> f32 {
        self.foot_slips().sum()
    }
}
