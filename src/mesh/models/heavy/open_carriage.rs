//! A railway carriage that can be looked into and ridden in.

use super::carriage::{BODY_SIZE, STEEL, STRIPE, WINDOW_Z, add_running_gear};
use super::fittings::*;
use super::open_sides::{OpenSide, SKIN_M, add_door_leaf};
use super::{RoundedShell, ShellBand};
use crate::city::{CARRIAGE_DOORS_X, CARRIAGE_LENGTH_M, CabinKind, DOOR_HALF_WIDTH_M};
use crate::mesh::models::lod::ModelLod;
use crate::mesh::models::vehicle_parts::RUBBER;
use crate::mesh::{BeamSection, Finish, Mesh, Paint, Sides};
use glam::{Vec2, Vec3};

const CLOTH: Paint = Finish::Moquette.colored([36, 78, 132]);
const PRIORITY_CLOTH: Paint = Finish::Moquette.colored([164, 46, 40]);
const FLOOR: Paint = Finish::Linoleum.colored([104, 108, 112]);
const DADO: Paint = Finish::Lining.colored([150, 168, 160]);
const LINE_RED: Paint = Finish::Lining.colored([176, 40, 34]);
const GANGWAY_HALF_WIDTH_M: f32 = 0.52;

pub fn add_carriage_door_leaf(mesh: &mut Mesh) {
    let floor_z = CabinKind::Train.cabin().floor_z;
    add_door_leaf(
        mesh,
        WINDOW_Z.end - floor_z,
        WINDOW_Z.start - floor_z,
        LINE_RED,
    );
}

pub fn add_open_carriage(mesh: &mut Mesh) {
    let cabin = CabinKind::Train.cabin();
    let half = BODY_SIZE / 2.0;
    let roof = RoundedShell {
        span_x: -half.x..half.x,
        half_width_m: half.y,
        floor_z: WINDOW_Z.end,
        bands: &[
            ShellBand::up_to(3.15, STEEL).inset_by(0.01),
            ShellBand::up_to(BODY_SIZE.z, STEEL.shaded(0.75)).inset_by(0.5),
        ],
    };
    roof.add_to(mesh, ModelLod::Near);
    add_running_gear(mesh, ModelLod::Near);
    add_inside(mesh, cabin.floor_z, |mesh| {
        let gangway_x = CARRIAGE_LENGTH_M / 2.0;
        mesh.add_box(
            [-half.x, SKIN_M - half.y, 0.7],
            [half.x, half.y - SKIN_M, cabin.floor_z],
            FLOOR,
        );
        mesh.add_box(
            [-gangway_x, -GANGWAY_HALF_WIDTH_M, 0.7],
            [gangway_x, GANGWAY_HALF_WIDTH_M, cabin.floor_z + 0.003],
            FLOOR.shaded(0.8),
        );
        add_ceiling(mesh);
        for side in [-1.0, 1.0] {
            let wall = OpenSide {
                span_x: -half.x..half.x,
                outer_y: side * half.y,
                bands: &[(0.7, STEEL), (1.35, STRIPE)],
                floor_z: cabin.floor_z,
                window_z: WINDOW_Z,
                ceiling_z: 3.05,
                pillars: STEEL,
                dado: DADO,
                doors_x: &CARRIAGE_DOORS_X,
            };
            wall.add_to(mesh);
            add_end(mesh, side);
            add_rails_and_notices(mesh, side);
        }
        for &seat in cabin
            .seats()
            .iter()
            .filter(|seat| seat.position.x.abs() < half.x)
        {
            let cloth = if seat.position.x.abs() > CARRIAGE_DOORS_X[2] {
                PRIORITY_CLOTH
            } else {
                CLOTH
            };
            add_seat(mesh, seat, cabin.floor_z, 0.5, cloth);
        }
    });
}

