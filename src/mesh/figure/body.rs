//! A figure's meshes at rest, with the bones that move each vertex.

use super::clips::Rig;
use super::{EXTRAS, OUTFIT};
use crate::base::math::pow;
use crate::mesh::{Mesh, Paint};
use anyhow::{Context, Result, ensure};
use glam::{Mat4, Vec2, Vec3, Vec4};
use gltf::image::Format;
use gltf::mesh::Mode;
use gltf::{Node, Primitive};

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

impl Body {
    /// With `is_dressed`, the names of materials choose outfit colours and extras.
    pub fn read(rig: &Rig, nodes: &[Node], is_dressed: bool) -> Result<Self> {
        let mut body = Self::default();
        for node in nodes {
            let first_bone = body.bones.len();
            match node.skin() {
                Some(skin) => {
                    let mut binds = skin
                        .reader(|buffer| Some(&rig.buffers[buffer.index()]))
                        .read_inverse_bind_matrices()
                        .into_iter()
                        .flatten();
                    let bone = |joint: Node| {
                        (joint.index(), binds.next().map_or(Mat4::IDENTITY, |bind| Mat4::from_cols_array_2d(&bind)))
                    };
                    body.bones.extend(skin.joints().map(bone));
                }
                // A hat or a bag moves with the node that it hangs from.
                None => body.bones.push((node.index(), Mat4::IDENTITY)),
            }
            for primitive in
                node.mesh().iter().flat_map(|mesh| mesh.primitives()).filter(|part| part.mode() == Mode::Triangles)
            {
                body.add(rig, &primitive, first_bone, node.skin().is_some(), is_dressed)?;
            }
        }
        ensure!(!body.mesh.indices.is_empty(), "its meshes have no triangles");
        Ok(body)
    }

    fn add(
        &mut self,
        rig: &Rig,
        primitive: &Primitive,
        first_bone: usize,
        is_skinned: bool,
        is_dressed: bool,
    ) -> Result<()> {
        let reader = primitive.reader(|buffer| Some(&rig.buffers[buffer.index()]));
        let positions: Vec<Vec3> =
            reader.read_positions().context("a mesh has no positions")?.map(Vec3::from).collect();
        let mut indices: Vec<u32> =
            reader.read_indices().map_or_else(|| (0..positions.len() as u32).collect(), |own| own.into_u32().collect());
        indices.truncate(indices.len() / 3 * 3);
        ensure!(
            indices.iter().all(|&index| (index as usize) < positions.len()),
            "a triangle names a vertex that is not there"
        );
        let mut normals = smooth_normals(&positions, &indices);
        for (normal, own) in normals.iter_mut().zip(reader.read_normals().into_iter().flatten()) {
            *normal = own.into();
        }

        let name = primitive.material().name().filter(|_| is_dressed).unwrap_or_default();
        let style = OUTFIT.iter().position(|slot| name.starts_with(slot)).map_or(0, |slot| slot as u8 + 1);
        self.mesh.pen.flags = EXTRAS.iter().position(|(extra, _)| name.ends_with(extra)).map_or(0, |bit| 1 << bit);
        let first = self.vertices.len() as u32;
        self.mesh.indices.extend(indices.into_iter().map(|index| first + index));
        let mut joints = reader.read_joints(0).filter(|_| is_skinned).into_iter().flat_map(|joints| joints.into_u16());
        let mut weights =
            reader.read_weights(0).filter(|_| is_skinned).into_iter().flat_map(|weights| weights.into_f32());
        for ((position, normal), color) in
            positions.iter().copied().zip(normals).zip(colors(rig, primitive, positions.len()))
        {
            let bones = joints.next().unwrap_or_default().map(|joint| first_bone + usize::from(joint));
            ensure!(bones.iter().all(|&bone| bone < self.bones.len()), "a vertex names a joint that is not there");
            let weights =
                weights.next().map(Vec4::from).filter(|weights| weights.element_sum() > 0.0).unwrap_or(Vec4::X);
            let normal = normal.normalize_or(Vec3::Y);
            self.mesh.vertex(position, normal, Paint { color, style }, Vec4::ZERO);
            self.vertices.push(Skinned { position, normal, bones, weights: weights / weights.element_sum() });
        }
        Ok(())
    }

