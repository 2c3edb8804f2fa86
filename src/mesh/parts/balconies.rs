//! Balconies and fire escapes, in the wall's frame.

use super::railings::add_fine_railing;
use super::{Variation, choice};
use crate::city::{Building, Wall};
use crate::mesh::{BeamSection, Finish, Mesh, Paint};
use glam::Vec3;

/// Adds columns of balconies in a symmetrical pattern, with panels or with railings.
pub fn add_balconies(mesh: &mut Mesh, building: &Building, wall: &Wall, variation: Variation) {
    const DEPTH_M: f32 = 1.2;
    const PANELS: [Paint; 3] = [
        Finish::Glass.colored([70, 96, 98]),
        Finish::Metal.colored([70, 72, 74]),
        Finish::Matte.colored([188, 184, 172]),
    ];
    const MAX_FLOORS_WITH_RAILINGS: u32 = 14;
    let spacing_bays = variation.pick(choice::BALCONY_SPACING, &[2, 3, 3]);
    let is_solid = variation.chance(choice::SOLID_BALCONIES, 0.5)
        || building.floor_count() > MAX_FLOORS_WITH_RAILINGS;
    let panels = variation.pick(choice::BALCONY_PANELS, &PANELS);
    let lowest_floor = wall.floors.start.max(1) + 1;
    for bay in 0..wall.bay_count {
        let bays_from_nearer_end = bay.min(wall.bay_count - 1 - bay);
        if bays_from_nearer_end % spacing_bays != 1 {
            continue;
        }
        let left_x = (bay as f32 + 0.08) * wall.bay_width_m();
        let right_x = (bay as f32 + 0.92) * wall.bay_width_m();
        for floor in lowest_floor..wall.floors.end {
            let deck_z = building.floor_level_m(floor as f32) + 0.3;
            mesh.add_box(
                [left_x, -DEPTH_M, deck_z - 0.16],
                [right_x, 0.0, deck_z],
                Paint::LIMESTONE,
            );
            if is_solid {
                add_panels_round_deck(
                    mesh,
                    Vec3::new(left_x, -DEPTH_M + 0.04, deck_z),
                    right_x,
                    panels,
                );
            } else {
                add_railing_round_deck(mesh, Vec3::new(left_x, -DEPTH_M + 0.04, deck_z), right_x);
            }
        }
    }
}

/// Adds thin panels round a deck, with a gap under them.
fn add_panels_round_deck(mesh: &mut Mesh, outer_left: Vec3, right_x: f32, paint: Paint) {
    let outer_right = outer_left.with_x(right_x);
    let line = [
        outer_left.with_y(0.0),
        outer_left,
        outer_right,
        outer_right.with_y(0.0),
    ];
    for ends in line.windows(2) {
        let panel = [(0, 0.1), (1, 0.1), (1, 0.92), (0, 0.92)]
            .map(|(end, up_m)| ends[end] + Vec3::Z * up_m);
        mesh.add_face(&panel, paint);
        mesh.add_back_face(&panel, paint);
    }
    let [from, to] = [outer_left, outer_right].map(|foot| foot + Vec3::Z * 0.98);
    mesh.add_fine_detail(|mesh| mesh.add_beam(from, to, BeamSection::square(0.05), Paint::STEEL));
}

/// Adds a railing that runs from the wall out to a deck's outer left corner, along to `right_x`,
/// and back to the wall.
fn add_railing_round_deck(mesh: &mut Mesh, outer_left: Vec3, right_x: f32) {
    let outer_right = outer_left.with_x(right_x);
    let line = [
        outer_left.with_y(0.0),
        outer_left,
        outer_right,
        outer_right.with_y(0.0),
    ];
    add_fine_railing(mesh, &line);
}

/// Adds an iron landing across the two middle bays of each upper floor, joined by steep stairs.
pub fn add_fire_escape(mesh: &mut Mesh, building: &Building, wall: &Wall) {
    const HALF_WIDTH_BAYS: f32 = 0.85;
    const STAIRS_Y: f32 = -0.65;
    let middle_bay = (wall.bay_count / 2) as f32;
    let left_x = (middle_bay - HALF_WIDTH_BAYS) * wall.bay_width_m();
    let right_x = (middle_bay + HALF_WIDTH_BAYS) * wall.bay_width_m();
    for floor in 1..wall.floors.end {
        let landing_z = building.floor_level_m(floor as f32) + 0.6;
        mesh.add_box(
            [left_x, -1.05, landing_z - 0.06],
            [right_x, 0.0, landing_z],
            Paint::IRON,
        );
        add_railing_round_deck(mesh, Vec3::new(left_x, -1.03, landing_z), right_x);
        if floor + 1 < wall.floors.end {
            let foot = Vec3::new(left_x + 0.7, STAIRS_Y, landing_z);
            let head = Vec3::new(
                right_x - 0.9,
                STAIRS_Y,
                landing_z + building.floor_height_m(),
            );
            add_iron_stairs(mesh, foot, head);
        }
    }
}

/// Adds two stringers with treads between them. The flight runs along x.
fn add_iron_stairs(mesh: &mut Mesh, foot: Vec3, head: Vec3) {
    const STEPS: u32 = 9;
    const HALF_WIDTH_M: f32 = 0.25;
    const HALF_TREAD: Vec3 = Vec3::new(0.1, HALF_WIDTH_M, 0.015);
    const STRINGER: BeamSection = BeamSection::new(0.03, 0.14);
    for y in [-HALF_WIDTH_M, HALF_WIDTH_M] {
        let offset = Vec3::Y * y;
        mesh.add_beam(foot + offset, head + offset, STRINGER, Paint::IRON);
    }
    for step in 1..STEPS {
        let tread = foot.lerp(head, step as f32 / STEPS as f32);
        mesh.add_box(tread - HALF_TREAD, tread + HALF_TREAD, Paint::IRON);
    }
}
