//! Raindrops and snowflakes, which the vertex shader places around the eye.

use super::builder::{Mesh, SQUARE};
use super::paint::Paint;
use crate::base::random::hashed_unit;
use glam::Vec3;

/// A quad for each drop. Its four positions are the same point in a unit cube; its data is the
/// corner, and the drop's rank from 0 to 1, by which a light fall thins them out.
pub fn drops(count: u32) -> Mesh {
    let mut mesh = Mesh::default();
    for drop in 0..count {
        let place = Vec3::from_array([0, 1, 2].map(|axis| hashed_unit(drop, axis)));
        let [a, b, c, d] = SQUARE.map(|corner| {
            mesh.vertex(
                place,
                Vec3::Z,
                Paint::STEEL,
                corner.extend(drop as f32 / count as f32).extend(0.0),
            )
        });
        mesh.indices.extend([a, b, c, a, c, d]);
    }
    mesh
}
