//! The city bus.

use super::{CABIN_WINDOWS, CREAM, Chassis, PassengerCabin, RoundedShell, ShellBand};
use crate::city::VehicleKind;
use crate::mesh::models::lod::ModelLod;
use crate::mesh::models::vehicle_parts::RUBBER;
use crate::mesh::{Finish, Mesh, Paint};
use glam::Vec3;
use std::ops::Range;

/// Adds a single-decker bus, with two doors on its right and an air conditioner on its roof.
pub fn add_bus(mesh: &mut Mesh, lod: ModelLod) {
    const DOORS_X: [f32; 2] = [4.2, -0.6];
    let size = VehicleKind::Bus.size();
    let half = size / 2.0;
    let roof_z = size.z - 0.2;
    let cabin = PassengerCabin {
        size,
        door_sill_z: 0.36,
        window_sill_z: 1.3,
        window_head_z: 2.4,
    };
    let body = RoundedShell {
        span_x: -half.x..half.x,
        half_width_m: half.y,
        floor_z: 0.32,
        bands: &[
            ShellBand::up_to(1.15, Paint::BODYWORK),
            ShellBand::up_to(cabin.window_sill_z, CREAM),
            ShellBand::up_to(cabin.window_head_z, CABIN_WINDOWS),
            ShellBand::up_to(roof_z - 0.12, CREAM),
            ShellBand::up_to(roof_z, CREAM).inset_by(0.16),
        ],
    };
    let chassis = Chassis {
        half_size: half,
        front_axle_x: 2.9,
        rear_axle_x: -2.7,
    };
    body.add_to(mesh, lod);
    chassis.add_to(mesh, lod);
    if lod.is_far() {
        return;
    }
    cabin.add_window_pillars(mesh, RUBBER);
    for door_x in DOORS_X {
        cabin.add_door(mesh, door_x, -1.0);
    }
    add_bus_end_panels(mesh, half);
    let air_conditioner = RoundedShell {
        span_x: -3.6..-0.8,
        half_width_m: 0.8,
        floor_z: roof_z,
        bands: &[ShellBand::up_to(size.z, CREAM.shaded(0.85)).inset_by(0.08)],
    };
    air_conditioner.add_to(mesh, lod);
}

/// Adds a bus's windscreen and lit destination sign, and the panel under its rear window.
fn add_bus_end_panels(mesh: &mut Mesh, half_size: Vec3) {
    const LIT_LETTERS: Paint = Finish::Sign.colored([255, 170, 30]);
    const WORDS_Y: [Range<f32>; 3] = [-0.82..-0.55, -0.42..0.1, 0.2..0.78];
    let inner_x = half_size.x - 0.1;
    let outer_x = half_size.x + 0.008;
    let edge_y = half_size.y - 0.2;
    // The windscreen, the black box of the sign, and the rear panel.
    mesh.add_box(
        [inner_x, -edge_y, 1.08],
        [outer_x, edge_y, 2.42],
        Paint::GLAZING,
    );
    mesh.add_box([inner_x, -0.9, 2.44], [outer_x, 0.9, 2.7], RUBBER);
    mesh.add_box(
        [-outer_x, -edge_y, 1.3],
        [-inner_x, edge_y, 1.8],
        Paint::BODYWORK,
    );
    for word_y in WORDS_Y {
        mesh.add_box(
            [inner_x, word_y.start, 2.51],
            [half_size.x + 0.014, word_y.end, 2.63],
            LIT_LETTERS,
        );
    }
}
