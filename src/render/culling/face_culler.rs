//! Culling face by face, for a software renderer: testing a face costs it far less than drawing one that is hidden.

use super::view::View;
use crate::mesh::{Bounds, Facing, Mesh};
use glam::Vec3;

/// Triangles that fan out from one corner.
struct Face {
    bounds: Bounds,
    index_count: u32,
}

pub struct FaceCuller {
    indices: Vec<u32>,
    /// For each facing.
    faces: Vec<Vec<Face>>,
}

impl FaceCuller {
    /// Takes what [`Mesh::facings`] gave.
    pub fn new(mesh: &Mesh, indices: Vec<u32>, facings: &[Facing]) -> Self {
        let face = |fan: &[[u32; 3]]| Face {
            bounds: Bounds::around(
                fan.as_flattened()
                    .iter()
                    .map(|&index| Vec3::from(mesh.positions[index as usize])),
            ),
            index_count: 3 * fan.len() as u32,
        };
        let faces = |facing: &Facing| {
            let (triangles, _) =
                indices[facing.indices.start as usize..facing.indices.end as usize].as_chunks();
            let mut faces: Vec<Face> = triangles.chunk_by(|a, b| a[0] == b[0]).map(face).collect();
            faces.shrink_to_fit();
            faces
        };
        Self {
            faces: facings.iter().map(faces).collect(),
            indices,
        }
    }

    /// The indices of the faces that a view may see, among the wanted facings.
    pub fn sift(
        &self,
        view: &View,
        facings: &[Facing],
        is_wanted: impl Fn(&Facing) -> bool,
    ) -> Vec<u32> {
        let mut kept = Vec::with_capacity(self.indices.len());
        for (facing, faces) in facings
            .iter()
            .zip(&self.faces)
            .filter(|(facing, _)| is_wanted(facing))
        {
            let mut rest = &self.indices[facing.indices.start as usize..];
            for face in faces {
                let own = rest
                    .split_off(..face.index_count as usize)
                    .expect("faces share out the indices");
                if view.faces(facing.way, facing.way.dot(face.bounds.min))
                    && view.sees(&face.bounds)
                    && !view.slips_through(&face.bounds)
                {
                    kept.extend_from_slice(own);
                }
            }
        }
        kept
    }
}
