//! A church's buttresses, tracery, parapet and portal, in the wall's frame.

use super::mouldings::StringCourse;
use crate::city::{Building, OpeningRule, Wall};
use crate::mesh::roofs::masonry_paint;
use crate::mesh::{BeamSection, Mesh, Paint, Sides};
use glam::{Vec2, Vec3};
use std::f32::consts::FRAC_PI_3;
use std::ops::Range;

pub fn add_church_trim(mesh: &mut Mesh, church: &Building, wall: &Wall) {
    let stone = masonry_paint(church);
    let heights = church.floor_level_m(wall.floors.start as f32)
        ..church.floor_level_m(wall.floors.end as f32);
    let bay_m = wall.bay_width_m();
    let depth_m = if wall.faces_street { 0.45 } else { 1.7 };
    let is_by_door = |x: f32| {
        wall.door_m
            .is_some_and(|door_x| (x - door_x).abs() < 0.9 * bay_m)
    };
    for line in (0..=wall.bay_count).filter(|line| line % 2 == 0 || *line == wall.bay_count) {
        let x = (line as f32 * bay_m).clamp(0.5, wall.length_m - 0.5);
        if !is_by_door(x) {
            add_buttress(mesh, x, depth_m, heights.clone(), stone);
        }
    }
    for (top_z, height_m) in [(heights.start + 1.1, 1.1), (heights.end + 0.9, 1.2)] {
        let course = StringCourse {
            top_z,
            height_m,
            depth_m: 0.22,
        };
        course.add_to(mesh, wall, stone.shaded(0.92));
    }
    let rule = OpeningRule::of_family(church.family);
    mesh.add_fine_detail(|mesh| {
        for floor in wall.floors.clone() {
            let [sill_z, head_z] =
                [rule.sill, rule.head].map(|share| church.floor_level_m(floor as f32 + share));
            for x in (0..wall.bay_count).map(|bay| (bay as f32 + 0.5) * bay_m) {
                if floor > 0 || !is_by_door(x) {
                    let half_width_m = (rule.min_half_width + rule.half_width_spread) * bay_m;
                    add_tracery(mesh, x, half_width_m, sill_z..head_z, stone.shaded(1.08));
                }
            }
        }
    });
    if let Some(door_x) = wall.door_m {
        add_portal(
            mesh,
            Vec3::new(door_x, 0.0, heights.start),
            0.5 * bay_m,
            stone,
        );
    }
}

/// Adds a buttress that steps back three times, under a pinnacle.
fn add_buttress(mesh: &mut Mesh, x: f32, depth_m: f32, heights: Range<f32>, stone: Paint) {
    const HALF_WIDTH_M: f32 = 0.5;
    const PINNACLE: [[f32; 2]; 4] = [[0.5, -1.0], [0.5, 1.6], [0.62, 1.7], [0.0, 4.6]];
    for (share_of_height, share_of_depth) in [(0.35, 1.0), (0.68, 0.72), (0.97, 0.45)] {
        let top_z = heights.start + (heights.end - heights.start) * share_of_height;
        let out_m = depth_m * share_of_depth;
        mesh.add_box(
            [x - HALF_WIDTH_M, -out_m, heights.start],
            [x + HALF_WIDTH_M, 0.0, top_z],
            stone,
        );
        // Its weathering slopes back to the wall.
        let slope = BeamSection::new(2.0 * HALF_WIDTH_M + 0.08, 0.16);
        mesh.add_beam(
            [x, -out_m - 0.04, top_z],
            [x, 0.0, top_z + 0.9 * out_m],
            slope,
            stone.shaded(0.85),
        );
    }
    mesh.add_lathe(
        [x, -0.25 * depth_m, heights.end],
        &PINNACLE,
        Sides(4),
        stone,
    );
}

/// Adds the two ribs of an equilateral arch, which spring from either side of a point.
fn add_pointed_arch(
    mesh: &mut Mesh,
    springing: Vec3,
    half_span_m: f32,
    radius_m: f32,
    stone: Paint,
) {
    for side in [-1.0, 1.0] {
        let rib = [0.0, 0.34, 0.67, 1.0].map(|share| {
            let offset = (Vec2::from_angle(FRAC_PI_3 * share) * 2.0 - Vec2::X) * half_span_m;
            (
                springing + Vec3::new(side * offset.x, 0.0, offset.y),
                radius_m,
            )
        });
        mesh.add_sweep(&rib, Sides(4), stone);
    }
}

/// Adds a mullion that parts a window into two lights, under a pointed hood.
fn add_tracery(mesh: &mut Mesh, x: f32, half_width_m: f32, heights: Range<f32>, stone: Paint) {
    let springing = Vec3::new(x, -0.04, heights.end - 1.4 * half_width_m);
    mesh.add_tube(
        springing.with_z(heights.start),
        springing,
        0.08,
        Sides(4),
        stone,
    );
    for side in [-0.5, 0.5] {
        add_pointed_arch(
            mesh,
            springing + Vec3::X * side * half_width_m,
            0.5 * half_width_m,
            0.07,
            stone,
        );
    }
    add_pointed_arch(mesh, springing, half_width_m + 0.12, 0.14, stone);
}

/// Adds three orders of shafts and arches round a door, under a gable. `foot` is its threshold.
fn add_portal(mesh: &mut Mesh, foot: Vec3, half_width_m: f32, stone: Paint) {
    const SHAFT_M: f32 = 4.2;
    const ORDER_M: f32 = 0.36;
    for order in [0.0, 1.0, 2.0] {
        let half_span_m = half_width_m + ORDER_M * order;
        let springing = foot + Vec3::new(0.0, -0.1 - 0.14 * order, SHAFT_M);
        let paint = stone.shaded(0.8 + 0.14 * order);
        add_pointed_arch(mesh, springing, half_span_m, 0.24, paint);
        for top in [-half_span_m, half_span_m].map(|x| springing + Vec3::X * x) {
            mesh.add_tube(top.with_z(foot.z), top, 0.18, Sides(6), paint);
        }
    }
    let half_gable_m = half_width_m + 3.4 * ORDER_M;
    let apex = foot + Vec3::new(0.0, -0.3, SHAFT_M + 2.7 * half_gable_m);
    for x in [-half_gable_m, half_gable_m] {
        let eaves = foot + Vec3::new(x, -0.3, SHAFT_M + 0.6 * half_gable_m);
        mesh.add_beam(eaves, apex, BeamSection::new(0.6, 0.3), stone);
    }
}
