//! The surface of the sea.

use super::Sides;
use super::builder::Mesh;
use super::mainland::HORIZON_M;
use super::paint::{Finish, Paint};
use glam::Vec3;

pub const SEA: Paint = Finish::Glass.colored([26, 58, 66]);

/// Builds a disc that follows the camera. It is made of rings, so that no triangle is too large to
/// interpolate well.
pub fn sea_mesh() -> Mesh {
    const RING_RADII_M: [f32; 6] = [4.0 * HORIZON_M, 30_000.0, 6000.0, 1200.0, 200.0, 0.0];
    let profile = RING_RADII_M.map(|radius_m| [radius_m, 0.0]);
    let mut mesh = Mesh::default();
    mesh.add_lathe(Vec3::ZERO, &profile, Sides(12), SEA);
    mesh
}
