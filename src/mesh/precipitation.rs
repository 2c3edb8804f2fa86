//! Raindrops and snowflakes, which the vertex shader places around the camera.

use super::builder::{Mesh, SQUARE};
use super::paint::Paint;
use super::vertex_data::DropVertex;
use crate::base::random::hashed_fraction;
use glam::Vec3;

/// Builds a quad for each drop. All four of its vertices are at the same random point in a unit
/// cube, and the shader spreads them out.
pub fn precipitation_mesh(count: u32) -> Mesh {
    let mut mesh = Mesh::default();
    for drop in 0..count {
        let position = Vec3::from_array([0, 1, 2].map(|axis| hashed_fraction(drop, axis)));
        let rank = drop as f32 / count as f32;
        let [a, b, c, d] = SQUARE.map(|corner| {
            let data = DropVertex { corner, rank };
            mesh.add_vertex(position, Vec3::Z, Paint::STEEL, data.pack())
        });
        mesh.indices.extend([a, b, c, a, c, d]);
    }
    mesh
}
