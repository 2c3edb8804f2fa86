//! From the grid frame to glTF's, in which x is east, y is up and z is south.

use crate::city::Compass;
use crate::export::round_to_thousandths;
use glam::{Mat3, Quat, Vec2, Vec3};
use gltf::json::scene::UnitQuaternion;

/// Converts a point or a direction from the grid frame to glTF's.
pub fn to_gltf_frame(compass: Compass, grid: Vec3) -> Vec3 {
    let Vec2 { x: east, y: north } = compass.to_east_north(grid.truncate());
    Vec3::new(east, grid.z, -north)
}

/// Rounds each component to a thousandth, which keeps the JSON short.
pub fn rounded_components(vector: Vec3) -> [f32; 3] {
    vector
        .to_array()
        .map(|component| round_to_thousandths(component) as f32)
}

/// The translation of a node that stands at a point of the grid frame, to the millimetre.
pub fn node_translation(compass: Compass, position: Vec3) -> [f32; 3] {
    rounded_components(to_gltf_frame(compass, position))
}

/// The rotation of a camera or a light, which looks along its node's -z. The columns of `axes`
/// point to its right, up and backwards, in the grid frame.
pub fn view_rotation(compass: Compass, axes: Mat3) -> UnitQuaternion {
    let [right, up, back] =
        [axes.x_axis, axes.y_axis, axes.z_axis].map(|axis| to_gltf_frame(compass, axis));
    let rotation = Quat::from_mat3(&Mat3::from_cols(right, up, back)).normalize();
    UnitQuaternion(rotation.to_array())
}

/// The rotation of an instance's node, to six decimals. `rotation` is the instance's in the grid
/// frame. Its mesh must have been converted to glTF's frame with no turn to north.
pub fn instance_rotation(compass: Compass, rotation: Quat) -> UnitQuaternion {
    let grid_to_east_north = Quat::from_rotation_z(compass.to_east_north(Vec2::X).to_angle());
    let [east, north, up, w] = (grid_to_east_north * rotation).normalize().to_array();
    let round = |component: f32| ((f64::from(component) * 1e6).round() / 1e6) as f32;
    UnitQuaternion([east, up, -north, w].map(round))
}
