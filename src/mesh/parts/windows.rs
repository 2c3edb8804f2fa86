//! Dormers, bay windows, basement windows and window boxes, in the wall's frame.

use super::{Variation, choice};
use crate::base::polygon::Polygon;
use crate::city::{Building, City, Foundation, Roof, Wall};
use crate::mesh::roofs::{masonry_paint, pitched_roof_paint};
use crate::mesh::{BeamSection, Finish, Mesh, Paint, Sides};
use glam::Vec2;
use std::ops::Range;

/// Adds a dormer to the roof above each bay of a wall, except close to its ends.
pub fn add_dormers(mesh: &mut Mesh, building: &Building, wall: &Wall) {
    const MIN_DISTANCE_FROM_END_M: f32 = 1.6;
    const FRONT_Y: f32 = 0.2;
    let sill_z = building.eaves_level_m() + 0.85;
    let head_z = sill_z + 1.5;
    let set_back_m = if building.roof == Roof::Gable {
        0.9
    } else {
        0.0
    };
    let origin = wall.start - wall.outward() * set_back_m;
    mesh.set_frame(origin.extend(0.0), wall.direction);
    for bay in 0..wall.bay_count {
        let x = (bay as f32 + 0.5) * wall.bay_width_m();
        if x.min(wall.length_m - x) <= MIN_DISTANCE_FROM_END_M {
            continue;
        }
        // The dormer's walls, its flat roof and its pane.
        mesh.add_box(
            [x - 0.6, FRONT_Y, sill_z - 0.2],
            [x + 0.6, 1.8 + 2.0 * set_back_m, head_z],
            Paint::LIMESTONE,
        );
        mesh.add_box(
            [x - 0.72, 0.08, head_z],
            [x + 0.72, 1.9 + 2.0 * set_back_m, sill_z + 1.64],
            pitched_roof_paint(building),
        );
        mesh.add_box(
            [x - 0.4, 0.17, sill_z + 0.1],
            [x + 0.4, FRONT_Y, sill_z + 1.3],
            Paint::GLAZING,
        );
    }
    mesh.set_wall_frame(wall);
}

/// Adds a three-sided bay over the last column of a row house's windows, from the street to the
/// floor under the top.
pub fn add_bay_window(mesh: &mut Mesh, building: &Building, wall: &Wall) {
    const DEPTH_M: f32 = 0.8;
    /// How far along the wall each slanting side runs.
    const CANT_M: f32 = 0.5;
    let right_x = wall.length_m - 0.1;
    let left_x = right_x - wall.bay_width_m() + 0.1;
    let outline = Polygon {
        vertices: vec![
            Vec2::new(left_x, 0.0),
            Vec2::new(left_x + CANT_M, -DEPTH_M),
            Vec2::new(right_x - CANT_M, -DEPTH_M),
            Vec2::new(right_x, 0.0),
        ],
    };
    let floors = building.floor_count().max(2) - 1;
    let top_z = building.floor_level_m(floors as f32);
    mesh.add_prism(
        &outline,
        building.floor_level_m(0.0)..top_z,
        masonry_paint(building),
        pitched_roof_paint(building),
    );
    let cornice = [[0.0, top_z - 0.3], [0.12, top_z - 0.1], [0.0, top_z + 0.05]];
    mesh.add_moulding(&outline, &cornice, Paint::LIMESTONE);
    for floor in 0..floors {
        let sill_z = building.floor_level_m(floor as f32 + 0.27);
        let head_z = building.floor_level_m(floor as f32 + 0.8);
        // The fourth side lies against the house.
        for (left, right) in outline.edges().take(3) {
            add_sash_window(mesh, left, right, sill_z..head_z);
        }
    }
}

/// Adds a framed pane with a bar across it, on the side of a bay that runs from `left` to `right`.
fn add_sash_window(mesh: &mut Mesh, left: Vec2, right: Vec2, heights: Range<f32>) {
    const FRAME: Paint = Finish::Matte.colored([226, 222, 210]);
    const FRAME_MARGIN_M: f32 = 0.1;
    let along = (right - left).normalize();
    let bar_z = f32::midpoint(heights.start, heights.end);
    let bar_left = (left + along * 0.12).extend(bar_z);
    let bar_right = (right - along * 0.12).extend(bar_z);
    mesh.add_fine_detail(|mesh| {
        mesh.add_beam(bar_left, bar_right, BeamSection::new(0.08, 0.06), FRAME)
    });

    let mut add_layer = |margin_m: f32, proud_m: f32, paint: Paint| {
        let left = left + along * margin_m - along.perp() * proud_m;
        let right = right - along * margin_m - along.perp() * proud_m;
        let bottom_z = heights.start + margin_m - FRAME_MARGIN_M;
        let top_z = heights.end - margin_m + FRAME_MARGIN_M;
        let corners = [
            left.extend(bottom_z),
            right.extend(bottom_z),
            right.extend(top_z),
            left.extend(top_z),
        ];
        mesh.add_face(&corners, paint);
    };
    add_layer(FRAME_MARGIN_M, 0.01, FRAME);
    add_layer(0.17, 0.02, Paint::GLAZING);
}

