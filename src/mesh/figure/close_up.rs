//! The built-in figure as it is drawn within a few metres. It has too many vertices to bake, so
//! only its joints are, and the vertex shader skins it.

use super::body::{MaterialNames, SkinnedMesh};
use super::clips::GltfRig;
use crate::mesh::Mesh;
use crate::mesh::vertex_data::FigureVertex;
use glam::{Affine3A, Mat4, Quat, Vec3, Vec4};
use std::sync::LazyLock;

/// It has the skeleton of the built-in figure, node for node, and no clips of its own.
const CLOSE_UP_GLB: &[u8] = include_bytes!("../../../assets/figure_close.glb");

static MESH: LazyLock<SkinnedMesh> = LazyLock::new(|| {
    let rig = GltfRig::read(CLOSE_UP_GLB).expect("the close-up figure is a glTF file");
    let nodes = Vec::from_iter(rig.document.nodes().filter(|node| node.skin().is_some()));
    let mut skinned = SkinnedMesh::read(&rig, &nodes, MaterialNames::ChooseClothes)
        .expect("the close-up figure has a skinned mesh");
    for (data, vertex) in skinned.mesh.data.iter_mut().zip(&skinned.vertices) {
        let packed = FigureVertex::with_skinning(Vec4::from(*data), vertex.bones, vertex.weights);
        *data = packed.into();
    }
    skinned
});

/// The close-up mesh's joints in every frame of one animation.
#[derive(Clone)]
pub struct CloseUpPoses {
    /// For each frame, the transform of each bone from the mesh at rest.
    frames: Vec<Vec<Affine3A>>,
}

impl CloseUpPoses {
    /// Each pose is the transform of every node of the built-in figure.
    pub(super) fn new(poses: &[Vec<Mat4>]) -> Self {
        let bones = |pose: &Vec<Mat4>| {
            MESH.bone_transforms(pose)
                .map(Affine3A::from_mat4)
                .collect()
        };
        Self {
            frames: poses.iter().map(bones).collect(),
        }
    }

    pub fn mesh(&self) -> &'static Mesh {
        &MESH.mesh
    }

    pub fn bone_count(&self) -> usize {
        MESH.bones.len()
    }

    /// For each frame, a row of the bones' translations and a row of their rotations.
    pub fn rows(&self) -> Vec<[f32; 4]> {
        let mut rows = Vec::new();
        for bones in &self.frames {
            rows.extend(
                bones
                    .iter()
                    .map(|bone| bone.translation.extend(0.0).to_array()),
            );
            rows.extend(
                bones
                    .iter()
                    .map(|bone| Quat::from_mat3a(&bone.matrix3).to_array()),
            );
        }
        rows
    }

    /// Returns the position of each vertex in a frame.
    pub fn positions_in_frame(&self, frame: usize) -> impl Iterator<Item = Vec3> + '_ {
        let bones = &self.frames[frame];
        MESH.vertices.iter().map(move |vertex| {
            let shares = vertex.bones.into_iter().zip(vertex.weights.to_array());
            shares
                .take_while(|&(_, weight)| weight > 0.0)
                .map(|(bone, weight)| bones[bone].transform_point3(vertex.position) * weight)
                .sum()
        })
    }
}

#[cfg(test)]
mod tests {
    use crate::mesh::Bounds;
    use crate::mesh::figure::{FRAMES_PER_CLIP, Figure};

    /// Otherwise a person would jump as the one took the other's place.
    #[test]
    fn the_close_up_figure_is_posed_like_the_baked_one_in_every_frame() {
        let figure = Figure::built_in();
        for animation in [&figure.walker, &figure.jogger]
            .into_iter()
            .chain(&figure.manners)
        {
            let close_up = animation.close_up.as_ref().unwrap();
            for frame in 0..2 * FRAMES_PER_CLIP {
                let skinned = Bounds::around(close_up.positions_in_frame(frame));
                let baked = Bounds::around(animation.levels[0].positions_in_frame(frame));
                assert!(
                    skinned.min.abs_diff_eq(baked.min, 0.06),
                    "{skinned:?} {baked:?}"
                );
                assert!(
                    skinned.max.abs_diff_eq(baked.max, 0.06),
                    "{skinned:?} {baked:?}"
                );
            }
        }
    }
}
