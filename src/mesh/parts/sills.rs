//! What stands out from the lower windows, and shows only from close by: sills, hoods, air
//! conditioners and drainpipes. It is drawn in the wall's frame.

use super::{Variation, choice};
use crate::city::{Building, BuildingFamily, OpeningRule, Wall};
use crate::mesh::roofs::masonry_paint;
use crate::mesh::{Finish, Mesh, Paint, Sides};
use glam::Vec3;
use std::ops::Range;

/// Nothing of this is added further than this above the street.
pub const MAX_CLOSE_TRIM_HEIGHT_M: f32 = 25.0;

/// Adds the close trim of each wall of masonry that stands on a street.
pub fn add_close_trim(mesh: &mut Mesh, building: &Building) {
    use BuildingFamily::*;
    if !matches!(
        building.family,
        Tenement | RowHouse | Apartments | MasonryOffice | Warehouse | House
    ) {
        return;
    }
    let variation = Variation::of(building);
    for wall in building
        .walls()
        .iter()
        .filter(|wall| wall.faces_street && !wall.is_blank && wall.top_ends.is_none())
    {
        mesh.set_wall_frame(wall);
        let top_floor = wall
            .floors
            .end
            .min((MAX_CLOSE_TRIM_HEIGHT_M / building.floor_height_m()) as u32);
        mesh.add_fine_detail(|mesh| {
            for floor in wall.floors.start.max(wall.has_shops.into())..top_floor {
                add_row_trim(mesh, building, wall, variation, floor);
            }
            if wall.floors.start == 0 && building.family != MasonryOffice {
                let foot = Vec3::new(0.14, -0.07, building.foundation.foot_level_m);
                mesh.add_tube(
                    foot,
                    foot.with_z(building.floor_level_m(top_floor as f32)),
                    0.05,
                    Sides(5),
                    Paint::IRON.shaded(1.4),
                );
            }
        });
    }
    mesh.reset_frame();
}

/// Adds the trim of one floor's windows.
fn add_row_trim(
    mesh: &mut Mesh,
    building: &Building,
    wall: &Wall,
    variation: Variation,
    floor: u32,
) {
    const AIR_CONDITIONER_SHARE: f32 = 0.13;
    let rule = OpeningRule::of_family(building.family);
    // It fits the widest window that the shader may draw.
    let half_width_m = (rule.min_half_width + rule.half_width_spread + 0.03) * wall.bay_width_m();
    let [sill_z, head_z] =
        [rule.sill, rule.head].map(|share| building.floor_level_m(floor as f32 + share));
    let is_home = matches!(
        building.family,
        BuildingFamily::Tenement
            | BuildingFamily::RowHouse
            | BuildingFamily::Apartments
            | BuildingFamily::House
    );
    let stone = Finish::Matte.colored(
        if is_home {
            Paint::LIMESTONE.shaded(0.94)
        } else {
            masonry_paint(building)
        }
        .color,
    );
    let has_hoods = building.family != BuildingFamily::Apartments
        && variation.chance(choice::WINDOW_HOODS, 0.6);
    for bay in 0..wall.bay_count {
        let x = (bay as f32 + 0.5) * wall.bay_width_m();
        let is_door = floor == 0
            && wall
                .door_m
                .is_some_and(|door_x| (door_x - x).abs() < 0.9 * wall.bay_width_m());
        if is_door {
            continue;
        }
        add_ledge(
            mesh,
            x - half_width_m..x + half_width_m,
            sill_z - 0.11..sill_z,
            0.11,
            stone,
        );
        if has_hoods {
            add_ledge(
                mesh,
                x - half_width_m - 0.05..x + half_width_m + 0.05,
                head_z + 0.19..head_z + 0.28,
                0.16,
                stone,
            );
        }
        let has_own_cooling = is_home && !building.is_stuccoed && floor > 0;
        if has_own_cooling
            && variation.chance(
                choice::AIR_CONDITIONER + 16 * bay + floor,
                AIR_CONDITIONER_SHARE,
            )
        {
            add_air_conditioner(mesh, Vec3::new(x, 0.0, sill_z));
        }
    }
}

/// Adds a ledge whose underside slopes back to the wall.
fn add_ledge(mesh: &mut Mesh, span_x: Range<f32>, heights: Range<f32>, depth_m: f32, paint: Paint) {
    let section_at = |x: f32| {
        [
            Vec3::new(x, 0.0, heights.start - 0.05),
            Vec3::new(x, -depth_m, heights.start),
            Vec3::new(x, -depth_m, heights.end),
            Vec3::new(x, 0.0, heights.end),
        ]
    };
    let left = section_at(span_x.start);
    let right = section_at(span_x.end);
    for edge in 0..3 {
        mesh.add_face(
            &[left[edge], right[edge], right[edge + 1], left[edge + 1]],
            paint,
        );
    }
    mesh.add_face(&left, paint);
    mesh.add_back_face(&right, paint);
}

/// Adds a unit that sits on the middle of a sill, with a dark grille.
fn add_air_conditioner(mesh: &mut Mesh, sill: Vec3) {
    const CASING: Paint = Finish::Matte.colored([196, 194, 184]);
    mesh.add_box(
        sill + Vec3::new(-0.3, -0.36, 0.0),
        sill + Vec3::new(0.3, 0.0, 0.4),
        CASING,
    );
    let grille = [[-0.25, 0.05], [0.25, 0.05], [0.25, 0.35], [-0.25, 0.35]];
    mesh.add_face(
        &grille.map(|[x, z]| sill + Vec3::new(x, -0.365, z)),
        CASING.shaded(0.42),
    );
}