    pub fn positions(&self, pose: &[Mat4]) -> Vec<Vec3> {
        self.posed(pose).map(|(position, _)| position).collect()
    }

    /// Each vertex's position and unit normal.
    pub fn posed(&self, pose: &[Mat4]) -> impl Iterator<Item = (Vec3, Vec3)> {
        let bones: Vec<Mat4> = self.bones.iter().map(|&(node, bind)| pose[node] * bind).collect();
        self.vertices.iter().map(move |vertex| {
            let blend: Mat4 = (0..4).map(|i| bones[vertex.bones[i]] * vertex.weights[i]).sum();
            (blend.transform_point3(vertex.position), blend.transform_vector3(vertex.normal).normalize_or(Vec3::Z))
        })
    }
}

/// For a file that has none. They are not of unit length.
fn smooth_normals(positions: &[Vec3], indices: &[u32]) -> Vec<Vec3> {
    let mut normals = vec![Vec3::ZERO; positions.len()];
    for triangle in indices.chunks_exact(3) {
        let [a, b, c] = [0, 1, 2].map(|corner| positions[triangle[corner] as usize]);
        triangle.iter().for_each(|&index| normals[index as usize] += (b - a).cross(c - a));
    }
    normals
}

/// Each vertex's sRGB colour: the material's, times the vertex's own and the texture's at that vertex.
fn colors(rig: &Rig, primitive: &Primitive, count: usize) -> Vec<[u8; 3]> {
    let (material, reader) = (primitive.material(), primitive.reader(|buffer| Some(&rig.buffers[buffer.index()])));
    let (factor, texture) = match (material.pbr_specular_glossiness(), material.pbr_metallic_roughness()) {
        (Some(older), _) => (older.diffuse_factor(), older.diffuse_texture()),
        (None, usual) => (usual.base_color_factor(), usual.base_color_texture()),
    };
    let mut own = reader.read_colors(0).into_iter().flat_map(|colors| colors.into_rgb_f32());
    let mut spots = texture
        .as_ref()
        .and_then(|texture| reader.read_tex_coords(texture.tex_coord()))
        .into_iter()
        .flat_map(|spots| spots.into_f32());
    let image = texture.map(|texture| &rig.images[texture.texture().source().index()]);
    let color = |_| {
        let linear = Vec4::from(factor).truncate() * own.next().map_or(Vec3::ONE, Vec3::from);
        let texel = image.zip(spots.next()).map_or([255; 3], |(image, spot)| texel(image, spot.into()));
        [0, 1, 2].map(|channel| (pow(linear[channel], 1.0 / 2.2) * f32::from(texel[channel])) as u8)
    };
    (0..count).map(color).collect()
}

fn texel(image: &gltf::image::Data, spot: Vec2) -> [u8; 3] {
    let (channels, bytes): (usize, usize) = match image.format {
        Format::R8 => (1, 1),
        Format::R8G8 => (2, 1),
        Format::R8G8B8 => (3, 1),
        Format::R8G8B8A8 => (4, 1),
        Format::R16 => (1, 2),
        Format::R16G16 => (2, 2),
        Format::R16G16B16 => (3, 2),
        Format::R16G16B16A16 => (4, 2),
        Format::R32G32B32FLOAT | Format::R32G32B32A32FLOAT => return [255; 3],
    };
    let size = glam::UVec2::new(image.width, image.height);
    let at = (spot.rem_euclid(Vec2::ONE) * size.as_vec2()).as_uvec2().min(size - 1);
    let first = (at.y as usize * size.x as usize + at.x as usize) * channels;
    // One or two channels are grey, with or without alpha; of two bytes, the second is the high one.
    [0, 1, 2].map(|channel| image.pixels[(first + if channels > 2 { channel } else { 0 }) * bytes + bytes - 1])
}
