//! A carriage of the elevated railway.

use super::{CABIN_WINDOWS, PassengerCabin, RoundedShell, ShellBand};
use crate::mesh::models::lod::ModelLod;
use crate::mesh::models::vehicle_parts::{HEADLIGHT, RUBBER};
use crate::mesh::{Finish, Mesh, Paint};
use crate::sim::lines::CARRIAGE_LENGTH_M;
use glam::Vec3;

/// Adds a steel railway carriage with a red stripe and three doors a side. Its two ends are alike.
pub fn add_carriage(mesh: &mut Mesh, lod: ModelLod) {
    const STEEL: Paint = Finish::Metal.colored([186, 190, 194]);
    const STRIPE: Paint = Finish::Matte.colored([176, 40, 34]);
    const DOORS_X: [f32; 3] = [-4.3, 0.0, 4.3];
    let size = Vec3::new(CARRIAGE_LENGTH_M - 0.5, 2.9, 3.5);
    let half = size / 2.0;
    let cabin = PassengerCabin {
        size,
        door_sill_z: 0.75,
        window_sill_z: 1.7,
        window_head_z: 2.7,
        glass: CABIN_WINDOWS,
    };
    let body = RoundedShell {
        span_x: -half.x..half.x,
        half_width_m: half.y,
        floor_z: 0.7,
        bands: &[
            ShellBand::up_to(1.35, STEEL),
            ShellBand::up_to(cabin.window_sill_z, STRIPE),
            ShellBand::up_to(cabin.window_head_z, CABIN_WINDOWS),
            ShellBand::up_to(3.15, STEEL).inset_by(0.04),
            ShellBand::up_to(size.z, STEEL.shaded(0.75)).inset_by(0.5),
        ],
    };
    body.add_to(mesh, lod);
    // The gangway runs right through, and meets those of the next carriages.
    let gangway_x = CARRIAGE_LENGTH_M / 2.0;
    mesh.add_box([-gangway_x, -0.45, 0.8], [gangway_x, 0.45, 2.85], RUBBER);
    for end in [-1.0, 1.0] {
        // The bogie.
        mesh.add_box([end * 3.2, -1.0, 0.05], [end * 5.8, 1.0, 0.72], Paint::IRON);
        if !lod.is_far() {
            for side in [-1.0, 1.0] {
                mesh.add_box(
                    [end * (half.x - 0.1), side * 0.75, 1.0],
                    [end * (half.x + 0.01), side * 1.05, 1.2],
                    HEADLIGHT,
                );
            }
        }
    }
    if !lod.is_far() {
        cabin.add_window_pillars(mesh, STEEL);
        for door_x in DOORS_X {
            for side in [-1.0, 1.0] {
                cabin.add_door(mesh, door_x, side);
            }
        }
    }
}
