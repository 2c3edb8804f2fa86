//! Culling face by face on the CPU. For a software renderer, testing a face costs far less than
//! drawing one that is hidden.

use super::view::RenderView;
use crate::mesh::{Bounds, FacingRun, Mesh};
use glam::Vec3;

/// One face of a mesh: consecutive triangles that share their first vertex.
struct TriangleFan {
    bounds: Bounds,
    index_count: u32,
}

/// A mesh's indices, with the bounds of each face in them.
pub struct FaceCuller {
    indices: Vec<u32>,
    /// The faces of each run of triangles that face one way, in the order of the indices.
    fans_by_facing: Vec<Vec<TriangleFan>>,
}

impl TriangleFan {
    fn new(mesh: &Mesh, triangles: &[[u32; 3]]) -> Self {
        let indices = triangles.as_flattened().iter();
        let positions = indices.map(|&index| Vec3::from(mesh.positions[index as usize]));
        Self {
            bounds: Bounds::around(positions),
            index_count: 3 * triangles.len() as u32,
        }
    }

    /// Returns whether this face, which has the given normal, may leave a mark in a view.
    fn may_be_visible(&self, view: &RenderView, normal: Vec3) -> bool {
        view.may_see_front(normal, normal.dot(self.bounds.min))
            && view.may_see_box(&self.bounds)
            && !view.falls_between_samples(&self.bounds)
    }
}

impl FaceCuller {
    /// Finds a mesh's faces. `indices` are its triangles sorted by the way that they face, and
    /// `facings` are the runs in them.
    pub fn new(mesh: &Mesh, indices: Vec<u32>, facings: &[FacingRun]) -> Self {
        let mut fans_by_facing = Vec::with_capacity(facings.len());
        for facing in facings {
            let range = facing.indices.start as usize..facing.indices.end as usize;
            fans_by_facing.push(group_into_fans(mesh, &indices[range]));
        }
        Self {
            indices,
            fans_by_facing,
        }
    }

    /// Returns the indices of the faces that a view may see, among the wanted facings. `facings`
    /// must be those that this culler was made with.
    pub fn visible_indices(
        &self,
        view: &RenderView,
        facings: &[FacingRun],
        is_wanted: impl Fn(&FacingRun) -> bool,
    ) -> Vec<u32> {
        let mut visible = Vec::with_capacity(self.indices.len());
        for (facing, fans) in facings.iter().zip(&self.fans_by_facing) {
            if !is_wanted(facing) {
                continue;
            }
            let mut start = facing.indices.start as usize;
            for fan in fans {
                let end = start + fan.index_count as usize;
                if fan.may_be_visible(view, facing.direction) {
                    visible.extend_from_slice(&self.indices[start..end]);
                }
                start = end;
            }
        }
        visible
    }
}

/// Groups consecutive triangles that share their first vertex.
fn group_into_fans(mesh: &Mesh, indices: &[u32]) -> Vec<TriangleFan> {
    let (triangles, _) = indices.as_chunks::<3>();
    let mut fans: Vec<TriangleFan> = triangles
        .chunk_by(|a, b| a[0] == b[0])
        .map(|fan| TriangleFan::new(mesh, fan))
        .collect();
    fans.shrink_to_fit();
    fans
}
