//! Scaffolding, in its wall's frame. On a front that is being repaired it is trussed out from the
//! first floor, so that it leaves the sidewalk free.

use super::{Variation, choice};
use crate::city::{Building, BuildingFamily, Wall};
use crate::mesh::{Class, Finish, Mesh, Paint, Sides};
use glam::Vec3;

const SHARE_OF_FRONTS: f32 = 0.04;
const LIFT_M: f32 = 2.0;
const MAX_LIFTS: u32 = 8;
const BAY_M: f32 = 2.2;
const MAX_BAYS: u32 = 7;
const OUTER_Y: f32 = -1.5;
const TUBE: Paint = Finish::Metal.colored([150, 152, 150]);
const BOARDS: Paint = Finish::Matte.colored([132, 114, 90]);
const NETTING: Paint = Finish::Matte.colored([58, 84, 78]);

/// Adds scaffolding to the entrance walls of a few old buildings.
pub fn add_any_scaffolding(
    mesh: &mut Mesh,
    building: &Building,
    wall: &Wall,
    variation: Variation,
) {
    use BuildingFamily::*;
    // A tenement's fire escape would be in the way.
    let is_old = matches!(building.family, MasonryOffice | Apartments);
    if !is_old || wall.door_m.is_none() || !variation.chance(choice::SCAFFOLDING, SHARE_OF_FRONTS) {
        return;
    }
    let foot_z = building.floor_level_m(1.0) + 1.4;
    let height_m = building.floor_level_m(wall.floors.end as f32) - foot_z;
    let lifts = ((height_m / LIFT_M) as u32).min(MAX_LIFTS);
    let bays = (((wall.length_m - 0.6) / BAY_M) as u32).min(MAX_BAYS);
    let joint = |bay: u32, lift: u32| {
        Vec3::new(
            0.3 + BAY_M * bay as f32,
            OUTER_Y,
            foot_z + LIFT_M * lift as f32,
        )
    };
    if lifts == 0 || bays == 0 {
        return;
    }
    mesh.with_class(Class::Static, |mesh| {
        let mut tube = |from: Vec3, to: Vec3| mesh.add_tube(from, to, 0.03, Sides(3), TUBE);
        for bay in 0..=bays {
            tube(joint(bay, 0), joint(bay, lifts));
            tube(joint(bay, 0), joint(bay, 0).with_y(0.0) - Vec3::Z * 1.1);
        }
        for lift in 0..lifts {
            tube(joint(0, lift) + Vec3::Z, joint(bays, lift) + Vec3::Z);
            tube(joint(lift % bays, lift), joint(lift % bays + 1, lift + 1));
        }
        for lift in 0..lifts {
            let (left, right) = (joint(0, lift), joint(bays, lift));
            mesh.add_box(left, right.with_y(-0.4) + Vec3::Z * 0.09, BOARDS);
            // The lowest lift is netted, to catch what falls, and the rest have a toe board.
            let (guard_m, paint) = if lift == 0 {
                (1.0, NETTING)
            } else {
                (0.2, BOARDS)
            };
            mesh.add_box(left, right + Vec3::new(0.0, 0.02, guard_m), paint);
        }
    });
}

/// Adds scaffolding from the ground to above the top of one wall of a building site.
pub fn add_site_scaffolding(mesh: &mut Mesh, building: &Building, wall: &Wall) {
    const SITE_NETTING: Paint = Finish::Matte.colored([62, 128, 104]);
    let foot_z = building.foundation.foot_level_m;
    let lift_m = building.floor_height_m();
    let lifts = building.floor_count() + 1;
    let bays = (wall.length_m / (1.5 * BAY_M)).ceil() as u32;
    let joint = |bay: u32, lift: u32| {
        Vec3::new(
            wall.length_m * bay as f32 / bays as f32,
            0.8 * OUTER_Y,
            foot_z + lift_m * lift as f32,
        )
    };
    mesh.with_class(Class::Static, |mesh| {
        for bay in 0..=bays {
            mesh.add_tube(joint(bay, 0), joint(bay, lifts), 0.06, Sides(3), TUBE);
        }
        for lift in 1..=lifts {
            let [left, right] = [joint(0, lift), joint(bays, lift)];
            mesh.add_tube(
                joint(lift % bays, lift - 1),
                joint(lift % bays + 1, lift),
                0.05,
                Sides(3),
                TUBE,
            );
            mesh.add_box(left - Vec3::Z * 0.12, right.with_y(-0.2), BOARDS);
            // The lifts where the work is going on are netted.
            if lift + 2 > lifts {
                mesh.add_box(
                    left - Vec3::Z * 0.6 * lift_m,
                    right + Vec3::Y * 0.02,
                    SITE_NETTING,
                );
            }
        }
    });
}
