//! A carriage of the elevated railway.

use super::{CABIN_WINDOWS, PassengerCabin, RoundedShell, ShellBand};
use crate::city::{CARRIAGE_DOORS_X, CARRIAGE_LENGTH_M};
use crate::mesh::models::lod::ModelLod;
use crate::mesh::models::vehicle_parts::{HEADLIGHT, RUBBER};
use crate::mesh::{Finish, Mesh, Paint};
use glam::Vec3;
use std::ops::Range;

pub(super) const STEEL: Paint = Finish::Metal.colored([186, 190, 194]);
pub(super) const STRIPE: Paint = Finish::Matte.colored([176, 40, 34]);
pub(super) const BODY_SIZE: Vec3 = Vec3::new(CARRIAGE_LENGTH_M - 0.5, 2.9, 3.5);
pub(super) const WINDOW_Z: Range<f32> = 1.7..2.7;

/// Adds a steel railway carriage with a red stripe and three doors a side. Its two ends are alike.
pub fn add_carriage(mesh: &mut Mesh, lod: ModelLod) {
    let half = BODY_SIZE / 2.0;
    let cabin = PassengerCabin {
        size: BODY_SIZE,
        door_sill_z: 0.75,
        window_sill_z: WINDOW_Z.start,
        window_head_z: WINDOW_Z.end,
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
            ShellBand::up_to(BODY_SIZE.z, STEEL.shaded(0.75)).inset_by(0.5),
        ],
    };
    body.add_to(mesh, lod);
    // The gangway runs right through, and meets those of the next carriages.
    let gangway_x = CARRIAGE_LENGTH_M / 2.0;
    mesh.add_box([-gangway_x, -0.45, 0.8], [gangway_x, 0.45, 2.85], RUBBER);
    add_running_gear(mesh, lod);
    if !lod.is_far() {
        cabin.add_window_pillars(mesh, STEEL);
        for door_x in CARRIAGE_DOORS_X {
            for side in [-1.0, 1.0] {
                cabin.add_door(mesh, door_x, side);
            }
        }
    }
}

/// Adds a bogie and two lamps at each end.
pub(super) fn add_running_gear(mesh: &mut Mesh, lod: ModelLod) {
    let half_x = BODY_SIZE.x / 2.0;
    for end in [-1.0, 1.0] {
        mesh.add_box([end * 3.2, -1.0, 0.05], [end * 5.8, 1.0, 0.72], Paint::IRON);
        if !lod.is_far() {
            for side in [-1.0, 1.0] {
                mesh.add_box(
                    [end * (half_x - 0.03), side * 0.75, 1.0],
                    [end * (half_x + 0.01), side * 1.05, 1.2],
                    HEADLIGHT,
                );
            }
        }
    }
}
