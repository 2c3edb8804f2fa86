//! Sorts a mesh's triangles by the way they face. Most of a grid city faces along one of six axes,
//! and half of those face away from any eye, so they need never reach the GPU's vertex stage.

use super::builder::Mesh;
use glam::Vec3;
use std::ops::Range;

/// Zero stands for every other way. Those that are often seen together are neighbours.
const WAYS: [Vec3; 7] = [
    Vec3::NEG_X,
    Vec3::NEG_Y,
    Vec3::ZERO,
    Vec3::Z,
    Vec3::X,
    Vec3::Y,
    Vec3::NEG_Z,
];
/// Where the zero is among them.
const OTHER_WAYS: usize = 2;

/// A run of triangles that all face one way, from the front, so that the nearest hide the rest from any eye.
#[derive(Clone, Debug)]
pub struct Facing {
    pub way: Vec3,
    /// How far along `way` the rearmost of them lies.
    pub rear_m: f32,
    pub is_fine: bool,
    pub indices: Range<u32>,
}

impl Mesh {
    /// All its indices in a new order, and the runs in them.
    pub fn facings(&self) -> (Vec<u32>, Vec<Facing>) {
        let (mut sorted, mut facings): (Vec<u32>, Vec<Facing>) = Default::default();
        for (indices, is_fine) in [(&self.indices, false), (&self.fine_indices, true)] {
            let mut groups: [Vec<(f32, &[u32])>; WAYS.len()] = Default::default();
            for triangle in indices.chunks_exact(3) {
                let [a, b, c] =
                    [0, 1, 2].map(|corner| Vec3::from(self.positions[triangle[corner] as usize]));
                let normal = (b - a).cross(c - a).normalize_or_zero();
                let way = WAYS
                    .iter()
                    .position(|way| way.dot(normal) > 0.999_99)
                    .unwrap_or(OTHER_WAYS);
                groups[way].push((WAYS[way].dot(a), triangle));
            }
            for (way, mut group) in WAYS.into_iter().zip(groups) {
                group.sort_by(|a, b| b.0.total_cmp(&a.0));
                let Some(&(rear_m, _)) = group.last() else {
                    continue;
                };
                let first = sorted.len() as u32;
                sorted.extend(group.iter().flat_map(|(_, triangle)| *triangle));
                facings.push(Facing {
                    way,
                    rear_m,
                    is_fine,
                    indices: first..sorted.len() as u32,
                });
            }
        }
        (sorted, facings)
    }
}
