//! A figure's meshes at rest, with the bones that move each vertex.

use super::accessors::Buffers;
use super::clips::Skeleton;
use super::colors::ColorReader;
use super::{EXTRAS, OUTFIT};
use crate::mesh::{Mesh, Paint};
use anyhow::{Context, Result, ensure};
use glam::{Mat4, Vec3, Vec4};
use gltf::mesh::Mode;
use gltf::{Node, Primitive, Semantic};
use std::iter::repeat;
use std::ops::Range;

const MOST_VERTICES_READ: usize = 500_000;

#[derive(Default)]
pub struct Body {
    pub mesh: Mesh,
    pub vertices: Vec<Skinned>,
    /// Each one's node, and what takes a vertex at rest into that node's frame.
    pub bones: Vec<(usize, Mat4)>,
}

#[derive(Clone, Copy)]
pub struct Skinned {
    position: Vec3,
    normal: Vec3,
    bones: [usize; 4],
    weights: Vec4,
}

/// One primitive of a mesh. Its vertices' bones count from the first of its own node.
struct Part {
    vertices: Vec<Skinned>,
    indices: Vec<u32>,
}

impl Body {
    /// With `is_dressed`, the names of materials choose outfit colours and extras.
    pub fn read(rig: &Skeleton, nodes: &[Node], is_dressed: bool) -> Result<Self> {
        let mut body = Self::default();
        let mut colors = ColorReader::new(&rig.buffers);
        for node in nodes {
            let own_bones = body.add_bones(&rig.buffers, node)?;
            let mesh = node.mesh();
            let primitives = mesh.iter().flat_map(|mesh| mesh.primitives());
            for primitive in primitives.filter(|part| part.mode() == Mode::Triangles) {
                let mut part = Part::read(&rig.buffers, &primitive)?;
                let count = body.vertices.len() + part.vertices.len();
                ensure!(
                    count <= MOST_VERTICES_READ,
                    "it has over {MOST_VERTICES_READ} vertices, which is the most"
                );
                if node.skin().is_some() {
                    part.read_skinning(&rig.buffers, &primitive)?;
                }
                let colors = colors.read(&primitive, part.vertices.len())?;
                let material = primitive
                    .material()
                    .name()
                    .filter(|_| is_dressed)
                    .unwrap_or_default();
                body.add(part, &own_bones, colors, material)?;
            }
        }
        ensure!(
            !body.mesh.indices.is_empty(),
            "its meshes have no triangles"
        );
        Ok(body)
    }

    /// Returns where they are among the body's.
    fn add_bones(&mut self, buffers: &Buffers, node: &Node) -> Result<Range<usize>> {
        let first = self.bones.len();
        match node.skin() {
            Some(skin) => {
                // A quantised mesh has its scale and offset in these matrices.
                let binds = skin
                    .inverse_bind_matrices()
                    .map(|binds| buffers.floats::<16>(&binds))
                    .transpose()?;
                let binds = binds
                    .iter()
                    .flatten()
                    .map(Mat4::from_cols_array)
                    .chain(repeat(Mat4::IDENTITY));
                self.bones
                    .extend(skin.joints().map(|joint| joint.index()).zip(binds));
            }
            // A hat or a bag moves with the node that it hangs from.
            None => self.bones.push((node.index(), Mat4::IDENTITY)),
        }
        Ok(first..self.bones.len())
    }

    fn add(
        &mut self,
        part: Part,
        own_bones: &Range<usize>,
        colors: Vec<[u8; 3]>,
        material: &str,
    ) -> Result<()> {
        let style = OUTFIT
            .iter()
            .position(|slot| material.starts_with(slot))
            .map_or(0, |slot| slot as u8 + 1);
        self.mesh.pen.flags = EXTRAS
            .iter()
            .position(|(extra, _)| material.ends_with(extra))
            .map_or(0, |bit| 1 << bit);
        let first = self.vertices.len() as u32;
        self.mesh
            .indices
            .extend(part.indices.into_iter().map(|index| first + index));
        for (vertex, color) in part.vertices.into_iter().zip(colors) {
            ensure!(
                vertex.bones.iter().all(|&bone| bone < own_bones.len()),
                "a vertex names a joint that is not there"
            );
            self.mesh.vertex(
                vertex.position,
                vertex.normal,
                Paint { color, style },
                Vec4::ZERO,
            );
            self.vertices.push(Skinned {
                bones: vertex.bones.map(|bone| own_bones.start + bone),
                ..vertex
            });
        }
        Ok(())
    }

    pub fn positions(&self, pose: &[Mat4]) -> Vec<Vec3> {
        self.posed(pose).map(|(position, _)| position).collect()
    }

    /// Each vertex's position and unit normal.
    pub fn posed(&self, pose: &[Mat4]) -> impl Iterator<Item = (Vec3, Vec3)> {
        let bones: Vec<Mat4> = self
            .bones
            .iter()
            .map(|&(node, bind)| pose[node] * bind)
            .collect();
        self.vertices.iter().map(move |vertex| {
            let blend: Mat4 = (0..4)
                .map(|i| bones[vertex.bones[i]] * vertex.weights[i])
                .sum();
            (
                blend.transform_point3(vertex.position),
                blend.transform_vector3(vertex.normal).normalize_or(Vec3::Z),
            )
        })
    }
}

impl Part {
    /// With every vertex on the first bone.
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
        let vertex = |(position, normal): (Vec3, Vec3)| Skinned {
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

/// For a file that has none. They are not of unit length.
fn smooth_normals(positions: &[Vec3], indices: &[u32]) -> Vec<Vec3> {
    let mut normals = vec![Vec3::ZERO; positions.len()];
    for triangle in indices.chunks_exact(3) {
        let [a, b, c] = [0, 1, 2].map(|corner| positions[triangle[corner] as usize]);
        triangle
            .iter()
            .for_each(|&index| normals[index as usize] += (b - a).cross(c - a));
    }
    normals
}