/// Adds a flat middle with vents and two rows of lamps, and a cove down to each wall.
fn add_ceiling(mesh: &mut Mesh) {
    let ceiling_z = CabinKind::Train.cabin().ceiling_z;
    let half_x = BODY_SIZE.x / 2.0 - SKIN_M;
    mesh.add_box(
        [-half_x, -0.95, ceiling_z],
        [half_x, 0.95, ceiling_z + 0.03],
        PANEL,
    );
    for side in [-1.0, 1.0] {
        let [low, high] = [
            Vec3::new(0.0, side * 1.39, 3.03),
            Vec3::new(0.0, side * 0.92, ceiling_z + 0.01),
        ];
        mesh.add_beam(
            low,
            high,
            BeamSection::new(2.0 * half_x, 0.02),
            PANEL.shaded(0.94),
        );
    }
    for bay in 0..8 {
        let x = 1.62 * (bay as f32 - 3.5);
        for y in [-0.72, 0.72] {
            add_tube_light(mesh, Vec3::new(x, y, ceiling_z - 0.01), 1.35);
        }
        mesh.add_box(
            [x + 0.8, -0.95, ceiling_z - 0.008],
            [x + 0.82, 0.95, ceiling_z],
            BRUSHED_STEEL,
        );
        for slot in -2..=2 {
            let y = 0.055 * slot as f32;
            mesh.add_box(
                [x - 0.45, y - 0.012, ceiling_z - 0.004],
                [x + 0.45, y + 0.012, ceiling_z],
                TRIM,
            );
        }
    }
}

/// Adds one end: a wall with a window to either side of the gangway, and half of the bellows.
fn add_end(mesh: &mut Mesh, end: f32) {
    let cabin = CabinKind::Train.cabin();
    let half = BODY_SIZE / 2.0;
    let head_z = WINDOW_Z.end;
    let mut add_panel =
        |[from_y, to_y]: [f32; 2], [from_z, to_z]: [f32; 2], [outside, inside]: [Paint; 2]| {
            for (layer, paint) in [(0.0, outside), (1.0, inside)] {
                let outer_x = half.x - 0.005 - layer * SKIN_M;
                mesh.add_box(
                    [end * outer_x, from_y, from_z],
                    [end * (outer_x - SKIN_M), to_y, to_z],
                    paint,
                );
            }
        };
    add_panel(
        [0.08 - half.y, half.y - 0.08],
        [head_z, 3.05],
        [STEEL, PANEL],
    );
    add_panel([-1.0, 1.0], [3.05, cabin.ceiling_z], [STEEL, PANEL]);
    for side in [-1.0, 1.0] {
        let [inner_y, outer_y] = [GANGWAY_HALF_WIDTH_M, half.y - 0.004].map(|y| side * y);
        add_panel([inner_y, outer_y], [0.7, WINDOW_Z.start], [STRIPE, DADO]);
        add_panel(
            [inner_y, inner_y + side * 0.16],
            [WINDOW_Z.start, head_z],
            [STEEL, PANEL],
        );
        add_panel(
            [outer_y - side * 0.2, outer_y],
            [WINDOW_Z.start, head_z],
            [STEEL, PANEL],
        );
    }
    for pleat in 0..5 {
        let [from_x, to_x] = [pleat, pleat + 1].map(|step| end * (half.x + 0.05 * step as f32));
        let inner_y = GANGWAY_HALF_WIDTH_M + 0.025 * (pleat % 2) as f32;
        for side in [-1.0, 1.0] {
            mesh.add_box(
                [from_x, side * inner_y, 0.7],
                [to_x, side * (inner_y + 0.06), head_z],
                TRIM,
            );
        }
        mesh.add_box([from_x, -0.6, head_z], [to_x, 0.6, head_z + 0.08], RUBBER);
    }
    mesh.set_frame(
        Vec3::new(end * (half.x - 0.085), 0.0, 2.9),
        Vec2::NEG_Y * end,
    );
    mesh.add_box([-0.55, -0.02, -0.09], [0.55, 0.01, 0.09], TRIM.shaded(0.3));
    mesh.add_text(
        "MIND THE DOORS",
        Vec3::new(0.0, -0.024, 0.0),
        Vec2::new(1.0, 0.1),
        Finish::Neon.colored([255, 150, 30]),
    );
    mesh.reset_frame();
}