/// Adds boxes of flowers under some of the windows of the first three upper floors.
pub fn add_window_boxes(mesh: &mut Mesh, building: &Building, wall: &Wall, variation: Variation) {
    const COLORS: [[u8; 3]; 4] = [[190, 52, 70], [208, 96, 140], [84, 124, 56], [84, 124, 56]];
    const CLUMP_RADII_M: [f32; 3] = [0.24, 0.17, 0.17];
    const LEAVES: Paint = Finish::Shrub.colored([76, 104, 56]);
    const TERRACOTTA: Paint = Finish::Matte.colored([140, 88, 66]);
    let flowers = Finish::Shrub.colored(variation.pick(choice::FLOWER_COLOR, &COLORS));
    for bay in 0..wall.bay_count {
        for floor in 1..wall.floors.end.min(4) {
            if !variation.chance(choice::WINDOW_BOX + 8 * bay + floor, 0.4) {
                continue;
            }
            let x = (bay as f32 + 0.5) * wall.bay_width_m();
            let sill_z = building.floor_level_m(floor as f32 + 0.24);
            mesh.add_box(
                [x - 0.55, -0.26, sill_z - 0.2],
                [x + 0.55, 0.0, sill_z],
                TERRACOTTA,
            );
            for (aside_m, up_m, paint) in [
                (-0.35, 0.03, flowers),
                (0.0, 0.12, LEAVES),
                (0.35, 0.06, flowers),
            ] {
                mesh.add_ellipsoid(
                    [x + aside_m, -0.18, sill_z + up_m],
                    CLUMP_RADII_M,
                    Sides(4),
                    paint,
                );
            }
        }
    }
}

/// Adds a band along the top of a tall plinth, and rows of barred windows under it wherever the
/// hill has fallen far enough away.
pub fn add_basements(mesh: &mut Mesh, city: &City, building: &Building) {
    const STOREY_M: f32 = 3.0;
    const MIN_PLINTH_M: f32 = 1.6;
    /// The first row's head is this far under the ground floor.
    const LINTEL_M: f32 = 0.5;
    let Foundation {
        base_level_m,
        foot_level_m,
        ..
    } = building.foundation;
    if base_level_m - foot_level_m < MIN_PLINTH_M {
        return;
    }
    for wall in building
        .walls()
        .into_iter()
        .filter(|wall| wall.floors.start == 0 && !wall.is_blank)
    {
        mesh.set_wall_frame(&wall);
        mesh.add_box(
            [0.0, -0.08, base_level_m - 0.22],
            [wall.length_m, 0.0, base_level_m - 0.01],
            Paint::LIMESTONE,
        );
        for bay in 0..wall.bay_count {
            let x = (bay as f32 + 0.5) * wall.bay_width_m();
            if wall
                .door_m
                .is_some_and(|door_m| (door_m - x).abs() < wall.bay_width_m())
            {
                continue;
            }
            let ground_z = city.ground_height_m(wall.start + wall.direction * x);
            let heads_z =
                (0..u8::MAX).map(|row| base_level_m - LINTEL_M - STOREY_M * f32::from(row));
            for head_z in heads_z.take_while(|head_z| head_z - ground_z > 1.0) {
                add_barred_window(mesh, x, (head_z - 1.5).max(ground_z + 0.5)..head_z);
            }
        }
    }
    mesh.reset_frame();
}

/// Adds a pane with a sill and iron bars, whose middle is `x` along the wall.
fn add_barred_window(mesh: &mut Mesh, x: f32, heights: Range<f32>) {
    const HALF_WIDTH_M: f32 = 0.65;
    let Range {
        start: sill_z,
        end: head_z,
    } = heights;
    let [left_x, right_x] = [x - HALF_WIDTH_M, x + HALF_WIDTH_M];
    mesh.add_box(
        [left_x, -0.02, sill_z],
        [right_x, 0.0, head_z],
        Paint::GLAZING,
    );
    mesh.add_box(
        [left_x - 0.1, -0.12, sill_z - 0.12],
        [right_x + 0.1, 0.0, sill_z],
        Paint::LIMESTONE,
    );
    mesh.add_fine_detail(|mesh| {
        for aside_m in [-0.39, -0.13, 0.13, 0.39] {
            mesh.add_tube(
                [x + aside_m, -0.07, sill_z],
                [x + aside_m, -0.07, head_z],
                0.016,
                Sides(3),
                Paint::IRON,
            );
        }
    });
}
