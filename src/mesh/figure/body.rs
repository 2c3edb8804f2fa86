//! A figure's meshes at rest, with the bones that move each vertex.

use super::accessors::Buffers;
use super::clips::GltfRig;
use super::colors::{ColorReader, VertexColor};
use super::{ACCESSORIES, OUTFIT_SLOTS, TextureAtlas, UMBRELLA};
use crate::base::math::smoothstep;
use crate::mesh::vertex_data::FigureVertex;
use crate::mesh::{Mesh, Paint};
use anyhow::{Context, Result, ensure};
use glam::{Mat4, Vec3, Vec4};
use gltf::mesh::Mode;
use gltf::{Node, Primitive, Semantic};
use std::iter::repeat;
use std::ops::Range;

const MAX_VERTICES_READ: usize = 500_000;
/// The heights between which the built-in figure's neck twists.
const NECK_M: Range<f32> = 1.49..1.54;

/// What the names of a file's materials are used for.
#[derive(Clone, Copy)]
pub enum MaterialNames {
    /// They say which parts take a person's own colours, and which are accessories.
    ChooseClothes,
    Ignored,
}

/// A figure's triangles at rest, and how its bones move them.
#[derive(Default)]
pub struct SkinnedMesh {
    pub mesh: Mesh,
    /// One for each vertex of the mesh.
    pub vertices: Vec<SkinnedVertex>,
    pub bones: Vec<Bone>,
    pub atlas: TextureAtlas,
}

#[derive(Clone, Copy)]
pub struct Bone {
    /// The index of the node that moves it.
    node: usize,
    /// Takes a vertex at rest into that node's frame.
    inverse_bind: Mat4,
}

/// A vertex at rest, with the four bones that move it and their weights.
#[derive(Clone, Copy)]
pub struct SkinnedVertex {
    pub position: Vec3,
    normal: Vec3,
    pub bones: [usize; 4],
    pub weights: Vec4,
}

/// One primitive of a mesh. Its vertices' bones count from the first of its own node.
struct MeshPrimitive {
    vertices: Vec<SkinnedVertex>,
    indices: Vec<u32>,
}

impl SkinnedMesh {
    /// Reads the triangles of some nodes into one mesh. Fails if there are none, or too many
    /// vertices.
    pub fn read(rig: &GltfRig, nodes: &[Node], material_names: MaterialNames) -> Result<Self> {
        let mut skinned = Self::default();
        let mut color_reader = ColorReader::new(&rig.buffers);
        for node in nodes {
            let node_bones = skinned.add_bones(&rig.buffers, node)?;
            let mesh = node.mesh();
            let sources = mesh.iter().flat_map(|mesh| mesh.primitives());
            for source in sources.filter(|source| source.mode() == Mode::Triangles) {
                let mut primitive = MeshPrimitive::read(&rig.buffers, &source)?;
                let vertex_count = skinned.vertices.len() + primitive.vertices.len();
                ensure!(
                    vertex_count <= MAX_VERTICES_READ,
                    "it has over {MAX_VERTICES_READ} vertices, which is the most"
                );
                if node.skin().is_some() {
                    primitive.read_skinning(&rig.buffers, &source)?;
                }
                let colors = color_reader.vertex_colors(&source, primitive.vertices.len())?;
                let material_name = match material_names {
                    MaterialNames::ChooseClothes => source.material().name().unwrap_or_default(),
                    MaterialNames::Ignored => "",
                };
                skinned.add_primitive(primitive, &node_bones, colors, material_name)?;
            }
        }
        ensure!(
            !skinned.mesh.indices.is_empty(),
            "its meshes have no triangles"
        );
        skinned.atlas = color_reader.atlas;
        Ok(skinned)
    }

    /// Adds the bones that move a node's mesh, and returns their indices.
    fn add_bones(&mut self, buffers: &Buffers, node: &Node) -> Result<Range<usize>> {
        let first = self.bones.len();
        if let Some(skin) = node.skin() {
            // A quantised mesh has its scale and offset in these matrices.
            let given = match skin.inverse_bind_matrices() {
                Some(accessor) => buffers.floats::<16>(&accessor)?,
                None => Vec::new(),
            };
            let inverse_binds = given
                .iter()
                .map(Mat4::from_cols_array)
                .chain(repeat(Mat4::IDENTITY));
            for (joint, inverse_bind) in skin.joints().zip(inverse_binds) {
                self.bones.push(Bone {
                    node: joint.index(),
                    inverse_bind,
                });
            }
        } else {
            // A hat or a bag moves with the node that it hangs from.
            self.bones.push(Bone {
                node: node.index(),
                inverse_bind: Mat4::IDENTITY,
            });
        }
        Ok(first..self.bones.len())
    }

