//! Sorts a mesh's triangles by the way they face. Most of a grid city faces along one of six axes,
//! and half of those face away from any camera, so they need never reach the GPU's vertex stage.

use super::builder::Mesh;
use glam::Vec3;
use std::ops::Range;

/// The directions that triangles are grouped by. Zero stands for every other direction. Those that
/// are often seen together are neighbours.
const DIRECTIONS: [Vec3; 7] = [
    Vec3::NEG_X,
    Vec3::NEG_Y,
    Vec3::ZERO,
    Vec3::Z,
    Vec3::X,
    Vec3::Y,
    Vec3::NEG_Z,
];
/// A triangle faces along an axis if the cosine between its normal and the axis exceeds this.
const MIN_ALIGNMENT: f32 = 0.999_99;
/// The index of the zero in [`DIRECTIONS`].
const OFF_AXIS: usize = 2;

/// A run of triangles that all face one direction. They are sorted from front to back, so that the
/// nearest hide the rest from any camera.
#[derive(Clone, Debug)]
pub struct FacingRun {
    /// A unit axis, or zero for triangles that face along none.
    pub direction: Vec3,
    /// How far along that direction the rearmost of them lies.
    pub rear_m: f32,
    /// Whether they come from [`Mesh::fine_indices`].
    pub is_fine: bool,
    pub indices: Range<u32>,
}

/// A triangle, and how far it lies along the direction that it faces.
struct PlacedTriangle<'a> {
    offset_m: f32,
    indices: &'a [u32],
}

/// A mesh's indices, in runs of triangles that face the same way.
pub struct SortedIndices {
    pub indices: Vec<u32>,
    pub runs: Vec<FacingRun>,
}

impl Mesh {
    /// Returns all the indices, fine ones last, sorted by the direction that their triangles face,
    /// and the runs that this makes.
    pub fn sort_by_facing(&self) -> SortedIndices {
        let mut sorted: Vec<u32> = Vec::new();
        let mut runs = Vec::new();
        for (indices, is_fine) in [(&self.indices, false), (&self.fine_indices, true)] {
            let groups = self.group_by_direction(indices);
            for (direction, mut group) in DIRECTIONS.into_iter().zip(groups) {
                group.sort_by(|a, b| b.offset_m.total_cmp(&a.offset_m));
                let Some(rearmost) = group.last() else {
                    continue;
                };
                let first = sorted.len() as u32;
                sorted.extend(group.iter().flat_map(|triangle| triangle.indices));
                runs.push(FacingRun {
                    direction,
                    rear_m: rearmost.offset_m,
                    is_fine,
                    indices: first..sorted.len() as u32,
                });
            }
        }
        SortedIndices {
            indices: sorted,
            runs,
        }
    }

    /// Splits triangles into one group for each of [`DIRECTIONS`].
    fn group_by_direction<'a>(
        &self,
        indices: &'a [u32],
    ) -> [Vec<PlacedTriangle<'a>>; DIRECTIONS.len()] {
        let mut groups: [Vec<PlacedTriangle>; DIRECTIONS.len()] = Default::default();
        for triangle in indices.chunks_exact(3) {
            let [a, b, c] = [0, 1, 2].map(|vertex| self.vertex_position(triangle[vertex]));
            let normal = (b - a).cross(c - a).normalize_or_zero();
            let group = DIRECTIONS
                .iter()
                .position(|direction| direction.dot(normal) > MIN_ALIGNMENT)
                .unwrap_or(OFF_AXIS);
            groups[group].push(PlacedTriangle {
                offset_m: DIRECTIONS[group].dot(a),
                indices: triangle,
            });
        }
        groups
    }
}
