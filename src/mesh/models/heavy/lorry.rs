//! The box lorry.

use super::{CREAM, Chassis, RoundedShell, ShellBand};
use crate::city::VehicleKind;
use crate::mesh::models::lod::ModelLod;
use crate::mesh::models::vehicle_parts::RUBBER;
use crate::mesh::{Mesh, Paint};
use glam::Vec3;

/// Adds a lorry with a rounded cab in front of a cream cargo box.
pub fn add_lorry(mesh: &mut Mesh, lod: ModelLod) {
    const CAB_LENGTH_M: f32 = 1.85;
    let size = VehicleKind::Lorry.size();
    let half = size / 2.0;
    let cab_back_x = half.x - CAB_LENGTH_M;
    let cab = RoundedShell {
        span_x: cab_back_x..half.x,
        half_width_m: half.y - 0.03,
        floor_z: 0.5,
        bands: &[
            ShellBand::up_to(1.6, Paint::BODYWORK),
            ShellBand::up_to(2.3, Paint::GLAZING).inset_by(0.07),
            ShellBand::up_to(2.5, Paint::BODYWORK).inset_by(0.1),
            ShellBand::up_to(2.6, Paint::BODYWORK).inset_by(0.25),
        ],
    };
    let chassis = Chassis {
        half_size: half,
        front_axle_x: 2.65,
        rear_axle_x: -2.1,
    };
    cab.add_to(mesh, lod);
    // The cargo box.
    mesh.add_box(
        [-half.x, -half.y, 1.05],
        [cab_back_x - 0.1, half.y, size.z],
        CREAM,
    );
    chassis.add_to(mesh, lod);
    if !lod.is_far() {
        add_lorry_trim(mesh, size, cab_back_x);
    }
}

/// Adds the small parts of a lorry whose cab ends at `cab_back_x`.
fn add_lorry_trim(mesh: &mut Mesh, size: Vec3, cab_back_x: f32) {
    let half = size / 2.0;
    // A panel covers the back of the cab's band of windows.
    mesh.add_box(
        [cab_back_x - 0.02, 0.02 - half.y, 1.55],
        [cab_back_x + 0.7, half.y - 0.02, 2.42],
        Paint::BODYWORK,
    );
    // The grille.
    mesh.add_box(
        [half.x - 0.1, -0.65, 1.0],
        [half.x + 0.012, 0.65, 1.4],
        RUBBER,
    );
    // A stripe along both sides of the cargo box.
    mesh.add_box(
        [0.4 - half.x, -half.y - 0.006, 1.5],
        [cab_back_x - 0.5, half.y + 0.006, 2.1],
        Paint::BODYWORK,
    );
    // The tanks between the axles.
    mesh.add_box(
        [-0.9, 0.05 - half.y, 0.45],
        [1.2, half.y - 0.05, 0.95],
        Paint::STEEL.shaded(0.6),
    );
    // The locking bars of the rear doors.
    for bar_y in [-0.02, -0.5, 0.46] {
        mesh.add_box(
            [-half.x - 0.02, bar_y, 1.1],
            [-half.x, bar_y + 0.04, size.z - 0.08],
            Paint::STEEL,
        );
    }
}