    /// Appends a primitive whose joints count from the start of `node_bones`. The start of its
    /// material's name may pick a slot of the outfit, and the end an accessory.
    fn add_primitive(
        &mut self,
        primitive: MeshPrimitive,
        node_bones: &Range<usize>,
        colors: Vec<VertexColor>,
        material_name: &str,
    ) -> Result<()> {
        let outfit_slot = OUTFIT_SLOTS
            .iter()
            .position(|slot| material_name.starts_with(slot));
        let accessory = ACCESSORIES
            .iter()
            .position(|accessory| material_name.ends_with(accessory.name));
        let style = outfit_slot.map_or(0, |slot| slot as u8 + 1);
        self.mesh.pen.flags = accessory.map_or(0, |index| 1 << index);

        let first = self.vertices.len() as u32;
        let indices = primitive.indices.into_iter().map(|index| first + index);
        self.mesh.indices.extend(indices);
        for (
            vertex,
            VertexColor {
                color,
                tint,
                tile,
                uv,
            },
        ) in primitive.vertices.into_iter().zip(colors)
        {
            ensure!(
                vertex.bones.iter().all(|&bone| bone < node_bones.len()),
                "a vertex names a joint that is not there"
            );
            // The wearer's own colour is multiplied into a garment's.
            let color = if style > 0 { tint } else { color };
            let paint = Paint { color, style };
            let has_known_shape = !material_name.is_empty() && self.mesh.pen.flags != UMBRELLA;
            let data = FigureVertex {
                uv,
                tile: material_name.is_empty().then_some(tile),
                head_share: f32::from(has_known_shape)
                    * smoothstep(NECK_M.start, NECK_M.end, vertex.position.y),
            };
            self.mesh
                .add_vertex(vertex.position, vertex.normal, paint, data.pack());
            self.vertices.push(SkinnedVertex {
                bones: vertex.bones.map(|bone| node_bones.start + bone),
                ..vertex
            });
        }
        Ok(())
    }

    /// Returns each vertex's position in a pose, which is the transform of every node.
    pub fn posed_positions(&self, pose: &[Mat4]) -> Vec<Vec3> {
        self.posed_vertices(pose)
            .map(|(position, _)| position)
            .collect()
    }

    /// Returns how each bone moves the mesh from rest into a pose.
    pub fn bone_transforms(&self, pose: &[Mat4]) -> impl Iterator<Item = Mat4> {
        self.bones
            .iter()
            .map(|bone| pose[bone.node] * bone.inverse_bind)
    }

    /// Returns each vertex's position and unit normal in a pose, by linear blend skinning.
    pub fn posed_vertices(&self, pose: &[Mat4]) -> impl Iterator<Item = (Vec3, Vec3)> {
        let bone_transforms: Vec<Mat4> = self.bone_transforms(pose).collect();
        self.vertices.iter().map(move |vertex| {
            let blend: Mat4 = (0..4)
                .map(|slot| bone_transforms[vertex.bones[slot]] * vertex.weights[slot])
                .sum();
            let position = blend.transform_point3(vertex.position);
            let normal = blend.transform_vector3(vertex.normal).normalize_or(Vec3::Z);
            (position, normal)
        })
    }
}

impl MeshPrimitive {
    /// Reads a primitive's positions, triangles and normals, and computes any normals that it
    /// lacks. Every vertex is put on the first bone.
    fn read(buffers: &Buffers, primitive: &Primitive) -> Result<Self> {
        let positions = primitive
            .get(&Semantic::Positions)
            .context("a mesh has no positions")?;
        let positions: Vec<Vec3> = buffers
            .floats::<3>(&positions)?
            .into_iter()
            .map(Vec3::from)
            .collect();
        let mut indices = match primitive.indices() {
            Some(indices) => buffers.indices::<1>(&indices)?.into_flattened(),
            None => (0..positions.len() as u32).collect(),
        };
        indices.truncate(indices.len() / 3 * 3);
        ensure!(
            indices
                .iter()
                .all(|&index| (index as usize) < positions.len()),
            "a triangle names a vertex that is not there"
        );
        let mut normals = smooth_normals(&positions, &indices);
        if let Some(given) = primitive.get(&Semantic::Normals) {
            for (normal, given) in normals.iter_mut().zip(buffers.floats::<3>(&given)?) {
                *normal = given.into();
            }
        }
        let vertex = |(position, normal): (Vec3, Vec3)| SkinnedVertex {
            position,
            normal: normal.normalize_or(Vec3::Y),
            bones: [0; 4],
            weights: Vec4::X,
        };
        Ok(Self {
            vertices: positions.into_iter().zip(normals).map(vertex).collect(),
            indices,
        })
    }

    /// Reads each vertex's joints and weights, if the primitive has them. The weights are scaled to
    /// add up to 1.
    fn read_skinning(&mut self, buffers: &Buffers, primitive: &Primitive) -> Result<()> {
        if let Some(joints) = primitive.get(&Semantic::Joints(0)) {
            for (vertex, joints) in self.vertices.iter_mut().zip(buffers.indices::<4>(&joints)?) {
                vertex.bones = joints.map(|joint| joint as usize);
            }
        }
        if let Some(weights) = primitive.get(&Semantic::Weights(0)) {
            for (vertex, weights) in self
                .vertices
                .iter_mut()
                .zip(buffers.normalised::<4>(&weights)?)
            {
                let total: f32 = weights.iter().sum();
                if total > 0.0 {
                    vertex.weights = Vec4::from(weights) / total;
                }
            }
        }
        Ok(())
    }
}

/// Computes vertex normals for a file that has none, by adding up those of the triangles, weighted
/// by area. They are not of unit length.
fn smooth_normals(positions: &[Vec3], indices: &[u32]) -> Vec<Vec3> {
    let mut normals = vec![Vec3::ZERO; positions.len()];
    for triangle in indices.chunks_exact(3) {
        let [a, b, c] = [0, 1, 2].map(|vertex| positions[triangle[vertex] as usize]);
        for &index in triangle {
            normals[index as usize] += (b - a).cross(c - a);
        }
    }
    normals
}