/// Adds, on one side, the screens by the doors, the rails with their straps, and what hangs above the
/// windows and the doors.
fn add_rails_and_notices(mesh: &mut Mesh, side: f32) {
    const RAIL_Z: f32 = 2.74;
    const NOTICE_Z: f32 = 2.875;
    let cabin = CabinKind::Train.cabin();
    let wall_y = side * (BODY_SIZE.y / 2.0 - 2.0 * SKIN_M);
    let pole_y = side * 0.8;
    for door_x in CARRIAGE_DOORS_X {
        for x in [
            door_x - DOOR_HALF_WIDTH_M - 0.16,
            door_x + DOOR_HALF_WIDTH_M + 0.16,
        ] {
            mesh.add_rounded_box(
                [x, pole_y.midpoint(wall_y), cabin.floor_z + 0.62],
                [0.014, 0.28, 0.36],
                0.012,
                DADO,
            );
            add_handrail(
                mesh,
                &[
                    Vec3::new(x, pole_y, cabin.floor_z),
                    Vec3::new(x, pole_y, cabin.ceiling_z),
                ],
                HANDRAIL,
            );
            for (z, radius_m) in [
                (cabin.floor_z, 0.04),
                (cabin.floor_z + 1.1, 0.024),
                (RAIL_Z, 0.024),
                (cabin.ceiling_z - 0.05, 0.036),
            ] {
                let [below, above] = [z - 0.035, z + 0.035].map(|z| Vec3::new(x, pole_y, z));
                mesh.add_tube(below, above, radius_m, Sides(8), BRUSHED_STEEL);
            }
            add_handrail(
                mesh,
                &[
                    Vec3::new(x, pole_y, cabin.floor_z + 1.1),
                    Vec3::new(x, wall_y, cabin.floor_z + 1.1),
                ],
                HANDRAIL,
            );
        }
        add_line_diagram(mesh, Vec3::new(door_x, wall_y, NOTICE_Z));
    }
    for middle_x in [-2.15, 2.15] {
        let on_rail = |x: f32| Vec3::new(middle_x + x, pole_y, RAIL_Z);
        add_handrail(mesh, &[on_rail(-1.37), on_rail(1.37)], BRUSHED_STEEL);
        for strap in -2..=2 {
            add_strap(mesh, on_rail(0.5 * strap as f32));
        }
    }
    for (x, number) in [-5.8, -3.0, -2.15, -1.3, 1.3, 2.15, 3.0, 5.8]
        .into_iter()
        .zip(usize::from(side > 0.0) * 3..)
    {
        add_advertisement(mesh, Vec3::new(x, wall_y, NOTICE_Z), number);
    }
}

/// Adds a strip that shows the line as a row of stations.
fn add_line_diagram(mesh: &mut Mesh, centre: Vec3) {
    mesh.set_frame(centre, Vec2::X * centre.y.signum());
    mesh.add_box(
        [-0.62, -0.008, -0.09],
        [0.62, 0.02, 0.09],
        Finish::Lining.colored([244; 3]),
    );
    mesh.add_box([-0.4, -0.011, -0.012], [0.54, 0.0, 0.012], LINE_RED);
    mesh.add_text(
        "R",
        Vec3::new(-0.52, -0.011, 0.0),
        Vec2::splat(0.12),
        LINE_RED,
    );
    for station in 0..6 {
        let at = Vec3::new(-0.4 + 0.188 * station as f32, -0.012, 0.0);
        mesh.add_lathe_about(
            at,
            Vec3::NEG_Y,
            &[[0.028, 0.0], [0.0, 0.002]],
            Sides(10),
            TRIM,
        );
    }
    mesh.reset_frame();
}
